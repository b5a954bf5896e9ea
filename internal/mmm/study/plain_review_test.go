package study

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/interp"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/wire"
)

func TestScalingMatchesAWorkedExample(t *testing.T) {
	// Per head the KPI is 2, 4, 6, 8 and the media are 0, 1, 2, 4, 6, 10; the first row of each geo is a lag row.
	const csv = `geo,time,population,kpi,revenue_per_kpi,tv,cost,price
A,2025-01-06,,,,0,,
B,2025-01-06,,,,3,,
A,2025-01-13,1,2,1,2,1,1
B,2025-01-13,2,12,2,12,1,9
A,2025-01-20,1,6,1,6,1,3
B,2025-01-20,4,24,2,30,1,3`
	r := must(t, Prior, fields{"spec": `{"preset": "meridian", "non_media_population_scaling": ["price"], "non_media_baseline_values": "max"}`,
		"data": fields{"csv": csv, "kpi_type": "non_revenue", "columns": fields{"non_media_treatments": []string{"price"}},
			"channels": []fields{{"name": "TV", "spend": "cost", "impressions": "tv"}}}, "sampling": `{"draws": 1}`})
	facts := r.Model
	for what, pair := range map[string][2]float64{
		"KPI mean": {facts.Scaling.KPIMean, 5}, "KPI sd": {facts.Scaling.KPISD, math.Sqrt(5)}, "median": {facts.Scaling.MediaMedians["TV"], 4},
		"price mean": {facts.Scaling.Means["price"], 2}, "price sd": {facts.Scaling.SDs["price"], 1}, "baseline price": {facts.NonMediaBaselineValues["price"], 3},
		"total outcome": {facts.TotalOutcome, 80}, "threshold": {facts.Constraint.Threshold, -2 * math.Sqrt(5)}, "norm": {facts.Constraint.KnotNorm, math.Sqrt2},
	} {
		near(t, what, pair[0], pair[1], 1e-14)
	}
	if facts.BaselineGeo != "B" {
		t.Errorf("the baseline geo is %s", facts.BaselineGeo)
	}
}

func (p plain) expected(keep func(g, t int) bool, baseline bool) float64 {
	level := p.result.Model.Scaling.KPIMean / p.result.Model.Scaling.KPISD
	return p.outcome(keep, func(g, t int) float64 { return level + p.scaledKPI(g, t, baseline) })
}

func (p plain) checkAccuracy(t *testing.T, got analysis.Accuracies, keep func(g, t int) bool) {
	t.Helper()
	var cells, periods [2][]float64 // actual, expected
	for period := range p.data.Times {
		first := len(cells[0])
		for geo := range p.data.Geos {
			if cell := period*len(p.data.Geos) + geo; keep(geo, period) {
				only := func(g, t int) bool { return g == geo && t == period }
				cells[0] = append(cells[0], p.data.KPI[cell]*p.data.RevenuePerKPI[cell])
				cells[1] = append(cells[1], p.mean(func(p plain) float64 { return p.expected(only, false) }))
			}
		}
		if len(cells[0]) > first {
			periods[0], periods[1] = append(periods[0], floats.Sum(cells[0][first:])), append(periods[1], floats.Sum(cells[1][first:]))
		}
	}
	for accuracy, pairs := range map[*analysis.Accuracy][2][]float64{got.Geo: cells, &got.National: periods} {
		actual, expected := pairs[0], pairs[1]
		misses := floats.SubTo(make([]float64, len(actual)), actual, expected)
		near(t, "R²", accuracy.RSquared, stat.RSquaredFrom(expected, actual, nil), 1e-9)
		near(t, "wMAPE", accuracy.WMAPE, floats.Norm(misses, 1)/floats.Sum(actual), 1e-9)
		floats.Div(misses, actual)
		near(t, "MAPE", accuracy.MAPE, floats.Norm(misses, 1)/float64(len(actual)), 1e-9)
	}
}

