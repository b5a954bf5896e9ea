package classical

import (
	"context"

	"reachmix/internal/budget"
	"reachmix/internal/models/plan"
)

var betaBinomial = &plan.Method{
	Name: "beta-binomial",
	About: plan.About{
		Title:   "Beta-Binomial",
		Needs:   "One vehicle with an audience and insertions, and r2 no higher than independent insertions give.",
		Assumes: "Each person has a steady chance of seeing an insertion, and the chances follow a Beta law.",
		Source:  "Metheringham (1964), Journal of Advertising Research 4(4); Aldás Manzano (1998)",
	},
	Reads: plan.Reads{R2: plan.Required},
	Cost:  oneShapeCost,
	Run:   runBetaBinomial,
}

// oneShapeCost is that of a model whose distribution is a single Beta-Binomial.
func oneShapeCost(p *plan.Plan) budget.Cost { return p.ResultCost(p.TotalInsertions()) }

func runBetaBinomial(_ context.Context, _ *budget.Budget, p *plan.Plan) (*plan.Result, error) {
	if err := (plan.Needs{MostVehicles: 1, LeastInsertions: 1, MostInsertions: plan.AnyNumber}).Check(p); err != nil {
		return nil, err
	}
	shape, err := p.Shape(0)
	if err != nil {
		return nil, err
	}
	result := p.Result(shape.Probabilities(p.Insertions[0]))
	result.Parameters = shape
	return result, nil
}
