package allocate

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/table"
)

const (
	// exactTolerance is the error allowed in a curve. The loss from it is of its square, as the peak is flat.
	exactTolerance = 1e-8
	// smallestMultiplier is the share of the draft below which a curve is taken to be a power of spend.
	smallestMultiplier = 1e-4
	// noticeableDoubt is the share of the outcome that a search may leave in doubt without saying so.
	noticeableDoubt = 1e-3
	// budgetSlack is the relative gap between a budget and its bounds that counts as rounding.
	budgetSlack = 1e-9

	// A reply's marginal ROI is measured over a rise of 1%, so it is the slope half a percent further on. Targets aim
	// there, and a hair above themselves, so that the reported figures meet them.
	marginalStretch = 1 + mmm.MarginalStep/2
	marginalMargin  = 1 + 1e-4
	roiMargin       = 1 + 1e-7
)

// exactSearch puts a request to a split.
type exactSearch struct {
	*planner
	options *Optimization
	bounds  []limits
	split   *split
	// order lists the flights by name. The split's channels are in that order, so that the request's cannot break a tie.
	order []int
}

func (p *planner) newExactSearch(ctx context.Context, o *Optimization) *search {
	e, s := &exactSearch{planner: p, options: o}, new(search)
	amounts := o.initialAmounts(p.draft)
	if o.Shares != nil {
		floats.Scale(o.amount(p.draft)/max(floats.Sum(amounts), math.SmallestNonzeroFloat64), amounts)
	}
	for i, f := range p.flights {
		s.initial = append(s.initial, e.asDrafted(f, amounts[i]))
		e.bounds, e.order = append(e.bounds, e.channelLimits(f, amounts[i])), append(e.order, i)
	}
	if o.fixed() && o.Bounds != nil && o.Lower.IsZero() && o.Upper.IsZero() {
		e.makeRoomForBounds(amounts)
	}
	slices.SortFunc(e.order, func(a, b int) int { return cmp.Compare(p.flights[a].name, p.flights[b].name) })
	e.buildSplit(func(work float64) error { return p.budget.Spend(ctx, work) })
	for _, within := range e.bounds {
		if !o.fixed() {
			within.upper = min(within.upper, e.split.money(e.split.totalArc().upper))
		} else if math.IsInf(within.upper, 1) {
			within.upper = o.amount(p.draft)
		}
		s.bounds = append(s.bounds, within)
	}

	const phases = 60
	arcs := float64(len(e.split.arcs))
	climb := phases * arcs * (4*pricingWork + 2*relaxationWork*arcs)
	s.cost, s.run = p.curvesCost(2*usualMultipliers), e.run
	s.cost.Work += climb
	s.cost.WorstWork += 2 * mostTrials * (pushesPerArc*climb + branchingWork)
	return s
}

// asDrafted divides an amount between geos as the draft does.
func (e *exactSearch) asDrafted(f flight, amount float64) purchase {
	pu := purchase{flight: f, amount: amount}
	for g := 0; e.options.ByGeo && g < len(e.geos); g++ {
		if f.spend == 0 {
			pu.byGeo = append(pu.byGeo, amount/float64(len(e.geos)))
		} else {
			pu.byGeo = append(pu.byGeo, f.spendByGeo[g]*(amount/f.spend))
		}
	}
	return pu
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

// makeRoomForBounds keeps the default constraints, which the caller never chose, from ruling out bounds that they did
// choose, such as a channel turned off. If need be, they are centred on the money that those bounds leave over.
func (e *exactSearch) makeRoomForBounds(initial []float64) {
	amount, all := e.options.amount(e.draft), sumOf(e.bounds)
	if all.lower <= amount*(1+budgetSlack) && amount*(1-budgetSlack) <= all.upper {
		return
	}
	left, others := amount, 0.0
	for i, f := range e.flights {
		if _, given := e.options.Bounds[f.name]; given {
			left -= e.bounds[i].clamp(initial[i])
		} else {
			others += initial[i]
		}
	}
	if left < 0 || others == 0 {
		return
	}
	for i, f := range e.flights {
		if _, given := e.options.Bounds[f.name]; !given {
			e.bounds[i] = e.options.relativeLimits(f.name, left*(initial[i]/others))
		}
	}
	e.setting.Warnings.Add("default_bounds_moved", "the bounds leave %s for the channels that they do not name, which is over %g%% from those channels' initial %s; each was kept within %[2]g%% of its share of what is left instead",
		money(left), 100*fixedLeeway, money(others))
}

func (e *exactSearch) buildSplit(spend func(work float64) error) {
	var outlets []outlet
	channels, geos := make([]limits, len(e.order)), []limits{Bounds{}.limits()}
	if e.options.ByGeo {
		geos = make([]limits, len(e.geos))
		for g := range geos {
			geos[g] = e.options.GeoBounds[e.geoName(g)].limits()
		}
	}
	for channel, i := range e.order {
		channels[channel] = e.bounds[i]
		for g := range geos {
			if f := e.flights[i]; f.spendByGeo[g] > 0 || f.spend == 0 || !e.options.ByGeo {
				outlets = append(outlets, outlet{channel: channel, geo: g})
			}
		}
	}
	byChannel, byGeo := sumOf(channels), sumOf(geos)
	size := max(byChannel.lower, byGeo.lower, min(e.options.amount(e.draft), byChannel.upper, byGeo.upper))
	e.split = newSplit(outlets, channels, geos, size, spend)
}

// meetBounds leaves the split within its bounds and at a fixed budget, or says what the bounds allow.
func (e *exactSearch) meetBounds() error {
	s, amount := e.split, e.options.amount(e.draft)
	short, err := s.meetLowerLimits()
	if err != nil {
		return err
	}
	if short != nil {
		return e.refuseConflict(short)
	}
	if e.options.fixed() {
		total, err := s.holdTotal(amount)
		if err != nil {
			return err
		}
		if math.Abs(total-amount) > budgetSlack*max(amount, smallestAmount) {
			return e.refuseBudget(amount)
		}
	}
	s.narrowOutlets()
	return nil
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
	return fault.Impossible("/optimization/geo_bounds", "no budget meets both the channels' bounds, which allow %s in all, and the geos', which allow %s: at best %s would be %s short of the lower bounds; widen either (a channel can spend only in geos where the window has spend on it)",
		sumOf(s.sums[:len(e.order)]), sumOf(s.sums[len(e.order):]), table.List(names), money(gap))
}

func (e *exactSearch) refuseBudget(amount float64) error {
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
		most = min(sumOf(e.split.sums[:len(e.order)]).upper, sumOf(e.split.sums[len(e.order):]).upper)
	}
	pointer := "/optimization/bounds"
	if e.options.GeoBounds != nil && e.options.Bounds == nil {
		pointer = "/optimization/geo_bounds"
	}
	return fault.Impossible(pointer, "the budget is %s, but the bounds allow a total of %s; change the budget or widen the bounds (a channel that bounds leaves out stays within spend_constraint_lower and spend_constraint_upper of its share of the budget, by default %g)",
		money(amount), limits{least, most}, fixedLeeway)
}

