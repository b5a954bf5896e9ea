package calib

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/optimize"

	"reachmix/internal/num"
	"reachmix/internal/num/dist"
	"reachmix/internal/num/numtest"
)

// gridPosterior is the brute-force twin: midpoints of a dense grid, as ROIs and their trimmed probabilities.
type gridPosterior struct {
	roi, probability []float64
	Posterior
	entropy float64
}

func bruteForce(baseline dist.Distribution, pooled Estimate, points int) (g gridPosterior) {
	low, high := 0.0, math.Inf(1)
	if baseline.Family != "" {
		low, high = baseline.Support()
	}
	low, high = max(low, -40), min(high, 40)
	// The grid is dense at both ends of the support, where a density may be infinite.
	at := func(i float64) float64 { return low + (high-low)*num.Logistic(64*i/float64(points)-40) }
	if baseline.Family == dist.FamilyNormal {
		at = func(i float64) float64 { return 20*i/float64(points) - 8 }
	}
	logDensity, mass := make([]float64, points), make([]float64, points)
	var total float64
	for i := range points {
		roi := at(float64(i) + 0.5)
		logDensity[i] = -square((roi-pooled.PointEstimate)/pooled.StandardError) / 2
		if baseline.Family != "" {
			logDensity[i] += baseline.LogDensity(roi)
		}
		mass[i] = math.Exp(logDensity[i]) * (at(float64(i+1)) - at(float64(i)))
		total += mass[i]
	}
	var below float64
	for i := range points {
		from, to := max(below, trim*total), min(below+mass[i], (1-trim)*total)
		if from < to {
			start, end := float64(i)+(from-below)/mass[i], float64(i)+(to-below)/mass[i]
			if g.roi == nil {
				g.Low = at(start)
			}
			g.High = at(end)
			kept := (1 - 2*trim) * total
			g.roi, g.probability = append(g.roi, at((start+end)/2)), append(g.probability, (to-from)/kept)
			g.entropy -= (to - from) / kept * (logDensity[i] - math.Log(kept))
		}
		below += mass[i]
	}
	g.Mean = g.expect(func(roi float64) float64 { return roi })
	g.SD = math.Sqrt(g.expect(func(roi float64) float64 { return square(roi - g.Mean) }))
	return g
}

func (g gridPosterior) expect(f func(float64) float64) (sum float64) {
	for i, roi := range g.roi {
		sum += g.probability[i] * f(roi)
	}
	return sum
}

func TestPosteriorMatchesBruteForce(t *testing.T) {
	type input struct {
		baseline dist.Distribution
		pooled   Estimate
	}
	inputs := []input{
		{dist.LogNormal(-3, 0.7), Estimate{4, 0.7}}, // two peaks of like mass
		{dist.LogNormal(-3, 0.7), Estimate{4, 0.6}},
		{dist.LogNormal(0, 5), Estimate{1, 0.5}},
		{dist.ShiftedLogNormal(1, 0.5, -2), Estimate{0.93, 0.3}}, // low is barely above 0
		{dist.Normal(1, 1), Estimate{3.371, 1}},
		{dist.Beta(0.5, 0.7), Estimate{0.9, 0.3}},
	}
	random := rand.New(rand.NewPCG(7, 8))
	between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	for range 4 {
		for _, baseline := range []dist.Distribution{
			{}, dist.Normal(between(0, 3), between(0.3, 3)), dist.HalfNormal(between(0.5, 4)),
			dist.TruncatedNormal(between(0, 3), between(0.3, 3), between(-1, 1), between(1.5, 5)), dist.Uniform(between(-1, 1), between(1.5, 5)),
			dist.LogNormal(between(-1, 1), between(0.2, 3)), dist.ShiftedLogNormal(between(-1, 1), between(0.2, 2), between(-2, 1)),
			dist.Gamma(between(0.4, 6), between(0.3, 3)), dist.Beta(between(0.5, 5), between(0.8, 5)),
		} {
			inputs = append(inputs, input{baseline, Estimate{between(-0.2, 4), between(0.2, 2)}})
		}
	}
	if testing.Short() {
		inputs = inputs[:15]
	}
	for _, in := range inputs {
		b, ok := newBelief(in.baseline, in.pooled)
		if !ok {
			t.Fatalf("%v: no posterior", in)
		}
		want := bruteForce(in.baseline, in.pooled, 200000)
		check := func(name string, got, want, scale float64) {
			t.Helper()
			if !(math.Abs(got-want) < 1e-5*scale) {
				t.Errorf("%v: %s is %v, want %v", in, name, got, want)
			}
		}
		check("low", b.Low, want.Low, max(math.Abs(want.Low), want.SD/10))
		check("high", b.High, want.High, want.SD)
		check("mean", b.Mean, want.Mean, want.SD)
		check("sd", b.SD, want.SD, want.SD)
		for _, method := range []FitMethod{CrossEntropy, Moments} {
			for _, candidate := range b.candidates(method) {
				loss := -want.expect(candidate.Distribution.LogDensity)
				check(candidate.Distribution.String()+" loss", candidate.Loss, loss, 1+candidate.KL)
				check(candidate.Distribution.String()+" kl", candidate.KL, loss-want.entropy, 1+candidate.KL)
				if mean, sd := candidate.Distribution.Moments(); method == Moments {
					check("the fitted mean", mean, want.Mean, want.SD)
					check("the fitted sd", sd, want.SD, want.SD)
				}
			}
		}
	}
}

