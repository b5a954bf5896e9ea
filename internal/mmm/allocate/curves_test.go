package allocate

import (
	"fmt"
	"testing"

	"reachmix/internal/budget"
	"reachmix/internal/mmm/allocate/solver"
)

// With many draws the degree comes from a few of them, and must still serve them all.
func TestCurvesFollowTheExactResponse(t *testing.T) {
	for name, f := range map[string]*fixture{
		"default":    newFixture(t, threeChannels, nil),
		"hill first": newFixture(t, threeChannels, object{"hill_before_adstock": true}),
		"S-shaped":   newFixture(t, threeChannels, nil).sShaped(3),
	} {
		f.count = 10*pilotDraws + 7
		for _, fields := range []object{nil, {"future": object{"periods": 6, "like": f.data.Times[3]}}} {
			q := f.ask(fields)
			p, err := newPlanner(t.Context(), budget.Unlimited(), q.ground, Exact)
			f.check(err)
			p.draws = q.store
			flight, multipliers := p.flights[0], []float64{0.05, 0.4, 1, 2.7, 31, 200}
			curves, err := p.curves(t.Context(), flight, curveOrder{byGeo: true, multipliers: solver.Limits{Lower: smallestMultiplier, Upper: 200}, tolerance: exactTolerance})
			f.check(err)
			exact, err := p.blendedResponses(t.Context(), flight, p.blend(flight, nil, p.evenWeights()), 1, multipliers, len(curves))
			f.check(err)
			for g, c := range curves {
				for i, k := range multipliers {
					spend, most := k*flight.spendByGeo[g], exact[g][len(multipliers)-1]
					what := fmt.Sprint(name, fields, g, k)
					near(t, what, most+c.Value(spend), most+exact[g][i], 1e-7)
					if i < len(multipliers)-1 {
						near(t, what+" slope", most+c.Slope(spend)*spend, most+(c.Value(1.0001*spend)-c.Value(0.9999*spend))/0.0002, 1e-7)
					}
				}
			}
		}
	}
}
