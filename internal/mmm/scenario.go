package mmm

import (
	"reachmix/internal/mmm/media"
)

// Scenario is what a prediction is about: some geos and periods, what ran in them, and what each cell is worth.
// Goroutines may share it.
type Scenario struct {
	Model *Model
	Grid  *media.Grid
	// Geos lists the model's geos that the grid holds. It is nil for all.
	Geos []int
	// First is the model's period in which the grid starts: T for a future. It places a drifting channel's strength.
	First int
	// Weight is the outcome that a unit of the scaled KPI is worth in each cell. Nil is 1.
	Weight media.Cells
	Inputs []Input
	// Multipliers are the multiples of each paid channel's media at which its response is wanted.
	Multipliers []float64
	// Whole asks for more than the responses. The scenario then has every geo and an input for each term, and a draw's
	// Mu is over its periods.
	Whole bool
}

// Input is what one term is given.
type Input struct {
	Term int
	// Media is a channel's series. History, unless nil, is media that are there whatever the multiplier, and whose own
	// effect does not count.
	Media, History *media.Series
	// Followed, unless nil, is the media that the channel's allowance goes with, in place of Media.
	Followed *media.Series
	// Cells is a control's or treatment's scaled series.
	Cells media.Cells
}

// Observed is the scenario of the model's own data.
func (m *Model) Observed() *Scenario {
	s := &Scenario{Model: m, Grid: m.Grid, Weight: m.Weight, Whole: true}
	for i := range m.Terms {
		s.Inputs = append(s.Inputs, Input{Term: i, Media: m.Terms[i].Media, Cells: m.Terms[i].Cells})
	}
	return s
}

// lift is a treatment's Σ_t weight·(n − n⁰) by geo.
func (t *Term) lift(cells, weight media.Cells, geos int) []float64 {
	lift := make([]float64, geos)
	for cell, value := range cells {
		if weight == nil {
			lift[cell%geos] += value - t.ScaledBaseline
		} else {
			lift[cell%geos] += weight[cell] * (value - t.ScaledBaseline)
		}
	}
	return lift
}

// ForwardWork estimates the nanoseconds of transforming every channel once and summing the terms.
func (m *Model) ForwardWork() float64 {
	const perCall, perCell, perGeo = 60, 0.15, 4
	var work float64
	for i := range m.Terms {
		work += perCall + perCell*float64(m.Cells()) + perGeo*float64(m.G)
		for _, series := range []*media.Series{m.Terms[i].Media, m.Terms[i].Contrast, m.Terms[i].Followed} {
			if series != nil {
				work += series.Work()
			}
		}
	}
	work += float64(len(m.Drifting)) * (perCall + 3*perCell*float64(m.Cells()) + float64(m.T))
	return work
}
