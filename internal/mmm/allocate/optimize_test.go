package allocate

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/mmm/allocate/solver"
	"reachmix/internal/mmm/simulate"
	"reachmix/internal/num"
)

var threeChannels = simulate.Options{Seed: 2, Geos: 4, Periods: 30, Media: 3}

// bruteForce tries every split of a total into whole steps, on the analysis's response curves.
func bruteForce(f *fixture, total float64, bounds []ChannelBounds) (best float64) {
	const steps = 500
	outcomes := make([][]float64, 3)
	for i := range outcomes {
		multipliers := make([]float64, steps+1)
		for j := range multipliers {
			multipliers[j] = total * float64(j) / steps / f.data.Channels[i].TotalSpend()
		}
		for _, point := range f.analyze(object{"output": object{"response_curves": multipliers}}).ResponseCurves[i].Points {
			outcome := float64(point.IncrementalOutcome.Mean)
			if spend := float64(point.Spend); spend < bounds[i].Lower*(1-1e-12) || spend > bounds[i].Upper*(1+1e-12) {
				outcome = math.Inf(-1)
			}
			outcomes[i] = append(outcomes[i], outcome)
		}
	}
	for a := range steps + 1 {
		for b := range steps + 1 - a {
			best = max(best, outcomes[0][a]+outcomes[1][b]+outcomes[2][steps-a-b])
		}
	}
	return best
}

func TestExactBeatsBruteForceAndTheGrid(t *testing.T) {
	if testing.Short() {
		t.Skip("the brute force tries millions of splits")
	}
	for _, slopes := range [][]float64{nil, {3}, {4, 2.5, 6}, {0.5, 1, 5}} {
		// Without carry-over, the two methods and the analysis keep the same accounts.
		f := newFixture(t, threeChannels, object{"max_lag": 0})
		if slopes != nil {
			f.sShaped(slopes...)
		}
		drafted := f.optimize(nil).Window.Spend
		for _, c := range []struct{ share, lower, upper float64 }{{1, 0.3, 0.3}, {1, 1, 9}, {0.4, 1, 9}, {0.15, 1, 9}, {0.6, 0.8, 1}} {
			// Round shares of a round budget leave the grid's own rounding nothing to change.
			step := math.Pow10(int(math.Log10(drafted*c.share)) - 1)
			options := object{
				"budget": solver.RoundTo(step, drafted*c.share), "spend_constraint_lower": c.lower, "spend_constraint_upper": c.upper, "gtol": 1e-5, "method": Grid,
				"share_of_spend": object{f.name(0): 0.5, f.name(1): 0.3, f.name(2): 0.2},
			}
			grid := f.optimize(object{"optimization": options})
			options["method"] = Exact
			exact := f.optimize(object{"optimization": options})
			what, got := fmt.Sprint(slopes, c), float64(exact.Optimized.TotalIncrementalOutcome)
			brute := bruteForce(f, exact.Optimized.Budget, exact.Bounds)
			near(t, what, got, brute, 1e-3)
			if rival := max(brute, float64(grid.Optimized.TotalIncrementalOutcome)); !(got >= rival*(1-1e-9)) {
				t.Errorf("%s: exact gets %.12g, brute force %.12g, the grid %.12g", what, got, brute, grid.Optimized.TotalIncrementalOutcome)
			}
			var spent float64
			for _, channel := range exact.Optimized.Channels {
				spent += channel.Spend
			}
			near(t, what+" spent", spent, options["budget"].(float64), 1e-10)
			near(t, what+" gain", exact.Gain.Mean, got-float64(exact.Initial.TotalIncrementalOutcome), 1e-8)
		}
	}
}

