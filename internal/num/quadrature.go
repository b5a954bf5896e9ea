package num

import (
	"iter"
	"math"

	"gonum.org/v1/gonum/integrate/quad"
)

// PanelPoints is the number of Gauss–Legendre nodes in a panel, which is exact for polynomials up to degree 23.
const PanelPoints = 12

var panelNodes, panelWeights = gaussLegendre(PanelPoints, 0, 1)

// gaussLegendre returns the nodes and weights of the n-point rule on [lo, hi], for lo < hi.
func gaussLegendre(n int, lo, hi float64) (nodes, weights []float64) {
	nodes, weights = make([]float64, n), make([]float64, n)
	quad.Legendre{}.FixedLocations(nodes, weights, lo, hi)
	return nodes, weights
}

// Panels yields the nodes and weights of count equal Gauss–Legendre panels over [lo, hi].
func Panels(lo, hi float64, count int) iter.Seq2[float64, float64] {
	return func(yield func(node, weight float64) bool) {
		width := (hi - lo) / float64(count)
		for panel := range count {
			for i, node := range panelNodes {
				if !yield(lo+(float64(panel)+node)*width, panelWeights[i]*width) {
					return
				}
			}
		}
	}
}

// IntegrateExp sums exp(logF) over one panel. It takes all the logarithms first: the exponentials then wait for
// nothing, and the processor overlaps them.
func IntegrateExp(logF func(float64) float64, lo, hi float64) (sum float64) {
	var logs [PanelPoints]float64
	width := hi - lo
	for i, node := range panelNodes {
		logs[i] = logF(lo + node*width)
	}
	for i, weight := range panelWeights {
		sum += weight * width * math.Exp(logs[i])
	}
	return sum
}
