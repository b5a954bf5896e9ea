package study

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"reachmix/internal/budget"
	"reachmix/internal/calib"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/simulate"
	"reachmix/internal/num/dist"
)

const quick = `{"chains": 2, "draws": 100, "seed": 3}`

// smallAllowance leaves a prior that credits media with too much only one mode, which is at the constraint.
var smallAllowance = fields{"family": "half_normal", "scale": 0.01}

func TestNoDrawHasANegativeBaseline(t *testing.T) {
	wideKnots := fields{"family": "normal", "loc": 0, "scale": 50}
	// This credits media with more than the whole outcome.
	greedy := fields{"knot_values": wideKnots, "roi_m": fields{"family": "lognormal", "loc": 3.2, "scale": 0.05}, "allowance_m": smallAllowance}
	for geos, everyPeriod := range map[int]any{1: []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23}, 3: 24} {
		for _, knots := range []any{1, []int{3, 4, 17}, everyPeriod} {
			t.Run(fmt.Sprint(geos, " geos, knots ", knots), func(t *testing.T) {
				wide := fields{"knots": knots, "prior": fields{"knot_values": wideKnots}}
				request := fields{"data": small(geos).Data, "spec": wide, "sampling": quick}
				if r := must(t, Prior, request); r.Baseline.MinOutcome < 0 || r.NegativeBaselineProbability != 0 {
					t.Errorf("a prior draw has the baseline %v", r.Baseline.MinOutcome)
				}
				wide["allows_negative_aggregate_baseline"] = true
				if r := must(t, Prior, request); r.NegativeBaselineProbability == 0 {
					t.Error("the prior needs no constraint, so this tests nothing")
				}
				request["spec"] = fields{"knots": knots, "prior": greedy}
				if r := must(t, Fit, request); !(r.Baseline.MinOutcome >= 0) || !r.Warnings.Has("baseline_constraint_binds") {
					t.Errorf("the least baseline is %v, with the warnings %v", r.Baseline.MinOutcome, r.Warnings)
				}
			})
		}
	}
}

func TestRepliesDoNotDependOnTheCores(t *testing.T) {
	request := fields{"data": everyKind(3).Data, "sampling": `{"chains": 3, "draws": 30, "warmup": 40}`,
		"output": `{"draws": true, "response_curves": true, "prior_posterior": true, "saved_model": true}`}
	on := func(count int) string {
		r, err := Fit(t.Context(), budget.New(budget.Unlimited().Limits(), cores{count: count}), decode[FitRequest](t, request))
		check(t, err)
		r.Diagnostics.Seconds = 0
		return encode(t, r)
	}
	if on(1) != on(5) {
		t.Error("1 and 5 cores give different replies")
	}
}

func TestMeridiansCalibrationEqualsPastingItsPrior(t *testing.T) {
	set := small(2)
	experiments := fields{"experiments": []simulate.Experiment{set.LiftTest(1, 0.3)}}
	own := fields{"family": "gamma", "concentration": 4, "rate": 2}
	first, second := set.Data.Channels[0].Name, set.Data.Channels[1].Name
	spec := fields{"preset": mmm.Meridian, "max_lag": 3, "adstock_decay_spec": "binomial"}
	priors, err := calib.Priors(t.Context(), budget.Unlimited(), decode[calib.Request](t, experiments.with(fields{
		"data": set.Data, "max_lag": 3, "adstock_decay_spec": `"binomial"`, "custom_prior": fields{first: own}})))
	check(t, err)

	request := fields{"data": set.Data, "sampling": quick, "output": `{"draws": true}`}
	pasted := must(t, Fit, request.with(fields{"spec": spec.with(fields{"prior": priors.Prior})}))
	direct := must(t, Fit, request.with(fields{"spec": spec.with(fields{"prior": fields{"roi_m": fields{first: own}}}), "calibration": experiments}))
	if encode(t, direct.Draws.Tensors) != encode(t, pasted.Draws.Tensors) || direct.Calibration.Channels[1].Source != calib.Calibrated {
		t.Error("the draws differ")
	}
	for _, clash := range []fields{{"prior": fields{"roi_m": own}}, {"prior": fields{"roi_m": fields{second: own}}}, {"media_prior_type": "mroi"}} {
		_, err := try(t, Prior, request.with(fields{"spec": clash, "calibration": experiments}).under(mmm.Meridian))
		refused(t, err, fault.InvalidRequest, "/spec/", second)
	}
}