func TestNoOptimiserImprovesOnCrossEntropy(t *testing.T) {
	pooled := Estimate{1.2, 0.9}
	b, _ := newBelief(dist.Distribution{}, pooled)
	grid := bruteForce(dist.Distribution{}, pooled, 10000)
	for i, family := range []func(x []float64) dist.Distribution{
		func(x []float64) dist.Distribution { return dist.LogNormal(x[0], math.Exp(x[1])) },
		func(x []float64) dist.Distribution { return dist.Gamma(math.Exp(x[0]), math.Exp(x[1])) },
	} {
		loss := func(x []float64) float64 { return -grid.expect(family(x).LogDensity) }
		found, err := optimize.Minimize(optimize.Problem{Func: loss}, []float64{0.5, 0.5}, nil, &optimize.NelderMead{})
		if got := b.candidates(CrossEntropy)[i]; err != nil || -grid.expect(got.Distribution.LogDensity) > found.F+1e-8 {
			t.Errorf("%v loses to %v (%v)", got.Distribution, family(found.X), err)
		}
	}
}

func TestPosteriorScalesWithItsUnit(t *testing.T) {
	for name, baseline := range map[string]func(unit float64) dist.Distribution{
		"flat":      func(float64) dist.Distribution { return dist.Distribution{} },
		"normal":    func(unit float64) dist.Distribution { return dist.Normal(2*unit, unit) },
		"lognormal": func(unit float64) dist.Distribution { return dist.LogNormal(math.Log(unit), 0.9) },
		"gamma":     func(unit float64) dist.Distribution { return dist.Gamma(0.8, 1/unit) },
	} {
		want, _ := newBelief(baseline(1), Estimate{2.5, 1})
		for _, unit := range []float64{1e-250, 1e-9, 1e9, 1e250} {
			got, ok := newBelief(baseline(unit), Estimate{2.5 * unit, unit})
			if !ok || !numtest.Near(got.Low/unit/want.Low, 1, 1e-7) || !numtest.Near(got.SD/unit/want.SD, 1, 1e-7) ||
				!numtest.Near(best(got.candidates(CrossEntropy)).KL, best(want.candidates(CrossEntropy)).KL, 1e-7) {
				t.Errorf("%s in units of %g: %+v, want %+v", name, unit, got.Posterior, want.Posterior)
			}
		}
	}
}

func TestPreciseExperimentKeepsItsWidth(t *testing.T) {
	const trimmedSD = 0.98951935 // of a standard normal
	for _, baseline := range []dist.Distribution{{}, dist.LogNormal(0.2, 0.9), dist.Gamma(2, 1), dist.Beta(2, 3), dist.Normal(1, 1)} {
		for _, se := range []float64{1e-4, 1e-6, 1e-7, 1e-8, 1e-12, 1e-20, 1e-100} {
			b, ok := newBelief(baseline, Estimate{0.7, se})
			if !ok {
				t.Fatalf("%v, ± %g: no posterior", baseline, se)
			}
			for _, candidate := range b.candidates(CrossEntropy) {
				if mean, sd := candidate.Distribution.Moments(); !numtest.Near(mean, 0.7, 1e-6) || !numtest.Near(sd/se/trimmedSD, 1, 1e-5) {
					t.Errorf("%v, ± %g: %v is %v ± %v", baseline, se, candidate.Distribution, mean, sd)
				}
			}
		}
	}
}

// Under a vague gamma nearly all of the left tail lies below the smallest float64.
func TestVagueGammaBaseline(t *testing.T) {
	b, ok := newBelief(dist.Gamma(0.001, 0.001), Estimate{2.5, 0.5})
	if !ok || !numtest.Near(b.Mean, 2.38, 0.02) || len(b.candidates(CrossEntropy)) != 2 {
		t.Errorf("got %+v (%v)", b.Posterior, ok)
	}
}

func TestExtremeBeliefsAreSoundOrRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for _, reach := range []float64{3, 12, 300} {
		size := func() float64 { return math.Pow(10, reach*(2*random.Float64()-1)) }
		for range 400 {
			for _, baseline := range []dist.Distribution{
				{}, dist.Normal(size(), size()), dist.Uniform(0, size()), dist.TruncatedNormal(-size(), size(), 0, size()),
				dist.ShiftedLogNormal(random.NormFloat64(), size(), float64(random.IntN(3)-1)), dist.Gamma(size(), size()), dist.Beta(size(), size()),
			} {
				if baseline.Family != "" && baseline.Check("") != nil {
					continue
				}
				pooled := Estimate{size(), size()}
				b, ok := newBelief(baseline, pooled)
				if !ok {
					if reach == 3 {
						t.Errorf("%v, %v: no posterior", baseline, pooled)
					}
					continue
				}
				slack := 1e-9 * math.Abs(b.Mean)
				if !(b.Low-slack <= b.Mean && b.Mean <= b.High+slack && b.SD <= b.High-b.Low+slack) {
					t.Errorf("%v, %v: %+v", baseline, pooled, b.Posterior)
				}
				for _, candidate := range b.candidates(CrossEntropy) {
					if candidate.Loss < b.entropy-1e-5*(1+math.Abs(b.entropy)) {
						t.Errorf("%v, %v: %v has loss %v, under the entropy %v", baseline, pooled, candidate.Distribution, candidate.Loss, b.entropy)
					}
				}
			}
		}
	}
}
