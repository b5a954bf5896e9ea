package study

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/budget"
	"reachmix/internal/data/calendar"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/simulate"
	"reachmix/internal/num"
	"reachmix/internal/num/numtest"
)

func TestNoStandardDrawHasANegativeBaseline(t *testing.T) {
	greedy := fields{"prior": fields{"roi_m": fields{"family": "lognormal", "loc": 3.2, "scale": 0.05}, "allowance_m": smallAllowance}}
	for _, geos := range []int{1, 3} {
		request := fields{"data": small(geos).Data, "sampling": quick}
		if r := must(t, Prior, request); !(r.Baseline.MinOutcome >= 0) {
			t.Errorf("%d geos: a prior draw has the baseline %v", geos, r.Baseline.MinOutcome)
		}
		if r := must(t, Fit, request.with(fields{"spec": greedy})); !(r.Baseline.MinOutcome >= 0) || !r.Warnings.Has("baseline_constraint_binds") {
			t.Errorf("%d geos: the least baseline is %v, with the warnings %v", geos, r.Baseline.MinOutcome, r.Warnings)
		}
		for _, run := range []fields{request, request.with(fields{"spec": greedy})} {
			spec, _ := run["spec"].(fields)
			free := run.with(fields{"spec": fields{"allows_negative_aggregate_baseline": true}.with(spec)})
			if r := must(t, Prior, free); !(r.NegativeBaselineProbability > 0) {
				t.Error("the prior needs no constraint, so this tests nothing")
			}
		}
	}
}

// rewritten changes one column of a table, row by row.
func rewritten(block simulate.Block, column string, change func(date string, value float64) float64) simulate.Block {
	rows := strings.Split(strings.TrimSpace(block.CSV), "\n")
	at := slices.Index(strings.Split(rows[0], ","), column)
	for i, row := range rows[1:] {
		var value float64
		cells := strings.Split(row, ",")
		_, _ = fmt.Sscan(cells[at], &value)
		cells[at] = fmt.Sprintf("%.0f", change(cells[0], value))
		rows[i+1] = strings.Join(cells, ",")
	}
	block.CSV = strings.Join(rows, "\n")
	return block
}

func TestHeldOutSalesInformNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	for _, geos := range []int{1, 3} {
		set := simulate.New(simulate.Options{Seed: 4, Geos: geos, Periods: 40, Media: 2, Organic: 1, Controls: 1, Treatments: 1})
		heldOut := append(slices.Clone(set.Times[34:]), set.Times[10])
		other := rewritten(set.Data, "revenue", func(date string, sales float64) float64 {
			if slices.Contains(heldOut, date) {
				return 1.7 * sales
			}
			return sales
		})
		for _, spec := range []fields{{}, {"enable_aks": true}} {
			request := fields{"spec": spec.with(fields{"holdout": fields{"times": heldOut}}), "sampling": `{"chains": 1, "warmup": 30, "draws": 10}`}
			a, b := must(t, Fit, request.with(fields{"data": set.Data})), must(t, Fit, request.with(fields{"data": other}))
			for i := range a.Channels {
				b.Channels[i].Grade = a.Channels[i].Grade // the review does judge by them
			}
			if encode(t, a.Parameters) != encode(t, b.Parameters) || encode(t, a.Channels) != encode(t, b.Channels) {
				t.Errorf("%d geos, %v: held-out sales change the fit", geos, spec)
			}
		}
		_, err := try(t, Fit, fields{"data": set.Data, "spec": fields{"knots": []int{0, 20, 33, 39}, "holdout": fields{"times": heldOut}}})
		refused(t, err, fault.ModelNotApplicable, "/spec/knots", "period 39")
	}
}

func TestTheDriftDoesNotFlatterTheFit(t *testing.T) {
	market := simulate.NewMarket(simulate.MarketOptions{Seed: 1, Periods: 150, Adjust: func(m *simulate.Traits) {
		*m = simulate.Traits{Demand: 0.2, DemandDays: 40, Noise: 0.005, MediaShare: 0.001, Channels: m.Channels[:1]}
	}})
	r := must(t, Fit, fields{"data": market.Data, "sampling": quick})
	var actual, expected, explained []float64
	for _, period := range r.Fit.OverTime {
		actual, expected, explained = append(actual, period.Actual), append(expected, float64(period.Expected.Mean)), append(explained, float64(period.Explained))
	}
	near(t, "R²", r.Fit.National.RSquared, stat.RSquaredFrom(explained, actual, nil), 1e-9)
	if with := stat.RSquaredFrom(expected, actual, nil); !(with > 0.9 && r.Fit.National.RSquared < 0.6) {
		t.Errorf("R² is %v, and %v with the drift", r.Fit.National.RSquared, with)
	}
}

