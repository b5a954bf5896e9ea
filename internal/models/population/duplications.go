package population

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/num"
)

// matched is the miss, in correlation between two vehicles' insertions, at which a duplication counts as met.
const matched = 1e-6

// pairTolerance is the most by which the duplication of a plan of two vehicles is missed.
const pairTolerance = 2e-5

// matchingSteps is how many steps matchDuplications may take. A step costs m² passes over the classes, and the more
// vehicles there are, the less one pair matters.
func matchingSteps(m int) int { return min(160/min(m, 8), 200_000/m/m) }

// matcher moves the chances of the classes until the vehicles overlap as the survey says.
type matcher struct {
	*fitter
	spread  []float64 // of seeing each vehicle: √(r(1 − r))
	centred []float64 // vehicle × class: (chance − mean)/spread
	miss    []float64 // pair: the correlation wanted less the present one, 0 where unknown
	scratch []float64
}

// matchDuplications descends on the squared misses. A step raises a class's odds for each vehicle in proportion to
// its chances for the vehicles with which that one overlaps too little, which is the least change in relative entropy.
// Step lengths are those of Barzilai and Borwein (1988).
func (f *fitter) matchDuplications(check checker) error {
	steps := matchingSteps(f.m)
	if f.m < 2 || steps == 0 {
		return nil
	}
	t := matcher{
		fitter: f, spread: make([]float64, f.m), centred: make([]float64, f.m*len(f.weights)),
		miss: make([]float64, f.m*f.m), scratch: make([]float64, len(f.weights)),
	}
	for i, r := range f.audience {
		t.spread[i] = math.Sqrt(r * (1 - r))
	}
	if err := t.descend(steps, check); err != nil {
		return err
	}
	for i, r := range f.audience {
		matchAudience(f.habits[i].chance, f.weights, r)
	}
	if f.m == 2 {
		f.forcePair()
	}
	return nil
}

// descend leaves the best chances that it meets, since such steps do not improve every time.
func (t *matcher) descend(steps int, check checker) error {
	stiffness := t.measure()
	if stiffness == 0 {
		return nil
	}
	length, least := 1/stiffness, math.Inf(1)
	before, best := make([]float64, len(t.miss)), make([]float64, len(t.centred))
	for ; ; steps-- {
		if loss := num.Dot(t.miss, t.miss); loss < least {
			least = loss
			for i := range t.habits {
				copy(best[i*classes:], t.habits[i].chance)
			}
		}
		if steps == 0 || least < matched*matched {
			break
		}
		copy(before, t.miss)
		t.step(length)
		t.measure()
		var along, change float64
		for pair, miss := range before {
			along += miss * (miss - t.miss[pair])
			change += (miss - t.miss[pair]) * (miss - t.miss[pair])
		}
		if along > 0 {
			length *= min(along/change, 8)
		} else {
			length /= 4
		}
		if err := check(); err != nil {
			return err
		}
	}
	for i := range t.habits {
		copy(t.habits[i].chance, best[i*classes:])
	}
	return nil
}

// forcePair closes what is left between two vehicles whose duplication is at or near a bound. It mixes in people who
// see all of a vehicle's insertions or none, arranged to overlap as much, or as little, as the audiences allow.
func (f *fitter) forcePair() {
	a, b := f.audience[0], f.audience[1]
	present := overlap(f.weights, f.habits[0].chance, f.habits[1].chance)
	miss := math.Abs(f.duplication[1]-present) - min(pairTolerance, 0.01*b)
	if !(miss > 0) {
		return
	}
	bound := b
	if f.duplication[1] < present {
		bound = max(0, a-(1-b))
	}
	share := min(1, miss/math.Abs(bound-present))
	floats.Scale(1-share, f.weights)
	f.nonUsers *= 1 - share
	f.weights = append(f.weights, share*bound, share*(a-bound), share*max(0, b-bound), share*max(0, 1-a-b+bound))
	for i, chances := range [2][]float64{{1, 1, 0, 0}, {1, 0, 1, 0}} {
		f.habits[i].chance = append(f.habits[i].chance, chances...)
		f.habits[i].stickiness = append(f.habits[i].stickiness, 0, 0, 0, 0)
	}
}

// overlap is the share that sees one insertion of each of two vehicles.
func overlap(weights, first, second []float64) (share float64) {
	for q, weight := range weights {
		share += weight * first[q] * second[q]
	}
	return share
}

func (t *matcher) centredRow(i int) []float64 {
	return t.centred[i*len(t.weights) : (i+1)*len(t.weights)]
}

// measure brings the misses up to date, and returns a bound on how fast a step of unit length changes them.
func (t *matcher) measure() (stiffness float64) {
	for i, r := range t.audience {
		chance, centred := t.habits[i].chance, t.centredRow(i)
		mean, scale := num.Dot(t.weights, chance), 1/t.spread[i]
		weights, weighted := t.weights[:len(chance)], t.scratch[:len(chance)]
		for q, p := range chance {
			x := (p - mean) * scale
			centred[q], weighted[q] = x, x*weights[q]
		}
		stiffness += 2 * num.Dot(weighted, centred)
		for j, duplication := range t.row(t.duplication, i)[:i] {
			if !math.IsNaN(duplication) {
				miss := (duplication-r*t.audience[j])/(t.spread[i]*t.spread[j]) - num.Dot(weighted, t.centredRow(j))
				t.miss[i*t.m+j], t.miss[j*t.m+i] = miss, miss
			}
		}
	}
	return stiffness
}

// step moves the log odds of every chance, by at most about 1, and steers each mean back to its audience.
func (t *matcher) step(length float64) {
	for i, r := range t.audience {
		chance := t.habits[i].chance
		weights, push := t.weights[:len(chance)], t.scratch[:len(chance)]
		num.CombineRows(push, t.row(t.miss, i), t.centred)
		scale := length / t.spread[i]
		var mean, drift, slope float64
		for q, p := range chance {
			x := clamp(scale*push[q], -1, 1)
			push[q] = x
			mean += weights[q] * p
			drift += weights[q] * p * (1 - p) * x
			slope += weights[q] * p * (1 - p)
		}
		if slope == 0 {
			continue
		}
		level := clamp((r-mean-drift)/slope, -0.75, 0.75)
		for q, p := range chance {
			// (2 + x)/(2 − x) stands in for exp(x).
			x := push[q] + level
			raised := p * (2 + x)
			chance[q] = raised / (raised + (1-p)*(2-x))
		}
	}
}
