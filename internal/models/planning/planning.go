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

// checkPrices refuses a line without one, with the reason why it is needed.
func checkPrices(p *plan.Plan, why string) error {
	var missing plan.Complaints
	for i, line := range p.Lines {
		switch {
		case line.Price.Known() || missing.Enough():
		case line.IsChannel:
			missing.Add(p.Pointer(i, "cpm"), "%s: a cpm or a cost_per_grp is missing; %s", p.Label(i), why)
		default:
			missing.Add(p.Pointer(i, "cost"), "%s: cost, the price of one insertion, is missing; %s", p.Label(i), why)
		}
	}
	return fault.Of(fault.InvalidRequest, missing)
}

// reachOf is the reach at the contacts that the request asked about.
func reachOf(figures *plan.Figures) plan.Reach {
	return *cmp.Or(figures.EffectiveReach, &figures.Reach)
}
