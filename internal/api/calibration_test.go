package api

import (
	"fmt"
	"maps"
	"math"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"reachmix/internal/mmm/simulate"
	"reachmix/internal/num/numtest"
)

const calibrationPath = "/v1/calibration/priors"

// calibrationOf is a working request with one experiment on Search, after merging in changes to each. A null removes.
func calibrationOf(t testing.TB, requestChanges, experimentChanges string) map[string]any {
	t.Helper()
	merged := func(base, changes string) map[string]any {
		object := parsed[map[string]any](t, []byte(base))
		maps.Copy(object, parsed[map[string]any](t, []byte("{"+changes+"}")))
		maps.DeleteFunc(object, func(_ string, value any) bool { return value == nil })
		return object
	}
	request := merged(`{"totals": {"start": "2024-01-01", "end": "2025-12-22",
		"channels": [{"name": "Search", "spend": 1e6}, {"name": "TV", "spend": 0}]}}`, requestChanges)
	request["experiments"] = []any{merged(`{"channel": "Search", "point_estimate": 2, "standard_error": 0.5, "spend": 40000,
		"start": "2025-09-01", "end": "2025-09-29"}`, experimentChanges)}
	return request
}

const (
	inLiftForm = `"point_estimate": null, "standard_error": null, "confidence_level": 0.95, "incremental_spend": 1000, `
	inGeoXForm = `"point_estimate": null, "standard_error": null, "spend": null, "start": null, "end": null, `
	geoXCell   = `{"icpd": {"point_estimate": 2, "standard_deviation": 0.5}, "descriptive_metrics": {"estimated_bau_spend": 40000}}`
	conversion = `"totals": {"start": "2024-01-01", "end": "2025-12-22", "kpi_type": "non_revenue", "revenue_per_kpi": 4,
		"channels": [{"name": "Search", "spend": 1e6}]}`
)

func TestEveryFormOfAnExperimentGivesTheSamePrior(t *testing.T) {
	s := newServer(t)
	shape := func(requestChanges, experimentChanges string) float64 {
		reply := answer(t, s, calibrationPath, calibrationOf(t, requestChanges, experimentChanges))
		return dig(reply, "prior", "roi_m", "Search", "concentration").(float64) + dig(reply, "prior", "roi_m", "Search", "rate").(float64)
	}
	want := shape("", "")
	for _, form := range [][2]string{
		{"", inLiftForm + `"lift": 2000, "lift_interval": {"lower": 1020.018007729973, "upper": 2979.981992270027}`},
		{"", inGeoXForm + `"geox": {"extra": [1], "results": {"a/b": ` + geoXCell + `}, "analysis_config": {"design": null,
			"analysis_start_date": "2025-09-01T23:30:00-08:00", "analysis_end_date": "2025-09-29 00:00:00"}}`},
		{"", inGeoXForm + `"cell": "b", "geox": {"results": {"a": {"icpd": null}, "b": ` + geoXCell + `}, "analysis_config": {
			"analysis_start_date": "2025-09-01", "analysis_end_date": "2025-09-23", "design": {"design_config": {"time_granularity": "WEEKLY"}}}}`},
		{"", `"kpi_type": "non_revenue", "revenue_per_kpi": 10, "point_estimate": 0.2, "standard_error": 0.05`},
		{conversion, `"kpi_type": "non_revenue", "point_estimate": 0.5, "standard_error": 0.125`},
		{conversion, `"kpi_type": "revenue"`},
	} {
		if got := shape(form[0], form[1]); !numtest.Near(got/want, 1, 1e-9) {
			t.Errorf("%s: got %v, want %v", form, got, want)
		}
	}
}

