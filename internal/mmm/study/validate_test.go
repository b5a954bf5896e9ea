package study

import (
	"math"
	"slices"
	"testing"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
)

func toValidate(t *testing.T, request fields) fields {
	t.Helper()
	return fields{"saved_model": must(t, Fit, fields{"sampling": `{"draws": 200}`, "output": `{"saved_model": true}`}.with(request)).SavedModel}
}

func validated(t *testing.T, request fields) *ValidateResult {
	t.Helper()
	result, err := Validate(t.Context(), budget.Unlimited(), decode[ValidateRequest](t, request))
	check(t, err)
	return result
}

// listener keeps the progress that it is told.
type listener struct {
	budget.Alone
	phases *[]string
}

func (l listener) Progress(phase string, _, _ int) { *l.phases = append(*l.phases, phase) }

func TestPlainDataSurviveValidation(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	s, phases := newShop(), new([]string)
	b := budget.New(budget.Unlimited().Limits(), listener{phases: phases})
	v, err := Validate(t.Context(), b, decode[ValidateRequest](t, toValidate(t, s.request())))
	check(t, err)
	if v.Status != analysis.Pass || len(v.Checks()) != 4 || len(v.Warnings) > 0 || !slices.Equal(*phases, slices.Repeat([]string{"refits"}, v.Refits+1)) {
		t.Fatalf("%s with the progress %v: %s %v", v.Status, *phases, v.Summary, v.Warnings)
	}
	for i, want := range []analysis.Evidence{analysis.Measured, analysis.Measured, analysis.FromPrior} {
		if c := v.Channels[i]; c.Evidence != want || want == analysis.Measured && !(math.Abs(float64(c.Recovered)-1) < 0.3) {
			t.Errorf("%s", encode(t, c))
		}
	}
	if p := v.Placebo; p.Copies != "TV" || !(p.Ratio < 0.15) {
		t.Errorf("the placebo: %s", encode(t, p))
	}
	var missed, total float64
	for week := 78; week < 104; week++ {
		missed, total = missed+math.Abs(s.columns["kpi"][week]-s.columns["kpi"][week-52]), total+s.columns["kpi"][week]
	}
	near(t, "the naive error", v.Backtest.NaiveWMAPE, missed/total, 1e-6)
	if b := v.Backtest; len(b.Origins) != 2 || b.Origins[0].Time.String() != s.dates[77] || !(b.WMAPE < 0.03) || !(b.Coverage > 0.75) {
		t.Errorf("%d origins from %v: %+v", len(b.Origins), b.Origins[0].Time, b.Errors)
	}
}

func TestABacktestKnowsNothingOfWhatFollows(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	settings := fields{"validation": `{"tests": ["backtest"], "origins": 1, "horizon": 20}`}
	kpi := newShop().columns["kpi"]
	jumped := newShop().set("kpi", func(w int) float64 { return kpi[w] * (1 + float64(w/84)) })
	a, b := validated(t, toValidate(t, newShop().request()).with(settings)), validated(t, toValidate(t, jumped.request()).with(settings))
	first, second := a.Backtest.Origins[0], b.Backtest.Origins[0]
	if first.OverTime[19].Forecast != second.OverTime[19].Forecast || !slices.Equal(first.Channels, second.Channels) {
		t.Errorf("later sales move a forecast from %v to %v", first.OverTime[19], second.OverTime[19])
	}
	if a.Refits != 1 || a.Backtest.Status != analysis.Pass || b.Backtest.Status != analysis.NeedsReview || b.Status == analysis.Pass {
		t.Errorf("after %d refits: %s, and with a jump: %s", a.Refits, a.Backtest.Finding, b.Backtest.Finding)
	}
}

func TestABacktestLeavesOutWhatHadNotBegun(t *testing.T) {
	s := newShop().set("Other", func(w int) float64 { return float64(w/95) * float64(w%3) * 300 })
	v := validated(t, toValidate(t, s.request().with(fields{"spec": fields{
		"knots": 5, "drifting": []string{"Other"}, "holdout": fields{"times": s.dates[100:102]}, "prior": fields{"roi_m": fields{"Other": fields{"low": 1, "high": 3}}},
	}})).with(fields{"validation": `{"tests": ["backtest"], "origins": 2, "horizon": 5}`}))
	if origins := v.Backtest.Origins; len(origins) != 2 || len(origins[0].Channels) != 3 || len(origins[1].Channels) != 4 {
		t.Errorf("%v: %s", v.Warnings, encode(t, origins))
	}
}

