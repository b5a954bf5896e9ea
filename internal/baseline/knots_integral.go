package baseline

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/num"
	"reachmix/internal/num/dist"
)

// knotIntegral integrates out knots with a normal prior. Given the rest they are normal with a tridiagonal
// precision P, and cut to a half-space under the constraint.
type knotIntegral struct {
	*knots
	// grams holds Xᵀ·diag(cells)·X for each σ: the diagonal, then the band beside it.
	grams [][]float64
	// bands holds P's two bands, and then those of the covariance.
	bands []float64
	// P = L·D·Lᵀ, with 1/D in inverses and L's band in multipliers.
	inverses, multipliers []float64
	// peak is the mean without the cut, and toward is P⁻¹ times the constraint's direction.
	peak, toward, mean []float64
	// The wall cuts both the posterior and the prior.
	cut, priorCut edge
}

func (k *knots) NewIntegral(cells [][]float64, cut *Constraint) Integral {
	if k.prior.Family != dist.FamilyNormal {
		return nil
	}
	byKnot := func() []float64 { return make([]float64, len(k.periods)) }
	integral := &knotIntegral{
		knots: k, bands: make([]float64, 2*len(k.periods)), inverses: byKnot(), multipliers: byKnot(), peak: byKnot(), toward: byKnot(), mean: byKnot(),
	}
	integral.cut.Constraint = cut
	for _, counts := range cells {
		integral.grams = append(integral.grams, slices.Concat(k.gram(counts)))
	}
	return integral
}

func (k *knotIntegral) Evaluate(mu []float64, given *Evidence) float64 {
	variance := k.prior.Scale * k.prior.Scale
	floats.ScaleTo(k.bands, given.Precisions[0], k.grams[0])
	for i, gram := range k.grams[1:] {
		floats.AddScaled(k.bands, given.Precisions[i+1], gram)
	}
	k.Collect(k.mean, given.Sums)
	total := -k.factor(1/variance, k.mean) / 2
	copy(k.mean, k.peak)
	if cut := &k.cut; cut.Constraint != nil {
		cut.set(given.Low, floats.Dot(cut.Direction, k.peak), floats.Dot(cut.Direction, k.toward))
		k.priorCut.set(given.Low, 0, variance)
		floats.AddScaled(k.mean, cut.shift(), k.toward)
		total += cut.mills*cut.mills/2 + cut.logMass() - k.priorCut.logMass()
	}
	k.Apply(mu, k.mean)
	squares := 0.0
	for _, knot := range k.mean {
		squares += (knot - k.prior.Loc) * (knot - k.prior.Loc)
	}
	return total - squares/variance/2
}

// factor factorises P, solves for peak and toward, and returns ln det P. Each step waits on the one before, so one
// loop does all three in the time of one.
func (k *knotIntegral) factor(priorPrecision float64, sums []float64) float64 {
	count := len(k.peak)
	diagonal, beside, direction := k.bands[:count], k.bands[count:], k.toward
	if k.cut.Constraint != nil {
		direction = k.cut.Direction
	}
	priorSum := priorPrecision * k.prior.Loc
	determinant := num.NewLogSum()
	var multiplier, removed, peak, toward float64
	for i := range count {
		pivot := diagonal[i] + priorPrecision - removed
		determinant.Times(pivot)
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
	return determinant.Total()
}

// Gradient has what evaluating at the mean leaves out: the knots' variance, which counts against each precision.
func (k *knotIntegral) Gradient(d *Evidence) {
	count := len(k.peak)
	diagonal, beside := k.bands[:count], k.bands[count:]
	if k.cut.mills > 0 {
		narrowing := k.cut.narrowing()
		for i, toward := range k.toward {
			diagonal[i] -= narrowing * toward * toward
			beside[i] -= narrowing * toward * k.toward[min(i+1, count-1)]
		}
	}
	floats.Scale(2, beside)
	for i, gram := range k.grams {
		d.Precisions[i] = -floats.Dot(gram, k.bands) / 2
	}
	if k.cut.Constraint != nil {
		d.Low = k.priorCut.shift() - k.cut.shift()
	}
}

func (k *knotIntegral) Draw(b []float64, random *rand.Rand) {
	noise := 0.0
	for i := len(b) - 1; i >= 0; i-- {
		noise = math.Sqrt(k.inverses[i])*random.NormFloat64() - k.multipliers[i]*noise
		b[i] = k.peak[i] + noise
	}
	if k.cut.Constraint != nil {
		k.cut.redraw(b, k.toward, k.cut.mean, k.cut.sd, random)
	}
}

func (k *knotIntegral) Clearance() (gap, sd float64) { return k.cut.Clearance() }
