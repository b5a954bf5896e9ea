package allocate

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/allocate/solver"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/num"
)

// search is a method, set up on a draft.
type search struct {
	initial plan
	step    float64
	cost    budget.Cost
	// run finds the best plan of these flights, which differ from the draft's in their frequency at most.
	run func(ctx context.Context, flights []flight) (*finding, error)
}

// finding is the best plan, with the ranges that its spends were chosen from: by flight, and by flight and period.
type finding struct {
	plan     plan
	bounds   []solver.Limits
	byPeriod [][]solver.Limits
}

// Optimize finds the allocation with the most expected outcome or profit, and scores it against the initial one.
func Optimize(ctx context.Context, b *budget.Budget, ground Ground, o *Optimization, frontier Frontier) (*Job[Optimum], error) {
	if err := cmp.Or(o.Check(ground.Future != nil, frontier), o.CheckNames(&ground.Scope.Model.Layout)); err != nil {
		return nil, err
	}
	if o.seeksProfit() && ground.Scope.Outcome != analysis.Revenue {
		return nil, fault.Invalid("/optimization/fixed_budget", "fixed_budget false without a target finds the most profit, but the outcome is in units of the KPI; give target_roi or target_mroi, or %s",
			ground.Scope.WayToMoney())
	}
	p, err := newPlanner(ctx, b, ground, o.Method)
	if err != nil {
		return nil, err
	}
	p.plans = float64(2 + frontierSize(frontier))
	s, err := p.newSearch(o)
	if err != nil {
		return nil, err
	}
	cost := budget.Together(p.optimizeCost(o, s.cost, frontierSize(frontier)), p.outlookCost(2))
	return newJob(p, cost, func(ctx context.Context) (*Optimum, error) { return p.optimize(ctx, o, s, frontier) }), nil
}

func (p *planner) optimize(ctx context.Context, o *Optimization, s *search, frontier Frontier) (_ *Optimum, err error) {
	result := &Optimum{Method: cmp.Or(o.Method, Exact), FixedBudget: o.fixed(), StepSize: s.step}
	flights := slices.Clone(p.flights)
	if valueOr(o.UseOptimalFrequency, true) {
		if result.OptimalFrequency, err = p.moveToBestFrequencies(ctx, flights, o.largestFrequency(p.draft)); err != nil {
			return nil, err
		}
	}
	best, err := s.run(ctx, flights)
	if err != nil {
		return nil, err
	}
	before, err := p.score(ctx, s.initial, true)
	if err != nil {
		return nil, err
	}
	after, err := p.score(ctx, best.plan, true)
	if err != nil {
		return nil, err
	}
	if o.Method != Grid && o.fixed() {
		// The sums are the budget but for rounding in their last digits.
		before.spend, after.spend = o.amount(p.draft), o.amount(p.draft)
	}
	gain, profit := p.advantages(after, before)
	result.Initial, result.Optimized, result.Bounds = p.allocation(before), p.allocation(after), p.boundsOf(best)
	result.Gain, result.ProbabilityBetter, result.ProfitGain = gain.Difference, gain.ProbabilityBetter, profit
	if result.Initial.Forecast, err = p.forecastOf(ctx, s.initial); err != nil {
		return nil, err
	}
	if result.Optimized.Forecast, err = p.forecastOf(ctx, best.plan); err != nil {
		return nil, err
	}
	p.warnOfOptimum(o, s, best.plan, result.Optimized)
	if frontier.Wanted() {
		if result.Frontier, err = p.traceFrontier(ctx, *o, frontier, flights, best); err != nil {
			return nil, err
		}
	}
	result.Setting = p.setting
	return result, nil
}

func (d *draft) boundsOf(best *finding) []ChannelBounds {
	bounds := make([]ChannelBounds, len(best.bounds))
	for i, within := range best.bounds {
		bounds[i] = ChannelBounds{Name: d.flights[i].name, Lower: within.Lower, Upper: within.Upper}
	}
	for i, periods := range best.byPeriod {
		for step, within := range periods {
			bounds[i].Periods = append(bounds[i].Periods, PeriodRange{Time: d.times[step], Lower: within.Lower, Upper: within.Upper})
		}
	}
	return bounds
}

func (p *planner) warnOfOptimum(o *Optimization, s *search, best plan, totals Allocation) {
	p.warnOfBudget("the budget", o.amount(p.draft))
	for i := range best {
		// The gain rests on both plans, but one warning a channel is enough.
		if !p.warnOfPurchase("the optimized plan", best[i], s.step) {
			p.warnOfPurchase("the initial plan", s.initial[i], s.step)
		}
	}
	if o.Method != Grid && o.Gtol != 0 {
		p.setting.Warnings.Add("ignored_input", "gtol sets the step of the grid method; the exact method does not round")
	}
	if amount := o.amount(p.draft); o.Method == Grid && amount < smallestGridBudget {
		p.setting.Warnings.Add("coarse_step", "the grid method moves money in whole units, too coarse for a budget of %.4g; "+
			`leave out optimization.method, or give spend in a smaller unit`, amount)
	}
	p.warnOfTarget(o, totals)
}

