package posterior

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"reachmix/internal/budget"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/mmm/simulate"
	"reachmix/internal/num"
)

var calibrationFits = flag.Int("calibration-fits", 60, "fits of each model in the simulation-based calibration")

const moderateNoise = `"sigma": {"family": "lognormal", "loc": 0, "scale": 0.7}`

var calibrationData = simulate.Options{Seed: 5, Geos: 4, Periods: 12, Media: 1, RF: 1, Controls: 1, Treatments: 1, Noise: 0.5}

// Simulation-based calibration (Talts, Betancourt, Simpson, Vehtari and Gelman, 2018): fit data that a prior draw has
// produced, and that draw's rank among the posterior's is uniform. The data's scaling stays as it was.
func TestCalibration(t *testing.T) {
	if testing.Short() {
		t.Skip("many fits")
	}
	for _, o := range []option{
		{"default", `"knots": 2, "max_lag": 3, "prior": {` + moderateNoise + `}`},
		{"other options", `"max_lag": 3, "adstock_decay_spec": "binomial", "media_prior_type": "coefficient", "rf_prior_type": "mroi",
			"unique_sigma_for_each_geo": true, "holdout": {"cells": [{"geo": "$geo", "time": "$early"}]},
			"prior": {"beta_m": {"family": "half_normal", "scale": 1}, ` + freeSlopes + `, ` + moderateNoise + `}`},
	} {
		m := build(t, calibrationData, o.spec)
		for _, fault := range miscalibrations(t, m, m, *calibrationFits) {
			t.Errorf("%s, %s", o.name, fault)
		}
	}
}

func TestCalibrationOfTheStandardPreset(t *testing.T) {
	if testing.Short() {
		t.Skip("many fits")
	}
	m := build(t, calibrationData, under(mmm.Standard, `"max_lag": 3, "prior": {`+moderateNoise+`}`))
	for _, fault := range miscalibrations(t, m, m, *calibrationFits) {
		t.Error(fault)
	}
}

func TestCalibrationOfExperimentsAndDrift(t *testing.T) {
	if testing.Short() {
		t.Skip("many fits")
	}
	m := build(t, simulate.Options{Seed: 5, Periods: 16, Media: 2, RF: 1, Noise: 0.5}, `"drifting": ["TV"], "max_lag": 3, "prior": {`+moderateNoise+`}, `+experiments)
	for _, fault := range miscalibrations(t, m, m, *calibrationFits/3) {
		t.Error(fault)
	}
}

// The test must see a density that is wrong by little: in the place of one prior, or only in its width.
func TestCalibrationFailsForAWrongDensity(t *testing.T) {
	if testing.Short() {
		t.Skip("many fits")
	}
	with := func(loc, scale float64) *mmm.Model {
		return build(t, calibrationData, fmt.Sprintf(`"knots": 2, "max_lag": 3, "prior": {%s, "ec_m": {"family": "lognormal", "loc": %g, "scale": %g}}`,
			moderateNoise, loc, scale))
	}
	for name, wrong := range map[string]*mmm.Model{"moved by one sd": with(0.5, 0.5), "a third as wide": with(0, 0.17)} {
		if miscalibrations(t, with(0, 0.5), wrong, 80) == nil {
			t.Errorf("a prior %s passes", name)
		}
	}
}

