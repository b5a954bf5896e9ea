package report

import (
	"fmt"
	"slices"

	"reachmix/internal/data/calendar"
	"reachmix/internal/data/dataset"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

// Examination describes the findings on some data, and charts each of their series.
func Examination(_ *dataset.Request, result *dataset.Examination) *doc.Document {
	counts := map[dataset.Severity]int{}
	for _, finding := range result.Findings {
		counts[finding.Severity]++
	}
	times := result.Times
	d := &doc.Document{
		Title: "The data, before a fit", Warnings: result.Warnings,
		Headlines: []doc.Headline{
			{Label: "Status", Value: result.Status},
			{Label: "Periods", Value: doc.Count.Show(float64(len(times))), Note: fmt.Sprintf("%v to %v", times[0], times[len(times)-1])},
			{Label: "Geos", Value: doc.Count.Show(float64(len(result.Geos)))},
		},
	}
	switch {
	case counts[dataset.Refused] > 0:
		d.Answer = fmt.Sprintf("A fit would be refused, for %s. Mend the data first.", doc.Counted(counts[dataset.Refused], "error"))
	case counts[dataset.Serious] > 0:
		d.Answer = fmt.Sprintf("The data can be fitted, but %s could change a decision.", doc.Counted(counts[dataset.Serious], "warning"))
	default:
		d.Answer = "Nothing was found that should change a decision. Look over the charts for what no check can know."
	}
	d.Add(doc.Section{Title: "Findings", Table: doc.Records("Findings", result.Findings,
		doc.Col("severity", "Severity", doc.Text), doc.Col("code", "Finding", doc.Text), doc.Col("detail", "What was found, and what to do", doc.Text))})

	days := doc.Collect(times, func(date calendar.Date) float64 { return float64(date) })
	panel := func(series dataset.National) chart.Panel {
		p := chart.Panel{
			Title: series.Column, X: chart.Axis{Unit: chart.Days}, Y: chart.Axis{Zero: slices.Min(series.Values) >= 0},
			Series: []chart.Series{{Color: chart.Blue, X: days, Y: series.Values}},
		}
		if series.Role == "kpi" && len(result.Excluded) > 0 {
			left := chart.Series{Name: "Left out of the fit", Mark: chart.Dots, Color: chart.Vermillion}
			for _, date := range result.Excluded {
				period, _ := slices.BinarySearch(times, date)
				left.X, left.Y = append(left.X, days[period]), append(left.Y, series.Values[period])
			}
			p.Series = append(p.Series, left)
		}
		return p
	}
	for _, group := range []struct {
		title string
		roles []string
	}{
		{"The KPI", []string{"kpi", "revenue_per_kpi"}}, {"Spend", []string{"spend"}}, {"Exposure", []string{"impressions", "reach", "frequency"}},
		{"Treatments and controls", []string{"non_media_treatments", "controls"}},
	} {
		shown := slices.DeleteFunc(slices.Clone(result.Series), func(series dataset.National) bool { return !slices.Contains(group.roles, series.Role) })
		if len(shown) > 0 {
			d.Add(doc.Section{Title: group.title, Chart: doc.Collect(shown, panel)})
		}
	}
	columns := doc.Collect(result.Series, func(series dataset.National) doc.Column { return doc.Col(series.Column, series.Column, doc.Precise) })
	d.Add(doc.Section{Title: "The series, over all geos", Table: &doc.Table{
		Name: "Series", Place: doc.FilesOnly, Columns: slices.Insert(columns, 0, doc.Col("time", "Period", doc.Date)), Rows: len(times),
		Row: func(t int) []any {
			return slices.Insert(doc.Collect(result.Series, func(series dataset.National) any { return series.Values[t] }), 0, any(times[t].String()))
		},
	}})
	return d
}
