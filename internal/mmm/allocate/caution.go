package allocate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/num"
)

// worstShare is the share of the draws that caution gives weight to.
const worstShare = 0.2

// worstMean is the mean of the worst share of the outcomes: their conditional value at risk.
func worstMean(outcomes []float64) (mean float64) {
	count := worstShare * float64(len(outcomes))
	for i, outcome := range slices.Sorted(slices.Values(outcomes))[:int(math.Ceil(count))] {
		mean += outcome * min(count-float64(i), 1) / count
	}
	return mean
}

// cautious returns (1 − caution)·mean + caution·worstMean, and sets weights to its gradient by the outcomes.
//
// The worst mean is the largest v − mean((v − outcome)₊)/worstShare (Rockafellar and Uryasev, 2000). A search needs
// it smooth, so the corner is rounded to a parabola over a band of outcomes of that width.
func cautious(weights, outcomes []float64, caution, width float64) float64 {
	n := float64(len(outcomes))
	among := func(v, outcome float64) float64 { return min(max((v-outcome)/width+0.5, 0), 1) }
	v, _ := num.Root(func(v float64) (excess float64) {
		for _, outcome := range outcomes {
			excess += among(v, outcome)
		}
		return excess - worstShare*n
	}, floats.Min(outcomes)-width, floats.Max(outcomes)+width, 1e-9*width)
	var value float64
	for draw, outcome := range outcomes {
		part := among(v, outcome)
		shortfall := max(v-outcome-width/2, 0) + width*part*part/2
		weights[draw] = (1 - caution + caution*part/worstShare) / n
		value += ((1-caution)*outcome + caution*(v-shortfall/worstShare)) / n
	}
	return value
}

// bandWidths are those to search with in turn, in standard deviations of the outcome. Among many draws a wide band
// shifts every plan's value alike; among few, the corners are the shape of the surface.
func bandWidths(draws int) []float64 {
	const widest, narrowing, perDraw = 0.2, 8, 4e-4
	widths := []float64{widest}
	for last := widest; last > perDraw*float64(draws); widths = append(widths, last) {
		last /= narrowing
	}
	return widths
}
