package allocate

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"reachmix/internal/data/calendar"
	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/mmm/simulate"
)

var mixed = simulate.Options{Seed: 1, Geos: 3, Periods: 60, Lag: 2, Media: 2, RF: 1, NonRevenue: true}

var asDrafted = []object{{"name": "as drafted"}}

func TestFutureWithoutCarryOverScoresAsThePastWindow(t *testing.T) {
	f := newFixture(t, mixed, object{"max_lag": 0})
	for _, selection := range []object{{}, {"use_kpi": true, "selected_geos": f.data.Geos[1:]}} {
		future := f.scenarios(object{"future": object{"periods": 13}, "selection": selection, "scenarios": asDrafted})
		maps.Copy(selection, f.periods(60-52, 13))
		past := f.analyze(object{"selection": selection})
		near(t, "window spend", future.Window.Spend, past.TotalPaid.Spend, 1e-12)
		near(t, "total ROI", future.Scenarios[0].ROI.CIHi, past.TotalPaid.ROI.CIHi, 1e-12)
		for i, channel := range future.Scenarios[0].Channels {
			near(t, channel.Name, channel.IncrementalOutcome.Mean, past.Channels[i].IncrementalOutcome.Mean, 1e-12)
			near(t, channel.Name+" ROI", channel.ROI.CILo, past.Channels[i].ROI.CILo, 1e-12)
			near(t, channel.Name+" mROI", channel.MROI.Median, past.Channels[i].MROI.Median, 1e-10)
		}
		if next := f.data.Times[59] + 7; future.Window.Start != next || future.Window.End != next+12*7 || future.Window.Periods != 13 {
			t.Errorf("window %+v", future.Window)
		}
	}
}

func TestGridKeepsTheAccountsOfTheAnalysis(t *testing.T) {
	f := newFixture(t, mixed, nil)
	times := f.data.Times
	for _, selected := range [][]calendar.Date{times[:2], {times[30], times[20], times[41]}, times} {
		selection := object{"selected_times": selected, "selected_geos": f.data.Geos[:2]}
		initial := f.optimize(object{"selection": selection, "optimization": object{"method": Grid, "gtol": 1e-9, "spend_constraint_lower": 0, "spend_constraint_upper": 0}}).Initial
		for i, want := range f.analyze(object{"selection": selection}).Channels {
			near(t, want.Name, initial.Channels[i].ROI.Mean, want.ROI.Mean, 1e-4)
			near(t, want.Name+" mROI", initial.Channels[i].MROI.SD, want.MROI.SD, 1e-4)
		}
	}
}

func TestAPastPlanChangesItsWindowAloneAndKeepsItsCarryOver(t *testing.T) {
	for _, f := range []*fixture{
		newFixture(t, mixed, nil), newFixture(t, mixed, nil).sShaped(2.5, 0.6), newFixture(t, mixed, object{"hill_before_adstock": true}),
	} {
		w := f.world()
		for _, periods := range [][]int{{0, 1}, {20, 24, 41}, {56, 57, 58, 59}} {
			var times []calendar.Date
			spend := map[string]float64{}
			for _, period := range periods {
				times = append(times, f.data.Times[period])
				for c := range f.data.Channels {
					spend[f.name(c)] += 1.7 * f.spent(c, period)
				}
			}
			for c, channel := range f.scenarios(object{"selection": object{"selected_times": times}, "scenarios": []object{{"spend": spend}}}).Scenarios[0].Channels {
				near(t, fmt.Sprint(channel.Name, periods), channel.IncrementalOutcome.Mean, mean(w.added(c, periods, func(_, _ int) float64 { return 1.7 })), 1e-11)
			}
		}
	}
}

func TestFutureWithCarryOverMatchesADirectSimulation(t *testing.T) {
	const first, periods, maxLag, price = 10, 4, 6, 1.25
	for _, f := range []*fixture{
		newFixture(t, mixed, object{"max_lag": maxLag}),
		newFixture(t, mixed, object{"max_lag": maxLag}).sShaped(2.5, 0.6),
		newFixture(t, mixed, object{"max_lag": maxLag, "hill_before_adstock": true}),
	} {
		future := object{"periods": periods, "like": f.data.Times[first], "cost_change": object{f.name(0): price}}
		drafted := f.scenarios(object{"future": future, "scenarios": asDrafted}).Scenarios[0]
		near(t, "spend at the new price", drafted.Channels[0].Spend, price*f.scenarios(object{"selection": f.periods(first, periods), "scenarios": asDrafted}).Scenarios[0].Channels[0].Spend, 1e-12)
		for _, k := range []float64{0, 0.5, 1, 3} {
			spend := object{}
			for _, channel := range drafted.Channels {
				spend[channel.Name] = k * channel.Spend
			}
			for i, channel := range f.scenarios(object{"future": future, "scenarios": []object{{"spend": spend}}}).Scenarios[0].Channels {
				near(t, fmt.Sprint(channel.Name, " at ", k), channel.IncrementalOutcome.Mean, mean(f.world().addedAgain(i, first, periods, k)), 1e-11)
			}
		}
	}
}

func TestFutureTableEqualsThePeriodsThatItCopies(t *testing.T) {
	f := newFixture(t, mixed, nil)
	lines, next := strings.Split(f.block.CSV, "\n"), f.data.NextTimes(3)
	table := lines[:1:1]
	for _, line := range lines {
		for i, date := range f.data.Times[5:8] {
			if strings.Contains(line, date.String()) {
				table = append(table, strings.Replace(line, date.String(), next[i].String(), 1))
			}
		}
	}
	byTable := f.optimize(object{"future": object{"csv": strings.Join(table, "\n")}})
	byCopy := f.optimize(object{"future": object{"periods": 3, "like": f.data.Times[5]}})
	if byTable.Method != Exact || byTable.Window != byCopy.Window || byTable.Gain.Mean != byCopy.Gain.Mean || !(byTable.Gain.Mean > 0) {
		t.Errorf("by table: %s, %+v, gain %v; by copy: %+v, gain %v", byTable.Method, byTable.Window, byTable.Gain.Mean, byCopy.Window, byCopy.Gain.Mean)
	}
}

