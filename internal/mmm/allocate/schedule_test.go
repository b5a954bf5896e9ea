package allocate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/mmm/allocate/solver"
	"reachmix/internal/mmm/simulate"
	"reachmix/internal/num/numtest"
)

var twoChannels = simulate.Options{Seed: 4, Geos: 2, Periods: 20, Media: 2}

// unlevelled lifts the default levels.
func unlevelled(f *fixture) (rules []object) {
	for c := range f.data.Channels {
		rules = append(rules, object{"channel": f.name(c), "lower": 0, "upper": 1e18})
	}
	return rules
}

// cautiously is the goal as the manual states it, for a multiple of five draws.
func cautiously(outcomes []float64, caution float64) float64 {
	return (1-caution)*mean(outcomes) + caution*mean(slices.Sorted(slices.Values(outcomes))[:len(outcomes)/5])
}

// withPrices gives every channel's media one price, times that of the period.
func (f *fixture) withPrices(price func(period int) float64) *fixture {
	geos := len(f.data.Geos)
	for _, channel := range f.data.Channels {
		shown := impressions(channel.Exposure, channel.Frequency)[f.data.Lag*geos:]
		usual := floats.Sum(channel.Spend) / floats.Sum(shown)
		for cell := range channel.Spend {
			channel.Spend[cell] = shown[cell] * usual * price(cell/geos)
		}
	}
	return f
}

// Two channels share 24 coins over three periods in each of the 118,755 ways.
func TestPlansByPeriodBeatBruteForce(t *testing.T) {
	if testing.Short() {
		t.Skip("the brute force tries millions of plans")
	}
	const coins = 24
	periods := []int{10, 11, 12}
	for name, c := range map[string]struct {
		*fixture
		caution float64
		// most is the share of the budget that the middle period may take.
		most float64
	}{
		"default":           {newFixture(t, twoChannels, object{"max_lag": 3}), 0, 1},
		"a limited period":  {newFixture(t, twoChannels, object{"max_lag": 3}), 0, 0.125},
		"cautious":          {newFixture(t, twoChannels, object{"max_lag": 3}), 0.8, 1},
		"Hill first":        {newFixture(t, twoChannels, object{"max_lag": 3, "hill_before_adstock": true}), 0, 1},
		"a root":            {newFixture(t, twoChannels, object{"max_lag": 3}).sShaped(0.4, 0.7), 0, 1},
		"S-shaped":          {newFixture(t, twoChannels, object{"max_lag": 1}).sShaped(4, 3), 0, 1},
		"S-shaped, limited": {newFixture(t, twoChannels, object{"max_lag": 1, "hill_before_adstock": true}).sShaped(5, 2), 0, 0.25},
		"frequency":         {newFixture(t, simulate.Options{Seed: 4, Geos: 2, Periods: 20, Media: 1, RF: 1, NonRevenue: true}, object{"max_lag": 3}), 0, 1},
	} {
		c.count = 10
		w := c.withPrices(func(period int) float64 { return cmp.Or(map[int]float64{10: 1.1, 12: 0.85}[period], 1) }).world()
		worth := func(channel int, spends ...float64) []float64 {
			return w.added(channel, periods, func(step, _ int) float64 { return spends[step] / c.spent(channel, periods[step]) })
		}
		for _, share := range []float64{0.3, 1} {
			total := share * c.optimize(object{"selection": c.periods(10, 3)}).Window.Spend
			best := c.optimize(object{"selection": c.periods(10, 3), "optimization": object{
				"by_period": true, "media_continue": false, "budget": total, "caution": c.caution, "spend_constraint_lower": 1, "spend_constraint_upper": 99, "use_optimal_frequency": false,
				"period_bounds": append(unlevelled(c.fixture), object{"start": c.data.Times[11], "end": c.data.Times[11], "upper": c.most * total}),
			}}).Optimized
			got, spent, middle := make([]float64, c.count), 0.0, 0.0
			for i, channel := range best.Channels {
				p := channel.Periods
				floats.Add(got, worth(i, p[0].Spend, p[1].Spend, p[2].Spend))
				spent, middle = spent+p[0].Spend+p[1].Spend+p[2].Spend, middle+p[1].Spend
			}
			near(t, name+" spent", spent, total, 1e-9)
			near(t, name+" reported", best.TotalIncrementalOutcome, mean(got), 1e-9)
			near(t, name+" worst fifth", best.WorstFifth, cautiously(got, 1), 1e-9)

			var ways [2][coins + 1][][]float64 // by channel and coins, the outcomes and then the middle period's coins
			for way := range (coins + 1) * (coins + 1) * (coins + 1) {
				x := [3]float64{float64(way % (coins + 1)), float64(way / (coins + 1) % (coins + 1)), float64(way / (coins + 1) / (coins + 1))}
				for i, used := 0, int(x[0]+x[1]+x[2]); i < 2 && used <= coins; i++ {
					ways[i][used] = append(ways[i][used], append(worth(i, x[0]*total/coins, x[1]*total/coins, x[2]*total/coins), x[1]))
				}
			}
			brute, sum := 0.0, make([]float64, c.count+1)
			for used, firsts := range ways[0] {
				for _, first := range firsts {
					for _, second := range ways[1][coins-used] {
						if floats.AddTo(sum, first, second); sum[c.count] <= c.most*coins {
							brute = max(brute, cautiously(sum[:c.count], c.caution))
						}
					}
				}
			}
			if value := cautiously(got, c.caution); !(value >= brute*(1-1e-6) && value <= brute*1.01 && middle <= c.most*total*(1+1e-9)) {
				t.Errorf("%s at %g: got %.10g, brute force %.10g; the middle period has %g", name, share, value, brute, middle/total)
			}
		}
	}
}

