package models

import (
	"context"

	"reachmix/internal/budget"
)

var hofmansDuplication = &Model{
	Name: "hofmans-duplication",
	About: About{
		Title:     "Hofmans' duplication formula",
		Needs:     singleInsertionsInWords,
		Assumes:   "Agostini's formula, with the coefficient that is exact for each pair on its own.",
		Source:    "Hofmans (1966), Journal of Marketing Research 3(3)",
		ReachOnly: true,
	},
	Reads: Reads{Duplications: Required},
	Cost:  formulaCost,
	Run:   runHofmansDuplication,
}

// HofmansParameters are the terms of the duplication formula. Audiences are in people.
type HofmansParameters struct {
	GrossAudience       float64 `json:"gross_audience"`
	WeightedDuplication float64 `json:"weighted_duplication"`
	Vehicles            int     `json:"n_vehicles"`
}

// hofmansOverlap is a pair's duplication times the coefficient that makes netAudience exact for that pair.
func (p *Plan) hofmansOverlap(i, j int) float64 {
	both, d := p.R1[i]+p.R1[j], p.Duplication(i, j)
	return d * (both / (both - d))
}

func (p *Plan) totalHofmansOverlap() (total float64) {
	for i, j := range p.pairs(Required) {
		total += p.hofmansOverlap(i, j)
	}
	return total
}

func runHofmansDuplication(_ context.Context, _ *budget.Budget, p *Plan) (*Result, error) {
	if err := singleInsertions.check(p); err != nil {
		return nil, err
	}
	gross, overlap := p.MeanContacts(), p.totalHofmansOverlap()
	parameters := HofmansParameters{GrossAudience: gross * p.Population, WeightedDuplication: overlap * p.Population, Vehicles: p.Size()}
	return p.formulaResult(netAudience(gross, overlap), p.largestAudience(), parameters), nil
}
