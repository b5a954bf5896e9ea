package posterior

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"reachmix/internal/budget"
	"reachmix/internal/data/dataset"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/media"
	"reachmix/internal/mmm/simulate"
)

func TestMain(m *testing.M) {
	flag.Func("kernels", "the kernel set to test with (default: the fastest)", media.UseKernels)
	m.Run()
}

// option is a spec, without its braces. $early, $middle, $last and $geo stand for three dates and a geo of the data.
type option struct{ name, spec string }

const (
	highROI     = `"roi_m": {"family": "lognormal", "loc": 2.8, "scale": 0.3}`
	freeSlopes  = `"slope_m": {"family": "lognormal", "loc": 0, "scale": 0.3}`
	wideUniform = `{"family": "uniform", "low": -10, "high": 10}`
	vague       = `{"family": "uniform", "low": 0, "high": 1e6}`
	cutNormal   = `{"family": "truncated_normal", "loc": 0, "scale": 3, "low": -8, "high": 9}`
	unbounded   = `"allows_negative_aggregate_baseline": true`
)

// experiments are a go-dark test in one geo, and a joint one that spends more from before the data start.
const experiments = `"experiments": [
	{"channels": ["Search"], "geos": ["$geo"], "start": "$middle", "end": "$last", "spend": 4e4, "change": -4e4, "coverage": 0, "estimate": 2, "standard_error": 0.3},
	{"channels": ["TV", "Search", "$rf"], "start": "2023-12-06", "end": "$early", "measured_until": "$middle", "spend": 2e5, "change": 1e5, "coverage": 0.5,
		"estimate": 1, "standard_error": 0.2}]`

var options = []option{
	{"default", ``},
	{"no constraint", unbounded},
	{"constraint binds", `"prior": {` + highROI + `}`},
	{"one knot", `"knots": 1`},
	{"listed knots", `"knots": [2, 5, 11]`},
	{"no lags", `"max_lag": 0`},
	{"binomial decay", `"adstock_decay_spec": "binomial"`},
	{"no saturation", `"saturation_spec": "none"`},
	{"Hill first", `"hill_before_adstock": true`},
	{"free slopes", `"prior": {` + freeSlopes + `}`},
	{"normal effects", `"media_effects_dist": "normal"`},
	{"mROI priors", `"media_prior_type": "mroi", "rf_prior_type": "mroi"`},
	{"contribution priors", `"media_prior_type": "contribution", "rf_prior_type": "contribution"`},
	{"coefficient priors", `"media_prior_type": "coefficient", "rf_prior_type": "coefficient", "organic_media_prior_type": "coefficient",
		"organic_rf_prior_type": "coefficient", "non_media_treatments_prior_type": "coefficient"`},
	{"normal coefficients", `"media_effects_dist": "normal", "media_prior_type": "coefficient", "rf_prior_type": "coefficient"`},
	{"calibration period", `"roi_calibration_period": {"TV": [{"start": "$early", "end": "$middle"}]}`},
	{"sigma by geo", `"unique_sigma_for_each_geo": true`},
	{"holdout", `"unique_sigma_for_each_geo": true, "holdout": {"times": ["$middle"], "cells": [{"geo": "$geo", "time": "$early"}]}`},
	{"other families", `"prior": {
		"roi_m": {"family": "gamma", "concentration": 3, "rate": 2}, "alpha_m": {"family": "beta", "concentration1": 2, "concentration0": 3},
		"ec_m": {"family": "uniform", "low": 0.2, "high": 3}, "eta_m": {"family": "lognormal", "loc": -1, "scale": 0.7},
		"sigma": {"family": "uniform", "low": 0, "high": 4}, "xi_c": {"family": "gamma", "concentration": 1, "rate": 2}}`},
	{"vague priors", `"prior": {"roi_m": ` + vague + `, "sigma": ` + vague + `, "xi_c": ` + vague + `,
		"gamma_c": {"family": "normal", "loc": 0, "scale": 1e5}, "contribution_n": {"family": "normal", "loc": 0, "scale": 1e5}}`},
	{"bounded levels", `"prior": {"tau_g_excl_baseline": ` + cutNormal + `, "gamma_c": ` + wideUniform + `}`},
	{"bounded knots", unbounded + `, "prior": {"knot_values": ` + wideUniform + `}`},
	{"shifted knots", unbounded + `, "prior": {"knot_values": {"family": "normal", "loc": -1, "scale": 2}}`},
	{"fixed scalars", `"prior": {
		"roi_m": {"TV": {"family": "deterministic", "loc": 1.5}}, "alpha_m": {"family": "deterministic", "loc": 0.4},
		"eta_m": {"Search": {"family": "deterministic", "loc": 0}, "TV": {"family": "deterministic", "loc": 0.3}},
		"gamma_c": {"family": "deterministic", "loc": 0.1}, "sigma": {"family": "deterministic", "loc": 0.4}}`},
	{"channel switched off", `"prior": {"roi_m": {"TV": {"family": "deterministic", "loc": 0}}}`},
	{"fixed knots", unbounded + `, "prior": {"knot_values": {"family": "deterministic", "loc": -2}}`},
	{"allowance for one channel", `"prior": {"allowance_m": {"TV": {"family": "half_normal", "scale": 0.05}, "Search": {"family": "deterministic", "loc": 0}}}`},
	{"events", `"holidays": "GB", "events": [{"name": "Sale", "dates": ["$early", "$middle"], "days": 10}]`},
	{"last periods held out", `"holdout": {"times": ["$last"]}`},
	{"experiments", experiments},
	{"experiments and coefficient priors", `"media_prior_type": "coefficient", "hill_before_adstock": true, ` + experiments},
	{"drifting", `"drifting": ["TV"]`},
	{"drifting and tested", `"drifting": ["TV", "Search", "$rf"], "media_prior_type": "mroi", ` + experiments},
	{"fixed geo effects", `"prior": {"tau_g_excl_baseline": {"family": "deterministic", "loc": 0.1}}`},
}

