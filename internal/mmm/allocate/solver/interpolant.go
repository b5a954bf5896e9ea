package solver

import (
	"math"
	"slices"

	"reachmix/internal/budget"
)

// The degrees that an interpolant usually starts from, and stops at.
const (
	FirstDegree   = 12
	LargestDegree = 384
)

// Exact gives the values of some functions, by function and then by point.
type Exact func(points []float64) ([][]float64, error)

// Interpolant stands in for functions that are costly to compute: a polynomial for each, along one axis.
type Interpolant struct {
	axis        LogAxis
	polynomials []chebyshev
}

// Interpolate doubles the degree from first, keeping the values that it has, until every polynomial is within
// tolerance of its size or the degree is the largest.
func Interpolate(meter *budget.Meter, exact Exact, axis LogAxis, first int, tolerance float64) (*Interpolant, error) {
	fit := &Interpolant{axis: axis}
	var values [][]float64
	for degree := first; degree <= LargestDegree; degree *= 2 {
		var points []float64
		for node := range degree + 1 {
			if degree == first || node%2 == 1 {
				points = append(points, axis.at(chebyshevNode(node, degree)))
			}
		}
		added, err := exact(points)
		if err != nil {
			return nil, err
		}
		if values == nil {
			values, fit.polynomials = make([][]float64, len(added)), make([]chebyshev, len(added))
		}
		for i := 0; i < len(values) && meter.Spent(float64(degree*degree)); i++ {
			values[i] = interleave(values[i], added[i])
			fit.polynomials[i] = interpolate(values[i])
		}
		if meter.Err() != nil || fit.Resolved(tolerance) {
			break
		}
	}
	return fit, meter.Settle()
}

// Resolved reports whether every polynomial is within tolerance of its size.
func (f *Interpolant) Resolved(tolerance float64) bool {
	return !slices.ContainsFunc(f.polynomials, func(c chebyshev) bool { return !c.resolved(tolerance) })
}

// DegreeWithin is the least degree at which the same functions would be resolved.
func (f *Interpolant) DegreeWithin(tolerance float64) (degree int) {
	for _, polynomial := range f.polynomials {
		degree = max(degree, polynomial.degreeWithin(tolerance))
	}
	return min(degree, LargestDegree)
}

// Curve is one of the functions, where a unit of the axis costs that price.
func (f *Interpolant) Curve(function int, price float64) Curve {
	return newLogCurve(f.polynomials[function], f.axis.times(price))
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

// LogAxis maps a range onto [−1, 1], evenly in the logarithm of a value plus a shift.
type LogAxis struct{ least, shift, halfWidth float64 }

// NewLogAxis returns the axis over a range.
func NewLogAxis(over Limits, shift float64) LogAxis {
	return LogAxis{over.Lower, shift, math.Log1p((over.Upper-over.Lower)/(over.Lower+shift)) / 2}
}

func (a LogAxis) times(factor float64) LogAxis {
	return LogAxis{a.least * factor, a.shift * factor, a.halfWidth}
}

func (a LogAxis) at(position float64) float64 {
	return a.least + (a.least+a.shift)*math.Expm1((position+1)*a.halfWidth)
}

func (a LogAxis) position(value float64) float64 {
	return min(math.Log((value+a.shift)/(a.least+a.shift))/a.halfWidth-1, 1)
}

// logCurve is a polynomial along an axis of spend. Below its range it goes on to 0 as a power of spend.
type logCurve struct {
	LogAxis
	values, slopes chebyshev
	// atLeast is the value at the start, and power its elasticity there.
	atLeast, power float64
}

func newLogCurve(values chebyshev, axis LogAxis) *logCurve {
	c := &logCurve{LogAxis: axis, values: values, slopes: values.derivative(), atLeast: values.at(-1), power: 1}
	// Where a steep curve is still flat at 0, the elasticity is a ratio of rounding errors.
	const lowestPower, highestPower = 1e-3, 20
	if power := c.Slope(c.least) * c.least / c.atLeast; power > lowestPower {
		c.power = min(power, highestPower)
	}
	return c
}

func (c *logCurve) Value(spend float64) float64 {
	if spend < c.least {
		return c.atLeast * math.Pow(spend/c.least, c.power)
	}
	return c.values.at(c.position(spend))
}

func (c *logCurve) Slope(spend float64) float64 {
	if spend < c.least {
		return c.power * c.Value(spend) / spend
	}
	return c.slopes.at(c.position(spend)) / c.halfWidth / (spend + c.shift)
}
