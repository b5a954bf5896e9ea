package nuts

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/num/summary"
)

type density func(x, grad []float64) float64

func (d density) LogDensity(x, grad []float64) float64 { return d(x, grad) }

func configFor(target density, dim int) Config[density] {
	return Config[density]{
		Chains: 4, Seed: 1, GradientWork: 1000, Scales: slices.Repeat([]float64{1}, dim),
		NewTarget: func() density { return target },
		Start: func(_ density, x []float64, _ int, rng *rand.Rand) {
			for i := range x {
				x[i] = rng.NormFloat64()
			}
		},
	}
}

func run(t *testing.T, b *budget.Budget, config Config[density], draws int) (*Sampler[density], [][]float64) {
	t.Helper()
	s, err := New(t.Context(), b, config)
	if err == nil {
		err = s.Warmup(t.Context(), DefaultWarmup(config.Chains), func(int) {})
	}
	chains := make([][][]float64, config.Chains)
	if err == nil {
		err = s.Sample(t.Context(), draws, func(_ density, chain int, x []float64, _ *rand.Rand) {
			chains[chain] = append(chains[chain], slices.Clone(x))
		})
	}
	if err != nil {
		t.Fatal(err)
	}
	return s, slices.Concat(chains...)
}

// expectMean fails if the mean of f is over four Monte Carlo errors from want, and returns its ESS.
func expectMean(t *testing.T, name string, draws [][]float64, want float64, f func(x []float64) float64) float64 {
	t.Helper()
	values := make([]float64, len(draws))
	for i, x := range draws {
		values[i] = f(x)
	}
	got := summary.NewDiagnoser(4, len(draws)/4).Diagnose(values)
	if z := (got.Mean - want) / got.SD * math.Sqrt(got.ESS); !(math.Abs(z) < 4) {
		t.Errorf("%s: mean %.4g, want %.4g (z = %.1f)", name, got.Mean, want, z)
	}
	return got.ESS
}

func standardNormal(x, grad []float64) (logDensity float64) {
	for i, value := range x {
		logDensity, grad[i] = logDensity-value*value/2, -value
	}
	return logDensity
}

func TestLearnsScalesAndCorrelations(t *testing.T) {
	// x0 ~ N(0, 100²), x1 ~ N(x0/100, 0.05²), x2 ~ N(3, 0.01²).
	config := configFor(func(x, grad []float64) float64 {
		a, b, c := x[0]/100, (x[1]-x[0]/100)/0.05, (x[2]-3)/0.01
		grad[0], grad[1], grad[2] = -a/100+b/5, -b/0.05, -c/0.01
		return -(a*a + b*b + c*c) / 2
	}, 3)
	config.Blocks = []Block{{0, 2}}
	s, draws := run(t, budget.Unlimited(), config, 2000)
	ess := expectMean(t, "x0", draws, 0, func(x []float64) float64 { return x[0] })
	expectMean(t, "x0·x1", draws, 100, func(x []float64) float64 { return x[0] * x[1] })
	expectMean(t, "variance of x2", draws, 1e-4, func(x []float64) float64 { return (x[2] - 3) * (x[2] - 3) })
	if perGradient := ess / float64(s.Gradients()); perGradient < 0.1 {
		t.Errorf("%.3f effective draws a gradient", perGradient)
	}
}

// Plain leapfrog would need over 30 gradients a draw here.
func TestManyCoordinatesNeedNoShorterSteps(t *testing.T) {
	const dim, count = 2000, 100
	s, draws := run(t, budget.Unlimited(), configFor(standardNormal, dim), count)
	expectMean(t, "mean square", draws, 1, func(x []float64) float64 { return floats.Dot(x, x) / dim })
	if perDraw := s.Gradients() / (4 * (count + DefaultWarmup(4))); perDraw > 8 {
		t.Errorf("%d gradients a draw", perDraw)
	}
}

