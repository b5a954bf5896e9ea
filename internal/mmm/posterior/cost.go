package posterior

import (
	"reachmix/internal/budget"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/draws"
)

// Gradients for one draw: the usual numbers, and what only the hardest models reach.
const (
	nationalPath = 8
	geoPath      = 12
	longPath     = 300
)

// Memory beside the draws: what a chain holds while it warms up, in draws, and a term's scratch space, in grids.
const (
	heldByChain   = 8
	scratchByTerm = 4
)

// Cost estimates a fit, without the summaries of its draws.
func Cost(m *mmm.Model, sampling mmm.Sampling) budget.Cost {
	chains, kept, warmup := sampling.ChainCount(), sampling.DrawCount(), float64(warmupSteps(sampling))
	path, most := float64(geoPath), kept
	if m.National() {
		path = nationalPath
	}
	if sampling.Draws == 0 {
		most = mostDraws
	}
	perGradient := float64(chains) * gradientWork(m)
	return budget.Cost{
		Cells:     float64(chains)*(float64(kept)+heldByChain)*float64(draws.Size(&m.Layout)) + scratchByTerm*float64(len(m.Terms)*m.Cells()),
		Work:      perGradient * path * (warmup + float64(kept)),
		WorstWork: perGradient * longPath * (warmup + float64(most)),
	}
}

// gradientWork estimates the nanoseconds of one gradient with its leapfrog.
func gradientWork(m *mmm.Model) float64 {
	const perTerm, perGeoTerm, perPeriod = 200, 15, 10
	forward := m.ForwardWork()
	for _, trial := range m.Trials {
		forward += trial.Work()
	}
	return 2*forward + float64(len(m.Terms)*(perTerm+perGeoTerm*m.G)+perPeriod*m.T)
}