func TestFitAndPeriodsMatchPlainLoops(t *testing.T) {
	set := everyKind(3)
	geos := must(t, Prior, fields{"data": set.Data, "sampling": `{"draws": 1}`}).Model.Geos
	p := plainOf(t, fields{"data": set.Data, "selection": fields{"selected_geos": geos[1:], "start": set.Times[3]},
		"spec": fields{"preset": "meridian", "holdout": fields{"times": set.Times[18:], "cells": []fields{{"geo": geos[1], "time": set.Times[5]}}}}})
	selected := func(g, t int) bool { return g >= 1 && t >= 3 }
	heldOut := func(g, t int) bool { return t >= 18 || g == 1 && t == 5 }
	r := p.result
	p.checkAccuracy(t, r.Fit.Accuracies, selected)
	p.checkAccuracy(t, *r.Fit.Train, func(g, t int) bool { return selected(g, t) && !heldOut(g, t) })
	p.checkAccuracy(t, *r.Fit.Test, func(g, t int) bool { return selected(g, t) && heldOut(g, t) })
	for i, period := range r.Baseline.OverTime {
		only := func(g, t int) bool { return g >= 1 && t == 3+i }
		near(t, "baseline of "+period.Time, period.Mean, p.mean(func(p plain) float64 { return p.expected(only, true) }), 1e-9)
		near(t, "outcome of "+period.Time, r.Fit.OverTime[i].Expected.Mean, p.mean(func(p plain) float64 { return p.expected(only, false) }), 1e-9)
	}

	var spend float64
	for cell, amount := range p.data.Channels[0].Spend {
		if p.data.RevenuePerKPI[cell] = 1; selected(cell%3, cell/3) {
			spend += amount
		}
	}
	var costs []float64
	for p.draw = range 5 {
		costs = append(costs, spend/p.response(selected, 0, times(1)))
	}
	slices.Sort(costs)
	cpik := r.Channels[0].CPIK
	near(t, "median cost per KPI", cpik.Median, costs[2], 1e-9)
	near(t, "its sd", cpik.SD, stat.StdDev(costs, nil), 1e-9)
	near(t, "its 5% quantile", cpik.CILo, 0.8*costs[0]+0.2*costs[1], 1e-9)
	near(t, "its 95% quantile", cpik.CIHi, 0.2*costs[3]+0.8*costs[4], 1e-9)
}

func TestLogPriorMatchesGonumsDensities(t *testing.T) {
	p := plainOf(t, fields{"data": small(3).Data, "spec": `{"preset": "meridian", "knots": 3}`})
	normal := func(scale float64) func(float64) float64 { return distuv.Normal{Sigma: scale}.LogProb }
	half := func(scale float64) func(float64) float64 {
		return func(x float64) float64 { return math.Ln2 + normal(scale)(x) }
	}
	cut := func(whole distuv.Normal, low, high float64) func(float64) float64 {
		return func(x float64) float64 { return whole.LogProb(x) - math.Log(whole.CDF(high)-whole.CDF(low)) }
	}
	densities := map[string]func(float64) float64{
		"knot_values": normal(5), "tau_g_excl_baseline": normal(5), "gamma_c": normal(5), "sigma": half(5), "xi_c": half(5), "xi_n": half(5),
		"eta_m": half(1), "ec_m": cut(distuv.Normal{Mu: 0.8, Sigma: 0.8}, 0.1, 10), "roi_m": distuv.LogNormal{Mu: 0.2, Sigma: 0.9}.LogProb,
		"contribution_n": cut(distuv.Normal{Sigma: 0.1}, -1, 1), "beta_gm_dev": normal(1), "gamma_gc_dev": normal(1), "gamma_gn_dev": normal(1),
	}
	for p.draw = range 5 {
		var want float64
		for name, density := range densities {
			values := p.result.Draws.Tensors[name].Values
			for _, value := range values[p.draw*len(values)/5:][:len(values)/5] {
				want += density(value)
			}
		}
		// The baseline is linear in the knots, so under their uncut prior it is normal.
		knots, mu := p.result.Model.Knots, p.result.Draws.Tensors["mu_t"].Values[p.draw*24:][:24]
		clear(mu)
		centre, variance := p.expected(everywhere, true), 0.0
		var places []float64
		for _, knot := range knots {
			places = append(places, float64(knot))
		}
		for k := range knots {
			unit := make([]float64, len(knots))
			unit[k] = 5
			var curve interp.PiecewiseLinear
			check(t, curve.Fit(places, unit))
			for period := range mu {
				mu[period] = curve.Predict(float64(period))
			}
			variance += math.Pow(p.expected(everywhere, true)-centre, 2)
		}
		want -= math.Log(distuv.UnitNormal.CDF(centre / math.Sqrt(variance)))
		near(t, "log prior", p.result.LogDensity.LogPrior.Values[p.draw], want, 1e-9)
	}
}

