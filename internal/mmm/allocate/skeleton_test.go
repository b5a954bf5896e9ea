package allocate

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"reachmix/internal/budget"
)

func TestSkeletonGivesEveryDrawsOutcomes(t *testing.T) {
	const tolerance = 1e-8
	for name, f := range map[string]*fixture{
		"default": newFixture(t, mixed, nil), "binomial": newFixture(t, mixed, object{"adstock_decay_spec": "binomial"}),
		"Hill first": newFixture(t, mixed, object{"hill_before_adstock": true}), "free slope": newFixture(t, mixed, nil).sShaped(0.8, 1.2),
	} {
		f.count = 600
		selection := f.periods(20, 9)
		selection["selected_geos"] = f.data.Geos[1:]
		q := f.ask(object{"selection": selection})
		p, err := newPlanner(t.Context(), budget.Unlimited(), q.ground, Exact)
		f.check(err)
		p.draws = q.store
		for _, flight := range p.flights {
			s, err := p.skeletonOf(t.Context(), flight, tolerance, math.Inf(1))
			if f.check(err); s == nil {
				t.Fatalf("%s: %s has no skeleton", name, flight.name)
			}
			multipliers := []float64{0.01, 1, 30}
			all := func(s *skeleton, tolerance float64) []float64 {
				outcomes := make([]float64, 6*f.count)
				f.check(p.respond(t.Context(), flight, s, tolerance, multipliers, func(draw int, coefficients, responses []float64) {
					for i, response := range responses {
						outcomes[6*draw+i] = coefficients[i%2] * response
					}
				}))
				return outcomes
			}
			exact, means := all(nil, 0), make([]float64, 6)
			for i, outcome := range all(s, 0) {
				near(t, fmt.Sprint(name, flight.name, i), outcome, exact[i], 300*tolerance)
				means[i%6] += exact[i] / float64(f.count)
			}
			blended, err := p.blendedResponses(t.Context(), flight, p.blend(flight, s, p.evenWeights()), 1, multipliers, 2)
			f.check(err)
			for i, want := range means {
				near(t, fmt.Sprint(name, flight.name, " mean"), blended[i%2][i/2], want, 5*tolerance)
			}
			if !slices.Equal(all(s, 1e-17), exact) {
				t.Errorf("%s: a skeleton that misses its witnesses was used", name)
			}
		}
	}
}

func TestShapesTooRoughHaveNoSkeleton(t *testing.T) {
	f := newFixture(t, threeChannels, nil).sShaped(40)
	f.count = 600
	q := f.ask(nil)
	p, err := newPlanner(t.Context(), budget.Unlimited(), q.ground, Exact)
	f.check(err)
	p.draws = q.store
	if s, err := p.skeletonOf(t.Context(), p.flights[0], scoreTolerance, math.Inf(1)); s != nil || err != nil {
		t.Errorf("got a skeleton, or %v", err)
	}
}
