package report

import (
	"cmp"
	"fmt"
	"slices"

	"reachmix/internal/mmm/allocate"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/study"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

// scenarioReport describes plans side by side.
type scenarioReport struct {
	planReport
	scores []allocate.Score
	// byProfit is set if the plans differ in cost and the outcome is money: the dearest would else always win.
	byProfit bool
}

// Scenarios describes budgets side by side.
func Scenarios(_ *study.ScenariosRequest, result *study.ScenariosResult) *doc.Document {
	r := scenarioReport{planReport: newPlanReport(result.Setting), scores: result.Scenarios}
	r.byProfit = r.HasProfit() && slices.ContainsFunc(r.scores, func(s allocate.Score) bool { return brief(s.Spend) != brief(r.scores[0].Spend) })
	d := &doc.Document{Title: "Plans side by side", Warnings: result.Warnings}
	d.Answer, d.Headlines = r.answer()
	d.Add(r.totalSections()...)
	d.Add(r.differenceSection(), r.forecastSection(r.names(), doc.Collect(r.scores, func(s allocate.Score) *analysis.Brief { return s.Forecast })), r.spendSection())
	d.Add(healthSections(result.Review)...)
	d.Add(r.planSections(r.names(), doc.Collect(r.scores, func(s allocate.Score) []allocate.Channel { return s.Channels }))...)
	d.Add(experimentSections(result.Experiments, analysis.DefaultConfidenceLevel)...)
	d.Add(calibrationSections(result.Calibration)...)
	d.Add(r.methodSection(result.Backing, countsCarryOver()), doc.Section{Table: doc.Figures("Totals", result).In(doc.FilesOnly)})
	return reviewed(d, result.Review)
}

func (r scenarioReport) names() []string {
	return doc.Collect(r.scores, func(s allocate.Score) string { return s.Name })
}

// advantage is a plan's over the first, in what the plans are judged by.
func (r scenarioReport) advantage(s allocate.Score) allocate.Advantage {
	if r.byProfit {
		return *s.ProfitAgainstFirst
	}
	return s.AgainstFirst
}

func (r scenarioReport) measure() string {
	if r.byProfit {
		return r.profitNoun()
	}
	return r.unit.noun()
}

func (r scenarioReport) answer() (answer string, headlines []doc.Headline) {
	best := slices.MaxFunc(r.scores, func(a, b allocate.Score) int {
		return cmp.Compare(r.advantage(a).Difference.Mean, r.advantage(b).Difference.Mean)
	})
	answer = fmt.Sprintf("%s, “%s” adds an estimated %s for %s", r.during(), best.Name, r.amount(float64(best.IncrementalOutcome.Mean)), r.spent.brief(best.Spend))
	switch plans := doc.Counted(len(r.scores), "plan"); {
	case r.byProfit:
		answer += fmt.Sprintf(". Its %s of %s is the best of these %s", r.profitNoun(), r.spent.brief(float64(best.Profit.Mean)), plans)
	case len(r.scores) > 1:
		answer += ", the most of these " + plans
	}
	answer += "."
	headlines = []doc.Headline{r.span.headline(r.unit.added(), best.IncrementalOutcome, r.earned.brief), r.span.headline(r.unit.roi(), best.ROI, doc.Ratio.Show)}
	rival := slices.MaxFunc(r.scores, func(a, b allocate.Score) int {
		return cmp.Compare(r.advantage(a).ProbabilityBetter, r.advantage(b).ProbabilityBetter)
	})
	if advantage := r.advantage(best); advantage.Difference.Mean > 0 {
		headlines = append(headlines,
			r.span.headline("Against the first plan", advantage.Difference, r.earned.change),
			doc.Headline{Label: "Chance of beating it", Value: chance(advantage.ProbabilityBetter), Note: "in " + r.measure()})
	} else if p := r.advantage(rival).ProbabilityBetter; p > 0 {
		answer += fmt.Sprintf(" The chance that “%s” beats it is %s.", rival.Name, chance(p))
	}
	return answer, headlines
}

func (r scenarioReport) totalSections() []doc.Section {
	totals := estimates(chart.Series{Mark: chart.Bars, Color: chart.Sky}, r.scores, func(s allocate.Score) analysis.Brief { return briefOf(s.IncrementalOutcome) })
	columns := slices.Concat([]doc.Column{doc.Col("name", "Plan", doc.Text), r.spendColumn("spend", "Spend")},
		r.outcomeColumns(), []doc.Column{doc.Col("roi_mean", "ROI", doc.Ratio)})
	worth := r.worthColumn("profit_mean")
	beating := doc.Col("against_first_probability_better", "Chance of more "+r.unit.noun()+" than the first", doc.Share)
	digest := doc.Records("", r.scores, append(slices.Clone(columns), worth)...).In(doc.Digest)
	digest.AddColumn(doc.Col("chance", "Chance of beating the first", doc.Share), func(i int) any {
		if i == 0 {
			return nil
		}
		return chance(r.advantage(r.scores[i]).ProbabilityBetter)
	})
	return []doc.Section{{
		Title: "What each plan adds", Note: fmt.Sprintf("Lines are %ss. %s Plans are judged by %s.", r.span, r.intervals(), r.measure()), Table: digest,
		Chart: chart.Chart{{X: r.outcomeAxis(), Categories: r.names(), Series: []chart.Series{labeled(totals, r.earned.brief)}}},
	}, {Table: doc.Records("Scenarios", r.scores, append(columns, beating, worth)...).In(doc.FilesOnly)}}
}

func (r scenarioReport) differenceSection() doc.Section {
	if len(r.scores) == 1 {
		return doc.Section{}
	}
	differences := estimates(chart.Series{Mark: chart.Dots, Color: chart.Blue}, r.scores[1:],
		func(s allocate.Score) analysis.Brief { return briefOf(r.advantage(s).Difference) })
	return doc.Section{
		Title: "Against “" + r.scores[0].Name + "”", Note: "The plans share their uncertainty, so a difference is surer than the totals above suggest.",
		Chart: chart.Chart{{
			X: chart.Axis{Label: r.earned.heading("Difference in " + r.measure())}, Rule: &chart.Rule{Name: "No difference"}, Categories: r.names()[1:],
			Series: []chart.Series{labeled(differences, r.earned.change)},
		}},
	}
}

func (r scenarioReport) spendSection() doc.Section {
	table := doc.Tabulate("Spend", r.scores[0].Channels, []doc.Column{doc.Col("name", "Channel", doc.Text)}, func(c allocate.Channel) []any { return []any{c.Name} })
	for _, score := range r.scores {
		table.AddColumn(doc.Col(score.Name, score.Name, doc.Amount), func(c int) any { return score.Channels[c].Spend })
	}
	return doc.Section{Title: r.spent.heading("Spend by channel"), Table: table}
}
