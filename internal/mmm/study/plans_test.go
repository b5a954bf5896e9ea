package study

import (
	"fmt"
	"strings"
	"testing"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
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
