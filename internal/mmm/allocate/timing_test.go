package allocate

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"

	"reachmix/internal/mmm/simulate"
)

var bursts = simulate.Options{Seed: 4, Geos: 1, Periods: 80, Media: 2, Flighted: true}

func flat(int) float64 { return 1 }

func only(period int, price float64) func(int) float64 {
	return func(t int) float64 { return cmp.Or(map[int]float64{period: price}[t], 1) }
}

// timed is a plan by period that no level holds back.
func (f *fixture) timed(request, options object) *Optimum {
	all := object{"by_period": true, "period_bounds": unlevelled(f)}
	maps.Copy(all, options)
	request = maps.Clone(request)
	request["optimization"] = all
	return f.optimize(request)
}

func spendsOf(channel Channel) (spends []float64) {
	for _, period := range channel.Periods {
		spends = append(spends, period.Spend)
	}
	return spends
}

func TestNoPlanPilesUpAtTheEndOfItsWindow(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under emulation")
	}
	f := newFixture(t, bursts, object{"max_lag": 6}).withPrices(flat)
	windows := []object{{"future": object{"periods": 20}}, {"selection": f.periods(60, 20)}}
	for first := 20; first < 25; first++ { // some end before a dark stretch
		windows = append(windows, object{"selection": f.periods(first, 20)})
	}
	var piles int
	for _, window := range windows {
		for _, options := range []object{{}, {"caution": 0.5}, {"budget": f.optimize(window).Window.Spend * 3}} {
			for _, channel := range f.timed(window, options).Optimized.Channels {
				if spends := spendsOf(channel); channel.Spend > 0 && !(math.Abs(spends[19]/spends[10]-1) < 0.1) {
					t.Errorf("%v with %v: %s spends %.0f", window, options, channel.Name, spends)
				}
			}
		}
		if spends := spendsOf(f.timed(window, object{"media_continue": false}).Optimized.Channels[1]); spends[19] > 1.3*spends[10] {
			piles++
		}
	}
	if piles < 3 {
		t.Errorf("without a sequel only %d windows pile up, so this tests little", piles)
	}
}

// One channel shares 60 coins over three periods in every way, in a world where it goes on at its mean level.
func TestTimingBeatsBruteForceWhereMediaContinue(t *testing.T) {
	const coins, first = 60, 10
	f := newFixture(t, simulate.Options{Seed: 4, Geos: 1, Periods: 20, Media: 1}, object{"max_lag": 3})
	w := f.withPrices(only(11, 0.9)).world()
	best := f.timed(object{"selection": f.periods(first, 3)}, nil).Optimized
	found := spendsOf(best.Channels[0])
	var level float64
	for step, spend := range found {
		level += spend / f.spent(0, first+step) * f.data.Channels[0].Exposure[first+step] * float64(step+1) / 6
	}
	worth := func(spends ...float64) float64 {
		return mean(w.outcomes(0, first, first+6, func(t, _ int) (int, float64) {
			switch {
			case t < first:
				return t, 1
			case t < first+3:
				return t, spends[t-first] / f.spent(0, t)
			}
			return t, level / f.data.Channels[0].Exposure[t]
		}))
	}
	brute, coin := 0.0, best.Budget/coins
	for a := 0.0; a <= coins; a++ {
		for b := 0.0; a+b <= coins; b++ {
			brute = max(brute, worth(a*coin, b*coin, (coins-a-b)*coin))
		}
	}
	if got := worth(found...); !(got >= brute*(1-1e-6) && got <= brute*1.001) {
		t.Errorf("%.0f is worth %.10g, and brute force finds %.10g", found, got, brute)
	}
	near(t, "the reported outcome", best.TotalIncrementalOutcome,
		mean(w.added(0, []int{first, first + 1, first + 2}, func(step, _ int) float64 { return found[step] / f.spent(0, first+step) })), 1e-9)
}

func TestPlansByPeriodMeetTheirTargetsInTheAccounts(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under emulation")
	}
	f := newFixture(t, threeChannels, object{"max_lag": 6})
	future := object{"future": object{"periods": 6, "like": f.data.Times[5]}}
	drafted := f.optimize(future).Initial
	free := func(name string, target float64) *Optimum {
		return f.timed(future, object{"fixed_budget": false, name: target, "spend_constraint_upper": 999})
	}
	target := float64(drafted.Channels[0].MROI.Mean) / 2
	for _, channel := range free("target_mroi", target).Optimized.Channels {
		near(t, "the marginal ROI of "+channel.Name, channel.MROI.Mean, target, 1e-3)
	}
	target = 0.8 * float64(drafted.TotalROI)
	near(t, "the ROI", free("target_roi", target).Optimized.TotalROI, target, 1e-5)
}

