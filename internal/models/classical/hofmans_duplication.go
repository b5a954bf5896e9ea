package classical

import (
	"context"

	"reachmix/internal/budget"
	"reachmix/internal/models/plan"
)

var hofmansDuplication = &plan.Method{
	Name: "hofmans-duplication",
	About: plan.About{
		Title:     "Hofmans' duplication formula",
		Needs:     singleInsertionsInWords,
		Assumes:   "Agostini's formula, with the coefficient that is exact for each pair on its own.",
		Source:    "Hofmans (1966), Journal of Marketing Research 3(3)",
		ReachOnly: true,
	},
	Reads: plan.Reads{Duplications: plan.Required},
	Cost:  formulaCost,
	Run:   runHofmansDuplication,
}

// HofmansParameters are the terms of the duplication formula. Audiences are in people.
type HofmansParameters struct {
	GrossAudience       float64 `json:"gross_audience"`
	WeightedDuplication float64 `json:"weighted_duplication"`
	Vehicles            int     `json:"n_vehicles"`
}

func totalHofmansOverlap(p *plan.Plan) (total float64) {
	for i, j := range p.Pairs(plan.Required) {
		total += p.HofmansOverlap(i, j)
	}
	return total
}

func runHofmansDuplication(_ context.Context, _ *budget.Budget, p *plan.Plan) (*plan.Result, error) {
	if err := singleInsertions.Check(p); err != nil {
		return nil, err
	}
	gross, overlap := p.MeanContacts(), totalHofmansOverlap(p)
	parameters := HofmansParameters{GrossAudience: gross * p.Population, WeightedDuplication: overlap * p.Population, Vehicles: p.Size()}
	return formulaResult(p, plan.NetAudience(gross, overlap), p.LargestAudience(), parameters), nil
}
