package media

import (
	"math/rand/v2"
	"testing"

	"reachmix/internal/data/dataset"
)

// BenchmarkGradient times every pass over the cells that one gradient of a model with six channels makes.
func BenchmarkGradient(b *testing.B) {
	usual := Spec{MaxLag: 8, FixedSlope: true}
	for _, c := range []struct {
		name          string
		geos, periods int
		spec          Spec
		rf            bool
	}{
		{"40x156", 40, 156, usual, false},
		{"1x156", 1, 156, usual, false},
		{"10x156", 10, 156, usual, false},
		{"51x156", 51, 156, usual, false},
		{"210x156", 210, 156, usual, false},
		{"binomial", 40, 156, Spec{MaxLag: 8, FixedSlope: true, Decay: dataset.Binomial}, false},
		{"free-slope", 40, 156, Spec{MaxLag: 8}, false},
		{"hill-first", 40, 156, Spec{MaxLag: 8, FixedSlope: true, HillFirst: true}, false},
		{"rf", 40, 156, Spec{MaxLag: 8}, true},
		{"lag-56", 40, 156, Spec{MaxLag: 56, FixedSlope: true}, false},
		{"lag-56-binomial", 40, 156, Spec{MaxLag: 56, FixedSlope: true, Decay: dataset.Binomial}, false},
	} {
		for _, name := range KernelSets() {
			b.Run(c.name+"/"+name, func(b *testing.B) {
				if err := UseKernels(name); err != nil {
					b.Fatal(err)
				}
				defer UseKernels("") //nolint:errcheck // the default always exists
				benchmarkGradient(b, NewGrid(c.geos, c.periods), c.spec, c.rf)
			})
		}
	}
}

func benchmarkGradient(b *testing.B, grid *Grid, spec Spec, rf bool) {
	r, w, n := rand.New(rand.NewPCG(7, 7)), grid.NewWorkspace(), grid.G*grid.T
	y, weight, residual, mu := grid.CellsOf(random(r, n, 0, 1)), grid.CellsOf(random(r, n, 0, 1)), grid.NewCells(), grid.NewCells()
	coef, byGeo, byPeriod := random(r, grid.G, 0, 1), make([]float64, grid.G), make([]float64, grid.T)
	transforms, columns := make([]*Transform, 6), make([]Column, 6)
	for i := range transforms {
		var frequency []float64
		if rf {
			frequency = random(r, n, 1, 5)
		}
		transforms[i] = w.NewTransform(NewSeries(grid, spec, random(r, n, 0, 2), frequency))
		columns[i] = Column{transforms[i].H, coef}
	}
	for b.Loop() {
		for _, transform := range transforms {
			transform.Forward(Shape{Alpha: 0.5, EC: 1, Slope: 1}, weight, byGeo)
		}
		w.Residual(residual, nil, y, columns, byGeo, nil)
		w.PeriodSums(byPeriod, coef, residual)
		w.Spread(mu, byPeriod)
		w.Residual(residual, nil, residual, []Column{{Cells: mu}, {ByGeo: coef}}, byGeo, byGeo)
		w.Combine(residual, nil, []Column{{residual, coef}, {ByGeo: coef}})
		for _, transform := range transforms {
			transform.CoefGradient(byGeo, residual)
			transform.Backward(Upstream{residual, coef, byGeo})
		}
	}
}
