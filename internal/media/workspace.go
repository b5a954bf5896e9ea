package media

// Workspace is one goroutine's scratch space for passes over a grid. After its first use, a pass allocates nothing.
type Workspace struct {
	grid    *Grid
	kernels *kernelSet
	pass    pass
	// sums and squares are rings, empty between passes.
	sums, squares []float64
	factors       []float64 // rings end to end
	geoRow        []float64 // values by geo, with zeros up to a whole line
}

// NewWorkspace returns a workspace that runs the kernels in force.
func (g *Grid) NewWorkspace() *Workspace {
	w := &Workspace{
		grid: g, kernels: inForce.Load(),
		sums: aligned(g.ringSize), squares: aligned(g.ringSize), geoRow: aligned(roundUp(g.G, line)),
	}
	w.pass = pass{geos: g.G, periods: g.T, ringPeriod: g.ringPeriod, ringSize: g.ringSize, sums: w.sums, squares: w.squares}
	return w
}

// Column is cells with a coefficient for each geo. Nil Cells are all 1, and so are nil coefficients.
type Column struct {
	Cells Cells
	ByGeo []float64
}

// Combine sets dst to weight·Σ coefficient·cells over the columns, of which dst may be one. A nil weight is 1.
func (w *Workspace) Combine(dst, weight Cells, columns []Column) {
	w.reserveFactors(len(columns))
	w.pass.taps = w.pass.taps[:0]
	for _, column := range columns {
		w.addColumn(column, 1)
	}
	w.combine(dst, weight, nil, nil)
}

// Residual sets dst to weight·(y − Σ coefficient·cells); dst may be y. A nil weight is 1. Unless they are nil, sums
// and squares get each geo's Σ_t dst and Σ_t dst².
func (w *Workspace) Residual(dst, weight, y Cells, columns []Column, sums, squares []float64) {
	w.reserveFactors(len(columns) + 1)
	w.pass.taps = w.pass.taps[:0]
	w.addColumn(Column{Cells: y}, 1)
	for _, column := range columns {
		w.addColumn(column, -1)
	}
	w.combine(dst, weight, sums, squares)
}

func (w *Workspace) addColumn(column Column, sign float64) {
	ring := w.factorRing(len(w.pass.taps))
	if column.ByGeo == nil {
		fill(ring, sign)
	} else {
		for g, coefficient := range column.ByGeo[:w.grid.G] {
			ring[g] = sign * coefficient
		}
		w.grid.tile(ring, ring)
	}
	w.pass.taps = append(w.pass.taps, tap{from: w.grid.whole(column.Cells, w.grid.ones)})
}

func (w *Workspace) combine(dst, weight Cells, sums, squares []float64) {
	g, p := w.grid, &w.pass
	if len(p.taps) == 0 {
		clear(dst)
		return
	}
	p.cells, p.out, p.weight = g.padded, dst[:g.padded], g.whole(weight, g.ones)
	w.kernels.combine(p)
	g.fold(sums, w.sums)
	g.fold(squares, w.squares)
}

// GeoSums sets dst to each geo's Σ_t weight·cells. A nil weight is 1.
func (w *Workspace) GeoSums(dst []float64, weight, cells Cells) {
	g, p := w.grid, &w.pass
	p.cells, p.in, p.weight = g.padded, cells[:g.padded], g.whole(weight, g.ones)
	w.kernels.geoSums(p)
	g.fold(dst, w.sums)
}

// PeriodSums sets dst to each period's Σ_g byGeo·cells. Nil weights are 1.
func (w *Workspace) PeriodSums(dst, byGeo []float64, cells Cells) {
	g, p := w.grid, &w.pass
	if byGeo == nil {
		byGeo = g.ones
	}
	if g.G == 1 {
		for t, value := range cells {
			dst[t] = byGeo[0] * value
		}
		return
	}
	copy(w.geoRow, byGeo[:g.G])
	p.out, p.in, p.weight = dst[:g.T], cells[:g.padded+line], w.geoRow
	w.kernels.periodSums(p)
}

// Spread gives every geo of dst its period's value.
func (w *Workspace) Spread(dst Cells, byPeriod []float64) {
	g, p := w.grid, &w.pass
	if g.G == 1 {
		copy(dst, byPeriod)
		return
	}
	p.out, p.in = dst[:g.padded+line], byPeriod[:g.T]
	w.kernels.spread(p)
	clear(p.out[len(dst):])
}

func (w *Workspace) reserveFactors(rings int) {
	if size := rings * w.grid.ringSize; len(w.factors) < size {
		w.factors = aligned(size)
		w.pass.factors = w.factors
	}
}

func (w *Workspace) factorRing(i int) []float64 {
	return w.factors[i*w.grid.ringSize:][:w.grid.ringSize]
}
