package num

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func TestSmallestEigenvalueEqualsGonums(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for trial := range 200 {
		m, common := 1+random.IntN(40), random.Float64()
		matrix := mat.NewSymDense(m, nil)
		cells := make([]float64, m*m)
		for i := range m {
			for j := range i + 1 {
				cell := []float64{2*random.Float64() - 1, common, common * float64(random.IntN(8)/7), 1e-160 * common}[trial%4]
				if i == j {
					cell = 1
				}
				matrix.SetSym(i, j, cell)
				cells[i*m+j], cells[j*m+i] = cell, cell
			}
		}
		var eigen mat.EigenSym
		eigen.Factorize(matrix, false)
		got := SmallestEigenvalue(cells, m, func(float64) bool { return true })
		if want := eigen.Values(nil)[0]; !(math.Abs(got-want) < 1e-12) {
			t.Errorf("trial %d, order %d: got %v, want %v", trial, m, got, want)
		}
	}
}
