package planning

import (
	"context"
	"math"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
	"reachmix/internal/models/population"
)

// OptimizeRequest asks for the most reach for a Budget, or the least cost for a TargetReach.
type OptimizeRequest struct {
	plan.Request
	Budget *float64 `json:"budget,omitzero" validate:"required_without=TargetReach,excluded_with=TargetReach"`
	// TargetReach is in the plan's unit.
	TargetReach *float64 `json:"target_reach,omitzero"`
}

// Optimize finds the best schedule under the default model.
func Optimize(ctx context.Context, b *budget.Budget, request *OptimizeRequest) (*Optimum, error) {
	p, err := request.Plan(population.DefaultReads)
	if err != nil {
		return nil, err
	}
	market, want, err := request.readMarket(p)
	if err != nil {
		return nil, err
	}
	today := request.today()
	if err := b.Reserve(ctx, optimizeCost(p, market, want, today)); err != nil {
		return nil, err
	}
	fit, err := population.FitDefault(ctx, b, p, slices.Max(slices.Concat(market.most, today)) >= 2)
	if err != nil {
		return nil, err
	}
	s := &search{ctx: ctx, budget: b, market: market, tally: fit.NewTally(market.contacts)}
	s.spend(population.FitCost(p).Work)
	best, proven, frontier := s.run(want)
	if s.err != nil {
		return nil, s.err
	}
	if !want.metBy(best) {
		return nil, fault.Impossible("/target_reach", "target_reach %s is more than the %s that is reached with every vehicle at its max_insertions; lower it to that, or allow more insertions or vehicles",
			p.Stated(*request.TargetReach/request.Whole()), p.Stated(roundDown(best.reach)))
	}
	result, err := resultOf(ctx, b, p, fit, best.insertions)
	if err != nil {
		return nil, err
	}
	optimum := request.describe(p, best, frontier, result)
	if proven {
		optimum.Optimality = Proven
	}
	if today != nil {
		s.tally.SetAll(today)
		optimum.Current = &Outcome{Cost: s.cost(), Reach: p.Reach(s.tally.Reach())}
		for i := range today {
			optimum.Vehicles[i].CurrentInsertions = &today[i]
		}
	}
	return optimum, nil
}

func (r *OptimizeRequest) describe(p *plan.Plan, best schedule, frontier []schedule, result *plan.Result) *Optimum {
	optimum := &Optimum{
		MinContacts: contactsOf(&r.Request), Cost: best.cost, Reach: reachOf(result), Optimality: Heuristic,
		Result: result, Warnings: slices.Clone(result.Warnings),
	}
	if best.reach == 0 && r.Budget != nil {
		optimum.Warnings.Add("nothing_reached", "no allowed schedule gives anyone %d or more contacts; raise the budget or the maximums", optimum.MinContacts)
	}
	for _, point := range frontier {
		optimum.Frontier = append(optimum.Frontier, Outcome{Cost: point.cost, Reach: p.Reach(point.reach)})
	}
	optimum.Frontier = append(optimum.Frontier, Outcome{Cost: optimum.Cost, Reach: optimum.Reach})
	for i, n := range best.insertions {
		optimum.Vehicles = append(optimum.Vehicles, Purchase{Name: nameOf(p, i), Insertions: n, Cost: float64(n) * *r.Vehicles[i].Cost})
	}
	return optimum
}

// roundDown makes a figure that is quoted with ten digits safe to send back as a target.
func roundDown(share float64) float64 { return share * (1 - 1e-9) }

// today is the schedule to compare with, or nil. A vehicle without insertions is not in it.
func (r *OptimizeRequest) today() (insertions []int) {
	for i, vehicle := range r.Vehicles {
		if vehicle.Insertions != nil {
			if insertions == nil {
				insertions = make([]int, len(r.Vehicles))
			}
			insertions[i] = *vehicle.Insertions
		}
	}
	return insertions
}

// optimizeCost prices the fit and the least that a search can do. The search counts the rest as it goes.
func optimizeCost(p *plan.Plan, m *market, want goal, today []int) budget.Cost {
	cost, vehicles := population.FitCost(p), float64(p.Size())
	cost.Work += countsWork(today, m.contacts)
	fewest, most := m.insertionsBought(want)
	longest := float64(slices.Max(m.most))
	step := vehicles * (2*population.MergeWork(m.contacts) + 4*population.ProbeWork(m.contacts))
	// The greedy steps up, those of the frontier, the counts that they look at, and the answer's distribution.
	strides := most / strideShare
	for _, n := range m.most {
		strides += 2 * strideShare * math.Log1p(float64(n)/strideShare)
	}
	steps := min(most, strides)
	even := slices.Repeat([]int{int(min(most/vehicles, mostInsertions)) + 1}, p.Size())
	answer := min(population.ScheduleCost(p, m.most).Work, 3*population.ScheduleCost(p, even).Work)
	needed := (2*steps+4*frontierSteps)*step + (4*steps+8*vehicles)*population.CountWork(longest/2, m.contacts) + answer
	cost.WorstWork = (cost.Work + needed) / (1 - exchangeShare - proofShare - frontierShare)
	cost.Work += population.DistributionCost([]int{int(min(fewest, mostInsertions))}).Work + step
	cost.Cells = max(cost.Cells, p.ResultCost(fewest).Cells, population.TallyCells(p.Size(), m.contacts, vehicles*longest))
	return cost
}

// countsWork prices a tally's first look at a schedule.
func countsWork(insertions []int, contacts int) (work float64) {
	for _, n := range insertions {
		work += population.CountWork(float64(n), contacts)
	}
	return work
}

// resultOf pays for the chosen schedule's distribution, whose size is known only now, and computes it.
func resultOf(ctx context.Context, b *budget.Budget, p *plan.Plan, fit *population.DefaultFit, insertions []int) (*plan.Result, error) {
	cost := population.ScheduleCost(p, insertions)
	cost.WorstWork = (b.Work() + cost.Work) / (1 - exchangeShare - proofShare - frontierShare)
	if err := b.Reserve(ctx, cost); err != nil {
		return nil, err
	}
	if err := b.Spend(ctx, cost.Work); err != nil {
		return nil, err
	}
	return fit.Result(ctx, b, insertions)
}
