package solver

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
)

// Surface returns the outcome of the spends of all cells together, and sets its gradient.
type Surface func(gradient, spends []float64) (float64, error)

// Ascent is the search for cells whose outcomes do not simply add up. It climbs a smooth surface within a polytope,
// by spectral projected gradients (Birgin, Martínez and Raydan, 2000).
type Ascent struct {
	Surface Surface
	// Peaked lists the runs of cells over which the surface may have several peaks.
	Peaked [][]int
	// Hopping is how many more calls of Surface may go into looking for other peaks.
	Hopping int
	// Rugged is set once climbs have ended on peaks of different heights.
	Rugged bool
	// Spends is where the search stands.
	Spends []float64

	*projector
	outcome float64
	// stride is the last step for each unit of slope.
	stride float64
	// evaluations counts the calls of Surface.
	evaluations int
}

const (
	// MostSteps bounds one climb.
	MostSteps = 1000
	// A climb ends when a step promises less than this share of the outcome. One that only explores ends sooner.
	climbSlack, hopSlack = 1e-11, 1e-7
	// A step moves a cell by this many times its size, at most, for each usual unit of its slope.
	shortestStep, longestStep = 1e-9, 1e4
	// A start may take many sweeps. A step that needs many is shortened instead.
	startSweeps, stepSweeps = 3000, 100
)

// NewAscent returns a search that has not started. The polytope may change between its calls.
func NewAscent(p *Polytope, meter *budget.Meter) *Ascent {
	return &Ascent{projector: newProjector(p, meter), Spends: make([]float64, len(p.Cells))}
}

// Start moves to the allowed spends nearest to those wanted. If it finds none, it returns a group that stays unmet.
func (a *Ascent) Start(wanted []float64) (unmet *Group, err error) {
	return a.project(a.Spends, slices.Clone(wanted), a.Scale, 0, startSweeps), a.meter.Err()
}

// Try is Start for a caller who can do without: it gives up soon, and then stays where it was.
func (a *Ascent) Try(wanted []float64) (moved bool, err error) {
	spends := make([]float64, len(wanted))
	if moved = a.project(spends, wanted, a.Scale, 0, 5*stepSweeps) == nil; moved {
		copy(a.Spends, spends)
	}
	return moved, a.meter.Err()
}

// Outcome implements Search.
func (a *Ascent) Outcome() float64 { return a.outcome }

// Total implements Search.
func (a *Ascent) Total() float64 { return floats.Sum(a.Spends) }

// Save implements Search.
func (a *Ascent) Save() (restore func()) {
	spends, outcome := slices.Clone(a.Spends), a.outcome
	return func() { copy(a.Spends, spends); a.outcome = outcome }
}

// MaximizeTotal implements Search.
func (a *Ascent) MaximizeTotal(amount float64) error {
	a.Polytope.Total = Limits{amount, amount}
	if moved, err := a.Try(a.Spends); !moved {
		return err
	}
	return a.maximize(0)
}

// MaximizeAtPrice implements Search.
func (a *Ascent) MaximizeAtPrice(price float64) error {
	a.Polytope.Total = Limits{0, math.Inf(1)}
	return a.maximize(price)
}

func (a *Ascent) profit(price float64) float64 { return a.outcome - price*a.Total() }

// maximize climbs, then starts again from bursts of spend, and keeps what gains. The first few bursts are in all the
// peaked runs at once; if they all lead back, there is one peak. Later ones take the runs in turn.
func (a *Ascent) maximize(price float64) error {
	const firstHops, rounds, sameHeight = 8, 16, 1e-4
	if err := a.Climb(price, climbSlack); err != nil || a.Peaked == nil {
		return err
	}
	random, runs := rand.New(rand.NewPCG(1, 1)), append(slices.Clone(a.Peaked), slices.Concat(a.Peaked...))
	for hop := 0; a.Hopping > 0 && (hop < firstHops || a.Rugged && hop < rounds*len(runs)); hop++ {
		best, restore, before := a.profit(price), a.Save(), a.evaluations
		cells := runs[hop%len(runs)]
		if hop < firstHops {
			cells = runs[len(runs)-1]
		}
		found, err := a.hop(a.bursts(random, cells), price)
		if err != nil {
			return err
		}
		a.Hopping -= a.evaluations - before
		a.Rugged = a.Rugged || found && math.Abs(a.profit(price)-best) > sameHeight*math.Abs(a.outcome)
		if !(a.profit(price) > best) {
			restore()
		}
	}
	return a.Climb(price, climbSlack)
}

// bursts is the spends with a random part of some cells dark, and the others strong.
func (a *Ascent) bursts(random *rand.Rand, cells []int) []float64 {
	wanted, lit := slices.Clone(a.Spends), 0.15+0.85*random.Float64()
	for _, cell := range cells {
		if wanted[cell] = -a.Scale[cell]; random.Float64() < lit {
			wanted[cell] = a.Scale[cell] * (0.5 + random.Float64()) / lit
		}
	}
	return wanted
}

