package planning

import (
	"context"
	"math"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
	"reachmix/internal/models/population"
	"reachmix/internal/num"
)

// The objectives.
const (
	CampaignReach = "reach"
	WeeklyReach   = "weekly_reach"
)

// OptimizeRequest asks for the most reach for a Budget, or the least cost for a TargetReach.
type OptimizeRequest struct {
	plan.Request
	Budget *float64 `json:"budget,omitzero" validate:"required_without=TargetReach,excluded_with=TargetReach"`
	// TargetReach is in the plan's unit.
	TargetReach *float64 `json:"target_reach,omitzero"`
	// Target names the target group whose reach counts. If it is empty, everyone's does.
	Target string `json:"target,omitzero"`
	// Objective is CampaignReach, the default, or WeeklyReach: the mean over the weeks.
	Objective string `json:"objective,omitzero"`
	// Step is the money by which a channel's spend moves.
	Step *float64 `json:"step,omitzero"`
}

// Optimize finds the best schedule under the default model.
func Optimize(ctx context.Context, b *budget.Budget, request *OptimizeRequest) (_ *Optimum, err error) {
	defer func() { err = request.Restated(err) }()
	p, err := request.Plan(population.DefaultReads)
	if err != nil {
		return nil, err
	}
	if err := request.checkAim(p); err != nil {
		return nil, err
	}
	market, want, err := request.readMarket(p)
	if err != nil {
		return nil, err
	}
	if err := b.Reserve(ctx, optimizeCost(p, market, want)); err != nil {
		return nil, err
	}
	most := market.amounts(market.most())
	for i, amount := range market.today {
		most[i] = max(most[i], amount)
	}
	fit, err := population.FitDefault(ctx, b, p, most)
	if err != nil {
		return nil, err
	}
	people, among := fit.Population, *p
	if target := request.targetOf(p); target >= 0 {
		people, among.Population = fit.Group(target), p.Groups[target].Population
	}
	s := newSearch(ctx, b, p, market, people)
	s.spend(population.FitCost(p).Work)
	best, proven, frontier := s.run(want)
	if s.Err() != nil {
		return nil, s.Err()
	}
	if !want.metBy(best) {
		// A figure that is quoted with ten digits must be safe to send back.
		most := *request.TargetReach * best.reach / want.reach * (1 - 1e-9)
		return nil, fault.Impossible("/target_reach", "target_reach %.10g is more than the %.10g that is reached with every line at its max_insertions or max_spend; lower it to that, or allow more",
			*request.TargetReach, most)
	}
	amounts := market.amounts(best.options)
	best.cost -= trimToDelivery(p, fit, amounts)
	frontier = slices.DeleteFunc(frontier, func(point schedule) bool { return point.cost >= best.cost })
	result, err := resultOf(ctx, b, p, fit, amounts)
	if err != nil {
		return nil, err
	}
	optimum := request.describe(&among, best, frontier, result)
	if proven {
		optimum.Optimality = Proven
	}
	optimum.addPurchases(p, market, amounts)
	if market.today != nil {
		s.tally.SetAll(slices.Repeat([]int{todaysOption}, p.Size()))
		optimum.Current = &Outcome{Reach: among.Reach(s.tally.Reach())}
		for i, amount := range market.today {
			optimum.Current.Cost += p.Lines[i].Price.Cost(amount)
		}
	}
	return optimum, nil
}

// trimToDelivery takes back what a channel cannot deliver of its last step, as far as its terms allow.
func trimToDelivery(p *plan.Plan, fit *population.DefaultFit, amounts []float64) (saved float64) {
	for i, amount := range amounts {
		price, delivered := &p.Lines[i].Price, fit.Deliverable(i, amount)
		if cost := price.Cost(delivered); delivered < amount && cost >= price.MinSpend && cost < price.Cost(amount) {
			saved, amounts[i] = saved+price.Cost(amount)-cost, delivered
		}
	}
	return saved
}

// targetOf is the position of the target group, or -1.
func (r *OptimizeRequest) targetOf(p *plan.Plan) int {
	return slices.IndexFunc(p.Groups, func(g plan.Group) bool { return table.Key(g.Name) == table.Key(r.Target) })
}

func (r *OptimizeRequest) checkAim(p *plan.Plan) error {
	switch target := r.targetOf(p); {
	case r.Target != "" && target < 0:
		return fault.Invalid("/target", "target %.80q is none of the plan's target_groups; name one of them, or leave it out to count everyone", r.Target)
	case target >= 0 && r.TargetReach != nil && r.Unit == plan.People && p.Groups[target].Population == 1:
		return fault.Invalid(fault.Pointer("target_groups", target, "population"), "target_reach is in people, so the target group needs a population")
	case r.Objective == WeeklyReach && p.Weeks == 0:
		return fault.Invalid("/weeks", "the objective weekly_reach needs weeks; give their number")
	case r.Step != nil && r.Budget != nil && *r.Step > *r.Budget && p.HasChannels():
		return fault.Invalid("/step", "step %.10g is above the budget, %.10g, so no channel could be bought; it is an amount of money", *r.Step, *r.Budget)
	}
	return nil
}

