package population

import (
	"context"
	"math"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/models/plan"
	"reachmix/internal/num"
)

// Default is the model that answers when none is chosen.
var Default = &plan.Method{
	Name: plan.DefaultName,
	About: plan.About{
		Title:     "Default: a fitted population",
		Needs:     "For a vehicle, r1 and, for repeated insertions, r2, a curve or a loyalty. For a channel, a curve or max_reach. Missing duplications are assumed.",
		Assumes:   "People differ in their lasting use of each vehicle and channel, and a Gaussian copula ties those habits together.",
		Source:    "This project's own; see docs/default-model.md.",
		Arguments: []string{"loyalty", "correlation", "channels", "weeks", "target_groups", "respondents"},
	},
	Reads: DefaultReads,
	Cost: func(p *plan.Plan) budget.Cost {
		amounts, _ := p.Amounts()
		return budget.InTurn(FitCost(p), ScheduleCost(p, amounts))
	},
	Run: func(ctx context.Context, b *budget.Budget, p *plan.Plan) (*plan.Result, error) {
		amounts, err := p.Amounts()
		if err != nil {
			return nil, err
		}
		fit, err := FitDefault(ctx, b, p, amounts)
		if err != nil {
			return nil, err
		}
		return fit.Result(ctx, b, amounts)
	},
}

// DefaultReads is what the default model takes from a request.
var DefaultReads = plan.Reads{R2: plan.Optional, R3: true, Duplications: plan.Optional, Lines: true, Arguments: checkLoyalties}

// DefaultFit is a plan's population, which scores any schedule of the plan's lines.
type DefaultFit struct {
	*Population
	plan    *plan.Plan
	assumed assumptions
	counted bool // the population is the plan's respondents
	groups  []groupFit

	parameters  DefaultParameters
	diagnostics DefaultDiagnostics
	worstPair   pairMiss
}

// groupFit is a target group's population, with the plan's lines.
type groupFit struct {
	*Population
	own *DefaultFit // of its own figures, or nil
}

// FitCost prices FitDefault, and the further fits that a reach range takes.
func FitCost(p *plan.Plan) budget.Cost {
	m := float64(p.Size())
	cost := budget.Cost{Cells: max(m*m, 6*m*classes), Work: workPerLine*m + workPerPair*m*m/2}
	if p.Duplications != nil || p.Panel != nil {
		cost.Work += float64(matchingSteps(p.Size())) * stepWork(m)
	}
	if p.UnknownPairs() > 0 || slices.ContainsFunc(p.R2, math.IsNaN) {
		cost.Work *= 3
	}
	for _, line := range p.Lines {
		cost.Work += habitWork(line.IsChannel, len(line.Curve)) + 2*habitWork(line.IsChannel, 0) + habitWork(true, len(line.WeeklyCurve))
	}
	if p.Panel != nil {
		cells := m * float64(len(p.Panel.Weights))
		cost = budget.Together(cost, budget.Cost{Cells: 3 * cells, Work: cells * (100 + m/4)})
	}
	for _, group := range p.Groups {
		if cost.Work += 100_000 * m; group.Own != nil {
			cost = budget.InTurn(cost, FitCost(group.Own))
		}
	}
	return cost
}

// ScheduleCost prices DefaultFit.Result.
func ScheduleCost(p *plan.Plan, amounts []float64) budget.Cost {
	cost, m := distributionCost(p, amounts), float64(p.Size())
	if size := SizeOf(p, 1, false); p.HasChannels() {
		cost = budget.InTurn(cost, budget.Cost{Cells: size.Cells(p.Size(), 0), Work: curveSteps * m * (size.CountWork() + size.MergeWork())})
	}
	if size := SizeOf(p, max(1, p.Request.MinContacts), false); p.Weeks > 0 {
		weeks := float64(p.Weeks)
		cost = budget.InTurn(cost, budget.Cost{Cells: size.Cells(p.Size(), weeks*m), Work: weeks * m * (3*size.CountWork() + size.MergeWork())})
	}
	for _, line := range p.Lines {
		cost.Work += float64(2*curveSteps+4*p.Weeks) * capWork(line.Cap)
		cost.WorstWork += float64(2*curveSteps+4*p.Weeks) * capWork(line.Cap)
	}
	return budget.InTurn(slices.Repeat([]budget.Cost{cost}, 1+len(p.Groups))...)
}

// FitDefault fits the population of a plan that was read with DefaultReads, for schedules with at most these amounts.
// The caller reserves FitCost.
func FitDefault(ctx context.Context, b *budget.Budget, p *plan.Plan, most []float64) (f *DefaultFit, err error) {
	f = &DefaultFit{plan: p, assumed: newAssumptions(p)}
	meter := b.Meter(ctx)
	if p.Panel != nil {
		if f.Population = countRespondents(p, f.assumed.survey, most); f.Population == nil {
			f.assumed.survey.Duplications = observedDuplications(&meter, p)
		}
	}
	if f.counted = f.Population != nil; !f.counted {
		if err := f.assumed.guessLoyalties(most); err != nil {
			return nil, err
		}
		if f.Population, err = Fit(ctx, b, f.assumed.survey); err != nil {
			return nil, err
		}
	}
	f.describe(&meter)
	for g := range p.Groups {
		group, err := f.fitGroup(ctx, b, &p.Groups[g], most)
		if err != nil {
			return nil, plan.InGroup(g, p.Groups[g].Name, err)
		}
		f.groups = append(f.groups, group)
	}
	return f, meter.Settle()
}

