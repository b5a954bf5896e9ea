package posterior

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"reachmix/internal/num"
	"reachmix/internal/num/dist"
)

type linkKind int

const (
	// softClamp is the identity inside the support, and bends into an exponential tail within a few units of an end.
	softClamp linkKind = iota
	exponential
	probit
)

// negligible is the distance from an end, in units, at which a soft clamp is the identity to the last bit.
const negligible = 40

// oneSigma is Φ(1).
const oneSigma = 0.841

// link maps the real line onto the support of a prior.
type link struct {
	kind      linkKind
	low, high float64
	unit      float64
}

// clampFor is the soft clamp onto a prior's support, with a unit no larger than suits the prior's own width.
func clampFor(prior *dist.Distribution, unit float64) link {
	low, high := prior.Support()
	return link{kind: softClamp, low: low, high: high, unit: min(unit, 0.7*priorWidth(prior))}
}

// priorWidth is the standard deviation of a normal with the same central 68%.
func priorWidth(prior *dist.Distribution) float64 {
	return (prior.Quantile(oneSigma) - prior.Quantile(1-oneSigma)) / 2
}

// widthOf is priorWidth in the link's coordinate.
func (l *link) widthOf(prior *dist.Distribution) float64 {
	return (l.inverse(prior.Quantile(oneSigma)) - l.inverse(prior.Quantile(1-oneSigma))) / 2
}

// at returns the value, its derivative, and the derivative of that derivative's logarithm.
func (l *link) at(u float64) (value, slope, bend float64) {
	switch l.kind {
	case exponential:
		slope = math.Exp(u)
		return l.low + slope, slope, 1
	case probit:
		return l.low + (l.high-l.low)*num.NormalCDF(u), (l.high - l.low) * num.NormalPDF(u), -u
	}
	// u + unit·softplus((low − u)/unit) − unit·softplus((u − high)/unit), arranged so that nothing cancels in a tail.
	lowGap, lowSlope := cushion((u - l.low) / l.unit)
	highGap, highSlope := cushion((l.high - u) / l.unit)
	slope = lowSlope * highSlope
	if width := (l.high - l.low) / l.unit; width < negligible {
		slope *= -math.Expm1(-width)
	}
	value = min(max(u, l.low), l.high) + l.unit*(lowGap-highGap)
	return value, slope, (highSlope - lowSlope) / l.unit
}

// cushion returns ln(1 + e^−|z|) and the logistic function of z.
func cushion(z float64) (gap, logistic float64) {
	if z > negligible {
		return 0, 1
	}
	tail := math.Exp(-math.Abs(z))
	// This keeps 13 digits, in half the time of math.Log1p.
	if gap = tail * (1 - tail*(1.0/2-tail*(1.0/3-tail*(1.0/4-tail/5)))); tail > 2e-3 {
		gap = math.Log(1 + tail)
	}
	if z < 0 {
		return gap, tail / (1 + tail)
	}
	return gap, 1 / (1 + tail)
}

// inverse is the coordinate of a value. A value that has been rounded onto an end counts as just inside.
func (l *link) inverse(value float64) float64 {
	const least = 1e-300
	above, below := max(value-l.low, least), max(l.high-value, least)
	switch l.kind {
	case exponential:
		return math.Log(above)
	case probit:
		if above < below {
			return num.NormalQuantile(above / (above + below))
		}
		return -num.NormalQuantile(below / (above + below))
	}
	return value + l.unit*math.Log(math.Expm1(-above/l.unit)/math.Expm1(-below/l.unit))
}

// trace is some draws of a scalar, and the gradient of the log density by it at each.
type trace struct{ values, scores []float64 }

func (t *trace) add(value, score float64) {
	t.values, t.scores = append(t.values, value), append(t.scores, score)
}

// fitted returns the link onto the same support under which a trace looks most normal. The product of the variances
// of a coordinate and of its gradient is 1 for a normal, and more for any other density.
func (l link) fitted(to trace) link {
	values, scores := to.values, to.scores
	mean := stat.Mean(values, nil)
	gap := min(mean-l.low, l.high-mean)
	if !(gap > 0) || math.IsInf(gap, 1) {
		return l
	}
	coordinates, gradients := make([]float64, len(values)), make([]float64, len(values))
	best, least := l, math.Inf(1)
	try := func(kind linkKind, unit float64) {
		l.kind, l.unit = kind, unit
		for i, value := range values {
			coordinates[i] = l.inverse(value)
			_, slope, bend := l.at(coordinates[i])
			gradients[i] = scores[i]*slope + bend
		}
		if misfit := stat.Variance(coordinates, nil) * stat.Variance(gradients, nil); misfit < least {
			best, least = l, misfit
		}
	}
	if math.IsInf(l.high, 1) {
		try(exponential, 0)
	} else {
		try(probit, 0)
	}
	for _, unit := range []float64{2, 1, 0.5} {
		try(softClamp, unit*gap)
	}
	return best
}

// linked is a link at one coordinate, as the way back needs it.
type linked struct{ value, slope, bend float64 }

// apply returns the value at u, and adds the log Jacobian to logDensity.
func (k *linked) apply(l *link, u float64, logDensity *num.LogSum) float64 {
	k.value, k.slope, k.bend = l.at(u)
	logDensity.Times(k.slope)
	return k.value
}

// back turns a gradient by the value into one by the coordinate, the Jacobian's included.
func (k linked) back(dValue float64) float64 { return dValue*k.slope + k.bend }

// addPrior adds a prior's log density at a value, and returns its derivative.
func addPrior(logDensity *num.LogSum, of *dist.Distribution, value float64) float64 {
	log, slope := of.LogDensitySlope(value)
	logDensity.Add(log)
	return slope
}
