package experiments

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/num"
)

// Design is what a test does to a channel's spend.
type Design string

// The designs.
const (
	GoDark    Design = "go_dark"
	SpendMore Design = "spend_more"
)

// Options limit the tests that are tried, and say what next year's budget may do.
type Options struct {
	Channels []string `json:"channels,omitzero"`
	Designs  []Design `json:"designs,omitzero"`
	Weeks    []int    `json:"weeks,omitzero"`
	MaxWeeks int      `json:"max_weeks,omitzero"`
	// Geos are those that may be tested.
	Geos    []string `json:"geos,omitzero"`
	MaxCost *float64 `json:"max_cost,omitzero"`
	// SetupCost is added to the cost of every test.
	SetupCost float64 `json:"setup_cost,omitzero"`
	// ErrorScale multiplies every standard error, for a way of measuring that is better or worse than a gauge's.
	ErrorScale float64 `json:"error_scale,omitzero"`
	// Increase is what SpendMore adds, as a multiple of the usual spend.
	Increase float64 `json:"increase,omitzero"`
	// MaxChange is the share of its spend by which next year's budget may move a channel.
	MaxChange      float64 `json:"max_change,omitzero"`
	FlexibleBudget bool    `json:"flexible_budget,omitzero"`
}

// Plan is the tests in order of their value.
type Plan struct {
	// Advice is the plan in a few sentences, and Worthwhile whether any test pays.
	Advice     string `json:"advice"`
	Worthwhile bool   `json:"worthwhile"`
	Tests      []Test `json:"tests"`
	// Channels has each paid channel's hints.
	Channels []Channel `json:"channels"`

	Outcome string `json:"outcome"`
	// OutcomeValue is the money that a unit of the outcome counts as.
	OutcomeValue float64 `json:"outcome_value"`
	Currency     string  `json:"currency,omitzero"`
	// Budget is next year's, and PerfectInformation what it would gain if every channel's response were known.
	Budget             float64 `json:"budget"`
	PerfectInformation float64 `json:"perfect_information"`
	// Analysis names the way of measuring a lift that the errors are for.
	Analysis string `json:"analysis"`
}

// Test is one that could be run. Its ROIs are lift over incremental spend, counted until it ends.
type Test struct {
	Channel string `json:"channel"`
	Design  Design `json:"design"`
	Weeks   int    `json:"weeks"`
	// Geos is empty for the whole market.
	Geos []string `json:"geos"`

	Direction        string  `json:"direction"`
	Spend            float64 `json:"spend"`
	IncrementalSpend float64 `json:"incremental_spend"`

	ExpectedROI           float64 `json:"expected_roi"`
	ExpectedStandardError float64 `json:"expected_standard_error"`
	Power                 float64 `json:"power"`
	DetectableROI         float64 `json:"detectable_roi"`

	// Value is Gain, by which next year's budget would be better, less Cost.
	Gain  float64 `json:"gain"`
	Cost  float64 `json:"cost"`
	Value float64 `json:"value"`
}

// Words is the test as a phrase.
func (t *Test) Words() string {
	words := fmt.Sprintf("switch %.60s off", t.Channel)
	if t.Design == SpendMore {
		words = fmt.Sprintf("raise %.60s by %.0f%%", t.Channel, 100*t.IncrementalSpend/t.Spend)
	}
	if words += fmt.Sprintf(" for %d weeks", t.Weeks); t.Weeks == 1 {
		words = words[:len(words)-1]
	}
	if len(t.Geos) == 0 {
		return words
	}
	return words + " in " + fault.List(t.Geos, 4, func(geo string) string { return geo })
}

const (
	daysPerWeek = 7
	// mostDraws are enough for a value to a few percent.
	mostDraws = 1000
	// friction is the cost of buying or cancelling media for a test, as a share of them. Without it the largest would be free.
	friction = 0.01
	// A test whose error is over four times the doubt about its result would narrow an interval by under 3%. In theory that still tips a close call, but nobody
	// should move money on it, and such gains are mostly the draws' own noise.
	leastSignal = 0.25
	// A test finds an effect if its two-sided 90% interval lies above 0, and detects one that it finds 80% of the time.
	zSignificant, zDetectable = 1.6448536269514722, 0.8416212335729143
)

// Planner is a checked request, waiting for its draws.
type Planner struct {
	Warnings fault.Warnings

	options Options
	scope   *analysis.Scope
	model   *mmm.Model
	margin  analysis.Margin
	terms   []int
	// lengths are the tests' numbers of periods, and regions their geos: nil for all.
	lengths []int
	regions [][]int
	gauge   gauge
}

