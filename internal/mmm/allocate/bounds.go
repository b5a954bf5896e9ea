package allocate

import (
	"context"
	"math"
	"slices"

	"reachmix/internal/data/table"
	"reachmix/internal/fault"
)

// budgetSlack is the relative gap between a budget and its bounds that counts as rounding.
const budgetSlack = 1e-9

func (l limits) holds(amount float64) bool {
	return l.lower <= amount*(1+budgetSlack) && amount*(1-budgetSlack) <= l.upper
}

// channelLimits are a channel's bounds in money if it has them, else its relative ones.
func (e *exactSearch) channelLimits(f flight, initial float64) limits {
	relative := e.options.relativeLimits(f.name, initial)
	bounds, given := e.options.Bounds[f.name]
	if !given {
		return relative
	}
	within := bounds.limits()
	if bounds.Upper == nil && !e.options.fixed() {
		// Nothing else would stop a channel whose outcome is proportional to its spend.
		within.upper = max(relative.upper, within.lower)
	}
	return within
}

// geoLimits has each geo's bounds or, if money does not move between geos, one open range for them all.
func (e *exactSearch) geoLimits() []limits {
	if !e.options.ByGeo {
		return []limits{Bounds{}.limits()}
	}
	geos := make([]limits, len(e.geos))
	for g := range geos {
		geos[g] = e.options.GeoBounds[e.geoName(g)].limits()
	}
	return geos
}

// relativeChannels lists the flights whose limits are shares of a fixed budget, and so move with it.
func (e *exactSearch) relativeChannels() (relative []int) {
	for i, f := range e.flights {
		if _, given := e.options.Bounds[f.name]; !given && e.options.fixed() && e.initial[i] > 0 {
			relative = append(relative, i)
		}
	}
	return relative
}

// meetBounds leaves a split within the bounds and at a fixed budget, or says what the bounds allow.
func (e *exactSearch) meetBounds(ctx context.Context) error {
	err, relative := e.startSplit(ctx), e.relativeChannels()
	switch {
	case fault.CodeOf(err) != fault.ImpossibleData || relative == nil:
		return err
	case e.options.Lower.IsZero() && e.options.Upper.IsZero():
		return e.makeRoomForBounds(ctx, relative)
	default:
		return e.refuseConstraints(relative, err)
	}
}

// makeRoomForBounds keeps the default constraints, which the caller never chose, from ruling out bounds that they did
// choose, such as a channel turned off. It centres them on the plan nearest to the initial one that those bounds allow.
func (e *exactSearch) makeRoomForBounds(ctx context.Context, relative []int) error {
	for _, i := range relative {
		e.bounds[i] = Bounds{}.limits()
	}
	if err := e.startSplit(ctx); err != nil {
		return err
	}
	wanted := make([]float64, len(e.order))
	for channel, i := range e.order {
		wanted[channel] = e.initial[i]
	}
	nearest, err := e.split.approach(wanted)
	if err != nil {
		return err
	}
	var names []string
	for _, i := range relative {
		names = append(names, e.flights[i].name)
		e.bounds[i] = e.options.relativeLimits(e.flights[i].name, nearest[slices.Index(e.order, i)])
	}
	e.setting.Warnings.Add("default_bounds_moved", "the bounds and the budget cannot be met with %s within the default %g%% of their initial spend, so each was kept within %[2]g%% of the nearest spend that meets them; the reply's bounds give those ranges",
		table.List(names), 100*fixedLeeway)
	return e.startSplit(ctx)
}

// startSplit makes a split that meets the bounds as they stand.
func (e *exactSearch) startSplit(ctx context.Context) error {
	e.buildSplit(func(work float64) error { return e.budget.Spend(ctx, work) })
	short, err := e.split.meetLowerLimits()
	switch {
	case err != nil:
		return err
	case short != nil:
		return e.refuseConflict(short)
	case !e.options.fixed():
		return nil
	}
	amount := e.options.amount(e.draft)
	total, err := e.split.holdTotal(amount)
	if err == nil && math.Abs(total-amount) > budgetSlack*max(amount, smallestAmount) {
		return e.refuseTotal()
	}
	return err
}

