package nuts

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/num"
)

// maxDepth bounds a path at 1,023 steps.
const maxDepth = 10

// span is a stretch of a path: the momenta at its ends in the order of travel, their sum over all its states, and
// one state chosen in proportion to density.
type span struct {
	first, last, sum []float64
	chosen           point
	logWeight        float64
}

func (s *span) start(at *state, logWeight float64) {
	if s.sum == nil {
		dim := len(at.x)
		*s = span{first: make([]float64, dim), last: make([]float64, dim), sum: make([]float64, dim), chosen: newPoint(dim)}
	}
	copy(s.first, at.momentum)
	copy(s.last, at.momentum)
	copy(s.sum, at.momentum)
	s.chosen.set(&at.point)
	s.logWeight = logWeight
}

// join appends next, which is spent afterwards, and reports a U-turn: of the whole, or of either part with the
// other's nearest state, which catches a turn that falls on the seam.
func (s *span) join(next *span) (turned bool) {
	turned = turns(s.first, next.last, s.sum, next.sum) ||
		turns(s.first, next.first, s.sum, next.first) || turns(s.last, next.last, s.last, next.sum)
	floats.Add(s.sum, next.sum)
	s.last, next.last = next.last, s.last
	s.logWeight = max(s.logWeight, next.logWeight) + math.Log1p(math.Exp(-math.Abs(s.logWeight-next.logWeight)))
	return turned
}

// turns reports whether either end's momentum points against the sum of the momenta between, which is a + b.
func turns(first, last, a, b []float64) bool {
	return floats.Dot(first, a)+floats.Dot(first, b) <= 0 || floats.Dot(last, a)+floats.Dot(last, b) <= 0
}

// stride is how a transition moves.
type stride struct {
	// size is that of a step, and duration that of the mean glide.
	size, duration float64
	depth, splits  int
}

// outcome is what a transition met on its way.
type outcome struct {
	steps      int
	acceptance float64 // summed over the steps
	diverged   bool
}

// tree grows paths on one goroutine.
type tree struct {
	integrator
	ends  [2]state // backward and forward in time
	path  span
	stack [maxDepth]span
}

func newTree(target Target, m *metric, count func() error) *tree {
	dim := len(m.scales)
	return &tree{
		integrator: integrator{
			target: target, metric: m, count: count,
			velocity: make([]float64, dim), scratch: make([]float64, num.RowLength(dim)), next: newState(dim), check: newState(dim),
		},
		ends: [2]state{newState(dim), newState(dim)},
	}
}

// launch puts s at a point with a fresh momentum.
func (s *state) launch(at *point, rng *rand.Rand) {
	s.set(at)
	for i := range s.momentum {
		s.momentum[i] = rng.NormFloat64()
	}
	s.measure()
}

// transition replaces at by the next draw: it doubles a path through at until it turns back, and chooses a state of
// it, favouring the newer half.
func (t *tree) transition(at *point, how stride, rng *rand.Rand) outcome {
	var met outcome
	back, front := &t.ends[0], &t.ends[1]
	front.launch(at, rng)
	back.set(at)
	copy(back.momentum, front.momentum)
	back.energy = front.energy
	energy, heading := front.energy, 1
	t.path.start(front, 0)
	for depth := range how.depth {
		if side := rng.IntN(2); side != heading {
			heading, how.size = side, -how.size
			t.path.first, t.path.last = t.path.last, t.path.first
		}
		if !t.grow(&t.ends[heading], 1<<depth, how, energy, rng, &met) {
			break
		}
		half := &t.stack[0]
		if rng.Float64() < math.Exp(half.logWeight-t.path.logWeight) {
			t.path.chosen, half.chosen = half.chosen, t.path.chosen
		}
		if t.path.join(half) {
			break
		}
	}
	at.set(&t.path.chosen)
	return met
}

// grow takes a power of two of steps from end and leaves their span in stack[0]. It fails if any part of them turns
// back, diverges or cannot be reversed.
func (t *tree) grow(end *state, steps int, how stride, energy float64, rng *rand.Rand, met *outcome) bool {
	height := 0
	for n := 1; n <= steps; n++ {
		if !t.proceed(end, how, energy, met) {
			return false
		}
		t.stack[height].start(end, energy-end.energy)
		height++
		for pending := n; pending%2 == 0; pending /= 2 {
			height--
			older, newer := &t.stack[height-1], &t.stack[height]
			if older.join(newer) {
				return false
			}
			if rng.Float64() < math.Exp(newer.logWeight-older.logWeight) {
				older.chosen, newer.chosen = newer.chosen, older.chosen
			}
		}
	}
	return true
}
