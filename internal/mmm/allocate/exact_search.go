package allocate

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/mmm"
)

const (
	// exactTolerance is the error allowed in a curve. The loss from it is of its square, as the peak is flat.
	exactTolerance = 1e-8
	// smallestMultiplier is the share of the draft below which a curve is taken to be a power of spend.
	smallestMultiplier = 1e-4
	// noticeableDoubt is the share of the outcome that a search may leave in doubt without saying so.
	noticeableDoubt = 1e-3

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
	// initial and bounds are by flight.
	initial []float64
	bounds  []limits
	split   *split
	// order lists the flights by name. The split's channels are in that order, so that the request's cannot break a tie.
	order []int
}

func (p *planner) newExactSearch(o *Optimization) *search {
	e, s := &exactSearch{planner: p, options: o, initial: o.initialAmounts(p.draft)}, new(search)
	if o.Shares != nil {
		floats.Scale(o.amount(p.draft)/max(floats.Sum(e.initial), math.SmallestNonzeroFloat64), e.initial)
	}
	for i, f := range p.flights {
		s.initial = append(s.initial, e.asDrafted(f, e.initial[i]))
		e.bounds, e.order = append(e.bounds, e.channelLimits(f, e.initial[i])), append(e.order, i)
	}
	slices.SortFunc(e.order, func(a, b int) int { return cmp.Compare(p.flights[a].name, p.flights[b].name) })
	s.cost, s.run = e.cost(), e.run
	return s
}

func (e *exactSearch) cost() budget.Cost {
	const phases = 60
	arcs := float64((len(e.flights) + 1) * (len(e.geoLimits()) + 1))
	climb := phases * arcs * (4*pricingWork + 2*relaxationWork*arcs)
	multipliers := usualMultipliers
	if e.options.ByGeo {
		multipliers *= 2
	}
	cost := e.curvesCost(multipliers)
	cost.Work += climb
	maxima := 2.0 // one, and as much again to meet the bounds
	if e.options.TargetROI != nil {
		maxima *= mostTrials
	}
	cost.WorstWork += maxima * (pushesPerArc*climb + branchingWork)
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

func (e *exactSearch) buildSplit(spend func(work float64) error) {
	var outlets []outlet
	channels, geos := make([]limits, len(e.order)), e.geoLimits()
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

func (e *exactSearch) run(ctx context.Context, flights []flight) (plan, []limits, error) {
	if err := e.meetBounds(ctx); err != nil {
		return nil, nil, err
	}
	e.split.narrowOutlets()
	for channel, i := range e.order {
		e.budget.Progress("response curves", channel, len(e.order))
		if err := e.attachCurves(ctx, channel, flights[i]); err != nil {
			return nil, nil, err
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
	return e.readPlan(flights), e.closedBounds(), err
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

// closedBounds replaces open ends by the most that the search could spend.
func (e *exactSearch) closedBounds() []limits {
	bounds := slices.Clone(e.bounds)
	for i, within := range bounds {
		if !e.options.fixed() {
			bounds[i].upper = min(within.upper, e.split.money(e.split.flowAtLeast(math.Inf(1))))
		} else if math.IsInf(within.upper, 1) {
			bounds[i].upper = e.options.amount(e.draft)
		}
	}
	return bounds
}
