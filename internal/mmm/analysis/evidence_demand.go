package analysis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"reachmix/internal/mmm"
)

// mostNoiseOver is the noiseOver up to which unseen demand could hardly be a third of an effect. Demand that makes half of
// the variance of both the misses and the spend biases the effect by 0.7 times that ratio.
const mostNoiseOver = 0.5

// mayFollowDemand reports whether nothing shows that a channel's changes were chosen: it has no experiment, the request does not
// fix its allowance, and it has hardly ever been off. Demand does not stop for a week, so a pause is always a choice.
func (r *reviewer) mayFollowDemand(i int) bool {
	const off, fewest = 0.1, 0.03 // of its mean in a geo, and of the cells
	m := r.model
	if i >= m.Channels || r.effects[i].tested || m.Terms[i].Priors[mmm.Allowance].Fixed() {
		return false
	}
	exposure := m.Data.Channels[i].Exposure[m.Data.Lag*m.G:]
	var paused, cells float64
	r.eachGeo(func(cell int) float64 { return exposure[cell] }, func(series []float64) {
		mean := stat.Mean(series, nil)
		for _, value := range series {
			if mean > 0 {
				cells++
			}
			if value < off*mean {
				paused++
			}
		}
	})
	return paused < fewest*cells
}

// noiseOver is the deviation over time of what the model misses, against that of a channel's effect in the mean draw.
func (r *reviewer) noiseOver(i int) float64 {
	m, o := r.model, r.whole
	variance := func(value func(cell int) float64) (total float64) {
		r.eachGeo(value, func(series []float64) { total += stat.PopVariance(series, nil) })
		return total
	}
	e := m.Observed().NewEvaluator()
	e.Predict(o.meanDraw)
	column, coefficients := e.Column(i), o.meanDraw.Terms[i].Coef
	return math.Sqrt(variance(func(cell int) float64 { return o.scope.actual(cell) - o.explained[cell] }) /
		variance(func(cell int) float64 { return o.scope.Weight[cell] * coefficients[cell%m.G] * column[cell] }))
}

// eachGeo shows visit a value in each geo's training cells, if it has any.
func (r *reviewer) eachGeo(value func(cell int) float64, visit func(series []float64)) {
	m := r.model
	series := make([]float64, 0, m.T)
	for g := range m.G {
		series = series[:0]
		for cell := g; cell < m.Cells(); cell += m.G {
			if m.Trains(cell) {
				series = append(series, value(cell))
			}
		}
		if len(series) > 0 {
			visit(series)
		}
	}
}

// testedOnlyAtTheMargin reports whether a channel has tests, none of which took it near 0, while most of what goes with it
// is demand. The data then teach it the bend of demand, not its own, and the ROI's interval is too narrow.
func (r *reviewer) testedOnlyAtTheMargin(i int) bool {
	const nearlyOff, mostly = 1.0 / 3, 0.5
	return r.model.Terms[i].Tested && r.allowanceShare(i) > mostly && !slices.ContainsFunc(r.model.Trials, func(t *mmm.Trial) bool {
		other := t.Spend + t.Change
		return slices.Contains(t.Terms, i) && min(t.Spend, other) <= nearlyOff*max(t.Spend, other)
	})
}