func TestTheBaselinesPartsAddUp(t *testing.T) {
	for _, spec := range []string{`{}`, `{"preset": "meridian"}`, `{"knots": 3}`} {
		set := everyKind(3)
		r := must(t, Prior, fields{"data": set.Data, "spec": spec, "sampling": `{"draws": 8}`, "selection": fields{"start": set.Times[2], "selected_geos": []string{"East"}}})
		var total num.Float
		for _, part := range r.Baseline.Parts {
			total += part.Outcome
		}
		near(t, spec, total, float64(r.Baseline.Outcome.Mean), 1e-9)
	}
	// The allowance is what the other parts leave, and is measured from its mean, so it tests them.
	r := must(t, Prior, fields{"data": small(3).Data, "sampling": `{"draws": 8}`})
	allowance := partOf(r, "allowance")
	if swing := slices.Max(allowance.OverTime); !(swing > 0 && math.Abs(float64(allowance.Outcome)) < 1e-6*float64(swing)) {
		t.Errorf("the allowance sums to %v, and reaches %v", allowance.Outcome, swing)
	}
}

func partOf(r *Result, name string) analysis.BaselinePart {
	return r.Baseline.Parts[slices.IndexFunc(r.Baseline.Parts, func(part analysis.BaselinePart) bool { return part.Name == name })]
}

func TestHolidaysAndEventsAreFoundAndForecast(t *testing.T) {
	set := simulate.New(simulate.Options{Seed: 3, Periods: 120, Media: 2}) // from 2024-01-01, to 2026-04-13
	// The weeks of 14 July 2024 and 2025, and of three sales.
	lifted := []string{"2024-07-08", "2025-07-14", "2024-03-04", "2024-10-07", "2025-09-08"}
	const lift = 4e5
	data := rewritten(set.Data, "revenue", func(date string, sales float64) float64 {
		if slices.Contains(lifted, date) {
			return sales + lift
		}
		return sales
	})
	r := must(t, Fit, fields{"data": data, "sampling": quick, "output": `{"saved_model": true}`,
		"spec": `{"holidays": "fr", "events": [{"name": "Sale", "dates": ["2025-09-08", "2024-03-05", "2024-10-09", "2026-06-02"], "days": 2}]}`})
	for _, date := range lifted {
		near(t, date, partOf(r, "events").OverTime[slices.Index(set.Times, date)], lift, 0.2)
	}
	forecast, err := Forecast(t.Context(), budget.Unlimited(), decode[ForecastRequest](t, fields{"saved_model": r.SavedModel, "future": `{"periods": 20}`}))
	check(t, err)
	for i, period := range forecast.OverTime[1:] {
		rise := float64(period.Baseline.Mean - forecast.OverTime[i].Baseline.Mean)
		if special := slices.Contains([]string{"2026-06-01", "2026-07-13"}, period.Time.String()); special != (rise > lift/2) {
			t.Errorf("the baseline of %v rises by %.0f", period.Time, rise)
		}
	}
	for spec, pointer := range map[string]string{
		`{"holidays": "Narnia"}`: "/spec/holidays", `{"holidays": "US", "knots": 3}`: "/spec/knots",
		`{"events": [{"name": "A", "dates": ["2024-03-05"]}, {"name": "A", "dates": ["2024-04-05"]}]}`: "/spec/events/1/name",
	} {
		_, err := try(t, Prior, fields{"data": data, "spec": spec})
		refused(t, err, fault.InvalidRequest, pointer, "")
	}
}

func TestLagsAreInCalendarTime(t *testing.T) {
	for days, want := range map[int]int{1: 91, 7: 13, 28: 3} {
		market := simulate.NewMarket(simulate.MarketOptions{Days: days, Periods: 70})
		if r := must(t, Prior, fields{"data": market.Data, "sampling": `{"draws": 1}`}); r.Model.MaxLag != want {
			t.Errorf("periods of %d days have %d lags, want %d", days, r.Model.MaxLag, want)
		}
	}
}

func TestCleanDataAreNotMerelyShrunk(t *testing.T) {
	if testing.Short() {
		t.Skip("a whole fit")
	}
	set := simulate.Weekly()
	for i, channel := range must(t, Fit, fields{"data": set.Data}).Channels[:4] {
		truth := set.Truth.Channels[i].ROI
		near(t, channel.Name+" before the allowance", channel.ROIBeforeAllowance.Mean, truth, 0.1)
		near(t, channel.Name, channel.ROI.Mean, truth, 0.2)
		if !(float64(channel.ROI.CILo) <= truth && truth <= float64(channel.ROI.CIHi)) {
			t.Errorf("%s: %v is outside %v to %v", channel.Name, truth, channel.ROI.CILo, channel.ROI.CIHi)
		}
	}
}

