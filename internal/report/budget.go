package report

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"reachmix/internal/mmm/allocate"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/study"
	doc "reachmix/internal/report/document"
)

// budgetReport describes the best budget.
type budgetReport struct {
	planReport
	best  *allocate.Optimum
	asked *allocate.Optimization
	moves []move
}

// ExpandBudget turns on the frontier for a whole report, where it adds little to the time.
func ExpandBudget(request *study.OptimizeRequest) {
	o, frontier := request.Optimization, &request.Output.Frontier
	if o.Method != allocate.Grid && !o.ByGeo && !o.ByPeriod && o.Caution == 0 {
		frontier.Usual = frontier.List == nil
	}
}

// Budget describes the best budget.
func Budget(request *study.OptimizeRequest, result *study.OptimizeResult) *doc.Document {
	b := budgetReport{planReport: newPlanReport(result.Setting), best: &result.Optimum, asked: &request.Optimization}
	before, after := result.Initial.Channels, result.Optimized.Channels
	for i := range after {
		b.moves = append(b.moves, move{before[i], after[i], result.Bounds[i]})
	}
	d := &doc.Document{Title: "The best use of the budget", Answer: b.answer(), Headlines: b.headlines(), Warnings: result.Warnings}
	d.Add(b.actionSection(), b.channelSection())
	d.Add(b.periodSections()...)
	d.Add(b.geoSection(), b.frequencySection(), b.trustSection())
	d.Add(b.frontierSections()...)
	d.Add(b.forecastSection([]string{"Initial", "Optimized"}, []*analysis.Brief{result.Initial.Forecast, result.Optimized.Forecast}))
	d.Add(healthSections(result.Review)...)
	d.Add(b.planSections([]string{"initial", "optimized"}, [][]allocate.Channel{before, after})...)
	d.Add(experimentSections(result.Experiments, analysis.DefaultConfidenceLevel)...)
	d.Add(calibrationSections(result.Calibration)...)
	d.Add(b.methodSection(result.Backing, b.methodRows()...), doc.Section{Table: doc.Figures("Totals", result).In(doc.FilesOnly)})
	return reviewed(d, result.Review)
}

func (b budgetReport) sameBudget() bool {
	return brief(b.best.Optimized.Budget) == brief(b.best.Initial.Budget)
}

func (b budgetReport) unchanged() bool { return b.best.Gain.Mean == 0 && b.sameBudget() }

// judgedByProfit is set where a change in revenue alone would mislead: a smaller budget loses some and may still pay.
func (b budgetReport) judgedByProfit() bool { return b.HasProfit() && !b.sameBudget() }

func (b budgetReport) answer() string {
	before, after, gain := b.best.Initial, b.best.Optimized, float64(b.best.Gain.Mean)
	if b.unchanged() {
		return fmt.Sprintf("%s, no allowed change improves on the initial plan for %s.", b.during(), b.spent.brief(after.Budget))
	}
	spending, change := "the same "+b.spent.brief(after.Budget), "gains"
	if !b.sameBudget() {
		spending = b.spent.brief(after.Budget) + " in place of " + b.spent.brief(before.Budget)
	}
	if gain < 0 {
		change = "gives up"
	}
	answer := fmt.Sprintf("%s, spending %s as below %s an estimated %s.", b.during(), spending, change, b.amount(math.Abs(gain)))
	if b.HasProfit() && (b.Margin < 1 || !b.sameBudget()) {
		answer += fmt.Sprintf(" %s changes by %s.", b.profitName(), b.spent.change(float64(b.best.ProfitGain.Difference.Mean)))
	}
	return answer + b.verdict()
}

// verdict says whether the draws agree that the change is worth making.
func (b budgetReport) verdict() string {
	const sure, likely = 0.95, 0.8
	p := b.best.ProbabilityBetter
	if b.judgedByProfit() {
		p = b.best.ProfitGain.ProbabilityBetter
	}
	switch {
	case b.asked.Caution > 0 && b.sameBudget():
		return fmt.Sprintf(" If things go badly, the plan adds %s where the initial one would add %s.",
			b.earned.brief(float64(b.best.Optimized.WorstFifth)), b.earned.brief(float64(b.best.Initial.WorstFifth)))
	case !b.HasProfit() && !b.sameBudget(), b.asked.TargetROI != nil, b.asked.TargetMROI != nil:
		return ""
	case p >= sure:
		return " The model is confident that this is an improvement."
	case p >= likely:
		return " That is likely to be an improvement, though not surely."
	}
	return " The data cannot show that this is an improvement: test it before moving much money."
}

