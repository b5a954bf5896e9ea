package population

import (
	"math"

	"reachmix/internal/num"
)

// solve leaves f last called at its root or, without one, at the end where it is nearest to 0.
func solve(f func(float64) float64, low, high, tolerance float64) (x float64) {
	last := math.NaN()
	x, _ = num.Root(func(x float64) float64 { last = x; return f(x) }, low, high, tolerance)
	if x != last {
		f(x)
	}
	return x
}

// settled ends a search whose gap is within the tolerance.
func settled(gap, tolerance float64) float64 {
	if math.Abs(gap) < tolerance {
		return 0
	}
	return gap
}

// solveNear is solve for a monotone f that is 0 where it is near enough, with guesses of its root and its slope. It takes
// secant steps while they do well, and keeps the slope for the next such search.
func solveNear(f func(float64) float64, x float64, slope *float64, low, high float64) float64 {
	const mostSteps, longest = 8, 1.5
	x = clamp(x, low, high)
	y := f(x)
	for range mostSteps {
		if y == 0 {
			return x
		}
		next := clamp(x-clamp(y / *slope, -longest, longest), low, high)
		if next == x {
			return x
		}
		after := f(next)
		if secant := (after - y) / (next - x); secant**slope > 0 && num.Finite(secant) {
			x, y, *slope = next, after, secant
		} else {
			break
		}
	}
	return solve(f, low, high, 1e-9)
}
