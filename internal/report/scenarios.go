package report

import (
	"cmp"
	"fmt"
	"slices"

	"reachmix/internal/mmm/allocate"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/report/chart"
)

func describeScenarios(result *allocate.Comparison) *Document {
	unit, span := outcome(result.Outcome), intervalOf(result.ConfidenceLevel)
	scores := result.Scenarios
	first := scores[0]
	best := slices.MaxFunc(scores, func(a, b allocate.Score) int {
		return cmp.Compare(a.IncrementalOutcome.Mean, b.IncrementalOutcome.Mean)
	})
	d := &Document{
		Title:     "Plans side by side",
		Answer:    fmt.Sprintf("%s, “%s” adds an estimated %s for %s", windowOf(result.Setting), best.Name, unit.amount(float64(best.IncrementalOutcome.Mean)), brief(best.Spend)),
		Headlines: []Headline{span.headline(unit.added(), best.IncrementalOutcome, brief), span.headline(unit.roi(), best.ROI, Ratio.show)},
		Warnings:  result.Warnings,
	}
	if len(scores) > 1 {
		d.Answer += ", the most of these " + counted(len(scores), "plan")
	}
	d.Answer += "."
	rival := slices.MaxFunc(scores, func(a, b allocate.Score) int {
		return cmp.Compare(a.AgainstFirst.ProbabilityBetter, b.AgainstFirst.ProbabilityBetter)
	})
	if advantage := best.AgainstFirst; advantage.Difference.Mean > 0 {
		d.Headlines = append(d.Headlines,
			span.headline("Against the first plan", advantage.Difference, briefChange),
			Headline{"Chance of beating it", chance(advantage.ProbabilityBetter), "in " + unit.noun() + ", whatever the spend"})
	} else if p := rival.AgainstFirst.ProbabilityBetter; p > 0 {
		d.Answer += fmt.Sprintf(" The chance that “%s” beats it is %s.", rival.Name, chance(p))
	}
	names := collect(scores, func(s allocate.Score) string { return s.Name })
	totals := estimates(chart.Series{Mark: chart.Bars, Color: chart.Sky}, scores, func(s allocate.Score) analysis.Brief { return briefOf(s.IncrementalOutcome) })
	columns := slices.Concat([]Column{{"name", "Plan", Text}, {"spend", "Spend", Amount}},
		span.columns("incremental_outcome", unit.added(), Amount), []Column{{"roi_mean", "ROI", Ratio}})
	beating := Column{"against_first_probability_better", "Chance of beating the first", Share}
	digest := records("", scores, columns...).in(Digest)
	digest.addColumn(beating, func(i int) any {
		if i == 0 {
			return nil
		}
		return chance(scores[i].AgainstFirst.ProbabilityBetter)
	})
	d.add(Section{
		Title: "What each plan adds", Note: "Lines are " + span.String() + "s.", Table: digest,
		Chart: chart.Chart{{X: chart.Axis{Label: unit.added(), Zero: true}, Categories: names, Series: []chart.Series{labeled(totals, brief)}}},
	}, Section{Table: records("Scenarios", scores, append(columns, beating)...).in(FilesOnly)})
	if others := scores[1:]; len(others) > 0 {
		differences := estimates(chart.Series{Mark: chart.Dots, Color: chart.Blue}, others,
			func(s allocate.Score) analysis.Brief { return briefOf(s.AgainstFirst.Difference) })
		d.add(Section{
			Title: "Against “" + first.Name + "”", Note: "The plans share their uncertainty, so a difference is surer than the totals above suggest.",
			Chart: chart.Chart{{
				X: chart.Axis{Label: "Difference in " + unit.noun()}, Rule: &chart.Rule{Name: "No difference"}, Categories: names[1:],
				Series: []chart.Series{labeled(differences, briefChange)},
			}},
		})
	}
	spend := tabulate("Spend", first.Channels, []Column{{"name", "Channel", Text}}, func(c allocate.Channel) []any { return []any{c.Name} })
	for _, score := range scores {
		spend.addColumn(Column{score.Name, score.Name, Amount}, func(c int) any { return score.Channels[c].Spend })
	}
	d.add(Section{Title: "Spend by channel", Table: spend})
	d.add(planSections(names, collect(scores, func(s allocate.Score) []allocate.Channel { return s.Channels }))...)
	d.add(calibrationSections(result.Calibration)...)
	return d
}