func (b budgetReport) headlines() []doc.Headline {
	before, after := b.best.Initial, b.best.Optimized
	change := b.span.headline("Change in "+b.unit.noun(), b.best.Gain, b.earned.change)
	odds := doc.Headline{Label: "Chance of more " + b.unit.noun(), Value: chance(b.best.ProbabilityBetter), Note: "than with the initial plan"}
	if b.judgedByProfit() {
		change = b.span.headline("Change in "+b.profitNoun(), b.best.ProfitGain.Difference, b.spent.change)
		odds.Label, odds.Value = "Chance that it is higher", chance(b.best.ProfitGain.ProbabilityBetter)
	}
	worth := doc.Headline{Label: "ROI", Value: doc.Ratio.Show(float64(after.TotalROI)), Note: "from " + doc.Ratio.Show(float64(before.TotalROI))}
	if b.HasProfit() {
		worth.Note += "; break-even is " + doc.Ratio.Show(float64(b.BreakEvenROI))
	} else {
		worth = doc.Headline{Label: "Cost per conversion", Value: b.spent.brief(float64(after.CostPerConversion)), Note: "from " + b.spent.brief(float64(before.CostPerConversion))}
	}
	total := doc.Headline{Label: "Budget", Value: b.spent.brief(after.Budget), Note: "from " + b.spent.brief(before.Budget)}
	if b.sameBudget() {
		total.Note = "as in the initial plan"
	}
	if b.unchanged() {
		return []doc.Headline{b.span.headline(b.unit.added(), after.IncrementalOutcome, b.earned.brief), worth, total}
	}
	return []doc.Headline{change, odds, worth, total}
}

// trustSection sets the two plans side by side, with what the model doubts of each.
func (b budgetReport) trustSection() doc.Section {
	type namedPlan struct {
		Plan string `json:"plan"`
		allocate.Allocation
	}
	gain := b.best.Gain
	columns := slices.Concat([]doc.Column{doc.Col("plan", "Plan", doc.Text), b.spendColumn("budget", "Spend")}, b.outcomeColumns(),
		[]doc.Column{doc.Col("worst_fifth", "If things go badly", doc.Amount), b.worthColumn("profit")})
	return doc.Section{
		Title: "How far to trust it",
		Note: fmt.Sprintf("%s The plans share their doubt, so read the interval of their difference, which is %s to %s. "+
			"“If things go badly” is the average of the worst fifth of the cases that the model allows.",
			b.intervals(), b.earned.change(float64(gain.CILo)), b.earned.change(float64(gain.CIHi))),
		Table: doc.Records("Plans", []namedPlan{{"Initial", b.best.Initial}, {"Optimized", b.best.Optimized}}, columns...),
	}
}

// geoSection has a row for each geo and a column for each channel, if money was allocated by geo.
func (b budgetReport) geoSection() doc.Section {
	channels := b.best.Optimized.Channels
	table := doc.Tabulate("Spend by geo", channels[0].Geos, []doc.Column{doc.Col("geo", "Geo", doc.Text)}, func(g allocate.Geo) []any { return []any{g.Name} })
	for _, channel := range channels {
		table.AddColumn(doc.Col(channel.Name, channel.Name, doc.Amount), func(g int) any { return channel.Geos[g].Spend })
	}
	return doc.Section{Title: b.spent.heading("Optimized spend by geo"), Table: table}
}

func (b budgetReport) frequencySection() doc.Section {
	best := b.best.OptimalFrequency
	return doc.Section{
		Title: "Frequencies", Note: "The optimized plan buys these channels at their best frequency, and the gain includes that.",
		Table: doc.Tabulate("Frequency", slices.Sorted(maps.Keys(best)), []doc.Column{doc.Col("name", "Channel", doc.Text), doc.Col("optimal_frequency", "Frequency", doc.Ratio)},
			func(name string) []any { return []any{name, best[name]} }),
	}
}

func (b budgetReport) methodRows() [][]any {
	o, goal := b.asked, "The most "+b.unit.noun()+" for the budget"
	switch {
	case o.TargetROI != nil:
		goal = "The most " + b.unit.noun() + " at an ROI of at least " + doc.Ratio.Show(*o.TargetROI)
	case o.TargetMROI != nil:
		goal = "To spend for as long as the marginal ROI is at least " + doc.Ratio.Show(*o.TargetMROI)
	case !b.best.FixedBudget:
		goal = "The most " + b.profitNoun() + ", at whatever budget the limits allow"
	}
	if o.Caution > 0 {
		goal += ", with a weight of " + doc.Share.Show(o.Caution) + " on the worst fifth of cases"
	}
	initial, counts := "The budget in the shares of the draft, which costs "+b.spent.brief(b.Window.Spend), countsCarryOver()
	if o.Shares != nil {
		initial = "The budget in the shares that were given"
	}
	if o.Method == allocate.Grid {
		counts[1] = "As in Meridian: outcomes inside these periods only, with the media of earlier periods scaled too. Amounts are rounded to " + b.spent.brief(b.best.StepSize)
	}
	return [][]any{{"Goal", goal}, {"Initial plan", initial}, counts}
}
