package models

import (
	"context"

	"reachmix/internal/budget"
	"reachmix/internal/num"
)

// checkEvery is the work between two looks at the budget: about a millisecond.
const checkEvery = 1e6

// meter runs a model's long loops against its budget. Its error is sticky: once it is set, convolutions do nothing,
// and a model needs to look only where it would go on for long, and at its end.
type meter struct {
	ctx       context.Context
	budget    *budget.Budget
	convolver num.Convolver

	unchecked, unspent float64
	err                error
}

// did notes work that was reserved, and reports whether to go on.
func (m *meter) did(work float64) bool {
	if m.unchecked += work; m.unchecked >= checkEvery && m.err == nil {
		m.settle()
	}
	return m.err == nil
}

// spent is did for work that depends on the data, and so counts against the budget as it happens.
func (m *meter) spent(work float64) bool {
	m.unspent += work
	return m.did(work)
}

func (m *meter) settle() {
	m.err = m.budget.Spend(m.ctx, m.unspent)
	m.unchecked, m.unspent = 0, 0
}

// convolve adds the convolution of a and b to dst, in slices short enough to be interrupted.
func (m *meter) convolve(dst, a, b []float64) {
	const productsPerSlice = 1 << 27
	for start := 0; start < len(b) && m.err == nil; {
		end := len(b)
		if len(a)*(end-start) > productsPerSlice {
			end = start + 1 + productsPerSlice/len(a)
		}
		m.convolver.Add(dst[start:], a, b[start:end])
		m.did(num.ConvolutionWork(float64(len(a)), float64(end-start)))
		start = end
	}
}

// product overwrites the start of space with the convolution of a and b, and returns that part.
func (m *meter) product(space, a, b []float64) []float64 {
	space = space[:len(a)+len(b)-1]
	clear(space)
	m.convolve(space, a, b)
	return space
}
