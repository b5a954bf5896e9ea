package models

import (
	"context"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
)

var agostini = &Model{
	Name: "agostini",
	About: About{
		Title:     "Agostini",
		Needs:     singleInsertionsInWords,
		Assumes:   "One empirical coefficient, k, links the summed duplications to reach.",
		Source:    "Agostini (1961), Journal of Advertising Research 1(3)",
		Arguments: []string{"k"},
		ReachOnly: true,
	},
	Reads: Reads{Duplications: Required, Arguments: readCoefficient},
	Cost:  formulaCost,
	Run:   runAgostini,
}

// agostiniCoefficient is the k that Agostini fitted to French readership.
const agostiniCoefficient = 1.125

// singleInsertions are the needs of the duplication formulas.
var singleInsertions = needs{leastVehicles: 2, mostVehicles: anyNumber, leastInsertions: 1, mostInsertions: 1}

const singleInsertionsInWords = "Two or more vehicles, each with an audience and exactly one insertion."

// AgostiniParameters are the terms of the formula. Audiences are in people.
type AgostiniParameters struct {
	K                float64 `json:"k"`
	GrossAudience    float64 `json:"gross_audience"`
	TotalDuplication float64 `json:"total_duplication"`
	Vehicles         int     `json:"n_vehicles"`
}

func readCoefficient(p *Plan) error {
	p.k = agostiniCoefficient
	if k := p.Request.K; k != nil {
		p.k = *k
	}
	if p.k < 0 {
		return fault.Invalid("/k", "k %g must be 0 or more; leave it out for Agostini's %g", p.k, agostiniCoefficient)
	}
	return nil
}

// formulaCost is that of a reply without rows: reading the duplications outweighs summing them.
func formulaCost(p *Plan) budget.Cost { return p.ResultCost(0) }

// netAudience is Agostini's A²/(A + kD), from the gross audience A and the weighted duplication kD.
func netAudience(gross, weightedDuplication float64) float64 {
	return gross / (1 + weightedDuplication/gross)
}

func runAgostini(_ context.Context, _ *budget.Budget, p *Plan) (*Result, error) {
	if err := singleInsertions.check(p); err != nil {
		return nil, err
	}
	gross, duplication := p.MeanContacts(), 0.0
	for i, j := range p.pairs(Required) {
		duplication += p.Duplication(i, j)
	}
	parameters := AgostiniParameters{K: p.k, GrossAudience: gross * p.Population, TotalDuplication: duplication * p.Population, Vehicles: p.Size()}
	return p.formulaResult(netAudience(gross, p.k*duplication), p.largestAudience(), parameters), nil
}
