package num

import "math"

// TruncatedNormal is a normal cut to [Low, High]; either end may be infinite. Its methods measure from the mode, so
// they keep their precision on an interval that is tiny or millions of deviations from Loc.
type TruncatedNormal struct {
	Loc, Scale, Low, High float64
}

// Mode is the point of the interval that is nearest to Loc.
func (n TruncatedNormal) Mode() float64 { return min(max(n.Loc, n.Low), n.High) }

// LogKernel is the log density at x, inside the interval, less that at the mode.
func (n TruncatedNormal) LogKernel(x float64) float64 {
	mode := n.Mode()
	t := (x - mode) / n.Scale
	return -t * (t/2 + (mode-n.Loc)/n.Scale)
}

// LogPeak is the log density at the mode.
func (n TruncatedNormal) LogPeak() float64 {
	switch {
	case n.Loc > n.High:
		return n.mirrored().LogPeak()
	case n.Loc < n.Low:
		a := n.standard(n.Low)
		return math.Log(InverseMills(-a)) - math.Log(tailShare(a, n.width())) - math.Log(n.Scale)
	}
	return -LogSqrt2Pi - math.Log(centralMass(n.standard(n.Low), n.standard(n.High))) - math.Log(n.Scale)
}

// CDF is the probability of x or less.
func (n TruncatedNormal) CDF(x float64) float64 {
	switch {
	case x <= n.Low:
		return 0
	case x >= n.High:
		return 1
	case n.Loc > n.High:
		return 1 - n.mirrored().CDF(-x)
	}
	a := n.standard(n.Low)
	if a > 0 {
		return tailShare(a, (x-n.Low)/n.Scale) / tailShare(a, n.width())
	}
	return centralMass(a, n.standard(x)) / centralMass(a, n.standard(n.High))
}

// Quantile is the value with probability p at or below it.
func (n TruncatedNormal) Quantile(p float64) float64 {
	switch {
	case p <= 0:
		return n.Low
	case p >= 1:
		return n.High
	case n.Loc > n.High:
		return -n.mirrored().quantile(1-p, p)
	}
	return n.quantile(p, 1-p)
}

// quantile takes the probabilities below and above, so that the smaller keeps its digits. Loc is at most High.
func (n TruncatedNormal) quantile(below, above float64) float64 {
	a, b := n.standard(n.Low), n.standard(n.High)
	if a >= 0 {
		total := cumulativeHazard(a, n.width())
		hazard := -math.Log1p(below * math.Expm1(-total))
		if above < 0.5 {
			if left := above + below*math.Exp(-total); left < 0.5 {
				hazard = -math.Log(left)
			}
		}
		return min(n.Low+n.Scale*hazardDistance(a, hazard), n.High)
	}
	var z float64
	switch centred := above*math.Erf(a/math.Sqrt2) + below*math.Erf(b/math.Sqrt2); {
	case centred < -0.5:
		z = NormalQuantile(above*NormalCDF(a) + below*NormalCDF(b))
	case centred > 0.5:
		z = -NormalQuantile(above*NormalCDF(-a) + below*NormalCDF(-b))
	default:
		z = math.Sqrt2 * math.Erfinv(centred)
	}
	return min(max(n.Loc+n.Scale*z, n.Low), n.High)
}

// Moments returns the mean and the standard deviation. It integrates, because the closed forms cancel in a tail.
func (n TruncatedNormal) Moments() (mean, sd float64) {
	const (
		depth  = 40 // the density is dropped where it is under e^−depth of its peak
		panels = 8
	)
	mode := n.Mode()
	a := (mode - n.Loc) / n.Scale
	reach := 2 * depth / (math.Abs(a) + math.Hypot(a, math.Sqrt(2*depth)))
	lo, hi := max((n.Low-mode)/n.Scale, -reach), min((n.High-mode)/n.Scale, reach)
	span := hi - lo
	if !(span > 0) {
		return mode, 0
	}
	var mass, first, second float64
	for u, weight := range Panels(lo/span, hi/span, panels) {
		t := u * span
		weight *= math.Exp(-t * (t/2 + a))
		mass += weight
		first += weight * u
		second += weight * u * u
	}
	first /= mass
	return mode + n.Scale*span*first, n.Scale * span * math.Sqrt(second/mass-first*first)
}

// TruncatedNormalQuantile is the p-quantile of a standard normal cut to [low, high].
func TruncatedNormalQuantile(p, low, high float64) float64 {
	return TruncatedNormal{Scale: 1, Low: low, High: high}.Quantile(p)
}

func (n TruncatedNormal) standard(x float64) float64 { return (x - n.Loc) / n.Scale }

func (n TruncatedNormal) width() float64 { return (n.High - n.Low) / n.Scale }

func (n TruncatedNormal) mirrored() TruncatedNormal {
	return TruncatedNormal{Loc: -n.Loc, Scale: n.Scale, Low: -n.High, High: -n.Low}
}

// centralMass is Φ(b) − Φ(a) for a ≤ 0.
func centralMass(a, b float64) float64 {
	if b < -1 {
		return NormalCDF(b) - NormalCDF(a)
	}
	return (math.Erf(b/math.Sqrt2) - math.Erf(a/math.Sqrt2)) / 2
}

// tailShare is P(Z < a + t | Z > a) for a ≥ 0.
func tailShare(a, t float64) float64 { return -math.Expm1(-cumulativeHazard(a, t)) }

// cumulativeHazard is −ln P(Z > a + t | Z > a) for a ≥ 0.
func cumulativeHazard(a, t float64) float64 {
	const short = 3e-5 // below it the midpoint rule is more exact than the ratio of hazards
	if t < short {
		return t * InverseMills(-a-t/2)
	}
	return t*(a+t/2) + math.Log(InverseMills(-a-t)/InverseMills(-a))
}

// hazardDistance inverts cumulativeHazard by Newton's method, which cannot fail on a rising convex function.
func hazardDistance(a, hazard float64) float64 {
	const maxSteps, settled = 30, 1e-9
	slope := InverseMills(-a)
	t := 2 * hazard / (slope + math.Hypot(slope, math.Sqrt(1.5*hazard)))
	for range maxSteps {
		step := (cumulativeHazard(a, t) - hazard) / InverseMills(-a-t)
		if !Finite(step) {
			break
		}
		t -= step
		if math.Abs(step) <= settled*t {
			break
		}
	}
	return t
}
