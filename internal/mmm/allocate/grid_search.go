package allocate

import (
	"cmp"
	"context"

	"reachmix/internal/mmm/allocate/solver"
)

// gridTolerance keeps a curve's error out of the 8 decimals that the search compares ratios to.
const gridTolerance = 1e-12

// smallestGridBudget is the budget below which the least step, 1, is over 1% of it, as with spend given in millions.
const smallestGridBudget = 100

func (p *planner) newGridSearch(o *Optimization) *search {
	s := &search{step: solver.GridStep(o.amount(p.draft), cmp.Or(o.Gtol, defaultGtol)), cost: p.curvesCost(usualMultipliers)}
	var bounds []solver.Limits
	for i, amount := range o.initialAmounts(p.draft) {
		s.initial = append(s.initial, purchase{flight: p.flights[i], amount: solver.RoundTo(s.step, amount)})
		within := o.relativeLimits(p.flights[i].name, s.initial[i].amount)
		bounds = append(bounds, solver.Limits{Lower: solver.RoundTo(s.step, within.Lower), Upper: solver.RoundTo(s.step, within.Upper)})

		work := solver.Rungs(bounds[i], s.step) * float64(solver.RungWork+len(p.flights))
		s.cost.Cells += 2 * solver.Rungs(bounds[i], s.step)
		s.cost.Work, s.cost.WorstWork = s.cost.Work+work, s.cost.WorstWork+work
	}
	s.run = func(ctx context.Context, flights []flight) (*finding, error) {
		curves := make([]solver.Curve, len(flights))
		for i, f := range flights {
			p.budget.Progress("response curves", i, len(flights))
			multipliers := solver.Limits{Lower: max(bounds[i].Lower, s.step) / f.spend, Upper: bounds[i].Upper / f.spend}
			whole, err := p.curves(ctx, f, curveOrder{multipliers: multipliers, tolerance: gridTolerance})
			if err != nil {
				return nil, err
			}
			curves[i] = whole[0]
		}
		goal := solver.Goal{Budget: s.initial.total(), TargetROI: o.TargetROI, TargetMROI: o.TargetMROI}
		if o.seeksProfit() {
			goal.TargetMROI = new(float64(p.setting.BreakEvenROI))
		}
		amounts, err := solver.SearchGrid(new(p.budget.Meter(ctx)), curves, bounds, s.step, goal)
		best := &finding{bounds: bounds}
		for i, amount := range amounts {
			best.plan = append(best.plan, purchase{flight: flights[i], amount: amount})
		}
		return best, err
	}
	return s
}
