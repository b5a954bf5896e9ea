package num

import "math"

// Epsilon is the gap between 1 and the next float64.
const Epsilon = 0x1p-52

// maxSearchSteps lets halving alone cross the whole range of float64.
const maxSearchSteps = 2200

// Root finds a zero of f between lo and hi, to within tolerance plus rounding, by the method of Chandrupatla (1997).
// When f does not change sign it returns the end at which f is nearer zero, and false. f may be infinite.
func Root(f func(float64) float64, lo, hi, tolerance float64) (float64, bool) {
	// a is the newest point, b the other end of the bracket, and c the point that a replaced.
	a, b := lo, hi
	fa, fb := f(a), f(b)
	bracketed := fa <= 0 && fb >= 0 || fa >= 0 && fb <= 0
	fraction := 0.5
	for step := 0; ; step++ {
		best, fBest := a, fa
		if math.Abs(fb) < math.Abs(fa) {
			best, fBest = b, fb
		}
		least := (Epsilon*math.Abs(best) + tolerance/2) / math.Abs(b-a)
		if !bracketed || fBest == 0 || !(least < 0.5) || step == maxSearchSteps {
			return best, bracketed
		}
		x := a + min(max(fraction, least), 1-least)*(b-a)
		fx := f(x)
		c, fc := a, fa
		if (fx < 0) != (fa < 0) {
			c, fc, b, fb = b, fb, a, fa
		}
		a, fa = x, fx

		fraction = 0.5
		if xi, phi := (a-b)/(c-b), (fa-fb)/(fc-fb); phi*phi < xi && (1-phi)*(1-phi) < 1-xi {
			fraction = fa/(fb-fa)*fc/(fb-fc) + (c-a)/(b-a)*fa/(fc-fa)*fb/(fc-fb)
		}
	}
}

// Minimize finds a local minimum of f strictly between lo and hi, to within tolerance plus about 1e-8 of its size,
// by Brent's (1973) mix of parabolas and golden sections. It returns the point and f there.
func Minimize(f func(float64) float64, lo, hi, tolerance float64) (x, fx float64) {
	const golden, resolution = 2 - math.Phi, 0x1p-26
	x = lo + golden*(hi-lo)
	fx = f(x)
	second, fSecond, third, fThird := x, fx, x, fx
	var step, earlier float64
	for range maxSearchSteps {
		middle, least := (lo+hi)/2, resolution*math.Abs(x)+tolerance/3
		if math.Abs(x-middle) <= 2*least-(hi-lo)/2 {
			break
		}
		r, q := (x-second)*(fx-fThird), (x-third)*(fx-fSecond)
		vertex := ((x-third)*q - (x-second)*r) / (2 * (r - q))
		if math.Abs(earlier) > least && math.Abs(vertex) < math.Abs(earlier)/2 && x+vertex > lo && x+vertex < hi {
			earlier, step = step, vertex
			if x+step-lo < 2*least || hi-x-step < 2*least {
				step = math.Copysign(least, middle-x)
			}
		} else {
			earlier = lo - x
			if x < middle {
				earlier = hi - x
			}
			step = golden * earlier
		}
		u := x + math.Copysign(max(math.Abs(step), least), step)
		fu := f(u)
		if fu <= fx {
			x, fx, u, fu = u, fu, x, fx
		}
		// u is now the worse of the two points, and so a new end of the bracket.
		if u < x {
			lo = u
		} else {
			hi = u
		}
		switch {
		case fu <= fSecond || second == x:
			third, fThird, second, fSecond = second, fSecond, u, fu
		case fu <= fThird || third == x || third == second:
			third, fThird = u, fu
		}
	}
	return x, fx
}
