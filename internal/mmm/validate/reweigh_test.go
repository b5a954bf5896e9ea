package validate

import (
	"slices"
	"testing"
)

func TestResamplingFollowsTheWeights(t *testing.T) {
	if got := resample([]float64{1, 2, 3, 4, 5}, []float64{0, 0.6, 0, 0.4, 0}); !slices.Equal(got, []float64{2, 2, 2, 4, 4}) {
		t.Errorf("got %v", got)
	}
}
