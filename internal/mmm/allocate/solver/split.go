package solver

import (
	"math"
	"slices"

	"reachmix/internal/budget"
)

// Outlet is a place that money can go: one channel in one geo, or in all geos as one.
type Outlet struct {
	Channel, Geo int
	Curve        Curve
}

// Split is a division of money between outlets, within limits on each channel's and each geo's sum. It is a network
// in which money runs from a source through a channel, an outlet and a geo to a sink, and back as the total.
type Split struct {
	network
	Outlets []Outlet
	// sums holds the limits of the channels, then of the geos. Their arcs follow the outlets', and the total's is last.
	sums []Limits
	// perMoney is the units of flow in one of money.
	perMoney float64
	// scale is the usual size of the total, in flow.
	scale int64
	// Doubt is the share of its outcome that a better split than the last maximum could add.
	Doubt float64
}

const (
	// flowDigits is the decimal digits to which a split resolves its total.
	flowDigits = 11
	// headroom is how many times its usual size a sum can be.
	headroom = 1000
)

// NewSplit returns a split of nothing, for a total of about size.
func NewSplit(outlets []Outlet, channels, geos []Limits, size float64, meter *budget.Meter) *Split {
	const source, sink, firstSum = 0, 1, 2
	s := &Split{Outlets: outlets, sums: slices.Concat(channels, geos)}
	size = max(size, SmallestAmount)
	s.perMoney = math.Pow10(flowDigits - decimalExponent(size))
	s.scale = int64(size * s.perMoney)
	s.meter, s.nodes = meter, make([]node, firstSum+len(s.sums))
	for _, o := range outlets {
		s.arcs = append(s.arcs, arc{from: firstSum + o.Channel, to: firstSum + len(channels) + o.Geo})
	}
	for i, sum := range s.sums {
		a := arc{from: source, to: firstSum + i, upper: s.flowAtLeast(sum.Upper)}
		if i >= len(channels) {
			a.from, a.to = a.to, sink
		}
		s.arcs = append(s.arcs, a)
	}
	s.arcs = append(s.arcs, arc{from: sink, to: source, upper: s.flowAtLeast(math.Inf(1))})
	for i, o := range outlets {
		s.arcs[i].upper = min(s.sumArc(o.Channel).upper, s.sumArc(len(channels)+o.Geo).upper)
	}
	return s
}

// Limits are rounded outwards, so that ones which can just be met still can. flowSlack forgives binary fractions.
const flowSlack = 1e-3

func (s *Split) flowAtLeast(money float64) int64 {
	return int64(min(math.Ceil(money*s.perMoney-flowSlack), float64(headroom*s.scale)))
}

func (s *Split) flowAtMost(money float64) int64 { return int64(money*s.perMoney + flowSlack) }

func (s *Split) money(flow int64) float64 { return float64(flow) / s.perMoney }

func (s *Split) sumArc(i int) *arc { return &s.arcs[len(s.Outlets)+i] }

func (s *Split) totalArc() *arc { return &s.arcs[len(s.arcs)-1] }

// Total is what the outlets get together.
func (s *Split) Total() float64 { return s.money(s.totalArc().flow) }

// Spend is what an outlet gets.
func (s *Split) Spend(outlet int) float64 { return s.money(s.arcs[outlet].flow) }

// ChannelSpend is what a channel's outlets get together.
func (s *Split) ChannelSpend(channel int) float64 { return s.money(s.sumArc(channel).flow) }

// Range is the spends that an outlet can take.
func (s *Split) Range(outlet int) Limits {
	return Limits{s.money(s.arcs[outlet].lower), s.money(s.arcs[outlet].upper)}
}

// Most is the largest total that the split can hold, whatever its limits.
func (s *Split) Most() float64 { return s.money(s.flowAtLeast(math.Inf(1))) }

// Outcome is what the outlets return for their money.
func (s *Split) Outcome() (sum float64) {
	for i, o := range s.Outlets {
		sum += o.Curve.Value(s.money(s.arcs[i].flow))
	}
	return sum
}

// toward is a rate that rewards a flow for nearing a range.
func toward(lower, upper int64) func(start, step int64) float64 {
	distance := func(flow int64) int64 { return max(lower-flow, flow-upper, 0) }
	return func(start, step int64) float64 { return float64(distance(start)-distance(start+step)) / float64(step) }
}

func (s *Split) clearRates() {
	for i := range s.arcs {
		s.arcs[i].rate = nil
	}
}

// MeetLowerLimits raises a split of nothing until every sum is within its limits. If they cannot all be, it returns
// the sums that stay short, counting channels and then geos, and by how much in all.
func (s *Split) MeetLowerLimits() (short []int, gap float64, err error) {
	for i, sum := range s.sums {
		s.sumArc(i).rate = toward(s.flowAtMost(sum.Lower), math.MaxInt64)
	}
	if err := s.climb(s.scale, 1); err != nil {
		return nil, 0, err
	}
	for i, sum := range s.sums {
		a := s.sumArc(i)
		if a.lower = s.flowAtMost(sum.Lower); a.flow < a.lower {
			short, gap = append(short, i), gap+s.money(a.lower-a.flow)
		}
	}
	return short, gap, nil
}

// NarrowOutlets tells the outlets what the sums imply for them, so that their curves need cover no more.
func (s *Split) NarrowOutlets() {
	shared := make([]int, len(s.sums))
	for _, o := range s.Outlets {
		shared[o.Channel]++
	}
	for i, o := range s.Outlets {
		s.arcs[i].upper = min(s.arcs[i].upper, s.totalArc().upper)
		if shared[o.Channel] == 1 {
			s.arcs[i].lower = s.sumArc(o.Channel).lower
		}
	}
}

// HoldTotal brings the total as near to an amount as the limits allow, keeps it there, and returns it.
func (s *Split) HoldTotal(amount float64) (float64, error) {
	s.clearRates()
	total := s.freeTotal()
	target := int64(min(math.Round(amount*s.perMoney), float64(total.upper)))
	total.rate = toward(target, target)
	err := s.climb(max(target-total.flow, total.flow-target), 1)
	total.lower, total.upper = total.flow, total.flow
	return s.Total(), err
}

// Approach moves to the split whose channels are nearest to these amounts, and returns what they spend. Squared gaps
// are divided by the amounts, so that the channels which are free to move all do so by one factor.
func (s *Split) Approach(amounts []float64) ([]float64, error) {
	s.clearRates()
	for channel, amount := range amounts {
		const leastShare = 1e-6
		wanted := max(amount*s.perMoney, leastShare*float64(s.scale))
		s.sumArc(channel).rate = func(start, step int64) float64 { return 1 - (float64(start)+float64(step)/2)/wanted }
	}
	err := s.climb(s.scale, 1)
	spends := make([]float64, len(amounts))
	for channel := range spends {
		spends[channel] = s.money(s.sumArc(channel).flow)
	}
	return spends, err
}

// freeTotal lets the total be whatever the limits allow.
func (s *Split) freeTotal() *arc {
	total := s.totalArc()
	total.lower, total.upper = 0, s.flowAtLeast(math.Inf(1))
	return total
}