// Near a normal even the widest turn is accepted, which must not tune the step beyond the reach of its halvings.
func TestLongWarmupLeavesStepsThatCanBeSplit(t *testing.T) {
	s, err := New(t.Context(), budget.Unlimited(), configFor(func(x, grad []float64) (logDensity float64) {
		for i, value := range x { // logarithms of gammas of shape 8
			logDensity, grad[i] = logDensity+8*value-math.Exp(value), 8-math.Exp(value)
		}
		return logDensity
	}, 2))
	if err == nil {
		err = s.Warmup(t.Context(), 2000, func(int) {})
	}
	if err == nil {
		err = s.Sample(t.Context(), 5000, func(density, int, []float64, *rand.Rand) {})
	}
	if err != nil {
		t.Fatal(err)
	}
	if !(s.stepSize < 2) || s.Divergences() > 0 {
		t.Errorf("steps of %.3g, and %d divergences", s.stepSize, s.Divergences())
	}
}

// Without a block, the metric leaves each pair's ridge 14 times as long as it is wide.
func TestGlidesLearnHowFarToGo(t *testing.T) {
	s, draws := run(t, budget.Unlimited(), configFor(func(x, grad []float64) (logDensity float64) {
		for i := 0; i < len(x); i += 2 {
			along, across := x[i]+x[i+1], 14*(x[i]-x[i+1])
			grad[i], grad[i+1] = -along-14*across, -along+14*across
			logDensity -= (along*along + across*across) / 2
		}
		return logDensity
	}, 40), 1000)
	if ess := expectMean(t, "along", draws, 0, func(x []float64) float64 { return x[0] + x[1] }); !(ess > 1000) {
		t.Errorf("ESS %.0f of 4,000 draws, with a reach of %.1f", ess, s.reach)
	}
}

func TestAStartDeepInAnExponentialTailCostsLittle(t *testing.T) {
	config := configFor(func(x, grad []float64) float64 {
		logDensity := standardNormal(x[1:], grad[1:])
		grad[0] = 1 - math.Exp(x[0])
		return logDensity + x[0] - math.Exp(x[0])
	}, 10)
	config.Scales[0] = 0.1
	config.Start = func(_ density, x []float64, _ int, rng *rand.Rand) { x[0] = rng.NormFloat64() - 20 }
	if s, _ := run(t, budget.Unlimited(), config, 10); s.Gradients() > 4000 {
		t.Errorf("%d gradients", s.Gradients())
	}
}

func TestSkewedDensity(t *testing.T) {
	// The logarithms of gamma variates of shapes 1, 2 and 3.
	_, draws := run(t, budget.Unlimited(), configFor(func(x, grad []float64) (logDensity float64) {
		for i, value := range x {
			logDensity += float64(i+1)*value - math.Exp(value)
			grad[i] = float64(i+1) - math.Exp(value)
		}
		return logDensity
	}, 3), 10000)
	for i := range 3 {
		expectMean(t, "gamma variate", draws, float64(i+1), func(x []float64) float64 { return math.Exp(x[i]) })
	}
	expectMean(t, "log of an exponential", draws, -0.5772156649, func(x []float64) float64 { return x[0] })
}

const funnelWidth = 2

// funnel is Neal's: x0 ~ N(0, funnelWidth²), and x1 is normal with a variance of exp(x0).
func funnel(x, grad []float64) float64 {
	precision := math.Exp(-x[0])
	grad[0], grad[1] = -x[0]/(funnelWidth*funnelWidth)-0.5+x[1]*x[1]*precision/2, -x[1]*precision
	return -x[0]*x[0]/(2*funnelWidth*funnelWidth) - x[0]/2 - x[1]*x[1]*precision/2
}

// One step size cannot serve both ends of Neal's funnel, so this fails unless steps are split, and split reversibly.
func TestFunnel(t *testing.T) {
	s, draws := run(t, budget.Unlimited(), configFor(funnel, 2), 25000)
	expectMean(t, "mean", draws, 0, func(x []float64) float64 { return x[0] })
	expectMean(t, "share in the neck", draws, 0.0227501, func(x []float64) float64 {
		if x[0] < -2*funnelWidth {
			return 1
		}
		return 0
	})
	if s.Divergences() > 10 {
		t.Errorf("%d divergences", s.Divergences())
	}
}

