// Package media transforms a channel's media, by adstock and Hill saturation, and runs the other passes over every
// geo and period that a mix model repeats for each gradient or draw. Fit, analysis and allocation all use it.
//
// Cells are flat and time-major, at t·G + g. A lag is then a shift of G cells, so adstock fills every vector lane
// for any number of geos. Values by geo meet the cells through rings: see Grid.
package media

import (
	"slices"
	"unsafe"

	"gonum.org/v1/gonum/floats"
)

const (
	// block is the most cells that a kernel takes in one step. Every length is padded to a multiple of it.
	block = 32
	// line is the number of cells in a cache line, and in the widest vector.
	line = 8
)

// Grid is the geos and periods of a model.
//
// A ring holds values by geo over and over, so that the ones for any block of cells lie side by side. Kernels walk
// it in step with the cells and wrap at ringPeriod, a whole number of both periods and cache lines.
type Grid struct {
	G, T int

	padded     int
	ringPeriod int
	ringSize   int
	zeros      Cells
	ones       Cells
}

// NewGrid returns a grid of at least one geo and one period.
func NewGrid(geos, periods int) *Grid {
	g := &Grid{G: geos, T: periods, padded: roundUp(geos*periods, block), ringPeriod: geos}
	for g.ringPeriod < block || g.ringPeriod%line != 0 {
		g.ringPeriod += geos
	}
	g.ringSize = g.ringPeriod
	if g.ringPeriod%block != 0 {
		g.ringSize += block - line
	}
	g.zeros, g.ones = g.NewCells(), g.NewCells()
	for i := range g.ones {
		g.ones[i] = 1
	}
	return g
}

// Cells holds a value for each cell of a grid. Only a Grid makes them, because kernels use the padding behind.
type Cells []float64

// NewCells returns zeros.
func (g *Grid) NewCells() Cells { return aligned(g.padded + line)[:g.G*g.T] }

// CellsOf returns a copy of values.
func (g *Grid) CellsOf(values []float64) Cells {
	cells := g.NewCells()
	copy(cells, values[:len(cells)])
	return cells
}

// whole is cells with their padding, or the fallback for nil.
func (g *Grid) whole(cells, fallback Cells) []float64 {
	if cells == nil {
		cells = fallback
	}
	return cells[:g.padded]
}

// tile fills a ring with values by geo.
func (g *Grid) tile(ring, byGeo []float64) {
	if g.G == 1 {
		v := byGeo[0]
		for rest := ring; len(rest) >= line; rest = rest[line:] {
			rest[0], rest[1], rest[2], rest[3], rest[4], rest[5], rest[6], rest[7] = v, v, v, v, v, v, v, v
		}
		return
	}
	for filled := copy(ring, byGeo[:g.G]); filled < len(ring); {
		filled += copy(ring[filled:], ring[:filled])
	}
}

// fold sets byGeo, unless nil, to the sums of a ring, and empties the ring.
func (g *Grid) fold(byGeo, ring []float64) {
	switch {
	case byGeo == nil:
	case g.G == 1:
		byGeo[0] = floats.Sum(ring)
	default:
		for geo := range byGeo[:g.G] {
			var sum float64
			for i := geo; i < len(ring); i += g.G {
				sum += ring[i]
			}
			byGeo[geo] = sum
		}
	}
	clear(ring)
}

// aligned returns zeros that start on a cache line.
func aligned(n int) []float64 {
	values := make([]float64, n+line)
	skip := -int(uintptr(unsafe.Pointer(&values[0]))/8) & (line - 1)
	return slices.Clip(values[skip : skip+n])
}

func fill(values []float64, value float64) {
	for i := range values {
		values[i] = value
	}
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }
