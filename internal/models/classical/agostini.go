package classical

import (
	"cmp"
	"context"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
)

var agostini = &plan.Method{
	Name: "agostini",
	About: plan.About{
		Title:     "Agostini",
		Needs:     singleInsertionsInWords,
		Assumes:   "One empirical coefficient, k, links the summed duplications to reach.",
		Source:    "Agostini (1961), Journal of Advertising Research 1(3)",
		Arguments: []string{"k"},
		ReachOnly: true,
	},
	Reads: plan.Reads{Duplications: plan.Required, Arguments: checkCoefficient},
	Cost:  formulaCost,
	Run:   runAgostini,
}

// agostiniCoefficient is the k that Agostini fitted to French readership.
const agostiniCoefficient = 1.125

// singleInsertions are the needs of the duplication formulas.
var singleInsertions = plan.Needs{LeastVehicles: 2, MostVehicles: plan.AnyNumber, LeastInsertions: 1, MostInsertions: 1}

const singleInsertionsInWords = "Two or more vehicles, each with an audience and exactly one insertion."

// AgostiniParameters are the terms of the formula. Audiences are in people.
type AgostiniParameters struct {
	K                float64 `json:"k"`
	GrossAudience    float64 `json:"gross_audience"`
	TotalDuplication float64 `json:"total_duplication"`
	Vehicles         int     `json:"n_vehicles"`
}

func coefficient(p *plan.Plan) float64 { return *cmp.Or(p.Request.K, new(agostiniCoefficient)) }

func checkCoefficient(p *plan.Plan) error {
	if k := coefficient(p); k < 0 {
		return fault.Invalid("/k", "k %g must be 0 or more; leave it out for Agostini's %g", k, agostiniCoefficient)
	}
	return nil
}

// formulaCost is that of a reply without rows: reading the duplications outweighs summing them.
func formulaCost(p *plan.Plan) budget.Cost { return p.ResultCost(0) }

func runAgostini(_ context.Context, _ *budget.Budget, p *plan.Plan) (*plan.Result, error) {
	if err := singleInsertions.Check(p); err != nil {
		return nil, err
	}
	gross, duplication := p.MeanContacts(), 0.0
	for i, j := range p.Pairs(plan.Required) {
		duplication += p.Duplication(i, j)
	}
	parameters := AgostiniParameters{K: coefficient(p), GrossAudience: gross * p.Population, TotalDuplication: duplication * p.Population, Vehicles: p.Size()}
	return formulaResult(p, plan.NetAudience(gross, coefficient(p)*duplication), p.LargestAudience(), parameters), nil
}