func TestAWallIsADivergence(t *testing.T) {
	s, draws := run(t, budget.Unlimited(), configFor(func(x, grad []float64) float64 {
		if x[0] < -1 {
			return math.NaN()
		}
		return standardNormal(x, grad)
	}, 1), 2000)
	expectMean(t, "cut normal", draws, 0.2876, func(x []float64) float64 { return x[0] })
	if s.Divergences() == 0 {
		t.Error("no divergence was counted")
	}
}

func TestJumpsWeighTheModes(t *testing.T) {
	// A quarter of the mass lies around −20 and the rest around 20.
	config := configFor(func(x, grad []float64) float64 {
		if x[0] < 0 {
			return standardNormal([]float64{x[0] + 20}, grad)
		}
		return standardNormal([]float64{x[0] - 20}, grad) + math.Log(3)
	}, 1)
	config.Jumps = []Jump{func(x []float64, _ *rand.Rand) float64 {
		x[0] = -x[0]
		return 0
	}}
	_, draws := run(t, budget.Unlimited(), config, 1000)
	if ess := expectMean(t, "two modes", draws, 10, func(x []float64) float64 { return x[0] }); ess < 1000 {
		t.Errorf("ESS %.0f", ess)
	}
}

func TestRetuneMovesTheChains(t *testing.T) {
	centre := 0.0
	config := configFor(func(x, grad []float64) float64 { return standardNormal([]float64{x[0] - centre}, grad) }, 1)
	config.Retune = func(_ density, draws [][]float64) error {
		centre += 1e6
		for _, x := range draws {
			x[0] += 1e6
		}
		return nil
	}
	_, draws := run(t, budget.Unlimited(), config, 500)
	expectMean(t, "moved normal", draws, 4e6, func(x []float64) float64 { return x[0] })
}

type cores struct {
	budget.Alone
	n int
}

func (c cores) Cores() int { return c.n }

func TestDrawsDoNotDependOnCores(t *testing.T) {
	limits := budget.Limits{MaxWork: math.Inf(1)}
	_, one := run(t, budget.New(limits, cores{n: 1}), configFor(standardNormal, 5), 50)
	_, three := run(t, budget.New(limits, cores{n: 3}), configFor(standardNormal, 5), 50)
	if !slices.EqualFunc(one, three, slices.Equal) {
		t.Error("one core and three gave different draws")
	}
}

func TestStops(t *testing.T) {
	nowhere := configFor(func(_, _ []float64) float64 { return math.Inf(-1) }, 2)
	if _, err := New(t.Context(), budget.Unlimited(), nowhere); !errors.Is(err, ErrNoStart) {
		t.Errorf("a density that is nowhere finite gives %v", err)
	}
	forever := func(ctx context.Context, b *budget.Budget, keep func()) error {
		s, err := New(ctx, b, configFor(standardNormal, 2))
		if err != nil {
			return err
		}
		return s.Sample(ctx, math.MaxInt, func(density, int, []float64, *rand.Rand) { keep() })
	}
	if err := forever(t.Context(), budget.New(budget.Limits{MaxWork: 1e7}, budget.Alone{}), func() {}); fault.CodeOf(err) != fault.BudgetExceeded {
		t.Errorf("a spent budget gives %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if err := forever(ctx, budget.Unlimited(), cancel); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gives %v", err)
	}
}

func TestTransitionAllocatesNothing(t *testing.T) {
	config := configFor(standardNormal, 20)
	config.Blocks = []Block{{0, 10}}
	s, _ := run(t, budget.Unlimited(), config, 100)
	w, c := s.worker(t.Context(), 0), &s.chains[0]
	how := stride{size: s.stepSize, duration: keptGlide, depth: maxDepth, splits: maxSplits}
	if allocations := testing.AllocsPerRun(200, func() { w.advance(c, nil, how) }); allocations > 0 {
		t.Errorf("%v allocations a draw", allocations)
	}
}