// miscalibrations draws data from one model, fits another, and names the quantities whose ranks are not uniform: in
// their mean, their spread or their histogram.
func miscalibrations(t *testing.T, truth, fitted *mmm.Model, fits int) (faults []string) {
	const (
		thinning, ranks, bins = 5, 40, 10
		// falseAlarm is the chance that a right sampler fails on some quantity of a model.
		falseAlarm = 0.002
	)
	prior, err := draws.FromPrior(t.Context(), budget.Unlimited(), truth, fits, 1)
	must(t, err)
	truths, divergences := columns(prior), 0
	positions := make([][]float64, len(truths))
	for run := range fits {
		var p mmm.Params
		prior.View(run, &p)
		simulated := *fitted
		rng := rand.New(rand.NewPCG(uint64(run), 1))
		simulated.Y, simulated.Trials = simulateY(truth, &p, rng), nil
		for _, trial := range truth.Trials {
			run, score := *trial, trial.Score(trial.NewEvaluator().Read(&p).ROI)+rng.NormFloat64()
			run.Estimate, _ = num.Root(func(roi float64) float64 { return trial.Score(roi) - score }, -1e6, 1e6, 1e-9)
			simulated.Trials = append(simulated.Trials, &run)
		}
		store, outcome := mustFit(t, budget.Unlimited(), &simulated, mmm.Sampling{Draws: thinning * ranks / 4, Seed: int64(run)})
		divergences += outcome.Divergences
		for i, c := range columns(store) {
			rank := 0.5
			for draw := 1; draw < ranks; draw++ {
				if c.values[draw*thinning] < truths[i].values[run] {
					rank++
				}
			}
			positions[i] = append(positions[i], rank/ranks)
		}
	}
	each := falseAlarm / 3 / float64(len(truths))
	mostZ, mostChiSquared := -num.NormalQuantile(each/2), distuv.ChiSquared{K: bins - 1}.Quantile(1-each)
	var largestZ, largestChiSquared float64
	for i, c := range truths {
		if c.values[0] == c.values[1] {
			continue
		}
		// A uniform u has u − ½ of variance 1/12, and (u − ½)² of mean 1/12 and variance 1/180.
		var counts [bins]float64
		var shift, spread, chiSquared float64
		n := float64(fits)
		for _, u := range positions[i] {
			shift += (u - 0.5) / math.Sqrt(n/12)
			spread += ((u-0.5)*(u-0.5) - (1-1.0/ranks/ranks)/12) / math.Sqrt(n/180)
			counts[int(u*bins)]++
		}
		for _, count := range counts {
			chiSquared += (count - n/bins) * (count - n/bins) / (n / bins)
		}
		if !(math.Abs(shift) <= mostZ && math.Abs(spread) <= mostZ && chiSquared <= mostChiSquared) {
			faults = append(faults, fmt.Sprintf("%s: ranks %v, z of the mean %.1f and of the spread %.1f, χ² %.1f", c.name, counts, shift, spread, chiSquared))
		}
		largestZ, largestChiSquared = max(largestZ, math.Abs(shift), math.Abs(spread)), max(largestChiSquared, chiSquared)
	}
	t.Logf("%d fits, %d divergences, largest |z| %.1f (limit %.1f) and χ² %.1f (limit %.1f)", fits, divergences, largestZ, mostZ, largestChiSquared, mostChiSquared)
	return faults
}

// simulateY draws a scaled KPI from the likelihood at p.
func simulateY(m *mmm.Model, p *mmm.Params, rng *rand.Rand) []float64 {
	scaled := m.Observed()
	scaled.Weight = nil
	y := scaled.NewEvaluator().Predict(p).Expected
	for cell := range y {
		y[cell] += p.SigmaOf(cell%m.G)*rng.NormFloat64() - m.KPIMean/m.KPISD
	}
	if !m.Local.Empty() {
		addGeoDrift(y, m, p, rng)
	}
	return y
}

// addGeoDrift adds an autoregression to each geo, less their mean. The geos must share one σ.
func addGeoDrift(y []float64, m *mmm.Model, p *mmm.Params, rng *rand.Rand) {
	scales := m.Local.Of(p.Scales)
	sd, persistence := scales[0]*p.SigmaOf(0), scales[1]
	drift, kept := make([]float64, m.G), 0.0
	for period := range slices.Chunk(y, m.G) {
		for g := range drift {
			drift[g] = kept*drift[g] + sd*math.Sqrt(1-kept*kept)*rng.NormFloat64()
		}
		floats.Add(period, drift)
		floats.AddConst(-floats.Sum(drift)/float64(m.G), period)
		kept = persistence
	}
}
