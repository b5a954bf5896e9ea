package calib

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"reachmix/internal/num"
	"reachmix/internal/num/dist"
)

// tie is the gain in loss that a later family needs to beat an earlier one.
const tie = 1e-9

// candidates fits each family that can describe the belief. One whose parameters overflow is left out.
func (b *belief) candidates(method FitMethod) []Candidate {
	candidates := make([]Candidate, 0, 3)
	add := func(d dist.Distribution, loss float64) {
		if num.Finite(loss) && d.Check("") == nil {
			candidates = append(candidates, Candidate{Distribution: d, Loss: loss, KL: max(loss-b.entropy, 0)})
		}
	}
	if low, _ := b.baseline.Support(); low < 0 {
		add(dist.Normal(b.Mean, b.SD), num.LogSqrt2Pi+math.Log(b.SD)+0.5)
	}
	if b.positive {
		add(b.fitLogNormal(method))
		add(b.fitGamma(method))
	}
	return candidates
}

func best(candidates []Candidate) Candidate {
	winner := candidates[0]
	for _, candidate := range candidates[1:] {
		if candidate.Loss < winner.Loss-tie {
			winner = candidate
		}
	}
	return winner
}

// fitLogNormal returns a lognormal and its cross-entropy, which is least at the mean and variance of ln θ.
func (b *belief) fitLogNormal(method FitMethod) (dist.Distribution, float64) {
	gap, scale := b.logGap, b.logSD
	if method == Moments {
		scale = b.SD / b.Mean
		if variance := scale * scale; variance > num.Epsilon {
			scale = math.Sqrt(math.Log1p(variance))
		}
		gap = scale * scale / 2
	}
	logMean := math.Log(b.Mean)
	loss := logMean - b.logGap + num.LogSqrt2Pi + math.Log(scale) + (square(b.logSD/scale)+square((gap-b.logGap)/scale))/2
	return dist.LogNormal(logMean-gap, scale), loss
}

// fitGamma returns a gamma with the belief's mean, and its cross-entropy, which is least where ln k − ψ(k) = logGap.
func (b *belief) fitGamma(method FitMethod) (dist.Distribution, float64) {
	k := square(b.Mean / b.SD)
	if method != Moments {
		// 1/2k < ln k − ψ(k) < 1/k brackets the product k·logGap.
		product, _ := num.Root(func(product float64) float64 { return digammaGap(product/b.logGap)/b.logGap - 1 }, 0.5, 1, 1e-12)
		k = product / b.logGap
	}
	return dist.Gamma(k, k/b.Mean), math.Log(b.Mean) + (k-1)*b.logGap + num.StirlingGap(k)
}

// digammaGap is ln k − ψ(k), whose terms cancel when k is large.
func digammaGap(k float64) float64 {
	if k > 30 {
		return (0.5 + (1-0.1/(k*k))/(12*k)) / k
	}
	return math.Log(k) - mathext.Digamma(k)
}