func (e *exactSearch) run(ctx context.Context, flights []flight) (plan, error) {
	if err := e.meetBounds(); err != nil {
		return nil, err
	}
	for channel, i := range e.order {
		e.budget.Progress("response curves", channel, len(e.order))
		if err := e.attachCurves(ctx, channel, flights[i]); err != nil {
			return nil, err
		}
	}
	var err error
	switch o := e.options; {
	case o.TargetROI != nil:
		err = e.split.maximizeAtROI(*o.TargetROI * roiMargin)
	case o.TargetMROI != nil:
		err = e.split.maximizeAtPrice(*o.TargetMROI * marginalMargin)
	default:
		err = e.split.maximize(0)
	}
	if doubt := e.split.doubt; doubt > noticeableDoubt {
		e.setting.Warnings.Add("approximate_optimum", "the S-shaped curves have too many peaks to search them all; a better allocation could return up to %.2g%% more: narrow the bounds to be sure", 100*doubt)
	}
	return e.readPlan(flights), err
}

// attachCurves gives a channel's outlets their curves, over the spends that they can take.
func (e *exactSearch) attachCurves(ctx context.Context, channel int, f flight) error {
	s, multipliers := e.split, limits{lower: math.Inf(1)}
	for i, o := range s.outlets {
		drafted := f.spend
		if e.options.ByGeo {
			drafted = f.spendByGeo[o.geo]
		}
		if o.channel == channel && drafted > 0 {
			multipliers.lower = min(multipliers.lower, s.money(s.arcs[i].lower)/drafted)
			multipliers.upper = max(multipliers.upper, marginalStretch*s.money(s.arcs[i].upper)/drafted)
		}
	}
	multipliers.lower = max(multipliers.lower, smallestMultiplier*min(1, e.options.amount(e.draft)/e.window.Spend, multipliers.upper))
	curves, err := e.curves(ctx, f, curveOrder{byGeo: e.options.ByGeo, multipliers: multipliers, tolerance: exactTolerance})
	if err != nil {
		return err
	}
	for i, o := range s.outlets {
		if o.channel != channel {
			continue
		}
		if s.outlets[i].curve = curves[o.geo]; e.options.TargetMROI != nil {
			s.outlets[i].curve = stretched{curves[o.geo]}
		}
	}
	return nil
}

// stretched is a curve whose slope is another's marginal ROI as replies report it.
type stretched struct{ curve }

func (s stretched) value(spend float64) float64 {
	return s.curve.value(marginalStretch*spend) / marginalStretch
}
func (s stretched) slope(spend float64) float64 { return s.curve.slope(marginalStretch * spend) }

func (e *exactSearch) readPlan(flights []flight) plan {
	s, best := e.split, make(plan, len(flights))
	for channel, i := range e.order {
		amount := e.bounds[i].clamp(s.money(s.sumArc(channel).flow))
		best[i] = purchase{flight: flights[i], amount: amount}
		if e.options.ByGeo {
			best[i].byGeo = make([]float64, len(e.geos))
		}
	}
	for i, o := range s.outlets {
		if e.options.ByGeo {
			best[e.order[o.channel]].byGeo[o.geo] = s.money(s.arcs[i].flow)
		}
	}
	return best
}
