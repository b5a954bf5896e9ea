package population

import (
	"math"

	"reachmix/internal/budget"
)

// fitter holds one fit. Its lines are in fitting order, and its matrices are m × m and row-major.
type fitter struct {
	*Survey
	budget.Meter
	m           int
	lines       []*Line
	duplication []float64 // NaN where unknown and on the diagonal
	known       int       // pairs

	habits      []habit
	seen        [][]float64 // by line and kind: the chance that the duplications concern
	expansions  []series    // of seen
	correlation []float64   // between the lines' latent normals
	factors     int
	loadings    []loading

	weights   []float64
	positions [][]float64 // by line and class
	seats     []*seating
}

func newFitter(meter budget.Meter, survey *Survey, order []int) *fitter {
	m := len(order)
	f := &fitter{
		Survey: survey, Meter: meter, m: m, lines: make([]*Line, m), duplication: make([]float64, m*m),
		habits: make([]habit, m), seen: make([][]float64, m), expansions: make([]series, m),
	}
	for i, position := range order {
		f.lines[i] = &survey.Lines[position]
		f.setHabit(i, f.lines[i].habit)
		for j, other := range order {
			f.duplication[i*m+j] = math.NaN()
			if j != i && survey.Duplications != nil {
				f.duplication[i*m+j] = survey.Duplications[position*len(survey.Lines)+other]
			}
			if j < i && !math.IsNaN(f.duplication[i*m+j]) {
				f.known++
			}
		}
	}
	return f
}

func (f *fitter) setHabit(i int, h habit) {
	f.habits[i], f.seen[i] = h, seenOf(h, f.lines[i])
	f.expansions[i] = expand(f.seen[i])
}

// seenOf is each kind's chance of being among those whom a line's duplications concern.
func seenOf(h habit, l *Line) []float64 {
	if channel, isChannel := h.(*rateHabit); isChannel {
		return channel.seenAt(l.Points)
	}
	return h.(*insertionHabit).chance
}

// covariance is that of seeing two lines, or NaN.
func (f *fitter) covariance(i, j int) float64 {
	return f.duplication[i*f.m+j] - f.lines[i].Audience*f.lines[j].Audience
}

// spread is the standard deviation of seeing a line.
func (f *fitter) spread(i int) float64 {
	return math.Sqrt(f.lines[i].Audience * (1 - f.lines[i].Audience))
}

// steepen serves the duplications that no steady chances can give, as between the slots of one evening's television.
// Those correlate two vehicles by at most √(ρᵢρⱼ), so where a pair asks for more, both curves get the same surplus of
// loyalty, which evenly spaced viewing takes back out of r2. A curve that was measured stays as it is.
func (f *fitter) steepen() {
	// That bound is for curves of one shape on one latent normal, which two vehicles never quite have.
	const headroom = 1.25
	for i := 0; i < f.m && f.known > 0 && f.Did(workPerLine); i++ {
		own, surplus := f.lines[i], 0.0
		if own.IsChannel || len(own.Points) > 0 {
			continue
		}
		for j, other := range f.lines {
			phi := f.covariance(i, j) / (f.spread(i) * f.spread(j))
			if !other.IsChannel && phi*phi > own.Loyalty*other.Loyalty {
				surplus = max(surplus, (math.Hypot(own.Loyalty-other.Loyalty, 2*phi)-own.Loyalty-other.Loyalty)/2)
			}
		}
		if surplus *= headroom; surplus > loyaltyRounding {
			f.setHabit(i, newInsertionHabit(own.Audience, own.Loyalty, surplus, usualShape(own.Audience, own.Loyalty, surplus)))
		}
	}
}

func (f *fitter) row(matrix []float64, i int) []float64 { return matrix[i*f.m : (i+1)*f.m] }

func clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}
