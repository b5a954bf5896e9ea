package analysis

import (
	"math"
	"math/rand/v2"
	"testing"

	"reachmix/internal/budget"
)

func TestShortSearchFindsTheWholeGridsBestFrequency(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 300 {
		c := &frequencyCurve{saturates: trial%10 != 0, outcomes: make([]float64, 5)}
		for range c.outcomes {
			c.add(math.Exp(1+random.NormFloat64()), math.Exp(0.7+0.6*random.NormFloat64()))
			c.unsaturated = append(c.unsaturated, float64(trial%3)+random.NormFloat64())
		}
		want, _ := c.search(t.Context(), budget.Unlimited(), 60, func(_, _ float64) {})
		if got, err := c.search(t.Context(), budget.Unlimited(), 60, nil); got != want || err != nil {
			t.Errorf("trial %d: got %v, %v; want %v", trial, got, err, want)
		}
	}
}

func TestShortSearchStopsPastThePeak(t *testing.T) {
	c := &frequencyCurve{saturates: true, unsaturated: []float64{1}, outcomes: make([]float64, 1)}
	c.add(3, 2)
	got, err := c.search(t.Context(), budget.Unlimited(), 1e6, nil)
	if last := c.outcomes[0]; got != 3 || err != nil || last < 0.16 {
		t.Errorf("got %v, %v, and the last point tried earns %v; H(3)/3 is 1/6", got, err, last)
	}
}

func TestAWildFrequencyAddsFewPointsAndMovesNoOptimum(t *testing.T) {
	c := &frequencyCurve{saturates: true, unsaturated: []float64{1}, outcomes: make([]float64, 1)}
	c.add(3, 2)
	for _, largest := range []float64{99.95, 100, 100.05, 1e5, 1e9} {
		points, last := 0, 0.0
		best, err := c.search(t.Context(), budget.Unlimited(), largest, func(frequency, _ float64) {
			if !(frequency > last) {
				t.Fatalf("%v follows %v", frequency, last)
			}
			points, last = points+1, frequency
		})
		if best != 3 || err != nil || points > 2000 || !(last < largest && last >= largest/frequencyRatio) {
			t.Errorf("up to %g: %d points end at %v, and the best is %v (%v)", largest, points, last, best, err)
		}
	}
}
