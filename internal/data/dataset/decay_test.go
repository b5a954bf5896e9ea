package dataset

import (
	"testing"

	"gonum.org/v1/gonum/floats"
)

func weights(decay Decay, window int, alpha float64) []float64 {
	w := make([]float64, window)
	decay.Weights(w, alpha)
	return w
}

func TestDecayWeights(t *testing.T) {
	for _, c := range []struct {
		decay Decay
		alpha float64
		want  []float64
	}{
		{Geometric, 0.5, []float64{4. / 7, 2. / 7, 1. / 7}},
		{Geometric, 0, []float64{1, 0, 0}},
		{Geometric, 1, []float64{0.5, 0.5}},
		{Binomial, 0.5, []float64{0.4, 0.3, 0.2, 0.1}},
		{Binomial, 1. / 3, []float64{9. / 14, 4. / 14, 1. / 14}},
		{Binomial, 0, []float64{1, 0, 0}},
		{Binomial, 5e-324, []float64{1, 0, 0}},
		{Binomial, 1, []float64{0.5, 0.5}},
		{Binomial, 0.3, []float64{1}},
	} {
		if got := weights(c.decay, len(c.want), c.alpha); !floats.EqualApprox(got, c.want, 1e-15) {
			t.Errorf("%s at %v: %v, want %v", c.decay, c.alpha, got, c.want)
		}
	}
}
