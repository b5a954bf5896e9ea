package study

import (
	"bytes"
	"maps"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/mmm/simulate"
	"reachmix/internal/num/dist"
	"reachmix/internal/wire"
)

// summaries is what a fit and a later analysis of it must agree on.
func summaries(t *testing.T, r *Result) string {
	t.Helper()
	report := r.Report
	report.Distribution, report.Diagnostics.Run = "", nil
	return encode(t, report)
}

func TestAFitComesBackFromItsDrawsAndItsSavedModel(t *testing.T) {
	withoutRevenue := small(2)
	withoutRevenue.Data.KPIType = "non_revenue"
	for name, request := range map[string]fields{
		"geo":        {"data": everyKind(3).Data, "spec": `{"knots": 4, "unique_sigma_for_each_geo": true, "saturation_spec": {"TV": "none"}}`},
		"national":   {"data": everyKind(1).Data, "spec": `{"enable_aks": true, "media_prior_type": "coefficient"}`},
		"no revenue": {"data": withoutRevenue.Data},
		"no effect":  {"data": small(2).Data, "spec": `{"prior": {"roi_m": {"TV": {"family": "deterministic", "loc": 0}}}}`},
	} {
		t.Run(name, func(t *testing.T) {
			request["output"] = `{"draws": true, "log_density": true, "response_curves": true, "saved_model": true}`
			fit := must(t, Fit, request.with(fields{"sampling": `{"chains": 2, "draws": 20, "warmup": 30}`}))
			if summaries(t, must(t, Analyze, request.with(fields{"draws": fit.Draws}))) != summaries(t, fit) {
				t.Error("the draws give another report")
			}
			again := must(t, Analyze, fields{"saved_model": fit.SavedModel, "output": request["output"]})
			if summaries(t, again) != summaries(t, fit) || encode(t, again.Warnings) != encode(t, fit.Warnings) {
				t.Errorf("the saved model gives another report, with %v for %v", again.Warnings, fit.Warnings)
			}
			if !bytes.Equal(again.SavedModel, fit.SavedModel) {
				t.Error("saving again gives another file")
			}
		})
	}
}

func priorDraws(t *testing.T) (request fields, whole *Result) {
	t.Helper()
	request = fields{"data": small(3).Data, "spec": `{"preset": "meridian", "knots": 3}`, "output": `{"draws": true, "log_density": true}`}
	return request, must(t, Prior, request.with(fields{"sampling": `{"draws": 6}`}))
}

func without(set *draws.Set, names ...string) *draws.Set {
	fewer := &draws.Set{Tensors: maps.Clone(set.Tensors)}
	for _, name := range names {
		delete(fewer.Tensors, name)
	}
	return fewer
}

func TestWhatDrawsLeaveOutIsDerived(t *testing.T) {
	request, whole := priorDraws(t)
	for _, c := range []struct {
		names    string
		logPrior bool
	}{
		{"mu_t tau_g slope_m beta_m beta_gm gamma_n gamma_gn gamma_gc", true},
		{"tau_g_excl_baseline beta_m", true},
		{"knot_values", false},
		{"roi_m eta_m beta_m beta_gm_dev gamma_c xi_n", false},
	} {
		r := must(t, Analyze, request.with(fields{"draws": without(whole.Draws, strings.Fields(c.names)...)}))
		near(t, "expected outcome", r.ExpectedOutcome.Mean, float64(whole.ExpectedOutcome.Mean), 1e-12)
		if (r.LogDensity.LogPrior != nil) != c.logPrior {
			t.Fatalf("without %s the log prior is %v", c.names, r.LogDensity.LogPrior)
		}
		if c.logPrior && encode(t, r.Draws) != encode(t, whole.Draws) {
			t.Errorf("%s are derived wrongly", c.names)
		}
	}
}

