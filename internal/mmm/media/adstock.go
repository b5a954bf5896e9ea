package media

import "reachmix/internal/data/dataset"

// shortestStagedWindow is where two stages of taps start to beat one.
const shortestStagedWindow = 16

// run is the number of periods that a first stage sums, or 1 without one.
//
// Geometric weights factor as w[run·j + i] = w[run·j]·αⁱ. Summing runs of periods first, and then whole runs, takes
// about 2√L taps in place of L. Unlike the recursion A_t = α·A_t−1 + x_t − α^L·x_t−L it never subtracts, so a dark
// stretch gives exactly 0, and a Hill slope below 1 has no rounding error to magnify.
func (s *Series) run() int {
	best := 1
	if s.spec.Decay == dataset.Binomial || s.spec.Delays || s.window < shortestStagedWindow {
		return best
	}
	for run := 2; run*run <= s.window; run++ {
		if s.taps(run) < s.taps(best) {
			best = run
		}
	}
	return best
}

func (s *Series) taps(run int) int { return run + s.window/run + s.window%run }

// direction is the way in time that taps look.
type direction int

const (
	past   direction = 1  // the adstock itself
	future direction = -1 // its transpose, which carries a gradient back to the media
)

// adstock turns a decay rate and a delay into the taps of a workspace's next pass.
type adstock struct {
	w      *Workspace
	series *Series
	// These are by lag: the normalised weights, and their derivatives by α and by the delay.
	weights, slopes, delaySlopes []float64
	// logCounts is ln(l + 1), and positions the decay's.
	logCounts, positions []float64

	run int
	// powers is αⁱ over one run, and powerSlopes its derivative.
	powers, powerSlopes []float64
	// runs and runSlopes are the first stage under each.
	runs, runSlopes timeline
}

func newAdstock(w *Workspace, s *Series) adstock {
	a := adstock{w: w, series: s, weights: make([]float64, s.window, roundUp(s.window, line)), slopes: make([]float64, s.window), run: s.run()}
	if a.run > 1 {
		a.powers, a.powerSlopes = make([]float64, a.run), make([]float64, a.run)
		a.runs, a.runSlopes = s.newTimeline(), s.newTimeline()
	}
	return a
}

func (a *adstock) setWeights(shape Shape) {
	if shape.Delay != 0 || a.series.spec.Delays || a.series.spec.Decay == dataset.Binomial {
		a.run = 1
		a.setDelayedWeights(shape)
		return
	}
	a.run = max(len(a.powers), 1)
	fillPowers(a.powers, a.powerSlopes, shape.Alpha)
	total, totalSlope := fillPowers(a.weights, a.slopes, shape.Alpha)
	scale, slopes := 1/total, a.slopes[:len(a.weights)]
	for lag := range a.weights {
		a.weights[lag] *= scale
		slopes[lag] = (slopes[lag] - a.weights[lag]*totalSlope) * scale
	}
}

// fillPowers sets αⁱ and its derivative, and returns the sum of each.
func fillPowers(powers, slopes []float64, alpha float64) (total, totalSlope float64) {
	power, slope := 1.0, 0.0
	for i := range powers {
		powers[i], slopes[i], total, totalSlope = power, slope, total+power, totalSlope+slope
		power, slope = power*alpha, power+slope*alpha
	}
	return total, totalSlope
}

// long reports whether a window has so many taps that they outweigh two more passes.
func (a *adstock) long() bool {
	const fewestTaps = 20
	return a.run == 1 && len(a.weights) >= fewestTaps
}

// tapSums sets the taps to the adstock of values, or to its transpose, over a span.
func (a *adstock) tapSums(values timeline, over span, toward direction) {
	if a.run > 1 {
		a.sumRuns(a.runs, values, a.powers, toward)
	}
	a.tapWindow(values, a.weights, over, toward)
}

// tapSlopes sets the taps to the derivative by α of the adstock of values, which tapSums was last given.
func (a *adstock) tapSlopes(values timeline) {
	over := a.series.gridSpan()
	if a.run > 1 {
		a.sumRuns(a.runSlopes, values, a.powerSlopes, past)
	}
	a.tapWindow(values, a.slopes, over, past)
	if a.run > 1 {
		a.addTaps(a.runSlopes, over, past, a.weights[:a.wholeRuns()], 0, a.run)
	}
}

func (a *adstock) tapWindow(values timeline, weights []float64, over span, toward direction) {
	a.w.pass.cells, a.w.pass.taps = over.length, a.w.pass.taps[:0]
	lag := 0
	if a.run > 1 {
		lag = a.wholeRuns()
		a.addTaps(a.runs, over, toward, weights[:lag], 0, a.run)
	}
	a.addTaps(values, over, toward, weights, lag, 1)
}

// wholeRuns is the number of lags that the first stage covers.
func (a *adstock) wholeRuns() int { return len(a.weights) / a.run * a.run }

func (a *adstock) sumRuns(dst, values timeline, weights []float64, toward direction) {
	p, over := &a.w.pass, a.series.spanWithHistory()
	p.cells, p.taps, p.out = over.length, p.taps[:0], a.series.cut(dst, over)
	a.addTaps(values, over, toward, weights, 0, 1)
	a.w.kernels.convolve(p)
}

// addTaps adds one for each stride-th lag from the first.
func (a *adstock) addTaps(values timeline, over span, toward direction, weights []float64, first, stride int) {
	taps, origin, period := a.w.pass.taps, a.series.origin()+over.start, int(toward)*a.series.grid.G
	for lag := first; lag < len(weights); lag += stride {
		taps = append(taps, tap{from: values[origin-lag*period:][:over.length], weight: weights[lag]})
	}
	a.w.pass.taps = taps
}
