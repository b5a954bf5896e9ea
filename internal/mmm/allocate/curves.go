package allocate

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/mmm"
	"reachmix/internal/mmm/allocate/solver"
)

// A search asks for the mean response at thousands of spends, and each exact value takes a pass over every draw and
// cell. But the response is analytic in log k, so a polynomial through a few exact values gives all the others to
// nearly the last digit. What a reply reports is computed anew, from the spends found.
const (
	// pilotDraws is how many draws show which degree a curve needs.
	pilotDraws = 32
	// usualMultipliers is the exact values that a channel's curve needs. Its geos' curves need about twice as many.
	usualMultipliers = 16
	// blendCells is the size of one part of a blend, beside its coefficients.
	blendCells = 12
)

// curveOrder says which of a flight's curves are wanted, and how well.
type curveOrder struct {
	// byGeo asks for a curve per geo, not one for their sum.
	byGeo bool
	// multipliers is the range of k, above 0, over which they must be within tolerance of their size.
	multipliers solver.Limits
	tolerance   float64
}

// fittedCurves are a flight's curves, with the multipliers that they hold for.
type fittedCurves struct {
	multipliers solver.Limits
	curves      []solver.Curve
}

// curves returns a flight's mean outcome as a function of spend. Those of one search serve the next if they can.
func (p *planner) curves(ctx context.Context, f flight, order curveOrder) (_ []solver.Curve, err error) {
	known, wanted := p.fitted[f.term], order.multipliers
	if known.curves == nil || !(known.multipliers.Lower <= wanted.Lower && wanted.Upper <= known.multipliers.Upper) {
		order.multipliers.Upper = max(wanted.Upper, min(p.foresight*wanted.Upper, largestMultiplier))
		known.multipliers = order.multipliers
		known.curves, err = p.fitCurves(ctx, f, order)
		p.fitted[f.term] = known
	}
	return known.curves, err
}

func (p *planner) fitCurves(ctx context.Context, f flight, order curveOrder) ([]solver.Curve, error) {
	drafted := []float64{f.spend}
	if order.byGeo {
		drafted = f.spendByGeo
	}
	curves := make([]solver.Curve, len(drafted))
	for i := range curves {
		curves[i] = solver.Line(0)
	}
	if f.spend == 0 || order.multipliers.Upper == 0 {
		return curves, nil
	}
	if err := checkMultiplier(f, order.multipliers.Upper); err != nil {
		return nil, err
	}
	// One that is fine enough to score the result with is found only once.
	skeleton, err := p.skeletonOf(ctx, f, min(order.tolerance, scoreTolerance), p.responsesWork(f, 2*usualMultipliers))
	if err != nil {
		return nil, err
	}
	blend := p.blend(f, skeleton, p.evenWeights())
	if p.model.Terms[f.term].Media.Proportional() {
		means, err := p.blendedResponses(ctx, f, blend, 1, []float64{1}, len(curves))
		for i, spend := range drafted {
			if spend > 0 {
				curves[i] = solver.Line(means[i][0] / spend)
			}
		}
		return curves, err
	}

	const narrowest = 1.1
	over := solver.Limits{Lower: min(order.multipliers.Lower, order.multipliers.Upper/narrowest), Upper: order.multipliers.Upper}
	fit, err := p.interpolate(ctx, f, blend, len(curves), solver.NewLogAxis(over, min(p.straightUpTo(f), over.Upper)), order.tolerance)
	if err != nil {
		return nil, err
	}
	// A search does not notice errors far above the tolerance that it asks for.
	const noticeable = 1e-5
	if !fit.Resolved(noticeable) {
		p.setting.Warnings.Add("approximate_optimum", "the response of %s is too steep, over the range of its bounds, for the search to follow closely; the reported outcomes are exact, but a better allocation may exist: narrow the bounds", f.name)
	}
	for i, spend := range drafted {
		if spend > 0 {
			curves[i] = fit.Curve(i, spend)
		}
	}
	return curves, nil
}

// straightUpTo is the multiplier below which a flight's response hardly bends, so that few points need lie there.
// At a slope of 1 a cell gives kx/(kx + ec), whose only pole is at k = −ec/x. Other slopes bend all the way to 0.
func (p *planner) straightUpTo(f flight) float64 {
	leastEC := math.Inf(1)
	for draw := range p.draws.Len() {
		params := p.draws.Term(draw, f.term)
		if params.Slope != 1 {
			return 0
		}
		leastEC = min(leastEC, params.EC)
	}
	return leastEC / max(floats.Max(f.x), smallestAmount)
}

// interpolate learns the degree from a few draws, so that the pass over all of them takes no more points than it needs.
func (p *planner) interpolate(ctx context.Context, f flight, blend []mmm.TermParams, groups int, axis solver.LogAxis, tolerance float64) (*solver.Interpolant, error) {
	meter := p.budget.Meter(ctx)
	every := func(stride int) solver.Exact {
		return func(multipliers []float64) ([][]float64, error) {
			return p.blendedResponses(ctx, f, blend, stride, multipliers, groups)
		}
	}
	stride := max(len(blend)/pilotDraws, 1)
	if len(blend) < p.draws.Len() {
		stride = 1 // a skeleton's coefficients make sense only together
	}
	pilot, err := solver.Interpolate(&meter, every(stride), axis, solver.FirstDegree, tolerance)
	if err != nil || stride == 1 {
		return pilot, err
	}
	// The slack saves a doubling where all the draws come out a little rougher than those few.
	const slack = 4
	return solver.Interpolate(&meter, every(1), axis, pilot.DegreeWithin(tolerance), slack*tolerance)
}

// blendedResponses is the outcome of one part of a blend in every stride, by group of geos and then by multiplier.
// There is one group, or one for each geo.
func (p *planner) blendedResponses(ctx context.Context, f flight, blend []mmm.TermParams, stride int, multipliers []float64, groups int) ([][]float64, error) {
	geos := len(p.geos)
	size := len(multipliers) * geos
	sums := make([]float64, mmm.MaxBlocks*size)
	err := p.predictEach(ctx, p.scenario(f, multipliers), len(blend)/stride, func(i int) mmm.TermParams { return blend[i*stride] },
		func(block, _ int, outcomes []float64) { floats.Add(sums[block*size:][:size], outcomes) })
	totals := make([][]float64, groups)
	for i := range totals {
		totals[i] = make([]float64, len(multipliers))
	}
	for row := range len(sums) / geos {
		for g, sum := range sums[row*geos:][:geos] {
			totals[min(g, groups-1)][row%len(multipliers)] += sum
		}
	}
	return totals, err
}
