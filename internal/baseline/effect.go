// Package baseline is the part of the mix model that media do not explain: the effect of time, and the constraint
// that keeps the baseline's total from being negative.
//
// With G geos, cell t·G + g is period t of geo g. All values are in units of the scaled KPI.
package baseline

import (
	"math/rand/v2"

	"reachmix/internal/data/calendar"
	"reachmix/internal/num/dist"
)

// Effect is a time effect that all geos share: μ = X·b. It never changes, so goroutines may share it.
type Effect interface {
	// Blocks divides b into named parameters.
	Blocks() []Block
	// Knots lists the periods at which μ is itself a coefficient, if b is made of those.
	Knots() []int
	// Occasions gives the columns of X for any events, then holidays, then usual peaks. They must not be changed.
	Occasions() [][]float64
	// Apply sets mu to X·b.
	Apply(mu, b []float64)
	// Collect sets dB to Xᵀ·dMu.
	Collect(dB, dMu []float64)

	// Continue takes the dates of periods that follow the data, and that of the one after those.
	Continue(future []calendar.Date) Continuation

	// DrawPrior fills b from its prior, given the scales and within the wall.
	DrawPrior(b, scales []float64, wall Wall, random *rand.Rand)
	// LogPrior is the density of that draw.
	LogPrior(b, scales []float64, wall Wall) float64
	// NewIntegral returns nil if b has no closed form, and must be sampled under its first block's prior. cells counts
	// the training cells of each σ, by period. cut may be nil.
	NewIntegral(cells [][]float64, cut *Constraint) Integral
}

// Continuation sets mu to a draw of the future, given a draw of the past.
type Continuation func(mu, b, scales []float64, random *rand.Rand)

// Scale is a sampled parameter of the coefficients' prior. It is not negative.
type Scale struct {
	Name  string
	Prior dist.Distribution
	// Share keeps it under 1.
	Share bool
}

// Block is a named run of coefficients.
type Block struct {
	Name string
	// Part names what it adds to the baseline. Neighbouring blocks may share one.
	Part string
	// Labels names the coefficients, if they have names.
	Labels []string
	// Residual marks a block that follows whatever the rest of the model misses, and so explains nothing.
	Residual bool
	// Size is 0 while the coefficients have yet to be chosen.
	Size int
	// Prior is that of each coefficient, if they are independent and have no learnt scale.
	Prior dist.Distribution
}

// Size counts the coefficients of some blocks.
func Size(blocks []Block) (size int) {
	for _, block := range blocks {
		size += block.Size
	}
	return size
}

// Evidence is what the rest of a draw tells the time effect, or a gradient by that.
type Evidence struct {
	// Precisions holds 1/σ² for each σ.
	Precisions []float64
	// Sums holds each period's sum of (y − terms − τ)/σ² over its training cells. It has no gradient here, because
	// the likelihood at the mean of μ has the whole of that.
	Sums []float64
	// Scales are the sampled parameters of b's prior.
	Scales []float64
	// Low is the constraint's bound.
	Low float64
}

// Integral integrates b out of the posterior, under the constraint. It serves one goroutine.
type Integral interface {
	// Evaluate sets mu to its mean given the evidence. The integral's logarithm is the log likelihood at that mean
	// plus what Evaluate returns, up to a constant.
	Evaluate(mu []float64, given *Evidence) float64
	// Gradient sets what the likelihood's gradient, at the mean of the last Evaluate, leaves out of the integral's.
	Gradient(d *Evidence)
	// Draw fills b, given the evidence of the last Evaluate.
	Draw(b []float64, random *rand.Rand)
	// Clearance is how far the mean of Direction·b would be above its bound without the cut, and its standard deviation.
	Clearance() (gap, sd float64)
}
