package study

import (
	"flag"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"reachmix/internal/budget"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/simulate"
)

var markets = flag.Int("markets", 8, "simulated markets on which the presets are scored; from 100 on, against their full promise")

// score is how a preset does over markets.
type score struct{ errors, covered, gains, gained, promised, misses, foreseen []float64 }

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func (s *score) add(t *testing.T, market *simulate.Market, preset mmm.Preset) {
	fit := must(t, Fit, fields{"data": market.Data, "sampling": `{"draws": 75}`, "output": `{"saved_model": true}`}.under(preset))
	var missed, earned float64
	for i, truth := range market.Truth.Channels {
		roi := fit.Channels[i].ROI
		missed, earned = missed+truth.Spend*math.Abs(float64(roi.Mean)-truth.ROI), earned+truth.IncrementalOutcome
		s.covered = append(s.covered, indicator(float64(roi.CILo) <= truth.ROI && truth.ROI <= float64(roi.CIHi)))
	}
	s.errors = append(s.errors, missed/earned)

	plan, err := Optimize(t.Context(), budget.Unlimited(), decode[OptimizeRequest](t, fields{"saved_model": fit.SavedModel}))
	check(t, err)
	gain, periods := 0.0, len(market.Times)
	for i, channel := range plan.Optimized.Channels {
		change := func(_, period int) float64 {
			if period < 0 || period >= periods {
				return 1
			}
			return channel.Spend / plan.Initial.Channels[i].Spend
		}
		gain += market.Effect(i, 0, periods+futureWeeks, change) - market.Effect(i, 0, periods+futureWeeks, nil)
	}
	s.gains, s.gained = append(s.gains, gain/earned), append(s.gained, indicator(gain > 0))
	s.promised = append(s.promised, plan.ProbabilityBetter)

	forecast, err := Forecast(t.Context(), budget.Unlimited(), decode[ForecastRequest](t, fields{"saved_model": fit.SavedModel, "future": fields{"csv": market.FutureCSV}}))
	check(t, err)
	actuals, miss, total := actualsOf(market), 0.0, 0.0
	for _, period := range forecast.OverTime {
		actual := actuals[period.Time.String()]
		miss, total = miss+math.Abs(float64(period.Outcome.Mean)-actual), total+actual
		s.foreseen = append(s.foreseen, indicator(float64(period.Outcome.CILo) <= actual && actual <= float64(period.Outcome.CIHi)))
	}
	s.misses = append(s.misses, miss/total)
}

const futureWeeks = 13

func mean(values []float64) float64 { return stat.Mean(values, nil) }

// scoreBoth checks that the standard preset beats Meridian's over markets, and returns its score.
func scoreBoth(t *testing.T, adjust func(*simulate.Traits)) (standard score) {
	if testing.Short() {
		t.Skip("many fits")
	}
	// No constant of the preset was tuned on seeds from here on.
	const firstSeed, geoEvery = 1000, 6
	var meridian score
	for i := range *markets {
		options := simulate.MarketOptions{Seed: firstSeed + uint64(i), Future: futureWeeks, Adjust: adjust}
		if i%geoEvery == geoEvery-1 {
			options.Geos, options.Adjust = 5, func(m *simulate.Traits) {
				adjust(m)
				m.Promotions = 0 // Meridian refuses a control that all geos share
			}
		}
		market := simulate.NewMarket(options)
		standard.add(t, market, mmm.Standard)
		meridian.add(t, market, mmm.Meridian)
	}
	for name, s := range map[string]score{"standard": standard, "meridian": meridian} {
		t.Logf("%s: ROI error %.2f, covered %.2f; plans gain in %.2f (promised %.2f), by %.3f of the media's effect; forecast error %.3f, covered %.2f",
			name, mean(s.errors), mean(s.covered), mean(s.gained), mean(s.promised), mean(s.gains), mean(s.misses), mean(s.foreseen))
	}
	if !(mean(standard.errors) < mean(meridian.errors)/2 && mean(standard.gains) > mean(meridian.gains) && mean(standard.misses) < mean(meridian.misses)) {
		t.Error("the standard preset is not clearly the better")
	}
	atLeast(t, "ROIs inside their intervals", standard.covered, 0.8)
	atLeast(t, "forecasts inside their intervals", standard.foreseen, 0.8)
	return standard
}

// atLeast holds a share to a bound, with slack for under 100 markets.
func atLeast(t *testing.T, what string, indicators []float64, least float64) {
	t.Helper()
	if *markets < 100 {
		least -= 0.15
	}
	if share := mean(indicators); !(share >= least) {
		t.Errorf("%s: %.2f, want at least %.2f", what, share, least)
	}
}

// Where some channels hardly vary, no model can know every plan to gain. It can know how likely that is.
func TestNearerTheTruthInHardMarkets(t *testing.T) {
	s := scoreBoth(t, func(*simulate.Traits) {})
	atLeast(t, "plans that gain, against their promise", s.gained, mean(s.promised)-0.07)
}

func TestNearerTheTruthWhereSpendVariesFreely(t *testing.T) {
	s := scoreBoth(t, func(m *simulate.Traits) {
		m.Noise, m.Demand = min(m.Noise, 0.02), min(m.Demand, 0.02)
		for i := range m.Channels {
			m.Channels[i].Swing, m.Channels[i].FollowsDemand = max(m.Channels[i].Swing, 0.4), 0
		}
	})
	atLeast(t, "plans that gain", s.gained, 0.85)
}
