package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"reachmix/internal/fault"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/compare"
	"reachmix/internal/mmm/study"
	"reachmix/internal/num"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

// modelsReport describes what changed from one mix model to the next.
type modelsReport struct {
	*compare.Comparison
	wording
}

// Models describes two mix models side by side.
func Models(_ *study.CompareRequest, result *compare.Comparison) *doc.Document {
	r := modelsReport{result, newWording(result.Outcome, result.ConfidenceLevel, result.Currency)}
	d := &doc.Document{Title: "What changed since the last model", Answer: r.answer(), Headlines: r.headlines(), Warnings: result.Warnings}
	d.Add(r.channelSections()...)
	d.Add(r.predictionSections()...)
	d.Add(r.restatedSection(), r.inputSection(), r.healthSection(), doc.Section{Table: doc.Figures("Totals", result).In(doc.FilesOnly)})
	return d
}

// judged are the two returns that a move's difference is of. One that its model lacks is unknown.
func judged(m compare.Move) (before, after analysis.Brief) {
	inCommon := m.Before != nil && m.After != nil && m.Before.Common != nil && m.Before.Common.Spend > 0 && m.After.Common.Spend > 0
	of := func(e *compare.Estimate) analysis.Brief {
		switch {
		case e == nil:
			return analysis.Brief{Mean: num.Null(), CILo: num.Null(), CIHi: num.Null()}
		case inCommon:
			return briefOf(e.Common.ROI)
		}
		return briefOf(e.ROI)
	}
	return of(m.Before), of(m.After)
}

func (r modelsReport) moved() []compare.Channel {
	return slices.DeleteFunc(slices.Clone(r.Channels), func(c compare.Channel) bool { return !c.ExceedsUncertainty })
}

func (r modelsReport) answer() string {
	const mostNamed = 3
	answer := "No channel’s ROI moved by more than the uncertainty."
	if !slices.ContainsFunc(r.Channels, func(c compare.Channel) bool { return c.Difference != nil }) {
		answer = "The two models have no paid channel of the same name."
	} else if moved := r.moved(); len(moved) > 0 {
		answer = "The ROI moved by more than the uncertainty for " + fault.List(moved, mostNamed, func(c compare.Channel) string {
			before, after := judged(c.Move)
			return fmt.Sprintf("%s (from %s to %s)", c.Name, ratio(before.Mean), ratio(after.Mean))
		}) + "."
	}
	if r.After.Status == analysis.Fail {
		answer = "The later model fails its health checks. " + answer
	}
	if p := r.Prediction; p != nil {
		place := "inside"
		if p.Actual < float64(p.Predicted.CILo) || p.Actual > float64(p.Predicted.CIHi) {
			place = "outside"
		}
		answer += fmt.Sprintf(" For the %s, the earlier model expected %s; it came to %s, %s the %s.",
			doc.Counted(len(p.OverTime), "new period"), r.amount(float64(p.Predicted.Mean)), r.earned.brief(p.Actual), place, r.span)
	}
	if restated := r.Differences.Restated; len(restated) > 0 {
		answer += " History was restated in " + doc.Counted(len(restated), "column") + " of the data" + "."
	}
	return answer
}

func (r modelsReport) headlines() []doc.Headline {
	before, after := judged(r.TotalPaid)
	headlines := []doc.Headline{
		{Label: "Paid media’s " + r.unit.roi(), Value: ratio(after.Mean), Note: "from " + ratio(before.Mean)},
		{Label: "Channels that moved", Value: fmt.Sprintf("%d of %d", len(r.moved()), len(r.Channels)), Note: "by more than the uncertainty"},
	}
	if r.Common != nil {
		headlines[0].Note += ", over the same periods"
	}
	if p := r.Prediction; p != nil {
		headlines = append(headlines, doc.Headline{
			Label: "Error on the new periods", Value: doc.Share.Show(float64(p.WMAPE)), Note: "against " + doc.Share.Show(float64(p.NaiveWMAPE)) + " for repeating the past",
		})
	}
	return append(headlines, doc.Headline{Label: "Series restated", Value: fmt.Sprint(len(r.Differences.Restated)), Note: "in periods that both models have"})
}

