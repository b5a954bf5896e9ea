package study

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/mmm/experiments"
	"reachmix/internal/mmm/simulate"
	"reachmix/internal/num"
)

func tryPlan(t testing.TB, request fields) (*TestsResult, error) {
	return PlanTests(t.Context(), budget.Unlimited(), decode[TestsRequest](t, request))
}

func planOf(t testing.TB, request fields) *TestsResult {
	t.Helper()
	plan, err := tryPlan(t, request)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func modelOf(t testing.TB, request fields) fields {
	return fields{"saved_model": must(t, Fit, fields{"sampling": studySampling, "output": `{"saved_model": true}`}.with(request)).SavedModel}
}

func takesPart(test experiments.Test, geo int) bool {
	return len(test.Geos) == 0 || slices.Contains(test.Geos, fmt.Sprintf("Geo%d", geo+1))
}

// changeOf makes a test's change in the periods from one up to another.
func changeOf(test experiments.Test, from, to int) simulate.Change {
	factor := 0.0
	if test.Design == experiments.SpendMore {
		factor = 1 + test.IncrementalSpend/test.Spend
	}
	return func(geo, period int) float64 {
		if !takesPart(test, geo) {
			return 1
		}
		return during(from, to, factor)(geo, period)
	}
}

// salesOf sums the last periods of a market's table, in a test's geos and in the others.
func salesOf(table string, geos, periods int, test experiments.Test) (tested, others float64) {
	rows := strings.Split(strings.TrimSpace(table), "\n")
	for i, row := range rows[len(rows)-periods*geos:] {
		var sales float64
		if _, _ = fmt.Sscan(strings.Split(row, ",")[1], &sales); takesPart(test, i%geos) {
			tested += sales
		} else {
			others += sales
		}
	}
	return tested, others
}

// Each test meets the swings of the market's future, and is analysed as the manual says.
func TestATestHasThePromisedErrorAndPower(t *testing.T) {
	const weeks = 6
	for _, geos := range []int{1, 8} {
		// Each is by market, whose tests share their luck.
		var misses, powers, atTruth, finds, gaps []float64
		many := eachMarket(t, simulate.MarketOptions{Geos: geos, Future: weeks}, func(market *simulate.Market, _ *rand.Rand) {
			model := modelOf(t, fields{"data": market.Data, "sampling": `{"chains": 2, "draws": 100}`})
			forecast, err := Forecast(t.Context(), budget.Unlimited(), decode[ForecastRequest](t, model.with(fields{"future": fields{"csv": market.FutureCSV}})))
			check(t, err)
			tests := planOf(t, model.with(fields{"weeks": []int{weeks}})).Tests
			var miss, power, powerAtTruth, found float64
			for _, test := range tests {
				tested, controls := salesOf(market.FutureCSV, geos, weeks, test)
				expected := float64(forecast.Total.Mean)
				if geos > 1 {
					testedBefore, controlsBefore := salesOf(market.Data.CSV, geos, 13, test)
					expected = controls * testedBefore / controlsBefore
				}
				roi, _ := trueResult(market, test)
				signal, noise := roi/test.ExpectedStandardError, (tested-expected)/test.IncrementalSpend/test.ExpectedStandardError
				if test.Design == experiments.GoDark {
					noise = -noise
				}
				miss, power = miss+noise*noise, power+test.Power
				powerAtTruth, found = powerAtTruth+num.NormalCDF(signal-1.645), found+indicator(signal+noise > 1.645)
			}
			n := float64(len(tests))
			misses, powers, atTruth = append(misses, miss/n), append(powers, power/n), append(atTruth, powerAtTruth/n)
			finds, gaps = append(finds, found/n), append(gaps, 100*(found-power)/n)
		})
		ratio, found := math.Sqrt(stat.Mean(misses, nil)), stat.Mean(finds, nil)
		t.Logf("%d geos: errors are %.2f of those promised; %.3f find an effect, where %.3f is promised (%s points more), and %.3f at the true lift",
			geos, ratio, found, stat.Mean(powers, nil), meanAndError(gaps), stat.Mean(atTruth, nil))
		// An allowance puts an ROI too low where spend did not follow demand, and the promise with it.
		gap := found - stat.Mean(powers, nil)
		if !(ratio > 0.3 && ratio < 3) || many && !(ratio > 0.75 && ratio < 1.35 && math.Abs(found-stat.Mean(atTruth, nil)) < 0.05 && gap > -0.05 && gap < 0.12) {
			t.Errorf("%d geos: the promise is not kept", geos)
		}
	}
}

func TestAPlanOfTestsKeepsToItsLimits(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	market := simulate.NewMarket(simulate.MarketOptions{Seed: 3, Geos: 5, Periods: 70})
	model := modelOf(t, fields{"data": market.Data, "sampling": `{"chains": 1, "draws": 100}`})
	whole := planOf(t, model)
	for i, test := range whole.Tests {
		near(t, "value", test.Value, test.Gain-test.Cost, 1e-12)
		if !(test.Gain <= whole.PerfectInformation && test.Cost >= 0 && test.Power >= 0.05 && test.Power <= 1) || i > 0 && test.Value > whole.Tests[i-1].Value || len(test.Geos) == 0 {
			t.Errorf("test %d is %+v", i, test)
		}
	}
	most := whole.Tests[0].Cost
	limited := planOf(t, model.with(fields{"channels": []string{"TV", "Search"}, "max_weeks": 5, "max_cost": most, "geos": []string{"Geo2", "Geo4"}}))
	for _, test := range limited.Tests {
		if test.Weeks > 5 || test.Cost > most || test.Channel != "TV" && test.Channel != "Search" || takesPart(test, 0) || takesPart(test, 2) || takesPart(test, 4) {
			t.Errorf("%+v passes the limits", test)
		}
	}
	if dear := planOf(t, model.with(fields{"setup_cost": whole.PerfectInformation})); len(limited.Tests) == 0 || dear.Worthwhile || !dear.Warnings.Has("no_test_pays") || !strings.HasPrefix(dear.Advice, "No test pays") {
		t.Errorf("%d tests within the limits; with a dear set-up: %s", len(limited.Tests), dear.Advice)
	}
	for pointer, faulty := range map[string]fields{
		"/channels/0": {"channels": []string{"Print"}}, "/geos/0": {"geos": []string{"Mars"}}, "/weeks": {"weeks": []int{40}},
		"/selection": {"selection": fields{"start": market.Times[3]}},
	} {
		_, err := tryPlan(t, model.with(faulty))
		refused(t, err, fault.InvalidRequest, pointer, "")
	}
}

func TestAPlanOffersOnlyTestsThatCouldBeRun(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under emulation")
	}
	// Burst ran for five weeks of the last year, and Old not at all.
	table := func(periods, days int) fields {
		csv, random := "time,kpi,always,burst,old\n", rand.New(rand.NewPCG(1, 2))
		for period := range periods {
			always, burst, old := 50+100*random.Float64(), 200*indicator(period%52 < 5), 100*indicator(period < 20 && period%2 == 0)
			date := time.Date(1990+period*(days/365), time.January, 1+period*(days%365), 0, 0, 0, 0, time.UTC)
			csv += fmt.Sprintf("%s,%.0f,%.0f,%.0f,%.0f\n", date.Format(time.DateOnly), 2000+2*(always+burst+old)+100*random.NormFloat64(), always, burst, old)
		}
		channels := []fields{{"name": "Always", "spend": "always"}, {"name": "Burst", "spend": "burst"}, {"name": "Old", "spend": "old"}}
		return modelOf(t, fields{"sampling": quick, "data": fields{"csv": csv, "kpi_type": "revenue", "channels": channels}})
	}
	weekly, longest := table(104, 7), map[string]int{}
	for _, test := range planOf(t, weekly).Tests {
		longest[test.Channel] = max(longest[test.Channel], test.Weeks)
	}
	if !maps.Equal(longest, map[string]int{"Always": 13, "Burst": 4}) {
		t.Errorf("the longest tests are %v", longest)
	}
	for words, request := range map[string]fields{
		"had spend in the last year": weekly.with(fields{"channels": []string{"Old"}}),
		"The cheapest is to":         weekly.with(fields{"max_cost": 0}),
		"sales swing too much":       weekly.with(fields{"error_scale": 100, "flexible_budget": true, "margin": 0.6}),
		"each period is 365 days":    table(30, 365),
	} {
		if plan := planOf(t, request); plan.Worthwhile || !plan.Warnings.Has("no_test_pays") || !strings.Contains(plan.Advice, words) {
			t.Errorf("%q is not in %q", words, plan.Advice)
		}
	}
}

