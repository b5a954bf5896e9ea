package mmm

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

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
	evidence := sync.OnceValue(m.evidenceOfBuildUp)
	for i := range m.Channels {
		term := &m.Terms[i]
		has := func(priors Priors, role Role) bool {
			_, found := priors[term.ParameterName(role)].Lookup(term.Name)
			return found
		}
		// A user's own alpha is about the plain decay, and a saved model has settled its delays.
		if has(m.Spec.Prior, Alpha) || has(m.Spec.DefaultPrior, Delay) && !has(m.Spec.Prior, Delay) {
			continue
		}
		// Plain fits hold strength steady, so they cannot judge a channel that drifts.
		if term.Drifts || evidence()[i] > leastEvidence {
			if term.Priors[Delay], err = m.choosePrior(term.ParameterName(Delay), term.Name, dist.Normal(0.5, 0.5), AnyValue); err != nil {
				return err
			}
			m.layOutMedia(term)
		}
	}
	return nil
}

// evidenceOfBuildUp is, for each channel, the larger of those of a quick and of a slow rise.
func (m *Model) evidenceOfBuildUp() []float64 {
	const slowRise = 3
	evidence := m.evidenceOfRise(1)
	if m.Window > 2*slowRise {
		for i, slow := range m.evidenceOfRise(slowRise) {
			evidence[i] = max(evidence[i], slow)
		}
	}
	return evidence
}

// evidenceOfRise is, for each channel, the t statistic of its mean effect at lags 1 to last less usualRatio times that
// at lag 0, in plain fits. These hold all channels' rises at once, or one that falls fast would be noise that hides
// the others.
func (m *Model) evidenceOfRise(last int) []float64 {
	scores, variances := make([]float64, m.Channels), make([]float64, m.Channels)
	for _, geo := range m.sampledGeos() {
		one := Range{geo, geo + 1}
		fit := m.newPlainFit(one)
		var channels []int
		var rises [][]float64
		for i := range m.Channels {
			if series := m.impressions(i, geo); floats.Max(series) > 0 {
				rise, early, tail := splitByLag(series, last)
				fit.add(fit.take(early[m.Lag:]))
				fit.add(fit.take(tail[m.Lag:]))
				channels, rises = append(channels, i), append(rises, fit.take(rise[m.Lag:]))
			}
		}
		if len(fit.periods) < 2 {
			continue
		}
		kpi := fit.take(m.meanOver(one, m.Y))
		slopes, precisions := fit.regress(kpi, rises)
		// A rise is a difference, which slow noise hardly moves.
		if noise := fit.left(kpi) * (1 - following(kpi)); noise > 0 {
			for at, i := range channels {
				variances[i] += precisions[at] / noise
				scores[i] += slopes[at] * precisions[at] / noise
			}
		}
	}
	for i, variance := range variances {
		if variance > 0 {
			scores[i] /= math.Sqrt(variance)
		}
	}
	return scores
}

// usualRatio is about the most of a period's effect that a plain decay keeps for the next.
const usualRatio = 0.7

// splitByLag gives, of saturated media, a column for how far the effect at lags 1 to last exceeds usualRatio times that at
// lag 0, one for an effect in that ratio, and a slow decay of the rest.
func splitByLag(series []float64, last int) (rise, early, tail []float64) {
	const decay = 0.6
	usual := stat.Mean(series, series)
	saturated := func(t int) float64 { return saturate(series[max(t, 0)], usual) }
	stock := saturated(0)
	for t := range series {
		stock = decay*stock + (1-decay)*saturated(t-last-1)
		later := 0.0
		for lag := range last {
			later += usualRatio * saturated(t-lag-1)
		}
		rise, early, tail = append(rise, later-saturated(t)), append(early, later+saturated(t)), append(tail, stock)
	}
	return rise, early, tail
}

// Delayed reports whether a delay, learnt or fixed, bends the term's decay.
func (t *Term) Delayed() bool {
	return t.Delays && t.Priors[Delay] != dist.Deterministic(0) && t.Media.Spec().MaxLag > 0
}
