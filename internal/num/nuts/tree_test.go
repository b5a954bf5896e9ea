package nuts

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"
)

// Exact draws must still be exact after some transitions, however badly those mix. The steps here are so long that
// most are split, and many reach the limit or cannot be reversed.
func TestTransitionsKeepTheDensity(t *testing.T) {
	const starts, transitions = 30000, 4
	for _, how := range []stride{
		{size: 1.5, depth: 4, splits: maxSplits}, {size: 3, depth: 3, splits: 2},
		{size: 1.5, duration: 4, depth: 4, splits: maxSplits}, {size: 1, duration: 9, depth: 3, splits: 1},
	} {
		tree := newTree(density(funnel), &metric{scales: []float64{1, 1}, settled: true}, func() error { return nil })
		rng, at := rand.New(rand.NewPCG(1, 2)), newPoint(2)
		move := tree.transition
		if how.duration > 0 {
			move = tree.glide
		}
		statistics := func() [3]float64 {
			return [...]float64{at.x[0], at.x[0] * at.x[0], at.x[1] * at.x[1] * math.Exp(-at.x[0])}
		}
		var changes [3][]float64
		for range starts {
			at.x[0] = funnelWidth * rng.NormFloat64()
			at.x[1] = math.Exp(at.x[0]/2) * rng.NormFloat64()
			tree.evaluate(&at)
			before := statistics()
			for range transitions {
				move(&at, how, rng)
			}
			for i, after := range statistics() {
				changes[i] = append(changes[i], after-before[i])
			}
		}
		for i, change := range changes {
			if mean, sd := stat.MeanStdDev(change, nil); !(math.Abs(mean) < 4*sd/math.Sqrt(starts)) {
				t.Errorf("%+v: statistic %d drifts by %.1f standard errors", how, i, mean/sd*math.Sqrt(starts))
			}
		}
	}
}

func TestNoJumpToAPlaceWithoutAGradient(t *testing.T) {
	tree := newTree(density(func(x, grad []float64) float64 {
		grad[0] = math.Sqrt(x[0])
		return 0
	}), &metric{scales: []float64{1}}, func() error { return nil })
	at := point{x: []float64{1}, force: []float64{1}}
	tree.jump(&at, []Jump{func(x []float64, _ *rand.Rand) float64 {
		x[0] = -x[0]
		return 0
	}}, rand.New(rand.NewPCG(1, 2)))
	if at.x[0] != 1 {
		t.Errorf("jumped to %v, which no path can leave", at.x)
	}
}
