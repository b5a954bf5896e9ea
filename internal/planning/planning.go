// Package planning answers what a planner asks after one reach figure: how the models compare, how reach builds up,
// and which schedule is the best for the money.
package planning

import (
	"cmp"

	"reachmix/internal/fault"
	"reachmix/internal/models"
)

// Request is what every planning route takes.
type Request struct {
	models.Request
	// MinContacts makes the reach in question that of so many contacts or more. Zero means 1.
	MinContacts int `json:"min_contacts,omitzero"`
}

func (r *Request) contacts() int { return max(1, r.MinContacts) }

// costs are those of one insertion of each vehicle. A vehicle without one is refused, with the reason why it is needed.
func (r *Request) costs(why string) ([]float64, error) {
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

// reachOf is the share of a result's distribution with so many contacts or more.
func reachOf(result *models.Result, contacts int) models.Reach {
	share := 0.0
	if atLeast := result.Distribution.AtLeast; contacts < len(atLeast) {
		share = atLeast[contacts]
	}
	return (&models.Plan{Population: result.Population}).Reach(share)
}

// nameOf is a vehicle's whole name, or its position in words if it has none.
func nameOf(plan *models.Plan, vehicle int) string {
	return cmp.Or(plan.Request.Vehicles[vehicle].Name, plan.Label(vehicle))
}
