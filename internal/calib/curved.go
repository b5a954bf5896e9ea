package calib

import (
	"math"

	"reachmix/internal/num"
	"reachmix/internal/num/dist"
)

const (
	// A peak narrower than normalWidth on a curved axis is a normal to about that precision.
	normalWidth = 1e-7
	// logRange bounds the y whose exponential is a float64.
	logRange = 709
)

// curvedAxis carries the posterior under a lognormal, gamma or beta baseline. Its y is ln(θ − shift), or logit θ for
// a beta, and its coordinate v is y less that of the highest peak.
type curvedAxis struct {
	baseline dist.Distribution
	pooled   Estimate
	logit    bool

	// peaks holds the y of one or two maxima, the highest first.
	peaks []float64
	// width is the standard deviation of the normal that bends as the highest peak does, at most 1.
	width float64
	// origin is the end of the support that is nearest to that peak, and peakOffset the peak's offset from it.
	origin, peakOffset float64
}

// newCurvedAxis finds the peaks. Its width is 0 if they are out of range.
func newCurvedAxis(baseline dist.Distribution, pooled Estimate) *curvedAxis {
	a := &curvedAxis{baseline: baseline, pooled: pooled, logit: baseline.Family == dist.FamilyBeta, origin: baseline.Shift}
	for _, bracket := range a.peakBrackets() {
		if a.slope(bracket[0]) >= 0 && a.slope(bracket[1]) <= 0 {
			peak, _ := num.Root(a.slope, bracket[0], bracket[1], num.Epsilon)
			a.peaks = append(a.peaks, peak)
		}
	}
	if len(a.peaks) == 0 {
		a.peaks = []float64{0}
		return a
	}
	a.anchor()
	if len(a.peaks) == 2 && a.logKernel(a.peaks[1]-a.peaks[0]) > 0 {
		a.peaks[0], a.peaks[1] = a.peaks[1], a.peaks[0]
		a.anchor()
	}
	return a
}

// peakBrackets returns ranges of y with at most one peak each. Under a gamma or a beta the slope is a quadratic or a
// cubic with one root in the support. Under a lognormal it can rise between two inflections, which then part two peaks.
func (a *curvedAxis) peakBrackets() [][2]float64 {
	if a.baseline.Family != dist.FamilyLogNormal {
		return [][2]float64{{-logRange, logRange}}
	}
	lowest := min(a.baseline.Loc-1, -logRange)
	estimate := a.pooled.PointEstimate - a.baseline.Shift
	ratio := 8 * square(a.pooled.StandardError/estimate/a.baseline.Scale)
	if estimate <= 0 || ratio >= 1 {
		return [][2]float64{{lowest, logRange}}
	}
	upper := (1 + math.Sqrt(1-ratio)) / 4
	return [][2]float64{{lowest, max(math.Log(estimate*ratio/16/upper), lowest)}, {math.Log(estimate * upper), logRange}}
}

// anchor measures everything from the first peak.
func (a *curvedAxis) anchor() {
	peak := a.peaks[0]
	if a.logit && peak > 0 {
		a.origin = 1
	}
	a.peakOffset, _ = a.offsetAt(peak)
	a.width = a.widthAt(peak)
}

// offsetAt returns θ − origin and dθ/dy.
func (a *curvedAxis) offsetAt(y float64) (offset, stretch float64) {
	if !a.logit {
		offset = math.Exp(y)
		return offset, offset
	}
	below, above := num.Logistic(y), num.Logistic(-y)
	if a.origin == 1 {
		return -above, below * above
	}
	return below, below * above
}

// baselineBend returns the slope of the baseline's log density of y, and the root of minus its second derivative.
func (a *curvedAxis) baselineBend(y, stretch float64) (slope, sharpness float64) {
	switch d := &a.baseline; d.Family {
	case dist.FamilyLogNormal:
		return (d.Loc - y) / d.Scale / d.Scale, 1 / d.Scale
	case dist.FamilyGamma:
		return d.Concentration - d.Rate*stretch, math.Sqrt(d.Rate * stretch)
	default:
		return d.Concentration1*num.Logistic(-y) - d.Concentration0*num.Logistic(y),
			math.Sqrt((d.Concentration1 + d.Concentration0) * stretch)
	}
}

