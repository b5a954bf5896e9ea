package mmm

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/num"
)

// withAssumedPast puts the lag periods that the data lack in front of a channel's series. Each is as usual in the
// first window, since a brand seldom starts to advertise on the day that its table starts.
func (m *Model) withAssumedPast(exposure, frequency []float64) (_, _ []float64) {
	assumed := m.Lag - m.Data.Lag
	if assumed == 0 {
		return exposure, frequency
	}
	usual, usualFrequency := m.UsualMedia(exposure, frequency, 0)
	if frequency != nil {
		frequency = append(slices.Repeat(usualFrequency, assumed), frequency...)
	}
	return append(slices.Repeat(usual, assumed), exposure...), frequency
}

// UsualMedia is each geo's mean exposure in the window that starts at a period of the series, and any frequency of those
// it reached: that of a period which reached nobody means nothing.
func (l *Layout) UsualMedia(exposure, frequency []float64, first int) (usual, usualFrequency []float64) {
	usual = make([]float64, l.G)
	window := Range{first * l.G, (first + l.Window) * l.G}
	for period := range slices.Chunk(window.Of(exposure), l.G) {
		floats.AddScaled(usual, 1/float64(l.Window), period)
	}
	if frequency == nil {
		return usual, nil
	}
	usualFrequency = make([]float64, l.G)
	for cell := window.From; cell < window.To; cell++ {
		if g := cell % l.G; usual[g] > 0 {
			usualFrequency[g] += exposure[cell] / usual[g] * frequency[cell] / float64(l.Window)
		}
	}
	return usual, usualFrequency
}

// settlePast decides, unless the spec does, whether media ran before the data, and clears the assumed periods if not.
func (m *Model) settlePast() error {
	if m.Lag == m.Data.Lag {
		return nil
	}
	if m.Spec.MediaBefore == "" {
		// Less evidence often comes of a curve or a decay that is not the middling one.
		const clearLogRatio = 7
		if m.Spec.MediaBefore = UsualBefore; m.evidenceOfLaunch() > clearLogRatio {
			m.Spec.MediaBefore = NoneBefore
		}
	}
	for i := 0; m.Spec.MediaBefore == NoneBefore && i < m.Channels; i++ {
		term := &m.Terms[i]
		clear(term.Scaled[:(m.Lag-m.Data.Lag)*m.G])
		m.layOutMedia(term)
	}
	return nil
}

// evidenceOfLaunch is the log likelihood ratio of no earlier media against the assumed ones, in plain fits of the
// geos' mean. Residuals that follow each other count for less.
func (m *Model) evidenceOfLaunch() float64 {
	all := Range{0, m.G}
	residuals := func(launched bool) (values []float64, free int) {
		fit := m.newPlainFit(all)
		for i := range m.Channels {
			response := make([]float64, m.T)
			for geo := range m.G {
				series := m.impressions(i, geo)
				if launched {
					clear(series[:m.Lag-m.Data.Lag])
				}
				if floats.Max(series) > 0 {
					floats.Add(response, usualResponse(series, m.Data.IntervalDays())[m.Lag:])
				}
			}
			fit.add(fit.take(response))
		}
		values = fit.take(m.meanOver(all, m.Y))
		fit.clear(values)
		return values, len(fit.periods) - len(fit.basis)
	}
	assumed, _ := residuals(false)
	launched, free := residuals(true)
	if len(launched) < 2 {
		return 0
	}
	return float64(free) / 2 * math.Log(num.Dot(assumed, assumed)/num.Dot(launched, launched)) * (1 - following(launched))
}
