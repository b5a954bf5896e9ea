package compare

import (
	"context"
	"math"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/data/calendar"
	"reachmix/internal/data/dataset"
	"reachmix/internal/data/table"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/mmm/forecast"
	"reachmix/internal/num"
)

// backtest is the earlier model's forecast of the new periods, with what came of them.
type backtest struct {
	forecaster *forecast.Forecaster
	// naive is the forecast that needs no model.
	actual, naive []float64
	// excluded marks the periods that the later fit was told to leave out, and is nil for none.
	excluded []bool
}

// newBacktest returns nil if there are no new periods and, with a warning, if they cannot be forecast.
func (p *Pair) newBacktest() *backtest {
	old, latest := p.Before.Model.Data, p.After.Model.Data
	first, _ := slices.BinarySearch(latest.Times, lastTime(old)+1)
	times := latest.Times[first:]
	if len(times) == 0 {
		return nil
	}
	skip := func(reason string) *backtest {
		p.warnings.Add("no_prediction", "before was not tested on the new periods, as %s", reason)
		return nil
	}
	switch {
	case !slices.Equal(times, old.NextTimes(len(times))):
		return skip("the periods of after do not carry on from its own")
	case len(p.geos) < len(old.Geos):
		return skip("after lacks some of its geos")
	case !p.Before.Predicts:
		return skip("its draws lack sigma")
	}
	future, lacking := futureOf(old, latest, first)
	forecaster, err := forecast.New(p.Before.whole, future)
	if err != nil {
		return skip(err.Error())
	}
	if lacking != nil {
		p.warnings.Add("carried_forward", "after has no %s, so the forecast of the new periods holds each at its last level", table.List(lacking))
	}
	scope, err := (&analysis.Selection{Geos: p.geos, UseKPI: p.After.whole.Outcome == analysis.KPI}).Resolve(p.After.Model)
	if err != nil {
		return skip(err.Error())
	}
	test, known := &backtest{forecaster: forecaster}, len(old.Times)
	if latest.Excluded != nil {
		test.excluded = latest.Excluded[first:]
	}
	year := calendar.SeasonalLag(p.Before.Model.Data.IntervalDays())
	if year > known {
		year = 1
	}
	for i := range times {
		test.actual, test.naive = append(test.actual, scope.ActualIn(first+i)), append(test.naive, p.Before.whole.ActualIn(known-year+i%year))
	}
	return test
}

// futureOf is the later data from a period on, laid out as the earlier data are. It names the series that they lack.
func futureOf(old, latest *dataset.Data, first int) (future *dataset.Future, lacking []string) {
	geos := positionsIn(latest.Geos, old.Geos)
	cut := func(values []float64) (part []float64) {
		if values == nil {
			return nil
		}
		for period := range slices.Chunk(values[len(values)-(len(latest.Times)-first)*len(latest.Geos):], len(latest.Geos)) {
			for _, g := range geos {
				part = append(part, period[g])
			}
		}
		return part
	}
	future = &dataset.Future{Times: latest.Times[first:], RevenuePerKPI: cut(latest.RevenuePerKPI)}
	for _, channel := range old.Channels {
		var next dataset.Channel
		if i := slices.IndexFunc(latest.Channels, func(c dataset.Channel) bool {
			return c.Name == channel.Name && (c.Frequency == nil) == (channel.Frequency == nil)
		}); i >= 0 {
			next = latest.Channels[i]
		} else {
			lacking = append(lacking, channel.Name)
		}
		channel.Exposure, channel.Frequency, channel.Spend = cut(next.Exposure), cut(next.Frequency), cut(next.Spend)
		future.Channels = append(future.Channels, channel)
	}
	regressors := slices.Concat(latest.Controls, latest.Treatments)
	carryOn := func(past []dataset.Series) (coming []dataset.Series) {
		for _, series := range past {
			if i := slices.IndexFunc(regressors, func(s dataset.Series) bool { return s.Name == series.Name }); i >= 0 {
				series.Values = cut(regressors[i].Values)
			} else {
				series.Values, lacking = nil, append(lacking, series.Name)
			}
			coming = append(coming, series)
		}
		return coming
	}
	future.Controls, future.Treatments = carryOn(old.Controls), carryOn(old.Treatments)
	return future, lacking
}

// positionsIn finds some names in a list that has them all.
func positionsIn(all, names []string) (positions []int) {
	at := map[string]int{}
	for i, name := range all {
		at[name] = i
	}
	for _, name := range names {
		positions = append(positions, at[name])
	}
	return positions
}

func (t *backtest) run(ctx context.Context, b *budget.Budget, store *draws.Store, level float64) (*Prediction, error) {
	f, err := t.forecaster.Run(ctx, b, store, level)
	if err != nil {
		return nil, err
	}
	p := &Prediction{Predicted: f.Total}
	var missed, naivelyMissed, size, inside, judged float64
	for i, period := range f.OverTime {
		actual, predicted := t.actual[i], period.Outcome
		p.Actual, p.OverTime = p.Actual+actual, append(p.OverTime, PredictedPeriod{period.Time, actual, predicted})
		if t.excluded != nil && t.excluded[i] {
			continue
		}
		missed, naivelyMissed = missed+math.Abs(actual-float64(predicted.Mean)), naivelyMissed+math.Abs(actual-t.naive[i])
		if size, judged = size+math.Abs(actual), judged+1; float64(predicted.CILo) <= actual && actual <= float64(predicted.CIHi) {
			inside++
		}
	}
	p.WMAPE, p.NaiveWMAPE, p.Coverage = num.Float(missed/size), num.Float(naivelyMissed/size), num.Float(inside/judged)
	return p, nil
}
