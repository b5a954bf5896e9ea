package report

import (
	"fmt"
	"slices"

	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

func (m mixReport) methodSection() doc.Section {
	model := m.Model
	data := fmt.Sprintf("%s, %s", m.period.counted(model.NTimes), m.period.between(dateOf(model.Times[0]), dateOf(model.Times[model.NTimes-1])))
	if !model.National {
		data += ", in " + doc.Counted(model.NGeos, "geo")
	}
	rows := [][]any{
		{"Data", data},
		{"Model", fmt.Sprintf("A Bayesian regression of %s on the media and the other columns, with the %s preset. An effect may carry over for %s, and may level off as spend grows",
			m.unit.whole(), model.Preset, m.period.counted(model.MaxLag))},
	}
	if model.Delayed != nil {
		rows = append(rows, []any{"Delays", "The effect of " + analysis.Enumerate(model.Delayed) + " may build up before it fades"})
	}
	if before := map[string]string{mmm.UsualBefore: "to have run as in the first periods", mmm.NoneBefore: "not to have run"}[model.MediaBefore]; before != "" {
		rows = append(rows, []any{"Before the data", "Media are taken " + before})
	}
	if m.allowsForDemand() {
		rows = append(rows, []any{"Allowance", "Spend often rises with demand, which flatters it. Part of what goes with each channel is therefore counted in the baseline; the workbook has each ROI before that"})
	}
	return doc.Section{Title: "How this was worked out", Note: "From here on, the report is for whoever checks the model.", Table: itemTable("Method", append(rows, profitRow(m.Economics)))}
}

func (m mixReport) driftNote() string {
	if m.Model.NKnots > 0 {
		return ""
	}
	return " Both follow a drift in demand that nothing in the table explains; the measures of fit give it no credit."
}

func (m mixReport) overTimeSections() []doc.Section {
	periods := m.Fit.OverTime
	days := doc.Collect(periods, func(p analysis.FitPeriod) float64 { return float64(dateOf(p.Time)) })
	actual := chart.Series{Name: "Actual", Color: chart.Ink, X: days, Y: doc.Collect(periods, func(p analysis.FitPeriod) float64 { return p.Actual })}
	expected := estimates(chart.Series{Name: "Expected", Mark: chart.Broad, Color: chart.Sky, X: days}, periods,
		func(p analysis.FitPeriod) analysis.Brief { return p.Expected })
	baseline := estimates(chart.Series{Name: "Baseline", Mark: chart.Dashed, Color: chart.Orange, X: days}, m.Baseline.OverTime,
		func(p analysis.BaselinePeriod) analysis.Brief { return p.Brief })

	var accuracy [][]any
	measure := func(cells string, of *analysis.Accuracies) {
		if of == nil {
			return
		}
		accuracy = append(accuracy, []any{cells, of.National.RSquared, of.National.MAPE, of.National.WMAPE})
		if of.Geo != nil {
			accuracy = append(accuracy, []any{cells + ", geo by geo", of.Geo.RSquared, of.Geo.MAPE, of.Geo.WMAPE})
		}
	}
	measure("All periods shown", &m.Fit.Accuracies)
	measure("Training data", m.Fit.Train)
	measure("Held-out data", m.Fit.Test)
	return []doc.Section{{
		Title: "Fit and baseline over time",
		Note:  "Bands are " + m.span.String() + "s of the expected value, without the noise of a single period." + m.driftNote(),
		Chart: chart.Chart{{
			X: chart.Axis{Label: "Period", Unit: chart.Days}, Y: m.totalAxis(),
			Series: []chart.Series{baseline, expected, actual},
		}},
		Table: doc.Listed("Accuracy", []doc.Column{
			doc.Col("cells", "Measured on", doc.Text), doc.Col("r_squared", "R²", doc.Precise), doc.Col("mape", "Mean error (MAPE)", doc.Share), doc.Col("wmape", "Weighted error (wMAPE)", doc.Share),
		}, accuracy),
	}, {
		Table: &doc.Table{
			Name: "Over time", Place: doc.FilesOnly, Rows: len(periods),
			Columns: slices.Concat([]doc.Column{doc.Col("time", "Period", doc.Date), doc.Col("actual", "Actual", doc.Amount)},
				m.span.columns("expected", "Expected", doc.Amount), m.span.columns("baseline", "Baseline", doc.Amount)),
			Row: func(t int) []any {
				return []any{periods[t].Time, actual.Y[t], expected.Y[t], expected.Low[t], expected.High[t], baseline.Y[t], baseline.Low[t], baseline.High[t]}
			},
		},
	}}
}
