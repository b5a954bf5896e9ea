package dataset

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Decay is the shape in which a channel's effect fades. Anything but Binomial is Geometric.
type Decay string

// The shapes, by the weight of lag l in a window of L periods.
const (
	Geometric Decay = "geometric" // alpha^l
	Binomial  Decay = "binomial"  // (1 - l/L)^(1/alpha - 1)
)

// Weights fills a window, lag 0 first, with weights that sum to 1. Alpha is in [0, 1].
func (d Decay) Weights(weights []float64, alpha float64) {
	weights[0] = 1
	for lag := 1; lag < len(weights); lag++ {
		if weights[lag] = weights[lag-1] * alpha; d == Binomial {
			weights[lag] = math.Pow(1-float64(lag)/float64(len(weights)), 1/alpha-1)
		}
	}
	floats.Scale(1/floats.Sum(weights), weights)
}

// Positions lists a number for each lag of a window. Times Rate, it is the logarithm of the lag's weight.
func (d Decay) Positions(window int) []float64 {
	positions := make([]float64, window)
	for lag := range positions {
		if positions[lag] = float64(lag); d == Binomial {
			positions[lag] = -math.Log1p(-float64(lag) / float64(window))
		}
	}
	return positions
}

// Rate goes with Positions, and slope is its derivative by alpha, which is above 0.
func (d Decay) Rate(alpha float64) (rate, slope float64) {
	if d == Binomial {
		return 1 - 1/alpha, 1 / (alpha * alpha)
	}
	return math.Log(alpha), 1 / alpha
}
