package num

import (
	"math"
	"testing"
)

// The product is inexact, so a test that the compiler fuses with it would see its rounding error.
func TestFinite(t *testing.T) {
	for _, x := range []float64{0.1, -1.0 / 3, 1e150, 1e-170} {
		if !Finite(x * x) {
			t.Errorf("the square of %g is not finite", x)
		}
	}
	for x, want := range map[float64]bool{-math.MaxFloat64: true, 0: true, math.Inf(1): false, math.Inf(-1): false, math.NaN(): false} {
		if Finite(x) != want {
			t.Errorf("Finite(%g) is %t", x, !want)
		}
	}
}