func TestDrawsWithoutAFingerprintHaveTheKnotsThatAllCellsChoose(t *testing.T) {
	data := everyKind(1).Data
	whole := must(t, Prior, fields{"data": data, "spec": `{"preset": "meridian", "enable_aks": true}`, "sampling": `{"draws": 2}`, "output": `{"draws": true}`})
	var lastPeriods []string
	rows := strings.Split(data.CSV, "\n")[1:]
	for _, row := range rows[len(rows)-12 : len(rows)-1] {
		lastPeriods = append(lastPeriods, regexp.MustCompile(`\d{4}-\d\d-\d\d`).FindString(row))
	}
	spec := fields{"enable_aks": true, "holdout": fields{"times": lastPeriods}}
	again := must(t, Analyze, fields{"data": data, "spec": encode(t, spec), "draws": &draws.Set{Tensors: whole.Draws.Tensors}})
	if !slices.Equal(again.Model.Knots, whole.Model.Knots) {
		t.Errorf("the knots are %v, and were %v", again.Model.Knots, whole.Model.Knots)
	}
}

func TestFaultyDrawsAreRefused(t *testing.T) {
	request, whole := priorDraws(t)
	refuses := func(request fields, set *draws.Set, pointer, words string) {
		t.Helper()
		_, err := try(t, Analyze, request.with(fields{"draws": set}))
		refused(t, err, fault.InvalidRequest, "/draws"+pointer, words)
	}
	for _, names := range []string{"knot_values mu_t", "tau_g tau_g_excl_baseline", "ec_m", "roi_m beta_gm", "gamma_gc_dev gamma_gc", "sigma"} {
		lacking := strings.Fields(names)
		refuses(request, without(whole.Draws, lacking...), "/"+lacking[0], "lack")
	}
	with := func(name string, tensor wire.Tensor) *draws.Set {
		set := without(whole.Draws)
		set.Tensors[name] = tensor
		return set
	}
	refuses(request, with("alpha_m", wire.NewTensor(1, 6, 3)), "/alpha_m", "[1 6 2]")
	refuses(request, with("alpha_rf", wire.NewTensor(1, 6, 1)), "/alpha_rf", "no parameter")
	refuses(request, &draws.Set{Fingerprint: whole.Draws.Fingerprint}, "", "no parameter")
	for name, value := range map[string]float64{"alpha_m": 1.5, "roi_m": -1, "eta_m": -1, "ec_m": math.NaN()} {
		tensor := wire.NewTensor(1, 6, 2)
		tensor.Values[7] = value
		refuses(request, with(name, tensor), "/"+name+"/0/3/1", "must be")
	}
	refuses(request.with(fields{"spec": `{"knots": 3, "max_lag": 7}`}), whole.Draws, "/fingerprint", "other")
	other := small(3).Data
	other.CSV = strings.TrimSpace(other.CSV) + "1"
	refuses(request.with(fields{"data": other}), whole.Draws, "/fingerprint", "other")
}

func TestTheFingerprintIgnoresHowAModelIsWritten(t *testing.T) {
	request, whole := priorDraws(t)
	data := small(3).Data
	rows := strings.Split(strings.TrimSpace(data.CSV), "\n")
	slices.Reverse(rows[1:])
	data.CSV = strings.Join(rows, "\r\n")
	must(t, Analyze, request.with(fields{"data": data, "draws": whole.Draws,
		"spec": `{"knots": [23, 0, 11], "max_lag": 8, "prior": {"eta_m": {"TV": {"family": "half_normal", "scale": 1}}}}`}))
}

func TestFaultyDrawsAreRefusedBeforeImpossibleData(t *testing.T) {
	request := fields{"data": tinyTable(varied, "controls")}.under(mmm.Meridian)
	set := must(t, Prior, request.with(fields{"sampling": `{"draws": 2}`, "output": `{"draws": true}`})).Draws
	negative := tinyTable(varied, "controls")
	negative["csv"] = strings.Replace(negative["csv"].(string), ",50,", ",-5000,", 1)
	outside := without(set)
	outside.Tensors["alpha_m"] = wire.Tensor{Shape: []int{1, 2, 1}, Values: []float64{0.5, 2}}
	for _, c := range []struct {
		change fields
		code   fault.Code
	}{
		{fields{"data": negative}, fault.ImpossibleData},
		{fields{"data": tinyTable(func(g, _ int) any { return g }, "controls")}, fault.ModelNotApplicable},
		{fields{"spec": `{"enable_aks": true}`}, fault.ModelNotApplicable},
	} {
		for pointer, faulty := range map[string]*draws.Set{"/ec_m": without(set, "ec_m"), "/alpha_m/0/1/0": outside, "/fingerprint": set} {
			_, err := try(t, Analyze, request.with(c.change).with(fields{"draws": faulty}))
			refused(t, err, fault.InvalidRequest, "/draws"+pointer, "")
		}
		_, err := try(t, Analyze, request.with(c.change).with(fields{"draws": without(set)}))
		refused(t, err, c.code, "/", "")
	}
}

