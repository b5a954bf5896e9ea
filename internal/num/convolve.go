package num

import "slices"

// Convolver multiplies polynomials term by term, so that small coefficients keep their relative accuracy.
// Its zero value is ready, and it reuses its scratch space between calls.
type Convolver struct {
	padded []float64
}

// Add adds the convolution of a and b to dst, which must overlap neither, as far as dst goes.
func (c *Convolver) Add(dst, a, b []float64) {
	if len(a) < len(b) {
		a, b = b, a
	}
	if len(b) == 0 {
		return
	}
	dst = dst[:min(len(dst), len(a)+len(b)-1)]
	const smallProduct = 24 // under which padding costs more than the kernel saves
	if !hasVectorKernels || len(a)*len(b) < smallProduct {
		addConvolution(dst, a, b)
		return
	}
	// With zeros on both sides of a, every block is whole and the kernel needs no edge cases.
	c.padded = slices.Grow(c.padded[:0], len(a)+2*rowBlock)[:len(a)+2*rowBlock]
	copy(c.padded[rowBlock:], a)
	clear(c.padded[rowBlock+len(a):])
	for start := 0; start < len(dst); start += rowBlock {
		first, end := max(0, start-len(a)+1), min(len(b), start+rowBlock)
		signal := &c.padded[rowBlock+start-first]
		if rest := dst[start:]; len(rest) >= rowBlock {
			addScaledRows(&rest[0], &b[first], signal, end-first, -1)
		} else {
			var block [rowBlock]float64
			copy(block[:], rest)
			addScaledRows(&block[0], &b[first], signal, end-first, -1)
			copy(rest, block[:])
		}
	}
}

// addConvolution is the plain twin of the kernel.
func addConvolution(dst, long, short []float64) {
	for shift, tap := range short[:min(len(short), len(dst))] {
		shifted := dst[shift:min(len(dst), shift+len(long))]
		for i, value := range long[:len(shifted)] {
			shifted[i] += tap * value
		}
	}
}

// ConvolutionWork prices Convolver.Add on lists of those lengths, in nanoseconds.
func ConvolutionWork(a, b float64) float64 {
	return 15 + 0.3*(a+b) + 0.04*min(a, b)*(max(a, b)+rowBlock)
}