func TestAYearEarlierKeepsTheSeason(t *testing.T) {
	start, _ := calendar.New(2023, 1, 1)
	for _, c := range []struct {
		second            calendar.Date
		periods, expected int
	}{
		{start + 7, 52, 0}, {start + 7, 104, 52}, {start + 1, 365, 0}, {start + 1, 731, 365}, {start.AddMonths(1), 30, 18},
	} {
		times := []calendar.Date{start, c.second, c.second.AddMonths(1)}
		if c.second-start < 28 {
			times[2] = 2*c.second - start
		}
		times = append(times, calendar.Following(times, c.periods-3)...)
		if first, err := new(Future).firstCopied(&dataset.Data{Times: times, MediaTimes: times}); first != c.expected || err != nil {
			t.Errorf("%d periods from %v to %v: copies from %d (%v), want %d", c.periods, start, times[c.periods-1], first, err, c.expected)
		}
	}
}

func TestScenariosAreComparedDrawByDraw(t *testing.T) {
	f := newFixture(t, mixed, nil)
	fields := object{"selection": f.periods(20, 10), "scenarios": asDrafted}
	drafted, tv, geo := f.scenarios(fields).Scenarios[0], f.name(0), f.data.Geos[1]
	fields["scenarios"] = []object{
		{}, {"spend": object{tv: object{}}}, {"spend": object{tv: 1.001 * drafted.Channels[0].Spend}}, {"spend": object{tv: object{geo: 0}}},
	}
	result := f.scenarios(fields)
	same, more, dark := result.Scenarios[1], result.Scenarios[2], result.Scenarios[3]
	if same.Name != "Scenario 2" || same.AgainstFirst.Difference.CIHi != 0 || same.AgainstFirst.ProbabilityBetter != 0 {
		t.Errorf("the same plan by geo: %+v", same.AgainstFirst)
	}
	if more.AgainstFirst.ProbabilityBetter != 1 || !(more.AgainstFirst.Difference.SD <= more.IncrementalOutcome.SD/100) {
		t.Errorf("a little more: %+v", more.AgainstFirst)
	}
	lost := same.Channels[0].Geos[1]
	near(t, "loss of a dark geo", -dark.AgainstFirst.Difference.Mean, lost.IncrementalOutcome.Mean, 1e-10)
	near(t, "its saving", drafted.Spend-dark.Spend, lost.Spend, 1e-10)
	if len(result.Warnings) > 0 {
		t.Errorf("warnings %v", result.Warnings)
	}
}

func TestExtrapolationIsToldOf(t *testing.T) {
	f := newFixture(t, mixed, nil)
	future := object{"periods": 52}
	drafted := f.scenarios(object{"future": future, "scenarios": asDrafted})
	if len(drafted.Warnings) > 0 {
		t.Errorf("a copy of the past warns: %v", drafted.Warnings)
	}
	spend := drafted.Scenarios[0].Channels[1].Spend
	for want, warnings := range map[string]fault.Warnings{
		"gives " + f.name(1):      f.scenarios(object{"future": future, "scenarios": []object{{"spend": object{f.name(1): 1.6 * spend}}}}).Warnings,
		"scenario \"past\" gives": f.scenarios(object{"selection": f.periods(0, 60), "scenarios": []object{{"name": "past", "spend": object{f.name(1): 3 * spend}}}}).Warnings,
		"the initial plan gives " + f.name(1): f.optimize(object{"future": future, "optimization": object{
			"budget": 1.5 * drafted.Window.Spend, "bounds": object{f.name(1): object{"upper": spend}},
		}}).Warnings,
		"over 60 periods": f.optimize(object{"optimization": object{"budget": drafted.Window.Spend / 4}}).Warnings,
		"over 52 periods": f.optimize(object{"future": future, "optimization": object{"budget": 2.1 * drafted.Window.Spend}}).Warnings,
	} {
		if !slices.ContainsFunc(warnings, func(w fault.Warning) bool { return w.Code == "extrapolation" && strings.Contains(w.Detail, want) }) {
			t.Errorf("no warning says %q: %v", want, warnings)
		}
	}
}

func TestAScenarioScoresTheSameInAnyCompany(t *testing.T) {
	f := newFixture(t, mixed, nil)
	f.count = 400
	var all []object
	for i := range 2*scenariosAtOnce + 1 {
		all = append(all, object{"spend": object{f.name(0): f.spent(0, 20) * float64(i*i) / 10}})
	}
	together := f.scenarios(object{"selection": f.periods(20, 6), "scenarios": all}).Scenarios
	for _, i := range []int{0, 1, scenariosAtOnce - 1, scenariosAtOnce, len(all) - 1} {
		alone := f.scenarios(object{"selection": f.periods(20, 6), "scenarios": all[i : i+1]}).Scenarios[0].Channels[0]
		near(t, "the outcome", together[i].Channels[0].IncrementalOutcome.Mean, alone.IncrementalOutcome.Mean, 1e-7)
		if i > 0 {
			near(t, "the marginal ROI", together[i].Channels[0].MROI.Mean, alone.MROI.Mean, 1e-5)
		}
	}
}
