package allocate

import (
	"math"
	"slices"
)

// limits is a range of money. The upper end may be +Inf.
type limits struct{ lower, upper float64 }

func (l limits) String() string {
	if l.upper > largestAmount {
		return money(l.lower) + " or more"
	}
	return money(l.lower) + " to " + money(l.upper)
}

func (l limits) clamp(amount float64) float64 { return min(max(amount, l.lower), l.upper) }

func sumOf(parts []limits) (sum limits) {
	for _, part := range parts {
		sum.lower, sum.upper = sum.lower+part.lower, sum.upper+part.upper
	}
	return sum
}

// outlet is a place that money can go: one channel in one geo, or in all geos as one.
type outlet struct {
	channel, geo int
	curve        curve
}

// split is a division of money between outlets, within limits on each channel's and each geo's sum. It is a network
// in which money runs from a source through a channel, an outlet and a geo to a sink, and back as the total.
type split struct {
	network
	outlets []outlet
	// sums holds the limits of the channels, then of the geos. Their arcs follow the outlets', and the total's is last.
	sums []limits
	// perMoney is the units of flow in one of money.
	perMoney float64
	// scale is the usual size of the total, in flow.
	scale int64
	// doubt is the share of its outcome that a better split than the last maximum could add.
	doubt float64
}

const (
	// flowDigits is the decimal digits to which a split resolves its total.
	flowDigits = 11
	// headroom is how many times its usual size a sum can be.
	headroom = 1000
)

// newSplit returns a split of nothing, for a total of about size.
func newSplit(outlets []outlet, channels, geos []limits, size float64, spend func(work float64) error) *split {
	const source, sink, firstSum = 0, 1, 2
	s := &split{outlets: outlets, sums: slices.Concat(channels, geos)}
	size = max(size, smallestAmount)
	s.perMoney = math.Pow10(flowDigits - decimalExponent(size))
	s.scale = int64(size * s.perMoney)
	s.spend, s.nodes = spend, make([]node, firstSum+len(s.sums))
	for _, o := range outlets {
		s.arcs = append(s.arcs, arc{from: firstSum + o.channel, to: firstSum + len(channels) + o.geo})
	}
	for i, sum := range s.sums {
		a := arc{from: source, to: firstSum + i, upper: s.flowAtLeast(sum.upper)}
		if i >= len(channels) {
			a.from, a.to = a.to, sink
		}
		s.arcs = append(s.arcs, a)
	}
	s.arcs = append(s.arcs, arc{from: sink, to: source, upper: s.flowAtLeast(math.Inf(1))})
	for i, o := range outlets {
		s.arcs[i].upper = min(s.sumArc(o.channel).upper, s.sumArc(len(channels)+o.geo).upper)
	}
	return s
}

// Limits are rounded outwards, so that ones which can just be met still can. flowSlack forgives binary fractions.
const flowSlack = 1e-3

func (s *split) flowAtLeast(money float64) int64 {
	return int64(min(math.Ceil(money*s.perMoney-flowSlack), float64(headroom*s.scale)))
}

func (s *split) flowAtMost(money float64) int64 { return int64(money*s.perMoney + flowSlack) }

func (s *split) money(flow int64) float64 { return float64(flow) / s.perMoney }

func (s *split) sumArc(i int) *arc { return &s.arcs[len(s.outlets)+i] }

func (s *split) totalArc() *arc { return &s.arcs[len(s.arcs)-1] }

func (s *split) total() float64 { return s.money(s.totalArc().flow) }

// outcome is what the outlets return for their money.
func (s *split) outcome() (sum float64) {
	for i, o := range s.outlets {
		sum += o.curve.value(s.money(s.arcs[i].flow))
	}
	return sum
}

// toward is a rate that rewards a flow for nearing a range.
func toward(lower, upper int64) func(start, step int64) float64 {
	distance := func(flow int64) int64 { return max(lower-flow, flow-upper, 0) }
	return func(start, step int64) float64 { return float64(distance(start)-distance(start+step)) / float64(step) }
}

func (s *split) clearRates() {
	for i := range s.arcs {
		s.arcs[i].rate = nil
	}
}

// meetLowerLimits raises a split of nothing until every sum is within its limits. If they cannot all be, it returns
// the sums that stay short.
func (s *split) meetLowerLimits() (short []int, err error) {
	for i, sum := range s.sums {
		s.sumArc(i).rate = toward(s.flowAtMost(sum.lower), math.MaxInt64)
	}
	if err := s.climb(s.scale, 1); err != nil {
		return nil, err
	}
	for i, sum := range s.sums {
		a := s.sumArc(i)
		if a.lower = s.flowAtMost(sum.lower); a.flow < a.lower {
			short = append(short, i)
		}
	}
	return short, nil
}

// narrowOutlets tells the outlets what the sums imply for them, so that their curves need cover no more.
func (s *split) narrowOutlets() {
	shared := make([]int, len(s.sums))
	for _, o := range s.outlets {
		shared[o.channel]++
	}
	for i, o := range s.outlets {
		s.arcs[i].upper = min(s.arcs[i].upper, s.totalArc().upper)
		if shared[o.channel] == 1 {
			s.arcs[i].lower = s.sumArc(o.channel).lower
		}
	}
}

// holdTotal brings the total as near to an amount as the limits allow, keeps it there, and returns it.
func (s *split) holdTotal(amount float64) (float64, error) {
	s.clearRates()
	total := s.freeTotal()
	target := int64(min(math.Round(amount*s.perMoney), float64(total.upper)))
	total.rate = toward(target, target)
	err := s.climb(max(target-total.flow, total.flow-target), 1)
	total.lower, total.upper = total.flow, total.flow
	return s.total(), err
}

// approach moves to the split whose channels are nearest to these amounts, and returns what they spend. Squared gaps
// are divided by the amounts, so that the channels which are free to move all do so by one factor.
func (s *split) approach(amounts []float64) ([]float64, error) {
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
func (s *split) freeTotal() *arc {
	total := s.totalArc()
	total.lower, total.upper = 0, s.flowAtLeast(math.Inf(1))
	return total
}
