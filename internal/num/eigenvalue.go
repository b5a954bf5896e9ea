package num

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// workPerReflectedCell prices the inner loop of tridiagonalise, which runs m³/6 times.
const workPerReflectedCell = 0.25

// EigenvalueWork prices SmallestEigenvalue, in nanoseconds.
func EigenvalueWork(m float64) float64 { return workPerReflectedCell*m*m*m/6 + 5*m*m + 200*m }

// SmallestEigenvalue of an m × m correlation matrix, by bisection on its tridiagonal form. Unlike gonum's EigenSym
// it spends nothing on the others, and can be interrupted: proceed is told of each piece of work, and once it
// returns false the result means nothing.
func SmallestEigenvalue(matrix []float64, m int, proceed func(work float64) bool) float64 {
	diagonal, squaredLinks := tridiagonalise(slices.Clone(matrix), m, proceed)
	// The eigenvalues average 1, and Gershgorin's discs bound them from below.
	below, above := slices.Min(diagonal)-2*math.Sqrt(slices.Max(squaredLinks)), 1.0
	for above-below > 1e-15*max(1, -below) {
		middle, pivot := (below+above)/2, 1.0
		for i := 0; i < m && pivot > 0; i++ {
			pivot = diagonal[i] - middle - squaredLinks[i]/pivot
		}
		if pivot > 0 {
			below = middle
		} else {
			above = middle
		}
	}
	return above
}

// tridiagonalise applies Householder reflections to the lower triangle, from the last row up. Each pass over the
// triangle both applies the previous reflection, A −= u·wᵀ + w·uᵀ, and multiplies by the next, v.
// squaredLinks[i] is the square of the cell between rows i−1 and i.
func tridiagonalise(matrix []float64, m int, proceed func(float64) bool) (diagonal, squaredLinks []float64) {
	space := make([]float64, 6*m)
	diagonal, squaredLinks = space[:m], space[m:2*m]
	u, w, v, product := space[2*m:3*m], space[3*m:4*m], space[4*m:5*m], space[5*m:]
	for i := m - 1; i >= 0 && proceed(workPerReflectedCell*float64(i*i)/2); i-- {
		v, product = v[:i], product[:i]
		for k := range v {
			v[k] = matrix[i*m+k] - u[i]*w[k] - w[i]*u[k]
		}
		diagonal[i], squaredLinks[i] = matrix[i*m+i]-2*u[i]*w[i], floats.Dot(v, v)
		const negligibleLink = 1e-200
		if squaredLinks[i] > negligibleLink { // scaled so that the reflection is I − v·vᵀ
			link := math.Copysign(math.Sqrt(squaredLinks[i]), v[i-1])
			v[i-1] += link
			floats.Scale(1/math.Sqrt(link*v[i-1]), v)
		} else {
			clear(v)
		}
		for row := range i {
			cells := matrix[row*m:][:row+1]
			cells[row] -= 2 * u[row] * w[row]
			product[row] = reflectRow(cells[:row], u, w, v, product) + cells[row]*v[row]
		}
		floats.AddScaled(product, -floats.Dot(product, v)/2, v)
		u, w, v, product = v, product, u, w
	}
	return diagonal, squaredLinks
}

// reflectRow updates the cells left of the diagonal, adds their mirror images' part of A·v to product, and returns their own.
func reflectRow(cells, u, w, v, product []float64) (sum float64) {
	row := len(cells)
	uRow, wRow, vRow := u[row], w[row], v[row]
	u, w, v, product = u[:row], w[:row], v[:row], product[:row]
	k := 0
	if hasVectorKernels && row >= 4 {
		k = row &^ 3
		sum = reflectCells(&cells[0], &u[0], &w[0], &v[0], &product[0], k, uRow, wRow, vRow)
	}
	for ; k < row; k++ {
		cell := cells[k] - uRow*w[k] - wRow*u[k]
		cells[k] = cell
		sum += cell * v[k]
		product[k] += cell * vRow
	}
	return sum
}
