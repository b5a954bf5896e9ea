package analysis

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/mmm"
	"reachmix/internal/num"
)

// The parts of the baseline beside those of the time effect.
const (
	controlsPart  = "controls"
	allowancePart = "allowance"
)

// BaselinePart is the mean outcome of one part of the baseline. The parts add up to it.
type BaselinePart struct {
	Name    string    `json:"name"`
	Outcome num.Float `json:"outcome"`
	// OverTime has a value for each selected period.
	OverTime []num.Float `json:"over_time"`
}

// baselineParts works from the mean draw, in which every part but the allowance is linear.
func (a *analyst) baselineParts(periods []int, wholes []BaselinePeriod) (parts []BaselinePart) {
	m, mean, e := a.model, a.outcomes.meanDraw, a.scope.scenario().NewEvaluator()
	left, byPeriod := make([]float64, m.T), make([]float64, m.T)
	for i, t := range periods {
		left[t] = float64(wholes[i].Mean)
	}
	add := func(name string, values []float64) {
		part := BaselinePart{Name: name}
		for _, t := range periods {
			part.Outcome, part.OverTime = part.Outcome+num.Float(values[t]), append(part.OverTime, num.Float(values[t]))
		}
		parts = append(parts, part)
		floats.Sub(left, values)
	}
	for _, part := range m.Parts() {
		e.PartByPeriod(byPeriod, part, mean)
		add(part.Name, byPeriod)
	}
	if m.Treated < len(m.Terms) {
		controls := make([]float64, m.T)
		for i := m.Treated; i < len(m.Terms); i++ {
			e.ColumnByPeriod(byPeriod, i, mean.Terms[i].Coef)
			floats.Add(controls, byPeriod)
		}
		add(controlsPart, controls)
	}
	if slices.ContainsFunc(m.Terms, func(term mmm.Term) bool { return term.Allows }) {
		add(allowancePart, left)
	}
	return parts
}

// explain sets the mean outcome that measures of fit use. In a training cell it leaves out the drift, which has seen
// that cell's KPI; in a held-out one the drift is a forecast like the rest.
func (o *outcomes) explain() {
	m := o.scope.Model
	o.explained = slices.Clone(o.meanByCell)
	for _, part := range m.Parts() {
		if !part.Residual {
			continue
		}
		mu := make([]float64, m.T)
		o.scope.scenario().NewEvaluator().PartOfMu(mu, part, o.meanDraw)
		for cell, weight := range o.scope.Weight {
			if m.Trains(cell) {
				o.explained[cell] -= weight * mu[cell/m.G]
			}
		}
	}
}
