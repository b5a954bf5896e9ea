package solver

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"reachmix/internal/budget"
	"reachmix/internal/num/numtest"
)

func meter(t testing.TB) *budget.Meter { return new(budget.Unlimited().Meter(t.Context())) }

func near(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !numtest.Near(got, want, tolerance*math.Abs(want)) {
		t.Errorf("%s = %.13g, want %.13g", what, got, want)
	}
}

// hillCurve is top·x^power/(x^power + half^power).
type hillCurve struct{ top, half, power float64 }

func (c hillCurve) Value(x float64) float64 { return c.top / (1 + math.Pow(c.half/x, c.power)) }

func (c hillCurve) Slope(x float64) float64 {
	return c.power * c.Value(x) * (1 - c.Value(x)/c.top) / x
}

func randomCurve(r *rand.Rand) Curve {
	if r.IntN(6) == 0 {
		return Line(3*r.Float64() - 0.5)
	}
	return hillCurve{20 + 60*r.Float64(), 3 + 20*r.Float64(), []float64{0.6, 1, 1, 2, 5}[r.IntN(5)]}
}

func randomLimits(r *rand.Rand) Limits {
	lower := float64(r.IntN(2) * r.IntN(20))
	return Limits{lower, lower + float64(r.IntN(30))}
}

// plainGridSearch looks at every move from every channel, at every turn.
func plainGridSearch(curves []Curve, bounds []Limits, until Goal) []float64 {
	spends := make([]float64, len(curves))
	for i := range spends {
		spends[i] = bounds[i].Lower
	}
	for {
		best, to, greatest := -1, 0.0, math.Inf(-1)
		for rung := 1.0; rung < 30; rung++ {
			for i, c := range curves {
				if spend := bounds[i].Lower + rung; spend > spends[i] && spend <= bounds[i].Upper {
					if ratio := math.RoundToEven((c.Value(spend)-c.Value(spends[i]))/(spend-spends[i])*1e8) / 1e8; ratio > greatest {
						best, to, greatest = i, spend, ratio
					}
				}
			}
		}
		if best < 0 {
			return spends
		}
		moved, spend, outcome := slices.Clone(spends), 0.0, 0.0
		moved[best] = to
		for i, c := range curves {
			spend, outcome = spend+moved[i], outcome+c.Value(moved[i])
		}
		if until.forbids(greatest, spend, outcome) {
			return spends
		}
		spends = moved
	}
}

func TestGridSearchEqualsItsPlainTwin(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for trial := range 300 {
		curves := []Curve{randomCurve(r), randomCurve(r), randomCurve(r), nil}
		curves[3] = curves[1] // for ties
		bounds := []Limits{randomLimits(r), randomLimits(r), randomLimits(r), randomLimits(r)}
		until := []Goal{{Budget: SumOf(bounds).Lower + float64(r.IntN(50))}, {TargetROI: new(3 * r.Float64())}, {TargetMROI: new(2 * r.Float64())}}[trial%3]
		got, err := SearchGrid(meter(t), curves, bounds, 1, until)
		if want := plainGridSearch(curves, bounds, until); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%v within %v: got %v (%v), want %v", curves, bounds, got, err, want)
		}
	}
}

func TestGridStep(t *testing.T) {
	for amount, want := range map[float64]float64{9_999: 1, 10_000: 10, 9_999_999: 1000, 1e7: 1e4, 1e19: 1e16} {
		if got := GridStep(amount, 1e-4); got != want {
			t.Errorf("the step for %g is %g, want %g", amount, got, want)
		}
	}
}