func TestDrawsKeepTheKnotsThatWereChosenForThem(t *testing.T) {
	// These stand for the choice of another release.
	knots := []int{0, 1, 2, 23}
	request := fields{"data": small(3).Data, "spec": fields{"knots": knots}, "output": `{"draws": true}`}
	set := must(t, Prior, request.with(fields{"sampling": `{"draws": 2}`})).Draws
	listed := set.Fingerprint
	set.Fingerprint += ".0.1.2.23"
	must(t, Analyze, request.with(fields{"draws": set}))
	request["spec"] = `{"enable_aks": true}`
	if r := must(t, Analyze, request.with(fields{"draws": set})); !slices.Equal(r.Model.Knots, knots) || r.Draws.Fingerprint != set.Fingerprint {
		t.Errorf("knots %v, fingerprint %s", r.Model.Knots, r.Draws.Fingerprint)
	}
	for _, other := range []string{"", ".0.1.3.23", ".0.1.2.24", ".2.1.0.23", ".x"} {
		set.Fingerprint = listed + other
		_, err := try(t, Analyze, request.with(fields{"draws": set}))
		refused(t, err, fault.InvalidRequest, "/draws/fingerprint", "other")
	}
}

func TestTheFingerprintRestsOnExperimentsNotOnTheirResult(t *testing.T) {
	market := small(2)
	first, second := market.LiftTest(1, 0.3), market.LiftTest(0, 0.2)
	request := fields{"data": market.Data, "calibration": fields{"experiments": []simulate.Experiment{first, second}}}.under(mmm.Meridian)
	s, err := decode[Design](t, request).open(t.Context(), budget.Unlimited())
	check(t, err)
	fingerprint := s.Model.Fingerprint()
	if s.Model.Terms[1].Priors[mmm.Target] = dist.Gamma(3, 2); s.Model.Fingerprint() != fingerprint {
		t.Error("another result of the same experiments changes the fingerprint")
	}
	request["draws"] = must(t, Prior, request.with(fields{"sampling": `{"draws": 2}`, "output": `{"draws": true}`})).Draws
	first.Name = "renamed"
	must(t, Analyze, request.with(fields{"calibration": fields{"experiments": []simulate.Experiment{second, first}, "fit_method": "cross_entropy"}}))
	for _, other := range []fields{
		{"experiments": []simulate.Experiment{first}},
		{"experiments": []simulate.Experiment{market.LiftTest(1, 0.31), second}},
		{"experiments": []simulate.Experiment{first, second}, "fit_method": "moments"},
	} {
		_, err := try(t, Analyze, request.with(fields{"calibration": other}))
		refused(t, err, fault.InvalidRequest, "/draws/fingerprint", "other experiments")
	}
}

func read(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile("testdata/" + name)
	check(t, err)
	return content
}

// The files in testdata stand for what users have stored. Never write them again: add new ones beside them.
func TestWhatVersion1StoredStillOpens(t *testing.T) {
	var want []analysis.Channel
	check(t, json.Unmarshal(read(t, "v1-channels.json"), &want))
	var withDraws fields
	check(t, json.Unmarshal(read(t, "v1-draws.json"), &withDraws))
	for _, request := range []fields{{"saved_model": read(t, "v1.reachmix")}, withDraws} {
		r := must(t, Analyze, request)
		for i, channel := range want {
			near(t, channel.Name, r.Channels[i].IncrementalOutcome.Mean, float64(channel.IncrementalOutcome.Mean), 1e-9)
			near(t, channel.Name, r.Channels[i].PctOfContribution.CIHi, float64(channel.PctOfContribution.CIHi), 1e-9)
		}
	}
}

