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

// matchLoyalties makes each vehicle's repeats exact. Only between two vehicles, where every duplication is met, may a
// duplication that contradicts the loyalties prevail over them.
func (f *fitter) matchLoyalties(check checker) error {
	for i := range f.habits {
		h := &f.habits[i]
		if f.m != 2 || math.IsNaN(f.duplication[1]) {
			h.trim(f.weights, f.repeat[i])
			h.flatten(f.weights, f.audience[i], f.repeat[i])
		}
		h.matchRepeats(f.weights, f.repeat[i])
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

// fewestRepeats is the least share that can see two insertions running, in a class with this chance.
func fewestRepeats(chance float64) float64 { return max(0, 2*chance-1) }

// trim moves chance from the classes above a half, whose repeats cannot be avoided, to those below it, until regular
// viewing can bring the repeats down to the target. That costs the duplications far less than flatten does.
func (h *habit) trim(weights []float64, repeat float64) {
	roomOf := func(p float64) float64 { return p * max(0, 1-2*p) } // never takes a class past a half
	var fewest, room float64
	for q, p := range h.chance {
		fewest += weights[q] * fewestRepeats(p)
		room += weights[q] * roomOf(p)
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
func (h *habit) flatten(weights []float64, audience, repeat float64) {
	// The fewest repeats are convex and piecewise linear in the factor, so Newton's steps reach the root from above.
	for range 50 {
		var fewest, slope float64
		for q, p := range h.chance {
			if p > 0.5 {
				fewest += weights[q] * fewestRepeats(p)
				slope += weights[q] * 2 * (p - audience)
			}
		}
		if fewest <= repeat*(1+1e-14) || slope <= 0 {
			return
		}
		floats.Scale(max(0, 1-(fewest-repeat)/slope), h.chance)
		floats.AddConst(audience-num.Dot(weights, h.chance), h.chance)
	}
}

// matchRepeats sets the behaviour within classes so that a share repeat sees two insertions running: stickiness
// where the chances alone give too few, and regular viewing where they give too many.
func (h *habit) matchRepeats(weights []float64, repeat float64) {
	var steady, fewest, sticky, room float64
	for q, p := range h.chance {
		steady += weights[q] * p * p
		fewest += weights[q] * fewestRepeats(p)
		sticky += weights[q] * p * (1 - p) * h.stickiness[q]
		room += weights[q] * p * (1 - p)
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
