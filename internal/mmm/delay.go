package mmm

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/num"
	"reachmix/internal/num/dist"
)

// fitDelayPriors frees the delay of each channel whose effect seems to build up. A plain decay overrates such a channel,
// since it can match the hump only by adding a tail. The others keep the plain decay, which is twice as fast to fit.
func (m *Model) fitDelayPriors() (err error) {
	// A day's effect is too small to show it, and would take a tap for each of 92 lags.
	if !m.standard() || m.Data.IntervalDays() < daysPerWeek || m.Window < 3 {
		return nil
	}
	const leastEvidence = 1.5
	for i, evidence := range m.evidenceOfBuildUp() {
		term := &m.Terms[i]
		// A user's own alpha is about the plain decay. Plain fits hold strength steady, so they cannot judge a channel that drifts.
		if _, given := m.Spec.Prior[term.ParameterName(Alpha)].Lookup(term.Name); given || !(evidence > leastEvidence || term.Drifts) {
			continue
		}
		if term.Priors[Delay], err = m.choosePrior(term.ParameterName(Delay), term.Name, dist.Normal(0.5, 0.5), AnyValue); err != nil {
			return err
		}
		m.layOutMedia(term)
	}
	return nil
}

// evidenceOfBuildUp is, for each channel, the t statistic of its effect at lag 1 less that at lag 0, in plain fits.
func (m *Model) evidenceOfBuildUp() []float64 {
	scores, variances := make([]float64, m.Channels), make([]float64, m.Channels)
	for _, geo := range m.sampledGeos() {
		one := Range{geo, geo + 1}
		fit, rises := m.newPlainFit(one), make([][]float64, m.Channels)
		for i := range rises {
			var rise, early, tail []float64
			if series := m.impressions(i, geo); floats.Max(series) > 0 {
				rise, early, tail = splitByLag(series)
				fit.add(fit.take(early[m.Lag:]))
				fit.add(fit.take(tail[m.Lag:]))
				rises[i] = fit.take(rise[m.Lag:])
			}
		}
		if len(fit.periods) < 2 {
			continue
		}
		kpi := fit.take(m.meanOver(one, m.Y))
		// A rise is a difference, which slow noise hardly moves.
		noise := fit.left(kpi) * (1 - following(kpi))
		for i, rise := range rises {
			if rise != nil && noise > 0 {
				variances[i] += fit.clear(rise) / noise
				scores[i] += num.Dot(rise, kpi) / noise
			}
		}
	}
	for i, variance := range variances {
		scores[i] /= math.Sqrt(variance)
	}
	return scores
}

// splitByLag gives saturated media at lag 1 less those at lag 0, the sum of the two, and a slow decay of the rest.
func splitByLag(series []float64) (rise, early, tail []float64) {
	const decay = 0.6
	usual := stat.Mean(series, series)
	saturated := func(t int) float64 { return saturate(series[max(t, 0)], usual) }
	stock := saturated(0)
	for t := range series {
		stock = decay*stock + (1-decay)*saturated(t-2)
		rise, early, tail = append(rise, saturated(t-1)-saturated(t)), append(early, saturated(t-1)+saturated(t)), append(tail, stock)
	}
	return rise, early, tail
}

// Delayed reports whether a delay, learnt or fixed, bends the term's decay.
func (t *Term) Delayed() bool {
	return t.Delays && t.Priors[Delay] != dist.Deterministic(0) && t.Media.Spec().MaxLag > 0
}
