package population

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

// mostFactors is the dimension of the space in which classes differ.
const mostFactors = 8

// sweeps is the number of passes over m lines. The loadings of a long list settle sooner.
func sweeps(m int) int { return min(max(600/m, 5), 15) }

// loading ties one line's latent normal to the factors. Its length is at most 1; the rest is the line's own.
type loading [mostFactors]float64

func (a *loading) dot(b *loading) float64 {
	return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] + a[3]*b[3] + (a[4]*b[4] + a[5]*b[5] + a[6]*b[6] + a[7]*b[7])
}

func (a *loading) addScaled(scale float64, b *loading) {
	for k := range a {
		a[k] += scale * b[k]
	}
}

// moments is a weighted sum of loadings' outer products.
type moments [mostFactors]loading

func (g *moments) add(weight float64, b *loading) {
	for k := range g {
		g[k].addScaled(weight*b[k], b)
	}
}

// fitFactors finds loadings whose products are near the latent correlations, by weighted least squares on one
// line at a time. The correlations need not be jointly possible; the loadings always are.
func (f *fitter) fitFactors() {
	if f.loadings != nil {
		return
	}
	f.factors = max(1, min(mostFactors, f.m-1))
	f.loadings = make([]loading, f.m)
	importance := make([]float64, f.m)
	var all moments
	for i := range f.loadings {
		for k := range f.factors {
			f.loadings[i][k] = f.correlation[i*f.m+k] / math.Sqrt(float64(f.factors))
		}
		importance[i] = max(0, f.expansions[i][0])
		all.add(importance[i], &f.loadings[i])
	}
	for range sweeps(f.m) {
		for i := range f.loadings {
			own := &f.loadings[i]
			all.add(-importance[i], own)
			var pull loading
			for j, correlation := range f.row(f.correlation, i) {
				if j != i {
					pull.addScaled(importance[j]*correlation, &f.loadings[j])
				}
			}
			own.refit(&all, pull, f.factors)
			all.add(importance[i], own)
		}
		if !f.Did(workPerPair * float64(f.m*f.m) / 20) {
			return
		}
	}
	f.rotate(&all, importance)
}

// refit minimises xᵀ·others·x − 2·pull·x over |x| ≤ 1, with a light spring to the present loading for the directions
// that the other lines leave open.
func (a *loading) refit(others *moments, pull loading, factors int) {
	ridge := 1e-12
	for k := range factors {
		ridge += 0.001 * others[k][k]
	}
	pull.addScaled(ridge, a)
	length := 0.0
	for range 8 {
		lower := others.cholesky(ridge, factors)
		*a = lower.solveUpper(lower.solveLower(pull, factors), factors)
		if length = math.Sqrt(a.dot(a)); length < 1.01 {
			break
		}
		// Newton's step on 1/|x| (Moré and Sorensen 1983).
		whitened := lower.solveLower(*a, factors)
		ridge += (length - 1) * length * length / whitened.dot(&whitened)
	}
	if length > 1 {
		a.addScaled(1/length-1, a)
	}
}

// cholesky returns the lower factor of g + ridge·I, with its diagonal inverted. These three routines stand in for
// LAPACK's, whose overhead outweighs the arithmetic at this size.
func (g *moments) cholesky(ridge float64, n int) (lower moments) {
	for i := range n {
		row := &lower[i]
		for j := range i {
			row[j] = (g[i][j] - row.dot(&lower[j])) * lower[j][j]
		}
		row[i] = 1 / math.Sqrt(max(ridge, g[i][i]+ridge-row.dot(row)))
	}
	return lower
}

func (g *moments) solveLower(b loading, n int) (x loading) {
	for i := range n {
		x[i] = (b[i] - g[i].dot(&x)) * g[i][i]
	}
	return x
}

func (g *moments) solveUpper(b loading, n int) (x loading) {
	for i := n - 1; i >= 0; i-- {
		x[i] = b[i] * g[i][i]
		b.addScaled(-x[i], &g[i])
	}
	return x
}

// rotate puts the strongest factor first and points each at the heavy users, where the classes lie thickest.
func (f *fitter) rotate(all *moments, importance []float64) {
	symmetric := mat.NewSymDense(f.factors, nil)
	for k := range f.factors {
		for l := range k + 1 {
			symmetric.SetSym(k, l, all[k][l])
		}
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(symmetric, true) {
		return
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	rotated := make([]loading, f.m)
	for k := range f.factors {
		var axis loading
		mat.Col(axis[:f.factors], f.factors-1-k, &vectors)
		var skew float64
		for i := range rotated {
			x := axis.dot(&f.loadings[i])
			rotated[i][k] = x
			skew += importance[i] * x * x * x
		}
		if skew < 0 {
			for i := range rotated {
				rotated[i][k] *= -1
			}
		}
	}
	f.loadings = rotated
}
