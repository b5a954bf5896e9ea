package allocate

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/mmm/analysis"
)

// Frontier asks for the best plan at other budgets too: at the usual ones, or at a list of amounts.
type Frontier = analysis.Choice[float64]

// usualFrontier is in multiples of the budget.
func usualFrontier() []float64 { return []float64{0.25, 0.5, 0.75, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2} }

func frontierSize(frontier Frontier) int {
	if frontier.Usual {
		return len(usualFrontier())
	}
	return len(frontier.List)
}

// traceFrontier answers the request again at each budget that its bounds allow. Under a flexible budget the bounds
// stay those of the best plan, which so lies on the frontier.
func (p *planner) traceFrontier(ctx context.Context, o Optimization, frontier Frontier, flights []flight, best *finding) ([]Allocation, error) {
	amounts := slices.Compact(slices.Sorted(slices.Values(frontier.List)))
	if frontier.Usual {
		const furthestBest = 1.5
		amounts = usualFrontier()
		floats.Scale(max(o.amount(p.draft), best.plan.total()/furthestBest), amounts)
	}
	if !o.fixed() {
		o.FixedBudget, o.TargetROI, o.TargetMROI, o.Bounds = nil, nil, nil, map[string]Bounds{}
		for i, within := range best.bounds {
			o.Bounds[flights[i].name] = Bounds{Lower: within.Lower, Upper: &within.Upper}
		}
	}
	points, warnings := []Allocation{}, slices.Clone(p.setting.Warnings)
	var ruledOut []string
	for i, amount := range amounts {
		p.budget.Progress("frontier", i, len(amounts))
		const furthestSight = 16
		o.Budget, p.foresight = &amount, min(amounts[len(amounts)-1]/amount*marginalStretch, furthestSight)
		point, err := p.bestAt(ctx, &o, flights)
		switch {
		case fault.CodeOf(err) == fault.ImpossibleData:
			ruledOut = append(ruledOut, money(amount))
		case err != nil:
			return nil, err
		default:
			points = append(points, point)
		}
	}
	// What the other budgets warn of is not about the plan.
	if p.setting.Warnings = warnings; ruledOut != nil && !frontier.Usual {
		p.setting.Warnings.Add("ignored_input", "the frontier leaves out %s, which the bounds do not allow", table.List(ruledOut))
	}
	return points, nil
}

// bestAt is the best plan of a fixed budget, by channel alone.
func (p *planner) bestAt(ctx context.Context, o *Optimization, flights []flight) (Allocation, error) {
	s, err := p.newExactSearch(o)
	if err != nil {
		return Allocation{}, err
	}
	found, err := s.run(ctx, flights)
	if err != nil {
		return Allocation{}, err
	}
	result, err := p.score(ctx, found.plan, false)
	if err != nil {
		return Allocation{}, err
	}
	result.spend = *o.Budget
	return p.allocation(result), nil
}
