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
	// usualMultipliers is the exact values that a curve needs over a narrow range; a wide one needs four times as many.
	usualMultipliers = 2*firstDegree + 1
)

// line is the curve of a channel whose outcome is proportional to its spend.
type line float64

func (l line) value(spend float64) float64 { return float64(l) * spend }
func (l line) slope(float64) float64       { return float64(l) }

// logCurve is a polynomial in the logarithm of spend. Below its range it goes on to 0 as a power of spend.
type logCurve struct {
	// least is the start of the range, and halfWidth half its length in logarithms.
	least, halfWidth float64
	values, slopes   chebyshev
	// atLeast is the value at the start, and power its elasticity there.
	atLeast, power float64
}

func newLogCurve(values chebyshev, least, halfWidth float64) *logCurve {
	c := &logCurve{least: least, halfWidth: halfWidth, values: values, slopes: values.derivative(), atLeast: values.at(-1), power: 1}
	// Where a steep curve is still flat at 0, the elasticity is a ratio of rounding errors.
	const lowestPower, highestPower = 1e-3, 20
	if power := c.slopes.at(-1) / halfWidth / c.atLeast; power > lowestPower {
		c.power = min(power, highestPower)
	}
	return c
}

func (c *logCurve) position(spend float64) float64 {
	return min(math.Log(spend/c.least)/c.halfWidth-1, 1)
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
	return c.slopes.at(c.position(spend)) / c.halfWidth / spend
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
		means, err := p.meanResponses(ctx, f, []float64{1}, len(curves))
		for i, spend := range drafted {
			if spend > 0 {
				curves[i] = line(means[i][0] / spend)
			}
		}
		return curves, err
	}

	const narrowest = 1.1
	least := min(order.multipliers.lower, order.multipliers.upper/narrowest)
	halfWidth := math.Log(order.multipliers.upper/least) / 2
	polynomials, err := p.fitPolynomials(ctx, f, len(curves), order.tolerance, func(x float64) float64 {
		return least * math.Exp((x+1)*halfWidth)
	})
	for i, polynomial := range polynomials {
		if drafted[i] > 0 {
			curves[i] = newLogCurve(polynomial, least*drafted[i], halfWidth)
		}
	}
	return curves, err
}

// fitPolynomials doubles the degree, keeping the values that it has, until every polynomial is within tolerance.
func (p *planner) fitPolynomials(ctx context.Context, f flight, n int, tolerance float64, multiplier func(x float64) float64) ([]chebyshev, error) {
	values, polynomials := make([][]float64, n), make([]chebyshev, n)
	for degree := firstDegree; degree <= largestDegree; degree *= 2 {
		var multipliers []float64
		for node := range degree + 1 {
			if degree == firstDegree || node%2 == 1 {
				multipliers = append(multipliers, multiplier(chebyshevNode(node, degree)))
			}
		}
		means, err := p.meanResponses(ctx, f, multipliers, n)
		if err != nil {
			return nil, err
		}
		resolved := true
		for i := range values {
			values[i] = interleave(values[i], means[i])
			polynomials[i] = interpolate(values[i])
			resolved = resolved && polynomials[i].resolved(tolerance)
			if err := p.budget.Spend(ctx, float64(degree*degree)); err != nil {
				return nil, err
			}
		}
		if resolved {
			return polynomials, nil
		}
	}
	// A search does not notice errors far above the tolerance that it asks for.
	const noticeable = 1e-5
	if slices.ContainsFunc(polynomials, func(c chebyshev) bool { return !c.resolved(noticeable) }) {
		p.setting.Warnings.Add("approximate_optimum", "the response of %s is too steep, over the range of its bounds, for the search to follow closely; the reported outcomes are exact, but a better allocation may exist: narrow the bounds", f.name)
	}
	return polynomials, nil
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

// meanResponses is the mean outcome by group of geos, then by multiplier. There is one group, or one for each geo.
func (p *planner) meanResponses(ctx context.Context, f flight, multipliers []float64, groups int) ([][]float64, error) {
	geos := len(p.geos)
	size := len(multipliers) * geos
	sums := make([]float64, mmm.MaxBlocks*size)
	err := p.respond(ctx, f, multipliers, func(block, _ int, outcomes []float64) { floats.Add(sums[block*size:][:size], outcomes) })
	means := make([][]float64, groups)
	for i := range means {
		means[i] = make([]float64, len(multipliers))
	}
	for i, sum := range sums {
		means[i%geos%groups][i%size/geos] += sum / float64(p.draws.Len())
	}
	return means, err
}