// actualsOf sums a market's future KPI by period.
func actualsOf(market *simulate.Market) map[string]float64 {
	actuals := map[string]float64{}
	for _, row := range strings.Split(strings.TrimSpace(market.FutureCSV), "\n")[1:] {
		var sales float64
		cells := strings.Split(row, ",")
		_, _ = fmt.Sscan(cells[1], &sales)
		actuals[cells[0]] += sales
	}
	return actuals
}

func TestAForecastAgreesWithAHoldoutOfTheSamePeriods(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	for _, geos := range []int{1, 4} {
		market := simulate.NewMarket(simulate.MarketOptions{Seed: 2, Geos: geos, Periods: 70, Future: 6})
		const sampling = `{"chains": 2, "draws": 400}`
		fit := must(t, Fit, fields{"data": market.Data, "sampling": sampling, "output": `{"saved_model": true}`})
		forecast, err := Forecast(t.Context(), budget.Unlimited(), decode[ForecastRequest](t, fields{"saved_model": fit.SavedModel, "future": fields{"csv": market.FutureCSV}}))
		check(t, err)
		whole := market.Data
		_, rows, _ := strings.Cut(market.FutureCSV, "\n")
		whole.CSV += rows
		var dates []calendar.Date
		var means []float64
		for _, period := range forecast.OverTime {
			dates, means = append(dates, period.Time), append(means, float64(period.Outcome.Mean))
		}
		near(t, "total", forecast.Total.Mean, floats.Sum(means), 1e-12)
		heldOut := must(t, Fit, fields{"data": whole, "spec": fields{"holdout": fields{"times": dates}}, "sampling": sampling})
		for i, period := range heldOut.Fit.OverTime[70:] {
			got, width := forecast.OverTime[i].Outcome, float64(period.Expected.CIHi-period.Expected.CILo)
			if !numtest.Near(got.Mean, period.Expected.Mean, num.Float(0.15*width)) || !(float64(got.CIHi-got.CILo) > 0.95*width) {
				t.Errorf("%d geos, %s: forecast %v, held out %v", geos, period.Time, got, period.Expected)
			}
		}
	}
}

func TestAForecastSaysWhatItCarriesForward(t *testing.T) {
	set := small(2)
	fit := must(t, Fit, fields{"data": set.Data, "sampling": quick, "output": `{"saved_model": true}`})
	request := fields{"saved_model": fit.SavedModel, "future": fields{"periods": 3, "like": set.Times[4]}}
	forecast, err := Forecast(t.Context(), budget.Unlimited(), decode[ForecastRequest](t, request))
	check(t, err)
	if text := encode(t, forecast.Warnings); !strings.Contains(text, `competitor_index\" at the last value`) || !num.Finite(float64(forecast.Total.CIHi)) {
		t.Errorf("the total is %v, with %s", forecast.Total, text)
	}
	delete(request, "future")
	_, err = Forecast(t.Context(), budget.Unlimited(), decode[ForecastRequest](t, request))
	refused(t, err, fault.InvalidRequest, "/future", "future.periods")
}

// Geos that respond exactly alike once favoured the allowance, which had no spread between them.
func TestGeosThatRespondAlikeKeepTheirEffect(t *testing.T) {
	market := simulate.NewMarket(simulate.MarketOptions{Seed: 3, Periods: 80, Adjust: func(m *simulate.Traits) {
		*m = simulate.Traits{Noise: 0.01, DemandDays: 1, MediaShare: 0.15, Channels: m.Channels[:1]}
	}})
	data, random := market.Data, rand.New(rand.NewPCG(1, 1))
	header, rows, _ := strings.Cut(data.CSV, "\n")
	data.CSV = header + ",geo,population"
	for _, row := range strings.Fields(rows) {
		for geo := range 4 {
			data.CSV += fmt.Sprintf("\n%s,G%d,1", row, geo)
		}
	}
	data = rewritten(data, "revenue", func(_ string, sales float64) float64 { return sales * (1 + 0.005*random.NormFloat64()) })
	tv := must(t, Fit, fields{"data": data, "sampling": quick}).Channels[0]
	near(t, "ROI", tv.ROI.Mean, float64(tv.ROIBeforeAllowance.Mean), 0.1)
}

