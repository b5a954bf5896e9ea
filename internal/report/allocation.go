package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"reachmix/internal/mmm/allocate"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/study"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

func windowOf(setting allocate.Setting) string {
	window := setting.Window
	if window.Periods == 1 {
		return "In the period of " + day(window.Start)
	}
	return fmt.Sprintf("Over the %s from %s to %s", doc.Counted(window.Periods, "period"), day(window.Start), day(window.End))
}

// planSections hold every figure of some plans' channels, and of their geos, for files.
func planSections(names []string, plans [][]allocate.Channel) []doc.Section {
	type planChannel struct {
		Plan string `json:"plan"`
		allocate.Channel
	}
	type planGeo struct {
		Plan    string `json:"plan"`
		Channel string `json:"channel"`
		allocate.Geo
	}
	var channels []planChannel
	var geos []planGeo
	for i, plan := range plans {
		for _, channel := range plan {
			channels = append(channels, planChannel{names[i], channel})
			for _, geo := range channel.Geos {
				geos = append(geos, planGeo{names[i], channel.Name, geo})
			}
		}
	}
	spend, added := doc.Col("spend", "Spend", doc.Amount), doc.Col("incremental_outcome_mean", "Incremental outcome", doc.Amount)
	return []doc.Section{
		{Table: doc.Records("Channels by plan", channels, doc.Col("plan", "Plan", doc.Text), doc.Col("name", "Channel", doc.Text), spend, added).In(doc.FilesOnly)},
		{Table: doc.Records("Geos by plan", geos, doc.Col("plan", "Plan", doc.Text), doc.Col("channel", "Channel", doc.Text), doc.Col("name", "Geo", doc.Text), spend, added).In(doc.FilesOnly)},
	}
}

// move is one channel before and after the optimizer.
type move struct {
	before, after allocate.Channel
	bounds        allocate.ChannelBounds
}

// limit says whether the optimizer would have gone further but for a bound.
func (m move) limit() string {
	const closeness = 1e-6
	switch slack := closeness * m.bounds.Upper; {
	case m.bounds.Upper-m.bounds.Lower <= slack:
		return "held still"
	case m.after.Spend >= m.bounds.Upper-slack:
		return "at its most"
	case m.after.Spend <= m.bounds.Lower+slack:
		return "at its least"
	}
	return ""
}

func boundNote(moves []move) string {
	if !slices.ContainsFunc(moves, func(m move) bool { return m.limit() != "" }) {
		return ""
	}
	return " A channel at a bound was allowed to go no further; wider bounds may gain more."
}

// Budget describes the best budget.
func Budget(_ *study.OptimizeRequest, result *study.OptimizeResult) *doc.Document {
	unit, span := outcome(result.Outcome), intervalOf(result.ConfidenceLevel)
	before, after := result.Initial, result.Optimized
	budgetNote := "from " + brief(before.Budget)
	if brief(after.Budget) == brief(before.Budget) {
		budgetNote = "as in the initial plan"
	}
	d := &doc.Document{
		Title:  "The best use of the budget",
		Answer: budgetAnswer(result, unit),
		Headlines: []doc.Headline{
			span.headline("Change in "+unit.noun(), result.Gain, briefChange),
			{Label: "Chance of more " + unit.noun(), Value: chance(result.ProbabilityBetter), Note: "than with the initial plan"},
			{Label: unit.roi(), Value: doc.Ratio.Show(float64(after.TotalROI)), Note: "from " + doc.Ratio.Show(float64(before.TotalROI))},
			{Label: "Budget", Value: brief(after.Budget), Note: budgetNote},
		},
		Warnings: result.Warnings,
	}
	moves := make([]move, len(after.Channels))
	for i := range moves {
		moves[i] = move{before.Channels[i], after.Channels[i], result.Bounds[i]}
	}
	d.Add(moveSections(moves, unit, span)...)
	d.Add(geoSection(after.Channels))
	if len(result.OptimalFrequency) > 0 {
		names := slices.Sorted(maps.Keys(result.OptimalFrequency))
		d.Add(doc.Section{
			Title: "Frequencies", Note: "The optimized plan buys these channels at their best frequency, and the gain includes that.",
			Table: doc.Tabulate("Frequency", names, []doc.Column{doc.Col("name", "Channel", doc.Text), doc.Col("optimal_frequency", "Frequency", doc.Ratio)},
				func(name string) []any { return []any{name, result.OptimalFrequency[name]} }),
		})
	}
	d.Add(planSections([]string{"initial", "optimized"}, [][]allocate.Channel{before.Channels, after.Channels})...)
	d.Add(calibrationSections(result.Calibration)...)
	d.Add(doc.Section{Table: doc.Figures("Totals", result).In(doc.FilesOnly)})
	return d
}

