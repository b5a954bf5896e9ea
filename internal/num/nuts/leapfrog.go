package nuts

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/num"
)

const (
	// stepTolerance is the change of energy in one step above which the step is split.
	stepTolerance = 2
	// maxSplits is how often a step may be halved.
	maxSplits = 6
	// divergenceLimit is the rise in energy along a path that counts as a divergence, as in Stan.
	divergenceLimit = 1000
	// usualFrequency is that of a coordinate under the metric: 1 for a normal, and more for any other density.
	usualFrequency = 1.05
	// widestTurn is the most that one step turns such a coordinate, in radians.
	widestTurn = 1.5
)

// point is a position with its log density and the metric's force there.
type point struct {
	x, force   []float64
	logDensity float64
}

func newPoint(dim int) point { return point{x: make([]float64, dim), force: make([]float64, dim)} }

func (p *point) set(other *point) {
	copy(p.x, other.x)
	copy(p.force, other.force)
	p.logDensity = other.logDensity
}

// usable reports whether a path can leave the point.
func (p *point) usable() bool { return num.Finite(p.logDensity + floats.Dot(p.force, p.force)) }

// state is a point with a momentum. Its energy is +Inf where the density is not finite.
type state struct {
	point
	momentum []float64
	energy   float64
}

func newState(dim int) state { return state{point: newPoint(dim), momentum: make([]float64, dim)} }

func (s *state) measure() {
	s.energy = floats.Dot(s.momentum, s.momentum)/2 - s.logDensity
	if !num.Finite(s.energy) {
		s.energy = math.Inf(1)
	}
}

// integrator follows Hamilton's equations on one goroutine.
type integrator struct {
	target Target
	metric *metric
	// count is told of each gradient, and ends the run by returning an error.
	count func() error
	err   error

	velocity, scratch []float64
	next, check       state
	// kick and drift are the shears of the last size.
	size, kick, drift float64
}

// evaluate completes a point from its position.
func (in *integrator) evaluate(p *point) {
	if in.err == nil {
		in.err = in.count()
	}
	if in.err != nil {
		p.logDensity = math.NaN()
		return
	}
	p.logDensity = in.target.LogDensity(p.x, p.force)
	in.metric.force(p.force, in.scratch)
}

// shears returns the two lengths of a leapfrog. Any pair is reversible and keeps volume. Plain leapfrog's, size/2 and size,
// lose energy in every coordinate, so that many coordinates force short steps. These make the exact rotation that a
// normal of the usual frequency goes through, and only what differs from that loses any. They would stop a chain
// that is still falling towards the bulk of the density, whose fall they turn into too much speed.
func (in *integrator) shears(size float64) (kick, drift float64) {
	if !in.metric.settled {
		return size / 2, size
	}
	if length := math.Abs(size); length != in.size {
		angle := min(length*usualFrequency, widestTurn)
		in.size, in.kick, in.drift = length, math.Tan(angle/2)/usualFrequency, math.Sin(angle)/usualFrequency
	}
	return math.Copysign(in.kick, size), math.Copysign(in.drift, size)
}

// leapfrog takes 2^splits equal steps that add up to size, and returns how far the energy moved.
func (in *integrator) leapfrog(to, from *state, size float64, splits int) float64 {
	start := from.energy
	kick, drift := in.shears(size / float64(int(1)<<splits))
	for range 1 << splits {
		floats.AddScaledTo(to.momentum, from.momentum, kick, from.force)
		in.metric.velocity(in.velocity, to.momentum, in.scratch)
		floats.AddScaledTo(to.x, from.x, drift, in.velocity)
		in.evaluate(&to.point)
		if !num.Finite(to.logDensity) {
			break
		}
		floats.AddScaled(to.momentum, kick, to.force)
		from = to
	}
	to.measure()
	return math.Abs(to.energy - start)
}

// step moves s by size. Where the density curves too sharply for one leapfrog, it takes the fewest halvings, up to
// limit, that keep the energy, as in WALNUTS (Bou-Rabee, Carpenter, Kleppe and Liu, 2025). The step is reversible,
// and may be used, only if the way back needs just as many.
func (in *integrator) step(s *state, size float64, limit int) (reversible bool) {
	splits := 0
	for in.leapfrog(&in.next, s, size, splits) > stepTolerance && splits < limit {
		splits++
	}
	*s, in.next = in.next, *s
	if math.IsInf(s.energy, 1) {
		return true
	}
	for fewer := splits - 1; fewer >= 0; fewer-- {
		if in.leapfrog(&in.check, s, -size, fewer) <= stepTolerance {
			return false
		}
	}
	return true
}

// proceed takes the next step of a path that started with that energy, and reports whether the path may go on.
func (in *integrator) proceed(end *state, how stride, energy float64, met *outcome) bool {
	reversible := in.step(end, how.size, how.splits)
	met.steps++
	met.acceptance += math.Exp(min(energy-end.energy, 0))
	met.diverged = reversible && end.energy-energy > divergenceLimit
	return reversible && !met.diverged
}
