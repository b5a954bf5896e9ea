// Package numtest holds the comparison that tests of numbers share.
package numtest

import "math"

// Near reports whether got is within tolerance of want. It is false if any of the three is NaN, which
// `math.Abs(got-want) > tolerance` would let pass.
func Near[T ~float64](got, want, tolerance T) bool {
	return math.Abs(float64(got-want)) <= float64(tolerance)
}
