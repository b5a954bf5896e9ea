package posterior

import (
	"reachmix/internal/budget"
	"reachmix/internal/mmm"
)

// Gradients for one draw: the usual numbers, and what only the hardest models reach.
const (
	nationalPath = 10
	geoPath      = 20
	longPath     = 300
)

// Cost estimates a fit, without the summaries of its draws.
func Cost(m *mmm.Model, sampling mmm.Sampling) budget.Cost {
	chains, draws, warmup := sampling.ChainCount(), sampling.DrawCount(), float64(warmupSteps(sampling))
	path, most := float64(geoPath), draws
	if m.National() {
		path = nationalPath
	}
	if sampling.Draws == 0 {
		most = mostDraws
	}
	perGradient := float64(chains) * gradientWork(m)
	return budget.Cost{
		Cells:     cells(m, chains, draws),
		Work:      perGradient * path * (warmup + float64(draws)),
		WorstWork: perGradient * longPath * (warmup + float64(most)),
	}
}

// cells is the size of the draws, and of the few that each chain holds while it warms up.
func cells(m *mmm.Model, chains, draws int) float64 {
	const heldByChain = 8
	return float64(chains) * (float64(draws) + heldByChain) * float64(m.DrawSize())
}

// gradientWork estimates the nanoseconds of one gradient with its leapfrog.
func gradientWork(m *mmm.Model) float64 {
	const perTerm, perGeoTerm, perPeriod = 200, 15, 10
	return 2*m.ForwardWork() + float64(len(m.Terms)*(perTerm+perGeoTerm*m.G)+perPeriod*m.T)
}
