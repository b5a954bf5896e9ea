package experiments

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/budget"
	"reachmix/internal/data/calendar"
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
		p.gauge, err = newForecastGauge(scope, slices.Max(p.lengths))
	} else {
		p.gauge = newControlGauge(scope)
	}
	return p, err
}

func (p *Planner) chooseLengths() error {
	weeks, days := p.options.Weeks, p.model.Data.IntervalDays()
	if weeks == nil {
		weeks = []int{2, 4, 6, 8, 13}
		if most := p.options.MaxWeeks; most > 0 && most <= 26 {
			weeks = append(weeks, most)
		}
	}
	for _, length := range weeks {
		periods := max(int(math.Round(float64(length*daysPerWeek)/float64(days))), 1)
		if most := p.options.MaxWeeks; (most == 0 || p.weeksOf(periods) <= most) && 3*periods <= p.model.T {
			p.lengths = append(p.lengths, periods)
		}
	}
	slices.Sort(p.lengths)
	if p.lengths = slices.Compact(p.lengths); len(p.lengths) == 0 {
		pointer := "/weeks"
		if p.options.Weeks == nil && p.options.MaxWeeks > 0 {
			pointer = "/max_weeks"
		}
		return fault.Invalid(pointer, "no length of test is left: these data can judge tests from one period, of %d days, to a third of their %d periods; "+
			"change weeks or max_weeks", days, p.model.T)
	}
	return nil
}

func (p *Planner) weeksOf(periods int) int {
	return max(int(math.Round(float64(periods*p.model.Data.IntervalDays())/daysPerWeek)), 1)
}

// chooseRegions takes every second, fourth and eighth geo in order of size, so that each set resembles its controls.
// Picking the geos that happened to track best would promise too small an error.
func (p *Planner) chooseRegions() error {
	m := p.model
	if m.National() {
		if p.regions = [][]int{nil}; p.options.Geos != nil {
			return fault.Invalid("/geos", "geos limits where tests may run, but the model is national; leave it out")
		}
		return nil
	}
	allowed, err := mmm.NewNames("geo", m.Data.Geos).Mark("/geos", p.options.Geos)
	if err != nil {
		return err
	}
	var geos []int
	for g, is := range allowed {
		if is || p.options.Geos == nil {
			geos = append(geos, g)
		}
	}
	slices.SortStableFunc(geos, func(a, b int) int { return cmp.Compare(m.Size[b], m.Size[a]) })
	for _, pick := range []struct{ first, stride int }{{0, 1}, {0, 2}, {1, 2}, {2, 4}, {4, 8}} {
		var region []int
		for i := min(pick.first, len(geos)-1); i < len(geos); i += pick.stride {
			region = append(region, geos[i])
		}
		slices.Sort(region)
		if len(region) < m.G && !slices.ContainsFunc(p.regions, func(other []int) bool { return slices.Equal(other, region) }) {
			p.regions = append(p.regions, region)
		}
	}
	return nil
}

