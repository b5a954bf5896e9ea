package baseline

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/data/calendar"
	"reachmix/internal/num"
	"reachmix/internal/num/dist"
)

// interpolation joins values at knots: μ_t = (1 − share_t)·b[left_t] + share_t·b[left_t + 1].
type interpolation struct {
	// periods holds each knot's period, rising.
	periods []int
	// left is the last knot at or before each period, or the first knot.
	left []int
	// share is the weight of the knot after left. It is 0 where there is none.
	share []float64
}

// newInterpolation is linear between knots, and flat outside the first and last.
func newInterpolation(periods []int, times int) interpolation {
	k := interpolation{periods: periods, left: make([]int, times), share: make([]float64, times)}
	left := 0
	for t := range times {
		if left+1 < len(periods) && t >= periods[left+1] {
			left++
		}
		k.left[t] = left
		if left+1 < len(periods) && t > periods[left] {
			k.share[t] = float64(t-periods[left]) / float64(periods[left+1]-periods[left])
		}
	}
	return k
}

func (k *interpolation) Knots() []int { return k.periods }

func (k *interpolation) Apply(mu, b []float64) {
	for t, left := range k.left {
		mu[t] = b[left]
		if share := k.share[t]; share > 0 {
			mu[t] += share * (b[left+1] - b[left])
		}
	}
}

func (k *interpolation) Collect(dB, dMu []float64) {
	if len(dB) == 1 {
		dB[0] = floats.Sum(dMu)
		return
	}
	clear(dB)
	for t, left := range k.left {
		share := k.share[t]
		dB[left] += (1 - share) * dMu[t]
		if share > 0 {
			dB[left+1] += share * dMu[t]
		}
	}
}

// gram returns Xᵀ·diag(weights)·X: its diagonal, and the band beside it.
func (k *interpolation) gram(weights []float64) (diagonal, beside []float64) {
	diagonal, beside = make([]float64, len(k.periods)), make([]float64, len(k.periods))
	for t, left := range k.left {
		share := k.share[t]
		diagonal[left] += weights[t] * (1 - share) * (1 - share)
		if share > 0 {
			diagonal[left+1] += weights[t] * share * share
			beside[left] += weights[t] * (1 - share) * share
		}
	}
	return diagonal, beside
}

// knots is Meridian's time effect. Its coefficients are independent; under the constraint they are an isotropic
// normal of mean 0, cut and renormalised.
type knots struct {
	interpolation
	prior dist.Distribution
}

func knotBlocks(periods []int, prior dist.Distribution) []Block {
	return []Block{{Name: KnotValues, Part: "trend", Size: len(periods), Prior: prior}}
}

func (k *knots) Blocks() []Block { return knotBlocks(k.periods, k.prior) }

// Continue knows nothing of the future but how far μ has moved in the past. It replays a stretch of that, either way up.
func (k *knots) Continue([]calendar.Date) Continuation {
	return func(mu, b, _ []float64, random *rand.Rand) {
		past := make([]float64, len(k.left))
		k.Apply(past, b)
		last := len(past) - 1
		start, sign := random.IntN(max(len(past)-len(mu), 1)), float64(2*random.IntN(2)-1)
		for t := range mu {
			mu[t] = past[last] + sign*(past[min(start+1+t, last)]-past[start])
		}
	}
}

func (*knots) Occasions() [][]float64 { return nil }

func (k *knots) DrawPrior(b, _ []float64, wall Wall, random *rand.Rand) {
	if wall.Constraint == nil {
		for i := range b {
			b[i] = k.prior.Draw(random)
		}
		return
	}
	for i := range b {
		b[i] = k.prior.Scale * random.NormFloat64()
	}
	wall.redraw(b, wall.Direction, 0, k.prior.Scale, random)
}

func (k *knots) LogPrior(b, _ []float64, wall Wall) (total float64) {
	if k.prior.Fixed() {
		return 0
	}
	if wall.Constraint != nil {
		if wall.Outcome(b) < 0 {
			return math.Inf(-1)
		}
		total = -num.NormalLogCDF(-wall.Low / k.prior.Scale)
	}
	for _, value := range b {
		total += k.prior.LogDensity(value)
	}
	return total
}
