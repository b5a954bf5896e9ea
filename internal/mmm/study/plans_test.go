package study

import (
	"fmt"
	"strings"
	"testing"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/simulate"
)

// planned is a request with a dozen draws from the prior: too few to pass for converged.
func planned(t testing.TB, more fields) fields {
	design := fields{"data": small(2).Data}
	prior := must(t, Prior, design.with(fields{"sampling": `{"draws": 12}`, "output": `{"draws": true}`}))
	return design.with(fields{"draws": prior.Draws}).with(more)
}

func TestPlansTellOfDrawsThatHaveNotConverged(t *testing.T) {
	request := planned(t, fields{"selection": `{"start": "2000-01-01"}`})
	optimize, scenarios := decode[OptimizeRequest](t, request), decode[ScenariosRequest](t, request.with(fields{"scenarios": `[{}]`}))
	rates := optimize.Draws.Tensors["alpha_m"].Values
	for i := range rates {
		rates[i] = float64(i) / float64(len(rates))
	}
	scenarios.Draws = optimize.Draws
	optimum, err := Optimize(t.Context(), budget.Unlimited(), optimize)
	if err != nil {
		t.Fatal(err)
	}
	comparison, err := Scenarios(t.Context(), budget.Unlimited(), scenarios)
	if err != nil {
		t.Fatal(err)
	}
	for _, warnings := range []fault.Warnings{optimum.Warnings, comparison.Warnings} {
		if len(warnings) == 0 || warnings[0].Code != "not_converged" {
			t.Errorf("a drifting chain warns %v", warnings)
		}
	}
}

func TestPlansNeedOneChoiceOfPeriods(t *testing.T) {
	for says, more := range map[string]fields{
		"need the periods": {"scenarios": `[{}]`},
		"both choose":      {"scenarios": `[{}]`, "future": `{"periods": 4}`, "selection": `{"start": "2000-01-01"}`},
	} {
		_, err := Scenarios(t.Context(), budget.Unlimited(), decode[ScenariosRequest](t, planned(t, more)))
		if fault.CodeOf(err) != fault.InvalidRequest || !strings.Contains(err.Error(), says) {
			t.Errorf("%v: got %v, want it to say %q", more, err, says)
		}
	}
}

func TestUnknownChannelsOfAPlanAreRefusedBeforeImpossibleData(t *testing.T) {
	request := decode[OptimizeRequest](t, planned(t, fields{
		"optimization": `{"spend_constraint_lower": {"Print": 0.1}}`,
		"data": fields{
			"kpi_type": "revenue", "csv": "time,kpi,cost,views\n2025-01-06,-1,1,1\n2025-01-13,-2,2,2\n",
			"channels": []fields{{"name": "TV", "spend": "cost", "impressions": "views"}},
		},
	}))
	if _, err := Optimize(t.Context(), budget.Unlimited(), request); !strings.Contains(fmt.Sprint(err), "Print") {
		t.Errorf("got %v", err)
	}
}

// Without carry-over, the data's periods score alike in the analysis, as a past plan, and bought again.
func TestPlansCountWhatTheAnalysisDoesInEitherPreset(t *testing.T) {
	data := simulate.New(simulate.Options{Seed: 3, Geos: 3, Periods: 30, Lag: 2, Media: 2, RF: 1, UnequalGeos: true}).Data
	for _, preset := range []string{"standard", "meridian"} {
		design := fields{"data": data, "spec": fields{"preset": preset, "max_lag": 0}}
		prior := must(t, Prior, design.with(fields{"sampling": `{"draws": 12}`, "output": `{"draws": true}`}))
		design = design.with(fields{"draws": prior.Draws, "scenarios": `[{}]`})
		past, err := Scenarios(t.Context(), budget.Unlimited(), decode[ScenariosRequest](t, design.with(fields{"selection": `{"start": "2000-01-01"}`})))
		check(t, err)
		again, err := Scenarios(t.Context(), budget.Unlimited(), decode[ScenariosRequest](t, design.with(fields{"future": fields{"periods": 30, "like": past.Window.Start}})))
		check(t, err)
		for i, want := range prior.Channels {
			near(t, preset+" past "+want.Name, past.Scenarios[0].Channels[i].ROI.Mean, float64(want.ROI.Mean), 1e-10)
			near(t, preset+" again "+want.Name, again.Scenarios[0].Channels[i].ROI.Mean, float64(want.ROI.Mean), 1e-10)
		}
	}
}

// A forecast of the changed draft counts the allowance too, which only the meridian preset lacks.
func TestAPlansForecastIsTheDraftsPlusWhatItCauses(t *testing.T) {
	market := simulate.NewMarket(simulate.MarketOptions{Seed: 3, Geos: 2, Periods: 60, Future: 5, Adjust: func(traits *simulate.Traits) { traits.Channels[0].OnAir = 1 }})
	doubled := rewritten(simulate.Block{CSV: market.FutureCSV}, "tv_impressions", func(_ string, x float64) float64 { return 2 * x }).CSV
	for _, preset := range []mmm.Preset{mmm.Meridian, mmm.Standard} {
		model := priorModel(t, fields{"data": market.Data}.under(preset)).with(fields{"selection": `{"selected_geos": ["Geo2"]}`, "future": fields{"csv": market.FutureCSV}})
		forecast := func(request fields) analysis.Brief {
			result, err := Forecast(t.Context(), budget.Unlimited(), decode[ForecastRequest](t, request))
			check(t, err)
			return result.Total
		}
		best, err := Optimize(t.Context(), budget.Unlimited(), decode[OptimizeRequest](t, model))
		check(t, err)
		plans, err := Scenarios(t.Context(), budget.Unlimited(), decode[ScenariosRequest](t, model.with(fields{"scenarios": []fields{
			{}, {"spend": fields{"TV": 2 * best.Initial.Channels[0].Spend}},
		}})))
		check(t, err)
		draft, more := forecast(model), plans.Scenarios[1]
		near(t, "the draft's forecast", plans.Scenarios[0].Forecast.CILo, float64(draft.CILo), 1e-9)
		near(t, "the initial plan's", best.Initial.Forecast.Mean, float64(draft.Mean), 1e-9)
		caused, followed := more.Forecast.Mean-draft.Mean, forecast(model.with(fields{"future": fields{"csv": doubled}})).Mean-draft.Mean
		if preset == mmm.Meridian {
			near(t, "what twice the TV adds", caused, float64(followed), 1e-6)
		} else if !(caused < followed) {
			t.Errorf("twice the TV causes %v, and goes with %v", caused, followed)
		}
		if !(caused > 0 && caused < more.AgainstFirst.Difference.Mean) || best.Optimized.Forecast.Mean == draft.Mean {
			t.Errorf("%v arrives in the future's periods, of %v", caused, more.AgainstFirst.Difference.Mean)
		}
	}
}
