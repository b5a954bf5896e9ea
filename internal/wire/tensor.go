package wire

import "slices"

// Tensor is a rectangular nested list of numbers, held flat with the last axis fastest. A JSON null is NaN.
type Tensor struct {
	Shape  []int
	Values []float64
	// Ragged is the JSON Pointer, below the tensor, of the first list whose length differs from its siblings'.
	// Such a tensor has no Shape; whoever reads it refuses it, since only they know the shape it should have.
	Ragged string
}

// NewTensor returns a tensor of zeros.
func NewTensor(shape ...int) Tensor {
	size := 1
	for _, length := range shape {
		size *= length
	}
	return Tensor{Shape: shape, Values: make([]float64, size)}
}

// IsZero reports whether the tensor was left out.
func (t Tensor) IsZero() bool { return t.Shape == nil && t.Ragged == "" }

// HasShape reports whether the axes have exactly these lengths.
func (t Tensor) HasShape(shape ...int) bool { return slices.Equal(t.Shape, shape) }
