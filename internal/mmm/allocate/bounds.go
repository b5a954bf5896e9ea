package allocate

import (
	"context"
	"math"
	"slices"

	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/mmm/allocate/solver"
)

// budgetSlack is the relative gap between a budget and its bounds that counts as rounding.
const budgetSlack = 1e-9

func holds(l solver.Limits, amount float64) bool {
	return l.Lower <= amount*(1+budgetSlack) && amount*(1-budgetSlack) <= l.Upper
}

func inWords(l solver.Limits) string {
	if l.Upper > largestAmount {
		return money(l.Lower) + " or more"
	}
	return money(l.Lower) + " to " + money(l.Upper)
}

// channelLimits are a flight's bounds in money if it has them, else its relative ones around an amount.
func (e *exactSearch) channelLimits(flight int, amount float64) solver.Limits {
	name := e.flights[flight].name
	relative := e.options.relativeLimits(name, amount)
	if e.options.Lower.IsZero() && e.options.Upper.IsZero() {
		// Defaults give way to the bounds on the flight's periods.
		allowed := sumOfRules(e.rules[flight])
		relative = solver.Limits{Lower: allowed.Clamp(relative.Lower), Upper: allowed.Clamp(relative.Upper)}
	}
	bounds, given := e.options.Bounds[name]
	if !given {
		return relative
	}
	within := bounds.limits()
	if bounds.Upper == nil && !e.options.fixed() {
		// Nothing else would stop a channel whose outcome is proportional to its spend.
		within.Upper = max(relative.Upper, within.Lower)
	}
	return within
}

// geoLimits has each geo's bounds or, if money does not move between geos, one open range for them all.
func (e *exactSearch) geoLimits() []solver.Limits {
	if !e.options.ByGeo {
		return []solver.Limits{Bounds{}.limits()}
	}
	geos := make([]solver.Limits, len(e.geos))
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
		e.bounds[i] = sumOfRules(e.rules[i])
	}
	if err := e.startSplit(ctx); err != nil {
		return err
	}
	wanted := make([]float64, len(e.order))
	for channel, i := range e.order {
		wanted[channel] = e.initial[i]
	}
	nearest, err := e.split.Approach(wanted)
	if err != nil {
		return err
	}
	var names []string
	for _, i := range relative {
		names = append(names, e.flights[i].name)
		e.bounds[i] = e.channelLimits(i, nearest[slices.Index(e.order, i)])
	}
	e.setting.Warnings.Add("default_bounds_moved", "the bounds and the budget cannot be met with %s within the default %g%% of their initial spend, so each was kept within %[2]g%% of the nearest spend that meets them; the reply's bounds give those ranges",
		table.List(names), 100*fixedLeeway)
	return e.startSplit(ctx)
}

// startSplit makes a split that meets the bounds as they stand.
func (e *exactSearch) startSplit(ctx context.Context) error {
	e.buildSplit(new(e.budget.Meter(ctx)))
	short, gap, err := e.split.MeetLowerLimits()
	switch {
	case err != nil:
		return err
	case short != nil:
		return e.refuseConflict(short, gap)
	case !e.options.fixed():
		return nil
	}
	amount := e.options.amount(e.draft)
	total, err := e.split.HoldTotal(amount)
	if err == nil && math.Abs(total-amount) > budgetSlack*max(amount, smallestAmount) {
		return e.refuseTotal()
	}
	return err
}

func (e *exactSearch) refuseConflict(short []int, gap float64) error {
	names := make([]string, len(short))
	for i, sum := range short {
		if sum < len(e.order) {
			names[i] = e.flights[e.order[sum]].name
		} else {
			names[i] = e.geoName(sum - len(e.order))
		}
	}
	return fault.Impossible("/optimization/geo_bounds", "no plan meets both the channels' bounds, which allow %s in all, and the geos', which allow %s: at best %s would be %s short of the lower bounds; widen either%s",
		inWords(solver.SumOf(e.bounds)), inWords(solver.SumOf(e.geoLimits())), table.List(names), money(gap), e.unpricedNote())
}

// refuseTotal gives the least and the most that the split can spend.
func (e *exactSearch) refuseTotal() error {
	least, err := e.split.HoldTotal(0)
	if err != nil {
		return err
	}
	most, err := e.split.HoldTotal(math.Inf(1))
	if err != nil {
		return err
	}
	if most == e.split.Most() {
		// The split's headroom stopped it, not the bounds.
		most = min(solver.SumOf(e.bounds).Upper, solver.SumOf(e.geoLimits()).Upper)
	}
	return e.refuseBudget(solver.Limits{Lower: least, Upper: most}, "")
}

// refuseConstraints corrects a refusal for spend constraints. They are shares of the budget, so the budgets that they
// allow are not the totals that they allow at this one.
func (e *exactSearch) refuseConstraints(relative []int, atThisBudget error) error {
	amount := e.options.amount(e.draft)
	var fixed, shares solver.Limits
	for i, within := range e.bounds {
		if slices.Contains(relative, i) {
			shares = solver.SumOf([]solver.Limits{shares, {Lower: within.Lower / amount, Upper: within.Upper / amount}})
		} else {
			fixed = solver.SumOf([]solver.Limits{fixed, within})
		}
	}
	// A budget B needs fixed.lower + B·shares.lower ≤ B ≤ fixed.upper + B·shares.upper.
	budgets := solver.SumOf(e.geoLimits())
	if fixed.Lower > 0 {
		budgets.Lower = max(budgets.Lower, fixed.Lower/max(1-shares.Lower, 0))
	}
	if shares.Upper < 1-budgetSlack {
		budgets.Upper = min(budgets.Upper, fixed.Upper/(1-shares.Upper))
	}
	const note = "; a channel that bounds leaves out stays within spend_constraint_lower and spend_constraint_upper of its share of the budget"
	switch {
	case holds(budgets, amount):
		// The sums agree, so it is down to which geos each channel has spend in.
		return fault.Impossible("/optimization/geo_bounds", "%v%s, so these figures are for this budget only", atThisBudget, note)
	case budgets.Upper > 0 && budgets.Lower <= min(budgets.Upper, largestAmount):
		return e.refuseBudget(budgets, note)
	}
	allowed := "the channels may total " + inWords(solver.SumOf(e.bounds))
	if e.options.GeoBounds != nil {
		allowed += ", and the geos " + inWords(solver.SumOf(e.geoLimits()))
	}
	return fault.Impossible("/optimization/bounds", "no budget meets both the bounds and the spend constraints: at a budget of %s, %s; widen either%s",
		money(amount), allowed, note)
}

func (e *exactSearch) refuseBudget(allowed solver.Limits, note string) error {
	amount, pointer := e.options.amount(e.draft), "/optimization/bounds"
	if e.options.Bounds == nil || !holds(solver.SumOf(e.geoLimits()), amount) {
		pointer = "/optimization/geo_bounds"
	}
	return fault.Impossible(pointer, "the budget is %s, but the bounds allow a total of %s; change the budget or widen the bounds%s%s",
		money(amount), inWords(allowed), e.unpricedNote(), note)
}

// unpricedNote names a limit that the caller did not set, if it applies.
func (e *exactSearch) unpricedNote() string {
	if len(e.split.Outlets) == len(e.order)*len(e.geoLimits()) {
		return ""
	}
	return "; a channel can spend only in geos where the window has spend on it"
}
