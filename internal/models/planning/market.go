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

// market is what may be bought.
type market struct {
	menus    []menu
	contacts int // the least that count as reached
	weekly   bool
	// today is the schedule to compare with, or nil. It is each line's option -1.
	today []float64
}

const todaysOption = -1

func (m *market) amount(line, option int) float64 {
	if option == todaysOption {
		return m.today[line]
	}
	return m.menus[line].amount(option)
}

func (m *market) amounts(options []int) []float64 {
	amounts := make([]float64, len(options))
	for i, option := range options {
		amounts[i] = m.amount(i, option)
	}
	return amounts
}

func (m *market) costOf(options []int) (total float64) {
	for i, option := range options {
		total += m.menus[i].cost(option)
	}
	return total
}

// least and most are the cheapest schedule and the dearest.
func (m *market) least() []int { return make([]int, len(m.menus)) }

func (m *market) most() []int {
	options := m.least()
	for i := range options {
		options[i] = m.menus[i].last
	}
	return options
}

func (m *market) floor() float64 { return m.costOf(m.least()) }

// goal is the most reach for some money, or the least money for some reach. The other field is infinite.
type goal struct {
	money, reach float64
}

// schedule is a scored choice of an option for each line.
type schedule struct {
	options     []int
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

// defaultSteps is the number of parts into which channels' spend is cut, unless the request gives a step.
const defaultSteps = 200

// readMarket checks the prices, the bounds and the goal.
func (r *OptimizeRequest) readMarket(p *plan.Plan) (*market, goal, error) {
	want := goal{money: math.Inf(1), reach: math.Inf(1)}
	whole := r.Whole()
	if target := r.targetOf(p); target >= 0 && r.Unit == plan.People {
		whole = p.Groups[target].Population
	}
	switch {
	case r.Budget != nil:
		want.money = *r.Budget * (1 + rounding)
	case *r.TargetReach > whole:
		return nil, want, fault.Invalid("/target_reach", "target_reach %.10g is above %.10g, the whole population; it is in the plan's unit", *r.TargetReach, whole)
	default:
		want.reach = *r.TargetReach / whole * (1 - rounding)
	}
	if err := checkPrices(p, "the optimiser needs it"); err != nil {
		return nil, want, err
	}
	m := &market{menus: make([]menu, p.Size()), contacts: contactsOf(&r.Request), weekly: r.Objective == WeeklyReach}
	for i, line := range p.Lines {
		read := r.vehicleMenu
		if line.IsChannel {
			read = r.channelMenu
		}
		var err error
		if m.menus[i], err = read(p, i); err != nil {
			return nil, want, err
		}
		if line.Stated {
			if m.today == nil {
				m.today = make([]float64, p.Size())
			}
			m.today[i] = line.Amount
		}
	}
	needed := m.floor()
	if needed > want.money {
		return nil, want, fault.Impossible("/budget", "budget %.12g is less than the %.12g that the min_insertions cost; raise it to that, or lower the minimums", *r.Budget, needed)
	}
	for i := range m.menus {
		if menu := &m.menus[i]; p.R1[i] == 0 {
			menu.last = 0
		} else if menu.last > 0 {
			menu.last = menu.affordable(0, want.money-needed)
		}
	}
	return m, want, nil
}

func (r *OptimizeRequest) vehicleMenu(p *plan.Plan, i int) (m menu, err error) {
	vehicle, price := &r.Vehicles[i], &p.Lines[i].Price
	least, most := *cmp.Or(vehicle.MinInsertions, new(0)), *cmp.Or(vehicle.MaxInsertions, new(math.MaxInt))
	switch pointer, open := p.Pointer(i, "max_insertions"), vehicle.MaxInsertions == nil; {
	case least < 0 || least > mostInsertions:
		return m, fault.Invalid(p.Pointer(i, "min_insertions"), "%s: min_insertions %d must be from 0 to %d", r.Label(i), least, mostInsertions)
	case open && r.Budget == nil && vehicle.MaxSpend == nil:
		return m, fault.Invalid(pointer, "%s: max_insertions is missing; with target_reach, no budget limits the insertions, so give it", r.Label(i))
	case open && price.Unit == 0:
		return m, fault.Invalid(pointer, "%s: max_insertions is missing; the budget does not limit a vehicle whose cost is 0, so give it", r.Label(i))
	case most < least:
		return m, fault.Invalid(pointer, "%s: max_insertions %d is below min_insertions %d; raise one or lower the other", r.Label(i), most, least)
	case price.Unit == 0: // what is free can only help
		return menu{bands: []band{{units: min(most, mostInsertions), amount: 1}}}, nil
	}
	m = newMenu(price, least, min(most, mostInsertions), func(discount float64) (cost, amount float64) { return price.Unit * (1 - discount), 1 })
	if m.contacts = p.R1[i]; m.bands == nil {
		return m, fault.Impossible(p.Pointer(i, "min_insertions"), "%s: no number of insertions from %d up meets its min_spend, max_spend and max_insertions; widen one of them", r.Label(i), least)
	}
	return m, nil
}

func (r *OptimizeRequest) channelMenu(p *plan.Plan, i int) (m menu, err error) {
	price, step := &p.Lines[i].Price, r.step(p)
	if r.Step == nil { // or a small channel could not be bought at all
		step = min(step, price.MaxSpend)
	}
	switch {
	case price.Unit == 0:
		return m, fault.Invalid(p.Pointer(i), "%s: its price is 0, so nothing limits how much to buy; give a cpm or cost_per_grp above 0", r.Label(i))
	case r.Budget == nil && math.IsInf(price.MaxSpend, 1):
		return m, fault.Invalid(p.Pointer(i, "max_spend"), "%s: max_spend is missing; with target_reach, no budget limits the spend, so give it", r.Label(i))
	case step > plan.MostVolume*price.Unit:
		return m, fault.Invalid(p.Pointer(i), "%s: one step of %.10g would buy over %g contacts for each person; check its price, the budget and the step", r.Label(i), step, plan.MostVolume)
	case step == 0:
		return menu{bands: []band{{}}}, nil
	}
	unit := func(discount float64) (cost, amount float64) { return step, step / (price.Unit * (1 - discount)) }
	m = newMenu(price, 0, int(min(plan.MostVolume*price.Unit/step, mostInsertions)), unit)
	m.contacts, m.capped = 1, p.Lines[i].Cap > 0
	return m, nil
}

// step is the money by which channels move.
func (r *OptimizeRequest) step(p *plan.Plan) float64 {
	switch {
	case r.Step != nil:
		return *r.Step
	case r.Budget != nil:
		return *r.Budget / defaultSteps
	}
	var most float64
	for _, line := range p.Lines[len(p.Insertions):] {
		most += min(line.Price.MaxSpend, plan.MostMoney)
	}
	return most / defaultSteps
}

// optionsBought is about the fewest and the most steps that lead to the answer, and a schedule with the fewest. That
// lets an absurd budget be refused at once.
func (m *market) optionsBought(want goal) (fewest []int, most float64) {
	bought := func(order []int) (options []int, total float64) {
		options, left := m.least(), want.money-m.floor()
		for _, i := range order {
			options[i] = m.menus[i].affordable(0, left)
			total, left = total+float64(options[i]), left-(m.menus[i].cost(options[i])-m.menus[i].cost(0))
		}
		return options, total
	}
	order := m.dearestFirst()
	fewest, most = bought(order)
	if want.hasTarget() {
		// Maximums are often huge numbers that stand for none. An answer longer than this is priced once it is found.
		const longestUsual = 10_000
		return m.least(), min(most, longestUsual)
	}
	slices.Reverse(order)
	_, most = bought(order)
	return fewest, most
}

// dearestFirst lists the lines that leave a choice, by the list price of a unit.
func (m *market) dearestFirst() (lines []int) {
	for i := range m.menus {
		if m.menus[i].last > 0 {
			lines = append(lines, i)
		}
	}
	slices.SortStableFunc(lines, func(i, j int) int { return cmp.Compare(m.menus[j].bands[0].cost, m.menus[i].bands[0].cost) })
	return lines
}
