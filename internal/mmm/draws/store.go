// Package draws holds the draws of a mix model: it stores them, names their parameters, reads those that a caller
// supplies, and draws from the prior.
package draws

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/baseline"
	"reachmix/internal/budget"
	"reachmix/internal/mmm"
)

// Store holds the draws of a model's parameters, in chains of equal length. A draw's index runs through the first
// chain, then the second, and so on.
type Store struct {
	model  *mmm.Model
	layout layout
	chains [][][]float64
	// absent names the parameters that supplied draws left out and that could not be derived.
	absent map[string]bool
	// solved is Set.Solved.
	solved bool
}

// NewStore returns empty chains.
func NewStore(m *mmm.Model, chains int) *Store {
	return &Store{model: m, layout: layoutOf(&m.Layout), chains: make([][][]float64, chains), absent: idleParameters(&m.Layout)}
}

func newBlankStore(m *mmm.Model, chains, perChain int) *Store {
	d := NewStore(m, chains)
	for c := range d.chains {
		d.chains[c] = slices.Collect(slices.Chunk(make([]float64, perChain*d.layout.width), d.layout.width))
	}
	return d
}

// Append adds a copy of p to a chain, with μ worked out from b. Different chains may grow at the same time.
func (d *Store) Append(chain int, p *mmm.Params) {
	row := make([]float64, d.layout.width)
	d.set(row, p)
	d.chains[chain] = append(d.chains[chain], row)
}

func (d *Store) set(row []float64, p *mmm.Params) {
	d.layout.store(row, p)
	d.model.Time.Apply(row[d.layout.mu:d.layout.tau], p.Time)
}

// Model is the model that the draws are of.
func (d *Store) Model() *mmm.Model { return d.model }

// Chains is the number of chains.
func (d *Store) Chains() int { return len(d.chains) }

// PerChain is the number of draws in each chain.
func (d *Store) PerChain() int { return len(d.chains[0]) }

// Len is the number of draws in all.
func (d *Store) Len() int { return d.Chains() * d.PerChain() }

func (d *Store) row(draw int) []float64 { return d.chains[draw/d.PerChain()][draw%d.PerChain()] }

// View makes p show a draw. Its slices are the store's own and must not be written to.
func (d *Store) View(draw int, p *mmm.Params) { d.layout.view(d.row(draw), p) }

// Term is one term's part of a draw, on the same terms as View.
func (d *Store) Term(draw, term int) mmm.TermParams { return d.layout.term(d.row(draw), term) }

// Has reports whether the draws hold the parameter of that name.
func (d *Store) Has(name string) bool { return !d.absent[name] }

// Parameters lists the parameters that the draws hold.
func (d *Store) Parameters() []Parameter {
	var held []Parameter
	for _, parameter := range Parameters(&d.model.Layout) {
		if d.Has(parameter.Name) {
			held = append(held, parameter)
		}
	}
	return held
}

// Solved is Set.Solved of the Essential parameters.
func (d *Store) Solved() bool { return d.solved }

// Essential lists the parameters that give all the others exactly, with no pass over the data.
func (d *Store) Essential() []Parameter {
	return slices.DeleteFunc(d.Parameters(), func(p Parameter) bool {
		return p.Name == mmm.TauExclBaseline || p.Name == mmm.MuT && d.Has(baseline.KnotValues) || p.Role == mmm.Coef && d.solved
	})
}

// Column fills dst, of length Len, with every draw of one element of a parameter.
func (d *Store) Column(dst []float64, element Element) {
	for c, chain := range d.chains {
		part := dst[c*len(chain):][:len(chain)]
		for i, row := range chain {
			part[i] = row[element.Offset]
		}
	}
}

// PredictEach shows visit each draw's prediction of a scenario. Different draws are visited at the same time.
func (d *Store) PredictEach(ctx context.Context, b *budget.Budget, s *mmm.Scenario, visit func(draw int, prediction *mmm.Prediction)) error {
	return mmm.EachBlock(ctx, b, d.Len(), s.NewEvaluator, func(e *mmm.Evaluator, block mmm.Block) error {
		var p mmm.Params
		return block.Each(func(draw int) {
			d.View(draw, &p)
			visit(draw, e.Predict(&p))
		})
	})
}

// Mean is the mean of every parameter.
func (d *Store) Mean() *mmm.Params {
	mean, p := make([]float64, d.layout.width), new(mmm.Params)
	for draw := range d.Len() {
		floats.AddScaled(mean, 1/float64(d.Len()), d.row(draw))
	}
	d.layout.view(mean, p)
	return p
}
