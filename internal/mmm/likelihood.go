package mmm

import (
	"math"

	"reachmix/internal/baseline"
	"reachmix/internal/mmm/media"
	"reachmix/internal/num"
)

// Likelihood scores draws against the scaled KPI, on one goroutine.
type Likelihood struct {
	e                                 *Evaluator
	residuals                         media.Cells
	counts, zero, squares, precisions []float64
	// Local is nil unless geos have a drift of their own.
	Local  *baseline.Local
	trials []*TrialEvaluator
}

// NewLikelihood returns one with its own scratch space.
func (m *Model) NewLikelihood() *Likelihood {
	scaled := m.Observed()
	scaled.Weight = nil
	l := &Likelihood{
		e: scaled.NewEvaluator(), residuals: m.Grid.NewCells(),
		counts: m.TrainingCounts(), zero: make([]float64, m.G), squares: make([]float64, m.G),
	}
	if l.precisions = make([]float64, m.G); !m.Local.Empty() {
		l.Local = baseline.NewLocal(m.Panel())
	}
	for _, trial := range m.Trials {
		l.trials = append(l.trials, trial.NewEvaluator())
	}
	for g := range l.zero {
		l.zero[g] = -m.KPIMean / m.KPISD
	}
	return l
}

// TrainingCounts is each geo's number of cells that count in the likelihood.
func (l *Layout) TrainingCounts() []float64 {
	counts := make([]float64, l.G)
	for cell := range l.Cells() {
		if l.Trains(cell) {
			counts[cell%l.G]++
		}
	}
	return counts
}

// Log is the normal log density of the scaled KPI in the cells that are not held out, and of any experiments' results.
func (l *Likelihood) Log(p *Params) (total float64) {
	m := l.e.Model
	l.e.Workspace.Residual(l.residuals, m.Training, m.Y, []media.Column{{Cells: l.e.Predict(p).Expected}, {ByGeo: l.zero}}, nil, l.squares)
	for g, count := range l.counts {
		sigma := p.SigmaOf(g)
		total += count*(num.NormalLogPDF(0)-math.Log(sigma)) - l.squares[g]/(2*sigma*sigma)
		l.precisions[g] = 1 / (sigma * sigma)
	}
	if l.Local != nil {
		total += l.Local.Evaluate(l.residuals, l.precisions, m.Local.Of(p.Scales))
	}
	for _, trial := range l.trials {
		total += trial.LogLikelihood(p)
	}
	return total
}
