package multivariate

import (
	"math"

	"reachmix/internal/num"
)

// cellBlock is the grid of the search's last few vehicles, taken whole. With correlations of both signs most of the
// search is spent there, on runs of cells too short for the processor to predict; vectors take them without a branch.
type cellBlock struct {
	bits          int
	probabilities []float64 // by cell, were the vehicles independent
	contacts      []int     // by cell
	nearness      []float64 // by corner, then cell: a cell's factor is the mean of the corners' with these weights
	factors       []float64 // by cell
	negatives     []float64 // the weighted negative factors, by the other vehicles' contacts, then cell
}

const (
	// mostBlockProducts bounds corners × cells; a larger block loses more in pruning than it gains.
	mostBlockProducts = 3072
	// leastBlockedVehicles is where a search can be long enough to repay the setting up.
	leastBlockedVehicles = 6
)

// newCellBlock takes the vehicles of the lowest bits, or returns nil if fewer than two would fit.
func newCellBlock(marginals [][]float64) *cellBlock {
	bits, cells := 0, 1
	for bits < len(marginals)-1 && cells*len(marginals[bits])<<(bits+1) <= mostBlockProducts {
		bits, cells = bits+1, cells*len(marginals[bits])
	}
	if bits < 2 || len(marginals) < leastBlockedVehicles {
		return nil
	}
	used := cells
	cells = num.RowLength(cells) // the spare cells have no probability
	b := &cellBlock{
		bits: bits, probabilities: make([]float64, cells), contacts: make([]int, cells),
		nearness: make([]float64, cells<<bits), factors: make([]float64, cells),
	}
	for cell := range used {
		b.probabilities[cell], b.nearness[cell] = 1, 1
		rest := cell
		for bit, marginal := range marginals[:bits] {
			x := rest % len(marginal)
			rest /= len(marginal)
			b.probabilities[cell] *= marginal[x]
			b.contacts[cell] += x
			fraction := float64(x) / float64(len(marginal)-1)
			for at := cell; at < cells<<bit; at += cells {
				b.nearness[at], b.nearness[at+cells<<bit] = b.nearness[at]*(1-fraction), b.nearness[at]*fraction
			}
		}
	}
	levels := 1
	for _, marginal := range marginals[bits:] {
		levels += len(marginal) - 1
	}
	b.negatives = make([]float64, levels*cells)
	return b
}

// suits reports whether enough corners are negative that walking to the negative cells would be slower.
func (b *cellBlock) suits(corners []float64) bool {
	negative := 0
	for _, factor := range corners {
		negative += int(math.Float64bits(factor) >> 63)
	}
	return negative >= 2
}

// add takes one branch of the search, and returns the work done.
func (b *cellBlock) add(corners []float64, weight float64, contacts int) (work float64) {
	num.CombineRows(b.factors, corners, b.nearness)
	num.AddNegatives(b.negatives[contacts*len(b.factors):][:len(b.factors)], weight, b.factors)
	return 0.05*float64(len(b.nearness)) + 0.2*float64(len(b.factors)) + 2*workPerBranch
}

// addSizes adds what was found to the sizes by total contacts.
func (b *cellBlock) addSizes(sizes []float64) {
	for contacts := range len(b.negatives) / len(b.factors) {
		for cell, sum := range b.negatives[contacts*len(b.factors):][:len(b.factors)] {
			sizes[contacts+b.contacts[cell]] -= sum * b.probabilities[cell]
		}
	}
}
