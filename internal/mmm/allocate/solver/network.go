package solver

import (
	"math"

	"reachmix/internal/budget"
)

// network is a circulation whose arcs gain by the flow that they carry. Flows are whole numbers, so that sums hold
// exactly and a flow can land on its bound.
//
// It is climbed by capacity scaling (Ahuja, Magnanti and Orlin, Network Flows): flow is pushed round
// gaining cycles in steps that halve. With concave gains, that ends at the best circulation.
type network struct {
	arcs  []arc
	nodes []node
	meter *budget.Meter
	// work is all that the meter has been told of.
	work float64
}

type arc struct {
	from, to           int
	flow, lower, upper int64
	// rate is the gain per unit between the flows start and start + step. Nil gains nothing.
	rate func(start, step int64) float64
	// ahead and behind are the gains per unit of one step up and one down, and −Inf past a bound.
	ahead, behind float64
}

// node holds the state of a Bellman–Ford search for the most gainful paths.
type node struct {
	gain float64
	// via is the arc that the best path arrives by, or none; backwards says that it runs against the arc.
	via       int
	backwards bool
	walk      int
}

const (
	none = -1
	// gainNoise is the relative gain below which a path is no better.
	gainNoise = 1e-13
	// pushesPerArc is more than one size of step needs under concave gains.
	pushesPerArc = 16
	// mostRetreats bounds how often a climb returns to longer steps, which gains that are not concave can call for.
	mostRetreats = 40

	relaxationWork = 4
	pricingWork    = 250
)

func (n *network) flows() []int64 {
	flows := make([]int64, len(n.arcs))
	for i := range n.arcs {
		flows[i] = n.arcs[i].flow
	}
	return flows
}

func (n *network) setFlows(flows []int64) {
	for i, flow := range flows {
		n.arcs[i].flow = flow
	}
}

// climb improves the circulation, within the bounds, in steps from longest down to shortest.
func (n *network) climb(longest, shortest int64) error {
	for step, retreats := max(longest, shortest), 0; step >= shortest; {
		settled, err := n.pushRoundCycles(step)
		switch {
		case err != nil:
			return err
		case !settled && retreats < mostRetreats && step < math.MaxInt64/16:
			step, retreats = 4*step, retreats+1
		case step == shortest:
			return nil
		default:
			step = max(step/2, shortest)
		}
	}
	return nil
}

// pushRoundCycles takes steps of one size, and reports whether it ran out of cycles rather than of patience.
func (n *network) pushRoundCycles(step int64) (settled bool, err error) {
	for i := range n.arcs {
		n.price(&n.arcs[i], step)
	}
	for i := range n.nodes {
		n.nodes[i] = node{via: none}
	}
	for pushes := 0; pushes <= pushesPerArc*len(n.arcs) && !settled; {
		settled = !n.relax()
		if start := n.findCycle(); start != none {
			n.push(start, step)
			pushes++
		}
		if err := n.meter.Err(); err != nil {
			return false, err
		}
	}
	return settled, nil
}

func (n *network) did(work float64) {
	n.work += work
	n.meter.Spent(work)
}

func (n *network) price(a *arc, step int64) {
	a.ahead, a.behind = math.Inf(-1), math.Inf(-1)
	rate := a.rate
	if rate == nil {
		rate = func(_, _ int64) float64 { return 0 }
	} else {
		n.did(pricingWork)
	}
	if a.upper-a.flow >= step {
		a.ahead = rate(a.flow, step)
	}
	if a.flow-a.lower >= step {
		// On a convex stretch, up and down again would look like a gain. Overstating the loss rules that out.
		a.behind = -max(rate(a.flow-step, step), a.ahead)
	}
}

// relax extends every path by one arc where that gains, and reports whether any did.
func (n *network) relax() (improved bool) {
	extend := func(from, to, via int, backwards bool, gain float64) {
		start, end := n.nodes[from].gain, &n.nodes[to]
		if total := start + gain; total > end.gain && total-end.gain > gainNoise*(math.Abs(start)+math.Abs(gain)) {
			end.gain, end.via, end.backwards, improved = total, via, backwards, true
		}
	}
	for i := range n.arcs {
		extend(n.arcs[i].from, n.arcs[i].to, i, false, n.arcs[i].ahead)
	}
	for i := len(n.arcs) - 1; i >= 0; i-- {
		extend(n.arcs[i].to, n.arcs[i].from, i, true, n.arcs[i].behind)
	}
	n.did(relaxationWork * float64(len(n.arcs)+len(n.nodes)))
	return improved
}

// before is the node that the best path to a node comes from.
func (n *network) before(at int) int {
	switch arrival := n.nodes[at]; {
	case arrival.via == none:
		return none
	case arrival.backwards:
		return n.arcs[arrival.via].to
	default:
		return n.arcs[arrival.via].from
	}
}

// findCycle returns a node whose best path leads round to itself, or none. Such a cycle gains.
func (n *network) findCycle() int {
	for i := range n.nodes {
		n.nodes[i].walk = none
	}
	for start := range n.nodes {
		at := start
		for ; at != none && n.nodes[at].walk == none; at = n.before(at) {
			n.nodes[at].walk = start
		}
		if at != none && n.nodes[at].walk == start {
			return at
		}
	}
	return none
}

// push sends one step round the cycle through start, and forgets the paths, whose prices it has changed.
func (n *network) push(start int, step int64) {
	for at, done := start, false; !done; done = at == start {
		a := &n.arcs[n.nodes[at].via]
		if n.nodes[at].backwards {
			a.flow -= step
		} else {
			a.flow += step
		}
		n.price(a, step)
		at = n.before(at)
	}
	for i := range n.nodes {
		n.nodes[i].via = none
	}
}
