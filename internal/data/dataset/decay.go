package dataset

import "math"

// Decay is the shape in which a channel's effect fades. Anything but Binomial is Geometric.
type Decay string

// The shapes, by the weight of lag l in a window of L periods.
const (
	Geometric Decay = "geometric" // alpha^l
	Binomial  Decay = "binomial"  // (1 - l/L)^(1/alpha - 1)
)

// Weights fills a window, lag 0 first, with weights that sum to 1. Alpha is in [0, 1].
func (d Decay) Weights(weights []float64, alpha float64) { d.WeightsAndSlopes(weights, nil, alpha) }

// WeightsAndSlopes is Weights that also fills slopes, unless nil, with each weight's derivative by alpha.
func (d Decay) WeightsAndSlopes(weights, slopes []float64, alpha float64) {
	weight, slope := 1.0, 0.0
	total, totalSlope := 0.0, 0.0
	for lag := range weights {
		weights[lag] = weight
		total += weight
		if slopes != nil {
			slopes[lag] = slope
			totalSlope += slope
		}
		if d == Binomial {
			weight, slope = binomialWeight(lag+1, len(weights), alpha)
		} else {
			weight, slope = weight*alpha, weight+slope*alpha
		}
	}
	scale := 1 / total
	for lag := range weights {
		weights[lag] *= scale
	}
	for lag := range slopes {
		slopes[lag] = (slopes[lag] - weights[lag]*totalSlope) * scale
	}
}

func binomialWeight(lag, window int, alpha float64) (weight, slope float64) {
	if lag == window || alpha == 0 {
		return 0, 0
	}
	logBase := math.Log(float64(window-lag) / float64(window))
	weight = math.Exp(logBase * (1/alpha - 1))
	// Dividing twice keeps 0/0 away where alpha squared underflows.
	return weight, -weight * logBase / alpha / alpha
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