func TestSurfaceHasTheGradientThatItGives(t *testing.T) {
	flighted := mixed
	flighted.Flighted = true
	for name, f := range map[string]*fixture{
		"default": newFixture(t, flighted, nil), "S-shaped": newFixture(t, mixed, nil).sShaped(2.5, 0.6),
		"Hill first": newFixture(t, mixed, object{"hill_before_adstock": true}).sShaped(2, 1), "linear": newFixture(t, mixed, object{"saturation_spec": "none"}),
		"long lags": newFixture(t, mixed, object{"max_lag": 25}), "binomial": newFixture(t, mixed, object{"adstock_decay_spec": "binomial"}),
	} {
		for _, o := range []*Optimization{{ByPeriod: true}, {ByPeriod: true, ByGeo: true, TargetMROI: new(1.0)}, {ByGeo: true, Caution: 0.7}} {
			q := f.ask(object{"selection": f.periods(30, 5)})
			p, err := newPlanner(t.Context(), budget.Unlimited(), q.ground, Exact)
			f.check(err)
			p.draws = q.store
			s := &scheduleSearch{exactSearch: &exactSearch{planner: p, options: o}, cells: newSchedule(p.draft, p.flights, o), ascent: new(solver.Ascent), width: p.window.Spend / 20}
			f.check(s.prepare(t.Context()))
			spends := slices.Clone(s.cells.drafted)
			floats.AddConst(mean(spends)/3, spends)
			gradient, scratch := make([]float64, len(spends)), make([]float64, len(spends))
			_, err = s.surface(t.Context(), s.cells, gradient, spends)
			f.check(err)
			for cell, spend := range spends {
				at := func(factor float64) float64 {
					moved := slices.Clone(spends)
					moved[cell] *= factor
					value, err := s.surface(t.Context(), s.cells, scratch, moved)
					f.check(err)
					return value
				}
				near(t, fmt.Sprint(name, o, cell), 1+gradient[cell], 1+(at(1.0001)-at(0.9999))/(0.0002*spend), 1e-5)
			}
		}
	}
}

func TestPlansByPeriodStayWithinTheLevelsSeen(t *testing.T) {
	flighted := mixed
	flighted.Flighted = true
	f := newFixture(t, flighted, nil)
	for _, byGeo := range []bool{false, true} {
		fields := object{"future": object{"periods": 13}, "optimization": object{"by_geo": byGeo, "use_optimal_frequency": false}}
		asFlighted := f.optimize(fields)
		fields["optimization"].(object)["by_period"] = true
		result := f.optimize(fields)
		near(t, "the initial plan", result.Initial.TotalIncrementalOutcome, asFlighted.Initial.TotalIncrementalOutcome, 1e-12)
		if !(result.Gain.Mean > 0) || !byGeo && !(result.Gain.Mean > asFlighted.Gain.Mean) || len(result.Warnings) > 0 {
			t.Errorf("by period gains %v, as flighted %v; warnings %v", result.Gain.Mean, asFlighted.Gain.Mean, result.Warnings)
		}
		for c, channel := range result.Optimized.Channels {
			least, most, sum := math.Inf(1), 0.0, 0.0
			for period := range f.data.Times {
				least, most = min(least, f.spent(c, period)), max(most, f.spent(c, period))
			}
			for step, period := range channel.Periods {
				within, inGeos := result.Bounds[c].Periods[step], 0.0
				for _, geo := range channel.Geos {
					inGeos += geo.Periods[step].Spend
				}
				if sum += period.Spend; byGeo {
					near(t, "the geos of a period", inGeos, period.Spend, 1e-12)
				}
				if !holds(solver.Limits{Lower: least, Upper: most}, period.Spend) || !holds(solver.Limits{Lower: within.Lower, Upper: within.Upper}, period.Spend) || period.Time != f.data.NextTimes(13)[step] {
					t.Errorf("%s spends %v within %v; the data have %g to %g", channel.Name, period, within, least, most)
				}
			}
			near(t, "the periods of "+channel.Name, sum, channel.Spend, 1e-9)
		}
	}
}

