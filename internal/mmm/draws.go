package mmm

import "slices"

// Draws holds the draws of a model's parameters, in chains of equal length. A draw's index runs through the first
// chain, then the second, and so on.
type Draws struct {
	model  *Model
	layout layout
	chains [][][]float64
	// absent names the parameters that supplied draws left out and that could not be derived.
	absent map[string]bool
}

// NewDraws returns empty chains.
func NewDraws(m *Model, chains int) *Draws {
	return &Draws{model: m, layout: m.layout(), chains: make([][][]float64, chains), absent: m.idleParameters()}
}

func newBlankDraws(m *Model, chains, perChain int) *Draws {
	d := NewDraws(m, chains)
	for c := range d.chains {
		d.chains[c] = slices.Collect(slices.Chunk(make([]float64, perChain*d.layout.width), d.layout.width))
	}
	return d
}

// Append adds a copy of p to a chain, with μ interpolated from its knots. Different chains may grow at the same time.
func (d *Draws) Append(chain int, p *Params) {
	row := make([]float64, d.layout.width)
	d.set(row, p)
	d.chains[chain] = append(d.chains[chain], row)
}

func (d *Draws) set(row []float64, p *Params) {
	d.layout.store(row, p)
	d.model.Knots.Interpolate(row[d.layout.mu:d.layout.tau], p.Knots)
}

// Model is the model that the draws are of.
func (d *Draws) Model() *Model { return d.model }

// Chains is the number of chains.
func (d *Draws) Chains() int { return len(d.chains) }

// PerChain is the number of draws in each chain.
func (d *Draws) PerChain() int { return len(d.chains[0]) }

// Len is the number of draws in all.
func (d *Draws) Len() int { return d.Chains() * d.PerChain() }

func (d *Draws) row(draw int) []float64 { return d.chains[draw/d.PerChain()][draw%d.PerChain()] }

// View makes p show a draw. Its slices are the store's own and must not be written to.
func (d *Draws) View(draw int, p *Params) { d.layout.view(d.row(draw), p) }

// Term is one term's part of a draw, on the same terms as View.
func (d *Draws) Term(draw, term int) TermParams { return d.layout.term(d.row(draw), term) }

// Has reports whether the draws hold the parameter of that name.
func (d *Draws) Has(name string) bool { return !d.absent[name] }

// Parameters lists the parameters that the draws hold.
func (d *Draws) Parameters() []Parameter {
	var held []Parameter
	for _, parameter := range d.model.Parameters() {
		if d.Has(parameter.Name) {
			held = append(held, parameter)
		}
	}
	return held
}

// Column fills dst, of length Len, with every draw of one element of a parameter.
func (d *Draws) Column(dst []float64, element Element) {
	for c, chain := range d.chains {
		part := dst[c*len(chain):][:len(chain)]
		for i, row := range chain {
			part[i] = row[element.Offset]
		}
	}
}