func (f *DefaultFit) fitGroup(ctx context.Context, b *budget.Budget, group *plan.Group, most []float64) (groupFit, error) {
	switch {
	case group.Own == nil:
		return groupFit{Population: f.indexed(group.Index)}, b.Check(ctx)
	case f.counted:
		return groupFit{Population: f.reweighted(group.Own.Panel.Weights)}, b.Check(ctx)
	}
	own, err := FitDefault(ctx, b, group.Own, group.AmountsOf(most))
	if err != nil {
		return groupFit{}, err
	}
	return groupFit{own.arranged(len(most), group.From, group.Scale), own}, nil
}

// Group is the population of the plan's target group at that position.
func (f *DefaultFit) Group(position int) *Population { return f.groups[position].Population }

// audience is everyone, or a target group, facing one schedule.
type audience struct {
	*Population
	// plan states shares as people of this audience.
	plan *plan.Plan
	// others are the same people under other plausible assumptions.
	others      []*Population
	delivered   []float64
	assumedPair func(i, j int) bool
}

// Result is the default model's answer for a schedule. The caller reserves ScheduleCost.
func (f *DefaultFit) Result(ctx context.Context, b *budget.Budget, amounts []float64) (*plan.Result, error) {
	p := f.plan
	everyone := audience{Population: f.Population, plan: p, delivered: slices.Clone(amounts), assumedPair: f.assumed.isUnknown}
	costs := make([]float64, len(amounts))
	for i, line := range p.Lines {
		everyone.delivered[i] = f.Deliverable(i, amounts[i])
		costs[i] = line.Price.Cost(everyone.delivered[i])
	}
	var err error
	if everyone.others, err = f.others(ctx, b, amounts); err != nil {
		return nil, err
	}
	result, err := everyone.result(ctx, b, amounts, costs)
	if err != nil {
		return nil, err
	}
	result.Parameters, result.Diagnostics, result.Warnings = f.parameters, f.diagnostics, f.Warnings(amounts)
	for g, group := range p.Groups {
		answer, err := f.groupResult(ctx, b, g, everyone, amounts, costs)
		if err != nil {
			return nil, err
		}
		for _, warning := range answer.Warnings {
			if !slices.Contains(result.Warnings, warning) {
				result.Warnings.Add(warning.Code, "target group %.80q: %s", group.Name, warning.Detail)
			}
		}
		result.TargetGroups = append(result.TargetGroups, plan.GroupResult{Name: group.Name, Figures: answer.Figures})
	}
	return result, nil
}

func (f *DefaultFit) groupResult(ctx context.Context, b *budget.Budget, g int, everyone audience, amounts, costs []float64) (*plan.Result, error) {
	group, own, among := &f.plan.Groups[g], f.groups[g].own, *f.plan
	among.Population, among.Warnings = group.Population, nil
	members := audience{Population: f.Group(g), plan: &among, delivered: everyone.delivered, assumedPair: everyone.assumedPair}
	if own == nil {
		for _, other := range everyone.others {
			members.others = append(members.others, other.indexed(group.Index))
		}
		own = f
	} else {
		others, err := own.others(ctx, b, group.AmountsOf(amounts))
		if err != nil {
			return nil, err
		}
		for _, other := range others {
			members.others = append(members.others, other.arranged(len(amounts), group.From, group.Scale))
		}
		members.assumedPair = func(i, j int) bool {
			a, b := slices.Index(group.From, i), slices.Index(group.From, j)
			return a < 0 || b < 0 || own.assumed.isUnknown(a, b)
		}
	}
	result, err := members.result(ctx, b, amounts, costs)
	if err != nil {
		return nil, err
	}
	if own != f {
		result.Warnings = own.Warnings(group.AmountsOf(amounts))
	}
	return result, nil
}

func (a *audience) result(ctx context.Context, b *budget.Budget, amounts, costs []float64) (*plan.Result, error) {
	p := a.plan
	probabilities, err := a.Distribution(ctx, b, amounts, p.LastRow())
	if err != nil {
		return nil, err
	}
	// The last row may hold a tail, so the mean comes from the lines.
	result, mean := p.Result(probabilities), 0.0
	for i, amount := range amounts {
		mean += a.MeanContacts(i, amount)
	}
	result.Model, result.GRP, result.AverageFrequency = plan.DefaultName, 100*mean, num.Float(mean/result.Reach.Probability)
	if a.others != nil {
		lower, upper := result.Reach.Probability, result.Reach.Probability
		for _, other := range a.others {
			reach := other.Reach(amounts)
			lower, upper = min(lower, reach), max(upper, reach)
		}
		result.ReachRange = &plan.ReachRange{Lower: p.Reach(lower), Upper: p.Reach(upper)}
	}
	check := func() error { return b.Check(ctx) }
	if p.HasChannels() {
		err = a.breakDown(result, amounts, costs, check)
	}
	if p.Weeks > 0 && err == nil {
		result.Weeks, err = a.weeks(check)
	}
	return result, err
}