func TestNoShiftBetweenGeosAndChannelsGains(t *testing.T) {
	f := newFixture(t, mixed, nil)
	future, capped := object{"periods": 8}, f.data.Geos[0]
	limit := f.optimize(object{"future": future}).Window.Spend / 10
	best := f.optimize(object{"future": future, "optimization": object{
		"by_geo": true, "use_optimal_frequency": false, "geo_bounds": object{capped: object{"upper": limit}},
	}})
	// moved is the optimum with an amount taken from one channel and geo and given to another, if that is allowed.
	moved := func(from, to int, amount float64) object {
		spend, inCapped := object{}, 0.0
		for i, channel := range best.Optimized.Channels {
			byGeo, total := object{}, 0.0
			for g, geo := range channel.Geos {
				if cell := 3*i + g; cell == from {
					geo.Spend -= amount
				} else if cell == to {
					geo.Spend += amount
				}
				if byGeo[geo.Name], total = geo.Spend, total+geo.Spend; !(geo.Spend >= 0) {
					return nil
				}
			}
			spend[channel.Name], inCapped = byGeo, inCapped+byGeo[capped].(float64)
			if total < best.Bounds[i].Lower-amount/100 || total > best.Bounds[i].Upper+amount/100 || inCapped > limit+amount/100 {
				return nil
			}
		}
		return object{"spend": spend}
	}
	scenarios := []object{moved(-1, -1, 1e-3)}
	if scenarios[0] == nil {
		t.Fatal("the optimum breaks its bounds")
	}
	for pair := range 81 {
		if scenario := moved(pair/9, pair%9, limit/1000); scenario != nil && pair/9 != pair%9 {
			scenarios = append(scenarios, scenario)
		}
	}
	scores := f.scenarios(object{"future": future, "scenarios": scenarios}).Scenarios
	near(t, "the optimum as a scenario", scores[0].IncrementalOutcome.Mean, best.Optimized.TotalIncrementalOutcome, 1e-12)
	near(t, "its spend", scores[0].Spend, best.Window.Spend, 1e-10)
	for i, score := range scores {
		if !(score.AgainstFirst.Difference.Mean <= 0) || len(scores) < 10 {
			t.Errorf("shift %d of %d gains %v", i, len(scores), score.AgainstFirst.Difference.Mean)
		}
	}
}

func TestOrderOfChannelsAndGeosChangesNoAllocation(t *testing.T) {
	for _, f := range []*fixture{newFixture(t, threeChannels, nil), newFixture(t, threeChannels, nil).sShaped(3, 2), newFixture(t, mixed, nil)} {
		block := f.block
		block.Channels = slices.Clone(block.Channels)
		slices.Reverse(block.Channels)
		for g, geo := range f.data.Geos {
			block.CSV = strings.ReplaceAll(block.CSV, geo+",", fmt.Sprintf("%d#%s,", 9-g, geo))
		}
		reversed := f.withData(block)
		if !strings.HasSuffix(reversed.data.Geos[0], f.data.Geos[len(f.data.Geos)-1]) {
			t.Fatalf("geos %v", reversed.data.Geos)
		}
		for _, options := range []object{{}, {"method": Grid}, {"by_geo": true}, {"by_geo": true, "fixed_budget": false, "target_mroi": 0.5}} {
			want := map[string]float64{}
			for pass, result := range []*Optimum{f.optimize(object{"optimization": options}), reversed.optimize(object{"optimization": options})} {
				for _, channel := range result.Optimized.Channels {
					for _, part := range append(channel.Geos, Geo{Spend: channel.Spend}) {
						key := channel.Name + part.Name[strings.Index(part.Name, "#")+1:]
						if pass == 0 {
							want[key] = part.Spend
						}
						near(t, fmt.Sprint(options, key), part.Spend, want[key], 1e-7)
					}
				}
			}
		}
	}
}

func TestExactMeetsItsTargets(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under emulation")
	}
	f := newFixture(t, threeChannels, nil)
	meetsTargets(t, f, false, nil)
	meetsTargets(t, f, true, unlevelled(f))
}

func meetsTargets(t *testing.T, f *fixture, byPeriod bool, periods []object) {
	initial := f.optimize(nil).Optimized
	flexible := func(target string, value, lower float64) *Optimum {
		options := object{"by_period": byPeriod, "fixed_budget": false, target: value, "spend_constraint_lower": lower, "spend_constraint_upper": 20}
		if byPeriod {
			options["period_bounds"] = periods
		}
		return f.optimize(object{"optimization": options})
	}
	roi := 0.9 * float64(initial.TotalROI)
	atROI := flexible("target_roi", roi, 1)
	near(t, "total ROI", atROI.Optimized.TotalROI, roi, 1e-6)

	mroi := float64(min(initial.Channels[0].MROI.Mean, initial.Channels[1].MROI.Mean, initial.Channels[2].MROI.Mean))
	atMROI := flexible("target_mroi", mroi, 1)
	for _, channel := range atMROI.Optimized.Channels {
		near(t, channel.Name+" mROI", channel.MROI.Mean, mroi, 1e-3)
	}
	if atROI.Warnings.Has("target_not_met") || atMROI.Warnings.Has("target_not_met") {
		t.Errorf("warnings %v %v", atROI.Warnings, atMROI.Warnings)
	}
	for _, missed := range []*Optimum{flexible("target_roi", 1000*roi, 1), flexible("target_roi", 1000*roi, 0.5), flexible("target_mroi", 1000*mroi, 0.5)} {
		if !missed.Warnings.Has("target_not_met") || !(missed.Optimized.Budget <= 0.7*initial.Budget) {
			t.Errorf("a target out of reach spends %g and warns %v", missed.Optimized.Budget, missed.Warnings)
		}
	}
}