// These were fitted with no spec, so they hold only while version 1 implies the defaults of its day. The table of
// "slips" has a mistyped cell, an unfinished week, a geo that sums the others and a channel that does.
func TestVersion1KeepsItsOwnDefaults(t *testing.T) {
	for _, name := range []string{"v1-default-national", "v1-default-geo", "v1-default-slips"} {
		var want, withDraws, unsigned fields
		check(t, json.Unmarshal(read(t, name+"-reply.json"), &want))
		check(t, json.Unmarshal(read(t, name+"-draws.json"), &withDraws))
		check(t, json.Unmarshal(read(t, name+"-draws.json"), &unsigned))
		delete(unsigned["draws"].(map[string]any), "fingerprint")
		for form, request := range map[string]fields{"file": {"saved_model": read(t, name+".reachmix")}, "draws": withDraws, "no fingerprint": unsigned} {
			var got any
			check(t, json.Unmarshal([]byte(encode(t, must(t, Analyze, request.with(fields{"output": `{"log_density": true}`})))), &got))
			holds(t, name+" "+form, got, map[string]any(want))
		}
	}
}

// This model has geos, delays, an experiment, a drifting channel, and one of reach and frequency, under the defaults of its day.
func TestWhatVersion2StoredStillOpens(t *testing.T) {
	var want, withDraws fields
	check(t, json.Unmarshal(read(t, "v2-reply.json"), &want))
	check(t, json.Unmarshal(read(t, "v2-draws.json"), &withDraws))
	for form, request := range map[string]fields{"file": {"saved_model": read(t, "v2.reachmix")}, "draws": withDraws} {
		plans, err := Scenarios(t.Context(), budget.Unlimited(), decode[ScenariosRequest](t, request.with(fields{"future": `{"periods": 6}`, "scenarios": `[{}]`})))
		check(t, err)
		var got any
		check(t, json.Unmarshal([]byte(encode(t, fields{"analyze": must(t, Analyze, request.with(fields{"output": `{"log_density": true}`})), "scenarios": plans})), &got))
		holds(t, form, got, map[string]any(want))
	}
}

// holds checks that a reply has all of want, whatever a later release adds to it.
func holds(t *testing.T, at string, got, want any) {
	t.Helper()
	switch want := want.(type) {
	case map[string]any:
		for key, value := range want {
			holds(t, at+"/"+key, got.(map[string]any)[key], value)
		}
	case []any:
		for i, value := range want {
			holds(t, at+fault.Pointer(i), got.([]any)[i], value)
		}
	case float64:
		near(t, at, got.(float64), want, 1e-9)
	default:
		if got != want {
			t.Errorf("%s is %v, want %v", at, got, want)
		}
	}
}

func TestAVersion1FingerprintOfAKPIWithoutRevenueStillMatches(t *testing.T) {
	const csv = "time,kpi,tv,cost\n2025-01-06,1,1,1\n2025-01-13,3,2,1.5\n"
	data := fields{"csv": csv, "kpi_type": "non_revenue", "channels": []fields{{"name": "Télé", "spend": "cost", "impressions": "tv"}}}
	r := must(t, Prior, fields{"data": data, "spec": `{"preset": "meridian"}`, "sampling": `{"draws": 1}`, "output": `{"draws": true}`})
	r.Draws.Fingerprint = "1.5ab878385d9fd9fa1f7f626a444b3ce1"
	must(t, Analyze, fields{"data": data, "draws": r.Draws})
}

func TestStandardDrawsOutliveAChangeOfDefaultPriorsButNotOfStatedOnes(t *testing.T) {
	data := small(1).Data
	fingerprint := func(spec string, defaults mmm.Priors) string {
		design := decode[PriorRequest](t, fields{"data": data, "spec": spec}).Design
		design.Spec.DefaultPrior = defaults
		s, err := design.openToDraw(t.Context(), budget.Unlimited())
		check(t, err)
		return s.Model.Fingerprint()
	}
	today, other := fingerprint(`{}`, nil), dist.ForAll(dist.LogNormal(-3, 1))
	if later := fingerprint(`{}`, mmm.Priors{"allowance_m": other, "ec_m": other, "sigma": other, "drift_scale": other}); later != today {
		t.Errorf("other defaults turn %s into %s", today, later)
	}
	for _, name := range []string{"allowance_m", "ec_m", "delay_m", "sigma", "drift_scale"} {
		if fingerprint(`{"prior": {"`+name+`": {"family": "lognormal", "loc": -3, "scale": 1}}}`, nil) == today {
			t.Errorf("a prior on %s leaves the fingerprint as it was", name)
		}
	}
}
