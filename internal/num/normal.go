package num

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// LogSqrt2Pi is ln √(2π), the standard normal's log normaliser.
const LogSqrt2Pi = 0.91893853320467274178

// Below farTail the ratio φ/Φ comes from a continued fraction, which reaches full precision there in millsTerms terms.
const (
	farTail    = -10.0
	millsTerms = 14
)

// NormalPDF is φ(z), the standard normal density.
func NormalPDF(z float64) float64 { return math.Exp(NormalLogPDF(z)) }

// NormalLogPDF is ln φ(z).
func NormalLogPDF(z float64) float64 { return -z*z/2 - LogSqrt2Pi }

// NormalCDF is Φ(z). For an upper tail call NormalCDF(-z): 1 − Φ(z) cancels.
func NormalCDF(z float64) float64 { return math.Erfc(-z/math.Sqrt2) / 2 }

// NormalLogCDF is ln Φ(z), accurate in both tails.
func NormalLogCDF(z float64) float64 {
	switch {
	case z < farTail:
		return NormalLogPDF(z) - math.Log(InverseMills(z))
	case z > 0:
		return math.Log1p(-NormalCDF(-z))
	}
	return math.Log(NormalCDF(z))
}

// InverseMills is φ(z)/Φ(z), the derivative of ln Φ(z). It tends to −z in the lower tail.
func InverseMills(z float64) float64 {
	if z >= farTail {
		return NormalPDF(z) / NormalCDF(z)
	}
	// Laplace's continued fraction (Abramowitz and Stegun 26.2.14).
	ratio := -z
	for k := float64(millsTerms); k > 0; k-- {
		ratio = -z + k/ratio
	}
	return ratio
}

// NormalQuantile is Φ⁻¹(p). It is NaN outside [0, 1].
func NormalQuantile(p float64) float64 {
	if !(p >= 0 && p <= 1) {
		return math.NaN()
	}
	return mathext.NormalQuantile(p)
}
