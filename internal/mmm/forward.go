package mmm

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/mmm/media"
	"reachmix/internal/num"
)

// Shape is what a channel's transform takes of a draw.
func (p *TermParams) Shape() media.Shape {
	return media.Shape{Alpha: p.Alpha, EC: p.EC, Slope: p.Slope}
}

// Evaluator runs the forward model on one goroutine.
type Evaluator struct {
	Workspace *media.Workspace
	// Transforms has one per channel, and Contrasts one for each channel that has a Contrast.
	Transforms, Contrasts []*media.Transform

	m            *Model
	byGeo, other []float64
	residuals    media.Cells
	columns      []media.Column
}

// NewEvaluator returns an evaluator with its own scratch space.
func (m *Model) NewEvaluator() *Evaluator {
	e := &Evaluator{
		m: m, Workspace: m.Grid.NewWorkspace(), Contrasts: make([]*media.Transform, m.Channels),
		byGeo: make([]float64, m.G), other: make([]float64, m.G), residuals: m.Grid.NewCells(),
	}
	for i := range m.Channels {
		e.Transforms = append(e.Transforms, e.Workspace.NewTransform(m.Terms[i].Media))
		if contrast := m.Terms[i].Contrast; contrast != nil {
			e.Contrasts[i] = e.Workspace.NewTransform(contrast)
		}
	}
	return e
}

// Exposure sets dst to a term's D_g = s·p_g·Σ_t u·Δ. For a channel it leaves h in the transform.
func (e *Evaluator) Exposure(dst []float64, term int, p *TermParams) {
	t := &e.m.Terms[term]
	if !t.Group.Channel() {
		copy(dst, t.Exposure)
		return
	}
	e.Transforms[term].Forward(p.Shape(), e.m.Weight, dst)
	if t.Contrast != nil {
		e.Contrasts[term].Forward(p.Shape(), e.m.Weight, e.other)
		floats.Sub(dst, e.other)
		floats.Scale(t.ContrastSign, dst)
	}
}

// Derive sets a term's coefficients, and its level if that is solved, from its other parameters.
func (e *Evaluator) Derive(term int, p *TermParams) {
	if e.m.Terms[term].Solved() {
		e.Exposure(e.byGeo, term, p)
	}
	e.m.Terms[term].SetCoefficients(p, e.byGeo)
}

// Column is what a term's coefficients multiply: h of the last Forward, or the scaled control or treatment.
func (e *Evaluator) Column(term int) media.Cells {
	if term < e.m.Channels {
		return e.Transforms[term].H
	}
	return e.m.Terms[term].Cells
}

// LogLikelihood sums the normal log density of the scaled KPI over the cells that are not held out.
func (e *Evaluator) LogLikelihood(p *Params) float64 {
	m, w := e.m, e.Workspace
	w.Spread(e.residuals, p.Mu)
	e.columns = append(e.columns[:0], media.Column{Cells: e.residuals}, media.Column{ByGeo: p.Tau})
	for i := range p.Terms {
		if i < m.Channels {
			e.Transforms[i].Forward(p.Terms[i].Shape(), nil, nil)
		}
		e.columns = append(e.columns, media.Column{Cells: e.Column(i), ByGeo: p.Terms[i].Coef})
	}
	squares, counts := e.byGeo, e.other
	w.Residual(e.residuals, m.Training, m.Y, e.columns, nil, squares)
	for g := range counts {
		counts[g] = float64(m.T)
	}
	if m.Training != nil {
		w.GeoSums(counts, nil, m.Training)
	}
	var total float64
	for g, count := range counts {
		sigma := p.SigmaOf(g)
		total += count*(num.NormalLogPDF(0)-math.Log(sigma)) - squares[g]/(2*sigma*sigma)
	}
	return total
}

// ForwardWork estimates the nanoseconds of transforming every channel once and summing the terms.
func (m *Model) ForwardWork() float64 {
	const perCall, perCell, perGeo = 60, 0.15, 4
	var work float64
	for i := range m.Terms {
		work += perCall + perCell*float64(m.Cells()) + perGeo*float64(m.G)
		for _, series := range []*media.Series{m.Terms[i].Media, m.Terms[i].Contrast} {
			if series != nil {
				work += series.Work()
			}
		}
	}
	return work
}

// Low is the least Direction·knots that the constraint allows with the rest of a draw.
func (m *Model) Low(p *Params) float64 {
	return m.Constraint.Low(p.Tau, func(term int) []float64 { return p.Terms[m.Channels+term].Coef })
}
