package allocate

import (
	"math"
	"slices"

	"reachmix/internal/num"
)

const (
	// optimalityGap is the share of the outcome that a search for a better peak may leave unexplored.
	optimalityGap = 1e-7
	// branchingWork is where that search stops anyway, with its best so far: a few tenths of a second.
	branchingWork = 3e8
	// A bound needs the split only to one part in roughSteps; its polish starts at one part in polishSteps.
	roughSteps, polishSteps = 1 << 26, 1 << 18
	// mostTrials bounds the totals, or the prices, tried for a target ROI.
	mostTrials = 60
)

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
// concave envelopes (Udell and Boyd, 2013, "Maximizing a sum of sigmoids"), then climbs the best peak found.
func (s *split) maximize(price float64) error {
	s.clearRates()
	s.totalArc().rate = func(_, _ int64) float64 { return -price }
	profit := func() float64 { return s.outcome() - price*s.total() }
	whole := make([]outletRange, len(s.outlets))
	for i := range whole {
		whole[i] = s.newRange(i, s.arcs[i].lower, s.arcs[i].upper)
	}

	var open []region
	best, bestFlows, tolerance := math.Inf(-1), s.flows(), 0.0
	explore := func(ranges []outletRange, flows []int64, longest int64) error {
		r, err := s.bound(ranges, flows, longest, price)
		if made := profit(); made > best {
			best, bestFlows, tolerance = made, r.flows, optimalityGap*math.Abs(s.outcome())
		}
		open = append(open, r)
		return err
	}
	if err := explore(whole, bestFlows, s.totalArc().upper); err != nil {
		return err
	}
	for start := s.work; len(open) > 0 && s.work-start < branchingWork; {
		at := 0
		for i := range open {
			if open[i].bound > open[at].bound {
				at = i
			}
		}
		r := open[at]
		if open = slices.Delete(open, at, at+1); r.bound <= best+tolerance {
			break
		}
		if r.loosest == none {
			continue
		}
		old, cut := r.ranges[r.loosest], r.flows[r.loosest]
		for _, half := range []outletRange{s.newRange(r.loosest, old.lower, cut), s.newRange(r.loosest, cut, old.upper)} {
			ranges := slices.Clone(r.ranges)
			ranges[r.loosest] = half
			if err := explore(ranges, r.flows, min(half.upper-half.lower, s.scale)); err != nil {
				return err
			}
		}
	}

	s.setFlows(bestFlows)
	for i, o := range s.outlets {
		s.follow(i, o.curve, whole[i])
	}
	err := s.climb(s.scale/polishSteps, 1)
	if profit() < best-tolerance {
		s.setFlows(bestFlows)
	}
	return err
}

func (s *split) newRange(outlet int, lower, upper int64) outletRange {
	s.work += envelopeSamples * pricingWork
	return outletRange{lower, upper, newEnvelope(s.outlets[outlet].curve, s.money(lower), s.money(upper))}
}

// follow makes an outlet's arc gain by a curve, within a range.
func (s *split) follow(outlet int, c curve, within outletRange) {
	a := &s.arcs[outlet]
	a.lower, a.upper = within.lower, within.upper
	// The slope at the middle of a step, unlike a difference of values, keeps its digits when the step is short.
	a.rate = func(start, step int64) float64 { return c.slope((float64(start) + float64(step)/2) / s.perMoney) }
}

// bound climbs the envelopes over some ranges, from flows that are within them.
func (s *split) bound(ranges []outletRange, flows []int64, longest int64, price float64) (region, error) {
	s.setFlows(flows)
	for i, within := range ranges {
		s.follow(i, within.envelope, within)
	}
	err := s.climb(longest, max(s.scale/roughSteps, 1))
	r, widest := region{ranges: ranges, flows: s.flows(), bound: -price * s.total(), loosest: none}, 0.0
	for i, within := range ranges {
		spend := s.money(r.flows[i])
		value := within.envelope.value(spend)
		r.bound += value
		if gap := value - s.outlets[i].curve.value(spend); gap > widest && within.lower < r.flows[i] && r.flows[i] < within.upper {
			r.loosest, widest = i, gap
		}
	}
	return r, err
}

// maximizeAtPrice is maximize over every total that the limits allow.
func (s *split) maximizeAtPrice(price float64) error {
	s.freeTotal()
	return s.maximize(price)
}

// maximizeTotal is maximize for a total that the limits allow.
func (s *split) maximizeTotal(amount float64) error {
	if _, err := s.holdTotal(amount); err != nil {
		return err
	}
	return s.maximize(0)
}

// maximizeAtROI moves to the split with the most outcome among those that return at least roi on their total or, if
// none does, to the one with the best return.
func (s *split) maximizeAtROI(roi float64) error {
	surplus := func() float64 { return s.outcome() - roi*s.total() }
	if err := s.maximizeAtPrice(0); err != nil || surplus() >= 0 {
		return err
	}
	tooMuch := s.total()
	if err := s.maximizeAtPrice(roi); err != nil || s.total() == 0 {
		return err
	}
	if surplus() < 0 {
		return s.maximizeROI()
	}
	var (
		enough, flows = s.total(), s.flows()
		trials        int
		err           error
	)
	num.Root(func(amount float64) float64 {
		if trials++; err != nil || trials > mostTrials {
			return 0
		}
		if err = s.maximizeTotal(amount); surplus() >= 0 && s.total() >= enough {
			enough, flows = s.total(), s.flows()
		}
		// Aiming a hair above the target lets a trial that falls on the root count as meeting it.
		return surplus() - 1e-10*roi*amount
	}, enough, tooMuch, 1e-9*tooMuch)
	s.setFlows(flows)
	return err
}

// maximizeROI prices money at the return so far until that stops rising (Dinkelbach, 1967).
func (s *split) maximizeROI() error {
	for range mostTrials {
		roi, flows := s.outcome()/s.total(), s.flows()
		if err := s.maximizeAtPrice(roi); err != nil {
			return err
		}
		if !(s.outcome()/s.total() > roi+optimalityGap*math.Abs(roi)) {
			s.setFlows(flows)
			break
		}
	}
	return nil
}
