package mmm

import (
	"gonum.org/v1/gonum/floats"

	"reachmix/internal/mmm/media"
)

// AddMediaGradient returns a channel's incremental outcome, and adds to dst its gradient by each cell's scaled
// impressions or reach. The input has no history, and p has a coefficient for each geo of the grid.
func (e *Evaluator) AddMediaGradient(dst media.Cells, input int, p *TermParams) float64 {
	e.Transforms[input].AddMediaGradient(dst, p.Shape(), e.weightOf(input, p), p.Coef, e.byGeo)
	return floats.Dot(p.Coef, e.byGeo)
}

// CoefGradient sets dst to each geo's Σ_t dCell·column, for a channel as last predicted. AddShapeGradient, with the same
// DCell, comes next.
func (e *Evaluator) CoefGradient(dst []float64, input int, dCell media.Cells) {
	if d := e.drifts[input]; d != nil {
		dCell = e.product(d.dCell, dCell, d.strength)
	}
	e.Transforms[input].CoefGradient(dst, dCell)
}

// AddShapeGradient adds to grad the gradient by a channel's shape and its change of strength. up is about its column.
func (e *Evaluator) AddShapeGradient(grad *TermParams, input int, up media.Upstream) {
	if d := e.drifts[input]; d != nil {
		e.addChangeGradient(grad.Change, d, d.column, up)
		up.DCell = d.dCell
	}
	grad.addShape(e.Transforms[input].Backward(up))
}

// AddContrastGradient does the same for a term's contrast, from the gradient by its sums.
func (e *Evaluator) AddContrastGradient(grad *TermParams, term int, dSums []float64) {
	contrast, up := e.contrast(term), media.Upstream{DSum: dSums}
	if d := e.drifts[term]; d != nil {
		e.addChangeGradient(grad.Change, d, e.product(e.scratch(), contrast.H, d.strength), up)
	}
	grad.addShape(contrast.Backward(up))
}

func (p *TermParams) addShape(shape media.Shape) {
	p.Alpha, p.EC, p.Slope, p.Delay = p.Alpha+shape.Alpha, p.EC+shape.EC, p.Slope+shape.Slope, p.Delay+shape.Delay
}

// ClearGradient empties the parts of a gradient that channels' columns add to.
func (p *TermParams) ClearGradient() {
	p.Alpha, p.EC, p.Slope, p.Delay = 0, 0, 0, 0
	clear(p.Coef)
	clear(p.Change)
}
