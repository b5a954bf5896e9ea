package study

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/mmm/compare"
	"reachmix/internal/mmm/simulate"
)

func savedFit(t testing.TB, request fields) *Result {
	return must(t, Fit, request.with(fields{"output": `{"saved_model": true}`}))
}

func compared(t *testing.T, before, after *Result) *compare.Comparison {
	t.Helper()
	c, err := Compare(t.Context(), budget.Unlimited(), &CompareRequest{Before: before.SavedModel, After: after.SavedModel})
	check(t, err)
	return c
}

// withFuture is a market's data with the periods that followed.
func withFuture(market *simulate.Market) simulate.Block {
	data := market.Data
	_, rows, _ := strings.Cut(market.FutureCSV, "\n")
	data.CSV += rows
	return data
}

func TestARefitOnAQuarterMoreMovesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	market := clearMarket(1)
	before, after := savedFit(t, fields{"data": market.Data}), savedFit(t, fields{"data": withFuture(market)})
	c := compared(t, before, after)
	common := must(t, Analyze, fields{"saved_model": after.SavedModel, "selection": days(market.Times, 0, 129)})
	for i, channel := range c.Channels {
		near(t, "the ROI before", channel.Before.ROI.Mean, float64(before.Channels[i].ROI.Mean), 1e-9)
		near(t, "the ROI after", channel.After.ROI.CIHi, float64(after.Channels[i].ROI.CIHi), 1e-9)
		near(t, "that in common", channel.After.Common.ROI.Mean, float64(common.Channels[i].ROI.Mean), 1e-9)
		near(t, "the spend in common", channel.After.Common.Spend, channel.Before.Spend, 1e-12)
		if channel.ExceedsUncertainty {
			t.Errorf("%s moved by %+v", channel.Name, channel.Difference)
		}
	}
	near(t, "the ROI of all", c.TotalPaid.After.ROI.Mean, float64(after.TotalPaid.ROI.Mean), 1e-9)
	forecast, err := Forecast(t.Context(), budget.Unlimited(), decode[ForecastRequest](t, fields{"saved_model": before.SavedModel, "future": fields{"csv": market.FutureCSV}}))
	check(t, err)
	p := c.Prediction
	near(t, "the prediction", p.Predicted.Mean, float64(forecast.Total.Mean), 1e-9)
	near(t, "the last period", p.OverTime[12].Actual, after.Fit.OverTime[142].Actual, 0)
	if !(p.WMAPE < 0.05 && p.WMAPE < p.NaiveWMAPE && p.Coverage > 0.6) {
		t.Errorf("the errors are %v and %v, and the coverage %v", p.WMAPE, p.NaiveWMAPE, p.Coverage)
	}
	if d := c.Differences; len(d.Data) != 1 || d.Data[0].Field != "end" || d.Spec != nil || d.Restated != nil {
		t.Errorf("the differences are %+v", d)
	}
	if swapped := compared(t, after, before); swapped.Prediction != nil || !swapped.Warnings.Has("models_out_of_order") {
		t.Errorf("swapped, the warnings are %v", swapped.Warnings)
	}
}