// Cost is that of Run on count draws.
func (p *Planner) Cost(count float64) budget.Cost {
	const perTest, perDrawAndTest, perCell = 3e5, 500, 1
	m, used := p.model, min(count, mostDraws)
	tests := float64(len(p.terms) * len(p.options.Designs) * len(p.lengths) * len(p.regions))
	cells, table := float64((slices.Max(p.lengths)+m.Window)*m.G), used*float64(m.Paid*budgetSteps)
	return budget.Together(p.gauge.cost(count), budget.Cost{
		Cells: table + 8*used + 16*cells + 8*float64(m.Paid*m.Cells()) + tests*float64(16+m.G),
		Work:  tests*(perTest+table+used*(perDrawAndTest+perCell*cells)) + used*budgetSteps*m.ForwardWork(),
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
		running := p.model.RunningSpend(term)
		for _, design := range slices.Compact(slices.Sorted(slices.Values(p.options.Designs))) {
			for _, region := range p.regions {
				for _, periods := range p.lengths {
					test, trial := p.design(term, design, region, periods, running)
					liftError := cmp.Or(p.options.ErrorScale, 1) * errorOf(region, periods)
					if trial == nil || !(liftError > 0) || !num.Finite(liftError) {
						continue
					}
					if err := p.value(ctx, b, store, year, &test, trial, liftError); err != nil {
						return nil, err
					}
					if p.options.MaxCost == nil || test.Cost <= *p.options.MaxCost {
						plan.Tests = append(plan.Tests, test)
					}
				}
			}
		}
	}
	slices.SortStableFunc(plan.Tests, func(a, b Test) int { return cmp.Compare(b.Value, a.Value) })
	p.advise(plan)
	plan.Channels, err = p.hints(ctx, b, store, year)
	return plan, err
}

// design lays out a test that follows the data, at the channel's usual spend. The trial is nil where it has none.
func (p *Planner) design(term int, design Design, region []int, periods int, running []float64) (Test, *mmm.Trial) {
	m := p.model
	test := Test{Channel: m.Terms[term].Name, Design: design, Weeks: p.weeksOf(periods), Direction: less}
	for g, spend := range running {
		if region == nil || slices.Contains(region, g) {
			test.Spend += float64(periods) * spend
		}
	}
	for _, g := range region {
		test.Geos = append(test.Geos, m.Data.Geos[g])
	}
	change := -test.Spend
	if design == SpendMore {
		change, test.Direction = p.options.Increase*test.Spend, more
	}
	test.IncrementalSpend = math.Abs(change)
	span := calendar.Span{Start: m.Span(m.T).Start, End: m.Span(m.T + periods).Start}
	experiment := mmm.Experiment{
		Channels: []string{test.Channel}, Geos: test.Geos, Start: span.Start, End: span.End, MeasuredUntil: &span.End,
		Spend: test.Spend, Change: change, Coverage: 1,
	}
	if p.scope.Outcome == analysis.KPI {
		experiment.RevenuePerKPI = 1
	}
	trial, _ := m.NewTrial(experiment) // it refuses only a spend that it cannot price
	return test, trial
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
	test.Gain, test.Cost = year.sampleInformation(scores), max(stat.Mean(losses, nil), 0)+friction*test.IncrementalSpend+p.options.SetupCost
	if test.Value = test.Gain - test.Cost; !num.Finite(test.Value + test.ExpectedROI) {
		return fault.NotApplicable("/draws", "the draws of %.60q give outcomes too large to compute with; check their units", test.Channel)
	}
	return nil
}

func (p *Planner) advise(plan *Plan) {
	// A gain under this share of the budget is within the error of working it out.
	const negligible = 1e-4
	if len(plan.Tests) == 0 {
		plan.Advice = "No test fits the limits. Allow a higher max_cost, or other channels, weeks or geos."
		p.Warnings.Add("no_test_pays", "no test fits the limits")
		return
	}
	best := &plan.Tests[0]
	money := func(amount float64) string { return strings.TrimSpace(rounded(amount) + " " + plan.Currency) }
	if plan.Worthwhile = best.Value > negligible*plan.Budget; plan.Worthwhile {
		plan.Advice = fmt.Sprintf("The best test is to %s. It should cost about %s and improve next year's budget by about %s. "+
			"It would measure the return to about ± %.2g, where the model expects %.2g.", best.Words(), money(best.Cost), money(best.Gain), best.ExpectedStandardError, best.ExpectedROI)
		return
	}
	plan.Advice = "No test pays for itself: their results would hardly change next year's budget."
	if most := slices.MaxFunc(plan.Tests, func(a, b Test) int { return cmp.Compare(a.Gain, b.Gain) }); most.Gain > negligible*plan.Budget {
		plan.Advice = fmt.Sprintf("No test pays for itself. It would teach most to %s, but that would cost about %s and improve next year's budget by about %s.",
			most.Words(), money(most.Cost), money(most.Gain))
	}
	if p.model.National() {
		plan.Advice += " A test with control regions is far more precise than one of the whole market: fit data by region to have those ranked."
	}
	p.Warnings.Add("no_test_pays", "no test would improve next year's budget by more than it costs")
}

// rounded writes an amount to two digits, with its thousands apart.
func rounded(amount float64) string {
	if !(amount >= 100 && amount < 1e15) {
		return fmt.Sprintf("%.2g", amount)
	}
	unit := math.Pow10(int(math.Log10(amount)) - 1)
	text := fmt.Sprintf("%.0f", unit*math.Round(amount/unit))
	for at := len(text) - 3; at > 0; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}
