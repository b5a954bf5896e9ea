package study

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/simulate"
)

var (
	testedMarkets = flag.Int("tested-markets", 4, "simulated markets in each study of experiments and of drift; the manual's figures take 40")
	firstMarket   = flag.Uint64("first-tested-market", 1000, "the seed of the first")
	testedGeos    = flag.Int("tested-geos", 1, "their geos")
)

const (
	tv, search    = 0, 1
	studySampling = `{"chains": 2, "draws": 200}`
)

// eachMarket visits markets of three years, and reports whether they were enough to judge a share or a median by.
func eachMarket(t *testing.T, options simulate.MarketOptions, visit func(market *simulate.Market, random *rand.Rand)) (many bool) {
	t.Helper()
	if testing.Short() {
		t.Skip("many fits")
	}
	if options.Periods = 156; options.Geos == 0 {
		options.Geos = *testedGeos
	}
	for i := range uint64(*testedMarkets) {
		options.Seed = *firstMarket + i
		visit(simulate.NewMarket(options), rand.New(rand.NewPCG(options.Seed, 1)))
	}
	return *testedMarkets >= 30
}

// during multiplies the spend of the periods from one up to another.
func during(from, to int, factor float64) simulate.Change {
	return func(_, period int) float64 {
		if period >= from && period < to {
			return factor
		}
		return 1
	}
}

// goDark is a ten-week test, good to a tenth, that counts so many weeks after its end.
func goDark(market *simulate.Market, channel, from, cooling int, random *rand.Rand) fields {
	to := from + 10
	spend := market.Spend(channel, from, to, nil)
	roi := (market.Effect(channel, from, to+cooling, nil) - market.Effect(channel, from, to+cooling, during(from, to, 0))) / spend
	return fields{
		"channel": market.Channels[channel].Name, "spend": spend, "start": market.Times[from], "end": market.Times[to],
		"point_estimate": roi * (1 + 0.1*random.NormFloat64()), "standard_error": 0.1 * roi,
	}
}

// record holds how estimates of an ROI fared, relative to the truth.
type record struct{ errors, widths, hits []float64 }

func (r *record) add(roi *analysis.Summary, truth float64) {
	hit := 0.0
	if float64(roi.CILo) <= truth && truth <= float64(roi.CIHi) {
		hit = 1
	}
	r.errors, r.widths, r.hits = append(r.errors, math.Abs(float64(roi.Mean)/truth-1)), append(r.widths, float64(roi.CIHi-roi.CILo)/truth), append(r.hits, hit)
}

func medianOf(values []float64) float64 {
	return stat.Quantile(0.5, stat.Empirical, slices.Sorted(slices.Values(values)), nil)
}

func (r record) String() string {
	return fmt.Sprintf("median error %.3f, mean %.3f, coverage %.2f, median width %.2f", medianOf(r.errors), stat.Mean(r.errors, nil), stat.Mean(r.hits, nil), medianOf(r.widths))
}

// withAndWithout fits each market with a test of a channel, and without.
func withAndWithout(t *testing.T, channel int, adjust func(*simulate.Traits)) (with, without record, many bool) {
	clashes, divergences := 0, 0
	many = eachMarket(t, simulate.MarketOptions{Adjust: adjust}, func(market *simulate.Market, random *rand.Rand) {
		request, truth, from := fields{"data": market.Data, "sampling": studySampling}, market.Channels[channel].ROI, 80+random.IntN(50)
		for market.Spend(channel, from, from+10, nil) < market.Truth.Channels[channel].Spend/30 {
			from = 10 + random.IntN(120)
		}
		without.add(must(t, Fit, request).Channels[channel].ROI, truth)
		r := must(t, Fit, request.with(fields{"calibration": fields{"experiments": []fields{goDark(market, channel, from, 13*random.IntN(2), random)}}}))
		with.add(r.Channels[channel].ROI, truth)
		if divergences += r.Diagnostics.Divergences; r.Warnings.Has("experiment_clash") {
			clashes++
		}
	})
	t.Logf("\nwithout: %v\nwith:    %v; %d clashes, %d divergences", without, with, clashes, divergences)
	return with, without, many
}

func TestATestSettlesAConfoundedChannel(t *testing.T) {
	with, without, many := withAndWithout(t, search, func(m *simulate.Traits) {
		m.Demand, m.Channels[search].ROI, m.Channels[search].FollowsDemand, m.Channels[search].Swing = 0.1, 2.6, 1.5, 0.1
	})
	if !(medianOf(with.errors) < 0.15 && stat.Mean(with.errors, nil) < stat.Mean(without.errors, nil) && medianOf(with.widths) < 0.6) || many && !(stat.Mean(with.hits, nil) >= 0.8) {
		t.Error("the test does not settle it")
	}
}

