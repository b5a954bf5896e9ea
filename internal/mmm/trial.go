package mmm

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/mmm/media"
	"reachmix/internal/num"
)

// A test that does not say how long it went on counting more likely holds all of the carry-over after its end than none.
const unsureShare, unsureSD = 0.75, 0.6

// Reading is what one draw expects of a trial. All are ROIs: outcome over the change in spend.
type Reading struct {
	// ROI is the result that it expects.
	ROI float64
	// Whole has all the carry-over, counted or not.
	Whole float64
}

// TrialEvaluator runs a trial under one draw after another, on one goroutine.
type TrialEvaluator struct {
	*Trial
	e       *Evaluator
	reading Reading
	miss    float64
	// counted and later are by channel and geo: what the coefficients multiply.
	counted, later [][]float64
	cells          media.Cells
	byGeo, spare   []float64
}

// NewEvaluator returns one with its own scratch space.
func (t *Trial) NewEvaluator() *TrialEvaluator {
	byGeo := func() []float64 { return make([]float64, t.scenario.Grid.G) }
	te := &TrialEvaluator{Trial: t, e: t.scenario.NewEvaluator(), cells: t.scenario.Grid.NewCells(), byGeo: byGeo(), spare: byGeo()}
	for range t.Terms {
		te.counted, te.later = append(te.counted, byGeo()), append(te.later, byGeo())
	}
	return te
}

// Work estimates the nanoseconds of one reading.
func (t *Trial) Work() (work float64) {
	const perCall, perCell = 80, 0.3
	for _, input := range t.scenario.Inputs {
		work += perCall + perCell*float64(len(t.counted)) + input.Media.Work()
	}
	return work
}

// laterShare is how much of the later outcome the test is taken to have counted.
func (t *Trial) laterShare() float64 {
	if t.MeasuredUntil != nil {
		return 0
	}
	return unsureShare
}

// widenForCarryOver adds to the slack what a draw with a rather long carry-over makes of the doubt about that share.
func (t *Trial) widenForCarryOver() {
	m := t.scenario.Model
	p := m.NewParams()
	for _, i := range t.Terms {
		priors, values := &m.Terms[i].Priors, &p.Terms[i]
		values.Alpha, values.EC, values.Slope = priors[Alpha].Quantile(0.75), priors[EC].Quantile(0.5), priors[Slope].Quantile(0.5)
		if m.Terms[i].Has(Delay) {
			values.Delay = priors[Delay].Quantile(0.75)
		}
		floats.AddConst(1, values.Coef)
	}
	if r := t.NewEvaluator().Read(p); r.ROI > 0 {
		t.slack = math.Hypot(t.slack, unsureSD*(r.Whole-r.ROI)/(1-unsureShare)/r.ROI)
	}
}

// Score puts an ROI on the scale on which the test's result has an error of 1. That error is the standard error for a
// small ROI and a share, the slack, of a large one, so that half of the result is as far from it as twice.
func (t *Trial) Score(roi float64) float64 { return math.Asinh(t.slack*roi/t.StandardError) / t.slack }

// ErrorAt is the standard deviation of the result near an ROI, and one over the slope of Score.
func (t *Trial) ErrorAt(roi float64) float64 { return math.Hypot(t.StandardError, t.slack*roi) }

// Read runs both arms.
func (te *TrialEvaluator) Read(p *Params) Reading {
	e, r := te.e, Reading{}
	for i, term := range te.Terms {
		values := &p.Terms[term]
		e.exposure(nil, 2*i, values)
		e.exposure(nil, 2*i+1, values)
		floats.SubTo(te.cells, e.Column(2*i), e.Column(2*i+1))
		e.Workspace.GeoSums(te.counted[i], te.Trial.counted, te.cells)
		e.Workspace.GeoSums(te.later[i], te.Trial.later, te.cells)
		for j, g := range e.Geos {
			counted, later, coefficient := te.counted[i][j], te.later[i][j], values.Coef[g]
			r.Whole, r.ROI = r.Whole+coefficient*(counted+later), r.ROI+coefficient*(counted+te.laterShare()*later)
		}
	}
	te.reading = r
	return r
}

// Association is the last reading's ROI as the data show it, with the channels' allowances left in.
func (te *TrialEvaluator) Association(p *Params) float64 {
	m, roi := te.e.Model, te.reading.ROI
	share := te.laterShare()
	biases := make([]float64, m.G)
	for i, term := range te.Terms {
		m.Terms[term].Biases(biases, &p.Terms[term])
		for j, g := range te.e.Geos {
			roi += biases[g] * (te.counted[i][j] + share*te.later[i][j])
		}
	}
	return roi
}

// LogLikelihood is the log density of the test's result.
func (te *TrialEvaluator) LogLikelihood(p *Params) float64 {
	te.miss = te.Score(te.Estimate) - te.Score(te.Read(p).ROI)
	return num.NormalLogPDF(te.miss) - math.Log(te.ErrorAt(te.Estimate))
}

// AddGradient adds to grad that of the last LogLikelihood, by its channels' shapes, coefficients and strengths.
func (te *TrialEvaluator) AddGradient(grad, p *Params) {
	e, dCounted := te.e, te.miss/te.ErrorAt(te.reading.ROI)
	dLater := te.laterShare() * dCounted
	floats.AddScaled(floats.ScaleTo(te.cells, dCounted, te.Trial.counted), dLater, te.Trial.later)
	for i, term := range te.Terms {
		d := &grad.Terms[term]
		for j, g := range e.Geos {
			d.Coef[g] += dCounted*te.counted[i][j] + dLater*te.later[i][j]
			te.byGeo[j] = p.Terms[term].Coef[g]
		}
		for arm := 2 * i; arm <= 2*i+1; arm++ {
			e.CoefGradient(te.spare, arm, te.cells)
			e.AddShapeGradient(d, arm, media.Upstream{DCell: te.cells, Coef: te.byGeo})
			floats.Scale(-1, te.byGeo)
		}
	}
}
