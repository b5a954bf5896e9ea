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

// Each test is run in the market's future and analysed as the manual says.
func TestATestHasThePromisedErrorAndPower(t *testing.T) {
	const weeks = 6
	for _, geos := range []int{1, 8} {
		var misses, powers, atTruth, finds []float64
		many := eachMarket(t, simulate.MarketOptions{Geos: geos, Future: weeks}, func(market *simulate.Market, _ *rand.Rand) {
			model := modelOf(t, fields{"data": market.Data, "sampling": `{"chains": 2, "draws": 100}`})
			for _, test := range planOf(t, model.with(fields{"channels": []string{"Search"}, "weeks": []int{weeks}})).Tests {
				lift := market.Effect(search, 156, 156+weeks, changeOf(test, 156, 156+weeks)) - market.Effect(search, 156, 156+weeks, nil)
				tested, controls := salesOf(market.FutureCSV, geos, weeks, test)
				testedBefore, controlsBefore := salesOf(market.Data.CSV, geos, 13, test)
				expected := controls * testedBefore / controlsBefore
				if geos == 1 {
					forecast, err := Forecast(t.Context(), budget.Unlimited(), decode[ForecastRequest](t, model.with(fields{"future": fields{"csv": market.FutureCSV}})))
					check(t, err)
					expected = float64(forecast.Total.Mean)
				}
				promised, found := test.ExpectedStandardError*test.IncrementalSpend, 0.0
				if measured := tested + lift - expected; (test.Design == experiments.GoDark) == (measured < 0) && math.Abs(measured) > 1.645*promised {
					found = 1
				}
				misses, powers, finds = append(misses, math.Abs(tested-expected)/promised), append(powers, test.Power), append(finds, found)
				atTruth = append(atTruth, num.NormalCDF(math.Abs(lift)/promised-1.645))
			}
		})
		ratio := floats.Norm(misses, 2) / math.Sqrt(float64(len(misses)))
		t.Logf("%d geos, %d tests: errors are %.2f of those promised (%.2f at the median); power %.2f, promised %.2f, and %.2f at the true lift", geos, len(misses), ratio,
			medianOf(misses)/0.6745, stat.Mean(finds, nil), stat.Mean(powers, nil), stat.Mean(atTruth, nil))
		if !(ratio > 0.3 && ratio < 3) || many && !(ratio > 0.75 && ratio < 1.35 &&
			math.Abs(stat.Mean(finds, nil)-stat.Mean(powers, nil)) < 0.15 && math.Abs(stat.Mean(finds, nil)-stat.Mean(atTruth, nil)) < 0.08) {
			t.Errorf("%d geos: the promise is not kept", geos)
		}
	}
}

// trueReturn is what the best budget by a model would truly have brought in the last year.
func trueReturn(t *testing.T, market *simulate.Market, model fields) (total float64) {
	best, err := Optimize(t.Context(), budget.Unlimited(), decode[OptimizeRequest](t, model.with(fields{
		"selection": fields{"start": market.Times[104]}, "optimization": `{"spend_constraint_lower": 0.5, "spend_constraint_upper": 0.5}`})))
	check(t, err)
	for i, channel := range best.Optimized.Channels {
		if spend := market.Spend(i, 104, 156, nil); spend > 0 {
			total += market.Effect(i, 104, 156+26, during(104, 156, channel.Spend/spend))
		}
	}
	return total
}

func TestTheTopTestImprovesTheBudgetMoreThanARandomOne(t *testing.T) {
	if *testedMarkets < 30 {
		t.Skip("it takes -tested-markets 30 or more")
	}
	var gains, values, promised [2][]float64
	eachMarket(t, simulate.MarketOptions{Geos: 4, Future: 26}, func(market *simulate.Market, random *rand.Rand) {
		model := modelOf(t, fields{"data": market.Data})
		plan, before, noise := planOf(t, model), trueReturn(t, market, model), random.NormFloat64()
		for i, test := range []experiments.Test{plan.Tests[0], plan.Tests[random.IntN(len(plan.Tests))]} {
			// The same change over a year gives its true return, whenever the channel happens to run.
			channel, change := slices.IndexFunc(market.Channels, func(c simulate.ChannelTraits) bool { return c.Name == test.Channel }), changeOf(test, 104, 156)
			roi := (market.Effect(channel, 104, 182, change) - market.Effect(channel, 104, 182, nil)) / (market.Spend(channel, 104, 156, change) - market.Spend(channel, 104, 156, nil))
			last, _ := calendar.Parse(market.Times[155])
			result := fields{
				"channel": test.Channel, "geos": test.Geos, "direction": test.Direction, "spend": test.Spend, "incremental_spend": test.IncrementalSpend,
				"start": last + 7, "end": last + 7 + calendar.Date(7*test.Weeks), "measured_until": last + 364,
				"point_estimate": roi + max(noise, -1.9)*test.ExpectedStandardError, "standard_error": test.ExpectedStandardError,
			}
			gain := trueReturn(t, market, modelOf(t, fields{"data": market.Data, "calibration": fields{"experiments": []fields{result}}})) - before
			cost := max(test.IncrementalSpend*(1-roi), 0)
			if test.Design == experiments.GoDark {
				cost = max(test.IncrementalSpend*(roi-1), 0)
			}
			percent := 100 / before
			gains[i], values[i], promised[i] = append(gains[i], gain*percent), append(values[i], (gain-cost)*percent), append(promised[i], test.Gain*percent)
		}
	})
	for i, name := range []string{"top", "random"} {
		mean, sd := stat.MeanStdDev(gains[i], nil)
		t.Logf("%s: gains %.2f%% ± %.2f of the media's return (median %.2f%%), promised %.2f%%; less its cost %.2f%%", name, mean, sd/math.Sqrt(float64(len(gains[i]))),
			medianOf(gains[i]), stat.Mean(promised[i], nil), stat.Mean(values[i], nil))
	}
	if !(stat.Mean(gains[0], nil) > stat.Mean(gains[1], nil) && stat.Mean(values[0], nil) > stat.Mean(values[1], nil)) {
		t.Error("a random test does as well")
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
