package allocate

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/mmm"
)

// A search asks for the mean response at thousands of spends, and each exact value takes a pass over every draw and
// cell. But the response is analytic in log k, so a polynomial through a few exact values gives all the others to
// nearly the last digit. What a reply reports is always computed exactly, from the spends found.
const (
	firstDegree, largestDegree = 12, 384
	// pilotDraws is how many draws show which degree a curve needs.
	pilotDraws = 32
	// usualMultipliers is the exact values that a channel's curve needs. Its geos' curves need about twice as many.
	usualMultipliers = 16
)

// line is the curve of a channel whose outcome is proportional to its spend.
type line float64

func (l line) value(spend float64) float64 { return float64(l) * spend }
func (l line) slope(float64) float64       { return float64(l) }

// logAxis maps a range onto [−1, 1], evenly in the logarithm of a value plus a shift.
type logAxis struct{ least, shift, halfWidth float64 }

func newLogAxis(over limits, shift float64) logAxis {
	return logAxis{over.lower, shift, math.Log1p((over.upper-over.lower)/(over.lower+shift)) / 2}
}

func (a logAxis) times(factor float64) logAxis {
	return logAxis{a.least * factor, a.shift * factor, a.halfWidth}
}

func (a logAxis) at(position float64) float64 {
	return a.least + (a.least+a.shift)*math.Expm1((position+1)*a.halfWidth)
}

func (a logAxis) position(value float64) float64 {
	return min(math.Log((value+a.shift)/(a.least+a.shift))/a.halfWidth-1, 1)
}

// logCurve is a polynomial along an axis of spend. Below its range it goes on to 0 as a power of spend.
type logCurve struct {
	logAxis
	values, slopes chebyshev
	// atLeast is the value at the start, and power its elasticity there.
	atLeast, power float64
}

func newLogCurve(values chebyshev, axis logAxis) *logCurve {
	c := &logCurve{logAxis: axis, values: values, slopes: values.derivative(), atLeast: values.at(-1), power: 1}
	// Where a steep curve is still flat at 0, the elasticity is a ratio of rounding errors.
	const lowestPower, highestPower = 1e-3, 20
	if power := c.slope(c.least) * c.least / c.atLeast; power > lowestPower {
		c.power = min(power, highestPower)
	}
	return c
}

func (c *logCurve) value(spend float64) float64 {
	if spend < c.least {
		return c.atLeast * math.Pow(spend/c.least, c.power)
	}
	return c.values.at(c.position(spend))
}

func (c *logCurve) slope(spend float64) float64 {
	if spend < c.least {
		return c.power * c.value(spend) / spend
	}
	return c.slopes.at(c.position(spend)) / c.halfWidth / (spend + c.shift)
}

// curveOrder says which of a flight's curves are wanted, and how well.
type curveOrder struct {
	// byGeo asks for a curve per geo, not one for their sum.
	byGeo bool
	// multipliers is the range of k, above 0, over which they must be within tolerance of their size.
	multipliers limits
	tolerance   float64
}

