package posterior

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/mmm"
	"reachmix/internal/num"
	"reachmix/internal/num/dist"
)

// evidence is what the rest of a draw tells the knots.
type evidence struct {
	// precisions holds 1/σ² for each σ.
	precisions []float64
	// sums is Wᵀ·S, where S_t is the period's sum of (y − terms − τ)/σ² over its training cells.
	sums []float64
	// level is about the mean of y − terms − τ, and low the constraint's bound.
	level, low float64
}

// timeEffect is a way of handling the knots.
type timeEffect interface {
	// apply sets knots to where the likelihood is evaluated, and adds the knots' part of the log density.
	apply(knots, x []float64, given *evidence, logDensity *logSum)
	// back fills the gradient by any coordinates of its own, and sets by to its part of the gradient by the
	// precisions, the level and the bound. byKnots is the likelihood's gradient by sampled knots.
	back(grad []float64, by *evidence, byKnots []float64)
	// draw turns the knots of the last apply into a draw.
	draw(knots []float64, rng *rand.Rand)
}

// knotGrams returns, for each σ, Wᵀ·diag(its training cells by period)·W: the diagonal, then the band beside it.
func knotGrams(m *mmm.Model) [][]float64 {
	count := len(m.Knots.Periods)
	grams := make([][]float64, m.Sigmas)
	for i := range grams {
		grams[i] = make([]float64, 2*count)
	}
	for cell := range m.Cells() {
		if !m.Trains(cell) {
			continue
		}
		gram, left, share := grams[cell%m.Sigmas], m.Knots.Left[cell/m.G], m.Knots.Share[cell/m.G]
		gram[left] += (1 - share) * (1 - share)
		if share > 0 {
			gram[left+1] += share * share
			gram[count+left] += (1 - share) * share
		}
	}
	return grams
}

// integratedKnots integrates out knots with a normal prior. Given the rest they are normal with a tridiagonal
// precision P, and cut to a half-space under the constraint. The likelihood is evaluated at their mean.
type integratedKnots struct {
	*problem
	// bands holds P's two bands, and then those of the covariance.
	bands []float64
	// P = L·D·Lᵀ, with 1/D in inverses and L's band in multipliers.
	inverses, multipliers []float64
	// peak is the mean without the cut, and toward is P⁻¹ times the constraint's direction.
	peak, toward []float64
	// Along that direction: the standard deviation, the peak's distance from the bound in those, and φ/Φ there.
	sd, distance, mills float64
	low, byLow          float64
}

func newIntegratedKnots(p *problem) *integratedKnots {
	count := len(p.model.Knots.Periods)
	return &integratedKnots{
		problem: p, bands: make([]float64, 2*count), inverses: make([]float64, count), multipliers: make([]float64, count),
		peak: make([]float64, count), toward: make([]float64, count),
	}
}

func (k *integratedKnots) apply(knots, _ []float64, given *evidence, logDensity *logSum) {
	prior, cut := &k.model.KnotPrior, k.model.Constraint
	precision := 1 / (prior.Scale * prior.Scale)
	floats.ScaleTo(k.bands, given.precisions[0], k.grams[0])
	for i, gram := range k.grams[1:] {
		floats.AddScaled(k.bands, given.precisions[i+1], gram)
	}
	logDensity.add(-k.factor(precision, given.sums) / 2)
	copy(knots, k.peak)
	if cut != nil {
		k.sd = math.Sqrt(floats.Dot(cut.Direction, k.toward))
		k.distance = (floats.Dot(cut.Direction, k.peak) - given.low) / k.sd
		k.mills = num.InverseMills(k.distance)
		floats.AddScaled(knots, k.mills/k.sd, k.toward)
		renormaliser, slope := cut.LogRenormaliser(given.low)
		logDensity.add(k.mills*k.mills/2 + num.NormalLogCDF(k.distance) + renormaliser)
		k.low, k.byLow = given.low, slope-k.mills/k.sd
	}
	squares := 0.0
	for _, knot := range knots {
		squares += (knot - prior.Loc) * (knot - prior.Loc)
	}
	logDensity.add(-precision * squares / 2)
}

