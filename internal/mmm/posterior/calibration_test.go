package posterior

import (
	"flag"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"reachmix/internal/budget"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/media"
	"reachmix/internal/mmm/simulate"
)

var calibrationFits = flag.Int("calibration-fits", 50, "fits of each model in the simulation-based calibration")

// Simulation-based calibration (Talts, Betancourt, Simpson, Vehtari and Gelman, 2018): fit data that a prior draw has
// produced, and that draw's rank among the posterior's is uniform. The data's scaling stays as it was.
func TestCalibration(t *testing.T) {
	if testing.Short() {
		t.Skip("many fits")
	}
	const (
		thinning, ranks, bins = 5, 40, 10
		// falseAlarm is the chance that a right sampler fails on some quantity of a model.
		falseAlarm = 0.001
		noise      = `"sigma": {"family": "lognormal", "loc": 0, "scale": 0.7}`
	)
	data := simulate.Options{Seed: 5, Geos: 4, Periods: 12, Media: 1, RF: 1, Controls: 1, Treatments: 1, Noise: 0.5}
	for _, o := range []option{
		{"default", `"knots": 2, "max_lag": 3, "prior": {` + noise + `}`},
		{"other options", `"max_lag": 3, "adstock_decay_spec": "binomial", "media_prior_type": "coefficient", "rf_prior_type": "mroi",
			"unique_sigma_for_each_geo": true, "holdout": {"cells": [{"geo": "$geo", "time": "$early"}]},
			"prior": {"beta_m": {"family": "half_normal", "scale": 1}, ` + freeSlopes + `, ` + noise + `}`},
	} {
		m, fits := build(t, data, o.spec), *calibrationFits
		prior, err := m.DrawPrior(t.Context(), budget.Unlimited(), fits, 1)
		must(t, err)
		truths, divergences := columns(prior), 0
		counts := make([][bins]float64, len(truths))
		for run := range fits {
			var truth mmm.Params
			prior.View(run, &truth)
			draws, outcome := mustFit(t, budget.Unlimited(), withOutcomeOf(m, &truth, uint64(run)), mmm.Sampling{Draws: thinning * ranks / 4, Seed: int64(run)})
			divergences += outcome.Divergences
			for i, c := range columns(draws) {
				rank := 0
				for draw := 1; draw < ranks; draw++ {
					if c.values[draw*thinning] < truths[i].values[run] {
						rank++
					}
				}
				counts[i][rank*bins/ranks]++
			}
		}
		limit, largest, tested := distuv.ChiSquared{K: bins - 1}.Quantile(1-falseAlarm/float64(len(truths))), 0.0, 0
		for i, truth := range truths {
			if truth.values[0] == truth.values[1] {
				continue
			}
			chiSquared, expected := 0.0, float64(fits)/bins
			for _, count := range counts[i] {
				chiSquared += (count - expected) * (count - expected) / expected
			}
			if largest, tested = max(largest, chiSquared), tested+1; chiSquared > limit {
				t.Errorf("%s, %s: ranks %v, χ² %.1f", o.name, truth.name, counts[i], chiSquared)
			}
		}
		t.Logf("%s: %d fits, %d divergences, largest χ² %.1f of %d, limit %.1f", o.name, fits, divergences, largest, tested, limit)
	}
}

// withOutcomeOf returns the model with a scaled KPI drawn from the likelihood at p.
func withOutcomeOf(m *mmm.Model, p *mmm.Params, seed uint64) *mmm.Model {
	simulated, e, rng := *m, m.NewEvaluator(), rand.New(rand.NewPCG(seed, 1))
	simulated.Y = m.Grid.NewCells()
	for cell := range simulated.Y {
		simulated.Y[cell] = p.Mu[cell/m.G] + p.Tau[cell%m.G] + p.SigmaOf(cell%m.G)*rng.NormFloat64()
	}
	terms := []media.Column{{Cells: simulated.Y}}
	for i := range m.Terms {
		if i < m.Channels {
			e.Transforms[i].Forward(p.Terms[i].Shape(), nil, nil)
		}
		terms = append(terms, media.Column{Cells: e.Column(i), ByGeo: p.Terms[i].Coef})
	}
	e.Workspace.Combine(simulated.Y, nil, terms)
	return &simulated
}
