package analysis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/mmm"
	"reachmix/internal/num"
)

// mostApart is the distance from which two answers are not the same one, in standard deviations.
const mostApart = 3

// checkModes looks for a second answer: one that some chains settled on, or one that none of them found.
func (r *reviewer) checkModes() *Gauge {
	const advice = "Give that channel a prior from what you know, or an experiment, and fit again."
	apart := r.chainsApart()
	if apart.value > mostApart {
		return gauge(Found(Fail, advice, "The chains settled on different answers for %s.", apart.name), apart.value, mostApart, apart.name)
	}
	for _, i := range r.freeROIs() {
		if roi, found := r.missedMode(i); found {
			name, values := r.effects[i].name, r.effects[i].values
			return gauge(Found(NeedsReview, advice, "An ROI near %.3g for %s, which the chains never tried, suits the data and the prior as well.", roi, name),
				(roi-stat.Mean(values, nil))/stat.StdDev(values, nil), mostApart, name)
		}
	}
	return gauge(Found(Pass, "", "No second set of ROIs was found that fits as well."), apart.value, mostApart)
}

// chainsApart is the widest gap between chains' means of a paid effect, over the deviation within them.
func (r *reviewer) chainsApart() (worst extreme) {
	const leastDraws = 20
	for i, e := range r.effects[:r.model.Paid] {
		if e.fixed || r.draws.PerChain() < leastDraws {
			continue
		}
		var means []float64
		var within float64
		for chain := range slices.Chunk(r.whole.incremental[i], r.draws.PerChain()) {
			mean, variance := stat.MeanVariance(chain, nil)
			means, within = append(means, mean), within+variance/float64(r.draws.Chains())
		}
		worst.see((floats.Max(means)-floats.Min(means))/math.Sqrt(within), e.name)
	}
	return worst
}

// missedMode tries what a sampler cannot reach in small steps: that one channel, under some other curve, explains most of
// what is now noise. With the level and σ free and all else held, least squares give the best such ROI, and it counts if
// the likelihood gains more than the prior loses. Sums over geos could not show that, so it is for national models.
func (r *reviewer) missedMode(channel int) (roi float64, found bool) {
	// margin pays for the second mode's being narrow, and for the choice among curves.
	const farOut, margin = 3, 4
	m, o, term := r.model, r.whole, &r.model.Terms[channel]
	if !m.National() || term.Contrast != nil || r.effects[channel].tested {
		return 0, false
	}
	centred := func(cells []float64) (trained []float64) {
		for t := range m.T {
			if m.Trains(t) {
				trained = append(trained, cells[t])
			}
		}
		floats.AddConst(-stat.Mean(trained, nil), trained)
		return trained
	}
	transform, exposure := m.Grid.NewWorkspace().NewTransform(term.Media), make([]float64, 1)
	// perROI is what the channel adds to the scaled KPI at an ROI of 1.
	perROI := func(p mmm.TermParams) []float64 {
		transform.Forward(p.Shape(), m.Weight, exposure)
		column := centred(transform.H)
		floats.Scale(term.TotalSpend/exposure[0], column)
		return column
	}
	misses := make([]float64, m.T)
	for t := range misses {
		misses[t] = (o.scope.actual(t) - o.meanByCell[t]) / m.Weight[t]
	}
	misses = centred(misses)
	now, prior := o.meanDraw.Terms[channel], term.Priors[mmm.Target]
	squares, logPrior := num.Dot(misses, misses), func(roi float64) float64 { return prior.LogDensity(roi) + math.Log(roi) }
	floats.AddScaled(misses, now.Target, perROI(now))
	most, best := now.Target+stat.Mean(o.baseline, nil)/term.TotalSpend, float64(margin)
	for _, ofAlpha := range []float64{0.05, 0.25, 0.5, 0.9} {
		for _, ofEC := range []float64{0.5, 0.98} {
			column := perROI(mmm.TermParams{Alpha: term.Priors[mmm.Alpha].Quantile(ofAlpha), EC: term.Priors[mmm.EC].Quantile(ofEC), Slope: now.Slope, Delay: now.Delay})
			tried := min(num.Dot(misses, column)/num.Dot(column, column), most)
			floats.AddScaledTo(column, misses, -tried, column)
			gain := float64(len(misses))/2*math.Log(squares/num.Dot(column, column)) + logPrior(tried) - logPrior(now.Target)
			if tried*term.TotalSpend > farOut*r.effects[channel].high && gain > best {
				roi, best = tried, gain
			}
		}
	}
	return roi, roi > 0
}
