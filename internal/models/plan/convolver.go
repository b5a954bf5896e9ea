package plan

import (
	"reachmix/internal/budget"
	"reachmix/internal/num"
)

// Convolver adds up independent contacts under a meter. Once the meter has an error, it does nothing.
type Convolver struct {
	budget.Meter
	convolver num.Convolver
}

// Convolve adds the convolution of a and b to dst, in slices short enough to be interrupted.
func (c *Convolver) Convolve(dst, a, b []float64) {
	const productsPerSlice = 1 << 27
	for start := 0; start < len(b) && c.Err() == nil; {
		end := len(b)
		if len(a)*(end-start) > productsPerSlice {
			end = start + 1 + productsPerSlice/len(a)
		}
		c.convolver.Add(dst[start:], a, b[start:end])
		c.Did(num.ConvolutionWork(float64(len(a)), float64(end-start)))
		start = end
	}
}

// Product overwrites the start of space with the convolution of a and b, and returns that part.
func (c *Convolver) Product(space, a, b []float64) []float64 {
	space = space[:len(a)+len(b)-1]
	clear(space)
	c.Convolve(space, a, b)
	return space
}

// WithoutTail drops the last levels that are at most floor, but keeps the first few.
func WithoutTail(levels []float64, floor float64, keep int) []float64 {
	for len(levels) > keep && levels[len(levels)-1] <= floor {
		levels = levels[:len(levels)-1]
	}
	return levels
}
