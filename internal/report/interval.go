package report

import (
	"strconv"

	"reachmix/internal/mmm/analysis"
	"reachmix/internal/num"
	"reachmix/internal/report/chart"
)

// interval words the credible intervals of one reply. Its value is their level, such as "90%".
type interval string

func intervalOf(level float64) interval {
	return interval(strconv.FormatFloat(100*level, 'g', 6, 64) + "%")
}

func (i interval) String() string { return string(i) + " interval" }
func (i interval) low() string    { return "Low end (" + string(i) + ")" }
func (i interval) high() string   { return "High end (" + string(i) + ")" }

func (i interval) between(low, high num.Float, show func(float64) string) string {
	return i.String() + " " + show(float64(low)) + " to " + show(float64(high))
}

func (i interval) headline(label string, s analysis.Summary, show func(float64) string) Headline {
	return Headline{label, show(float64(s.Mean)), i.between(s.CILo, s.CIHi, show)}
}

// columns are those of a summary's mean and interval, under its key in the reply.
func (i interval) columns(key, title string, style Style) []Column {
	return []Column{{key + "_mean", title, style}, {key + "_ci_lo", i.low(), style}, {key + "_ci_hi", i.high(), style}}
}

func briefOf(s analysis.Summary) analysis.Brief {
	return analysis.Brief{Mean: s.Mean, CILo: s.CILo, CIHi: s.CIHi}
}

// estimates fills a series with each item's mean and interval.
func estimates[T any](series chart.Series, items []T, estimate func(T) analysis.Brief) chart.Series {
	for _, e := range collect(items, estimate) {
		series.Y = append(series.Y, float64(e.Mean))
		series.Low = append(series.Low, float64(e.CILo))
		series.High = append(series.High, float64(e.CIHi))
	}
	return series
}

// labeled prints each value of a series beside it.
func labeled(series chart.Series, show func(float64) string) chart.Series {
	series.Labels = collect(series.Y, show)
	return series
}