func TestSteadySpendIsFittedAndRestsOnItsPrior(t *testing.T) {
	data := small(1).Data
	for _, column := range []string{"tv_spend", "tv_impressions"} {
		data = rewritten(data, column, func(string, float64) float64 { return 50000 })
	}
	if roi := must(t, Fit, fields{"data": data, "sampling": quick}).Channels[0].ROI; !(roi.CIHi > 5*roi.CILo) {
		t.Errorf("the ROI is %v to %v", roi.CILo, roi.CIHi)
	}
}

func TestALaunchIsToldFromMediaThatAlreadyRan(t *testing.T) {
	before := func(data simulate.Block, spec string) string {
		return must(t, Prior, fields{"data": data, "spec": spec, "sampling": `{"draws": 1}`}).Model.MediaBefore
	}
	launch := simulate.Weekly().Data
	for spec, want := range map[string]string{
		`{}`: mmm.NoneBefore, `{"media_before": "usual"}`: mmm.UsualBefore,
		`{"preset": "meridian"}`: "", `{"preset": "meridian", "media_before": "usual"}`: mmm.UsualBefore,
	} {
		if got := before(launch, spec); got != want {
			t.Errorf("under %s, media before a launch are %q, want %q", spec, got, want)
		}
	}
	for seed := range uint64(20) {
		if got := before(simulate.NewMarket(simulate.MarketOptions{Seed: seed}).Data, `{}`); got != mmm.UsualBefore {
			t.Errorf("market %d had run for half a year, but its earlier media are %q", seed, got)
		}
	}
}

func TestAnEffectThatBuildsUpIsNotOverrated(t *testing.T) {
	if testing.Short() {
		t.Skip("several fits")
	}
	errors := map[string]float64{}
	const plain = `{"prior": {"delay_m": {"family": "deterministic", "loc": 0}}}`
	for seed := range uint64(8) {
		market := simulate.NewMarket(simulate.MarketOptions{Seed: seed, Periods: 156, Adjust: func(m *simulate.Traits) {
			m.Noise, m.Demand, m.Peaks, m.Shift, m.MediaShare = 0.01, 0.01, 0, 0, 0.3
			tv := &m.Channels[0]
			tv.LagDays, tv.LagShape, tv.Weight, tv.ROI, tv.FollowsSeason = 16, 2, 3, 2, 0
		}})
		for _, spec := range []string{`{}`, plain} {
			tv := must(t, Fit, fields{"data": market.Data, "spec": spec, "sampling": `{"draws": 100}`}).Channels[0]
			errors[spec] += math.Abs(float64(tv.ROI.Mean)/2-1) / 8
		}
	}
	if !(errors[`{}`] < 0.15 && errors[`{}`] < errors[plain]/1.5) {
		t.Errorf("the mean error of TV's ROI is %.2f, and %.2f with a plain geometric decay", errors[`{}`], errors[plain])
	}
}

func TestSpendThatMovesFasterThanDemandGetsLittleAllowance(t *testing.T) {
	if testing.Short() {
		t.Skip("a whole fit")
	}
	csv, random := "week,sales,search", rand.New(rand.NewPCG(1, 3))
	for week := range 104 {
		search, demand := 15+5*random.NormFloat64(), 80*math.Sin(float64(week)/2.5)
		csv += fmt.Sprintf("\n%s,%.1f,%.1f", monday(week), 500+demand+3*max(search, 0)+3*random.NormFloat64(), max(search, 0))
	}
	search := must(t, Fit, fields{"data": fields{
		"csv": csv, "kpi_type": "revenue", "columns": fields{"time": "week", "kpi": "sales"}, "channels": []fields{{"name": "Search", "spend": "search"}},
	}}).Channels[0]
	if kept := search.ROI.Median / search.ROIBeforeAllowance.Median; !(kept > 0.85 && search.ROI.CILo < 3 && search.ROI.CIHi > 3) {
		t.Errorf("the ROI is %+v, %.2f of that before the allowance; want it about 3", search.ROI, kept)
	}
}

func TestAnOrganicChannelKeepsItsEffect(t *testing.T) {
	if testing.Short() {
		t.Skip("several fits")
	}
	ratios := 0.0
	for seed := range uint64(4) {
		set := simulate.New(simulate.Options{Seed: seed, Media: 2, Organic: 1, Geos: 1, Noise: 0.01})
		organic := must(t, Fit, fields{"data": set.Data, "sampling": `{"draws": 100}`}).Channels[2]
		ratios += float64(organic.IncrementalOutcome.Mean) / set.Truth.Channels[2].IncrementalOutcome
	}
	near(t, "its effect over the truth", ratios/4, 1, 0.2)
}
