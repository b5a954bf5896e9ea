package num

import "math"

// Softplus is ln(1 + eˣ), without overflow.
func Softplus(x float64) float64 { return max(x, 0) + math.Log1p(math.Exp(-math.Abs(x))) }

// Logistic is 1/(1 + e⁻ˣ), the derivative of Softplus.
func Logistic(x float64) float64 {
	if x < 0 {
		e := math.Exp(x)
		return e / (1 + e)
	}
	return 1 / (1 + math.Exp(-x))
}

// Logit is ln(p/(1 − p)), the inverse of Logistic.
func Logit(p float64) float64 { return math.Log(p / (1 - p)) }

// LogGamma is ln Γ(x) for x > 0.
func LogGamma(x float64) float64 {
	value, _ := math.Lgamma(x)
	return value
}

// StirlingGap is ln Γ(k) − k ln k + k, whose terms cancel when k is large.
func StirlingGap(k float64) float64 {
	if k > 100 {
		return LogSqrt2Pi - math.Log(k)/2 + (1-1/(30*k*k))/(12*k)
	}
	return LogGamma(k) - k*math.Log(k) + k
}

// SortedQuantile is the q-quantile of ascending values, interpolated at position q·(n − 1) as NumPy does.
// It is NaN when there are none.
func SortedQuantile(sorted []float64, q float64) float64 {
	if len(sorted) == 0 {
		return math.NaN()
	}
	position := min(max(q, 0), 1) * float64(len(sorted)-1)
	below := int(position)
	fraction := position - float64(below)
	if fraction == 0 {
		return sorted[below]
	}
	return sorted[below] + fraction*(sorted[below+1]-sorted[below])
}
