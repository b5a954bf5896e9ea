package planning

import (
	"cmp"
	"math"
	"slices"

	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
)

// rounding is the relative gap within which two sums of money, or two reaches, are the same.
const rounding = 1e-12

// mostInsertions is more than any budget of work can score, and small enough to add up.
const mostInsertions = 1 << 40

// market is what may be bought.
type market struct {
	costs, audiences []float64
	least, most      []int
	contacts         int // the least that count as reached
}

// goal is the most reach for some money, or the least money for some reach. The other field is infinite.
type goal struct {
	money, reach float64
}

// schedule is a scored choice of insertions.
type schedule struct {
	insertions  []int
	cost, reach float64
}

func (g goal) hasTarget() bool { return !math.IsInf(g.reach, 1) }

func (g goal) metBy(s schedule) bool {
	return s.cost <= g.money && (!g.hasTarget() || s.reach >= g.reach)
}

// prefers reports whether a meets the goal and is better than b, or as good and better on the other count.
func (g goal) prefers(a, b schedule) bool {
	cheaper, further := a.cost < b.cost*(1-rounding), a.reach > b.reach*(1+rounding)
	if g.hasTarget() {
		return g.metBy(a) && (cheaper || further && a.cost <= b.cost)
	}
	return g.metBy(a) && (further || cheaper && a.reach >= b.reach)
}

// readMarket checks the costs, the bounds and the goal.
func (r *OptimizeRequest) readMarket(p *plan.Plan) (*market, goal, error) {
	want := goal{money: math.Inf(1), reach: math.Inf(1)}
	switch {
	case r.Budget != nil:
		want.money = *r.Budget * (1 + rounding)
	case *r.TargetReach > r.Whole():
		return nil, want, fault.Invalid("/target_reach", "target_reach %.10g is above %.10g, the whole population; it is in the plan's unit", *r.TargetReach, r.Whole())
	default:
		want.reach = *r.TargetReach / r.Whole() * (1 - rounding)
	}
	costs, err := readCosts(&r.Request, "give the price of one insertion")
	if err != nil {
		return nil, want, err
	}
	m := &market{costs: costs, audiences: p.R1, least: make([]int, len(costs)), most: make([]int, len(costs)), contacts: contactsOf(&r.Request)}
	for i := range costs {
		if m.least[i], m.most[i], err = r.bounds(i); err != nil {
			return nil, want, err
		}
	}
	needed := costOf(m.least, costs)
	if needed > want.money {
		return nil, want, fault.Impossible("/budget", "budget %.12g is less than the %.12g that the min_insertions cost; raise it to that, or lower the minimums", *r.Budget, needed)
	}
	for i, cost := range costs {
		switch {
		case p.R1[i] == 0:
			m.most[i] = m.least[i]
		case cost == 0:
			m.least[i] = m.most[i] // what is free can only help
		default:
			m.most[i] = m.affordable(i, m.least[i], want.money-needed)
		}
	}
	return m, want, nil
}

func (r *OptimizeRequest) bounds(i int) (least, most int, err error) {
	vehicle := &r.Vehicles[i]
	if vehicle.MinInsertions != nil {
		least = *vehicle.MinInsertions
	}
	switch pointer := fault.Pointer("vehicles", i, "max_insertions"); {
	case least < 0:
		err = fault.Invalid(fault.Pointer("vehicles", i, "min_insertions"), "%s: min_insertions %d must be 0 or more", r.Label(i), least)
	case vehicle.MaxInsertions == nil && r.Budget == nil:
		err = fault.Invalid(pointer, "%s: max_insertions is missing; with target_reach, no budget limits the insertions, so give it", r.Label(i))
	case vehicle.MaxInsertions == nil && *vehicle.Cost == 0:
		err = fault.Invalid(pointer, "%s: max_insertions is missing; the budget does not limit a vehicle whose cost is 0, so give it", r.Label(i))
	case vehicle.MaxInsertions == nil:
		most = math.MaxInt
	case *vehicle.MaxInsertions < least:
		err = fault.Invalid(pointer, "%s: max_insertions %d is below min_insertions %d; raise one or lower the other", r.Label(i), *vehicle.MaxInsertions, least)
	default:
		most = *vehicle.MaxInsertions
	}
	return least, max(least, min(most, mostInsertions)), err
}

// affordable is the most insertions that a vehicle can have, starting from n with some money left.
func (m *market) affordable(vehicle, n int, left float64) int {
	if room := m.most[vehicle] - n; left/m.costs[vehicle] < float64(room) {
		return n + int(max(0, left)/m.costs[vehicle])
	}
	return m.most[vehicle]
}

// insertionsBought is about the fewest and the most that the answer can have in all. The first lets an absurd budget
// be refused at once.
func (m *market) insertionsBought(want goal) (fewest, most float64) {
	bought := func(order []int) (total float64) {
		left := want.money - costOf(m.least, m.costs)
		for _, n := range m.least {
			total += float64(n)
		}
		for _, i := range order {
			extra := float64(m.affordable(i, m.least[i], left) - m.least[i])
			total, left = total+extra, left-extra*m.costs[i]
		}
		return total
	}
	order := m.dearestFirst()
	if want.hasTarget() {
		// Maximums are often huge numbers that stand for none. An answer longer than this is priced once it is found.
		const longestUsual = 10_000
		fewest = bought(nil)
		return fewest, min(bought(order), fewest+longestUsual)
	}
	fewest = bought(order)
	slices.Reverse(order)
	return fewest, bought(order)
}

// dearestFirst lists the vehicles that leave a choice.
func (m *market) dearestFirst() (vehicles []int) {
	for i := range m.costs {
		if m.least[i] < m.most[i] {
			vehicles = append(vehicles, i)
		}
	}
	slices.SortStableFunc(vehicles, func(i, j int) int { return cmp.Compare(m.costs[j], m.costs[i]) })
	return vehicles
}
