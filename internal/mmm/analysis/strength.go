package analysis

import (
	"context"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/budget"
	"reachmix/internal/data/calendar"
	"reachmix/internal/mmm"
	"reachmix/internal/num"
)

// Strength is how a drifting channel's effect, for the same media, has moved. Its mean over the data is 1.
type Strength struct {
	Channel string `json:"channel"`
	// Latest is that of the last period, which plans and forecasts use.
	Latest Brief `json:"latest"`
	// ProbabilityFell is the share of draws in which it ends lower than it starts.
	ProbabilityFell num.Float        `json:"probability_fell"`
	OverTime        []StrengthPeriod `json:"over_time"`
}

// StrengthPeriod is one period's.
type StrengthPeriod struct {
	Time calendar.Date `json:"time"`
	Brief
}

func strengthsCost(m *mmm.Model, count float64) budget.Cost {
	const briefNumbers = 4
	values := float64(len(m.Drifting) * m.T)
	return budget.Cost{Cells: count*float64(m.T) + numberCells*briefNumbers*values, Work: values * (2*SummaryWork*count + numberWork*briefNumbers)}
}

func (a *analyst) traceStrengths(ctx context.Context) error {
	m := a.model
	for _, term := range m.Drifting {
		byPeriod, path, fell := table(m.T, a.draws.Len()), make([]float64, m.T), 0.0
		for draw := range a.draws.Len() {
			p := a.draws.Term(draw, term)
			m.StrengthByPeriod(path, &p)
			floats.Scale(1/stat.Mean(path, nil), path)
			for t, strength := range path {
				byPeriod[t][draw] = strength
			}
			if path[m.T-1] < path[0] {
				fell++
			}
		}
		strength := Strength{Channel: m.Terms[term].Name, ProbabilityFell: num.Float(fell / float64(a.draws.Len())), OverTime: make([]StrengthPeriod, m.T)}
		err := a.summarizeEach(ctx, m.T, func(s *Summarizer, t int) {
			strength.OverTime[t] = StrengthPeriod{m.Data.Times[t], s.Brief(byPeriod[t])}
		})
		if err != nil {
			return err
		}
		strength.Latest = strength.OverTime[m.T-1].Brief
		a.report.Drifting = append(a.report.Drifting, strength)
	}
	return nil
}
