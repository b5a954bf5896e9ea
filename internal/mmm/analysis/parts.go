package analysis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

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
	m, d, left := a.model, a.scope.newDecomposer(), make([]float64, a.model.T)
	d.Predict(a.outcomes.meanDraw)
	d.Decompose(d.split, a.outcomes.meanDraw)
	for i, t := range periods {
		left[t] = float64(wholes[i].Mean)
	}
	add := func(name string, values []float64) {
		part := BaselinePart{Name: name}
		for _, t := range periods {
			part.Outcome, part.OverTime = part.Outcome+num.Float(values[t]), append(part.OverTime, num.Float(values[t]))
		}
		// A part that is centred sums to 0 over all periods, but for rounding.
		const rounding = 1e-10
		if math.Abs(float64(part.Outcome)) < rounding*floats.Norm(values, 1) {
			part.Outcome = 0
		}
		parts = append(parts, part)
		floats.Sub(left, values)
	}
	for i, part := range m.Parts() {
		add(part.Name, d.split.Parts[i])
	}
	if m.Treated < len(m.Terms) {
		controls := make([]float64, m.T)
		for _, byPeriod := range d.split.Terms[m.Treated:] {
			floats.Add(controls, byPeriod)
		}
		add(controlsPart, controls)
	}
	if makesAllowance(m) {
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
