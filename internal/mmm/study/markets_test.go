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

var markets = flag.Int("markets", 12, "simulated markets on which the presets are scored; from 100 on, against their full promise")

// score is how a preset does over markets.
type score struct{ errors, covered, gains, gained, misses, foreseen []float64 }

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

func TestTheStandardPresetIsNearerTheTruth(t *testing.T) {
	if testing.Short() {
		t.Skip("many fits")
	}
	// No constant of the preset was tuned on seeds from here on.
	const firstSeed, geoEvery = 1000, 6
	var standard, meridian score
	for i := range *markets {
		options := simulate.MarketOptions{Seed: firstSeed + uint64(i), Future: futureWeeks}
		if i%geoEvery == geoEvery-1 {
			// Meridian refuses a control that all geos share.
			options.Geos, options.Adjust = 5, func(m *simulate.Traits) { m.Promotions = 0 }
		}
		market := simulate.NewMarket(options)
		standard.add(t, market, mmm.Standard)
		meridian.add(t, market, mmm.Meridian)
	}
	mean := func(values []float64) float64 { return stat.Mean(values, nil) }
	for name, s := range map[string]score{"standard": standard, "meridian": meridian} {
		t.Logf("%s: ROI error %.2f, covered %.2f; plans gain in %.2f, by %.3f of the media's effect; forecast error %.3f, covered %.2f",
			name, mean(s.errors), mean(s.covered), mean(s.gained), mean(s.gains), mean(s.misses), mean(s.foreseen))
	}
	leastShare := 0.7
	if *markets >= 100 {
		leastShare = 0.85
	}
	if !(mean(standard.errors) < mean(meridian.errors)/2 && mean(standard.gains) > mean(meridian.gains) && mean(standard.misses) < mean(meridian.misses) &&
		mean(standard.gained) >= leastShare && mean(standard.covered) >= leastShare-0.05 && mean(standard.foreseen) >= leastShare-0.05) {
		t.Error("the standard preset falls short")
	}
}
