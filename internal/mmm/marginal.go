package mmm

import (
	"gonum.org/v1/gonum/floats"

	"reachmix/internal/mmm/media"
)

// AddMediaGradient returns a channel's incremental outcome, and adds to dst its gradient by each cell's scaled
// impressions or reach. The input has no history, and p has a coefficient for each geo of the grid.
func (e *Evaluator) AddMediaGradient(dst media.Cells, input int, p *TermParams) float64 {
	e.Transforms[input].AddMediaGradient(dst, p.Shape(), e.Weight, p.Coef, e.byGeo)
	return floats.Dot(p.Coef, e.byGeo)
}