// BenchmarkExperiments times default fits of ten channels, and a plan of tests for them.
func BenchmarkExperiments(b *testing.B) {
	for _, geos := range []int{1, 10} {
		set := simulate.New(simulate.Options{Seed: 1, Geos: geos, Periods: 156, Media: 10, Controls: 2, Confounded: true, Noise: 0.03})
		for name, more := range map[string]fields{
			"plain":       {},
			"one test":    {"calibration": fields{"experiments": []simulate.Experiment{set.LiftTest(1, 0.12)}}},
			"three tests": {"calibration": fields{"experiments": []simulate.Experiment{set.LiftTest(0, 0.15), set.LiftTest(1, 0.12), set.LiftTest(2, 0.2)}}},
			"drifting":    {"spec": `{"drifting": ["TV"]}`},
			"three drift": {"spec": `{"drifting": ["TV", "Search", "Social"]}`},
		} {
			b.Run(fmt.Sprintf("%d geos/%s", geos, name), func(b *testing.B) {
				gradients := 0
				for seed := 0; b.Loop(); seed++ {
					gradients += must(b, Fit, more.with(fields{"data": set.Data, "sampling": fields{"seed": seed}})).Diagnostics.GradientEvaluations
				}
				b.ReportMetric(float64(gradients)/float64(b.N), "gradients/op")
			})
		}
		b.Run(fmt.Sprintf("%d geos/plan", geos), func(b *testing.B) {
			request := decode[TestsRequest](b, modelOf(b, fields{"data": set.Data, "sampling": `{}`}))
			for b.Loop() {
				if _, err := PlanTests(b.Context(), budget.Unlimited(), request); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// The periods of the last test are left out of the fit, and the next test is planned from that fit.
func TestExcludedPeriodsHardlyMoveAPlannedTestsError(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under emulation")
	}
	market := simulate.NewMarket(simulate.MarketOptions{Seed: 1, Geos: 6, Periods: 156})
	errorWithout := func(exclude ...fields) float64 {
		data := (*decode[fields](t, fields{"data": market.Data}))["data"].(map[string]any)
		model := modelOf(t, fields{"data": fields(data).with(fields{"exclude": append([]fields{}, exclude...)}), "sampling": quick})
		plan := planOf(t, model.with(fields{"weeks": []int{6}}))
		var lifts []float64
		for _, test := range plan.Tests {
			lifts = append(lifts, test.ExpectedStandardError*test.IncrementalSpend)
		}
		return stat.Mean(lifts, nil)
	}
	whole := errorWithout()
	for name, weeks := range map[string][2]int{"most of the last quarter": {145, 155}, "all of it": {142, 155}, "that of a year before": {92, 102}, "the weeks of a year before": {104, 108}} {
		got := errorWithout(fields{"start": market.Times[weeks[0]], "end": market.Times[weeks[1]]})
		near(t, "the error without "+name, got, whole, 0.2)
	}
}