func TestRefusals(t *testing.T) {
	f := newFixture(t, threeChannels, nil)
	a, b, c, geos := f.name(0), f.name(1), f.name(2), f.data.Geos
	between := func(lower, upper float64) object { return object{"lower": lower, "upper": upper} }
	bounds := object{a: between(100, 200), b: between(10, 20), c: between(1, 2)}
	with := func(options object) object { return object{"optimization": options} }
	byPeriod := func(bounds ...object) object { return with(object{"by_period": true, "period_bounds": bounds}) }
	for _, c := range []struct {
		fields object
		code   fault.Code
		says   string
	}{
		{with(object{"budget": 300, "bounds": bounds}), fault.ImpossibleData, "111 to 222"},
		{with(object{"budget": 1e18, "bounds": bounds}), fault.ImpossibleData, "111 to 222"},
		{with(object{"budget": 1e-9, "bounds": bounds}), fault.ImpossibleData, "111 to 222"},
		{with(object{"budget": 50, "bounds": object{a: object{"lower": 60}, b: object{}, c: object{}}}), fault.ImpossibleData, "60 or more"},
		{with(object{"budget": 120, "bounds": bounds, "by_geo": true, "geo_bounds": object{geos[0]: between(150, 160)}}), fault.ImpossibleData, "150 to 222"},
		{with(object{"budget": 200, "bounds": bounds, "by_geo": true, "geo_bounds": object{geos[0]: between(250, 260)}}), fault.ImpossibleData, "28 short"},
		{with(object{"bounds": object{a: between(2, 1)}}), fault.InvalidRequest, "lower 2 is above upper 1"},
		{with(object{"bounds": object{"Print": between(1, 2)}}), fault.InvalidRequest, "Print"},
		{with(object{"bounds": bounds, "method": Grid}), fault.InvalidRequest, "exact"},
		{with(object{"by_geo": true, "geo_bounds": object{"Mars": object{}}}), fault.InvalidRequest, "Mars"},
		{with(object{"method": Grid, "caution": 0.5}), fault.InvalidRequest, "exact"},
		{object{"frontier": true, "optimization": object{"method": Grid}}, fault.InvalidRequest, "exact"},
		{byPeriod(object{"channel": "Print"}), fault.InvalidRequest, "Print"},
		{byPeriod(object{"start": "2099-01-01"}), fault.InvalidRequest, "hold no period"},
		{byPeriod(object{"lower": 5}, object{"upper": 4}), fault.InvalidRequest, "lower bound of 5"},
		{byPeriod(object{"upper": 4}), fault.ImpossibleData, "0 to 120"},
		{byPeriod(object{"upper": 4, "end": f.data.Times[0]}, object{"channel": a, "lower": 5}), fault.ImpossibleData, "all channels on " + f.data.Times[0].String()},
		{with(object{"by_period": true, "bounds": object{a: between(100, 200)}, "period_bounds": []object{{"channel": a, "upper": 1}}}), fault.ImpossibleData, "allow 0 to 30"},
		{with(object{"share_of_spend": object{a: 0.5, b: 0.5}}), fault.InvalidRequest, "leaves out " + c},
		{with(object{"share_of_spend": object{a: 0.5, b: 0.5, c: 0.002}}), fault.InvalidRequest, "1.002"},
		{with(object{"spend_constraint_upper": object{"Print": 1}}), fault.InvalidRequest, "Print"},
		{object{"future": object{}}, fault.InvalidRequest, "no draft"},
		{object{"future": object{"periods": 4}}, fault.InvalidRequest, "less than a year"},
		{object{"future": object{"periods": 4, "like": f.data.Times[28]}}, fault.InvalidRequest, "only 2 periods"},
		{object{"future": object{"periods": 4, "csv": "a"}}, fault.InvalidRequest, "has a table"},
		{object{"future": object{"periods": 4, "cost_change": object{"Print": 2}}}, fault.InvalidRequest, "Print"},
	} {
		_, err := f.tryOptimize(c.fields)
		if fault.CodeOf(err) != c.code || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%v: got %v, want %s saying %q", c.fields, err, c.code, c.says)
		}
	}
	for says, fields := range map[string]object{
		"Print": {"selection": f.periods(0, 3), "scenarios": []object{{"spend": object{"Print": 1}}}},
		"Mars":  {"selection": f.periods(0, 3), "scenarios": []object{{"spend": object{a: object{"Mars": 1}}}}},
	} {
		if _, err := f.tryScenarios(fields); fault.CodeOf(err) != fault.InvalidRequest || !strings.Contains(err.Error(), says) {
			t.Errorf("%v: got %v, want it to say %q", fields, err, says)
		}
	}
}