func TestCalibrationRefusalsPointAtTheirCause(t *testing.T) {
	s := newServer(t)
	for _, c := range []struct{ request, experiment, pointer, says string }{
		{`"totals": null`, "", "/totals", "data"},
		{`"totals": {"start": "2025-01-06", "end": "2024-01-01", "channels": [{"name": "A", "spend": 1}]}`, "", "/totals/start", "2025-01-06"},
		{`"totals": {"start": "2024-01-01", "end": "2024-01-01", "channels": [{"name": "A", "spend": 1}, {"name": "A", "spend": 1, "type": "rf"}]}`, "", "/totals/channels/1/name", "A"},
		{`"totals": {"start": "2024-01-01", "end": "2024-01-01", "revenue_per_kpi": 2, "channels": [{"name": "A", "spend": 1}]}`, "", "/totals/revenue_per_kpi", "non_revenue"},
		{`"alpha": {"a/b": 0.5}`, "", "/alpha/a~1b", "Search"},
		{`"adstock_decay_spec": {"Radio": "binomial"}`, "", "/adstock_decay_spec/Radio", "Radio"},
		{`"custom_prior": {"Radio": {"family": "half_normal", "scale": 1}}`, "", "/custom_prior/Radio", "Radio"},
		{`"custom_prior": {"TV": {"family": "uniform", "low": 2, "high": 1}}`, "", "/custom_prior/TV/high", "low"},
		{`"custom_prior": {"family": "lognormal", "loc": 0, "scale": -1}`, "", "/custom_prior/scale", "above 0"},
		{`"custom_prior": {"family": "gamma", "concentration": 2}`, "", "/custom_prior/rate", "required"},
		{`"custom_prior": {"family": "gamma"}`, "", "/custom_prior/concentration", "required"},
		{`"custom_prior": {"family": "normal", "loc": 0, "scale": 1, "shift": 1}`, "", "/custom_prior/shift", "unknown"},
		{`"custom_prior": {"family": "weibull", "scale": 1}`, "", "/custom_prior/family", "truncated_normal"},
		{`"custom_prior": {"TV": {"family": "weibull"}}`, "", "/custom_prior/TV/family", "truncated_normal"},
		{`"baseline_prior": {"family": "deterministic", "loc": 1}`, "", "/baseline_prior", "deterministic"},
		{`"baseline_prior": {"Search": {"family": "deterministic", "loc": 1}}`, "", "/baseline_prior/Search", "Search"},
		{"", `"channel": "TV"`, "/experiments/0", "TV"},
		{"", `"standard_error": -1`, "/experiments/0/standard_error", "Search"},
		{"", `"standard_error": null`, "/experiments/0/standard_error", "Search"},
		{"", `"spend": 0`, "/experiments/0/spend", "Search"},
		{"", `"end": "2025-02-30"`, "/experiments/0/end", "2025-02-30"},
		{"", `"cell": "a"`, "/experiments/0/cell", "geox"},
		{"", `"point_estimate_adjustment": -2`, "/experiments/0/point_estimate_adjustment", "Search"},
		{"", `"point_estimate": 1.7e308`, "/experiments/0", "too large"},
		{"", `"point_estimate": -0.9, "standard_error_adjustment": -0.9`, "/experiments/0", "adjusted"},
		{conversion, "", "/experiments/0/kpi_type", "Search"},
		{"", `"lift": 3`, "/experiments/0/point_estimate", "not both"},
		{"", inLiftForm + `"lift": 3`, "/experiments/0/lift_interval", "required"},
		{"", inLiftForm + `"lift": 3, "lift_interval": {"lower": 4, "upper": 2}`, "/experiments/0/lift_interval", "below"},
		{"", inLiftForm + `"lift": 300, "lift_interval": {"lower": 0.02, "upper": 0.04}`, "/experiments/0/lift", "outside"},
		{"", `"geox": {}`, "/experiments/0/point_estimate", "geox"},
		{"", inGeoXForm + `"geox": {"results": {}}`, "/experiments/0/geox/results", "cell"},
		{"", inGeoXForm + `"cell": "z", "geox": {"results": {"a": {}}}`, "/experiments/0/cell", "z"},
		{"", inGeoXForm + `"geox": {"results": {"a": {"icpd": null}}}`, "/experiments/0/geox/results/a/icpd/point_estimate", "icpd"},
		{"", inGeoXForm + `"geox": {"results": {"a": {"icpd": {"point_estimate": 1, "standard_deviation": 1}}}}`,
			"/experiments/0/geox/results/a/descriptive_metrics/estimated_bau_spend", "estimated_bau_spend"},
		{"", inGeoXForm + `"geox": {"results": {"a": ` + geoXCell + `}}`, "/experiments/0/geox/analysis_config/analysis_start_date", "Search"},
	} {
		reply := call(t, s, http.MethodPost, calibrationPath, calibrationOf(t, c.request, c.experiment))
		problem := parsed[any](t, reply.Body.Bytes())
		if reply.Code != http.StatusUnprocessableEntity || dig(problem, "errors", "0", "pointer") != c.pointer ||
			!strings.Contains(fmt.Sprint(dig(problem, "detail")), c.says) {
			t.Errorf("%s%s: want a 422 at %s that says %q, got %.400s", c.request, c.experiment, c.pointer, c.says, reply.Body)
		}
	}
}

