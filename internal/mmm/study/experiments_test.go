package study

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"reachmix/internal/budget"
	"reachmix/internal/calib"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/allocate"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/experiments"
	"reachmix/internal/mmm/simulate"
	"reachmix/internal/num/dist"
)

func tested(tests ...fields) fields { return fields{"calibration": fields{"experiments": tests}} }

// plainMarket has two geos of one size, in which A spends 100 a week but for four dark ones from 2025-03-03, and B 100 or 300.
func plainMarket() fields {
	table := "time,geo,population,kpi,a,b\n"
	for week := range 20 {
		for g, geo := range []string{"East", "West"} {
			a := 100
			if week >= 8 && week < 12 {
				a = 0
			}
			date := time.Date(2025, time.January, 6+7*week, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
			table += fmt.Sprintf("%s,%s,1,%d,%d,%d\n", date, geo, 5000+10*((week+g)%2), a, 100+200*(week%2))
		}
	}
	return fields{"csv": table, "kpi_type": "revenue", "channels": []fields{{"name": "A", "spend": "a", "impressions": "a"}, {"name": "B", "spend": "b", "impressions": "b"}}}
}

// The model's counterfactual, against sums done by hand: A returns 900·x/(x + 1) a week in each geo, where x is its spend
// in hundreds, of which two thirds act at once and a third a week later. B returns twice its spend.
func TestATestIsComparedWithTheModelsCounterfactual(t *testing.T) {
	hill := func(x float64) float64 { return 900 * x / (x + 1) }
	const third = 1.0 / 3
	data := plainMarket()
	for name, c := range map[string]struct {
		test fields
		want float64
	}{
		"dark in the data, counted to its end": {fields{"measured_until": "2025-03-31"}, (hill(1) - hill(third) + 3*hill(1)) / 400},
		"with all the carry-over":              {fields{"measured_until": "2025-06-01"}, 4*hill(1)/400 + (hill(1)-hill(third)-hill(2*third))/400},
		"with most of it":                      {fields{}, (4*hill(1) - hill(third) + (hill(1)-hill(2*third))*0.75) / 400},
		"in one geo":                           {fields{"measured_until": "2025-03-31", "geos": []string{"West"}, "spend": 400}, (4*hill(1) - hill(third)) / 400},
		"in a tenth of the market":             {fields{"measured_until": "2025-03-31", "coverage": 0.1, "spend": 80}, (4*hill(1) - hill(third)) / 400},
		"more, at a higher level": {fields{"measured_until": "2025-03-31", "direction": "more", "spend": 1600, "incremental_spend": 800},
			(hill(2+third) - hill(4*third+third) + 3*(hill(3)-hill(2))) / 400},
		"from nothing":   {fields{"measured_until": "2025-03-31", "direction": "more", "spend": 0, "incremental_spend": 800}, (4*hill(1) - hill(third)) / 400},
		"half a week":    {fields{"start": "2025-01-20", "end": "2025-01-24", "measured_until": "2025-01-24", "spend": 800.0 / 7}, (hill(1) - hill(third+2*third*3/7)) / (400.0 / 7)},
		"after the data": {fields{"start": "2025-05-26", "end": "2025-06-23", "measured_until": "2025-06-23"}, (4*hill(1) - hill(third)) / 400},
		"jointly, with B": {fields{"channel": nil, "channels": []string{"B", "A"}, "start": "2025-01-20", "end": "2025-02-17", "measured_until": "2025-03-01", "spend": 2400},
			(5*hill(1) - hill(third) - hill(2*third) + 2*800) / 1200},
	} {
		test := fields{"channel": "A", "point_estimate": 2, "standard_error": 1, "spend": 800, "start": "2025-03-03", "end": "2025-03-31"}.with(c.test)
		s, err := decode[Design](t, tested(test).with(fields{"data": data, "spec": `{"max_lag": 1, "saturation_spec": {"B": "none"}}`})).open(t.Context(), budget.Unlimited())
		check(t, err)
		m, p := s.Model, s.Model.NewParams()
		for g := range 2 {
			p.Terms[0].Coef[g], p.Terms[1].Coef[g] = 900/m.Weight[g], 2*m.Terms[1].Median/m.Weight[g]
		}
		p.Terms[0].Alpha, p.Terms[0].EC, p.Terms[1].Alpha = 0.5, 1, 0.5
		near(t, name, m.Trials[0].NewEvaluator().Read(p).ROI, c.want, 1e-9)
	}
}

func TestATestWinsAClashEitherWayAndSurvivesSaving(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	set := simulate.Confounded()
	for channel, roi := range map[int]float64{search: set.Truth.Channels[search].ROI, tv: 2 * set.Truth.Channels[tv].ROI} {
		truth := set.Truth.Channels[channel]
		test := fields{"channel": truth.Name, "point_estimate": roi, "standard_error": roi / 20, "spend": truth.Spend / 4, "start": set.Times[60], "end": set.Times[86]}
		fit := must(t, Fit, tested(test).with(fields{"data": set.Data, "sampling": `{"chains": 2, "draws": 100}`, "output": `{"saved_model": true, "draws": true}`}))
		near(t, truth.Name, fit.Channels[channel].ROI.Mean, roi, 0.2)
		c := fit.Experiments[0]
		if c.Verdict != experiments.Clashes || !fit.Warnings.Has("experiment_clash") || !strings.Contains(c.Detail, fmt.Sprintf("the data alone would say %.3g", float64(c.DataAlone.Mean))) {
			t.Errorf("%+v", c)
		}
		for _, kept := range []fields{{"saved_model": fit.SavedModel}, tested(test.with(fields{"name": ""})).with(fields{"data": set.Data, "draws": fit.Draws})} {
			if again := must(t, Analyze, kept); encode(t, again.Experiments) != encode(t, fit.Experiments) || encode(t, again.Channels) != encode(t, fit.Channels) {
				t.Errorf("%s: the stored fit says something else", truth.Name)
			}
		}
		_, err := try(t, Analyze, tested(test.with(fields{"geos": []string{"East"}})).with(fields{"data": set.Data, "draws": fit.Draws}))
		refused(t, err, fault.InvalidRequest, "/draws/fingerprint", "other experiments")
	}
}

func TestThePeriodsThatShowATestAreLeftOut(t *testing.T) {
	// A is dark in both geos for four weeks of twenty, and B swings between 100 and 300.
	dark := fields{"channel": "A", "point_estimate": 2, "standard_error": 1, "spend": 800, "start": "2025-03-03", "end": "2025-03-31"}
	own := []int{8, 9, 10, 11, 12}
	for name, c := range map[string]struct {
		test, data, spec fields
		want             []int
	}{
		"dark in the data":         {want: own},
		"in one geo":               {test: fields{"geos": []string{"West"}, "spend": 400}, want: own},
		"from the middle of weeks": {test: fields{"start": "2025-03-05", "end": "2025-03-29", "spend": 700}, want: own[:4]},
		"not in the data":          {test: fields{"start": "2025-01-20", "end": "2025-02-17"}},
		"a small holdout":          {test: fields{"incremental_spend": 80}},
		"the data show the usual":  {test: fields{"direction": "more", "spend": 0, "incremental_spend": 800}},
		"a level that is common":   {test: fields{"channel": "B", "start": "2025-01-06", "end": "2025-01-13", "spend": 400, "incremental_spend": 200}},
		"after the data":           {test: fields{"start": "2025-05-26", "end": "2025-06-23"}},
		"told to keep all":         {data: fields{"exclude": []fields{}}},
		"with knots":               {spec: fields{"knots": 3}},
		"as Meridian":              {spec: fields{"preset": "meridian", "knots": 1}},
	} {
		request := tested(dark.with(c.test)).with(fields{"data": plainMarket().with(c.data), "spec": fields{}.with(c.spec)})
		s, err := decode[Design](t, request).open(t.Context(), budget.Unlimited())
		check(t, err)
		var left []int
		for period := range s.Model.T {
			if !s.Model.Trains(period * s.Model.G) {
				left = append(left, period)
			}
		}
		if !slices.Equal(left, c.want) {
			t.Errorf("%s: periods %v are left out", name, left)
		}
	}
	// The market has no noise, so sigma needs a floor.
	request := tested(dark).with(fields{"data": plainMarket(), "spec": `{"prior": {"sigma": {"family": "uniform", "low": 0.1, "high": 5}}}`})
	fit := must(t, Fit, request.with(fields{"sampling": quick, "output": `{"saved_model": true, "draws": true}`}))
	for _, kept := range []fields{{"saved_model": fit.SavedModel}, request.with(fields{"draws": fit.Draws})} {
		if again := must(t, Analyze, kept); encode(t, again.Fit) != encode(t, fit.Fit) || !strings.Contains(again.Experiments[0].Detail, "left out") {
			t.Errorf("the stored fit says %q", again.Experiments[0].Detail)
		}
	}
}

func TestAFutureDoesNotRepeatATest(t *testing.T) {
	dark := fields{"channel": "A", "point_estimate": 2, "standard_error": 1, "spend": 800, "start": "2025-03-03", "end": "2025-03-31"}
	for name, c := range map[string]struct {
		test fields
		// want is A's spend in East and West in the first dark week.
		want []float64
	}{
		"dark in the data":    {want: []float64{100, 100}},
		"from a higher level": {fields{"spend": 1000}, []float64{125, 125}},
		"in one geo":          {fields{"geos": []string{"West"}, "spend": 400}, []float64{0, 100}},
		"dark for no test":    {fields{"start": "2025-01-20", "end": "2025-02-17"}, []float64{0, 0}},
	} {
		s, err := decode[Design](t, tested(dark.with(c.test)).with(fields{"data": plainMarket()})).open(t.Context(), budget.Unlimited())
		check(t, err)
		future, err := decode[allocate.Future](t, fields{"periods": 2, "like": `"2025-03-03"`}).Load(t.Context(), budget.Unlimited(), s.Model)
		check(t, err)
		for g, want := range c.want {
			near(t, name+": spend", future.Channels[0].Spend[g], want, 1e-9)
			near(t, name+": impressions", future.Channels[0].Exposure[g], want, 1e-9)
			near(t, name+": the other channel", future.Channels[1].Spend[g], 100, 1e-9)
			near(t, name+": the data", s.Model.Data.Channels[0].Spend[16+g], 0, 0)
		}
	}
}

// Search follows demand closely and causes a tenth of what goes with it. Demand goes on while it is dark.
func TestTheBaselineGoesOnThroughATest(t *testing.T) {
	const weeks, from, to, roi = 104, 52, 60, 2
	random, table, spend := rand.New(rand.NewPCG(1, 2)), "time,kpi,search\n", 0.0
	date := func(week int) string {
		return time.Date(2024, time.January, 1+7*week, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	}
	for week := range weeks {
		demand := 1 + 0.08*random.NormFloat64()
		search := 500 * (3*demand - 2)
		if week >= from && week < to {
			search, spend = 0, spend+search
		}
		table += fmt.Sprintf("%s,%.0f,%.0f\n", date(week), 30000*demand+roi*search+300*random.NormFloat64(), search)
	}
	fit := must(t, Fit, tested(fields{"channel": "Search", "point_estimate": roi, "standard_error": 0.2, "spend": spend, "start": date(from), "end": date(to)}).with(fields{
		"data": fields{"csv": table, "kpi_type": "revenue", "channels": []fields{{"name": "Search", "spend": "search"}}}, "sampling": quick,
	}))
	for _, period := range fit.Fit.OverTime[from:to] {
		near(t, "the expected outcome of a dark week", period.Expected.Mean, 30000, 0.08)
	}
}

func TestTestsThatContradictEachOtherAreNamed(t *testing.T) {
	set := small(1)
	test := fields{"channel": "TV", "point_estimate": 1, "standard_error": 0.02, "spend": set.Truth.Channels[0].Spend / 3, "start": set.Times[4], "end": set.Times[12]}
	r := must(t, Fit, tested(test, test.with(fields{"point_estimate": 4})).with(fields{"data": set.Data, "sampling": quick}))
	if check := r.Review.Checks.ROIConsistency; check == nil || check.Status != analysis.NeedsReview {
		t.Errorf("the review's check is %+v", check)
	}
	if !r.Warnings.Has("experiments_disagree") || r.Experiments[0].Verdict != experiments.Overruled && r.Experiments[1].Verdict != experiments.Overruled {
		t.Errorf("%+v", r.Experiments)
	}
}

// Search truly adds about a twentieth to the sales of these weeks, and the data credit it with twice that.
func TestAPercentageGivenAsTheResultHoldsTheReviewBack(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	set := simulate.Confounded()
	truth := set.Truth.Channels[search]
	for estimate, slipped := range map[float64]bool{truth.ROI: false, truth.ROI / 3: false, 12: true, 0.06: true} {
		test := fields{"channel": "Search", "point_estimate": estimate, "standard_error": estimate / 6, "spend": truth.Spend / 4, "start": set.Times[60], "end": set.Times[86]}
		model := modelOf(t, tested(test).with(fields{"data": set.Data, "sampling": `{"chains": 2, "draws": 100}`}))
		r := must(t, Analyze, model)
		consistency := r.Review.Checks.ROIConsistency
		if doubted := consistency != nil && consistency.Status == analysis.NeedsReview; doubted != slipped || strings.Contains(r.Experiments[0].Detail, "stands for a lift of") != slipped {
			t.Errorf("%g: %s The review finds %+v", estimate, r.Experiments[0].Detail, consistency)
		}
		if plan := planOf(t, model.with(fields{"weeks": []int{2}})); encode(t, plan.Review) != encode(t, r.Review) || encode(t, plan.Experiments) != encode(t, r.Experiments) {
			t.Errorf("%g: a plan judges the test otherwise", estimate)
		}
	}
}

func TestTheStandardPresetReportsThePriorsInForce(t *testing.T) {
	set := everyKind(2)
	r := must(t, Prior, fields{"data": set.Data, "sampling": `{"draws": 2}`, "calibration": fields{
		"experiments":    []fields{{"channel": "Search", "kpi_type": "revenue", "point_estimate": 2, "standard_error": 1, "spend": 1000, "start": set.Times[2], "end": set.Times[6]}},
		"baseline_prior": fields{"family": "uniform", "low": -1, "high": 9},
	}})
	pooled, own := r.Calibration.Channels[0], r.Calibration.Channels[1]
	if pooled.Source != calib.Pooled || pooled.Prior != r.Model.Prior["roi_m"].Named["TV"] || own.Source != calib.Calibrated || own.Prior != dist.Uniform(0, 9) {
		t.Errorf("%+v and %+v", pooled, own)
	}
}

func TestSlipsInAnExperimentAreCaught(t *testing.T) {
	request := fields{"data": plainMarket(), "sampling": `{"draws": 1}`}
	test := fields{"channel": "A", "point_estimate": 2, "standard_error": 0.5, "spend": 800, "start": "2025-03-03", "end": "2025-03-31"}
	lift := fields{"point_estimate": nil, "standard_error": nil, "lift": -1600, "lift_interval": fields{"lower": -2000, "upper": -1200}, "confidence_level": 0.9, "incremental_spend": 800}
	const at = "/calibration/experiments/0"
	for _, c := range []struct {
		change         fields
		code           fault.Code
		pointer, words string
	}{
		{lift.with(fields{"lift_interval": fields{"lower": -3100, "upper": -100}}), fault.ModelNotApplicable, at + "/lift", "positive numbers"},
		{fields{"point_estimate": -2}, fault.ModelNotApplicable, at, "positive number"},
		{lift.with(fields{"confidence_level": 0.05}), fault.InvalidRequest, at + "/confidence_level", "0.95"},
		{lift.with(fields{"incremental_spend": -800, "direction": "more"}), fault.InvalidRequest, at + "/incremental_spend", "a cut"},
		{fields{"point_estimate": 1600}, fault.InvalidRequest, at + "/point_estimate", "per unit of spend"},
		{fields{"point_estimate": 150, "standard_error": 10}, fault.InvalidRequest, at, "no percentage"},
		{fields{"incremental_spend": 900}, fault.InvalidRequest, at + "/incremental_spend", `"more"`},
		{fields{"direction": "more"}, fault.InvalidRequest, at + "/incremental_spend", "required"},
		{fields{"geos": []string{"North"}}, fault.InvalidRequest, at + "/geos/0", "East"},
		{fields{"channels": []string{"A", "B"}}, fault.InvalidRequest, at + "/channel", "one of"},
		{fields{"channel": nil, "channels": []string{"A", "C"}}, fault.InvalidRequest, at + "/channels/1", "C"},
		{fields{"measured_until": "2025-03-30"}, fault.InvalidRequest, at + "/measured_until", "before its end"},
		{fields{"end": "2052-03-31"}, fault.InvalidRequest, at + "/end", "five years"},
		{fields{"standard_error": 1e-200}, fault.InvalidRequest, at, "units"},
	} {
		_, err := try(t, Prior, request.with(tested(test.with(c.change))))
		refused(t, err, c.code, c.pointer, c.words)
	}
	_, err := try(t, Prior, request.with(tested(test, test.with(fields{"name": "again"}))))
	refused(t, err, fault.InvalidRequest, "/calibration/experiments/1", "twice")
	_, err = try(t, Prior, request.with(tested(test.with(fields{"channel": nil, "channels": []string{"A", "B"}}))).under(mmm.Meridian))
	refused(t, err, fault.ModelNotApplicable, at+"/channels", "/v1/mmm/fit")

	must(t, Prior, request.with(tested(test.with(lift).with(fields{"incremental_spend": -800}))))
	for code, change := range map[string]fields{
		"implausible_scale":        {"point_estimate": 0.021, "standard_error": 0.006},
		"experiment_before_period": {"start": "2015-03-03", "end": "2015-03-31"},
		"experiment_after_period":  {"start": "2052-03-03", "end": "2052-03-31"},
		"experiment_level":         {"spend": 100},
	} {
		if r := must(t, Fit, request.with(tested(test.with(change))).with(fields{"sampling": `{"chains": 1, "warmup": 20, "draws": 4}`})); !r.Warnings.Has(code) {
			t.Errorf("%s is not among %v", code, r.Warnings)
		}
	}
}

func TestASlipDoesNotLockStoredDrawsOut(t *testing.T) {
	set := small(1)
	request := fields{"data": set.Data}.under(mmm.Meridian)
	draws := must(t, Prior, request.with(fields{"sampling": `{"draws": 2}`, "output": `{"draws": true}`})).Draws
	draws.Fingerprint = ""
	test := set.LiftTest(1, 0.3)
	test.ConfidenceLevel = 0.05
	must(t, Analyze, request.with(fields{"draws": draws, "calibration": fields{"experiments": []simulate.Experiment{test, test}}}))
}

func TestPlansAndForecastsUseADriftingChannelsLatestStrength(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under emulation")
	}
	market := simulate.NewMarket(simulate.MarketOptions{Seed: 4, Periods: 156, Adjust: func(m *simulate.Traits) {
		*m = simulate.Traits{Demand: 0.005, DemandDays: 30, Noise: 0.01, MediaShare: 0.4, Channels: m.Channels[:2]}
		m.Channels[tv].Fade, m.Channels[tv].Weight, m.Channels[tv].ROI, m.Channels[tv].LagDays = 0.7, 3, 3, 5
	}})
	if steady := must(t, Fit, fields{"data": market.Data, "sampling": quick}).Review; !strings.Contains(steady.Checks.Steadiness.Advice, `spec.drifting: ["TV"]`) {
		t.Errorf("the review of a steady model finds %+v", steady.Checks.Steadiness)
	}
	model := modelOf(t, fields{"data": market.Data, "spec": `{"drifting": ["TV"]}`})
	r := must(t, Analyze, model)
	strength := r.Drifting[0]
	near(t, "the latest strength", strength.Latest.Mean, 0.3/0.65, 0.2)
	planned := func(more fields) float64 {
		best, err := Optimize(t.Context(), budget.Unlimited(), decode[OptimizeRequest](t, model.with(more)))
		check(t, err)
		return float64(best.Initial.Channels[tv].IncrementalOutcome.Mean)
	}
	early := planned(fields{"selection": fields{"start": market.Times[10], "end": market.Times[49]}})
	near(t, "early media", early, market.Effect(tv, 10, 70, nil)-market.Effect(tv, 10, 70, during(10, 50, 0)), 0.15)
	near(t, "the same media next year", planned(fields{"future": fields{"periods": 40, "like": market.Times[10]}}), early*float64(strength.Latest.Mean/strength.OverTime[30].Mean), 0.1)
	forecast, err := Forecast(t.Context(), budget.Unlimited(), decode[ForecastRequest](t, model.with(fields{"future": fields{"periods": 40, "like": market.Times[10]}})))
	check(t, err)
	if media := float64(forecast.Total.Mean - forecast.TotalBaseline.Mean); !(media < early) || !(strength.ProbabilityFell > 0.99) {
		t.Errorf("media are forecast to add %.0f, where TV alone added %.0f; it fell with a chance of %v", media, early, strength.ProbabilityFell)
	}
	for spec, pointer := range map[string]string{`{"drifting": ["Print"]}`: "/spec/drifting/0", `{"drifting": ["TV"], "preset": "meridian"}`: "/spec/drifting"} {
		_, err := try(t, Prior, fields{"data": market.Data, "spec": spec})
		refused(t, err, fault.InvalidRequest, pointer, "")
	}
}
