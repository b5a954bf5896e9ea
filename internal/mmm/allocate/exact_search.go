package allocate

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/allocate/solver"
)

const (
	// exactTolerance is the error allowed in a curve. The loss from it is of its square, as the peak is flat.
	exactTolerance = 1e-8
	// byGeoTolerance takes its place for the far wider ranges of geos, where no target rests on a slope.
	byGeoTolerance = 1e-6
	// smallestMultiplier is the share of the draft below which a curve is taken to be a power of spend.
	smallestMultiplier = 1e-4
	// noticeableDoubt is the share of the outcome that a search may leave in doubt without saying so.
	noticeableDoubt = 1e-3

	// A reply's marginal ROI is measured over a rise of 1%, so it is the slope half a percent further on. Targets aim
	// there, and a hair above themselves, so that the reported figures meet them.
	marginalStretch = 1 + mmm.MarginalStep/2
	marginalMargin  = 1 + 1e-4
	roiMargin       = 1 + 5e-7
)

// exactSearch puts a request to a split.
type exactSearch struct {
	*planner
	options *Optimization
	// initial and bounds are by flight.
	initial []float64
	bounds  []solver.Limits
	rules   [][]periodRule
	split   *solver.Split
	// order lists the flights by name. The split's channels are in that order, so that the request's cannot break a tie.
	order []int
}

func (p *planner) newExactSearch(o *Optimization) (_ *search, err error) {
	e, s := &exactSearch{planner: p, options: o, initial: o.initialAmounts(p.draft)}, new(search)
	if e.rules, err = p.periodRules(o.PeriodBounds); err != nil {
		return nil, err
	}
	if o.Shares != nil {
		floats.Scale(o.amount(p.draft)/max(floats.Sum(e.initial), math.SmallestNonzeroFloat64), e.initial)
	}
	for i, f := range p.flights {
		s.initial = append(s.initial, e.asDrafted(f, e.initial[i]))
		e.bounds, e.order = append(e.bounds, e.channelLimits(i, e.initial[i])), append(e.order, i)
	}
	slices.SortFunc(e.order, func(a, b int) int { return cmp.Compare(p.flights[a].name, p.flights[b].name) })
	s.cost = e.cost()
	s.run = func(ctx context.Context, flights []flight) (*finding, error) { return e.run(ctx, flights, s.initial) }
	return s, nil
}

