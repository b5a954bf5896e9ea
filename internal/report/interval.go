package report

import (
	"strconv"

	"reachmix/internal/mmm/analysis"
	"reachmix/internal/num"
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
