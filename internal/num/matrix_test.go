package num

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func normals(random *rand.Rand, n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = random.NormFloat64()
	}
	return values
}

func TestMultiplyTileAgreesWithGonum(t *testing.T) {
	const step = 11
	random := rand.New(rand.NewPCG(1, 1))
	for _, depth := range []int{1, 2, 37} {
		a, b, got := normals(random, TileRows*depth), normals(random, depth*step), make([]float64, TileRows*step)
		for view, dense := range map[*Matrix]mat.Matrix{{a, depth, 1}: mat.NewDense(TileRows, depth, a), {a, 1, TileRows}: mat.NewDense(depth, TileRows, a).T()} {
			want := mat.NewDense(TileRows, step, nil)
			want.Slice(0, TileRows, 0, TileColumns).(*mat.Dense).Mul(dense, mat.NewDense(depth, step, b).Slice(0, depth, 0, TileColumns))
			if MultiplyTile(got, *view, b, depth, step); !floats.EqualApprox(got, want.RawMatrix().Data, 1e-13) {
				t.Errorf("depth %d: got %v, want %v", depth, got, want.RawMatrix().Data)
			}
		}
	}
}

func TestRecurAgreesWithItsFormula(t *testing.T) {
	const rows, step = 7, 41
	random := rand.New(rand.NewPCG(2, 2))
	for width := 1; width <= step; width++ {
		for _, next := range []int{1, -1} {
			got, own, carried := normals(random, rows*step), normals(random, rows), normals(random, rows)
			want := slices.Clone(got)
			for column := range width {
				value := 0.0
				for i := range rows {
					row := min(next, 0)*(1-rows) + next*i
					value = own[row]*want[row*step+column] + carried[row]*value
					want[row*step+column] = value
				}
			}
			if Recur(got, got, own, carried, width, next*step); !floats.EqualApprox(got, want, 1e-13) {
				t.Fatalf("width %d, direction %d: got %v, want %v", width, next, got, want)
			}
		}
	}
}

func TestColumnDotsAgreeWithGonum(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for width := 1; width < 12; width++ {
		rows := 13 - width
		a, b, got, want := normals(random, rows*width), normals(random, rows*width), normals(random, width), make([]float64, width)
		for j := range want {
			want[j] = mat.Dot(mat.NewDense(rows, width, a).ColView(j), mat.NewDense(rows, width, b).ColView(j))
		}
		if ColumnDots(got, a, b); !floats.EqualApprox(got, want, 1e-13) {
			t.Errorf("width %d: got %v, want %v", width, got, want)
		}
	}
}