// reviewOf reviews two chains of a national model whose media do nothing, so that each draw's baseline and expected
// outcome are the actual total times its share.
func reviewOf(t *testing.T, shares, rois []float64) *Result {
	t.Helper()
	const csv = "time,kpi,tv,cost\n2025-01-06,1,1,1\n2025-01-13,3,2,1\n" // mean 2, sd 1
	n := len(shares)
	tensor := func(values []float64, axes ...int) wire.Tensor {
		return wire.Tensor{Shape: append([]int{2, n / 2}, axes...), Values: values}
	}
	knots, halves := make([]float64, n), slices.Repeat([]float64{0.5}, n)
	for i, share := range shares {
		knots[i] = 2 * (share - 1)
	}
	return must(t, Analyze, fields{
		"data": fields{"csv": csv, "kpi_type": "revenue", "channels": []fields{{"name": "TV", "spend": "cost", "impressions": "tv"}}},
		"spec": `{"prior": {"roi_m": {"family": "uniform", "low": 0, "high": 8}}}`,
		"draws": &draws.Set{Tensors: map[string]wire.Tensor{
			"knot_values": tensor(knots, 1), "alpha_m": tensor(halves, 1), "ec_m": tensor(halves, 1),
			"beta_gm": tensor(make([]float64, n), 1, 1), "roi_m": tensor(rois, 1),
		}},
	})
}

func TestReviewMatchesWorkedExamples(t *testing.T) {
	likePrior, beyondPrior := []float64{1, 3, 5, 7, 7, 5, 3, 1}, []float64{8, 9, 8, 9, 9, 8, 9, 8}
	const pass, again, fail = analysis.Pass, analysis.NeedsReview, analysis.Fail
	for name, c := range map[string]struct {
		shares, rois []float64
		pValue       float64
		// statuses are those of the whole, the baseline, the total, the shift and the consistency.
		statuses [5]analysis.Status
	}{
		"sound":         {[]float64{0.5, 1.5, 1, 1, 1, 1, 1.5, 0.5}, likePrior, 1, [...]analysis.Status{again, pass, pass, again, pass}},
		"half negative": {[]float64{-1, -1, 0.5, 4, 4, 0.5, -1, -1}, beyondPrior, 0.75, [...]analysis.Status{again, again, pass, pass, again}},
		"all negative":  {[]float64{-1, -2, -1, -2, -2, -1, -2, -1}, likePrior, 0, [...]analysis.Status{fail, fail, fail, again, pass}},
	} {
		review := reviewOf(t, c.shares, c.rois).Review
		checks := review.Checks
		got := [...]analysis.Status{review.Status, checks.Baseline.Status, checks.BayesianPPP.Status, checks.PriorPosteriorShift.Status, checks.ROIConsistency.Status}
		if got != c.statuses || checks.Convergence.Status == fail {
			t.Errorf("%s: %s", name, encode(t, review))
		}
		near(t, name+": p-value", checks.BayesianPPP.PValue, c.pValue, 1e-12)
		near(t, name+": R-hat of equal chains", checks.Convergence.MaxRHat, 1.5*0.75-3.0/8, 1e-12)
	}

	// W = 1/3 and B = 50.
	apart := reviewOf(t, []float64{1, 2, 1, 2, 11, 12, 11, 12}, likePrior)
	near(t, "R-hat of chains apart", apart.Review.Checks.Convergence.MaxRHat, 1.5*(0.75+150)-3.0/8, 1e-12)
	if review := apart.Review; review.Status != fail || review.HealthScore != 0 || review.Checks.Baseline != nil || !apart.Warnings.Has("not_converged") {
		t.Errorf("chains apart: %s", encode(t, review))
	}
}

func TestSuppliedValuesOverrideAFixedPrior(t *testing.T) {
	request := fields{"data": everyKind(17).Data, "spec": `{"preset": "meridian", "prior": {"slope_m": {"family": "uniform", "low": 2, "high": 3}}}`}
	p := plainOf(t, request)
	r := must(t, Analyze, request.with(fields{"spec": `{}`, "draws": without(p.result.Draws)}))
	near(t, "outcome", r.Channels[0].IncrementalOutcome.Mean, p.mean(func(p plain) float64 { return p.response(everywhere, 0, times(1)) }), 1e-10)
	near(t, "mROI", r.Channels[0].MROI.Mean, float64(p.result.Channels[0].MROI.Mean), 1e-8)
}

func TestAFixedROIIsLeftOutOfTheShiftCheck(t *testing.T) {
	r := must(t, Fit, fields{"data": small(2).Data, "sampling": `{"chains": 2, "draws": 50}`,
		"spec": `{"prior": {"roi_m": {"TV": {"family": "deterministic", "loc": 1.5}}}}`})
	if channels := r.Review.Checks.PriorPosteriorShift.Channels; len(channels) != 1 || channels[0].Name == "TV" {
		t.Errorf("the check lists %v", channels)
	}
}
