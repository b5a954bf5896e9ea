package compare

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/data/calendar"
	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/num"
)

// Side is one of the two models.
type Side struct {
	Model *mmm.Model
	// Count is the number of its draws, and Predicts says that they hold the noise, which a forecast needs.
	Count    float64
	Predicts bool
	// Draws and Review are set once the cost is reserved.
	Draws  *draws.Store
	Review *analysis.Review

	// whole is all of its cells, and common those that the other side has too, or nil.
	whole, common *analysis.Scope
}

// Pair is a comparison that has been checked, and waits for its draws.
type Pair struct {
	Before, After Side

	// geos names those in common, and is nil if there are none: the models are then compared in total.
	geos     []string
	test     *backtest
	warnings fault.Warnings
}

// NewPair refuses models whose outcomes have no unit in common.
func NewPair(before, after Side) (*Pair, error) {
	p := &Pair{Before: before, After: after}
	old, latest := before.Model.Data, after.Model.Data
	p.geos, _ = partition(old.Geos, latest.Geos)
	whole := analysis.Selection{UseKPI: old.HasRevenuePerKPI != latest.HasRevenuePerKPI && old.KPIType == latest.KPIType}
	common := whole
	common.Geos, common.Start, common.End = p.geos, new(max(old.Times[0], latest.Times[0])), new(min(lastTime(old), lastTime(latest)))
	shared := common.Check(old) == nil && common.Check(latest) == nil
	for _, side := range p.sides() {
		var err error
		if side.whole, err = whole.Resolve(side.Model); err == nil && shared {
			side.common, err = common.Resolve(side.Model)
		}
		if err != nil {
			return nil, err
		}
	}
	if a, b := p.Before.whole.Outcome, p.After.whole.Outcome; a != b {
		return nil, fault.NotApplicable("/after", "the outcome of before is %s and that of after is %s, so their ROIs have no unit in common; "+
			"fit both to the same KPI, or give the one that is not money data.revenue_per_kpi", a, b)
	}
	if !shared {
		p.warnings.Add("nothing_in_common", "the two models share no period, so a move in ROI may be the market's as well as the model's")
	}
	if lastTime(latest) < lastTime(old) {
		p.warnings.Add("models_out_of_order", "the data of after end on %v, earlier than those of before on %v; swap them if that was not meant", lastTime(latest), lastTime(old))
	}
	p.test = p.newBacktest()
	return p, nil
}

func (p *Pair) sides() [2]*Side { return [2]*Side{&p.Before, &p.After} }

func lastTime(data *dataset.Data) calendar.Date { return data.Times[len(data.Times)-1] }

// partition splits some names into those that others have too, and the rest.
func partition(names, others []string) (shared, own []string) {
	has := map[string]bool{}
	for _, name := range others {
		has[name] = true
	}
	for _, name := range names {
		if has[name] {
			shared = append(shared, name)
		} else {
			own = append(own, name)
		}
	}
	return shared, own
}

// Cost is that of Run.
func (p *Pair) Cost() (cost budget.Cost) {
	const summariesOfChannel = 3
	for _, side := range p.sides() {
		effects := analysis.PaidEffectsCost(side.Model, side.Count)
		cost = budget.Together(cost, effects, effects, budget.Cost{Work: summariesOfChannel * analysis.SummaryWork * side.Count * float64(side.Model.Paid+1)})
	}
	if p.test != nil {
		cost = budget.Together(cost, p.test.forecaster.Cost(p.Before.Count))
	}
	return cost
}

// Run compares the draws, with intervals of that level or of the default for 0.
func (p *Pair) Run(ctx context.Context, b *budget.Budget, level float64) (*Comparison, error) {
	c := &Comparison{
		Outcome: p.After.whole.Outcome, ConfidenceLevel: cmp.Or(level, analysis.DefaultConfidenceLevel), Currency: p.After.Model.Data.Currency,
		Before: p.Before.describe(), After: p.After.describe(), Warnings: p.warnings,
	}
	if p.After.common != nil {
		c.Common = new(extentOf(p.After.common))
	}
	before, err := p.Before.returns(ctx, b, level)
	if err != nil {
		return nil, err
	}
	after, err := p.After.returns(ctx, b, level)
	if err != nil {
		return nil, err
	}
	summarizer, names := analysis.NewSummarizer(p.After.Draws, level), paidNames(p.After.Model)
	_, dropped := partition(paidNames(p.Before.Model), names)
	for _, name := range append(names, dropped...) {
		c.Channels = append(c.Channels, Channel{name, moveOf(summarizer, before.byName[name], after.byName[name])})
	}
	c.TotalPaid = moveOf(summarizer, before.total, after.total)
	if c.Differences, err = p.differences(); err != nil {
		return nil, err
	}
	if p.test != nil {
		c.Prediction, err = p.test.run(ctx, b, p.Before.Draws, level)
	}
	return c, err
}

