package population

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/num"
)

// hermiteTerms is the length of the series for the covariance of two curves.
const hermiteTerms = 12

// usualCorrelation is assumed between latent normals when no duplication at all is known.
const usualCorrelation = 0.65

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

func (c *curve) coefficient(n int) float64 { return num.Dot(c[:], weightedHermite[n][:]) }

// fitCorrelations finds the correlation of each pair's latent normals that gives its duplication.
func (f *fitter) fitCorrelations(check checker) error {
	expansions := make([]series, f.m)
	for i := range expansions {
		// Rescaled to the true audience, where the curve's was held inside its range.
		scale := f.userAudience(i) / num.Dot(f.curves[i][:], gridWeights[:])
		for n := range hermiteTerms {
			expansions[i][n] = scale * f.curves[i].coefficient(n)
		}
	}
	f.correlation = make([]float64, f.m*f.m)
	for i := range f.m {
		for j, duplication := range f.row(f.duplication, i)[:i] {
			correlation := math.NaN()
			if !math.IsNaN(duplication) {
				correlation = latentCorrelation(&expansions[i], &expansions[j], f.userCovariance(i, j, duplication))
			}
			f.correlation[i*f.m+j], f.correlation[j*f.m+i] = correlation, correlation
		}
		f.correlation[i*f.m+i] = 1
		if err := check(); err != nil {
			return err
		}
	}
	f.assumeCorrelations()
	return nil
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

// assumeCorrelations gives each unknown pair the two vehicles' mean correlations, less the mean of all.
func (f *fitter) assumeCorrelations() {
	means, counts := make([]float64, f.m), make([]float64, f.m)
	for i := range f.m {
		for j, correlation := range f.row(f.correlation, i) {
			if j != i && !math.IsNaN(correlation) {
				means[i] += correlation
				counts[i]++
			}
		}
	}
	overall := usualCorrelation
	if known := floats.Sum(counts); known > 0 {
		overall = floats.Sum(means) / known
	}
	for i, count := range counts {
		if count > 0 {
			means[i] /= count
		} else {
			means[i] = overall
		}
	}
	for i := range f.m {
		row := f.row(f.correlation, i)
		for j, correlation := range row {
			if math.IsNaN(correlation) {
				row[j] = clamp(means[i]+means[j]-overall+f.unknownShift, -1, 1)
			}
		}
	}
}
