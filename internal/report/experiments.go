package report

import (
	"fmt"
	"slices"
	"strings"

	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/experiments"
	"reachmix/internal/mmm/study"
	"reachmix/internal/num"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

// experimentSections set each experiment of a fit beside the data.
func experimentSections(comparisons []experiments.Comparison, level float64) []doc.Section {
	if comparisons == nil {
		return nil
	}
	type row struct {
		Label   string `json:"experiment"`
		Channel string `json:"channels"`
		Geo     string `json:"geos"`
		experiments.Comparison
	}
	rows := doc.Collect(comparisons, func(c experiments.Comparison) row {
		return row{c.Label(), strings.Join(c.Channels, ", "), strings.Join(c.Geos, ", "), c}
	})
	reach := -num.NormalQuantile((1 - level) / 2)
	dots := func(name string, color chart.Color, estimate func(row) analysis.Brief) chart.Series {
		return labeled(estimates(chart.Series{Name: name, Mark: chart.Dots, Color: color}, rows, estimate), doc.Ratio.Show)
	}
	return []doc.Section{{
		Title: "Experiments beside the data",
		Note: "Each figure is the return on the test’s own change in spend, in its own weeks and places, with its " + intervalOf(level).String() +
			". Where test and data clash, the fit follows the test.",
		Chart: chart.Chart{{
			Categories: doc.Collect(rows, func(r row) string { return r.Label }), X: chart.Axis{Label: "Return per unit of spend", Zero: true},
			Series: []chart.Series{
				dots("The test", chart.Orange, func(r row) analysis.Brief {
					return analysis.Brief{Mean: num.Float(r.Measured), CILo: num.Float(r.Measured - reach*r.StandardError), CIHi: num.Float(r.Measured + reach*r.StandardError)}
				}),
				dots("The data alone", chart.Gray, func(r row) analysis.Brief { return r.DataAlone }),
				dots("The fit", chart.Blue, func(r row) analysis.Brief { return r.Fitted }),
			},
		}},
		Table: doc.Records("Experiments and data", rows, doc.Col("experiment", "Experiment", doc.Text), doc.Col("start", "Start", doc.Date), doc.Col("detail", "Finding", doc.Text)),
	}}
}

// strengthSections follow each drifting channel.
func strengthSections(strengths []analysis.Strength, level float64) []doc.Section {
	if strengths == nil {
		return nil
	}
	type row struct {
		Channel string `json:"channel"`
		analysis.StrengthPeriod
	}
	var rows []row
	var panels chart.Chart
	note := "Strength is what the same media bring, where 1 is the average over the data. Bands are " + intervalOf(level).String() + "s. Plans use the latest level."
	for _, s := range strengths {
		days := doc.Collect(s.OverTime, func(p analysis.StrengthPeriod) float64 { return float64(p.Time) })
		panels = append(panels, chart.Panel{
			Title: s.Channel, X: chart.Axis{Label: "Period", Unit: chart.Days}, Y: chart.Axis{Label: "Strength", Zero: true},
			Series: []chart.Series{estimates(chart.Series{Color: chart.Blue, X: days}, s.OverTime, func(p analysis.StrengthPeriod) analysis.Brief { return p.Brief })},
		})
		note += fmt.Sprintf(" %s now stands at %s, and the chance that it has weakened is %s.", s.Channel, doc.Ratio.Show(float64(s.Latest.Mean)), chance(float64(s.ProbabilityFell)))
		for _, period := range s.OverTime {
			rows = append(rows, row{s.Channel, period})
		}
	}
	return []doc.Section{{Title: "How the channels’ strength has moved", Note: note, Chart: panels, Table: doc.Records("Strength", rows).In(doc.FilesOnly)}}
}

var analyses = map[string]string{
	experiments.AgainstForecast: "by setting the outcome against the model’s forecast of those weeks",
	experiments.AgainstControls: "by setting the tested regions against the others, scaled as the two stood in the 13 weeks before",
}

// TestPlan describes the experiments that could be run.
func TestPlan(_ *study.TestsRequest, result *study.TestsResult) *doc.Document {
	spent := moneyOf(result.Currency)
	d := &doc.Document{Title: "Which test to run next", Answer: result.Advice, Warnings: result.Warnings}
	type row struct {
		Words string `json:"test"`
		Geo   string `json:"geos"`
		experiments.Test
	}
	rows := doc.Collect(result.Tests, func(t experiments.Test) row {
		words := t.Words()
		return row{strings.ToUpper(words[:1]) + words[1:], strings.Join(t.Geos, ", "), t}
	})
	var bests []row
	for _, r := range rows {
		if !slices.ContainsFunc(bests, func(best row) bool { return best.Channel == r.Channel }) {
			bests = append(bests, r)
		}
	}
	if result.Worthwhile {
		best := rows[0]
		d.Headlines = []doc.Headline{
			{Label: "Value of the best test", Value: spent.brief(best.Value), Note: "A gain of " + spent.brief(best.Gain) + " less a cost of " + spent.brief(best.Cost)},
			{Label: "Chance that it finds an effect", Value: chance(best.Power), Note: "It detects a return of " + doc.Ratio.Show(best.DetectableROI) + " or more"},
		}
	}
	d.Headlines = append(d.Headlines, doc.Headline{Label: "Value of knowing everything", Value: spent.brief(result.PerfectInformation), Note: "On a budget of " + spent.brief(result.Budget)})
	columns := []doc.Column{
		doc.Col("test", "Test", doc.Text), doc.Col("value", spent.heading("Value"), doc.Amount), doc.Col("cost", spent.heading("Cost"), doc.Amount),
		doc.Col("incremental_spend", spent.heading("Change in spend"), doc.Amount), doc.Col("expected_roi", "Expected return", doc.Ratio),
		doc.Col("expected_standard_error", "Standard error", doc.Ratio), doc.Col("power", "Power", doc.Share),
	}
	section := doc.Section{
		Title: "The best test of each channel",
		Note: "The gain is how much better next year’s budget would be for knowing the result. The cost is the profit that the test is expected to give up. " +
			"Errors are those of measuring the lift " + analyses[result.Analysis] + ".",
		Table: doc.Records("Best tests", bests, columns...).In(doc.Digest),
	}
	if bests != nil {
		section.Chart = chart.Chart{{
			Categories: doc.Collect(bests, func(r row) string { return r.Channel }), X: chart.Axis{Label: spent.heading("Profit"), Zero: true},
			Series: []chart.Series{
				bars("Gain", chart.Blue, doc.Collect(bests, func(r row) float64 { return r.Gain }), spent.brief),
				bars("Cost", chart.Orange, doc.Collect(bests, func(r row) float64 { return r.Cost }), spent.brief),
			},
		}}
	}
	const shown = 8
	d.Add(section, doc.Section{Table: doc.Records("Tests", rows, columns...).In(doc.FilesOnly)},
		doc.Section{Title: "The best tests of all", Table: doc.Records("Leading tests", rows[:min(len(rows), shown)], columns...).In(doc.Digest)},
		hintSection(result.Channels, spent))
	d.Add(experimentSections(result.Experiments, analysis.DefaultConfidenceLevel)...)
	return reviewed(d, result.Review)
}

func hintSection(channels []experiments.Channel, spent money) doc.Section {
	type row struct {
		experiments.Channel
		Reasons string `json:"hints"`
	}
	rows := doc.Collect(channels, func(c experiments.Channel) row {
		reasons := doc.Collect(c.Hints, func(h experiments.Hint) string { return h.Detail })
		if c.Tested {
			reasons = slices.Insert(reasons, 0, "Already tested.")
		}
		return row{c, strings.Join(reasons, " ")}
	})
	return doc.Section{
		Title: "Other reasons to test",
		Note:  "The values above take the model at its word. These signs suggest that it may be wrong about a channel. Figures are for the last year’s media.",
		Chart: chart.Chart{{
			Categories: doc.Collect(rows, func(r row) string { return r.Name }), X: chart.Axis{Label: "ROI", Zero: true},
			Series: []chart.Series{labeled(estimates(chart.Series{Mark: chart.Dots, Color: chart.Blue}, rows, func(r row) analysis.Brief { return r.ROI }), doc.Ratio.Show)},
		}},
		Table: doc.Records("Channels", rows, slices.Concat([]doc.Column{doc.Col("name", "Channel", doc.Text), doc.Col("spend", spent.heading("Spend"), doc.Amount)},
			intervalOf(analysis.DefaultConfidenceLevel).columns("roi", "ROI", doc.Ratio), []doc.Column{doc.Col("hints", "Signs", doc.Text)})...),
	}
}