func (p *planner) newSearch(o *Optimization) (*search, error) {
	// The names are the model's by now, but a geo may lie outside the selection.
	if err := checkBounds("geo_bounds", o.GeoBounds, p.geoNames()); err != nil {
		return nil, err
	}
	if w := p.window; w.Spend == 0 {
		return nil, fault.NotApplicable("", "no paid channel has any spend in the chosen geos from %v to %v, so there is nothing to scale; choose other periods or geos", w.Start, w.End)
	}
	if o.Method == Grid {
		return p.newGridSearch(o), nil
	}
	return p.newExactSearch(o)
}

func (o *Optimization) largestFrequency(d *draft) float64 {
	return valueOr(o.MaxFrequency, analysis.LargestFrequency(d.model))
}

func (p *planner) optimizeCost(o *Optimization, search budget.Cost, points int) budget.Cost {
	var frequencies budget.Cost
	if valueOr(o.UseOptimalFrequency, true) {
		frequencies = analysis.FrequencyCost(p.model, p.count, o.largestFrequency(p.draft))
	}
	scoring := p.scoreCost(0)
	if o.ByGeo {
		scoring = p.scoreCost(len(p.flights))
	}
	if steps, lanes := p.stepsAndLanes(o); o.ByPeriod {
		const periodCells = 8
		scoring.Cells += periodCells * float64(len(p.flights)*steps*(lanes+2))
	}
	cost := budget.Together(search, frequencies, scoring, scoring, budget.Cost{Cells: p.scratchCells()})
	point := p.scoreCost(0)
	point.Work, point.WorstWork = point.Work+search.Work, point.WorstWork+search.WorstWork
	for range points {
		cost = budget.Together(cost, point)
	}
	return cost
}

// curvesCost is that of every flight's curves, if each needs about that many exact values.
func (p *planner) curvesCost(multipliers int) (cost budget.Cost) {
	const mostRounds, passes = 8, 2 // a pilot, then every draw
	draws := p.count + min(p.count, 2*pilotDraws)
	cost.Cells = float64(len(p.geos)*solver.LargestDegree*(mmm.MaxBlocks+2*len(p.flights))) + p.count*float64(len(p.geos)+blendCells)
	for _, f := range p.flights {
		cost.Work += min(p.count, usualRank) * p.responsesWork(f, multipliers)
		cost.WorstWork += draws*mostRounds*p.responsesWork(f, solver.LargestDegree/mostRounds+1) + p.skeletonWork() +
			float64(passes*2*solver.LargestDegree*solver.LargestDegree*len(p.geos))
	}
	return cost
}

// moveToBestFrequencies changes each reach-and-frequency flight, and returns their frequencies by name.
func (p *planner) moveToBestFrequencies(ctx context.Context, flights []flight, largest float64) (frequencies map[string]float64, err error) {
	for i, f := range flights {
		if f.frequency == nil {
			continue
		}
		linear, unsaturated := f, make([]float64, p.draws.Len())
		linear.spec.Linear = true
		err := p.respond(ctx, linear, nil, 0, []float64{1}, func(draw int, coefficients, responses []float64) {
			unsaturated[draw] = floats.Dot(coefficients, responses)
		})
		if err != nil {
			return nil, err
		}
		best, err := analysis.BestFrequency(ctx, p.budget, p.draws, f.term, unsaturated, largest)
		if err != nil {
			return nil, err
		}
		if frequencies == nil {
			frequencies = map[string]float64{}
		}
		flights[i], frequencies[f.name] = f.atFrequency(best), best
	}
	return frequencies, nil
}

// targetSlack is the share by which a target may be missed without a warning: the grid stops a rung short or past it.
const targetSlack = 0.01

func (p *planner) warnOfTarget(o *Optimization, best Allocation) {
	// An undefined return, that of spending nothing, meets no target.
	meets := func(value num.Float, target float64) bool {
		return num.Finite(float64(value)) && float64(value) >= target*(1-targetSlack)
	}
	if o.TargetROI != nil && !meets(best.TotalROI, *o.TargetROI) {
		p.setting.Warnings.Add("target_not_met", "spending %s returns %s, short of the target ROI of %g; lower the target, or let channels spend less",
			money(best.Budget), money(math.Round(float64(best.TotalIncrementalOutcome))), *o.TargetROI)
	}
	var short []string
	for _, channel := range best.Channels {
		if o.TargetMROI != nil && !meets(channel.MROI.Mean, *o.TargetMROI) {
			short = append(short, channel.Name)
		}
	}
	if short != nil {
		p.setting.Warnings.Add("target_not_met", "the marginal ROI of %s ends below the target of %g, or there is no spend to measure it at; lower the target or the lower bounds",
			table.List(short), *o.TargetMROI)
	}
}