func TestValidationFindsWhatAFitTakesForGranted(t *testing.T) {
	// Spend and sales both climb, and a flat baseline gives the spend the credit.
	kpi := newShop().columns["kpi"]
	s := newShop().set("Other", func(w int) float64 { return 500 + 10*float64(w) }).set("kpi", func(w int) float64 { return kpi[w] + 30*float64(w) })
	v := validated(t, toValidate(t, s.request().with(fields{"spec": `{"preset": "meridian"}`})).with(fields{"validation": `{"tests": ["sensitivity"]}`}))
	if before, after := v.Review.Channels[3], v.Channels[3]; before.Evidence != analysis.Measured || after.Evidence != analysis.Uncertain || v.Channels[0].Evidence != analysis.Measured {
		t.Errorf("from %s to %s", encode(t, before), encode(t, v.Channels))
	}
}

func TestEveryKindOfModelIsValidated(t *testing.T) {
	if testing.Short() {
		t.Skip("it makes 6 fits of a geo model")
	}
	v := validated(t, toValidate(t, fields{"data": everyKind(2).Data, "sampling": `{"draws": 20}`}).
		with(fields{"validation": `{"tests": ["backtest", "placebo", "recovery"], "origins": 1}`}))
	if len(v.Checks()) != 3 || v.Warnings.Has("refit_skipped") || len(v.Channels) != 3 || !math.IsNaN(float64(v.Backtest.NaiveWMAPE)) {
		t.Errorf("%d tests: %v", len(v.Checks()), v.Warnings)
	}
}

func TestValidationRefusesWhatItCannotDo(t *testing.T) {
	request := toValidate(t, newShop().request().with(fields{"sampling": `{"draws": 10}`}))
	run := func(b *budget.Budget, request fields) error {
		_, err := Validate(t.Context(), b, decode[ValidateRequest](t, request))
		return err
	}
	refused(t, run(budget.Unlimited(), fields{}), fault.InvalidRequest, "/saved_model", "format=model")
	refused(t, run(budget.Unlimited(), request.with(fields{"validation": `{"origins": 8, "horizon": 13}`})), fault.InvalidRequest, "/validation/origins", "104 periods")
	if err := run(budget.New(budget.Limits{MaxTableCells: 1e9, MaxWork: 5e7}, budget.Alone{}), request); fault.CodeOf(err) != fault.BudgetExceeded {
		t.Errorf("a small budget gives %v", err)
	}
}

func TestReweighedDrawsAgreeWithAFitUnderTheOtherPrior(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	kpi := newShop().columns["kpi"]
	noisy := newShop().set("kpi", func(w int) float64 { return kpi[w] + 20_000 + 8000*math.Sin(float64(w*w)) }).request().with(fields{"sampling": `{"draws": 8000}`})
	fit := must(t, Fit, noisy.under(mmm.Meridian))
	v := validated(t, fields{"saved_model": fit.SavedModel, "validation": `{"tests": ["sensitivity"]}`})
	for i, factor := range []float64{0.5, 2} {
		prior := fields{"roi_m": fields{"family": "lognormal", "loc": 0.2 + math.Log(factor), "scale": 0.9}}
		for c, want := range must(t, Fit, noisy.with(fields{"spec": fields{"prior": prior}}).under(mmm.Meridian)).Channels {
			got := v.Sensitivity.Variants[i].Channels[c].ROI
			near(t, "the mean ROI", got.Mean, float64(want.ROI.Mean), 0.15)
			near(t, "its lower end", got.CILo, float64(want.ROI.CILo), 0.25)
		}
	}
}

func TestADepthBoundsTheWorkOfACrawlingFit(t *testing.T) {
	gradients := func(depth int) int {
		// Without a warm-up the paths are long.
		request := decode[FitRequest](t, newShop().request().with(fields{"sampling": `{"chains": 1, "warmup": 0, "draws": 30}`, "output": `{}`}))
		request.Sampling.Depth = depth
		r, err := Fit(t.Context(), budget.Unlimited(), request)
		check(t, err)
		return r.Diagnostics.GradientEvaluations
	}
	if free, held := gradients(0), gradients(2); 2*held > free {
		t.Errorf("%d gradients at a depth of 2, and %d at any", held, free)
	}
}