func (e *exactSearch) cost() budget.Cost {
	multipliers, maxima := usualMultipliers, 1.0
	if e.options.ByGeo {
		multipliers *= 2
	}
	if e.options.TargetROI != nil {
		maxima = solver.MostTrials
	}
	cost := solver.SplitCost(len(e.flights), len(e.geoLimits()), maxima)
	if !e.options.ByPeriod {
		cost = budget.Together(cost, e.curvesCost(multipliers))
	}
	if e.options.scheduled() {
		cost = budget.Together(cost, e.scheduleCost(e.options, maxima))
	}
	return cost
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

func (e *exactSearch) buildSplit(meter *budget.Meter) {
	var outlets []solver.Outlet
	channels, geos := make([]solver.Limits, len(e.order)), e.geoLimits()
	for channel, i := range e.order {
		channels[channel] = e.bounds[i]
		for g := range geos {
			if f := e.flights[i]; f.spendByGeo[g] > 0 || f.spend == 0 || !e.options.ByGeo {
				outlets = append(outlets, solver.Outlet{Channel: channel, Geo: g})
			}
		}
	}
	byChannel, byGeo := solver.SumOf(channels), solver.SumOf(geos)
	size := max(byChannel.Lower, byGeo.Lower, min(e.options.amount(e.draft), byChannel.Upper, byGeo.Upper))
	e.split = solver.NewSplit(outlets, channels, geos, size, meter)
}

// run finds the best split over the curves, which is the answer or else where a cautious search starts. A plan by
// period has no such curves, and starts from the initial plan.
func (e *exactSearch) run(ctx context.Context, flights []flight, initial plan) (*finding, error) {
	if err := e.meetBounds(ctx); err != nil {
		return nil, err
	}
	if e.options.ByPeriod {
		cells := newSchedule(e.draft, e.flights, e.options)
		spends := cells.spread(initial, cells.billed)
		for i := range initial {
			initial[i].byPeriod = cells.of(spends, i)
		}
		return e.searchSchedule(ctx, flights, initial)
	}
	e.split.NarrowOutlets()
	for channel, i := range e.order {
		e.budget.Progress("response curves", channel, len(e.order))
		if err := e.attachCurves(ctx, channel, flights[i]); err != nil {
			return nil, err
		}
	}
	if err := e.pursueGoal(e.split); err != nil {
		return nil, err
	}
	if doubt := e.split.Doubt; doubt > noticeableDoubt {
		e.setting.Warnings.Add("approximate_optimum", "the S-shaped curves have too many peaks to search them all; a better allocation could return up to %.2g%% more: narrow the bounds to be sure", 100*doubt)
	}
	if e.options.scheduled() {
		return e.searchSchedule(ctx, flights, e.readPlan(flights))
	}
	return &finding{plan: e.readPlan(flights), bounds: e.closedBounds()}, nil
}

func (e *exactSearch) pursueGoal(s solver.Search) error {
	switch o := e.options; {
	case o.TargetROI != nil:
		return solver.MaximizeAtROI(s, *o.TargetROI*roiMargin)
	case o.TargetMROI != nil:
		return s.MaximizeAtPrice(*o.TargetMROI * marginalMargin)
	case o.seeksProfit():
		return s.MaximizeAtPrice(float64(e.setting.BreakEvenROI))
	default:
		return s.MaximizeTotal(o.amount(e.draft))
	}
}

// stretch is how much further on than a spend the search reads its slope.
func (e *exactSearch) stretch() float64 {
	if e.options.TargetMROI != nil {
		return marginalStretch
	}
	return 1
}

// attachCurves gives a channel's outlets their curves, over the spends that they can take.
func (e *exactSearch) attachCurves(ctx context.Context, channel int, f flight) error {
	s, multipliers := e.split, solver.Limits{Lower: math.Inf(1)}
	for i, o := range s.Outlets {
		drafted := f.spend
		if e.options.ByGeo {
			drafted = f.spendByGeo[o.Geo]
		}
		if o.Channel == channel && drafted > 0 {
			multipliers.Lower = min(multipliers.Lower, s.Range(i).Lower/drafted)
			multipliers.Upper = max(multipliers.Upper, marginalStretch*s.Range(i).Upper/drafted)
		}
	}
	multipliers.Lower = max(multipliers.Lower, smallestMultiplier*min(1, e.options.amount(e.draft)/e.window.Spend, multipliers.Upper))
	order := curveOrder{byGeo: e.options.ByGeo, multipliers: multipliers, tolerance: exactTolerance}
	if e.options.ByGeo && e.options.fixed() {
		order.tolerance = byGeoTolerance
	}
	curves, err := e.curves(ctx, f, order)
	if err != nil {
		return err
	}
	for i, o := range s.Outlets {
		if o.Channel != channel {
			continue
		}
		if s.Outlets[i].Curve = curves[o.Geo]; e.options.TargetMROI != nil {
			s.Outlets[i].Curve = stretched{curves[o.Geo]}
		}
	}
	return nil
}

// stretched is a curve whose slope is another's marginal ROI as replies report it.
type stretched struct{ solver.Curve }

func (s stretched) Value(spend float64) float64 {
	return s.Curve.Value(marginalStretch*spend) / marginalStretch
}
func (s stretched) Slope(spend float64) float64 { return s.Curve.Slope(marginalStretch * spend) }

func (e *exactSearch) readPlan(flights []flight) plan {
	s, best := e.split, make(plan, len(flights))
	for channel, i := range e.order {
		amount := e.bounds[i].Clamp(s.ChannelSpend(channel))
		best[i] = purchase{flight: flights[i], amount: amount}
		if e.options.ByGeo {
			best[i].byGeo = make([]float64, len(e.geos))
		}
	}
	for i, o := range s.Outlets {
		if e.options.ByGeo {
			best[e.order[o.Channel]].byGeo[o.Geo] = s.Spend(i)
		}
	}
	return best
}

// closedBounds replaces open ends by the most that the search could spend.
func (e *exactSearch) closedBounds() []solver.Limits {
	bounds := slices.Clone(e.bounds)
	for i, within := range bounds {
		if !e.options.fixed() {
			bounds[i].Upper = min(within.Upper, e.split.Most())
		} else if math.IsInf(within.Upper, 1) {
			bounds[i].Upper = e.options.amount(e.draft)
		}
	}
	return bounds
}
