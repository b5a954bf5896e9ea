package media

import "gonum.org/v1/gonum/floats"

// AddMediaGradient is Forward that also adds to dst the gradient of Σ coef·weight·h by each cell's impressions or
// reach. Where a Hill curve has nothing to saturate, its slope counts as 0. Backward needs a Forward after it.
func (t *Transform) AddMediaGradient(dst Cells, shape Shape, weight Cells, coef, sums []float64) {
	s, geos := t.series, t.w.grid.G
	t.startResponses(shape, weight)
	t.tapMedia(t.shape.EC)
	t.saturate(t.H, t.shape.EC, sums)
	if t.dH == nil {
		t.dH = s.newTimeline()
	}
	dStock, perEC := s.cut(t.dH, s.gridSpan()), 1/t.shape.EC
	for start := 0; start < len(dst); start += geos {
		out, weights, hs := dStock[start:][:geos], t.weight[start:][:geos], t.H[start:][:geos]
		switch t.form {
		case hyperbolic:
			for g, c := range coef[:geos] {
				out[g] = c * weights[g] * (1 - hs[g]) * (1 - hs[g]) * perEC
			}
		case power:
			for g, c := range coef[:geos] {
				out[g] = c * weights[g] * hillSlope(hs[g], t.stock[start+g], shape.Slope)
			}
		default:
			for g, c := range coef[:geos] {
				out[g] = c * weights[g]
			}
		}
	}
	t.adstock.tapSums(t.dH, s.gridSpan(), future)
	t.w.pass.out = t.allocate(&t.spare)
	t.w.kernels.convolve(&t.w.pass)
	t.addThroughInput(dst, t.spare)
}

// addThroughInput carries a gradient by the adstock's input back to the media.
func (t *Transform) addThroughInput(dst, dInput Cells) {
	s := t.series
	lagCells := len(s.x) - len(dst)
	switch {
	case s.logs != nil && s.frequency != nil:
		for cell, h := range s.cut(t.hill, s.gridSpan())[:len(dst)] {
			if s.frequency[lagCells+cell] > 0 {
				dst[cell] += dInput[cell] * h
			}
		}
	case s.logs != nil:
		for cell, h := range s.cut(t.saturated, s.gridSpan())[:len(dst)] {
			dst[cell] += dInput[cell] * hillSlope(h, s.x[lagCells+cell], t.shape.Slope)
		}
	case s.frequency != nil:
		for cell, frequency := range s.frequency[lagCells:] {
			dst[cell] += dInput[cell] * frequency
		}
	default:
		floats.Add(dst, dInput)
	}
}

// hillSlope is the derivative of a Hill curve whose value at x is h.
func hillSlope(h, x, slope float64) float64 { return slope * h * (1 - h) / (x + tiny) }

// WeightedSum sets dst to Σ weights[i]·rows[i], over as many as there are of both. That is at least one.
func (w *Workspace) WeightedSum(dst Cells, rows []Cells, weights []float64) {
	p := &w.pass
	p.cells, p.out, p.taps = w.grid.padded, dst[:w.grid.padded], p.taps[:0]
	for i, weight := range weights[:min(len(weights), len(rows))] {
		p.taps = append(p.taps, tap{from: rows[i][:p.cells], weight: weight})
	}
	w.kernels.convolve(p)
}
