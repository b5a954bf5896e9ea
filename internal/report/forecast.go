package report

import (
	"fmt"

	"reachmix/internal/data/calendar"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/forecast"
	"reachmix/internal/mmm/study"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

// Forecast describes the outcome of a future.
func Forecast(_ *study.ForecastRequest, result *study.ForecastResult) *doc.Document {
	w := newWording(result.Outcome, result.ConfidenceLevel, result.Currency)
	unit, span, periods := w.unit, w.span, result.OverTime
	headline := func(label string, b analysis.Brief) doc.Headline {
		return span.headline(label, analysis.Summary{Mean: b.Mean, CILo: b.CILo, CIHi: b.CIHi}, w.earned.brief)
	}
	var grain period
	if len(periods) > 1 {
		grain = period(calendar.GrainOf([]calendar.Date{periods[0].Time, periods[1].Time}))
	}
	d := &doc.Document{
		Title: "Forecast",
		Answer: fmt.Sprintf("The %s from %s should bring %s (%s). Of that, %s would come without media.",
			grain.counted(len(periods)), grain.date(periods[0].Time), w.amount(float64(result.Total.Mean)),
			span.between(result.Total.CILo, result.Total.CIHi, w.earned.brief), w.earned.brief(float64(result.TotalBaseline.Mean))),
		Warnings:  result.Warnings,
		Headlines: []doc.Headline{headline("Total "+unit.noun(), result.Total), headline("Baseline", result.TotalBaseline)},
	}
	// Enough of the past to show the same season a year before.
	const daysShown = 400
	actual := chart.Series{Name: "Actual", Color: chart.Ink}
	for i, past := range result.History {
		if periods[0].Time-past.Time <= daysShown || len(result.History)-i <= 2*len(periods) {
			actual.X, actual.Y = append(actual.X, float64(past.Time)), append(actual.Y, past.Actual)
		}
	}
	days := doc.Collect(periods, func(p forecast.Period) float64 { return float64(p.Time) })
	d.Add(doc.Section{
		Title: "Period by period",
		Note: "Bands are " + span.String() + "s of what will be recorded, with the noise of single periods. " +
			"The forecast takes the plan as given; to learn what a change of plan would cause, compare scenarios.",
		Chart: chart.Chart{{
			X: chart.Axis{Label: "Period", Unit: chart.Days}, Y: w.totalAxis(),
			Series: []chart.Series{
				estimates(chart.Series{Name: "Baseline", Mark: chart.Dashed, Color: chart.Orange, X: days}, periods, func(p forecast.Period) analysis.Brief { return p.Baseline }),
				estimates(chart.Series{Name: "Forecast", Color: chart.Blue, X: days}, periods, func(p forecast.Period) analysis.Brief { return p.Outcome }),
				actual,
			},
		}},
		Table: doc.Records("Forecast", periods, append(append([]doc.Column{doc.Col("time", "Period", doc.Date)},
			span.columns("outcome", "Forecast", doc.Amount)...), doc.Col("baseline_mean", "Baseline", doc.Amount))...),
	})
	d.Add(healthSections(result.Review)...)
	return reviewed(d, result.Review)
}
