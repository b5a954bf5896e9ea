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

// Scenarios describes budgets side by side.
func Scenarios(_ *study.ScenariosRequest, result *study.ScenariosResult) *doc.Document {
	unit, span := outcome(result.Outcome), intervalOf(result.ConfidenceLevel)
	scores := result.Scenarios
	first := scores[0]
	best := slices.MaxFunc(scores, func(a, b allocate.Score) int {
		return cmp.Compare(a.IncrementalOutcome.Mean, b.IncrementalOutcome.Mean)
	})
	d := &doc.Document{
		Title:     "Plans side by side",
		Answer:    fmt.Sprintf("%s, “%s” adds an estimated %s for %s", windowOf(result.Setting), best.Name, unit.amount(float64(best.IncrementalOutcome.Mean)), brief(best.Spend)),
		Headlines: []doc.Headline{span.headline(unit.added(), best.IncrementalOutcome, brief), span.headline(unit.roi(), best.ROI, doc.Ratio.Show)},
		Warnings:  result.Warnings,
	}
	if len(scores) > 1 {
		d.Answer += ", the most of these " + doc.Counted(len(scores), "plan")
	}
	d.Answer += "."
	rival := slices.MaxFunc(scores, func(a, b allocate.Score) int {
		return cmp.Compare(a.AgainstFirst.ProbabilityBetter, b.AgainstFirst.ProbabilityBetter)
	})
	if advantage := best.AgainstFirst; advantage.Difference.Mean > 0 {
		d.Headlines = append(d.Headlines,
			span.headline("Against the first plan", advantage.Difference, briefChange),
			doc.Headline{Label: "Chance of beating it", Value: chance(advantage.ProbabilityBetter), Note: "in " + unit.noun() + ", whatever the spend"})
	} else if p := rival.AgainstFirst.ProbabilityBetter; p > 0 {
		d.Answer += fmt.Sprintf(" The chance that “%s” beats it is %s.", rival.Name, chance(p))
	}
	names := doc.Collect(scores, func(s allocate.Score) string { return s.Name })
	totals := estimates(chart.Series{Mark: chart.Bars, Color: chart.Sky}, scores, func(s allocate.Score) analysis.Brief { return briefOf(s.IncrementalOutcome) })
	columns := slices.Concat([]doc.Column{doc.Col("name", "Plan", doc.Text), doc.Col("spend", "Spend", doc.Amount)},
		span.columns("incremental_outcome", unit.added(), doc.Amount), []doc.Column{doc.Col("roi_mean", "ROI", doc.Ratio)})
	beating := doc.Col("against_first_probability_better", "Chance of beating the first", doc.Share)
	digest := doc.Records("", scores, columns...).In(doc.Digest)
	digest.AddColumn(beating, func(i int) any {
		if i == 0 {
			return nil
		}
		return chance(scores[i].AgainstFirst.ProbabilityBetter)
	})
	d.Add(doc.Section{
		Title: "What each plan adds", Note: "Lines are " + span.String() + "s.", Table: digest,
		Chart: chart.Chart{{X: chart.Axis{Label: unit.added(), Zero: true}, Categories: names, Series: []chart.Series{labeled(totals, brief)}}},
	}, doc.Section{Table: doc.Records("Scenarios", scores, append(columns, beating)...).In(doc.FilesOnly)})
	if others := scores[1:]; len(others) > 0 {
		differences := estimates(chart.Series{Mark: chart.Dots, Color: chart.Blue}, others,
			func(s allocate.Score) analysis.Brief { return briefOf(s.AgainstFirst.Difference) })
		d.Add(doc.Section{
			Title: "Against “" + first.Name + "”", Note: "The plans share their uncertainty, so a difference is surer than the totals above suggest.",
			Chart: chart.Chart{{
				X: chart.Axis{Label: "Difference in " + unit.noun()}, Rule: &chart.Rule{Name: "No difference"}, Categories: names[1:],
				Series: []chart.Series{labeled(differences, briefChange)},
			}},
		})
	}
	spend := doc.Tabulate("Spend", first.Channels, []doc.Column{doc.Col("name", "Channel", doc.Text)}, func(c allocate.Channel) []any { return []any{c.Name} })
	for _, score := range scores {
		spend.AddColumn(doc.Col(score.Name, score.Name, doc.Amount), func(c int) any { return score.Channels[c].Spend })
	}
	d.Add(doc.Section{Title: "Spend by channel", Table: spend})
	d.Add(planSections(names, doc.Collect(scores, func(s allocate.Score) []allocate.Channel { return s.Channels }))...)
	d.Add(calibrationSections(result.Calibration)...)
	return d
}