// curves returns a flight's mean outcome as a function of spend.
func (p *planner) curves(ctx context.Context, f flight, order curveOrder) ([]curve, error) {
	drafted := []float64{f.spend}
	if order.byGeo {
		drafted = f.spendByGeo
	}
	curves := make([]curve, len(drafted))
	for i := range curves {
		curves[i] = line(0)
	}
	if f.spend == 0 || order.multipliers.upper == 0 {
		return curves, nil
	}
	if err := checkMultiplier(f, order.multipliers.upper); err != nil {
		return nil, err
	}
	if p.model.Terms[f.term].Media.Proportional() {
		means, err := p.meanResponses(ctx, f, 1, []float64{1}, len(curves))
		for i, spend := range drafted {
			if spend > 0 {
				curves[i] = line(means[i][0] / spend)
			}
		}
		return curves, err
	}

	const narrowest = 1.1
	over := limits{min(order.multipliers.lower, order.multipliers.upper/narrowest), order.multipliers.upper}
	fit := curveFit{planner: p, flight: f, groups: len(curves), axis: newLogAxis(over, min(p.straightUpTo(f), over.upper))}
	polynomials, err := fit.run(ctx, order.tolerance)
	if err != nil {
		return nil, err
	}
	// A search does not notice errors far above the tolerance that it asks for.
	const noticeable = 1e-5
	if !allResolved(polynomials, noticeable) {
		p.setting.Warnings.Add("approximate_optimum", "the response of %s is too steep, over the range of its bounds, for the search to follow closely; the reported outcomes are exact, but a better allocation may exist: narrow the bounds", f.name)
	}
	for i, polynomial := range polynomials {
		if drafted[i] > 0 {
			curves[i] = newLogCurve(polynomial, fit.axis.times(drafted[i]))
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

// curveFit finds polynomials through a flight's mean outcome: one for each group of geos.
type curveFit struct {
	*planner
	flight flight
	groups int
	axis   logAxis
}

// run learns the degree from a few draws, so that the pass over all of them takes no more points than it needs.
func (c curveFit) run(ctx context.Context, tolerance float64) ([]chebyshev, error) {
	stride := max(c.draws.Len()/pilotDraws, 1)
	pilot, err := c.refine(ctx, stride, firstDegree, tolerance)
	if err != nil || stride == 1 {
		return pilot, err
	}
	var degree int
	for _, polynomial := range pilot {
		degree = max(degree, polynomial.degreeWithin(tolerance))
	}
	// The slack saves a doubling where all the draws come out a little rougher than those few.
	const slack = 4
	return c.refine(ctx, 1, min(degree, largestDegree), slack*tolerance)
}

// refine doubles the degree, keeping the values that it has, until every polynomial is within tolerance.
func (c curveFit) refine(ctx context.Context, stride, first int, tolerance float64) ([]chebyshev, error) {
	values, polynomials := make([][]float64, c.groups), make([]chebyshev, c.groups)
	for degree := first; degree <= largestDegree; degree *= 2 {
		var multipliers []float64
		for node := range degree + 1 {
			if degree == first || node%2 == 1 {
				multipliers = append(multipliers, c.axis.at(chebyshevNode(node, degree)))
			}
		}
		means, err := c.meanResponses(ctx, c.flight, stride, multipliers, c.groups)
		if err != nil {
			return nil, err
		}
		for i := range values {
			values[i] = interleave(values[i], means[i])
			polynomials[i] = interpolate(values[i])
			if err := c.budget.Spend(ctx, float64(degree*degree)); err != nil {
				return nil, err
			}
		}
		if allResolved(polynomials, tolerance) {
			break
		}
	}
	return polynomials, nil
}

func allResolved(polynomials []chebyshev, tolerance float64) bool {
	return !slices.ContainsFunc(polynomials, func(c chebyshev) bool { return !c.resolved(tolerance) })
}

// interleave puts each new value between two old ones, if there are any.
func interleave(old, between []float64) []float64 {
	if old == nil {
		return between
	}
	all := []float64{old[0]}
	for i, value := range between {
		all = append(all, value, old[i+1])
	}
	return all
}

// meanResponses is the mean outcome of one draw in every stride, by group of geos and then by multiplier. There is
// one group, or one for each geo.
func (p *planner) meanResponses(ctx context.Context, f flight, stride int, multipliers []float64, groups int) ([][]float64, error) {
	geos := len(p.geos)
	size := len(multipliers) * geos
	sums := make([]float64, mmm.MaxBlocks*size)
	err := p.respond(ctx, f, stride, multipliers, func(block, _ int, outcomes []float64) { floats.Add(sums[block*size:][:size], outcomes) })
	means := make([][]float64, groups)
	for i := range means {
		means[i] = make([]float64, len(multipliers))
	}
	for i, sum := range sums {
		means[i%geos%groups][i%size/geos] += sum / float64(p.draws.Len()/stride)
	}
	return means, err
}
