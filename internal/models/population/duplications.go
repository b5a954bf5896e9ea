package population

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/num"
)

// matched is the miss, in correlation between seeing two lines, at which a duplication counts as met.
const matched = 5e-5

// pairTolerance is the most by which the duplication of a plan of two vehicles is missed.
const pairTolerance = 2e-5

// matchingSteps is how many steps matchDuplications may take. A step costs m² passes over the classes, and the more
// lines there are, the less one pair matters.
func matchingSteps(m int) int { return min(max(160/m, 20), 200_000/m/m) }

// matcher moves the classes along the lines' latent normals until the lines overlap as the survey says.
type matcher struct {
	*fitter
	centred []float64 // line × class: (chance − mean)/spread
	miss    []float64 // pair: the correlation wanted less the present one, 0 where unknown
	scratch []float64
}

// matchDuplications descends on the squared misses. A step moves a class up for each line in proportion to its chances
// for the lines with which that one overlaps too little. Step lengths are those of Barzilai and Borwein (1988).
func (f *fitter) matchDuplications() {
	if f.known == 0 || matchingSteps(f.m) == 0 {
		return
	}
	t := matcher{
		fitter: f, centred: make([]float64, f.m*len(f.weights)), miss: make([]float64, f.m*f.m), scratch: make([]float64, len(f.weights)),
	}
	steps := matchingSteps(f.m)
	// Channels have no non-users to correct for, so the first few steps do nearly all.
	if vehicles := len(slices.DeleteFunc(slices.Clone(f.lines), func(l *Line) bool { return l.IsChannel })); 4*vehicles < f.m {
		steps = min(steps, 3+30/f.m)
	}
	t.descend(steps)
	if f.m == 2 && !f.lines[0].IsChannel && !f.lines[1].IsChannel {
		f.forcePair()
	}
}

// descend leaves the best positions that it meets, since such steps do not improve every time.
func (t *matcher) descend(steps int) {
	stiffness := t.measure()
	if stiffness == 0 {
		return
	}
	length, least := 1/stiffness, math.Inf(1)
	before, best := make([]float64, len(t.miss)), make([]float64, len(t.centred))
	for ; t.Did(stepWork(float64(t.m))); steps-- {
		loss := num.Dot(t.miss, t.miss)
		if loss < least {
			least = loss
			if steps == 0 || floats.Norm(t.miss, math.Inf(1)) < matched {
				return
			}
			for i, positions := range t.positions {
				copy(best[i*len(t.weights):], positions)
			}
		}
		if steps == 0 {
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
	}
	for i, positions := range t.positions {
		copy(positions, best[i*len(t.weights):])
		t.seat(i)
	}
}

func (t *matcher) centredRow(i int) []float64 {
	return t.centred[i*len(t.weights) : (i+1)*len(t.weights)]
}

// measure brings the misses up to date, and returns a bound on how fast a step of unit length changes them.
func (t *matcher) measure() (stiffness float64) {
	for i := range t.m {
		centred := t.centredRow(i)
		t.seats[i].spread(centred, t.seen[i])
		floats.AddConst(-num.Dot(t.weights, centred), centred)
		floats.Scale(1/t.spread(i), centred)
		weighted := floats.MulTo(t.scratch, centred, t.weights)
		stiffness += 2 * num.Dot(weighted, centred)
		for j := range i {
			if wanted := t.covariance(i, j); !math.IsNaN(wanted) {
				miss := wanted/(t.spread(i)*t.spread(j)) - num.Dot(weighted, t.centredRow(j))
				t.miss[i*t.m+j], t.miss[j*t.m+i] = miss, miss
			}
		}
	}
	return stiffness
}

// longestStep bounds how far one step moves a class, in standard deviations.
const longestStep = 0.5

func (t *matcher) step(length float64) {
	for i, positions := range t.positions {
		num.CombineRows(t.scratch, t.row(t.miss, i), t.centred)
		scale := length / t.spread(i)
		for q, push := range t.scratch {
			positions[q] += clamp(scale*push, -longestStep, longestStep)
		}
		t.seat(i)
	}
}

// forcePair closes what is left between two vehicles whose duplication is at or near a bound. It mixes in people who
// see all of a vehicle's insertions or none, arranged to overlap as much, or as little, as the audiences allow.
func (f *fitter) forcePair() {
	a, b := f.lines[0].Audience, f.lines[1].Audience
	first, second := make([]float64, len(f.weights)), make([]float64, len(f.weights))
	f.seats[0].spread(first, f.seen[0])
	f.seats[1].spread(second, f.seen[1])
	present := num.Dot(floats.MulTo(first, first, f.weights), second)
	miss := math.Abs(f.duplication[1]-present) - min(pairTolerance, 0.01*b)
	if !(miss > 0) {
		return
	}
	bound := b
	if f.duplication[1] < present {
		bound = max(0, a-(1-b))
	}
	share := min(1, miss/math.Abs(bound-present))
	thinned := func(weights []float64) []float64 {
		return floats.ScaleTo(make([]float64, len(weights)), 1-share, weights)
	}
	f.weights = append(thinned(f.weights), share*bound, share*(a-bound), share*max(0, b-bound), share*max(0, 1-a-b+bound))
	for i, sees := range [2][]int{{1, 1, 0, 0}, {1, 0, 1, 0}} {
		own, s, audience := f.habits[i].(*insertionHabit), f.seats[i], f.lines[i].Audience
		loyalty, _ := f.lines[i].habit.(*insertionHabit).loyalties()
		h := &insertionHabit{
			weights: append(thinned(own.weights), share*(1-audience), share*audience),
			chance:  slices.Concat(own.chance, []float64{0, 1}), stickiness: slices.Concat(own.stickiness, []float64{0, 0}),
		}
		h.matchRepeats(repeatOf(audience, loyalty))
		f.habits[i] = h
		nodes := [2]int32{s.reserveNode(gridPoints), s.reserveNode(gridPoints + 1)}
		for _, saw := range sees {
			s.node, s.part = append(s.node, nodes[saw]), append(s.part, 0)
		}
	}
}
