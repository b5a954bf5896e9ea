package solver

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// chebyshev is a polynomial on [−1, 1], by its coefficients in Chebyshev's basis.
type chebyshev []float64

// chebyshevNode is node i of the n + 1 that fix a polynomial of degree n. Those of 2n include those of n.
func chebyshevNode(i, n int) float64 { return math.Cos(math.Pi * float64(i) / float64(n)) }

// interpolate returns the polynomial through values at the nodes.
func interpolate(values []float64) chebyshev {
	n := len(values) - 1
	cosines, c := make([]float64, 2*n), make(chebyshev, n+1)
	for i := range cosines {
		cosines[i] = chebyshevNode(i, n)
	}
	for j := range c {
		sum := (values[0] + values[n]*cosines[j%2*n]) / 2
		for i := 1; i < n; i++ {
			sum += values[i] * cosines[i*j%(2*n)]
		}
		c[j] = 2 * sum / float64(n)
	}
	c[0], c[n] = c[0]/2, c[n]/2
	return c
}

// at evaluates the polynomial by Clenshaw's recurrence.
func (c chebyshev) at(x float64) float64 {
	var next, after float64
	for j := len(c) - 1; j > 0; j-- {
		next, after = c[j]-after+2*x*next, next
	}
	return c[0] - after + x*next
}

func (c chebyshev) derivative() chebyshev {
	d := make(chebyshev, len(c)+1)
	for j := len(c) - 1; j > 0; j-- {
		d[j-1] = d[j+1] + 2*float64(j)*c[j]
	}
	d[0] /= 2
	return d[:len(c)-1]
}

// degreeWithin is the least degree at which a polynomial through the same function would be resolved.
func (c chebyshev) degreeWithin(tolerance float64) int {
	negligible := tolerance * floats.Norm(c, math.Inf(1))
	last := len(c) - 1
	for last > 0 && math.Abs(c[last]) <= negligible {
		last--
	}
	return last + 2
}

// resolved reports whether the last coefficients, and so the error, are within a share of the largest.
func (c chebyshev) resolved(tolerance float64) bool {
	return max(math.Abs(c[len(c)-1]), math.Abs(c[len(c)-2])) <= tolerance*floats.Norm(c, math.Inf(1))
}
