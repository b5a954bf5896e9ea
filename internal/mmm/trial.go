package mmm

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/mmm/media"
	"reachmix/internal/num"
)

// A test that does not say how long it went on counting may hold none of the carry-over after its end, or all of it.
const unsureShare, unsureSD = 0.5, 0.35

// Reading is what one draw expects of a trial. All are ROIs: outcome over the change in spend.
type Reading struct {
	// ROI is the result that it expects, and Variance that of the measured one around it.
	ROI, Variance float64
	// Whole has all the carry-over, counted or not.
	Whole float64

	later float64
}

// TrialEvaluator runs a trial under one draw after another, on one goroutine.
type TrialEvaluator struct {
	*Trial
	e       *Evaluator
	reading Reading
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

// unsure is the mean and the standard deviation of the share of the later outcome that the test counted.
func (t *Trial) unsure() (share, sd float64) {
	if t.MeasuredUntil != nil {
		return 0, 0
	}
	return unsureShare, unsureSD
}

// Read runs both arms.
func (te *TrialEvaluator) Read(p *Params) Reading {
	e, r := te.e, Reading{}
	share, sd := te.unsure()
	for i, term := range te.Terms {
		values := &p.Terms[term]
		e.exposure(nil, 2*i, values)
		e.exposure(nil, 2*i+1, values)
		floats.SubTo(te.cells, e.Column(2*i), e.Column(2*i+1))
		e.Workspace.GeoSums(te.counted[i], te.Trial.counted, te.cells)
		e.Workspace.GeoSums(te.later[i], te.Trial.later, te.cells)
		for j, g := range e.Geos {
			counted, later, coefficient := te.counted[i][j], te.later[i][j], values.Coef[g]
			r.Whole, r.later = r.Whole+coefficient*(counted+later), r.later+coefficient*later
		}
	}
	r.ROI = r.Whole - (1-share)*r.later
	r.Variance = te.StandardError*te.StandardError + te.slack*te.slack*r.ROI*r.ROI + sd*sd*r.later*r.later
	te.reading = r
	return r
}

// Association is the last reading's ROI as the data show it, with the channels' allowances left in.
func (te *TrialEvaluator) Association(p *Params) float64 {
	m, roi := te.e.Model, te.reading.ROI
	share, _ := te.unsure()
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
	r := te.Read(p)
	miss := te.Estimate - r.ROI
	return num.NormalLogPDF(0) - (math.Log(r.Variance)+miss*miss/r.Variance)/2
}

// AddGradient adds to grad that of the last LogLikelihood, by its channels' shapes, coefficients and strengths.
func (te *TrialEvaluator) AddGradient(grad, p *Params) {
	e, r := te.e, te.reading
	share, sd := te.unsure()
	pull := (te.Estimate - r.ROI) / r.Variance
	dVariance := (pull*pull - 1/r.Variance) / 2
	dCounted := pull + 2*dVariance*te.slack*te.slack*r.ROI
	dLater := share*dCounted + 2*dVariance*sd*sd*r.later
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