func TestAPlanByPeriodIsNeverWorseThanItsDraft(t *testing.T) {
	f := newFixture(t, simulate.Options{Seed: 4, Geos: 1, Periods: 30, Media: 1}, object{"max_lag": 6})
	for period := range 30 { // steady, but for a last period that the accounts like
		f.data.Channels[0].Exposure[period] = 1e6 * (1 + 0.2*float64(period/29))
	}
	if gain := f.withPrices(flat).timed(object{"selection": f.periods(24, 6)}, nil).Gain.Mean; !(gain >= 0) {
		t.Errorf("the gain is %v", gain)
	}
}

func TestPlansFollowPricesAndNotTheirNoise(t *testing.T) {
	steady := simulate.Options{Seed: 4, Geos: 1, Periods: 104, Media: 1}
	planned := func(noise float64, price func(int) float64) (*Optimum, []float64) {
		random := rand.New(rand.NewPCG(1, 2))
		f := newFixture(t, steady, object{"max_lag": 2}).withPrices(func(period int) float64 { return price(period) * math.Exp(noise*random.NormFloat64()) })
		result := f.timed(object{"future": object{"periods": 26}}, nil)
		for step, spend := range spendsOf(result.Initial.Channels[0]) {
			near(t, "the initial plan's spend", spend, f.spent(0, 52+step), 1e-12)
		}
		return result, spendsOf(result.Optimized.Channels[0])
	}
	clean, _ := planned(0, flat)
	noisy, spends := planned(0.4, flat)
	if inner := spends[3:23]; !(floats.Max(inner) < 1.15*floats.Min(inner) && noisy.Gain.Mean < 1.1*clean.Gain.Mean) {
		t.Errorf("noisy invoices give the plan %.0f and a gain of %v, not %v", spends, noisy.Gain.Mean, clean.Gain.Mean)
	}
	_, spends = planned(0.05, only(61, 0.6))
	if slices.Index(spends, floats.Max(spends)) != 61-52 {
		t.Errorf("a week at 40%% off gives %.0f", spends)
	}
	_, spends = planned(0.1, func(period int) float64 { return 1 + 0.3*math.Cos(2*math.Pi*float64(period)/52) })
	// Media then cost about 0.6 times as much.
	if !(mean(spends[20:])/0.6 > 1.3*mean(spends[:6]) && floats.Max(spends[3:25]) < 1.4*floats.Min(spends[3:])) {
		t.Errorf("prices that fall by the season give %.0f", spends)
	}
}

func TestPricesWithoutNoiseStand(t *testing.T) {
	for name, price := range map[string]func(int) float64{
		"a step": func(t int) float64 { return float64(1 + t/30) }, "a trend": func(t int) float64 { return math.Exp(float64(t) / 50) },
		"a season": func(t int) float64 { return 1 + 0.3*math.Sin(float64(t)/8) },
	} {
		var spend, media []float64
		for t := range 60 {
			spend, media = append(spend, price(t)*float64(t%7)), append(media, float64(t%7))
		}
		for period, got := range steadyPrices(spend, media, 7) {
			if media[period] > 0 {
				near(t, name, got, price(period), 1e-12)
			}
		}
	}
}

func TestAPlanForAnEffectThatBuildsUpDoesNotRing(t *testing.T) {
	f := newFixture(t, bursts, object{"max_lag": 8, "prior": object{"delay_m": object{"family": "deterministic", "loc": 1.6}}}).withPrices(flat)
	// swings is the sum of the steps in spend, away from the window's ends, over a period's spend.
	planned := func(continues bool) (outcome, swings float64) {
		best := f.timed(object{"selection": f.periods(39, 20)}, object{"media_continue": continues}).Optimized
		spends := spendsOf(best.Channels[1])
		return float64(best.TotalIncrementalOutcome), floats.Distance(spends[2:8], spends[3:9], 1) / spends[9]
	}
	most, ringing := planned(false)
	if outcome, swings := planned(true); !(ringing > 0.05 && swings < ringing/5 && outcome > 0.995*most) {
		t.Errorf("the plan swings by %.3f and earns %.5g; the accounts' best swings by %.3f and earns %.5g", swings, outcome, ringing, most)
	}
}

func TestRoughnessHasItsSlopes(t *testing.T) {
	q := &sequel{cells: &schedule{steps: 3, lanes: 2}, stiffness: []float64{1, 2, 0, 3}}
	spends, gradient := []float64{1, 5, 2, 3, 4, 3, 9, 1, 0, 2, 7, 4}, make([]float64, 12)
	near(t, "the charge", q.roughness(gradient, spends), 1.0*(1+4)+2*(4+0)+3*(1+4), 0)
	for cell, slope := range fd.Gradient(nil, func(x []float64) float64 { return q.roughness(make([]float64, 12), x) }, spends, &fd.Settings{Formula: fd.Central, Step: 1}) {
		near(t, "a slope", -gradient[cell], slope, 1e-12)
	}
}