// slope is the derivative of the log density of y.
func (a *curvedAxis) slope(y float64) float64 {
	offset, stretch := a.offsetAt(y)
	slope, _ := a.baselineBend(y, stretch)
	if miss := offset + (a.origin - a.pooled.PointEstimate); miss != 0 && stretch != 0 {
		slope -= stretch / a.pooled.StandardError * (miss / a.pooled.StandardError)
	}
	return slope
}

// widthAt uses that the two slopes cancel at a peak: the experiments' own would be all rounding if they are precise.
func (a *curvedAxis) widthAt(peak float64) float64 {
	_, stretch := a.offsetAt(peak)
	slope, sharpness := a.baselineBend(peak, stretch)
	if a.logit {
		slope *= -math.Tanh(peak / 2)
	}
	sharpness = math.Hypot(sharpness, stretch/a.pooled.StandardError)
	if sharpness < 1 {
		return 1
	}
	return min(1/sharpness/math.Sqrt(max(1+slope/sharpness/sharpness, 0)), 1)
}

// logKernel is taken as a difference from the peak term by term, so that a sharp conflict between the baseline and
// the experiments does not cancel.
func (a *curvedAxis) logKernel(v float64) float64 {
	d, peak := &a.baseline, a.peaks[0]
	var moved, kernel float64 // moved is θ less the peak's
	switch {
	case math.Abs(v) > 1:
		offset, _ := a.offsetAt(peak + v)
		moved = offset - a.peakOffset
	case a.logit:
		moved = num.Logistic(peak) * num.Logistic(-peak-v) * math.Expm1(v)
	default:
		moved = a.peakOffset * math.Expm1(v)
	}
	switch d.Family {
	case dist.FamilyLogNormal:
		kernel = -v / d.Scale * ((v/2 + (peak - d.Loc)) / d.Scale)
	case dist.FamilyGamma:
		kernel = d.Concentration*v - d.Rate*moved
	default:
		kernel = -d.Concentration1*softplusChange(-peak, -v) - d.Concentration0*softplusChange(peak, v)
	}
	moved /= a.pooled.StandardError
	return kernel - moved*(moved/2+(a.peakOffset+(a.origin-a.pooled.PointEstimate))/a.pooled.StandardError)
}

// softplusChange is Softplus(y + step) − Softplus(y).
func softplusChange(y, step float64) float64 {
	if math.Abs(step) > 1 {
		return num.Softplus(y+step) - num.Softplus(y)
	}
	return math.Log1p(num.Logistic(y) * math.Expm1(step))
}

func (a *curvedAxis) at(v float64) point {
	y := a.peaks[0] + v
	offset, _ := a.offsetAt(y)
	switch {
	case a.logit:
		logROI := -num.Softplus(-y)
		return point{offset: offset, logROI: logROI, logStretch: logROI - num.Softplus(y)}
	case a.origin == 0:
		return point{offset: offset, logROI: y, logStretch: y}
	}
	return point{offset: offset, logROI: math.Log(a.origin + offset), logStretch: y}
}

func (a *curvedAxis) coordinate(offset float64) float64 {
	switch {
	case !a.logit:
		return math.Log(offset) - a.peaks[0]
	case a.origin == 1:
		return -num.Logit(-offset) - a.peaks[0]
	}
	return num.Logit(offset) - a.peaks[0]
}

// landmark is the v around which the density or θ itself bends, however wide the peaks are.
func (a *curvedAxis) landmark() float64 {
	if a.logit {
		return -a.peaks[0]
	}
	return math.Log(max(a.pooled.PointEstimate-a.origin, a.pooled.StandardError)) - a.peaks[0]
}
