package media

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"testing"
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

// The generator would hand out registers 16 to 31 if a formula ran short, and only a processor without AVX-512 would notice.
func TestAVX2KernelsKeepToTheirRegisters(t *testing.T) {
	text, err := os.ReadFile("kernels_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	functions := regexp.MustCompile(`(?s)TEXT ·\w+AVX2.*?RET`).FindAll(text, -1)
	beyond := regexp.MustCompile(`\b([XY](1[6-9]|[23]\d)|Z\d+)\b`)
	if register := beyond.Find(slices.Concat(functions...)); register != nil || len(functions) == 0 {
		t.Fatalf("%d kernels, which use %s", len(functions), register)
	}
}
