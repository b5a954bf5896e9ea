package posterior

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/baseline"
	"reachmix/internal/budget"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/mmm/simulate"
	"reachmix/internal/num"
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

func (k *cutKnots) apply(p *mmm.Params, x []float64, given *evidence, logDensity *num.LogSum) {
	wall, knots := baseline.Wall{Constraint: k.model.Constraint, Low: given.Low}, p.Time
	copy(knots, x[k.time.From:])
	floats.AddConst(given.level, knots)
	excess := floats.Dot(wall.Direction, knots) - given.Low
	floats.AddScaled(knots, k.excess.apply(&link{high: math.Inf(1), unit: 0.05}, excess, logDensity)-excess, wall.Direction)
	logDensity.Add(k.model.Time.LogPrior(knots, nil, wall))
	k.model.Time.Apply(p.Mu, knots)
	k.values, k.low = knots, given.Low
}

func (k *cutKnots) back(grad []float64, d *evidence, dMu []float64) {
	cut, own, scale := k.model.Constraint, grad[k.time.From:], k.timePrior.Scale
	k.model.Time.Collect(own, dMu)
	floats.AddScaled(own, -1/(scale*scale), k.values)
	along := floats.Dot(cut.Direction, own)
	dExcess := k.excess.back(along) - along
	floats.AddScaled(own, dExcess, cut.Direction)
	d.level, d.Low = floats.Sum(own), num.InverseMills(-k.low/scale)/scale-dExcess
}

func (*cutKnots) draw(*mmm.Params, *rand.Rand) {}

// plainFit integrates nothing out, bends no wall and learns no coordinates.
func plainFit(t *testing.T, m *mmm.Model, perChain int) *draws.Store {
	t.Helper()
	p := newProblem(m)
	p.sampleTime()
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
	store := draws.NewStore(m, 4)
	must(t, sampler.Sample(t.Context(), perChain, func(d *density, chain int, x []float64, rng *rand.Rand) {
		d.forward(x)
		d.draw(rng)
		store.Append(chain, d.params)
	}))
	return store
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
			if draws.View(i, &p); m.Wall(&p).Outcome(p.Time) < 0.05*m.TotalOutcome {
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
