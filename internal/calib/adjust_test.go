package calib

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/data/dataset"
	"reachmix/internal/num/numtest"
)

func TestCaptureSumsTheModelsOwnWeights(t *testing.T) {
	for _, decay := range []dataset.Decay{dataset.Geometric, dataset.Binomial} {
		for _, alpha := range []float64{0, 1e-300, 0.001, 0.3, 0.9, 1 - 1e-12, 1} {
			for _, window := range []int{1, 9, summedLags + 1, 30000} {
				weights := make([]float64, window)
				decay.Weights(weights, alpha)
				for _, periods := range []int{1, window/3 + 1, window} {
					got, want := capture(decay, alpha, float64(periods), float64(window)), floats.Sum(weights[:periods])
					if !(math.Abs(got/want-1) < 2e-6) {
						t.Errorf("%s, alpha %g, %d of %d lags: %v, want %v", decay, alpha, periods, window, got, want)
					}
				}
			}
		}
	}
}

func TestCapturePastTheWindow(t *testing.T) {
	if got, want := capture(dataset.Geometric, 0.5, 3, 2), 1.75/1.5; !numtest.Near(got, want, 1e-15) {
		t.Errorf("geometric: %v, want %v", got, want)
	}
	if got := capture(dataset.Binomial, 0.5, 3, 2); got != 1 {
		t.Errorf("binomial: %v, want 1", got)
	}
}
