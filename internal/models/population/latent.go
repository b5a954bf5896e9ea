package population

import (
	"math"

	"reachmix/internal/num"
)

// hermiteTerms is the length of the series for the covariance of two curves.
const hermiteTerms = 12

// flatProduct marks a pair with a curve so flat that no correlation could move its covariance.
const flatProduct = 1e-9

// series holds a curve's coefficients on the orthonormal Hermite polynomials of degrees 1 to hermiteTerms.
type series [hermiteTerms]float64

// weightedHermite is each of those polynomials times gridWeights.
var weightedHermite = func() (table [hermiteTerms]curve) {
	for g, weight := range gridWeights {
		previous, current := 0.0, 1.0
		for n := range table {
			previous, current = current, (gridPoint(g)*current-math.Sqrt(float64(n))*previous)/math.Sqrt(float64(n+1))
			table[n][g] = weight * current
		}
	}
	return table
}()

// expand gives the series of a value by kind.
func expand(byKind []float64) (s series) {
	for n := range s {
		s[n] = num.Dot(byKind, weightedHermite[n][:])
	}
	return s
}

// fitCorrelations finds the correlation of each pair's latent normals that gives its duplication, or assumes one.
func (f *fitter) fitCorrelations() {
	ties := f.usualTies()
	if f.known == 0 && f.oneFactorDoes(ties) {
		f.factors, f.loadings = 1, make([]loading, f.m)
		for i, tie := range ties {
			f.loadings[i][0] = math.Sqrt(clamp(tie*tie+f.UnknownShift, 0, mostUsualCorrelation))
		}
		return
	}
	f.correlation = make([]float64, f.m*f.m)
	for i := 0; i < f.m && f.Did(workPerPair*float64(i)); i++ {
		for j, duplication := range f.row(f.duplication, i)[:i] {
			correlation := math.NaN()
			if !math.IsNaN(duplication) {
				correlation = latentCorrelation(&f.expansions[i], &f.expansions[j], f.covariance(i, j))
			}
			f.correlation[i*f.m+j], f.correlation[j*f.m+i] = correlation, correlation
		}
		f.correlation[i*f.m+i] = 1
	}
	f.assumeCorrelations(ties)
}

// latentCorrelation solves Mehler's formula, Σ aₙbₙRⁿ = covariance, for R in [−1, 1] by bracketed Newton steps.
func latentCorrelation(a, b *series, covariance float64) float64 {
	var terms series
	for n := range terms {
		terms[n] = a[n] * b[n]
	}
	if terms[0] < flatProduct*math.Abs(covariance) || covariance == 0 {
		return 0
	}
	low, high := -1.0, 1.0
	// The root of the first two terms is a close start.
	r := clamp(2*covariance/(terms[0]+math.Sqrt(max(0, terms[0]*terms[0]+4*terms[1]*covariance))), low, high)
	for range 30 {
		var quotient, slope float64
		for n := hermiteTerms - 1; n >= 0; n-- {
			quotient = quotient*r + terms[n]
			slope = slope*r + quotient
		}
		miss := quotient*r - covariance
		if miss > 0 {
			high = r
		} else {
			low = r
		}
		next := r - miss/slope
		if !(next >= low && next <= high) {
			next = (low + high) / 2
		}
		if math.Abs(next-r) < 1e-3 {
			return next
		}
		r = next
	}
	return r
}
