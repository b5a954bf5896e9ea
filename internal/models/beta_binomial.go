package models

import (
	"context"

	"reachmix/internal/budget"
)

var betaBinomial = &Model{
	Name: "beta-binomial",
	About: About{
		Title:   "Beta-Binomial",
		Needs:   "One vehicle with an audience and insertions, and r2 no higher than independent insertions give.",
		Assumes: "Each person has a steady chance of seeing an insertion, and the chances follow a Beta law.",
		Source:  "Metheringham (1964), Journal of Advertising Research 4(4); Aldás Manzano (1998)",
	},
	Reads: Reads{R2: Required},
	Cost:  oneShapeCost,
	Run:   runBetaBinomial,
}

// oneShapeCost is that of a model whose distribution is a single Beta-Binomial.
func oneShapeCost(p *Plan) budget.Cost { return p.ResultCost(p.TotalInsertions()) }

func runBetaBinomial(_ context.Context, _ *budget.Budget, p *Plan) (*Result, error) {
	if err := (needs{mostVehicles: 1, leastInsertions: 1, mostInsertions: anyNumber}).check(p); err != nil {
		return nil, err
	}
	shape, err := p.shape(0)
	if err != nil {
		return nil, err
	}
	result := p.Result(shape.Probabilities(p.Insertions[0]))
	result.Parameters = shape
	return result, nil
}
