package posterior

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/num/summary"
)

// A fit without a number of draws goes on, up to mostDraws a chain, until every rank R-hat is under wantedRHat and
// every ROI has an effective sample size of wantedESS.
const (
	mostDraws  = 2000
	wantedRHat = 1.05
	wantedESS  = 400
)

// A model with largeModel cells of media or more takes seconds to fit, and usually meets those aims long before the default
// number of draws. The standard preset then starts with fewDraws a chain.
const (
	largeModel = 150_000
	fewDraws   = 200
)

// firstDraws is the number of draws a chain before the first look at convergence. More are added in halves of it.
func firstDraws(m *mmm.Model, sampling mmm.Sampling) int {
	if sampling.Draws == 0 && m.Spec.Preset == mmm.Standard && m.Cells()*m.Channels >= largeModel {
		return fewDraws
	}
	return sampling.DrawCount()
}

// drawsWanted returns the number of draws a chain to go on to, which is the present one if the fit should stop.
func (f *fit) drawsWanted(ctx context.Context) (int, error) {
	have := f.draws.PerChain()
	f.shortESS = 0
	diagnoser := summary.NewDiagnoser(f.draws.Chains(), have)
	// shortfall estimates how many times the present draws are needed.
	shortfall := 0.0
	for _, byChain := range f.outcomes {
		if ess := diagnoser.Diagnose(slices.Concat(byChain...)).ESS; wantedESS/ess > max(shortfall, 1) {
			shortfall, f.shortESS = wantedESS/ess, ess
		}
	}
	most := f.affordableDraws()
	if most <= have {
		return have, nil
	}
	if shortfall == 0 {
		rHat, err := f.largestRankRHat(ctx)
		if err != nil || rHat < wantedRHat {
			return have, err
		}
		// The square of R-hat, less 1, falls in proportion to the draws.
		shortfall = (rHat*rHat - 1) / (wantedRHat*wantedRHat - 1)
	}
	if f.path > longPath && have >= f.sampling.DrawCount() && shortfall*float64(have) > mostDraws {
		return have, nil // The rest would take very long, and still fall short.
	}
	step := firstDraws(f.model, f.sampling) / 2
	return min(step*int(min(shortfall, 2)*float64(have)/float64(step)+1), most), nil
}

// refuseExactFit ends a fit whose σ is falling towards 0. The likelihood then has no bound, so there is no
// posterior to converge to.
func (f *fit) refuseExactFit() error {
	// Of the KPI's standard deviation. Chains that the funnel has slowed to a crawl may never reach the first.
	const floor, floorOfCrawl, crawl = 1e-7, 1e-5, 20
	noNoise := floor
	if f.path > crawl {
		noNoise = floorOfCrawl
	}
	if len(f.sigmas) == 0 {
		return nil
	}
	var last mmm.Params
	for chain := range f.draws.Chains() {
		// One chain alone may merely have lost its way.
		if f.draws.View((chain+1)*f.draws.PerChain()-1, &last); floats.Min(last.Sigma) > noNoise {
			return nil
		}
	}
	least := floats.MinIdx(last.Sigma)
	where := ""
	if len(last.Sigma) > 1 {
		where = fmt.Sprintf(" of geo %q", f.model.Data.Geos[least])
	}
	return fault.NotApplicable("/data",
		"the model reproduces the KPI%s exactly (sigma fell to %.1g), so there is no noise to weigh its estimates against. "+
			"Remove any control that is computed from the KPI and any geo whose KPI is constant, add noise to simulated data, "+
			"or give spec.prior.sigma a lower bound", where, last.Sigma[least])
}

// largestRankRHat runs over the parameters that a reply lists.
func (f *fit) largestRankRHat(ctx context.Context) (float64, error) {
	var elements []draws.Element
	for _, parameter := range f.draws.Parameters() {
		if parameter.Reported() && parameter.Name != mmm.TauExclBaseline {
			elements = append(elements, parameter.Elements...)
		}
	}
	largest, diagnoser, column := 0.0, summary.NewDiagnoser(f.draws.Chains(), f.draws.PerChain()), make([]float64, f.draws.Len())
	for _, element := range elements {
		if err := f.budget.Check(ctx); err != nil {
			return 0, err
		}
		f.draws.Column(column, element)
		if rHat := diagnoser.Diagnose(column).RankRHat; rHat > largest {
			largest = rHat
		}
	}
	return largest, nil
}

// affordableDraws is the most draws a chain that there is room for, and work for twice over at the rate so far.
// It is no fewer than the fit was admitted for.
func (f *fit) affordableDraws() int {
	have := f.draws.PerChain()
	perDraw := float64(f.sampler.Gradients()) / float64(warmupSteps(f.sampling)+have) * gradientWork(f.model)
	most := int(min(float64(have)+f.budget.Left()/(2*perDraw), mostDraws))
	if f.sampling.Room > 0 {
		most = min(most, f.sampling.Room)
	}
	return max(most, f.sampling.DrawCount())
}
