package num

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
)

// convolveBlock is the number of sums that the vector kernel keeps in registers.
const convolveBlock = 32

// Convolver multiplies polynomials term by term, so that small coefficients keep their relative accuracy.
// Its zero value is ready, and it reuses its scratch space between calls.
type Convolver struct {
	padded []float64
}

// Add adds the convolution of a and b to the first len(a)+len(b)-1 values of dst, which must overlap neither.
func (c *Convolver) Add(dst, a, b []float64) {
	if len(a) < len(b) {
		a, b = b, a
	}
	if len(b) == 0 {
		return
	}
	dst = dst[:len(a)+len(b)-1]
	const smallProduct = 24 // under which padding costs more than the kernel saves
	if !hasVectorKernels || len(a)*len(b) < smallProduct {
		addConvolution(dst, a, b)
		return
	}
	// With zeros on both sides of a, every block is whole and the kernel needs no edge cases.
	c.padded = slices.Grow(c.padded[:0], len(a)+2*convolveBlock)[:len(a)+2*convolveBlock]
	copy(c.padded[convolveBlock:], a)
	clear(c.padded[convolveBlock+len(a):])
	for start := 0; start < len(dst); start += convolveBlock {
		first, end := max(0, start-len(a)+1), min(len(b), start+convolveBlock)
		signal := &c.padded[convolveBlock+start-first]
		if rest := dst[start:]; len(rest) >= convolveBlock {
			addConvolvedBlock(&rest[0], signal, &b[first], end-first)
		} else {
			var block [convolveBlock]float64
			copy(block[:], rest)
			addConvolvedBlock(&block[0], signal, &b[first], end-first)
			copy(rest, block[:])
		}
	}
}

// addConvolution is the plain twin of the kernel.
func addConvolution(dst, long, short []float64) {
	for shift, tap := range short {
		shifted := dst[shift : shift+len(long)]
		for i, value := range long {
			shifted[i] += tap * value
		}
	}
}

// ConvolutionWork prices Convolver.Add on lists of those lengths, in nanoseconds.
func ConvolutionWork(a, b float64) float64 {
	return 15 + 0.3*(a+b) + 0.04*min(a, b)*(max(a, b)+convolveBlock)
}

// AddConvolutionByFFT is Convolver.Add for two long lists without negative values. It takes n·log n time, but
// every sum is off by about 1e-16 of the largest.
func AddConvolutionByFFT(dst, a, b []float64) {
	size := len(a) + len(b) - 1
	padded := make([]float64, 1<<bits.Len(uint(size-1)))
	transform := fourier.NewFFT(len(padded))
	copy(padded, a)
	product := transform.Coefficients(nil, padded)
	clear(padded)
	copy(padded, b)
	for i, coefficient := range transform.Coefficients(nil, padded) {
		product[i] *= coefficient
	}
	sums := transform.Sequence(padded, product)[:size]
	noise := 4 * Epsilon * floats.Max(sums)
	for i, sum := range sums {
		if sum > noise {
			dst[i] += sum / float64(len(padded))
		}
	}
}

// FFTConvolutionWork prices AddConvolutionByFFT, in nanoseconds.
func FFTConvolutionWork(a, b float64) float64 { return 8 * (a + b) * math.Log2(a+b) }