func TestATestDoesNoHarmWithoutConfounding(t *testing.T) {
	for _, c := range []struct {
		name    string
		channel int
		// clean data leave a test little to add.
		clean bool
	}{{"always on", search, false}, {"in bursts", tv, false}, {"always on, clean", search, true}, {"in bursts, clean", tv, true}} {
		t.Run(c.name, func(t *testing.T) {
			with, without, many := withAndWithout(t, c.channel, func(m *simulate.Traits) {
				for i := range m.Channels {
					m.Channels[i].FollowsDemand, m.Channels[i].FollowsSeason = 0, 0
				}
				m.Demand, m.MediaShare, m.Channels[c.channel].ROI, m.Channels[c.channel].Swing = 0.02, 0.4, 2.6, 0.4
				if c.clean {
					*m = simulate.Traits{Season: 0.05, Demand: 0.002, DemandDays: 20, Noise: 0.01, MediaShare: 0.4, Channels: m.Channels[:3]}
					m.Channels[c.channel].Weight, m.Channels[tv].LagDays = 2, 7
				}
			})
			const luckOfFew = 0.1
			if harm := stat.Mean(with.errors, nil) - stat.Mean(without.errors, nil); !(harm <= luckOfFew) || many && harm > 0 {
				t.Error("the test makes it worse")
			}
		})
	}
}

// lastYearsROI fits each market, whose TV loses that share of its strength, with TV drifting and steady.
func lastYearsROI(t *testing.T, fade float64) (drifting, steady record) {
	suggested := 0
	eachMarket(t, simulate.MarketOptions{Adjust: func(m *simulate.Traits) {
		m.MediaShare, m.Channels[tv].Fade, m.Channels[tv].ROI, m.Channels[tv].Weight = max(m.MediaShare, 0.3), fade, 2.6, 2
	}}, func(market *simulate.Market, _ *rand.Rand) {
		request := fields{"data": market.Data, "sampling": studySampling, "selection": fields{"start": market.Times[104]}}
		truth := market.Effect(tv, 104, 156, nil) / market.Spend(tv, 104, 156, nil)
		r := must(t, Fit, request)
		if steady.add(r.Channels[tv].ROI, truth); r.Review.Checks.Steadiness.Status != analysis.Pass {
			suggested++
		}
		drifting.add(must(t, Fit, request.with(fields{"spec": `{"drifting": ["TV"]}`})).Channels[tv].ROI, truth)
	})
	t.Logf("\nsteady:   %v\ndrifting: %v; the review suggests it for %d", steady, drifting, suggested)
	return drifting, steady
}

func TestAFadingChannelIsFollowed(t *testing.T) {
	if drifting, steady := lastYearsROI(t, 0.7); !(medianOf(drifting.errors) < 0.25 && stat.Mean(drifting.errors, nil) < 0.7*stat.Mean(steady.errors, nil)) {
		t.Error("it is not")
	}
}

func TestASteadyChannelLosesLittleByDrifting(t *testing.T) {
	if drifting, steady := lastYearsROI(t, 0); !(stat.Mean(drifting.errors, nil) < stat.Mean(steady.errors, nil)+0.05) {
		t.Error("it loses much")
	}
}

func TestOnlyATestThatGoesDarkMeasuresAllOfAConfoundedChannel(t *testing.T) {
	if testing.Short() {
		t.Skip("two fits")
	}
	market := simulate.NewMarket(simulate.MarketOptions{Seed: 2, Periods: 156, Adjust: func(m *simulate.Traits) {
		m.Demand, m.Channels[search].ROI, m.Channels[search].FollowsDemand, m.Channels[search].Swing = 0.1, 2.6, 1.5, 0.1
	}})
	dark := goDark(market, search, 100, 0, rand.New(rand.NewPCG(1, 1)))
	more := dark.with(fields{"direction": "more", "incremental_spend": dark["spend"], "point_estimate": 1.5, "standard_error": 0.15})
	for want, test := range map[analysis.Evidence]fields{analysis.Measured: dark, analysis.Uncertain: more} {
		r := must(t, Fit, fields{"data": market.Data, "sampling": studySampling, "calibration": fields{"experiments": []fields{test}}})
		if got := r.Channels[search].Grade; got.Evidence != want || want == analysis.Uncertain && !strings.Contains(got.Reason, "switching it off") {
			t.Errorf("%+v, want %s", got, want)
		}
	}
}