// factor factorises P, solves for peak and toward, and returns ln det P. Each step waits on the one before, so one
// loop does all three in the time of one.
func (k *integratedKnots) factor(priorPrecision float64, sums []float64) float64 {
	count := len(k.peak)
	diagonal, beside, direction := k.bands[:count], k.bands[count:], k.toward
	if k.model.Constraint != nil {
		direction = k.model.Constraint.Direction
	}
	priorSum := priorPrecision * k.model.KnotPrior.Loc
	determinant := newLogSum()
	var multiplier, removed, peak, toward float64
	for i := range count {
		pivot := diagonal[i] + priorPrecision - removed
		determinant.times(pivot)
		peak, toward = sums[i]+priorSum-multiplier*peak, direction[i]-multiplier*toward
		inverse := 1 / pivot
		multiplier, removed = beside[i]*inverse, beside[i]*beside[i]*inverse
		k.inverses[i], k.multipliers[i], k.peak[i], k.toward[i] = inverse, multiplier, peak*inverse, toward*inverse
	}
	// The two bands of P⁻¹ follow from the same factors, by Takahashi's recursion.
	variance := 0.0
	for i := count - 1; i >= 0; i-- {
		multiplier = k.multipliers[i]
		peak, toward = k.peak[i]-multiplier*peak, k.toward[i]-multiplier*toward
		beside[i], variance = -multiplier*variance, k.inverses[i]+multiplier*multiplier*variance
		k.peak[i], k.toward[i], diagonal[i] = peak, toward, variance
	}
	return determinant.total()
}

// back adds what evaluating at the mean leaves out: the knots' variance, which counts against each precision.
func (k *integratedKnots) back(_ []float64, by *evidence, _ []float64) {
	count := len(k.peak)
	diagonal, beside := k.bands[:count], k.bands[count:]
	if k.mills > 0 {
		narrowing := k.mills * (k.mills + k.distance) / (k.sd * k.sd)
		for i, toward := range k.toward {
			diagonal[i] -= narrowing * toward * toward
			beside[i] -= narrowing * toward * k.toward[min(i+1, count-1)]
		}
	}
	floats.Scale(2, beside)
	for i, gram := range k.grams {
		by.precisions[i] = -floats.Dot(gram, k.bands) / 2
	}
	by.low = k.byLow
}

// draw takes an uncut draw, and then replaces its part along the constraint's direction by a cut one.
func (k *integratedKnots) draw(knots []float64, rng *rand.Rand) {
	noise := 0.0
	for i := len(knots) - 1; i >= 0; i-- {
		noise = math.Sqrt(k.inverses[i])*rng.NormFloat64() - k.multipliers[i]*noise
		knots[i] = k.peak[i] + noise
	}
	if cut := k.model.Constraint; cut != nil {
		along := k.low + k.sd*(k.distance+num.TruncatedNormalQuantile(dist.OpenUniform(rng), -k.distance, math.Inf(1)))
		floats.AddScaled(knots, (along-floats.Dot(cut.Direction, knots))/(k.sd*k.sd), k.toward)
		cut.KeepInside(knots, k.low)
	}
}

// sampledKnots gives each knot a coordinate, measured from the level of the residuals. It serves priors that are not
// normal, which the constraint does not allow.
type sampledKnots struct {
	*problem
	links   []linked
	byPrior []float64
}

func newSampledKnots(p *problem) *sampledKnots {
	count := p.knots.To - p.knots.From
	return &sampledKnots{problem: p, links: make([]linked, count), byPrior: make([]float64, count)}
}

func (k *sampledKnots) apply(knots, x []float64, given *evidence, logDensity *logSum) {
	for i, u := range x[k.knots.From:k.knots.To] {
		knots[i] = k.links[i].apply(&k.knotLink, u+given.level, logDensity)
		k.byPrior[i] = logDensity.prior(&k.model.KnotPrior, knots[i])
	}
}

func (k *sampledKnots) back(grad []float64, by *evidence, byKnots []float64) {
	by.level = 0
	for i, link := range k.links {
		grad[k.knots.From+i] = link.back(byKnots[i] + k.byPrior[i])
		by.level += grad[k.knots.From+i]
	}
}

func (*sampledKnots) draw([]float64, *rand.Rand) {}
