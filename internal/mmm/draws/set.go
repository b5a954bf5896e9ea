package draws

import "reachmix/internal/wire"

// Set is draws as a request or reply carries them: by parameter, with the axes chain, draw and its own.
type Set struct {
	// Fingerprint ties the draws to the data and spec that they came from.
	Fingerprint string                 `json:"fingerprint,omitzero"`
	Tensors     map[string]wire.Tensor `json:",embed"`
	// Solved says that every level meets its target already, so that the coefficients follow from the levels, spreads
	// and deviations alone. Only a saved fit can vouch for that.
	Solved bool `json:"-"`
}

// Export returns the draws of those parameters, with the model's fingerprint.
func (d *Store) Export(parameters []Parameter) *Set {
	set := &Set{Fingerprint: d.model.Fingerprint(), Tensors: map[string]wire.Tensor{}}
	for _, parameter := range parameters {
		set.Tensors[parameter.Name] = d.Tensor(parameter)
	}
	return set
}

// Tensor is a copy of one parameter's draws.
func (d *Store) Tensor(parameter Parameter) wire.Tensor {
	tensor := wire.NewTensor(d.ShapeOf(parameter)...)
	for draw := range d.Len() {
		d.Values(tensor.Values[draw*len(parameter.Elements):], draw, parameter)
	}
	return tensor
}

// ShapeOf is the shape of a parameter's draws.
func (d *Store) ShapeOf(parameter Parameter) []int {
	return append([]int{d.Chains(), d.PerChain()}, parameter.Shape...)
}

// Values copies one draw of a parameter to the start of dst.
func (d *Store) Values(dst []float64, draw int, parameter Parameter) {
	row := d.row(draw)
	for i, element := range parameter.Elements {
		dst[i] = row[element.Offset]
	}
}
