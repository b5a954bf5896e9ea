package mmm

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
)

func TestEvenKnots(t *testing.T) {
	for count, want := range map[int][]int{1: {0}, 2: {0, 9}, 3: {0, 4, 9}, 5: {0, 2, 4, 6, 9}} {
		if got := evenKnots(count, 10); !slices.Equal(got, want) {
			t.Errorf("%d knots: %v, want %v", count, got, want)
		}
	}
}

func TestKnotsInterpolateAndCollectIsTheTranspose(t *testing.T) {
	knots, values := NewKnots([]int{1, 5, 6}, 8), []float64{2, 10, -1}
	mu := make([]float64, 8)
	if knots.Interpolate(mu, values); !slices.Equal(mu, []float64{2, 2, 4, 6, 8, 10, -1, -1}) {
		t.Errorf("μ is %v", mu)
	}
	byPeriod, byKnot := []float64{3, 1, 4, 1, 5, 9, 2, 6}, make([]float64, 3)
	if knots.Collect(byKnot, byPeriod); floats.Dot(byKnot, values) != floats.Dot(byPeriod, mu) {
		t.Errorf("Wᵀ gives %v", byKnot)
	}
}

func TestAutomaticKnotsFindTheBends(t *testing.T) {
	m, random := &Model{G: 30, T: 60}, rand.New(rand.NewPCG(1, 1))
	for cell := range m.G * m.T {
		period := float64(cell / m.G)
		trend := 0.1*math.Abs(period-20) - 0.15*math.Abs(period-41)
		m.Y = append(m.Y, trend+float64(cell%m.G)+0.05*random.NormFloat64())
	}
	periods, err := m.selectKnots(t.Context(), budget.Unlimited())
	if want := []int{0, 20, 41, 59}; err != nil || !slices.Equal(periods, want) {
		t.Errorf("knots %v, error %v; want %v", periods, err, want)
	}
}
