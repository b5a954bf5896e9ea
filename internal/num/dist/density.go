package dist

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"reachmix/internal/num"
)

// normalised fills in the part of the log density that does not depend on x.
func (d Distribution) normalised() Distribution {
	switch d.Family {
	case FamilyNormal, FamilyLogNormal:
		d.logConstant = -num.LogSqrt2Pi - math.Log(d.Scale)
	case FamilyHalfNormal, FamilyTruncatedNormal:
		d.logConstant = d.truncated().LogPeak()
	case FamilyGamma:
		d.logConstant = math.Log(d.Rate) - math.Log(d.Concentration) - num.StirlingGap(d.Concentration)
	case FamilyBeta:
		d.logConstant = -mathext.Lbeta(d.Concentration1, d.Concentration0)
	case FamilyUniform:
		d.logConstant = -math.Log(d.High - d.Low)
	}
	return d
}

// LogDensity is the normalised log density: −Inf outside the support, and 0 at a deterministic value.
func (d Distribution) LogDensity(x float64) float64 {
	value, _ := d.LogDensitySlope(x)
	return value
}

// LogDensitySlope returns LogDensity and its derivative in x, which is 0 outside the support. It takes a pointer
// because a copy would cost a sampler as much as the formula.
func (d *Distribution) LogDensitySlope(x float64) (value, slope float64) {
	switch d.Family {
	case FamilyNormal, FamilyHalfNormal:
		if x >= 0 || d.Family == FamilyNormal {
			z := (x - d.Loc) / d.Scale
			return d.logConstant - z*z/2, -z / d.Scale
		}
	case FamilyLogNormal:
		if x > d.Shift {
			log := math.Log(x - d.Shift)
			z := (log - d.Loc) / d.Scale
			return d.logConstant - z*z/2 - log, -(z/d.Scale + 1) / (x - d.Shift)
		}
	case FamilyTruncatedNormal:
		if x >= d.Low && x <= d.High {
			return d.logConstant + d.truncated().LogKernel(x), (d.Loc - x) / d.Scale / d.Scale
		}
	case FamilyGamma:
		if x >= 0 {
			// Measured from the mean, so that a huge concentration does not cancel.
			ratio := x * d.Rate / d.Concentration
			value, slope = power(ratio, d.Concentration-1)
			return d.logConstant + (value - d.Concentration*(ratio-1)), (slope/d.Concentration - 1) * d.Rate
		}
	case FamilyBeta:
		if x >= 0 && x <= 1 {
			value, slope = power(x, d.Concentration1-1)
			value += d.logConstant
			if falling := d.Concentration0 - 1; falling != 0 {
				return value + falling*math.Log1p(-x), slope - falling/(1-x)
			}
			return value, slope
		}
	case FamilyUniform:
		if x >= d.Low && x <= d.High {
			return d.logConstant, 0
		}
	case FamilyDeterministic:
		if x == d.Loc {
			return 0, 0
		}
	}
	return math.Inf(-1), 0
}

// power returns ln(x^exponent) and its derivative, with 0⁰ = 1.
func power(x, exponent float64) (log, slope float64) {
	if exponent == 0 {
		return 0, 0
	}
	return exponent * math.Log(x), exponent / x
}
