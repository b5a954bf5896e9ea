package posterior

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/simulate"
	"reachmix/internal/num/nuts"
	"reachmix/internal/num/summary"
)

var twinDraws = flag.Int("twin-draws", 3000, "draws a chain in the comparison with the plain twin")

// cutKnots samples the knots under the constraint as Meridian does: their part along its direction is a coordinate
// with a lower bound.
type cutKnots struct {
	*problem
	values []float64
	excess linked
	low    float64
}

func (k *cutKnots) apply(knots, x []float64, given *evidence, logDensity *logSum) {
	cut := k.model.Constraint
	copy(knots, x[k.knots.From:])
	floats.AddConst(given.level, knots)
	excess := floats.Dot(cut.Direction, knots) - given.low
	floats.AddScaled(knots, k.excess.apply(&link{high: math.Inf(1), unit: 0.05}, excess, logDensity)-excess, cut.Direction)
	logDensity.add(cut.LogDensity(knots, given.low))
	k.values, k.low = knots, given.low
}

func (k *cutKnots) back(grad []float64, by *evidence, byKnots []float64) {
	cut, own := k.model.Constraint, grad[k.knots.From:]
	floats.AddScaledTo(own, byKnots, -1/(cut.KnotScale*cut.KnotScale), k.values)
	along := floats.Dot(cut.Direction, own)
	byExcess := k.excess.back(along) - along
	floats.AddScaled(own, byExcess, cut.Direction)
	_, slope := cut.LogRenormaliser(k.low)
	by.level, by.low = floats.Sum(own), slope-byExcess
}

func (*cutKnots) draw([]float64, *rand.Rand) {}

// plainFit integrates nothing out, bends no wall and learns no coordinates.
func plainFit(t *testing.T, m *mmm.Model, perChain int) *mmm.Draws {
	t.Helper()
	p := newProblem(m)
	p.sampleKnots()
	sampler, err := nuts.New(t.Context(), budget.Unlimited(), nuts.Config[*density]{
		Chains: 4, Seed: 2, Scales: p.firstScales(), Blocks: p.blocks(), Start: (*density).start,
		NewTarget: func() *density {
			d := newDensity(p)
			d.timeEffect = &cutKnots{problem: p}
			return d
		},
	})
	must(t, err)
	must(t, sampler.Warmup(t.Context(), 400, func(int) {}))
	draws := mmm.NewDraws(m, 4)
	must(t, sampler.Sample(t.Context(), perChain, func(d *density, chain int, x []float64, rng *rand.Rand) {
		d.draw(x, rng)
		draws.Append(chain, d.params)
	}))
	return draws
}

func TestAgreesWithThePlainTwinWhereTheConstraintBinds(t *testing.T) {
	if testing.Short() {
		t.Skip("long chains")
	}
	perChain := *twinDraws
	for _, geos := range []int{1, 3} {
		data := simulate.Options{Seed: 3, Geos: geos, Periods: 16, Media: 2, Organic: 1, Controls: 1, Treatments: 1, Noise: 0.3}
		m := build(t, data, `"knots": 3, "max_lag": 2, "prior": {`+highROI+`}`)
		draws, _ := mustFit(t, budget.Unlimited(), m, mmm.Sampling{Draws: perChain})
		var p mmm.Params
		near := 0
		for i := range draws.Len() {
			if draws.View(i, &p); m.Constraint.Outcome(p.Knots, m.Low(&p)) < 0.05*m.TotalOutcome {
				near++
			}
		}
		if near < draws.Len()/5 {
			t.Fatalf("%d geos: only %d draws are near the wall", geos, near)
		}
		plain, diagnoser, largest := columns(plainFit(t, m, perChain)), summary.NewDiagnoser(4, perChain), 0.0
		for i, c := range columns(draws) {
			got, want := diagnoser.Diagnose(c.values), diagnoser.Diagnose(plain[i].values)
			if got.SD == 0 && want.SD == 0 {
				continue
			}
			z := (got.Mean - want.Mean) / math.Sqrt(got.SD*got.SD/got.ESS+want.SD*want.SD/want.ESS)
			if largest = max(largest, math.Abs(z)); !(math.Abs(z) < 4.5 && math.Abs(got.SD/want.SD-1) < 0.25) {
				t.Errorf("%d geos, %s: %.4g ± %.2g, plain %.4g ± %.2g (z = %.1f)", geos, c.name, got.Mean, got.SD, want.Mean, want.SD, z)
			}
		}
		t.Logf("%d geos: %d of %d draws near the wall, largest |z| %.1f of %d", geos, near, draws.Len(), largest, len(plain))
	}
}