func moveInWords(c compare.Channel) string {
	switch {
	case c.Before == nil:
		return "New channel"
	case c.After == nil:
		return "No longer modelled"
	case !c.ExceedsUncertainty:
		return "No clear move"
	case c.Difference.Mean > 0:
		return "▲ Higher"
	}
	return "▼ Lower"
}

func (r modelsReport) channelSections() []doc.Section {
	before := estimates(chart.Series{Name: "Before", Mark: chart.Dots, Color: chart.Gray}, r.Channels, func(c compare.Channel) analysis.Brief {
		b, _ := judged(c.Move)
		return b
	})
	after := estimates(chart.Series{Name: "After", Mark: chart.Dots, Color: chart.Blue}, r.Channels, func(c compare.Channel) analysis.Brief {
		_, a := judged(c.Move)
		return a
	})
	note := "Each model is judged on its own periods, as they share none."
	if c := r.Common; c != nil {
		note = fmt.Sprintf("Both models are judged on the %s that they share, %s, so a move is a change of mind and not of the market.", doc.Counted(c.Periods, "period"), period{}.between(c.Start, c.End))
	}
	digest := &doc.Table{Place: doc.Digest, Rows: len(r.Channels), Columns: []doc.Column{
		doc.Col("name", "Channel", doc.Text), doc.Col("before", "ROI before", doc.Ratio), doc.Col("after", "ROI after", doc.Ratio),
		doc.Col("higher", "Chance it rose", doc.Share), doc.Col("move", "Move", doc.Text), doc.Col("whole", "Latest, on all data", doc.Ratio),
	}, Row: func(i int) []any {
		c := r.Channels[i]
		row := []any{c.Name, before.Y[i], after.Y[i], nil, moveInWords(c), nil}
		if c.Difference != nil {
			row[3] = chance(float64(c.ProbabilityHigher))
		}
		if c.After != nil {
			row[5] = c.After.ROI.Mean
		}
		return row
	}}
	return []doc.Section{{
		Title: "Return on investment, before and after", Note: note + " Dots are means and lines " + r.span.String() + "s.", Table: digest,
		Chart: chart.Chart{{
			X: r.unit.roiAxis(), Categories: doc.Collect(r.Channels, func(c compare.Channel) string { return c.Name }),
			Series: []chart.Series{labeled(before, doc.Ratio.Show), labeled(after, doc.Ratio.Show)},
		}},
	}, {Table: doc.Records("Channels", r.Channels, doc.Col("name", "Channel", doc.Text),
		r.spendColumn("before_spend", "Spend before"), r.spendColumn("after_spend", "Spend after"),
		doc.Col("before_roi_mean", "ROI before", doc.Ratio), doc.Col("after_roi_mean", "ROI after", doc.Ratio),
		doc.Col("before_common_roi_mean", "ROI before, in common", doc.Ratio), doc.Col("after_common_roi_mean", "ROI after, in common", doc.Ratio),
		doc.Col("probability_higher", "Chance that it is higher", doc.Share), doc.Col("exceeds_uncertainty", "Exceeds the uncertainty", doc.Text),
	).In(doc.FilesOnly)}}
}

func (r modelsReport) predictionSections() []doc.Section {
	p := r.Prediction
	if p == nil {
		return nil
	}
	days := doc.Collect(p.OverTime, func(t compare.PredictedPeriod) float64 { return float64(t.Time) })
	predicted := estimates(chart.Series{Name: "Forecast", Color: chart.Blue, X: days}, p.OverTime,
		func(t compare.PredictedPeriod) analysis.Brief { return t.Predicted })
	actual := chart.Series{Name: "Actual", Color: chart.Ink, X: days, Y: doc.Collect(p.OverTime, func(t compare.PredictedPeriod) float64 { return t.Actual })}
	return []doc.Section{{
		Title: "How well the earlier model foresaw the new periods",
		Note: fmt.Sprintf("It was given the media and controls that they really had. It missed a period by %s on average, and %s of them fell inside its %s. "+
			"A good forecast is a check on the model as a whole; it does not prove each channel’s ROI.", doc.Share.Show(float64(p.WMAPE)), wholePercent(float64(p.Coverage)), r.span),
		Chart: chart.Chart{{
			X: chart.Axis{Label: "Period", Unit: chart.Days}, Y: chart.Axis{Label: r.earned.heading("Total " + r.unit.noun()), Zero: true}, Series: []chart.Series{predicted, actual},
		}},
		Table: doc.Records("New periods", p.OverTime, append([]doc.Column{doc.Col("time", "Period", doc.Date), doc.Col("actual", "Actual", doc.Amount)},
			r.span.columns("predicted", "Forecast", doc.Amount)...)...).In(doc.FilesOnly),
	}}
}

