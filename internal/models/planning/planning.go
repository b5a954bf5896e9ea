// Package planning answers what a planner asks after one reach figure: how the models compare, how reach builds up,
// and which schedule is the best for the money.
package planning

import (
	"cmp"

	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
)

// contactsOf is the fewest contacts that count as reached.
func contactsOf(r *plan.Request) int { return max(1, r.MinContacts) }

// readCosts gives those of one insertion of each vehicle. A vehicle without one is refused, with the reason why it is needed.
func readCosts(r *plan.Request, why string) ([]float64, error) {
	costs := make([]float64, len(r.Vehicles))
	var missing []fault.Field
	for i, vehicle := range r.Vehicles {
		if vehicle.Cost != nil {
			costs[i] = *vehicle.Cost
		} else if len(missing) <= fault.MaxFields {
			missing = append(missing, fault.Field{
				Pointer: fault.Pointer("vehicles", i, "cost"),
				Detail:  r.Label(i) + ": cost is missing; " + why,
			})
		}
		if costs[i] < 0 || costs[i] > mostMoney {
			return nil, fault.Invalid(fault.Pointer("vehicles", i, "cost"), "%s: cost %.10g is outside 0 to %g", r.Label(i), costs[i], mostMoney)
		}
	}
	return costs, fault.Of(fault.InvalidRequest, missing)
}

// mostMoney is far above any price in any currency, and keeps every sum of prices finite.
const mostMoney = 1e18

func costOf(insertions []int, costs []float64) (total float64) {
	for i, n := range insertions {
		total += float64(n) * costs[i]
	}
	return total
}

// reachOf is a result's reach at the contacts that its request asked about.
func reachOf(result *plan.Result) plan.Reach {
	return *cmp.Or(result.EffectiveReach, &result.Reach)
}

// nameOf is a vehicle's whole name, or its position in words if it has none.
func nameOf(p *plan.Plan, vehicle int) string {
	return cmp.Or(p.Request.Vehicles[vehicle].Name, p.Label(vehicle))
}