// NewPlanner refuses faulty options.
func NewPlanner(scope *analysis.Scope, o Options, margin analysis.Margin) (*Planner, error) {
	m := scope.Model
	if err := margin.Check(scope); err != nil {
		return nil, err
	}
	o.Increase, o.MaxChange, o.FlexibleBudget = cmp.Or(o.Increase, 1), cmp.Or(o.MaxChange, 0.5), o.FlexibleBudget || m.Paid == 1
	if o.Designs == nil {
		o.Designs = []Design{GoDark, SpendMore}
	}
	p := &Planner{options: o, scope: scope, model: m, margin: margin}
	chosen, err := mmm.TermNames("paid channel", m.Terms[:m.Paid]).Mark("/channels", o.Channels)
	if err != nil {
		return nil, err
	}
	for i, is := range chosen {
		if is || o.Channels == nil {
			p.terms = append(p.terms, i)
		}
	}
	if err := cmp.Or(p.chooseLengths(), p.chooseRegions()); err != nil {
		return nil, err
	}
	if p.regions[0] == nil {
		p.gauge, err = newForecastGauge(scope, p.longest())
	} else {
		p.gauge = newControlGauge(scope)
	}
	return p, err
}

func (p *Planner) longest() int { return slices.Max(append([]int{1}, p.lengths...)) }

// Cost is that of Run on count draws.
func (p *Planner) Cost(count float64) budget.Cost {
	const perTest, perDrawAndTest, perCell = 3e5, 500, 1
	m, used := p.model, min(count, mostDraws)
	tests := float64(len(p.terms) * len(p.options.Designs) * len(p.lengths) * len(p.regions))
	cells, table := float64((p.longest()+m.Window)*m.G), used*float64(m.Paid*budgetSteps)
	return budget.Together(p.gauge.cost(count), budget.Cost{
		Cells: table + 8*used + 16*cells + 8*float64(m.Paid*m.Cells()) + tests*float64(16+m.G),
		Work:  (tests+float64(m.Paid))*(perTest+table+used*(perDrawAndTest+perCell*cells)) + used*budgetSteps*m.ForwardWork(),
	})
}

// Run values every test.
func (p *Planner) Run(ctx context.Context, b *budget.Budget, store *draws.Store) (*Plan, error) {
	year, err := p.nextYear(ctx, b, store)
	if err != nil {
		return nil, err
	}
	errorOf, err := p.gauge.prepare(ctx, b, store)
	if err != nil {
		return nil, err
	}
	plan := &Plan{
		Outcome: p.scope.Outcome, OutcomeValue: year.worth, Currency: p.model.Data.Currency, Analysis: p.gauge.name(),
		Budget: floats.Sum(year.spends), PerfectInformation: year.perfectInformation(),
	}
	for _, term := range p.terms {
		running, lengths := p.model.RunningSpend(term), p.lengthsOf(term)
		for _, design := range slices.Compact(slices.Sorted(slices.Values(p.options.Designs))) {
			for _, region := range p.regions {
				for _, periods := range lengths {
					test, trial := p.design(term, design, region, periods, running)
					liftError := cmp.Or(p.options.ErrorScale, 1) * errorOf(region, periods)
					if trial == nil || !(liftError > 0) || !num.Finite(liftError) {
						continue
					}
					if err := p.value(ctx, b, store, year, &test, trial, liftError); err != nil {
						return nil, err
					}
					plan.Tests = append(plan.Tests, test)
				}
			}
		}
	}
	slices.SortStableFunc(plan.Tests, func(a, b Test) int { return cmp.Compare(b.Value, a.Value) })
	tried := plan.Tests
	plan.Tests = slices.DeleteFunc(slices.Clone(tried), func(t Test) bool { return p.options.MaxCost != nil && t.Cost > *p.options.MaxCost })
	p.advise(plan, tried, year)
	plan.Channels, err = p.hints(ctx, b, store, year)
	return plan, err
}

// value completes a test whose lift would be measured with that standard error.
func (p *Planner) value(ctx context.Context, b *budget.Budget, store *draws.Store, year *year, test *Test, trial *mmm.Trial, liftError float64) error {
	n := len(year.returns)
	trial.StandardError = liftError / test.IncrementalSpend
	readings := make([]mmm.Reading, n)
	if err := readTrial(ctx, b, store, trial, n, func(i int, e *mmm.TrialEvaluator, p *mmm.Params) { readings[i] = e.Read(p) }); err != nil {
		return err
	}
	rois, scores, losses, finds := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	for i, r := range readings {
		rois[i], scores[i], losses[i] = r.ROI, trial.Score(r.ROI), trial.Change*(1-year.worth*r.Whole)
		finds[i] = num.NormalCDF(r.ROI/trial.StandardError - zSignificant)
	}
	test.ExpectedROI, test.ExpectedStandardError = stat.Mean(rois, nil), trial.StandardError
	test.Power, test.DetectableROI = stat.Mean(finds, nil), (zSignificant+zDetectable)*trial.StandardError
	// What a test is expected to earn is no reason to run it: the budget could earn that without one.
	test.Cost = max(stat.Mean(losses, nil), 0) + friction*test.IncrementalSpend + p.options.SetupCost
	if stat.PopStdDev(scores, nil) >= leastSignal {
		test.Gain = year.sampleInformation(scores)
	}
	if test.Value = test.Gain - test.Cost; !num.Finite(test.Value + test.ExpectedROI) {
		return fault.NotApplicable("/draws", "the draws of %.60q give outcomes too large to compute with; check their units", test.Channel)
	}
	return nil
}