func TestWholeUnitsOfASmallBudgetAreWarnedOf(t *testing.T) {
	f := newFixture(t, threeChannels, nil)
	for method, want := range map[Method]bool{Grid: true, Exact: false} {
		result, err := f.tryOptimize(object{"optimization": object{"budget": 1.9, "method": method}})
		if err != nil {
			t.Fatal(err)
		}
		if strings.Contains(fmt.Sprint(result.Warnings), "coarse_step") != want {
			t.Errorf("%s: %v", method, result.Warnings)
		}
	}
}

func TestExtremeOptionsGetAnAnswerOrARefusal(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	flighted := mixed
	flighted.Flighted = true
	for _, f := range []*fixture{newFixture(t, flighted, nil), newFixture(t, flighted, nil).sShaped(0.05, 300)} {
		for _, extreme := range []object{
			{"budget": 1e18}, {"budget": 5e-324}, {"budget": 1e-3}, {"gtol": 1e-300}, {"gtol": 0.999}, {"max_frequency": 1e300},
			{"spend_constraint_upper": 1e300, "spend_constraint_lower": 1}, {"share_of_spend": object{f.name(0): 0, f.name(1): 1, f.name(2): 0}},
			{"fixed_budget": false, "target_roi": 0, "spend_constraint_upper": 1e300}, {"fixed_budget": false, "target_roi": 1e18},
			{"fixed_budget": false}, {"fixed_budget": false, "target_mroi": 0}, {"fixed_budget": false, "target_mroi": 1e18},
		} {
			for _, options := range []object{{}, {"method": Grid}, {"by_geo": true}, {"by_period": true}, {"by_geo": true, "by_period": true, "caution": 1}} {
				maps.Copy(options, extreme)
				request := f.ask(object{"selection": f.periods(9, 2), "optimization": options})
				result, err := request.optimize(t.Context(), budget.New(budget.Limits{MaxTableCells: 1e6, MaxWork: 2e9}, budget.Alone{}))
				if err == nil {
					if _, err = json.Marshal(result); !num.Finite(float64(result.Gain.Mean)) {
						t.Errorf("%v: the gain is %v", options, result.Gain.Mean)
					}
				}
				if err != nil && fault.CodeOf(err) == "" {
					t.Errorf("%v: %v", options, err)
				}
			}
		}
	}
}

func TestRequiredBudgetIsAccepted(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under emulation")
	}
	f := newFixture(t, mixed, nil).sShaped(3, 2)
	f.count = 400
	optimize := func(options object) func(*budget.Budget) error {
		return func(b *budget.Budget) error {
			_, err := f.ask(object{"optimization": options}).optimize(t.Context(), b)
			return err
		}
	}
	for name, run := range map[string]func(*budget.Budget) error{
		"grid": optimize(object{"gtol": 1e-6, "method": Grid}), "by period": optimize(object{"by_period": true}),
		"exact": optimize(object{"by_geo": true, "fixed_budget": false, "target_roi": 1}),
		"scenarios": func(b *budget.Budget) error {
			_, err := f.ask(object{"future": object{"periods": 50}, "scenarios": slices.Repeat(asDrafted, 9)}).compare(t.Context(), b)
			return err
		},
	} {
		limits, raised := budget.Limits{MaxTableCells: 2e3, MaxWork: 2e5}, map[string]bool{}
		for err := run(budget.New(limits, budget.Alone{})); err != nil; err = run(budget.New(limits, budget.Alone{})) {
			refusal, refused := errors.AsType[*fault.Error](err)
			if !refused || refusal.Overrun == nil || raised[refusal.Overrun.Budget] {
				t.Fatalf("%s, after raising %v: %v", name, raised, err)
			}
			if raised[refusal.Overrun.Budget] = true; refusal.Overrun.Budget == "max_work" {
				limits.MaxWork = refusal.Overrun.Required
			} else {
				limits.MaxTableCells = refusal.Overrun.Required
			}
		}
		if len(raised) != 2 {
			t.Errorf("%s was refused only for %v", name, raised)
		}
	}
}