func TestCalibrationWarnsOnlyWithCause(t *testing.T) {
	s := newServer(t)
	for _, c := range []struct{ request, experiment, want string }{
		{"", "", ""},
		{`"custom_prior": {"family": "half_normal", "scale": 1}, "baseline_prior": {"family": "half_normal", "scale": 5}`, "", ""},
		{`"max_lag": 9223372036854775808`, "", ""},
		{`"max_lag": 1e9, "adstock_decay_spec": "binomial", "alpha": 1e-9`, "", ""},
		{"", `"end": "2025-09-05"`, ""},
		{"", `"end": "2025-09-04"`, "short_experiment"},
		{"", `"end": "2025-12-28"`, ""},
		{"", `"end": "2025-12-29"`, "experiment_after_period"},
		{"", `"revenue_per_kpi": 3`, "ignored_input"},
		{`"custom_prior": {"family": "uniform", "low": -1, "high": 3}`, "", "negative_support"},
	} {
		var codes []string
		for _, warning := range answer(t, s, calibrationPath, calibrationOf(t, c.request, c.experiment))["warnings"].([]any) {
			codes = append(codes, dig(warning, "code").(string))
		}
		if !slices.Equal(codes, strings.Fields(c.want)) {
			t.Errorf("%s%s: warnings %v, want %q", c.request, c.experiment, codes, c.want)
		}
	}
}

func TestCalibrationReducesDataToTotals(t *testing.T) {
	s := newServer(t)
	set := simulate.New(simulate.Options{Geos: 3, Lag: 4, Media: 1, RF: 1, Organic: 1})
	experiments := []any{set.LiftTest(0, 0.3), set.LiftTest(1, 0.3)}
	fromData := answer(t, s, calibrationPath, map[string]any{"data": set.Data, "experiments": experiments})
	fromTotals := answer(t, s, calibrationPath, map[string]any{"experiments": experiments, "totals": map[string]any{
		"start": "2024-01-01", "end": "2025-12-22", "channels": []map[string]any{
			{"name": "Video", "spend": set.Truth.Channels[1].Spend, "type": "rf"}, {"name": "TV", "spend": set.Truth.Channels[0].Spend},
		},
	}})
	if !reflect.DeepEqual(fromData, fromTotals) {
		t.Errorf("from data:\n%v\nfrom totals:\n%v", fromData, fromTotals)
	}
	reply := call(t, s, http.MethodPost, calibrationPath, map[string]any{"data": set.Data, "alpha": map[string]any{"Newsletter": 0.2}})
	if reply.Code != http.StatusUnprocessableEntity || !strings.Contains(reply.Body.String(), "organic") {
		t.Errorf("an organic channel got %.300s", reply.Body)
	}
}

func BenchmarkCalibration(b *testing.B) {
	s := newServer(b)
	for _, size := range []struct {
		name                  string
		channels, experiments int
		settings              string
	}{
		{"small", 3, 2, ""},
		{"large", 40, 200, `"baseline_prior": {"family": "lognormal", "loc": 0.2, "scale": 0.9}`},
		{"curves", 40, 200, `"baseline_prior": {"family": "gamma", "concentration": 2, "rate": 1}, "output": {"curves": true}`},
		{"huge", 400, 2000, `"baseline_prior": {"family": "lognormal", "loc": 0.2, "scale": 0.9}`},
	} {
		var channels, experiments []any
		for i := range size.channels {
			channels = append(channels, map[string]any{"name": fmt.Sprint("Channel", i), "spend": 1e6 + 1e4*float64(i)})
		}
		for i := range size.experiments {
			experiments = append(experiments, map[string]any{
				"channel": fmt.Sprint("Channel", i/5), "point_estimate": 1.5 + math.Sin(float64(i))/2, "standard_error": 0.4,
				"spend": 30000 + 10*i, "start": "2025-03-03", "end": "2025-04-14",
			})
		}
		request := calibrationOf(b, size.settings, "")
		request["experiments"], request["totals"].(map[string]any)["channels"] = experiments, channels
		body := bodyBytes(b, request)
		b.Run(size.name, func(b *testing.B) {
			for b.Loop() {
				if reply := call(b, s, http.MethodPost, calibrationPath, body); reply.Code != http.StatusOK {
					b.Fatal(reply.Body)
				}
			}
		})
	}
}
