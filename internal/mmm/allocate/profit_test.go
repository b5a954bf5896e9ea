package allocate

import (
	"maps"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/fault"
	"reachmix/internal/num"
)

func TestWithoutATargetTheMostProfitIsFound(t *testing.T) {
	const margin = 0.9
	f := newFixture(t, threeChannels, nil)
	window := f.periods(8, 6)
	for _, options := range []object{{}, {"by_geo": true}, {"by_period": true, "media_continue": false, "period_bounds": unlevelled(f)}} {
		wide := object{"spend_constraint_lower": 1, "spend_constraint_upper": 50}
		maps.Copy(wide, options)
		at := func(key string, value any) *Optimum {
			asked := maps.Clone(wide)
			asked[key] = value
			return f.optimize(object{"selection": window, "margin": margin, "optimization": asked})
		}
		result := at("fixed_budget", false)
		best := result.Optimized
		near(t, "break-even ROI", result.BreakEvenROI, 1/margin, 1e-15)
		near(t, "profit", best.Profit, margin*float64(best.TotalIncrementalOutcome)-best.Budget, 1e-12)
		near(t, "its gain", result.ProfitGain.Difference.Mean, best.Profit-result.Initial.Profit, 1e-9)
		for _, factor := range []float64{0.99, 1.01} {
			if other := at("budget", factor*best.Budget).Optimized; !(other.Profit < best.Profit) {
				t.Errorf("%v: %g times the budget makes %v, the best %v", options, factor, other.Profit, best.Profit)
			}
		}
	}
}

func TestScenariosCompareProfits(t *testing.T) {
	f := newFixture(t, mixed, nil)
	fields := object{"selection": f.periods(20, 10), "margin": 0.01, "scenarios": []object{{}, {"spend": object{f.name(0): 0}}}}
	scores := f.scenarios(fields).Scenarios
	dark := scores[1]
	near(t, "profit", dark.Profit.CIHi, 0.01*float64(dark.IncrementalOutcome.CIHi)-dark.Spend, 1e-12)
	near(t, "its difference", dark.ProfitAgainstFirst.Difference.Mean, -scores[0].Channels[0].Profit.Mean, 1e-10)
	if dark.AgainstFirst.ProbabilityBetter != 0 || dark.ProfitAgainstFirst.ProbabilityBetter != 1 {
		t.Errorf("dropping a channel that loses money: %+v, in profit %+v", dark.AgainstFirst, dark.ProfitAgainstFirst)
	}
}

func TestAKPIHasACostAndNoProfit(t *testing.T) {
	f := newFixture(t, mixed, nil)
	inKPI := object{"use_kpi": true}
	result := f.optimize(object{"selection": inKPI})
	best := result.Optimized
	near(t, "cost per conversion", best.CostPerConversion, 1/best.TotalROI, 1e-12)
	if num.Finite(float64(best.Profit)) || num.Finite(float64(result.BreakEvenROI)) || result.ProfitGain != nil || best.Channels[0].Profit != nil {
		t.Errorf("profit %v, break-even %v", best.Profit, result.BreakEvenROI)
	}
	for _, fields := range []object{{"margin": 0.3}, {"optimization": object{"fixed_budget": false}}} {
		fields["selection"] = inKPI
		if _, err := f.tryOptimize(fields); fault.CodeOf(err) != fault.InvalidRequest || !strings.Contains(err.Error(), "use_kpi") {
			t.Errorf("%v: %v", fields, err)
		}
	}
}

func TestEachPointOfTheFrontierIsThatBudgetsBestPlan(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under emulation")
	}
	f := newFixture(t, mixed, nil)
	future := object{"periods": 6}
	for _, options := range []object{{}, {"by_geo": true}, {"by_period": true, "caution": 0.5}} {
		result := f.optimize(object{"future": future, "optimization": options, "frontier": true})
		if len(result.Frontier) != len(usualFrontier()) {
			t.Fatalf("%v: %d points", options, len(result.Frontier))
		}
		for _, point := range []Allocation{result.Frontier[0], result.Frontier[4], result.Frontier[9]} {
			options["budget"] = point.Budget
			alone := f.optimize(object{"future": future, "optimization": options}).Optimized
			near(t, "profit", point.Profit, alone.Profit, 1e-7)
			near(t, "split", point.Channels[1].Spend, alone.Channels[1].Spend, 1e-5)
		}
	}
	flexible := f.optimize(object{"future": future, "optimization": object{"fixed_budget": false}, "frontier": true})
	for _, point := range flexible.Frontier {
		if !(point.Profit <= flexible.Optimized.Profit) {
			t.Errorf("%g makes %v, more than the best %v", point.Budget, point.Profit, flexible.Optimized.Profit)
		}
	}
	total := flexible.Window.Spend
	listed := f.optimize(object{"future": future, "frontier": []float64{total, 10, total / 2}, "optimization": object{"bounds": object{f.name(0): object{"lower": 100}}}})
	if len(listed.Frontier) != 2 || listed.Frontier[0].Budget != total/2 || !listed.Warnings.Has("ignored_input") {
		t.Errorf("%d points, warnings %v", len(listed.Frontier), listed.Warnings)
	}
}

func TestASmallChannelKeepsItsBounds(t *testing.T) {
	f := newFixture(t, threeChannels, nil)
	floats.Scale(1e-5, f.data.Channels[2].Spend)
	for _, options := range []object{{}, {"caution": 0.2}} {
		small := f.optimize(object{"optimization": options}).Optimized.Channels[2]
		near(t, "cheap media at their most", small.Spend, 1.3*f.data.Channels[2].TotalSpend(), 1e-5)
	}
}