// Whole-number limits on a network have whole-number corners, so the brute force finds a split whenever there is one.
func TestSplitBeatsBruteForceUnderChannelAndGeoLimits(t *testing.T) {
	r, solved := rand.New(rand.NewPCG(2, 2)), 0
	for range 400 {
		channels, geos, total := []Limits{randomLimits(r), randomLimits(r)}, []Limits{randomLimits(r), randomLimits(r)}, 5+r.IntN(30)
		outlets := []Outlet{{0, 0, randomCurve(r)}, {0, 1, randomCurve(r)}, {1, 0, randomCurve(r)}, {1, 1, randomCurve(r)}}
		worth := func(x [4]float64) (sum float64) {
			for i, spend := range []float64{x[0] + x[1], x[2] + x[3], x[0] + x[2], x[1] + x[3]} {
				if within := slices.Concat(channels, geos)[i]; x[i] < 0 || spend < within.Lower-1e-9 || spend > within.Upper+1e-9 {
					return math.Inf(-1)
				}
				sum += outlets[i].Curve.Value(x[i])
			}
			return sum
		}
		brute := math.Inf(-1)
		for a := range total + 1 {
			for b := range total + 1 - a {
				for c := range total + 1 - a - b {
					brute = max(brute, worth([4]float64{float64(a), float64(b), float64(c), float64(total - a - b - c)}))
				}
			}
		}

		s := NewSplit(outlets, channels, geos, float64(total), meter(t))
		short, _, _ := s.MeetLowerLimits()
		reached := math.NaN()
		if short == nil {
			reached, _ = s.HoldTotal(float64(total))
		}
		if feasible := reached == float64(total); feasible == math.IsInf(brute, -1) {
			t.Fatalf("%d within %v and %v: reached %g, brute force gets %g", total, channels, geos, reached, brute)
		} else if !feasible {
			continue
		}
		s.NarrowOutlets()
		_ = s.maximize(0)
		flows := s.flows()
		if got := worth([4]float64{s.money(flows[0]), s.money(flows[1]), s.money(flows[2]), s.money(flows[3])}); !(got >= brute-1e-6*math.Abs(brute)) {
			t.Errorf("%v, %d within %v and %v: got %.10g, brute force %.10g", outlets, total, channels, geos, got, brute)
		}
		solved++
	}
	if solved < 50 {
		t.Fatalf("only %d problems had a solution", solved)
	}
}

func TestManySShapedCurvesLeaveLittleDoubt(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for _, size := range []struct{ channels, geos int }{{25, 1}, {25, 1}, {25, 1}, {5, 40}} {
		var outlets []Outlet
		var curves []Curve
		for i := range size.channels * size.geos {
			curves = append(curves, hillCurve{40 + 10*r.Float64(), 10 + 3*r.Float64(), 2 + 3*r.Float64()})
			outlets = append(outlets, Outlet{i / size.geos, i % size.geos, curves[i]})
		}
		total, open := float64(len(outlets)*(3+r.IntN(9))), Limits{0, math.Inf(1)}
		s := NewSplit(outlets, slices.Repeat([]Limits{open}, size.channels), slices.Repeat([]Limits{open}, size.geos), total, meter(t))
		_ = s.MaximizeTotal(total)
		spends, _ := SearchGrid(meter(t), curves, slices.Repeat([]Limits{{0, 50}}, len(curves)), 0.1, Goal{Budget: total})
		var greedy float64
		for i, spend := range spends {
			greedy += curves[i].Value(spend)
		}
		if t.Logf("%v: doubt %.2g after %.2g work", size, s.Doubt, s.work); !(s.Doubt <= 1e-3 && s.Outcome() >= greedy) {
			t.Errorf("%v: outcome %g with doubt %g; the grid gets %g", size, s.Outcome(), s.Doubt, greedy)
		}
	}
}

func TestChebyshevFollowsAFunctionAndItsSlope(t *testing.T) {
	values := make([]float64, 25)
	for i := range values {
		values[i] = math.Exp(2 * chebyshevNode(i, 24))
	}
	c := interpolate(values)
	for x := -1.0; x <= 1; x += 0.1 {
		near(t, "value", c.at(x), math.Exp(2*x), 1e-13)
		near(t, "slope", c.derivative().at(x), 2*math.Exp(2*x), 1e-11)
	}
	if !c.resolved(1e-13) || c[:8].resolved(1e-6) {
		t.Errorf("coefficients %v", c)
	}
}