func (e *exactSearch) refuseConflict(short []int) error {
	s, names, gap := e.split, make([]string, len(short)), 0.0
	for i, sum := range short {
		if gap += s.money(s.sumArc(sum).lower - s.sumArc(sum).flow); sum < len(e.order) {
			names[i] = e.flights[e.order[sum]].name
		} else {
			names[i] = e.geoName(sum - len(e.order))
		}
	}
	return fault.Impossible("/optimization/geo_bounds", "no plan meets both the channels' bounds, which allow %s in all, and the geos', which allow %s: at best %s would be %s short of the lower bounds; widen either%s",
		sumOf(e.bounds), sumOf(e.geoLimits()), table.List(names), money(gap), e.unpricedNote())
}

// refuseTotal gives the least and the most that the split can spend.
func (e *exactSearch) refuseTotal() error {
	least, err := e.split.holdTotal(0)
	if err != nil {
		return err
	}
	most, err := e.split.holdTotal(math.Inf(1))
	if err != nil {
		return err
	}
	if e.split.totalArc().flow == e.split.freeTotal().upper {
		// The split's headroom stopped it, not the bounds.
		most = min(sumOf(e.bounds).upper, sumOf(e.geoLimits()).upper)
	}
	return e.refuseBudget(limits{least, most}, "")
}

// refuseConstraints corrects a refusal for spend constraints. They are shares of the budget, so the budgets that they
// allow are not the totals that they allow at this one.
func (e *exactSearch) refuseConstraints(relative []int, atThisBudget error) error {
	amount := e.options.amount(e.draft)
	var fixed, shares limits
	for i, within := range e.bounds {
		if slices.Contains(relative, i) {
			shares = sumOf([]limits{shares, {within.lower / amount, within.upper / amount}})
		} else {
			fixed = sumOf([]limits{fixed, within})
		}
	}
	// A budget B needs fixed.lower + B·shares.lower ≤ B ≤ fixed.upper + B·shares.upper.
	budgets := sumOf(e.geoLimits())
	if fixed.lower > 0 {
		budgets.lower = max(budgets.lower, fixed.lower/max(1-shares.lower, 0))
	}
	if shares.upper < 1-budgetSlack {
		budgets.upper = min(budgets.upper, fixed.upper/(1-shares.upper))
	}
	const note = "; a channel that bounds leaves out stays within spend_constraint_lower and spend_constraint_upper of its share of the budget"
	switch {
	case budgets.holds(amount):
		// The sums agree, so it is down to which geos each channel has spend in.
		return fault.Impossible("/optimization/geo_bounds", "%v%s, so these figures are for this budget only", atThisBudget, note)
	case budgets.upper > 0 && budgets.lower <= min(budgets.upper, largestAmount):
		return e.refuseBudget(budgets, note)
	}
	allowed := "the channels may total " + sumOf(e.bounds).String()
	if e.options.GeoBounds != nil {
		allowed += ", and the geos " + sumOf(e.geoLimits()).String()
	}
	return fault.Impossible("/optimization/bounds", "no budget meets both the bounds and the spend constraints: at a budget of %s, %s; widen either%s",
		money(amount), allowed, note)
}

func (e *exactSearch) refuseBudget(allowed limits, note string) error {
	amount, pointer := e.options.amount(e.draft), "/optimization/bounds"
	if e.options.Bounds == nil || !sumOf(e.geoLimits()).holds(amount) {
		pointer = "/optimization/geo_bounds"
	}
	return fault.Impossible(pointer, "the budget is %s, but the bounds allow a total of %s; change the budget or widen the bounds%s%s",
		money(amount), allowed, e.unpricedNote(), note)
}

// unpricedNote names a limit that the caller did not set, if it applies.
func (e *exactSearch) unpricedNote() string {
	if len(e.split.outlets) == len(e.order)*len(e.geoLimits()) {
		return ""
	}
	return "; a channel can spend only in geos where the window has spend on it"
}
