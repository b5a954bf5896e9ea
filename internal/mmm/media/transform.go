package media

import "math"

// tiny stands in for 0 under a logarithm or a division.
const tiny = 1e-300

// Shape is the parameters of a transform, or a gradient by them.
type Shape struct{ Alpha, EC, Slope, Delay float64 }

// form is the sequence of kernels that a transform takes.
type form int

const (
	linear         form = iota // h = A(x)
	hyperbolic                 // h = A/(A + ec)
	recursive                  // the same, without taps
	power                      // h = 1/(1 + (ec/A)^slope)
	saturatedFirst             // h = A(x·H(f)), or A(H(x))
)

// Transform evaluates one series in one workspace, and keeps what Backward needs of the last Forward.
type Transform struct {
	// H is the transformed media of the last Forward, by cell.
	H Cells

	w       *Workspace
	series  *Series
	adstock adstock
	shape   Shape
	form    form
	weight  []float64

	// geoSums is what the recursion puts out. If summed is set, it is that of a backward pass, with S and its slope.
	geoSums           []float64
	summed            bool
	total, totalSlope float64

	// hill is H before the adstock, and saturated its product with the series' input.
	hill, saturated timeline

	// The rest is allocated by the first pass that needs it.
	stock, logRatio Cells    // A, and log₂(A/ec)
	spare, unscaled Cells    // h at another multiplier, and what the multiplier acts on
	dH              timeline // the gradient by h
	byAlpha         Cells    // ∂A/∂α, of the last Forward if sloped
	sloped          bool
}

// NewTransform returns a transform of a series on the workspace's grid.
func (w *Workspace) NewTransform(s *Series) *Transform {
	w.reserveFactors(2)
	t := &Transform{H: w.grid.NewCells(), w: w, series: s, adstock: newAdstock(w, s)}
	if s.logs != nil {
		t.hill, t.saturated = s.newTimeline(), s.newTimeline()
	}
	if s.marked != nil {
		t.geoSums = make([]float64, recursionRows*w.grid.G)
	}
	return t
}

// Forward sets H, and sets sums, unless nil, to each geo's Σ_t weight·h. A nil weight is 1.
func (t *Transform) Forward(shape Shape, weight Cells, sums []float64) {
	t.prepare(shape, weight)
	if t.form == hyperbolic && t.series.marked != nil && shape.Delay == 0 {
		t.form = recursive
		t.forwardByRecursion(sums)
		return
	}
	t.adstock.setWeights(shape)
	if t.sloped = t.byAlpha != nil && t.adstock.long(); t.sloped {
		t.w.pass.secondWeights, t.w.pass.secondOut = t.adstock.slopes, t.allocate(&t.byAlpha)
		t.tapUnscaled(t.w.kernels.convolveTwice)
	} else {
		t.tapMedia(t.shape.EC)
	}
	t.saturate(t.H, t.shape.EC, sums)
}

func (t *Transform) prepare(shape Shape, weight Cells) {
	shape.EC = max(shape.EC, tiny)
	t.shape, t.weight = shape, t.w.grid.whole(weight, t.w.grid.ones)
	t.summed = false
	switch s := t.series; {
	case s.logs != nil:
		t.form = saturatedFirst
	case s.spec.Linear:
		t.form = linear
	case s.spec.FixedSlope && shape.Slope == 1:
		t.form = hyperbolic
	default:
		t.form = power
	}
}

// tapMedia sets the taps to the adstock, after any saturation that comes before it.
func (t *Transform) tapMedia(ec float64) {
	s, p := t.series, &t.w.pass
	if t.form == saturatedFirst {
		over := s.spanWithHistory()
		p.cells, p.logEC, p.slope = over.length, math.Log2(ec), t.shape.Slope
		p.in, p.logs = s.cut(s.input, over), s.cut(s.logs, over)
		p.hill, p.out = s.cut(t.hill, over), s.cut(t.saturated, over)
		t.w.kernels.saturate(p)
	}
	t.adstock.tapSums(t.adstockInput(), s.gridSpan(), past)
}

func (t *Transform) adstockInput() timeline {
	if t.form == saturatedFirst {
		return t.saturated
	}
	return t.series.input
}