func TestDefaultLevelsGiveWayToTheRequest(t *testing.T) {
	f := newFixture(t, threeChannels, nil)
	window, tv, geo := f.periods(10, 6), f.name(0), f.data.Geos[0]
	drafted := f.optimize(object{"selection": window}).Window.Spend
	for name, c := range map[string]struct {
		options object
		holds   func(Allocation) bool
	}{
		"a large budget":      {object{"budget": 6 * drafted}, nil},
		"a small budget":      {object{"budget": drafted / 20}, nil},
		"no TV":               {object{"bounds": object{tv: object{"upper": 0}}}, func(a Allocation) bool { return a.Channels[0].Periods[3].Spend == 0 }},
		"no TV in any period": {object{"period_bounds": []object{{"channel": tv, "upper": 0}}}, func(a Allocation) bool { return a.Channels[0].Spend == 0 }},
		"a dark week, and a held geo": {
			object{"period_bounds": []object{{"end": f.data.Times[10], "upper": 0}}, "by_geo": true, "geo_bounds": object{geo: object{"lower": drafted / 3, "upper": drafted / 3}}},
			func(a Allocation) bool {
				var first, inGeo float64
				for _, channel := range a.Channels {
					first, inGeo = first+channel.Periods[0].Spend, inGeo+channel.Geos[0].Spend
				}
				return first <= 1e-9*drafted && numtest.Near(inGeo, drafted/3, 1e-9*drafted)
			},
		},
	} {
		c.options["by_period"] = true
		result, spent := f.optimize(object{"selection": window, "optimization": c.options}), 0.0
		for _, channel := range result.Optimized.Channels {
			spent += channel.Spend
		}
		near(t, name, spent, result.Optimized.Budget, 1e-9)
		if !result.Warnings.Has("default_bounds_moved") || c.holds != nil && !c.holds(result.Optimized) {
			t.Errorf("%s: warnings %v, plan %+v", name, result.Warnings, result.Optimized)
		}
	}
}

func TestMediaBilledInOtherPeriodsAreNotFree(t *testing.T) {
	f := newFixture(t, simulate.Options{Seed: 4, Geos: 1, Periods: 20, Media: 2}, nil)
	spend := f.data.Channels[0].Spend
	spend[13], spend[10], spend[11], spend[12] = floats.Sum(spend[10:14]), 0, 0, 0
	best := f.optimize(object{"selection": f.periods(10, 4), "optimization": object{"by_period": true}}).Optimized.Channels[0]
	exposure := f.data.Channels[0].Exposure[10:14]
	want := f.world().added(0, []int{10, 11, 12, 13}, func(step, _ int) float64 {
		return best.Periods[step].Spend / spend[13] * floats.Sum(exposure) / exposure[step]
	})
	near(t, "at the window's price", best.IncrementalOutcome.Mean, mean(want), 1e-10)
}

func TestCautionMovesMoneyOffAWideInterval(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under emulation")
	}
	f := newFixture(t, threeChannels, nil)
	f.count = 500
	coefficients := f.drawSet().Tensors["beta_gm"].Values
	for i := 0; i < len(coefficients); i += 3 {
		coefficients[i] *= 2 * float64(i/12*7%500) / 500
	}
	for _, byGeo := range []bool{false, true} {
		var last Allocation
		for _, caution := range []float64{0, 0.3, 1} {
			best := f.optimize(object{"optimization": object{"caution": caution, "by_geo": byGeo, "spend_constraint_lower": 1, "spend_constraint_upper": 9}}).Optimized
			if caution > 0 && !(best.Channels[0].Spend < 0.95*last.Channels[0].Spend && best.WorstFifth > last.WorstFifth && best.TotalIncrementalOutcome < last.TotalIncrementalOutcome) {
				t.Errorf("at %g: %+v after %+v", caution, best, last)
			}
			last = best
		}
	}
}
