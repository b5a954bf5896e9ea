package media

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"reachmix/internal/dataset"
)

func TestCellPassesMatchPlainLoops(t *testing.T) {
	withEachKernelSet(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(5, 5))
		for geos := 1; geos <= 70; geos++ {
			grid := NewGrid(geos, 1+r.IntN(40))
			w, n := grid.NewWorkspace(), geos*grid.T
			cells := func() Cells { return grid.CellsOf(random(r, n, -1, 1)) }
			y, weight, column, mu, residual, combined := cells(), cells(), cells(), cells(), cells(), cells()
			coef, tau, byPeriod := random(r, geos, -1, 1), random(r, geos, -1, 1), random(r, grid.T, -1, 1)
			sums, squares, products := make([]float64, geos), make([]float64, geos), make([]float64, geos)
			periodSums := make([]float64, grid.T)

			w.Spread(mu, byPeriod)
			columns := []Column{{column, coef}, {mu, nil}, {nil, tau}}
			w.Residual(residual, weight, y, columns, sums, squares)
			w.Combine(combined, nil, columns)
			if slices.Max(slices.Concat(combined[n:cap(combined)], mu[n:cap(mu)])) != 0 || slices.Min(combined[n:cap(combined)]) != 0 {
				t.Fatalf("%d geos: the padding was written to", geos)
			}
			w.GeoSums(products, residual, column)
			w.PeriodSums(periodSums, coef, residual)

			want, wantByPeriod := make([]float64, n), make([]float64, grid.T)
			for cell := range want {
				g, period := cell%geos, cell/geos
				fitted := coef[g]*column[cell] + byPeriod[period] + tau[g]
				want[cell] = weight[cell] * (y[cell] - fitted)
				wantByPeriod[period] += coef[g] * want[cell]
				near(t, "combination", combined[cell], fitted, 1e-14)
				near(t, "residual", residual[cell], want[cell], 1e-14)
			}
			got := slices.Concat(sums, squares, products, periodSums)
			for i, sum := range slices.Concat(
				sumByGeo(geos, grid.ones, want), sumByGeo(geos, want, want), sumByGeo(geos, want, column), wantByPeriod,
			) {
				near(t, fmt.Sprintf("sum %d of %d geos", i, geos), got[i], sum, 1e-13)
			}
		}
	})
}

func TestExp(t *testing.T) {
	withEachKernelSet(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(6, 6))
		edges := []float64{math.NaN(), math.Inf(-1), -800, 0, 709, 709.8, 1e300, math.Inf(1)}
		x := slices.Concat(edges, random(r, 2000, -707, 709), random(r, 2003, -2, 2))
		got := slices.Clone(x)
		Exp(got)
		for i := range x {
			want := math.Exp(x[i])
			if got[i] != want && math.IsNaN(got[i]) == math.IsNaN(want) && math.Abs(got[i]/want-1) < 7e-16 {
				continue
			}
			if fmt.Sprint(got[i]) != fmt.Sprint(want) {
				t.Fatalf("exp(%g) = %g, want %g", x[i], got[i], want)
			}
		}
	})
}

func TestUnknownKernelSetIsRefused(t *testing.T) {
	if err := UseKernels("mmx"); err == nil || Kernels() != KernelSets()[0] {
		t.Fatalf("error %v, with %s in force", err, Kernels())
	}
}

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
