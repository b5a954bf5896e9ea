// Package betabinomial holds the Beta-Binomial family with its two limits, and fits it to a reach or to an
// effective reach. Each person has a steady chance of seeing an insertion, and those chances follow a Beta law.
package betabinomial

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/num"
)

// Kind is the member of the family: the interior, or one of its limits.
type Kind string

// The kinds.
const (
	Interior       Kind = "beta_binomial"
	BinomialLimit  Kind = "binomial_limit"  // everyone has the same chance
	PolarizedLimit Kind = "polarized_limit" // a person sees every insertion or none
)

// limitTolerance is how near a limit the data may be before rounding would decide α and β.
const limitTolerance = 1e-9

// Shape is the law of the chances. Alpha and Beta are infinite in the binomial limit and 0 in the polarized one.
type Shape struct {
	Alpha num.Float `json:"alpha"`
	Beta  num.Float `json:"beta"`
	Mean  float64   `json:"mean_probability"`
	Kind  Kind      `json:"fit_type"`
}

// Binomial is the limit in which insertions are independent.
func Binomial(mean float64) Shape {
	return Shape{Alpha: num.Float(math.Inf(1)), Beta: num.Float(math.Inf(1)), Mean: mean, Kind: BinomialLimit}
}

// Polarized is the limit in which every insertion reaches the same people.
func Polarized(mean float64) Shape { return Shape{Mean: mean, Kind: PolarizedLimit} }

func concentrated(mean, concentration float64) Shape {
	return Shape{Alpha: num.Float(concentration * mean), Beta: num.Float(concentration * (1 - mean)), Mean: mean, Kind: Interior}
}

// FromReach matches the reach after one insertion, r1 > 0, and after two. There is no shape when r2 is above what
// independent insertions reach.
func FromReach(r1, r2 float64) (shape Shape, exists bool) {
	variance := r1 * (1 - r1)
	switch loyalty := (2*r1 - r1*r1 - r2) / variance; {
	case r1 >= 1:
		return Binomial(1), true
	case loyalty < -limitTolerance:
		return Shape{}, false
	case loyalty < limitTolerance:
		return Binomial(r1), true
	case (r2-r1)/variance < limitTolerance:
		return Polarized(r1), true
	default:
		return concentrated(r1, (r2-r1)/variance/loyalty), true
	}
}

// Loyalty is the correlation between seeing one insertion and seeing another.
func (s Shape) Loyalty() float64 { return 1 / (1 + float64(s.Alpha+s.Beta)) }

// Given is the shape among those who saw one insertion, or among those who missed it.
func (s Shape) Given(saw bool) Shape {
	if s.Kind == BinomialLimit {
		return s
	}
	if saw {
		s.Alpha++
	} else {
		s.Beta++
	}
	s.Mean = float64(s.Alpha / (s.Alpha + s.Beta))
	return s
}

// SeesAll is the share that sees every one of n insertions.
func (s Shape) SeesAll(n int) float64 {
	loyalty := s.Loyalty()
	above, below := s.Mean, 1.0
	for j := 1.0; j < float64(n); j++ {
		above *= (1-loyalty)*s.Mean + j*loyalty
		below *= 1 - loyalty + j*loyalty
	}
	return above / below
}

// Probabilities are those of 0 to n contacts from n insertions.
func (s Shape) Probabilities(n int) []float64 {
	first, window := s.Window(n, 1e-300)
	if len(window) == n+1 {
		return window
	}
	probabilities := make([]float64, n+1)
	copy(probabilities[first:], window)
	return probabilities
}

// Window is the run of Probabilities from level first, without the ends that are under floor·min(1, n·Mean).
// It steps outwards from the mean by the ratio of neighbours: differences of log-gamma lose digits near the binomial limit.
func (s Shape) Window(n int, floor float64) (first int, window []float64) {
	if s.Kind == PolarizedLimit {
		window = make([]float64, n+1)
		window[0] = 1 - s.Mean
		window[n] += s.Mean
		return 0, window
	}
	alpha, beta, spread, trials := float64(s.Alpha), float64(s.Beta), 1.0, float64(n)
	if s.Kind == BinomialLimit {
		alpha, beta, spread = s.Mean, 1-s.Mean, 0
	}
	// The probability of x+1 over that of x is up/down.
	ratio := func(level int) (up, down float64) {
		x := float64(level)
		return (trials - x) * (alpha + spread*x), (x + 1) * (beta + spread*(trials-1-x))
	}
	const leastNormal = 0x1p-1022 // below it a product can round to itself and never fade
	floor = max(floor*min(1, trials*s.Mean), leastNormal)
	centre := int(math.Round(trials * s.Mean))
	room := n + 1 // the tails of an interior shape fade slowly, and a growing list would be moved many times
	if s.Kind == BinomialLimit {
		room = min(room, 256)
	}
	window = append(make([]float64, 0, room), 1)
	first = centre
	for weight := 1.0; first > 0; first-- {
		up, down := ratio(first - 1)
		if weight *= down / up; weight < floor {
			break
		}
		window = append(window, weight)
	}
	slices.Reverse(window)
	for weight, level := 1.0, centre; level < n; level++ {
		up, down := ratio(level)
		if weight *= up / down; weight < floor {
			break
		}
		window = append(window, weight)
	}
	floats.Scale(1/floats.Sum(window), window)
	return first, window
}