func (r *OptimizeRequest) describe(among *plan.Plan, best schedule, frontier []schedule, result *plan.Result) *Optimum {
	optimum := &Optimum{
		MinContacts: contactsOf(&r.Request), Objective: r.Objective, Cost: best.cost, Reach: reachOf(&result.Figures), Optimality: Heuristic,
		Result: result, Warnings: slices.Clone(result.Warnings),
	}
	if target := r.targetOf(among); target >= 0 {
		optimum.Target, optimum.Reach = among.Groups[target].Name, reachOf(&result.TargetGroups[target].Figures)
	}
	if r.Objective == WeeklyReach {
		optimum.Reach = among.Reach(best.reach)
	}
	// A channel takes any amount, and its reach is never quite 0. Without a population, one in a million is nobody.
	if nobody := min(1/among.Population, 1e-6); best.reach < nobody && r.Budget != nil {
		optimum.Warnings.Add("nothing_reached", "no allowed schedule gives anyone %d or more contacts; raise the budget, which is in the same unit as the prices, or the maximums", optimum.MinContacts)
	}
	for _, point := range frontier {
		optimum.Frontier = append(optimum.Frontier, Outcome{Cost: point.cost, Reach: among.Reach(point.reach)})
	}
	optimum.Frontier = append(optimum.Frontier, Outcome{Cost: optimum.Cost, Reach: optimum.Reach})
	return optimum
}

func (o *Optimum) addPurchases(p *plan.Plan, m *market, amounts []float64) {
	for i, amount := range amounts {
		price := &p.Lines[i].Price
		cost := plan.Tidy(price.Cost(amount))
		if !p.Lines[i].IsChannel {
			purchase := Purchase{Name: p.NameOf(i), Insertions: int(amount), Cost: cost, Discount: price.DiscountFor(amount)}
			if m.today != nil {
				purchase.CurrentInsertions, purchase.CurrentCost = new(int(m.today[i])), new(price.Cost(m.today[i]))
			}
			o.Vehicles = append(o.Vehicles, purchase)
			continue
		}
		purchase := ChannelPurchase{Name: p.NameOf(i), Spend: cost, Cost: cost, GRP: 100 * amount, Impressions: num.Null(), Discount: price.DiscountFor(amount)}
		if p.Request.Population > 0 {
			purchase.Impressions = num.Float(amount * p.Population)
		}
		if m.today != nil {
			purchase.CurrentSpend = new(price.Cost(m.today[i]))
		}
		o.Channels = append(o.Channels, purchase)
	}
}

// optimizeCost prices the fit and the least that a search can do. The search counts the rest as it goes.
func optimizeCost(p *plan.Plan, m *market, want goal) budget.Cost {
	cost, lines, size := population.FitCost(p), float64(p.Size()), population.SizeOf(p, m.contacts, m.weekly)
	cost.Work += lines * size.CountWork()
	fewest, most := m.optionsBought(want)
	step := lines * (2*size.MergeWork() + 4*size.ProbeWork())
	// The greedy steps up, those of the frontier, the counts that they look at, and the answer's distribution.
	strides, even := most/strideShare, m.most()
	for i, n := range even {
		strides += 2 * strideShare * math.Log1p(float64(n)/strideShare)
		even[i] = min(n, int(most/lines)+1)
	}
	steps := min(most, strides)
	answer := min(population.ScheduleCost(p, m.amounts(m.most())).WorstWork, 3*population.ScheduleCost(p, m.amounts(even)).WorstWork)
	needed := (2*steps+4*frontierSteps)*step + (4*steps+8*lines)*size.CountWork() + answer
	cost.WorstWork = (cost.Work + needed) / (1 - exchangeShare - proofShare - frontierShare)
	least := population.ScheduleCost(p, m.amounts(fewest))
	cost.Work += least.Work + step
	// The answer's tables are not known yet. Those of a usual one are reserved now, so that one refusal asks for enough.
	const usualCells = 1e6
	cost.Cells = max(cost.Cells, least.Cells, min(usualCells, population.ScheduleCost(p, m.amounts(m.most())).Cells), size.Cells(p.Size(), lines*float64(slices.Max(m.most()))))
	return cost
}

// resultOf pays for the chosen schedule's distribution, whose size is known only now, and computes it.
func resultOf(ctx context.Context, b *budget.Budget, p *plan.Plan, fit *population.DefaultFit, amounts []float64) (*plan.Result, error) {
	cost := population.ScheduleCost(p, amounts)
	cost.WorstWork = (b.Work() + cost.WorstWork) / (1 - exchangeShare - proofShare - frontierShare)
	if err := b.Reserve(ctx, cost); err != nil {
		return nil, err
	}
	if err := b.Spend(ctx, cost.Work); err != nil {
		return nil, err
	}
	return fit.Result(ctx, b, amounts)
}
