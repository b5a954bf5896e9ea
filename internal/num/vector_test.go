package num

import (
	"math/rand/v2"
	"testing"

	"reachmix/internal/num/numtest"

	"gonum.org/v1/gonum/floats"
)

func TestVectorKernelsMatchGonum(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	random := func(n int) []float64 {
		values := make([]float64, n)
		for i := range values {
			values[i] = rng.NormFloat64()
		}
		return values
	}
	for n := range 4*vectorBlock + 2 {
		a, b, c, d := random(n), random(n), random(n), random(n)
		if got, want := Dot(a, b), floats.Dot(a, b); !numtest.Near(got, want, 1e-13) {
			t.Errorf("Dot of %d: %v, want %v", n, got, want)
		}
		want := floats.SubTo(make([]float64, n), b, c)
		floats.Mul(want, d)
		floats.Add(want, a)
		if AddGapProducts(a, a, b, c, d); !floats.EqualApprox(a, want, 1e-13) {
			t.Errorf("AddGapProducts of %d: %v, want %v", n, a, want)
		}
		for i, value := range b {
			if value < 0 {
				want[i] += 3 * value
			}
		}
		if AddNegatives(a, 3, b); !floats.EqualApprox(a, want, 1e-13) {
			t.Errorf("AddNegatives of %d: %v, want %v", n, a, want)
		}
		floats.AddScaled(floats.ScaleTo(want, 0.75, b), 0.25, c)
		if negative := Interpolate(a, b, c, 0.25); !floats.EqualApprox(a, want, 1e-13) || negative != (n > 0 && floats.Min(want) < 0) {
			t.Errorf("Interpolate of %d: %v (%v), want %v", n, a, negative, want)
		}
		factors, rows := random(n%4), random(n%4*n)
		clear(want)
		for j, factor := range factors {
			floats.AddScaled(want, factor, rows[j*n:][:n])
		}
		if CombineRows(a, factors, rows); !floats.EqualApprox(a, want, 1e-13) {
			t.Errorf("CombineRows of %d: %v, want %v", n, a, want)
		}
	}
}