func refused(t *testing.T, err error, code fault.Code, pointer, words string) {
	t.Helper()
	refusal, ok := errors.AsType[*fault.Error](err)
	if !ok || refusal.Code != code || !strings.HasPrefix(refusal.Fields[0].Pointer, pointer) || !strings.Contains(refusal.Detail, words) {
		t.Errorf("want %s at %s with %q, got %#v", code, pointer, words, err)
	}
}

// tinyTable has two geos and four weeks; cell gives the text of the column z.
func tinyTable(cell func(g, t int) any, role string) fields {
	csv := "geo,time,population,kpi,tv,cost,z\n"
	for t := range 4 {
		for g, geo := range []string{"A", "B"} {
			csv += fmt.Sprintf("%s,2025-01-%02d,%d,%d,%d,%d,%v\n", geo, 6+7*t, 1+g, 50+9*t*g+t, 3+t*t+g, 2*t, cell(g, t))
		}
	}
	return fields{"csv": csv, "kpi_type": "revenue", "columns": fields{role: []string{"z"}},
		"channels": []fields{{"name": "TV", "spend": "cost", "impressions": "tv"}}}
}

func varied(g, t int) any { return t * (1 + 2*g) }

func TestFaultySpecsAreRefused(t *testing.T) {
	request := fields{"data": tinyTable(varied, "non_media_treatments"), "sampling": `{"draws": 4}`}
	const fixedAt = `{"family": "deterministic", "loc": %d}`
	for _, c := range []struct{ spec, pointer, words string }{
		{`{"knots": 5}`, "/knots", "1 to 4"},
		{`{"knots": []}`, "/knots", "empty"},
		{`{"knots": [1, 1]}`, "/knots", "twice"},
		{`{"knots": [4]}`, "/knots", "0 to 3"},
		{`{"knots": 2, "enable_aks": true}`, "/knots", "enable_aks"},
		{`{"baseline_geo": "C"}`, "/baseline_geo", "A, B"},
		{`{"baseline_geo": 2}`, "/baseline_geo", "0 to 1"},
		{`{"adstock_decay_spec": {"Radio": "binomial"}}`, "/adstock_decay_spec/Radio", "TV"},
		{`{"saturation_spec": {"z": "none"}}`, "/saturation_spec/z", "TV"},
		{`{"control_population_scaling": ["z"]}`, "/control_population_scaling/0", "none"},
		{`{"non_media_baseline_values": [1, 2]}`, "/non_media_baseline_values", "2 values"},
		{`{"holdout": {"times": ["2025-01-07"]}}`, "/holdout/times/0", "2025-01-13"},
		{`{"holdout": {"cells": [{"geo": "C", "time": "2025-01-06"}]}}`, "/holdout/cells/0/geo", "C"},
		{`{"holdout": {"times": ["2025-01-06", "2025-01-13", "2025-01-20", "2025-01-27"]}}`, "/holdout", "all 8"},
		{`{"rf_roi_calibration_period": {"TV": []}}`, "/rf_roi_calibration_period/TV", "reach"},
		{`{"roi_calibration_period": {"TV": [{"start": "2025-02-01", "end": "2025-01-01"}]}}`, "/roi_calibration_period/TV/0", "swap"},
		{`{"media_prior_type": "mroi", "roi_calibration_period": {"TV": []}}`, "/roi_calibration_period", "mroi"},
		{`{"prior": {"beta_gm_dev": {"family": "normal", "loc": 0, "scale": 1}}}`, "/prior/beta_gm_dev", "roi_m"},
		{`{"prior": {"sigma": {"A": {"family": "half_normal", "scale": 1}}}}`, "/prior/sigma", "one distribution"},
		{`{"prior": {"roi_m": {"Radio": {"family": "half_normal", "scale": 1}}}}`, "/prior/roi_m/Radio", "TV"},
		{`{"prior": {"roi_m": {"family": "normal", "loc": 1, "scale": 1}}}`, "/prior/roi_m", "log_normal"},
		{`{"prior": {"alpha_m": {"TV": {"family": "uniform", "low": 0, "high": 2}}}}`, "/prior/alpha_m/TV", "0 to 1"},
		{`{"prior": {"alpha_m": ` + fmt.Sprintf(fixedAt, 1) + `}}`, "/prior/alpha_m", "fixed at 1"},
		{`{"prior": {"ec_m": ` + fmt.Sprintf(fixedAt, 0) + `}}`, "/prior/ec_m", "fixed at 0"},
		{`{"prior": {"sigma": ` + fmt.Sprintf(fixedAt, 0) + `}}`, "/prior/sigma", "fixed at 0"},
		{`{"prior": {"knot_values": {"family": "normal", "loc": 1, "scale": 1}}}`, "/prior/knot_values", "allows_negative_aggregate_baseline: true"},
	} {
		_, err := try(t, Prior, request.with(fields{"spec": c.spec}).under(mmm.Meridian))
		refused(t, err, fault.InvalidRequest, "/spec"+c.pointer, c.words)
	}
	for selection, words := range map[string]string{
		`{"selected_geos": ["C"]}`: "A, B", `{"selected_geos": []}`: "empty", `{"selected_times": ["2025-01-07"]}`: "2025-01-07",
		`{"selected_times": []}`: "no period", `{"start": "2025-02-01"}`: "no period",
	} {
		_, err := try(t, Prior, request.with(fields{"selection": selection}))
		refused(t, err, fault.InvalidRequest, "/selection", words)
	}
	_, err := try(t, Prior, request.with(fields{"output": `{"draws": ["roi_rf"]}`}))
	refused(t, err, fault.InvalidRequest, "/output/draws/0", "roi_m")
}

