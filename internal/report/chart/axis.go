package chart

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"reachmix/internal/num"
)

// Unit is what an axis measures, which decides its ticks.
type Unit int

// The units. A Share of 0.5 reads 50%, and Days count from 1970-01-01.
const (
	Number Unit = iota
	Whole
	Share
	Days
	// Density has no ticks, as only its shape means anything.
	Density
)

// Axis is one direction of a panel.
type Axis struct {
	Label string
	Unit  Unit
	// Zero keeps the origin in view.
	Zero bool
}

const secondsPerDay = 24 * 60 * 60

func dayOf(date time.Time) float64 { return float64(date.Unix()) / secondsPerDay }

// span is the range of some values. The zero span holds none.
type span struct {
	low, high float64
	filled    bool
}

// largest keeps the differences and round-ups of an axis finite.
const largest = 1e300

func drawable(v float64) bool { return num.Finite(v) && math.Abs(v) <= largest }

func (s *span) include(values ...float64) {
	for _, v := range values {
		switch {
		case !drawable(v):
		case s.filled:
			s.low, s.high = min(s.low, v), max(s.high, v)
		default:
			*s = span{v, v, true}
		}
	}
}

type tick struct {
	at    float64
	label string
}

// scale maps values onto the pixels from one edge of a panel to the other.
type scale struct {
	span
	ticks    []tick
	from, to float64
}

func (s scale) at(v float64) float64 { return s.from + (v-s.low)/(s.high-s.low)*(s.to-s.from) }

// scale covers the values with at most about count round ticks; with roundOut it begins and ends on one.
func (a Axis) scale(values span, count float64, roundOut bool) scale {
	if a.Zero {
		values.include(0)
	}
	if size := max(math.Abs(values.low), math.Abs(values.high)); size < 1/largest {
		values.low, values.high = 0, 1
	} else if values.high-values.low < size*1e-9 {
		values.low, values.high = values.low-size/10, values.high+size/10
	}
	switch a.Unit {
	case Density:
		values.high *= 1.05
		return scale{span: values}
	case Days:
		return scale{span: values, ticks: dateTicks(values, count)}
	}
	step := RoundStep((values.high - values.low) / count)
	if a.Unit == Whole && step < 1 {
		step, values.high = 1, max(values.high, values.low+1)
	}
	const slack = 1e-9 // A value on a tick, but for rounding, needs no further one.
	if roundOut {
		values.low, values.high = math.Floor(values.low/step+slack)*step, math.Ceil(values.high/step-slack)*step
	}
	result := scale{span: values}
	for i := math.Ceil(values.low/step - slack); i <= values.high/step+slack; i++ {
		result.ticks = append(result.ticks, tick{i * step, a.tickLabel(i*step, step, max(-values.low, values.high))})
	}
	return result
}

// RoundStep is the least of 1, 2 or 5 times a power of ten that is at least x.
func RoundStep(x float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(x)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= x {
			return factor * power
		}
	}
	return 10 * power
}

// tickLabel writes v with the digits that its step needs, in the multiple that suits an axis of that size.
func (a Axis) tickLabel(v, step, size float64) string {
	divisor, suffix := 1.0, ""
	switch {
	case a.Unit == Share:
		divisor, suffix = 0.01, "%"
	case size >= 1e15:
	case size >= 1e12:
		divisor, suffix = 1e12, "T"
	case size >= 1e9:
		divisor, suffix = 1e9, "B"
	case size >= 1e6:
		divisor, suffix = 1e6, "M"
	case size >= 1e4:
		divisor, suffix = 1e3, "k"
	}
	decimals := max(0, int(math.Ceil(-math.Log10(step/divisor)-1e-9)))
	switch {
	case v == 0 && a.Unit == Share:
		return "0%"
	case v == 0:
		return "0"
	case size/divisor >= 1e15 || size/divisor < 1e-4:
		return strconv.FormatFloat(v/divisor, 'g', 2+int(math.Log10(size/step)), 64) + suffix
	}
	return strings.Replace(strconv.FormatFloat(v/divisor, 'f', decimals, 64), "-", "−", 1) + suffix
}

// dateTicks falls on the first of a month where the dates span several, and on whole days otherwise.
func dateTicks(days span, count float64) []tick {
	date := func(day float64) time.Time { return time.Unix(int64(day*secondsPerDay), 0).UTC() }
	gap := (days.high - days.low) / count
	var ticks []tick
	if days.high-days.low < 90 {
		const week = 7 // which keeps ticks on the dates of weekly data
		if gap > week/2 {
			gap = week * math.Ceil(gap/week)
		}
		for day := math.Ceil(days.low); day <= days.high; day += math.Ceil(gap) {
			ticks = append(ticks, tick{day, date(day).Format("2 Jan")})
		}
		return ticks
	}
	const daysPerMonth = 30.44
	months, layout := 12*int(RoundStep(max(1, gap/daysPerMonth/12))), "2006"
	steps := []int{1, 2, 3, 6}
	if i := slices.IndexFunc(steps, func(n int) bool { return float64(n)*daysPerMonth >= gap }); i >= 0 {
		months, layout = steps[i], "Jan 2006"
	}
	first := time.Date(date(days.low).Year(), time.January, 1, 0, 0, 0, 0, time.UTC)
	for t := first; dayOf(t) <= days.high; t = t.AddDate(0, months, 0) {
		if dayOf(t) >= days.low {
			ticks = append(ticks, tick{dayOf(t), t.Format(layout)})
		}
	}
	return ticks
}

// tickSpacing is the least room, in pixels, for one label of a horizontal axis.
const tickSpacing = 52

// drawBelow writes a horizontal axis under the plotted area, inside the frame, and returns where it ended.
func (a Axis) drawBelow(page *canvas, s scale, plot, frame box) float64 {
	free := math.Inf(-1)
	for _, t := range s.ticks {
		half := noteFont.width(t.label) / 2
		const wideFont = 1.15 // such as DejaVu Sans, which a machine without Helvetica or Arial falls back on
		x := min(max(s.at(t.at), frame.left+wideFont*half), frame.right-wideFont*half)
		page.line(s.at(t.at), plot.bottom, s.at(t.at), plot.bottom+4, axisPen)
		if x-half >= free {
			page.text(x, plot.bottom+17, middle, noteFont, t.label)
			free = x + half + 4
		}
	}
	page.line(plot.left, plot.bottom, plot.right, plot.bottom, axisPen)
	page.text((plot.left+plot.right)/2, plot.bottom+35, middle, noteFont, noteFont.elide(a.Label, plot.width()))
	return plot.bottom + 40
}
