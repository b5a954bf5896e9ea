// Package mmm is Google Meridian's Bayesian marketing-mix model: its specification, the model resolved against a
// table, its parameters and their priors. Packages below it sample the posterior and analyse the draws.
//
// A cell is a period and a geo, at index t*G + g. Media cells have the lag periods in front.
package mmm

import (
	"reachmix/internal/baseline"
	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/mmm/media"
	"reachmix/internal/num/dist"
)

// Model is a spec resolved against checked data. Nothing changes it once it is built.
type Model struct {
	Data *dataset.Data
	// Spec is the request's spec with every default written out.
	Spec Spec

	// G counts geos, T periods with a KPI, and Lag the media periods before them.
	G, T, Lag int
	Grid      *media.Grid
	// Window is the number of periods that adstock averages over.
	Window      int
	BaselineGeo int
	// Sigmas is 1, or G when each geo has its own noise.
	Sigmas int
	Knots  Knots
	// HeldOut marks the cells left out of the likelihood. It is nil when there are none.
	HeldOut []bool
	// Training is 1 in the other cells and 0 in those, and nil with HeldOut.
	Training media.Cells

	// Y is the scaled KPI by cell: (KPI/population − KPIMean)/KPISD.
	Y              media.Cells
	KPIMean, KPISD float64
	// Weight is s·p·u by cell: the outcome that one unit of Y is worth.
	Weight       media.Cells
	TotalOutcome float64

	// Terms holds the groups in order: the first Paid are paid channels, the first Channels are channels, the first
	// Treated are channels or treatments, and the rest are controls.
	Terms                   []Term
	Paid, Channels, Treated int

	KnotPrior, TauPrior, SigmaPrior dist.Distribution
	// Constraint is nil when the aggregate baseline may be negative. Its terms are Terms[Channels:].
	Constraint *baseline.Constraint

	Warnings fault.Warnings
}

// National reports whether there is one geo, so that τ, η and ξ are 0.
func (m *Model) National() bool { return m.G == 1 }

// Cells is the number of cells with a KPI.
func (m *Model) Cells() int { return m.G * m.T }

// Trains reports whether a cell counts in the likelihood.
func (m *Model) Trains(cell int) bool { return m.HeldOut == nil || !m.HeldOut[cell] }

// group returns a group's terms and the index of the first.
func (m *Model) group(group Group) (first int, terms []Term) {
	for first < len(m.Terms) && m.Terms[first].Group != group {
		first++
	}
	end := first
	for end < len(m.Terms) && m.Terms[end].Group == group {
		end++
	}
	return first, m.Terms[first:end]
}

func (m *Model) groupNames(group Group) Names {
	_, terms := m.group(group)
	return TermNames(group.noun(), terms)
}
