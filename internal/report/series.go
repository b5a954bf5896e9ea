package report

import (
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

func briefOf(s analysis.Summary) analysis.Brief {
	return analysis.Brief{Mean: s.Mean, CILo: s.CILo, CIHi: s.CIHi}
}

// estimates fills a series with each item's mean and interval.
func estimates[T any](series chart.Series, items []T, estimate func(T) analysis.Brief) chart.Series {
	for _, e := range doc.Collect(items, estimate) {
		series.Y = append(series.Y, float64(e.Mean))
		series.Low = append(series.Low, float64(e.CILo))
		series.High = append(series.High, float64(e.CIHi))
	}
	return series
}

// labeled prints each value of a series beside it.
func labeled(series chart.Series, show func(float64) string) chart.Series {
	series.Labels = doc.Collect(series.Y, show)
	return series
}

// bars has a bar for each category, with its value beside it.
func bars(name string, color chart.Color, values []float64, show func(float64) string) chart.Series {
	return labeled(chart.Series{Name: name, Mark: chart.Bars, Color: color, Y: values}, show)
}

// marker is a single point.
func marker(name string, color chart.Color, x, y float64) chart.Series {
	return chart.Series{Name: name, Mark: chart.Dots, Color: color, X: []float64{x}, Y: []float64{y}}
}

// runs splits items wherever their key changes.
func runs[T any](items []T, key func(T) string) (parts [][]T) {
	first := 0
	for i := range items {
		if i+1 == len(items) || key(items[i+1]) != key(items[i]) {
			parts, first = append(parts, items[first:i+1]), i+1
		}
	}
	return parts
}
