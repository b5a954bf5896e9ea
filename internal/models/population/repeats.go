package population

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/num"
)

// mostStickiness keeps the Beta-Binomial's parameters above zero.
const mostStickiness = 1 - 1e-12

// matchAudience multiplies the odds of every chance by one factor, so that their mean is the audience.
func matchAudience(chance, weights []float64, audience float64) {
	factor := 1.0
	for range 200 {
		var mean, slope float64
		for q, p := range chance {
			p = p * factor / (1 - p + p*factor)
			chance[q] = p
			mean += weights[q] * p
			slope += weights[q] * p * (1 - p)
		}
		if math.Abs(audience-mean) <= 1e-14*audience || slope == 0 {
			return
		}
		factor = math.Exp(clamp((audience-mean)/slope, -2, 2))
	}
}

// matchFigures makes the audience and the loyalty exact.
func (h *insertionHabit) matchFigures(audience, loyalty float64) {
	repeat := repeatOf(audience, loyalty)
	matchAudience(h.chance, h.weights, audience)
	h.trim(repeat)
	h.flatten(audience, repeat)
	h.matchRepeats(repeat)
}

// repeatOf is the share that sees two insertions running: 2·r1 − r2.
func repeatOf(audience, loyalty float64) float64 { return audience * (audience + loyalty*(1-audience)) }

// fewestRepeats is the least share that can see two insertions running, in a kind with this chance.
func fewestRepeats(chance float64) float64 { return max(0, 2*chance-1) }

// trim moves chance from the kinds above a half, whose repeats cannot be avoided, to those below it, until regular
// viewing can bring the repeats down to the target. That costs the duplications far less than flatten does.
func (h *insertionHabit) trim(repeat float64) {
	roomOf := func(p float64) float64 { return p * max(0, 1-2*p) } // never takes a kind past a half
	var fewest, room float64
	for q, p := range h.chance {
		fewest += h.weights[q] * fewestRepeats(p)
		room += h.weights[q] * roomOf(p)
	}
	moved := min((fewest-max(0, repeat))/2, room)
	if moved <= 0 {
		return
	}
	for q, p := range h.chance {
		h.chance[q] += moved * (roomOf(p)/room - fewestRepeats(p)/fewest)
	}
}

// flatten draws all chances toward the audience, where trim ran out of room.
func (h *insertionHabit) flatten(audience, repeat float64) {
	// The fewest repeats are convex and piecewise linear in the factor, so Newton's steps reach the root from above.
	for range 50 {
		var fewest, slope float64
		for q, p := range h.chance {
			if p > 0.5 {
				fewest += h.weights[q] * fewestRepeats(p)
				slope += h.weights[q] * 2 * (p - audience)
			}
		}
		if fewest <= repeat*(1+1e-14) || slope <= 0 {
			return
		}
		floats.Scale(max(0, 1-(fewest-repeat)/slope), h.chance)
		floats.AddConst(audience-num.Dot(h.weights, h.chance), h.chance)
	}
}

// matchRepeats sets the behaviour within kinds so that a share repeat sees two insertions running: stickiness
// where the chances alone give too few, and regular viewing where they give too many.
func (h *insertionHabit) matchRepeats(repeat float64) {
	h.regular = 0
	var steady, fewest, sticky, room float64
	for q, p := range h.chance {
		steady += h.weights[q] * p * p
		fewest += h.weights[q] * fewestRepeats(p)
		sticky += h.weights[q] * p * (1 - p) * h.stickiness[q]
		room += h.weights[q] * p * (1 - p)
	}
	switch need := repeat - steady; {
	case need <= 0:
		clear(h.stickiness)
		if steady > fewest {
			h.regular = min(1, -need/(steady-fewest))
		}
	case need <= sticky:
		floats.Scale(need/sticky, h.stickiness)
	case need < room:
		loosening := (room - need) / (room - sticky)
		floats.Scale(loosening, h.stickiness)
		floats.AddConst(1-loosening, h.stickiness)
	default:
		floats.AddConst(1, h.stickiness)
	}
	for q, s := range h.stickiness {
		h.stickiness[q] = clamp(s, 0, mostStickiness)
	}
}