func paidNames(m *mmm.Model) (names []string) {
	for _, term := range m.Terms[:m.Paid] {
		names = append(names, term.Name)
	}
	return names
}

func (s *Side) describe() Model {
	return Model{extentOf(s.whole), s.Review.Status, s.Review.HealthScore, s.Review.Summary}
}

func extentOf(scope *analysis.Scope) Extent {
	var e Extent
	for t, date := range scope.Model.Data.Times {
		if !scope.Periods[t] {
			continue
		}
		if e.End, e.Periods = date, e.Periods+1; e.Periods == 1 {
			e.Start = date
		}
	}
	e.Geos = len(slices.DeleteFunc(slices.Clone(scope.Geos), func(selected bool) bool { return !selected }))
	return e
}

// drawnReturn is an Estimate with the ROI of each draw, over the whole and in common.
type drawnReturn struct {
	Estimate
	whole, common []float64
}

type returns struct {
	byName map[string]*drawnReturn
	total  *drawnReturn
}

func (s *Side) returns(ctx context.Context, b *budget.Budget, level float64) (*returns, error) {
	names, summarizer := paidNames(s.Model), analysis.NewSummarizer(s.Draws, level)
	r := &returns{byName: map[string]*drawnReturn{}, total: new(drawnReturn)}
	for _, name := range names {
		r.byName[name] = new(drawnReturn)
	}
	for _, scope := range []*analysis.Scope{s.whole, s.common} {
		if scope == nil {
			continue
		}
		effects, err := analysis.PaidEffects(ctx, b, s.Draws, scope)
		if err != nil {
			return nil, err
		}
		set := func(d *drawnReturn, effects []float64, spend float64) {
			summed := Return{Spend: spend, ROI: summarizer.Summary(effects).Over(spend)}
			if floats.Scale(1/spend, effects); scope == s.whole {
				d.Return, d.whole = summed, effects
			} else {
				d.Common, d.common = &summed, effects
			}
		}
		total, totalSpend := make([]float64, s.Draws.Len()), 0.0
		for i, name := range names {
			spend := scope.Spend(i)
			floats.Add(total, effects[i])
			totalSpend += spend
			set(r.byName[name], effects[i], spend)
		}
		set(r.total, total, totalSpend)
	}
	return r, nil
}

// moveOf takes the two models' draws as independent. They rest on much the same data, so a refit moves less than that
// allows, and a move that exceeds it has a cause.
func moveOf(summarizer *analysis.Summarizer, before, after *drawnReturn) Move {
	move := Move{ProbabilityHigher: num.Null()}
	if before != nil {
		move.Before = &before.Estimate
	}
	if after != nil {
		move.After = &after.Estimate
	}
	if before == nil || after == nil {
		return move
	}
	old, latest := before.whole, after.whole
	if before.Common != nil && before.Common.Spend > 0 && after.Common.Spend > 0 {
		old, latest = before.common, after.common
	}
	// Fits from one seed may draw in step, so one side is read backwards. It is stretched to the other's length.
	differences, higher := make([]float64, len(latest)), 0.0
	for i := range latest {
		if differences[i] = latest[i] - old[(len(latest)-1-i)*len(old)/len(latest)]; differences[i] > 0 {
			higher++
		} else if differences[i] == 0 {
			higher += 0.5
		}
	}
	move.Difference, move.ProbabilityHigher = new(summarizer.Brief(differences)), num.Float(higher/float64(len(latest)))
	move.ExceedsUncertainty = move.Difference.CILo > 0 || move.Difference.CIHi < 0
	return move
}
