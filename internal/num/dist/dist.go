// Package dist holds the one probability distribution type that requests and replies carry.
package dist

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"

	"reachmix/internal/num"
)

// Family names a kind of distribution. Families and parameters are named as in TensorFlow Probability.
type Family string

// The families.
const (
	FamilyNormal          Family = "normal"
	FamilyLogNormal       Family = "lognormal"
	FamilyHalfNormal      Family = "half_normal"
	FamilyTruncatedNormal Family = "truncated_normal"
	FamilyGamma           Family = "gamma"
	FamilyBeta            Family = "beta"
	FamilyUniform         Family = "uniform"
	FamilyDeterministic   Family = "deterministic"
)

// Distribution is a value that == compares. Make one with a constructor or from JSON, which work out its normaliser,
// and then only read its fields. Parameters that its family lacks are 0. Methods assume that Check has passed.
type Distribution struct {
	Family         Family  `json:"family"`
	Loc            float64 `json:"loc"`
	Scale          float64 `json:"scale"`
	Shift          float64 `json:"shift"`
	Low            float64 `json:"low"`
	High           float64 `json:"high"`
	Concentration  float64 `json:"concentration"`
	Rate           float64 `json:"rate"`
	Concentration1 float64 `json:"concentration1"`
	Concentration0 float64 `json:"concentration0"`

	logConstant float64
	belief      belief
}

// Normal has mean loc and standard deviation scale.
func Normal(loc, scale float64) Distribution {
	return Distribution{Family: FamilyNormal, Loc: loc, Scale: scale}.normalised()
}

// LogNormal is the exponential of Normal(loc, scale).
func LogNormal(loc, scale float64) Distribution { return ShiftedLogNormal(loc, scale, 0) }

// ShiftedLogNormal is LogNormal(loc, scale) plus shift.
func ShiftedLogNormal(loc, scale, shift float64) Distribution {
	return Distribution{Family: FamilyLogNormal, Loc: loc, Scale: scale, Shift: shift}.normalised()
}

// HalfNormal is the absolute value of Normal(0, scale).
func HalfNormal(scale float64) Distribution {
	return Distribution{Family: FamilyHalfNormal, Scale: scale}.normalised()
}

// TruncatedNormal is Normal(loc, scale) cut to [low, high].
func TruncatedNormal(loc, scale, low, high float64) Distribution {
	return Distribution{Family: FamilyTruncatedNormal, Loc: loc, Scale: scale, Low: low, High: high}.normalised()
}

// Gamma has mean concentration/rate.
func Gamma(concentration, rate float64) Distribution {
	return Distribution{Family: FamilyGamma, Concentration: concentration, Rate: rate}.normalised()
}

// Beta has mean concentration1/(concentration1 + concentration0).
func Beta(concentration1, concentration0 float64) Distribution {
	return Distribution{Family: FamilyBeta, Concentration1: concentration1, Concentration0: concentration0}.normalised()
}

// Uniform is flat on [low, high].
func Uniform(low, high float64) Distribution {
	return Distribution{Family: FamilyUniform, Low: low, High: high}.normalised()
}

// Deterministic is always loc.
func Deterministic(loc float64) Distribution {
	return Distribution{Family: FamilyDeterministic, Loc: loc}
}

// Fixed reports whether the distribution is deterministic; its value is then Loc.
func (d Distribution) Fixed() bool { return d.Family == FamilyDeterministic }

// Support returns the ends of the range of values, which may be infinite.
func (d Distribution) Support() (low, high float64) {
	switch d.Family {
	case FamilyNormal:
		return math.Inf(-1), math.Inf(1)
	case FamilyTruncatedNormal, FamilyUniform:
		return d.Low, d.High
	case FamilyBeta:
		return 0, 1
	case FamilyDeterministic:
		return d.Loc, d.Loc
	}
	return d.Shift, math.Inf(1)
}