func TestAComparisonFindsWhatWasChanged(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	market := clearMarket(2)
	// TV's spend is restated at double, which halves its ROI, and the third channel is dropped.
	data := rewritten(withFuture(market), "tv_spend", func(_ string, spend float64) float64 { return 2 * spend })
	data = rewritten(data, "revenue", func(date string, sales float64) float64 {
		if date == market.Times[129] {
			return sales + 100
		}
		return sales
	})
	data.Channels = data.Channels[:2]
	c := compared(t, savedFit(t, fields{"data": market.Data, "spec": `{"max_lag": 8}`}), savedFit(t, fields{"data": data, "spec": `{"max_lag": 6}`}))
	if tv, dropped := c.Channels[0], c.Channels[2]; !tv.ExceedsUncertainty || !(tv.ProbabilityHigher < 0.05) || dropped.After != nil || dropped.ExceedsUncertainty {
		t.Errorf("the moves are %+v and %+v", tv, dropped)
	}
	d := c.Differences
	if len(d.Restated) != 2 || !slices.Equal(d.Spec, []compare.Difference{{Field: "max_lag", Before: "8", After: "6"}}) ||
		!slices.Contains(d.Data, compare.Difference{Field: "channels.media", Before: c.Channels[2].Name}) || !c.Warnings.Has("carried_forward") {
		t.Fatalf("the differences are %+v, and the warnings %v", d, c.Warnings)
	}
	if kpi := d.Restated[0]; kpi.Role != "kpi" || kpi.Periods != 1 || kpi.First.String() != market.Times[129] || kpi.After-kpi.Before != 100 {
		t.Errorf("the KPI was restated as %+v", kpi)
	}
	near(t, "TV's spend", d.Restated[1].After, 2*float64(d.Restated[1].Before), 1e-3)
}

// Any two models are compared or refused: other geos, periods, grains, channels and units.
func TestUnlikeModelsCanBeCompared(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	inUnits := small(1).Data
	inUnits.KPIType = "non_revenue"
	var models []*Result
	for _, data := range []simulate.Block{
		inUnits, everyKind(1).Data, everyKind(3).Data, small(2).Data,
		simulate.New(simulate.Options{Seed: 2, Geos: 3, Periods: 30, Media: 1}).Data, simulate.NewMarket(simulate.MarketOptions{Days: 1, Periods: 60}).Data,
	} {
		models = append(models, savedFit(t, fields{"data": data, "sampling": fmt.Sprintf(`{"chains": 1, "warmup": 10, "draws": %d}`, 5+len(models))}))
	}
	for i, before := range models {
		for j, after := range models {
			c, err := Compare(t.Context(), budget.Unlimited(), &CompareRequest{Before: before.SavedModel, After: after.SavedModel})
			if refused := (i == 0) != (j == 0) && max(i, j) > 2; refused != (fault.CodeOf(err) == fault.ModelNotApplicable) || !refused && err != nil {
				t.Fatalf("%d and %d: %v", i, j, err)
			}
			if d := c; i == j && (d.TotalPaid.ExceedsUncertainty || d.Differences.Data != nil || d.Differences.Spec != nil || d.Differences.Restated != nil) {
				t.Errorf("model %d differs from itself: %+v", i, c)
			}
		}
	}
	for pointer, request := range map[string]*CompareRequest{"/before": {After: models[0].SavedModel}, "/after": {Before: models[0].SavedModel, After: models[0].SavedModel[:99]}} {
		_, err := Compare(t.Context(), budget.Unlimited(), request)
		if refusal, ok := errors.AsType[*fault.Error](err); !ok || refusal.Fields[0].Pointer != pointer {
			t.Errorf("got %#v, want a refusal of %s", err, pointer)
		}
	}
}

func TestADelayThatARefitFindsShows(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	fitted := func(lagDays, lagShape float64) *Result {
		market := simulate.NewMarket(simulate.MarketOptions{Seed: 1, Periods: 156, Adjust: func(m *simulate.Traits) {
			m.Noise, m.Demand, m.Peaks, m.Shift, m.MediaShare = 0.01, 0.01, 0, 0, 0.3
			tv := &m.Channels[0]
			tv.LagDays, tv.LagShape, tv.Weight = lagDays, lagShape, 3
		}})
		return savedFit(t, fields{"data": market.Data, "sampling": quick})
	}
	before, after := fitted(2, 1), fitted(20, 3)
	if d := compared(t, before, after).Differences.Spec; !slices.Equal(d, []compare.Difference{{Field: "delayed", After: "TV"}}) || !slices.Equal(after.Model.Delayed, []string{"TV"}) {
		t.Errorf("the differences are %+v, and the delayed channels %q", d, after.Model.Delayed)
	}
}
