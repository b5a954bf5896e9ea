package mmm

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/data/calendar"
	"reachmix/internal/data/dataset"
	"reachmix/internal/mmm/media"
)

// UntestedChannels are the data's channels as they would have run without the experiments that the data show. A future
// is made of these: nobody means to repeat a test's dark weeks, and a forecast would take them for a collapse of demand.
func (m *Model) UntestedChannels() []dataset.Channel {
	if m.untested == nil {
		return m.Data.Channels
	}
	return m.untested
}

// undoTrials also lets the allowance of a test that is left out follow the usual media, as demand went on meanwhile.
func (m *Model) undoTrials() {
	if m.Trials == nil {
		return
	}
	spans := spansOf(m.Data)
	shown := slices.DeleteFunc(slices.Clone(m.Trials), func(t *Trial) bool { return !t.showsIn(m.Data, spans) })
	m.untested = m.channelsWithout(shown, spans)
	leftOut := slices.DeleteFunc(shown, func(t *Trial) bool { return !t.LeftOut })
	channels := m.channelsWithout(leftOut, spans)
	for _, trial := range leftOut {
		for _, i := range trial.Terms {
			if term := &m.Terms[i]; term.Allows && term.Followed == nil {
				assumed := (m.Lag - m.Data.Lag) * m.G
				scaled, frequency := slices.Clone(term.Scaled), slices.Clone(term.Frequency)
				if copy(scaled[assumed:], m.ScaleMedia(i, channels[i].Exposure)); frequency != nil {
					copy(frequency[assumed:], channels[i].Frequency)
				}
				term.Followed = media.NewSeries(m.Grid, term.Media.Spec(), scaled, frequency)
			}
		}
	}
}

func (m *Model) channelsWithout(trials []*Trial, spans []calendar.Span) []dataset.Channel {
	channels, copied := slices.Clone(m.Data.Channels), make([]bool, m.Paid)
	for _, trial := range trials {
		for _, i := range trial.Terms {
			if c := &channels[i]; !copied[i] {
				c.Exposure, c.Frequency, c.Spend, copied[i] = slices.Clone(c.Exposure), slices.Clone(c.Frequency), slices.Clone(c.Spend), true
			}
		}
		trial.undo(channels, spans)
	}
	return channels
}

// undo gives the test's periods and geos the usual media, at the spend that they had without its change.
func (t *Trial) undo(channels []dataset.Channel, spans []calendar.Span) {
	m, w := t.scenario.Model, t.window
	from, to := max(w.first, 0), min(w.first+len(w.shares), m.T)
	part := float64(calendar.Span{Start: spans[from].Start, End: spans[to-1].End}.Overlap(calendar.Span{Start: t.Start, End: t.End})) / float64(t.End-t.Start)
	spend := max(floats.Sum(t.spendByPeriod(m.Data)[from:to])-part*t.Change, 0)

	var usuals []dataset.Channel
	usualSpend := 0.0
	for _, i := range t.Terms {
		usual := w.meanOf(&m.Data.Channels[i], w.running(&m.Terms[i]))
		usuals, usualSpend = append(usuals, usual), usualSpend+floats.Sum(usual.Spend)
	}
	if !(usualSpend > 0) {
		return
	}
	factor := spend / float64(to-from) / usualSpend
	for k, i := range t.Terms {
		for period := from; period < to; period++ {
			for j, g := range w.geos {
				c, cell := &channels[i], (m.Data.Lag+period)*m.G+g
				if c.Spend[period*m.G+g], c.Exposure[cell] = factor*usuals[k].Spend[j], factor*usuals[k].Exposure[j]; c.Frequency != nil {
					c.Frequency[cell] = usuals[k].Frequency[j]
				}
			}
		}
	}
}

// meanOf is a channel's mean over some periods, by geo of the window and in the data's units.
func (w *window) meanOf(channel *dataset.Channel, periods []int) dataset.Channel {
	m, geos := w.model, len(w.geos)
	mean := dataset.Channel{Spend: make([]float64, geos), Exposure: make([]float64, geos), Frequency: make([]float64, geos)}
	for j, g := range w.geos {
		for _, t := range periods {
			cell := (m.Data.Lag+t)*m.G + g
			reach := channel.Exposure[cell] / float64(len(periods))
			mean.Spend[j], mean.Exposure[j] = mean.Spend[j]+channel.Spend[t*m.G+g]/float64(len(periods)), mean.Exposure[j]+reach
			if channel.Frequency != nil {
				mean.Frequency[j] += reach * channel.Frequency[cell]
			}
		}
		if mean.Exposure[j] > 0 {
			mean.Frequency[j] /= mean.Exposure[j]
		}
	}
	return mean
}
