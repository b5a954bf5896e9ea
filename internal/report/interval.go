package report

import (
	"strconv"

	"reachmix/internal/mmm/analysis"
	"reachmix/internal/num"
	doc "reachmix/internal/report/document"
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

func (i interval) headline(label string, s analysis.Summary, show func(float64) string) doc.Headline {
	return doc.Headline{Label: label, Value: show(float64(s.Mean)), Note: i.between(s.CILo, s.CIHi, show)}
}

// columns are those of a summary's mean and interval, under its key in the reply.
func (i interval) columns(key, title string, style doc.Style) []doc.Column {
	return []doc.Column{doc.Col(key+"_mean", title, style), doc.Col(key+"_ci_lo", i.low(), style), doc.Col(key+"_ci_hi", i.high(), style)}
}
