package baseline

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/integrate/quad"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/num/dist"
	"reachmix/internal/num/numtest"
)

const periods, knotScale = 7, 5

// example is a small random model with its interpolation matrix, by period and knot, and one draw of its effects.
type example struct {
	Inputs
	weights      [periods][]float64
	tau          []float64
	coefficients [][]float64
}

func newExample(random *rand.Rand, geos, count int) *example {
	values := func(n int, mean, sd float64) []float64 {
		v := make([]float64, n)
		for i := range v {
			v[i] = mean + sd*random.NormFloat64()
		}
		return v
	}
	e := &example{tau: values(geos, 0, 3), coefficients: [][]float64{values(geos, 0, 3), values(geos, 0, 3)}}
	for t := range periods {
		e.weights[t] = make([]float64, count)
		position := float64(t*(count-1)) / (periods - 1)
		for k := range count {
			e.weights[t][k] = max(1-math.Abs(position-float64(k)), 0)
		}
	}
	e.Inputs = Inputs{
		Size: values(geos, 1000, 200), RevenuePerKPI: values(geos*periods, 3, 0.5), KPIMean: 4, KPISD: 1.5,
		Time:  &knots{interpolation: newInterpolation(evenKnots(count, periods), periods), prior: dist.Normal(0, knotScale)},
		Terms: []Term{{Cells: values(geos*periods, 0, 1)}, {Level: -0.8}},
	}
	return e
}

func (e *example) low(c *Constraint) float64 {
	return c.Low(e.tau, func(term int) []float64 { return e.coefficients[term] })
}

// outcome adds up the baseline cell by cell.
func (e *example) outcome(knots []float64) (total float64) {
	for t := range periods {
		for g, population := range e.Size {
			cell := t*len(e.Size) + g
			scaled := floats.Dot(e.weights[t], knots) + e.tau[g] +
				e.coefficients[0][g]*e.Terms[0].Cells[cell] + e.coefficients[1][g]*e.Terms[1].Level
			total += e.RevenuePerKPI[cell] * population * (e.KPIMean + e.KPISD*scaled)
		}
	}
	return total
}

func TestDrawsKeepTheSummedBaselineNonNegative(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, geos := range []int{1, 4} {
		for _, count := range []int{1, 3, periods} {
			for _, shift := range []float64{0, -100, -1e9} {
				e := newExample(random, geos, count)
				floats.AddConst(shift, e.tau)
				c, knots := NewConstraint(e.Inputs), make([]float64, count)
				for range 200 {
					e.Time.DrawPrior(knots, nil, Wall{c, e.low(c)}, random)
					got, want := Wall{c, e.low(c)}.Outcome(knots), e.outcome(knots)
					if !(want >= 0) || !numtest.Near(got, want, 1e-13*c.OutcomeScale*(10-shift)) {
						t.Fatalf("%d geos, %d knots, shift %g: the baseline is %v, and %v cell by cell", geos, count, shift, got, want)
					}
				}
			}
		}
	}
}

func TestDrawsMatchRejectionSampling(t *testing.T) {
	const n, low = 20000, 2.0
	random := rand.New(rand.NewPCG(3, 4))
	e := newExample(random, 3, 3)
	wall := Wall{NewConstraint(e.Inputs), low}
	var drawn, kept [3][]float64
	knots := make([]float64, 3)
	record := func(into *[3][]float64) {
		for k, value := range knots {
			into[k] = append(into[k], value)
		}
	}
	for len(kept[0]) < n {
		for k := range knots {
			knots[k] = knotScale * random.NormFloat64()
		}
		if wall.Outcome(knots) >= 0 {
			record(&kept)
			e.Time.DrawPrior(knots, nil, wall, random)
			record(&drawn)
		}
	}
	for k := range knots {
		mean, sd := stat.MeanStdDev(drawn[k], nil)
		wantMean, wantSD := stat.MeanStdDev(kept[k], nil)
		if !numtest.Near(mean, wantMean, 0.15) || !numtest.Near(sd, wantSD, 0.12) {
			t.Errorf("knot %d: %.2f ± %.2f, want %.2f ± %.2f", k, mean, sd, wantMean, wantSD)
		}
	}
}

func TestDensityIsNormalisedWhereverTheWallIs(t *testing.T) {
	e := newExample(rand.New(rand.NewPCG(5, 6)), 2, 1)
	c := NewConstraint(e.Inputs)
	for _, low := range []float64{-30, 0, 12, 250} {
		density := func(knot float64) float64 { return math.Exp(e.Time.LogPrior([]float64{knot}, nil, Wall{c, low})) }
		if mass := quad.Fixed(density, low, low+80, 2400, nil, 0); !numtest.Near(mass, 1, 1e-9) || density(low-1e-6) != 0 {
			t.Errorf("low %g: mass %v, and density %v behind the wall", low, mass, density(low-1e-6))
		}
	}
}

func TestOneKnotAgainstQuadrature(t *testing.T) {
	const precision, peak = 40.0, 0.7
	random := rand.New(rand.NewPCG(3, 4))
	e := newExample(random, 3, 1)
	c := NewConstraint(e.Inputs)
	integral := e.Time.NewIntegral([][]float64{slices.Repeat([]float64{3}, periods)}, c)
	given := &Evidence{Precisions: []float64{precision / 3 / periods}, Sums: slices.Repeat([]float64{precision * peak / periods}, periods)}
	logLikelihood := func(knot float64) float64 { return precision * knot * (peak - knot/2) }
	sd := 1 / math.Sqrt(precision)
	for _, distance := range []float64{8, 1, 0, -2, -30} {
		given.Low = peak - distance*sd
		joint := func(knot float64) float64 {
			return logLikelihood(knot) + e.Time.LogPrior([]float64{knot}, nil, Wall{c, given.Low})
		}
		const steps = 20000
		reference, step := joint(max(given.Low, peak)), 16*sd/steps/max(1, -distance)
		var mass, mean float64
		for i := range steps {
			knot := given.Low + (float64(i)+0.5)*step
			weight := step * math.Exp(joint(knot)-reference)
			mass, mean = mass+weight, mean+weight*knot
		}
		mean /= mass
		mu := make([]float64, periods)
		got := integral.Evaluate(mu, given)
		got += logLikelihood(mu[0]) - math.Log(knotScale)
		if want := reference + math.Log(mass); !numtest.Near(got, want, 1e-6) || !numtest.Near(mu[0], mean, 1e-6*sd) {
			t.Errorf("distance %v: log mass %v and mean %v, by quadrature %v and %v", distance, got, mu[0], want, mean)
		}
		const draws = 4000
		drawn := 0.0
		for range draws {
			integral.Draw(mu[:1], random)
			drawn += mu[0] / draws
		}
		if !numtest.Near(drawn, mean, 4*sd/math.Sqrt(draws)/max(1, -distance)) {
			t.Errorf("distance %v: draws average %v, want %v", distance, drawn, mean)
		}
	}
}