// under adds a preset to a spec, which build would otherwise give Meridian's.
func under(preset mmm.Preset, spec string) string {
	return strings.TrimSuffix(fmt.Sprintf(`"preset": %q, %s`, preset, spec), ", ")
}

// everyKind is small data with a term of each group.
func everyKind(geos int) simulate.Options {
	return simulate.Options{Seed: 1, Geos: geos, Periods: 20, Lag: 2, Media: 2, RF: 1, Organic: 1, OrganicRF: 1, Controls: 1, Treatments: 1, Noise: 0.1}
}

func build(tb testing.TB, data simulate.Options, spec string) *mmm.Model {
	tb.Helper()
	return buildFrom(tb, simulate.New(data).Data.JSON(), spec)
}

func buildFrom(tb testing.TB, block []byte, specText string) *mmm.Model {
	tb.Helper()
	var input dataset.Input
	must(tb, json.Unmarshal(block, &input))
	data, err := dataset.Load(tb.Context(), budget.Unlimited(), &input)
	must(tb, err)
	specText = strings.NewReplacer(
		"$early", data.Times[1].String(), "$middle", data.Times[len(data.Times)/2].String(), "$geo", data.Geos[0],
		"$rf", data.Channels[min(2, len(data.Channels)-1)].Name, "$last", data.Times[len(data.Times)-1].String(),
	).Replace(specText)
	var given struct {
		mmm.Spec
		Tests []mmm.Experiment `json:"experiments"`
	}
	must(tb, json.Unmarshal([]byte("{"+specText+"}"), &given))
	spec := given.Spec
	if spec.Experiments = given.Tests; spec.Preset == "" && (spec.Drifting != nil || spec.Experiments != nil) {
		spec.Preset = mmm.Standard
	}
	spec.Preset = cmp.Or(spec.Preset, mmm.Meridian)
	layout, err := mmm.Resolve(data, spec)
	must(tb, err)
	m, err := layout.Build(tb.Context(), budget.Unlimited())
	must(tb, err)
	return m
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// useKernels switches to a kernel set for the rest of a test.
func useKernels(tb testing.TB, name string) {
	before := media.Kernels()
	must(tb, media.UseKernels(name))
	tb.Cleanup(func() { must(tb, media.UseKernels(before)) })
}

// eachOption runs test on a national and a geo model of every option.
func eachOption(t *testing.T, test func(t *testing.T, m *mmm.Model)) {
	for _, o := range options {
		for _, geos := range []int{1, 3} {
			for _, preset := range []mmm.Preset{mmm.Meridian, mmm.Standard} {
				if preset == mmm.Meridian && (strings.Contains(o.spec, "drifting") || strings.Contains(o.spec, "experiments")) {
					continue
				}
				t.Run(fmt.Sprintf("%s/%s/%d geos", preset, o.name, geos), func(t *testing.T) { test(t, build(t, everyKind(geos), under(preset, o.spec))) })
			}
		}
	}
}

// scatter returns a starting point moved about in every coordinate.
func scatter(d *density, rng *rand.Rand) []float64 {
	x := make([]float64, d.dim)
	d.start(x, 0, rng)
	for i, scale := range d.firstScales() {
		x[i] += scale * rng.NormFloat64() / 2
	}
	return x
}

// tuned returns a density in which every change of variables is at work, and some points to try it on.
func tuned(t *testing.T, m *mmm.Model) (*density, [][]float64) {
	t.Helper()
	d, rng := newDensity(newProblem(m)), rand.New(rand.NewPCG(1, 2))
	points := make([][]float64, 12)
	for i := range points {
		points[i] = scatter(d, rng)
	}
	must(t, d.retune(points, func() error { return nil }))
	return d, points
}