// saturate sums the taps into h, through any saturation that comes after the adstock.
func (t *Transform) saturate(h Cells, ec float64, sums []float64) {
	w, p := t.w, &t.w.pass
	p.out, p.weight = h[:w.grid.padded], t.weight
	switch t.form {
	case hyperbolic:
		p.ec = ec
		w.kernels.forwardHyperbolic(p)
	case power:
		p.logEC, p.slope, p.stock, p.logs = math.Log2(ec), t.shape.Slope, t.allocate(&t.stock), t.allocate(&t.logRatio)
		w.kernels.forwardPower(p)
	default:
		w.kernels.forwardLinear(p)
	}
	w.grid.fold(sums, w.sums)
}

// Upstream is how an objective depends on a transform: through Coef_g·h_gt in each cell, and through Forward's sums.
type Upstream struct {
	// DCell is the gradient by each cell's Coef_g·h_gt. If it is nil, so may Coef be.
	DCell Cells
	Coef  []float64
	// DSum is the gradient by each geo's sum, or nil.
	DSum []float64
}

// CoefGradient sets dst to the gradient by Coef: each geo's Σ_t dCell·h. It may do the next Backward's work in the
// same pass, so that must have the same DCell.
func (t *Transform) CoefGradient(dst []float64, dCell Cells) {
	if t.form != recursive {
		t.w.GeoSums(dst, dCell, t.H)
		return
	}
	t.sumForGradients(dCell)
	copy(dst, t.geoSums[:t.w.grid.G])
}

// Backward returns the objective's gradient by the shape of the last Forward.
func (t *Transform) Backward(up Upstream) (grad Shape) {
	if t.form == recursive {
		return t.backwardByRecursion(up)
	}
	w, s, p := t.w, t.series, &t.w.pass
	for i, byGeo := range [...][]float64{up.Coef, up.DSum} {
		if byGeo == nil {
			byGeo = w.grid.zeros
		}
		w.grid.tile(w.factorRing(i), byGeo)
	}
	p.in, p.weight, p.hill = w.grid.whole(up.DCell, w.grid.zeros), t.weight, t.H[:w.grid.padded]
	if s.spec.Delays {
		t.adstock.tapWindow(t.adstockInput(), t.adstock.delaySlopes, s.gridSpan(), past)
		grad.Delay = t.backwardAlongTaps()
	}
	t.tapSlopes()
	grad.Alpha = t.backwardAlongTaps()
	if t.form == saturatedFirst {
		over := s.spanWithHistory()
		t.adstock.tapSums(t.dH, over, future)
		p.logEC, p.logs = math.Log2(t.shape.EC), s.cut(s.logs, over)
		p.hill, p.in = s.cut(t.hill, over), s.cut(t.saturated, over)
		w.kernels.backwardSaturate(p)
	}
	if t.form != linear {
		grad.EC = -p.dLogit * t.shape.Slope / t.shape.EC
	}
	if t.form == power || t.form == saturatedFirst {
		grad.Slope = p.dSlope * math.Ln2
	}
	return grad
}

// tapSlopes sets the taps to ∂A/∂α. Loads limit a long window, so once a Backward has shown that this is wanted, Forward
// sums it from the loads that it makes anyway.
func (t *Transform) tapSlopes() {
	if p := &t.w.pass; t.sloped {
		p.cells, p.taps = t.w.grid.padded, append(p.taps[:0], tap{from: t.allocate(&t.byAlpha), weight: 1})
		return
	}
	if t.adstock.tapSlopes(t.adstockInput()); t.adstock.long() {
		t.allocate(&t.byAlpha)
	}
}

// backwardAlongTaps returns the objective's derivative as the adstock moves by the taps' sum. It leaves in the pass the
// sums of a Hill curve after the adstock, or else sets dH.
func (t *Transform) backwardAlongTaps() float64 {
	w, p := t.w, &t.w.pass
	switch t.form {
	case hyperbolic:
		w.kernels.backwardHyperbolic(p)
		return p.dRate / t.shape.EC
	case power:
		p.stock, p.logs = t.stock[:w.grid.padded], t.logRatio[:w.grid.padded]
		w.kernels.backwardPower(p)
		return p.dRate * t.shape.Slope
	}
	if t.dH == nil {
		t.dH = t.series.newTimeline()
	}
	p.out = t.series.cut(t.dH, t.series.gridSpan())
	w.kernels.backwardLinear(p)
	return p.dRate
}

// allocate makes cells on first use, and returns them with their padding.
func (t *Transform) allocate(cells *Cells) []float64 {
	if *cells == nil {
		*cells = t.w.grid.NewCells()
	}
	return (*cells)[:t.w.grid.padded]
}