func restatedName(s compare.Restatement) string {
	switch s.Role {
	case "kpi":
		return "The KPI"
	case "revenue_per_kpi":
		return "revenue per KPI"
	case "control", "non_media_treatment":
		return s.Name
	}
	return s.Name + " " + s.Role
}

func (r modelsReport) restatedSection() doc.Section {
	return doc.Section{
		Title: "History that was restated", Note: "The two tables disagree about these periods. Totals are over the periods that differ.",
		Table: doc.Tabulate("Restated", r.Differences.Restated, []doc.Column{
			doc.Col("series", "Series", doc.Text), doc.Col("periods", "Periods", doc.Count), doc.Col("first", "First", doc.Date), doc.Col("last", "Last", doc.Date),
			doc.Col("before", "Before", doc.Amount), doc.Col("after", "After", doc.Amount), doc.Col("change", "Change", doc.Share),
		}, func(s compare.Restatement) []any {
			return []any{restatedName(s), s.Periods, s.First.String(), s.Last.String(), s.Before, s.After, float64(s.After-s.Before) / math.Abs(float64(s.Before))}
		}),
	}
}

// fieldInWords names a fact of the data, or a setting by its field, which is how its user knows it.
func fieldInWords(field string) string {
	if setting, ok := strings.CutPrefix(field, "spec."); ok {
		return cmp.Or(map[string]string{"delayed": "Channels with a delayed effect", "media_before": "Media before the data"}[setting], "The setting “"+setting+"”")
	}
	fact := strings.TrimPrefix(field, "data.")
	if kind, ok := strings.CutPrefix(fact, "channels."); ok {
		return "Channels of " + strings.ReplaceAll(fault.Topic(kind), "rf", "reach and frequency")
	}
	return cmp.Or(map[string]string{"start": "The first period", "end": "The last period", "period": "A period’s length", "excluded": "Periods left out"}[fact], "The "+fault.Topic(fact))
}

func (r modelsReport) inputSection() doc.Section {
	var rows [][]any
	for i, differences := range [][]compare.Difference{r.Differences.Data, r.Differences.Spec} {
		for _, d := range differences {
			field := []string{"data.", "spec."}[i] + d.Field
			rows = append(rows, []any{field, fieldInWords(field), cmp.Or(d.Before, "–"), cmp.Or(d.After, "–")})
		}
	}
	return doc.Section{
		Title: "What else differs", Note: "In the data and the model’s settings. A list of channels, controls or geos holds only those that the other model lacks.",
		Table: doc.Listed("Differences", []doc.Column{
			doc.Col("field", "", doc.Text), doc.Col("what", "What", doc.Text), doc.Col("before", "Before", doc.Text), doc.Col("after", "After", doc.Text),
		}, rows),
	}
}

func (r modelsReport) healthSection() doc.Section {
	row := func(name string, m compare.Model) []any {
		return []any{name, m.HealthScore, verdicts[m.Status], m.Summary}
	}
	return doc.Section{Title: "How far to trust each", Table: doc.Listed("Health", []doc.Column{
		doc.Col("model", "Model", doc.Text), doc.Col("health_score", "Health", doc.Count), doc.Col("status", "Result", doc.Text), doc.Col("summary", "Verdict", doc.Text),
	}, [][]any{row("Before", r.Before), row("After", r.After)})}
}
