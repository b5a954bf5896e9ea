package baseline

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/num"
	"reachmix/internal/num/numtest"
)

const periods = 7

// example is a small random model with its interpolation matrix, by period and knot, and one draw of its effects.
type example struct {
	Model
	weights      [periods][]float64
	tau          []float64
	coefficients [][]float64
}

func newExample(random *rand.Rand, geos, knots int) *example {
	values := func(n int, mean, sd float64) []float64 {
		v := make([]float64, n)
		for i := range v {
			v[i] = mean + sd*random.NormFloat64()
		}
		return v
	}
	e := &example{tau: values(geos, 0, 3), coefficients: [][]float64{values(geos, 0, 3), values(geos, 0, 3)}}
	for t := range periods {
		e.weights[t] = make([]float64, knots)
		position := float64(t*(knots-1)) / (periods - 1)
		for k := range knots {
			e.weights[t][k] = max(1-math.Abs(position-float64(k)), 0)
		}
	}
	e.Model = Model{
		Population: values(geos, 1000, 200), RevenuePerKPI: values(geos*periods, 3, 0.5), KPIMean: 4, KPISD: 1.5,
		Knots: knots, KnotScale: 5, Terms: []Term{{Cells: values(geos*periods, 0, 1)}, {Level: -0.8}},
		CollectKnots: func(byKnot, byPeriod []float64) {
			for t, weight := range byPeriod {
				floats.AddScaled(byKnot, weight, e.weights[t])
			}
		},
	}
	return e
}

func (e *example) low(c *Constraint) float64 {
	return c.Low(e.tau, func(term int) []float64 { return e.coefficients[term] })
}

// outcome adds up the baseline cell by cell.
func (e *example) outcome(knots []float64) (total float64) {
	for t := range periods {
		for g, population := range e.Population {
			cell := t*len(e.Population) + g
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
				c, knots := New(e.Model), make([]float64, count)
				for range 200 {
					c.Draw(knots, e.low(c), random)
					got, want := c.Outcome(knots, e.low(c)), e.outcome(knots)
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
	c := New(newExample(random, 3, 3).Model)
	var drawn, kept [3][]float64
	knots := make([]float64, 3)
	record := func(into *[3][]float64) {
		for k, value := range knots {
			into[k] = append(into[k], value)
		}
	}
	for len(kept[0]) < n {
		for k := range knots {
			knots[k] = c.KnotScale * random.NormFloat64()
		}
		if c.Outcome(knots, low) >= 0 {
			record(&kept)
			c.Draw(knots, low, random)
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
	c := New(newExample(rand.New(rand.NewPCG(5, 6)), 2, 1).Model)
	for _, low := range []float64{-30, 0, 12, 250} {
		density := func(knot float64) float64 { return math.Exp(c.LogDensity([]float64{knot}, low)) }
		if mass := num.Integrate(density, low, low+80, 200); !numtest.Near(mass, 1, 1e-9) || density(low-1e-6) != 0 {
			t.Errorf("low %g: mass %v, and density %v behind the wall", low, mass, density(low-1e-6))
		}
		const step = 1e-4
		_, slope := c.LogRenormaliser(low)
		above, _ := c.LogRenormaliser(low + step)
		below, _ := c.LogRenormaliser(low - step)
		if want := (above - below) / (2 * step); !numtest.Near(slope, want, 1e-7) {
			t.Errorf("low %g: slope %v, want %v", low, slope, want)
		}
	}
}
