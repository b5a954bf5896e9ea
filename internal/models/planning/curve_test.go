package planning

import (
	"math/rand/v2"
	"slices"
	"testing"

	"reachmix/internal/num/numtest"
)

func TestCurveAgreesWithTheDefaultModel(t *testing.T) {
	planned := []int{3, 0, 2, 4}
	for _, contacts := range []int{1, 3} {
		request := &CurveRequest{Request: needing(contacts, randomPlan(rand.New(rand.NewPCG(4, 1)), 4))}
		for i := range planned {
			request.Vehicles[i].Insertions = &planned[i]
		}
		with := func(insertions []int, vehicle, n int) float64 {
			changed := slices.Clone(insertions)
			changed[vehicle] = n
			return reachAt(t, request.Request, changed)
		}
		near := func(what string, got, want float64) {
			if !numtest.Near(got, want, 1e-12) {
				t.Errorf("%d+ contacts: %s is %v, want %v", contacts, what, got, want)
			}
		}
		curve, err := Curve(t.Context(), usualBudget(), request)
		if err != nil {
			t.Fatal(err)
		}
		so, reach, cost := make([]int, 4), 0.0, 0.0
		for _, point := range curve.Points {
			price := *request.Vehicles[point.Position].Cost
			for i, n := range so {
				if n < planned[i] && !((with(so, i, n+1)-reach) / *request.Vehicles[i].Cost <= (point.Reach.Probability-reach)/price+1e-12) {
					t.Errorf("step %d takes vehicle %d, but %d is better value", point.Step, point.Position, i)
				}
			}
			so[point.Position]++
			reach, cost = reachAt(t, request.Request, so), cost+price
			near("reach", point.Reach.Probability, reach)
			near("at_least", point.AtLeast[contacts-1], reach)
			near("cost", float64(point.Cost), cost)
			near("grp", point.GRP, 100*point.AtLeast[0]*float64(point.AverageFrequency))
		}
		if !slices.Equal(so, planned) {
			t.Errorf("the curve ends at %v", so)
		}
		for i, vehicle := range curve.Vehicles {
			near("reach alone", vehicle.Reach.Probability, with(make([]int, 4), i, planned[i]))
			near("exclusive reach", vehicle.ExclusiveReach.Probability, reach-with(planned, i, 0))
			near("marginal reach", vehicle.MarginalReach.Probability, with(planned, i, planned[i]+1)-reach)
		}
	}
}

func TestCurveOrders(t *testing.T) {
	for _, c := range []struct {
		order string
		costs [2]*float64
		want  []int
	}{
		{roundRobin, [2]*float64{new(100.0), new(0.0)}, []int{0, 1, 0, 0}},
		{"best", [2]*float64{new(100.0), new(0.0)}, []int{1, 0, 0, 0}},
		{"best", [2]*float64{new(1.0), new(100.0)}, []int{0, 0, 0, 1}},
		{"best", [2]*float64{}, []int{0, 1, 0, 0}},
	} {
		request := &CurveRequest{Request: twoVehicles(), Order: c.order}
		request.Vehicles[0].Insertions, request.Vehicles[0].Cost, request.Vehicles[1].Cost = new(3), c.costs[0], c.costs[1]
		curve, err := Curve(t.Context(), usualBudget(), request)
		if err != nil {
			t.Fatal(err)
		}
		var got []int
		for _, point := range curve.Points {
			got = append(got, point.Position)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.order, got, c.want)
		}
	}
}