// budgetAnswer sets the change in revenue against that in spend: a smaller budget loses revenue and may still pay.
func budgetAnswer(result *study.OptimizeResult, unit outcome) string {
	before, after, gain := result.Initial.Budget, result.Optimized.Budget, float64(result.Gain.Mean)
	spending, change := "the same "+brief(after), "gains"
	sameBudget := brief(after) == brief(before)
	if !sameBudget {
		spending = brief(after) + " in place of " + brief(before)
	}
	if gain < 0 {
		change = "gives up"
	}
	answer := fmt.Sprintf("%s, spending %s as below %s an estimated %s.", windowOf(result.Setting), spending, change, unit.amount(math.Abs(gain)))
	if unit.isMoney() && !sameBudget {
		answer += " Revenue less spend changes by " + briefChange(float64(result.Optimized.Profit-result.Initial.Profit)) + "."
	}
	return answer
}

func moveSections(moves []move, unit outcome, span interval) []doc.Section {
	drawn := slices.Clone(moves)
	slices.SortStableFunc(drawn, func(a, b move) int { return cmp.Compare(b.after.Spend, a.after.Spend) })
	names := doc.Collect(drawn, func(m move) string { return m.after.Name })
	added := func(name string, color chart.Color, of func(move) allocate.Channel) chart.Series {
		return labeled(estimates(chart.Series{Name: name, Mark: chart.Bars, Color: color}, drawn,
			func(m move) analysis.Brief { return briefOf(of(m).IncrementalOutcome) }), brief)
	}
	return []doc.Section{{
		Title: "Spend and " + unit.noun() + ", before and after",
		Note:  "Lines are " + span.String() + "s." + boundNote(moves),
		Chart: chart.Chart{{
			Title: "Spend", X: chart.Axis{Label: "Spend", Zero: true}, Categories: names, Series: []chart.Series{
				bars("Initial", chart.Orange, doc.Collect(drawn, func(m move) float64 { return m.before.Spend }), brief),
				bars("Optimized", chart.Sky, doc.Collect(drawn, func(m move) float64 { return m.after.Spend }), brief),
			},
		}, {
			Title: unit.added(), X: chart.Axis{Label: unit.added(), Zero: true}, Categories: names, Series: []chart.Series{
				added("Initial", chart.Orange, func(m move) allocate.Channel { return m.before }),
				added("Optimized", chart.Sky, func(m move) allocate.Channel { return m.after }),
			},
		}},
		Table: doc.Tabulate("Budget", moves, []doc.Column{
			doc.Col("name", "Channel", doc.Text), doc.Col("initial_spend", "Initial spend", doc.Amount), doc.Col("optimized_spend", "Optimized spend", doc.Amount),
			doc.Col("change", "Change", doc.Share), doc.Col("roi_mean", "ROI", doc.Ratio), doc.Col("mroi_mean", "Marginal ROI", doc.Ratio), doc.Col("bound", "Bound", doc.Text),
			doc.Col("lower", "", doc.Amount), doc.Col("upper", "", doc.Amount),
			doc.Col("initial_incremental_outcome_mean", "", doc.Amount), doc.Col("optimized_incremental_outcome_mean", "", doc.Amount),
		}, func(m move) []any {
			return []any{
				m.after.Name, m.before.Spend, m.after.Spend, m.after.Spend/m.before.Spend - 1, m.after.ROI.Mean, m.after.MROI.Mean, m.limit(),
				m.bounds.Lower, m.bounds.Upper, m.before.IncrementalOutcome.Mean, m.after.IncrementalOutcome.Mean,
			}
		}),
	}}
}

// geoSection has a row for each geo and a column for each channel, if money was allocated by geo.
func geoSection(channels []allocate.Channel) doc.Section {
	table := doc.Tabulate("Spend by geo", channels[0].Geos, []doc.Column{doc.Col("geo", "Geo", doc.Text)}, func(g allocate.Geo) []any { return []any{g.Name} })
	for _, channel := range channels {
		table.AddColumn(doc.Col(channel.Name, channel.Name, doc.Amount), func(g int) any { return channel.Geos[g].Spend })
	}
	return doc.Section{Title: "Optimized spend by geo", Table: table}
}
