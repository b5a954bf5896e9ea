package planning

import (
	"iter"
	"math"
	"slices"

	"reachmix/internal/models/plan"
)

// mostInsertions is more than any budget of work can score, and small enough to add up.
const mostInsertions = 1 << 40

// menu is what may be bought of one line, as options from 0 up that each cost more and buy more than the one before.
// Option 0 is the least that is allowed.
type menu struct {
	bands []band
	last  int // the dearest option that is of any use
	// contacts are those per person from an amount of 1.
	contacts float64
	capped   bool
}

// band is a run of options at one price. A unit is an insertion, or one step of a channel's spend.
type band struct {
	first, units int     // its first option, and that option's units
	cost, amount float64 // of a unit
}

func (m *menu) bandOf(option int) *band {
	at := len(m.bands) - 1
	for m.bands[at].first > option {
		at--
	}
	return &m.bands[at]
}

func (m *menu) cost(option int) float64 {
	b := m.bandOf(option)
	return float64(b.units+option-b.first) * b.cost
}

func (m *menu) amount(option int) float64 {
	b := m.bandOf(option)
	return float64(b.units+option-b.first) * b.amount
}

// affordable is the dearest option that some more money buys, starting from another.
func (m *menu) affordable(option int, left float64) int {
	money := m.cost(option) + left
	for at, b := range slices.Backward(m.bands) {
		end := m.last
		if at+1 < len(m.bands) {
			end = min(end, m.bands[at+1].first-1)
		}
		if more := money/b.cost - float64(b.units); more >= 0 && b.first <= end {
			return max(option, b.first+int(min(more, float64(end-b.first))))
		}
	}
	return option
}

// jumps yields the options after one, up to another, at which a discount or a minimum spend starts.
func (m *menu) jumps(from, to int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, b := range m.bands[1:] {
			if b.first > from && b.first <= to && !yield(b.first) {
				return
			}
		}
	}
}

// unitsFor is the fewest units at a cost each that come to some money, or just past mostInsertions.
func unitsFor(money, cost float64) int {
	if money == 0 {
		return 0
	}
	return int(min(math.Ceil(money/cost*(1-plan.MoneyRounding)), mostInsertions+1))
}

// newMenu offers least to most units of a line, within its bounds on spend. Unit gives a unit's cost and amount under
// a discount. The menu has no bands if nothing meets all the bounds.
func newMenu(price *plan.Price, least, most int, unit func(discount float64) (cost, amount float64)) (m menu) {
	type run struct {
		band
		end int // units
	}
	// From the best tier down, each run ends where a later one would be cheaper.
	var runs []run
	next, cheapest := most+1, math.Inf(1)
	for _, tier := range slices.Backward(slices.Concat([]plan.Tier{{}}, price.Tiers)) {
		var r run
		r.cost, r.amount = unit(tier.Discount)
		start := unitsFor(tier.FromSpend, r.cost)
		r.units = max(start, least, 1, unitsFor(price.MinSpend, r.cost))
		r.end = min(next-1, int(min(price.MaxSpend/r.cost*(1+plan.MoneyRounding), mostInsertions)), unitsFor(cheapest, r.cost)-1)
		if next = min(next, start); r.units <= r.end {
			runs, cheapest = append(runs, r), float64(r.units)*r.cost
		}
	}
	if least == 0 {
		if n := len(runs) - 1; n >= 0 && runs[n].units == 1 {
			runs[n].units = 0
		} else {
			cost, amount := unit(0)
			runs = append(runs, run{band: band{cost: cost, amount: amount}})
		}
	}
	m.last = -1
	for _, r := range slices.Backward(runs) {
		r.first = m.last + 1
		m.bands, m.last = append(m.bands, r.band), r.first+r.end-r.units
	}
	return m
}
