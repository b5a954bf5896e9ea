package solver

import (
	"cmp"
	"math"
	"slices"

	"reachmix/internal/budget"
)

const (
	// optimalityGap is the share of the outcome that a search for a better peak may leave unexplored.
	optimalityGap = 1e-7
	// branchingWork is where that search stops anyway, with its best so far: a few tenths of a second.
	branchingWork = 3e8
	// A bound needs the split only to one part in roughSteps; its polish starts at one part in polishSteps.
	roughSteps, polishSteps = 1 << 26, 1 << 18
)

// SplitCost is that of meeting the limits of so many channels and geos, and maximising so many times.
func SplitCost(channels, geos int, maxima float64) budget.Cost {
	const phases = 60
	arcs := float64((channels + 1) * (geos + 1))
	climb := phases * arcs * (4*pricingWork + 2*relaxationWork*arcs)
	// Meeting the limits can take as much again as a maximum.
	return budget.Cost{Work: climb, WorstWork: 2 * maxima * (pushesPerArc*climb + branchingWork)}
}

// region is the splits that keep each outlet within a range, with the best of them under the curves' envelopes.
type region struct {
	ranges []outletRange
	flows  []int64
	// bound is that best profit. No split in the region makes more under the curves themselves.
	bound float64
	// loosest is the outlet whose envelope is furthest above its curve there.
	loosest int
}

type outletRange struct {
	lower, upper int64
	envelope     *envelope
}

// maximize moves to the split with the most profit: the outcome less price times the total.
//
// Concave curves have one peak, which a climb finds. S-shaped ones have many, so it branches and bounds on their
// concave envelopes (Udell and Boyd, "Maximizing a sum of sigmoids"), then climbs the best peak found.
func (s *Split) maximize(price float64) error {
	s.clearRates()
	s.totalArc().rate = func(_, _ int64) float64 { return -price }
	whole := make([]outletRange, len(s.Outlets))
	for i := range whole {
		whole[i] = s.newRange(i, s.arcs[i].lower, s.arcs[i].upper)
		if err := s.meter.Err(); err != nil {
			return err
		}
	}
	search := peakSearch{Split: s, price: price, best: math.Inf(-1), bestFlows: s.flows()}
	if err := search.run(whole); err != nil {
		return err
	}
	s.setFlows(search.bestFlows)
	for i, o := range s.Outlets {
		s.follow(i, o.Curve, whole[i])
	}
	err := s.climb(s.scale/polishSteps, 1)
	if search.profit() < search.best-optimalityGap*search.size {
		s.setFlows(search.bestFlows)
	}
	s.Doubt = 0
	for _, r := range search.open {
		s.Doubt = max(s.Doubt, (r.bound-search.profit())/search.size)
	}
	return err
}

// peakSearch is the state of one branch and bound.
type peakSearch struct {
	*Split
	price float64
	open  []region
	// best is the most profit so far, made by bestFlows, and size their outcome.
	best, size float64
	bestFlows  []int64
}

func (p *peakSearch) profit() float64 { return p.Outcome() - p.price*p.Total() }

// run halves the region with the highest bound, at its loosest outlet, until none can beat the best split.
func (p *peakSearch) run(whole []outletRange) error {
	if err := p.explore(whole, p.flows(), p.totalArc().upper); err != nil {
		return err
	}
	for start := p.work; len(p.open) > 0 && p.work-start < branchingWork; {
		r := p.open[len(p.open)-1]
		if p.open = p.open[:len(p.open)-1]; r.loosest == none || r.bound <= p.best+optimalityGap*p.size {
			continue
		}
		old, cut := r.ranges[r.loosest], r.flows[r.loosest]
		for _, half := range []outletRange{p.newRange(r.loosest, old.lower, cut), p.newRange(r.loosest, cut, old.upper)} {
			ranges := slices.Clone(r.ranges)
			ranges[r.loosest] = half
			if err := p.explore(ranges, r.flows, min(half.upper-half.lower, p.scale)); err != nil {
				return err
			}
		}
	}
	return nil
}

// explore climbs the envelopes over some ranges, from flows that are within them, and files the region by its bound.
func (p *peakSearch) explore(ranges []outletRange, flows []int64, longest int64) error {
	p.setFlows(flows)
	for i, within := range ranges {
		p.follow(i, within.envelope, within)
	}
	if err := p.climb(longest, max(p.scale/roughSteps, 1)); err != nil {
		return err
	}
	r, widest := region{ranges: ranges, flows: p.flows(), bound: p.profit(), loosest: none}, 0.0
	if r.bound > p.best {
		p.best, p.size, p.bestFlows = r.bound, math.Abs(p.Outcome()), r.flows
	}
	for i, within := range ranges {
		spend := p.money(r.flows[i])
		gap := within.envelope.Value(spend) - p.Outlets[i].Curve.Value(spend)
		if r.bound += gap; gap > widest && within.lower < r.flows[i] && r.flows[i] < within.upper {
			r.loosest, widest = i, gap
		}
	}
	at, _ := slices.BinarySearchFunc(p.open, r.bound, func(other region, bound float64) int { return cmp.Compare(other.bound, bound) })
	p.open = slices.Insert(p.open, at, r)
	return nil
}

func (s *Split) newRange(outlet int, lower, upper int64) outletRange {
	s.did(envelopeWork)
	return outletRange{lower, upper, newEnvelope(s.Outlets[outlet].Curve, s.money(lower), s.money(upper))}
}

// follow makes an outlet's arc gain by a curve, within a range.
func (s *Split) follow(outlet int, c Curve, within outletRange) {
	a := &s.arcs[outlet]
	a.lower, a.upper = within.lower, within.upper
	// The slope at the middle of a step, unlike a difference of values, keeps its digits when the step is short.
	a.rate = func(start, step int64) float64 { return c.Slope((float64(start) + float64(step)/2) / s.perMoney) }
}

// MaximizeAtPrice is maximize over every total that the limits allow.
func (s *Split) MaximizeAtPrice(price float64) error {
	s.freeTotal()
	return s.maximize(price)
}

// MaximizeTotal is maximize for a total that the limits allow.
func (s *Split) MaximizeTotal(amount float64) error {
	if _, err := s.HoldTotal(amount); err != nil {
		return err
	}
	return s.maximize(0)
}

// Save implements Search.
func (s *Split) Save() (restore func()) {
	flows := s.flows()
	return func() { s.setFlows(flows) }
}