func TestDataThatTheModelCannotUseAreRefused(t *testing.T) {
	for _, c := range []struct {
		cell              func(g, t int) any
		role, spec, words string
	}{
		{func(int, int) any { return 0.1 }, "controls", `{}`, "every cell"},
		{func(g, _ int) any { return g }, "controls", `{}`, "over time"},
		{func(_, t int) any { return t }, "controls", `{}`, "fewer knots"},
		{func(g, t int) any { return t * (1 + g) }, "controls", `{"control_population_scaling": ["z"]}`, "across geos"},
		{func(g, t int) any { return float64(g+t) * 1e-300 }, "controls", `{}`, "change the unit"},
		{func(_, t int) any { return t }, "non_media_treatments", `{"knots": 2, "non_media_baseline_values": [1.5]}`, "its mean"},
		{varied, "controls", `{"roi_calibration_period": {"TV": [{"start": "2024-01-01", "end": "2025-01-12"}]}}`, "organic"},
		{varied, "controls", `{"enable_aks": true}`, "set spec.knots"},
	} {
		_, err := try(t, Prior, fields{"data": tinyTable(c.cell, c.role), "spec": c.spec}.under(mmm.Meridian))
		refused(t, err, fault.ModelNotApplicable, "/", c.words)
	}
}

func TestAFaultySpecIsRefusedBeforeImpossibleData(t *testing.T) {
	data := tinyTable(varied, "controls")
	data["csv"], data["kpi_type"] = strings.Replace(data["csv"].(string), ",50,", ",-5000,", 1), "non_revenue"
	_, err := try(t, Prior, fields{"data": data}.under(mmm.Meridian))
	refused(t, err, fault.ImpossibleData, "/data", "")
	_, err = try(t, Prior, fields{"data": data, "spec": `{"knots": 9}`})
	refused(t, err, fault.InvalidRequest, "/spec/knots", "")
}

func TestAKPIWithoutRevenueExpectsMediaToMakeTwoFifths(t *testing.T) {
	data := small(1).Data
	data.KPIType = "non_revenue"
	r := must(t, Prior, fields{"data": data, "sampling": `{"draws": 20000}`}.under(mmm.Meridian))
	near(t, "mean share", r.TotalPaid.IncrementalOutcome.Mean, 0.4*r.Model.TotalOutcome, 0.02)
	near(t, "its sd", r.TotalPaid.IncrementalOutcome.SD, 0.2*r.Model.TotalOutcome, 0.05)
	if r.Outcome != analysis.KPI || !r.Warnings.Has("total_media_contribution_prior") {
		t.Errorf("outcome %s, warnings %v", r.Outcome, r.Warnings)
	}
	_, err := try(t, Prior, fields{"data": data, "spec": `{"media_prior_type": "mroi"}`})
	refused(t, err, fault.InvalidRequest, "/spec/prior/mroi_m", "KPI units")
}

func TestWarningsOfPriors(t *testing.T) {
	const prior = `{"prior": {"%s": {"family": "half_normal", "scale": 1}}}`
	for _, c := range []struct {
		geos            int
		parameter, code string
	}{{1, "eta_m", "ignored_input"}, {2, "mroi_m", "ignored_input"}, {2, "roi_rf", "ignored_input"}, {2, "slope_m", "non_concave_hill"}, {2, "eta_m", ""}} {
		r := must(t, Prior, fields{"data": small(c.geos).Data, "spec": fmt.Sprintf(prior, c.parameter), "sampling": `{"draws": 4}`})
		var codes []string
		for _, warning := range r.Warnings {
			codes = append(codes, warning.Code)
		}
		if strings.Join(codes, " ") != c.code {
			t.Errorf("%s with %d geos: %v", c.parameter, c.geos, r.Warnings)
		}
	}
}

