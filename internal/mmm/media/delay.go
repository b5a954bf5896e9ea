package media

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// largestDelay keeps the weights finite. Beyond it a delay has no further effect.
const largestDelay = 3

// setDelayedWeights bends the decay's weights w into (w·(l + 1))^k/(l + 1), with k = exp(delay). For a geometric decay
// that is a gamma density of shape k, with much the same mean lag: it builds up to a peak if k > 1, and falls at once
// into a long tail if k < 1.
func (a *adstock) setDelayedWeights(shape Shape) {
	if a.positions == nil {
		a.positions, a.delaySlopes = a.series.spec.Decay.Positions(len(a.weights)), make([]float64, len(a.weights))
		for lag := range a.weights {
			a.logCounts = append(a.logCounts, math.Log1p(float64(lag)))
		}
	}
	k := math.Exp(min(max(shape.Delay, -largestDelay), largestDelay))
	rate, rateSlope := a.series.spec.Decay.Rate(max(shape.Alpha, leastAlpha))
	// The slopes are first those of ln weight.
	for lag, position := range a.positions {
		a.delaySlopes[lag], a.slopes[lag] = k*(rate*position+a.logCounts[lag]), k*rateSlope*position
		a.weights[lag] = a.delaySlopes[lag] - a.logCounts[lag]
	}
	if math.Abs(shape.Delay) > largestDelay {
		clear(a.delaySlopes)
	}
	// Exp takes whole lines fastest.
	Exp(a.weights[:cap(a.weights)])
	clear(a.weights[len(a.weights):cap(a.weights)])
	floats.Scale(1/floats.Sum(a.weights), a.weights)
	mean, delayMean := floats.Dot(a.weights, a.slopes), floats.Dot(a.weights, a.delaySlopes)
	for lag, weight := range a.weights {
		a.slopes[lag], a.delaySlopes[lag] = weight*(a.slopes[lag]-mean), weight*(a.delaySlopes[lag]-delayMean)
	}
}

// leastAlpha stands in for 0, and leaves a decay's rate and its slope finite.
const leastAlpha = 1e-150
