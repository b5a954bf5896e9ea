package dist

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"reachmix/internal/num"
)

const (
	// Above nearlyNormal a concentration is too large for gonum's series, and a corrected normal is good to about 1e-6.
	nearlyNormal = 1e5
	// A beta whose one concentration is nearlyGamma times the other is a gamma to about 1e-7.
	nearlyGamma = 1e7
	// Below nearlyZero a concentration's reciprocal can overflow in gonum's series, and a beta is all at 0 and 1.
	nearlyZero = 1e-300
	// logRange is a little inside ln of the smallest normal float64.
	logRange = 708
)

// gammaCDF is the distribution function of a gamma with rate 1.
func gammaCDF(k, x float64) float64 {
	switch {
	case math.IsInf(x, 1):
		return 1
	case k > nearlyNormal:
		return num.NormalCDF((math.Cbrt(x/k) - 1 + 1/(9*k)) * 3 * math.Sqrt(k))
	}
	return mathext.GammaIncReg(k, x)
}

// gammaQuantile inverts gammaCDF by Halley's method in ln x. gonum's inverse is slower, and gives 0 for small k.
func gammaQuantile(k, p float64) float64 {
	const maxSteps, settled = 100, 1e-5 // the error after a step is about the cube of that step
	// The cube root of a gamma is nearly normal (Wilson and Hilferty, 1931).
	root := 1 - 1/(9*k) + num.NormalQuantile(p)/(3*math.Sqrt(k))
	x := k * root * root * root
	if k > nearlyNormal {
		return x
	}
	// The series' first term, p ≈ x^k/Γ(k + 1), bounds the quantile from below and is exact for tiny x.
	bound := math.Exp((math.Log(p) + num.LogGamma(k+1)) / k)
	if bound < num.Epsilon {
		return bound
	}
	x = max(x, bound)
	gap := num.StirlingGap(k)
	// Solve for the log of the smaller tail, which is concave in ln x.
	tailAt, target, sign := mathext.GammaIncReg, p, 1.0
	if p > 0.5 {
		tailAt, target, sign = mathext.GammaIncRegComp, 1-p, -1
	}
	for range maxSteps {
		tail := tailAt(k, x)
		slope := sign * math.Exp(k*math.Log(x/k)-(x-k)-gap) / tail
		step := math.Log(tail/target) / slope
		step /= min(max(1-step*(k-x-slope)/2, 0.5), 2)
		if !num.Finite(step) {
			break
		}
		x *= math.Exp(-max(step, -1))
		if math.Abs(step)*math.Sqrt(max(k, 1)) < settled {
			break
		}
	}
	return x
}

// betaCDF is the distribution function of a beta, for x in [0, 1].
func betaCDF(a, b, x float64) float64 {
	switch {
	case min(a, b) < nearlyZero && x > 0 && x < 1:
		return b / (a + b)
	case min(a, b) > nearlyNormal:
		// The logit is nearly normal; one Cornish–Fisher term corrects for its skewness.
		sd := math.Sqrt(1/a + 1/b)
		z := min(max((num.Logit(x)-math.Log((a-0.5)/(b-0.5)))/sd, -40), 40)
		return num.NormalCDF(z - (1/b-1/a)/sd*(z*z-1)/6)
	case b > nearlyGamma*max(a, 1):
		return gammaCDF(a, -b*math.Log1p(-x))
	case a > nearlyGamma*max(b, 1):
		return 1 - gammaCDF(b, -a*math.Log(x))
	}
	return mathext.RegIncBeta(a, b, x)
}

func betaQuantile(a, b, p float64) float64 {
	if a == 1 {
		return -math.Expm1(math.Log1p(-p) / b)
	}
	logit, _ := num.Root(func(logit float64) float64 { return betaCDF(a, b, num.Logistic(logit)) - p },
		-logRange, logRange, 1e-13)
	return num.Logistic(logit)
}