func TestTheReviewIgnoresUseKPI(t *testing.T) {
	set := everyKind(3)
	request := fields{"data": set.Data, "spec": fields{"holdout": fields{"times": set.Times[17:]}}}
	request["draws"] = must(t, Prior, request.with(fields{"sampling": quick, "output": `{"draws": true}`})).Draws
	inRevenue, inKPI := must(t, Analyze, request), must(t, Analyze, request.with(fields{"selection": `{"use_kpi": true}`}))
	if inKPI.Outcome != analysis.KPI || inKPI.ExpectedOutcome.Mean == inRevenue.ExpectedOutcome.Mean || inKPI.Fit.Test == nil {
		t.Errorf("use_kpi gives %s, %v", inKPI.Outcome, inKPI.ExpectedOutcome.Mean)
	}
	if encode(t, inKPI.Review) != encode(t, inRevenue.Review) {
		t.Error("use_kpi changes the review")
	}
	near(t, "cost per KPI", inKPI.Channels[0].CPIK.Median, float64(inRevenue.Channels[0].CPIK.Median), 1e-12)
}

func TestPriorPosteriorGivesThePriorsPercentiles(t *testing.T) {
	r := must(t, Fit, fields{"data": small(1).Data, "sampling": quick, "output": `{"prior_posterior": ["roi_m"]}`}.under(mmm.Meridian))
	comparison := r.PriorPosterior[1]
	near(t, "prior median", comparison.Prior[49], math.Exp(0.2), 0.12)
	near(t, "posterior median", comparison.Posterior[49], float64(r.Parameters["roi_m"][1].Median), 1e-12)
}

func TestARefusalAsksForEnough(t *testing.T) {
	request := fields{"data": small(2).Data, "spec": `{"enable_aks": true}`, "sampling": quick, "output": `{"draws": true, "saved_model": true}`}
	limits := budget.Limits{MaxTableCells: 1, MaxWork: 1}
	for _, limit := range []*float64{&limits.MaxTableCells, &limits.MaxWork, nil} {
		_, err := Fit(t.Context(), budget.New(limits, budget.Alone{}), decode[FitRequest](t, request))
		refusal, _ := errors.AsType[*fault.Error](err)
		switch {
		case limit == nil:
			check(t, err)
		case fault.CodeOf(err) != fault.BudgetExceeded:
			t.Fatalf("under %+v: %v", limits, err)
		default:
			*limit = refusal.Overrun.Required
		}
	}
}

func TestAFitThatStopsShortSaysSo(t *testing.T) {
	request := decode[FitRequest](t, fields{"data": small(1).Data, "sampling": `{"chains": 1, "warmup": 0}`}.under(mmm.Meridian))
	_, err := Fit(t.Context(), budget.New(budget.Limits{}, budget.Alone{}), request)
	refusal, _ := errors.AsType[*fault.Error](err)
	roomForNoMore := budget.Limits{MaxTableCells: refusal.Overrun.Required, MaxWork: 1e12}
	r, err := Fit(t.Context(), budget.New(roomForNoMore, budget.Alone{}), request)
	check(t, err)
	if r.Diagnostics.Draws != 500 || !strings.Contains(encode(t, r.Warnings), "effective sample size") {
		t.Errorf("%d draws, with the warnings %v", r.Diagnostics.Draws, r.Warnings)
	}
}

func TestACalibrationReportsThePriorThatAnUntestedChannelHas(t *testing.T) {
	set := small(2)
	r := must(t, Prior, fields{"data": set.Data, "sampling": `{"draws": 2}`, "spec": `{"prior": {"roi_m": {"TV": {"family": "lognormal", "loc": 1, "scale": 0.2}}}}`,
		"calibration": fields{"experiments": []simulate.Experiment{set.LiftTest(1, 0.3)}, "custom_prior": fields{"family": "half_normal", "scale": 2}}})
	if got := r.Calibration.Channels[0].Prior; got != dist.LogNormal(1, 0.2) || got != r.Model.Prior["roi_m"].Named["TV"] {
		t.Errorf("the calibration says %v, and the model has %v", got, r.Model.Prior["roi_m"])
	}
}
