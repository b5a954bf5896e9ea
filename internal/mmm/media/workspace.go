package media

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Workspace is one goroutine's scratch space for passes over a grid. After its first use, a pass allocates nothing.
type Workspace struct {
	grid    *Grid
	kernels *kernelSet
	pass    pass
	// sums and squares are rings, empty between passes.
	sums, squares []float64
	factors       []float64 // rings end to end
	geoRow        []float64 // values by geo, with zeros up to a whole line
	// steady is the first cell of a weight that is the same in every period, or nil.
	steady *float64
}

// NewWorkspace returns a workspace that runs the kernels in force.
func (g *Grid) NewWorkspace() *Workspace {
	w := &Workspace{
		grid: g, kernels: inForce.Load(),
		sums: aligned(g.ringSize), squares: aligned(g.ringSize), geoRow: aligned(roundUp(g.G, line)),
	}
	w.pass = pass{geos: g.G, periods: g.T, ringPeriod: g.ringPeriod, ringSize: g.ringSize, sums: w.sums, squares: w.squares}
	w.pass.recursion.lanes = make([]lane, g.G)
	return w
}

// FreezeWeight promises that a weight will never change. If it is the same in every period, as that of a KPI in money is,
// transforms may then read its first period alone, which leaves more of the cache to the media.
func (w *Workspace) FreezeWeight(weight Cells) {
	if geos := w.grid.G; slices.Equal(weight[geos:], weight[:len(weight)-geos]) {
		w.steady = &weight[0]
	}
}

// Column is cells with a coefficient for each geo. Nil Cells are all 1, and so are nil coefficients.
type Column struct {
	Cells Cells
	ByGeo []float64
}

// Combine sets dst to weight·Σ coefficient·cells over the columns, of which dst may be one. A nil weight is 1.
func (w *Workspace) Combine(dst, weight Cells, columns []Column) {
	w.startColumns(len(columns))
	for _, column := range columns {
		w.addColumn(column, 1)
	}
	w.combine(dst, weight, nil, nil)
}

// Residual sets dst to weight·(y − Σ coefficient·cells); dst may be y or a column. A nil weight is 1. Unless they
// are nil, sums and squares get each geo's Σ_t dst and Σ_t dst².
func (w *Workspace) Residual(dst, weight, y Cells, columns []Column, sums, squares []float64) {
	w.startColumns(len(columns) + 1)
	w.addColumn(Column{Cells: y}, 1)
	for _, column := range columns {
		w.addColumn(column, -1)
	}
	w.combine(dst, weight, sums, squares)
}

func (w *Workspace) startColumns(n int) {
	w.reserveFactors(n + 2)
	w.pass.taps = w.pass.taps[:0]
	clear(w.factorRing(0)[:w.grid.G])
}

// addColumn adds a tap with its factors or, for a column without cells, adds to the offset.
func (w *Workspace) addColumn(column Column, sign float64) {
	g, coefficients := w.grid, column.ByGeo
	if coefficients == nil {
		coefficients = g.ones
	}
	if column.Cells == nil {
		floats.AddScaled(w.factorRing(0)[:g.G], sign, coefficients[:g.G])
		return
	}
	w.pass.taps = append(w.pass.taps, tap{from: column.Cells[:g.padded]})
	ring := w.factorRing(len(w.pass.taps))
	for i, coefficient := range coefficients[:g.G] {
		ring[i] = sign * coefficient
	}
	g.tile(ring, ring)
}

func (w *Workspace) combine(dst, weight Cells, sums, squares []float64) {
	g, p := w.grid, &w.pass
	if len(p.taps) == 0 {
		w.addColumn(Column{Cells: g.zeros}, 1)
	}
	g.tile(w.factorRing(0), w.factorRing(0))
	p.cells, p.out, p.weight, p.weightFrom = g.padded, dst[:g.padded], g.whole(weight, g.ones), 0
	if weight == nil {
		// Only the last block needs the ones, to keep the offset out of its padding.
		p.weightFrom = g.padded - block
	}
	p.wantSums, p.wantSquares = len(sums), len(squares)
	w.kernels.combine(p)
	if len(sums) > 0 {
		g.fold(sums, w.sums)
	}
	if len(squares) > 0 {
		g.fold(squares, w.squares)
	}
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
