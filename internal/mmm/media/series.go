package media

import (
	"math"

	"reachmix/internal/data/dataset"
)

// Spec is how a channel's media are transformed. The zero value is Hill after a geometric adstock of no lags.
type Spec struct {
	Decay  dataset.Decay
	MaxLag int
	// Linear leaves out the Hill curve.
	Linear bool
	// HillFirst saturates before the adstock. With a frequency, that is the only order.
	HillFirst bool
	// FixedSlope waives the gradient by the slope, which makes a slope of 1 about three times cheaper.
	FixedSlope bool
	// Delays asks for the gradient by the delay, which takes a tap for every lag.
	Delays bool
}

// Series is a channel's scaled media, laid out for the kernels. It never changes, so goroutines may share it.
type Series struct {
	grid *Grid
	spec Spec
	// x and frequency are as given, by media cell.
	x, frequency []float64
	// window is the number of periods that an adstock spans, and history the padded number of cells that it reaches back.
	window, history int

	// input is what the adstock takes in or, with logs, what multiplies the Hill curve before it.
	input timeline
	// logs is log₂ of what saturates before the adstock, and nil if nothing does.
	logs timeline
	// marked and unmarked are the input of the recursion, and nil if the series cannot take it.
	marked, unmarked []float64
}

// timeline holds a series' cells behind their history, with as many zeros again at both ends for taps that overshoot.
type timeline []float64

// NewSeries prepares x, the scaled impressions or reach of every media cell, lag periods first. Frequency is nil
// for impressions. Neither may be negative, or change afterwards.
func NewSeries(grid *Grid, spec Spec, x, frequency []float64) *Series {
	s := &Series{grid: grid, spec: spec, x: x, frequency: frequency, window: min(spec.MaxLag, len(x)/grid.G-1) + 1}
	s.history = roundUp((s.window-1)*grid.G, block)
	s.input = s.newTimeline()
	if !spec.Linear && (spec.HillFirst || frequency != nil) {
		s.logs = s.newTimeline()
	}
	lagCells := len(x) - grid.G*grid.T
	for i := max(lagCells-s.history, 0); i < len(x); i++ {
		carried, saturated := x[i], 1.0
		if frequency != nil {
			saturated = frequency[i]
		} else if s.logs != nil {
			carried, saturated = 1, x[i]
		}
		at := s.origin() + i - lagCells
		if s.logs == nil {
			s.input[at] = carried * saturated
		} else if saturated > 0 {
			s.input[at], s.logs[at] = carried, math.Log2(saturated)
		}
	}
	s.marked, s.unmarked = s.markDark()
	return s
}

// Spec is how the series is transformed.
func (s *Series) Spec() Spec { return s.spec }

// Window is the number of periods that the adstock spans.
func (s *Series) Window() int { return s.window }

// Scaled is the series with k times the impressions or reach.
func (s *Series) Scaled(k float64) *Series {
	return s.times(func(int) float64 { return k })
}

// Without is the series with no impressions or reach in the marked media periods.
func (s *Series) Without(mediaPeriods []bool) *Series {
	return s.times(func(cell int) float64 {
		if mediaPeriods[cell/s.grid.G] {
			return 0
		}
		return 1
	})
}

func (s *Series) times(factor func(cell int) float64) *Series {
	x := make([]float64, len(s.x))
	for cell, value := range s.x {
		x[cell] = factor(cell) * value
	}
	return NewSeries(s.grid, s.spec, x, s.frequency)
}

// Proportional reports whether h grows in proportion to the impressions or reach.
func (s *Series) Proportional() bool { return s.spec.Linear || s.frequency != nil }

func (s *Series) newTimeline() timeline { return aligned(s.grid.padded + 3*s.history) }

// span is a stretch of cells, counted from the first of the grid.
type span struct{ start, length int }

func (s *Series) gridSpan() span { return span{0, s.grid.padded} }

func (s *Series) spanWithHistory() span { return span{-s.history, s.history + s.grid.padded} }

// origin is where the grid's first cell is in a timeline.
func (s *Series) origin() int { return 2 * s.history }

func (s *Series) cut(values timeline, of span) []float64 {
	return values[s.origin()+of.start:][:of.length]
}