// CDF is the probability of x or less.
func (d Distribution) CDF(x float64) float64 {
	if low, high := d.Support(); x >= high {
		return 1
	} else if x <= low {
		return 0
	}
	switch d.Family {
	case FamilyNormal:
		return num.NormalCDF((x - d.Loc) / d.Scale)
	case FamilyLogNormal:
		return num.NormalCDF((math.Log(x-d.Shift) - d.Loc) / d.Scale)
	case FamilyHalfNormal, FamilyTruncatedNormal:
		return d.truncated().CDF(x)
	case FamilyGamma:
		return min(gammaCDF(d.Concentration, x*d.Rate), 1)
	case FamilyBeta:
		return min(max(betaCDF(d.Concentration1, d.Concentration0, x), 0), 1)
	}
	return (x - d.Low) / (d.High - d.Low)
}

// Quantile is the value with probability p at or below it.
func (d Distribution) Quantile(p float64) float64 {
	if low, high := d.Support(); p <= 0 {
		return low
	} else if p >= 1 {
		return high
	}
	switch d.Family {
	case FamilyNormal:
		return d.Loc + d.Scale*num.NormalQuantile(p)
	case FamilyLogNormal:
		return d.Shift + math.Exp(d.Loc+d.Scale*num.NormalQuantile(p))
	case FamilyHalfNormal, FamilyTruncatedNormal:
		return d.truncated().Quantile(p)
	case FamilyGamma:
		return gammaQuantile(d.Concentration, p) / d.Rate
	case FamilyBeta:
		return betaQuantile(d.Concentration1, d.Concentration0, p)
	case FamilyUniform:
		return d.Low + p*(d.High-d.Low)
	}
	return d.Loc
}

// Mean is the expected value. It overflows to +Inf for a very wide lognormal.
func (d Distribution) Mean() float64 {
	mean, _ := d.Moments()
	return mean
}

// Moments returns the mean and the standard deviation.
func (d Distribution) Moments() (mean, sd float64) {
	switch d.Family {
	case FamilyLogNormal:
		variance := d.Scale * d.Scale
		mean = math.Exp(d.Loc + variance/2)
		return d.Shift + mean, mean * math.Sqrt(math.Expm1(variance))
	case FamilyHalfNormal:
		return d.Scale * math.Sqrt(2/math.Pi), d.Scale * math.Sqrt(1-2/math.Pi)
	case FamilyTruncatedNormal:
		return d.truncated().Moments()
	case FamilyGamma:
		return d.Concentration / d.Rate, math.Sqrt(d.Concentration) / d.Rate
	case FamilyBeta:
		total := d.Concentration1 + d.Concentration0
		mean = d.Concentration1 / total
		return mean, math.Sqrt(mean * (d.Concentration0 / total) / (total + 1))
	case FamilyUniform:
		return d.Low/2 + d.High/2, (d.High - d.Low) / math.Sqrt(12)
	}
	return d.Loc, d.Scale
}

// Draw returns one random value. A deterministic distribution takes nothing from the stream.
func (d Distribution) Draw(random *rand.Rand) float64 {
	switch d.Family {
	case FamilyDeterministic:
		return d.Loc
	case FamilyNormal:
		return d.Loc + d.Scale*random.NormFloat64()
	case FamilyLogNormal:
		return d.Shift + math.Exp(d.Loc+d.Scale*random.NormFloat64())
	case FamilyHalfNormal:
		return d.Scale * math.Abs(random.NormFloat64())
	case FamilyGamma:
		return distuv.Gamma{Alpha: d.Concentration, Beta: d.Rate, Src: random}.Rand()
	}
	return d.Quantile(OpenUniform(random))
}

// OpenUniform draws from (0, 1) without its ends, at which a quantile may be infinite.
func OpenUniform(random *rand.Rand) float64 {
	return (float64(random.Uint64()>>12) + 0.5) * 0x1p-52
}

// truncated is a normal, half-normal or truncated normal as a normal cut to its support.
func (d Distribution) truncated() num.TruncatedNormal {
	low, high := d.Support()
	return num.TruncatedNormal{Loc: d.Loc, Scale: d.Scale, Low: low, High: high}
}
