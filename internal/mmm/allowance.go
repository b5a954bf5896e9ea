package mmm

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/num"
	"reachmix/internal/num/dist"
)

// variation is what plain least squares, geo by geo, show of the training cells. Each figure is a variance over time,
// relative to the square of the series' mean.
type variation struct {
	// noise is what the calendar, the controls and the media leave of the KPI.
	noise float64
	// whole is that of each channel's impressions, and free what the calendar and the controls leave of it, times its quickness.
	whole, free []float64
}

// allowancePrior follows from the bias of a regression on x that leaves out demand d: cov(x, d)/var(x), a share of the
// outcome when both are relative to their means. Unseen demand is no larger than the noise suggests, and a channel that
// varies much more than that cannot have followed it closely.
func (v variation) allowancePrior(channel int) dist.Distribution {
	// The centre is the noise's variance times a channel's leverage, which is 12 where a tenth is its free variance.
	const usualFree, usualLeverage, power, leastFree, leastNoise, spread = 0.1, 12, 1.75, 0.02, 1e-8, 2
	leverage := usualLeverage * math.Pow(usualFree/max(v.free[channel], leastFree), power)
	return dist.LogNormal(rounded(math.Log(min(leverage*max(v.noise, leastNoise), 1))), spread)
}

// steadiness is near 1 for a channel that is always on at much the same level, and near 0 for one that runs in bursts.
func (v variation) steadiness(channel int) float64 {
	const halfSteady = 0.2
	ratio := v.whole[channel] / halfSteady
	return 1 / (1 + ratio*ratio)
}

func (m *Model) measureVariation() variation {
	var noises []float64
	wholes, frees := make([][]float64, m.Channels), make([][]float64, m.Channels)
	for _, geo := range m.sampledGeos() {
		one := Range{geo, geo + 1}
		fit := m.newPlainFit(one)
		if len(fit.periods) < 2 {
			continue
		}
		free, memories := make([]float64, m.Channels), map[int]float64{}
		for i := range m.Channels {
			if x := fit.take(m.impressions(i, geo)[m.Lag:]); relative(x) {
				wholes[i] = append(wholes[i], stat.PopVariance(x, nil))
				free[i] = fit.left(x)
				memories[i] = following(x)
			}
		}
		for i := range m.Channels {
			fit.add(fit.take(usualResponse(m.impressions(i, geo), m.Data.IntervalDays())[m.Lag:]))
		}
		ofDemand := 0.0
		if kpi := fit.take(m.meanOver(one, m.Data.KPI)); relative(kpi) {
			noises = append(noises, fit.left(kpi))
			ofDemand = following(kpi)
		}
		for i, memory := range memories {
			frees[i] = append(frees[i], free[i]*quickness(memory, ofDemand))
		}
	}
	// The median keeps a small, noisy geo from speaking for all.
	usual := func(values []float64) float64 {
		if slices.Sort(values); len(values) == 0 {
			return 1
		}
		return num.SortedQuantile(values, 0.5)
	}
	v := variation{noise: usual(noises)}
	for i := range m.Channels {
		v.whole, v.free = append(v.whole, usual(wholes[i])), append(v.free, usual(frees[i]))
	}
	return v
}

// quickness is how much more of a channel's variance than of demand's survives the filter that whitens demand, from
// their correlations with the next period. Spend that moves faster than demand cannot have followed it, and the drift
// takes demand out of the fit as that filter would. It is at least 1.
func quickness(ofMedia, ofDemand float64) float64 {
	const longestMemory = 0.95
	rho := min(ofDemand, longestMemory)
	if !(ofMedia < rho) {
		return 1
	}
	return (1 + rho*rho - 2*rho*ofMedia) / (1 - rho*rho)
}

// relative divides a series by its mean, if that is above 0.
func relative(series []float64) bool {
	mean := stat.Mean(series, nil)
	floats.Scale(1/mean, series)
	return mean > 0 && num.Finite(floats.Dot(series, series))
}