func (a *Ascent) hop(wanted []float64, price float64) (found bool, err error) {
	if moved, err := a.Try(wanted); !moved {
		return false, err
	}
	return true, a.Climb(price, hopSlack)
}

// point is spends with their outcome, their profit and its gradient.
type point struct {
	spends, gradient []float64
	outcome, profit  float64
}

func (a *Ascent) evaluate(p *point, price float64) (err error) {
	a.evaluations++
	p.outcome, err = a.Surface(p.gradient, p.spends)
	p.profit = p.outcome - price*floats.Sum(p.spends)
	floats.AddConst(-price, p.gradient)
	return cmp.Or(err, a.meter.Err())
}

// Climb goes up to the nearest peak of profit, within the total's limits as they stand. It ends when a step promises
// less than slack times the outcome.
func (a *Ascent) Climb(price, slack float64) error {
	// A step need beat only the worst of the last few, and a climb ends after patience steps without a new best.
	const memory, patience = 8, 40
	cells := func() []float64 { return make([]float64, len(a.Spends)) }
	here, there := &point{spends: slices.Clone(a.Spends), gradient: cells()}, &point{spends: cells(), gradient: cells()}
	if err := a.evaluate(here, price); err != nil {
		return err
	}
	a.outcome = here.outcome
	weight, move, recent := cells(), cells(), slices.Repeat([]float64{here.profit}, memory)
	best, step := here.profit, 1.0
	a.stride = math.Inf(1)
	for turn, idle := 0, 0; turn < MostSteps && idle < patience; turn, idle = turn+1, idle+1 {
		rate := a.weigh(weight, here, price)
		if step = a.aim(move, there.spends, here, weight, rate, step); step == 0 {
			break
		}
		enough := slack * (math.Abs(here.outcome) + price*floats.Sum(here.spends))
		promise := floats.Dot(here.gradient, move)
		if !(promise > enough*min(step, 1)) {
			break
		}
		if rose, err := a.advance(there, here, move, price, promise, slices.Min(recent)); err != nil || !rose {
			return err
		}
		if there.profit > best {
			if there.profit > best+enough {
				idle = 0
			}
			best, a.outcome = there.profit, there.outcome
			copy(a.Spends, there.spends)
		}
		step, recent[turn%memory] = spectralStep(here, there, weight, rate), there.profit
		here, there = there, here
	}
	return a.meter.Err()
}

// weigh sets how readily each cell moves, and returns the usual size of a slope. A response bends over a span of
// about the spend itself, so this evens out the curvature.
func (a *Ascent) weigh(weight []float64, at *point, price float64) (rate float64) {
	const leastShare = 0.5
	for cell, spend := range at.spends {
		weight[cell] = spend + leastShare*a.Scale[cell]
		rate += spend * math.Abs(at.gradient[cell]+price)
	}
	if rate /= floats.Sum(at.spends); rate > 0 {
		return max(rate, price)
	}
	return max(floats.Norm(at.gradient, math.Inf(1)), SmallestAmount)
}

// aim sets move to a projected step, and returns its length, which is 0 if none could be found.
func (a *Ascent) aim(move, scratch []float64, from *point, weight []float64, rate, step float64) float64 {
	for ; step >= shortestStep && a.meter.Err() == nil; step /= 8 {
		for cell, slope := range from.gradient {
			// The slope of a root at 0 is infinite, and would leave a projection no digits.
			scratch[cell] = from.spends[cell] + weight[cell]*Limits{-longestStep, longestStep}.Clamp(step*slope/rate)
		}
		carried := step / rate / a.stride
		if a.stride = step / rate; a.project(move, scratch, weight, carried, stepSweeps) == nil {
			floats.Sub(move, from.spends)
			return step
		}
	}
	return 0
}

// advance shortens a move until it ends above floor by a part of what it promised (Armijo's rule).
func (a *Ascent) advance(to, from *point, move []float64, price, promise, floor float64) (rose bool, err error) {
	const part, shortest = 1e-4, 1e-9
	for length := 1.0; length > shortest; {
		for cell, spend := range from.spends {
			to.spends[cell] = a.Cells[cell].Clamp(spend + length*move[cell])
		}
		if err := a.evaluate(to, price); err != nil || to.profit >= floor+part*length*promise {
			return err == nil, err
		}
		// The peak of the parabola through what is known.
		if peak := promise * length / (2 * (promise*length - (to.profit - from.profit))); peak > 0.1 {
			length *= min(peak, 0.5)
		} else {
			length *= 0.1
		}
	}
	return false, nil
}

// spectralStep is the step of Barzilai and Borwein: the inverse of the curvature along the last move.
func spectralStep(from, to *point, weight []float64, rate float64) float64 {
	var length, bend float64
	for cell, w := range weight {
		moved := to.spends[cell] - from.spends[cell]
		length, bend = length+moved*moved/w, bend+moved*(from.gradient[cell]-to.gradient[cell])
	}
	const whereStraight = 100
	if !(bend > 0) {
		return whereStraight
	}
	return Limits{shortestStep, longestStep}.Clamp(rate * length / bend)
}
