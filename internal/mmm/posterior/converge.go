package posterior

import (
	"context"
	"math"
	"slices"

	"reachmix/internal/mmm"
	"reachmix/internal/nuts"
)

// A fit without a number of draws goes on, up to mostDraws a chain, until every rank R-hat is under wantedRHat and
// every ROI has an effective sample size of wantedESS.
const (
	mostDraws  = 2000
	wantedRHat = 1.05
	wantedESS  = 400
	// drawsStep is the unit in which draws are added.
	drawsStep = 250
)

// drawsWanted returns the number of draws a chain to go on to, which is the present one if the fit should stop.
func (f *fit) drawsWanted(ctx context.Context) (int, error) {
	have := f.draws.PerChain()
	if have >= mostDraws {
		return have, nil
	}
	shortfall, err := f.shortfall(ctx)
	if err != nil || shortfall <= 1 {
		return have, err
	}
	wanted := min(drawsStep*int(math.Ceil(min(shortfall, 2)*float64(have)/drawsStep)), mostDraws)
	for wanted > have && !f.affords(wanted) {
		wanted -= drawsStep
	}
	return wanted, nil
}

// shortfall estimates how many times the present draws convergence needs.
func (f *fit) shortfall(ctx context.Context) (float64, error) {
	chains, draws := f.draws.Chains(), f.draws.PerChain()
	shortfall, diagnoser := 0.0, nuts.NewDiagnoser(chains, draws)
	for _, byChain := range f.outcomes {
		if ess := diagnoser.Diagnose(slices.Concat(byChain...)).ESS; ess < wantedESS {
			shortfall = max(shortfall, wantedESS/ess)
		}
	}
	if shortfall > 1 {
		return shortfall, nil
	}
	column := make([]float64, chains*draws)
	for _, parameter := range f.draws.Parameters() {
		if parameter.Name == mmm.MuT || parameter.Name == mmm.TauExclBaseline || parameter.Role == mmm.Dev {
			continue
		}
		for _, element := range parameter.Elements {
			if err := f.budget.Check(ctx); err != nil {
				return 0, err
			}
			f.draws.Column(column, element)
			// The square of R-hat, less 1, falls in proportion to the draws.
			if rHat := diagnoser.Diagnose(column).RankRHat; rHat >= wantedRHat {
				shortfall = max(shortfall, 1.01*(rHat*rHat-1)/(wantedRHat*wantedRHat-1))
			}
		}
	}
	return shortfall, nil
}

// affords reports whether the budgets hold that many draws a chain, and twice their work at the rate so far.
func (f *fit) affords(draws int) bool {
	perStep := float64(f.sampler.Gradients()) / float64(warmupSteps(f.sampling)+f.draws.PerChain())
	work := perStep * float64(draws-f.draws.PerChain()) * gradientWork(f.model)
	return 2*work <= f.budget.Left() && cells(f.model, f.draws.Chains(), draws) <= f.budget.Limits().MaxTableCells
}
