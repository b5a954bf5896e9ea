package models

import (
	"context"

	"reachmix/internal/budget"
	"reachmix/internal/models/betabinomial"
	"reachmix/internal/num"
)

var binomial = &Model{
	Name: "binomial",
	About: About{
		Title:   "Binomial",
		Needs:   "Any plan.",
		Assumes: "Everyone has the same chance, all insertions are independent, and each has the plan's mean audience.",
		Source:  "Lee and Burkart (1960), Operational Research Quarterly 11(3)",
	},
	Cost: func(p *Plan) budget.Cost {
		return p.windowCost(p.TotalInsertions(), 2*windowWidth(p.TotalInsertions(), p.MeanContacts()))
	},
	Run: runBinomial,
}

// BinomialParameters hold the mean audience, which is undefined without insertions.
type BinomialParameters struct {
	MeanProbability num.Float `json:"mean_probability"`
}

func runBinomial(_ context.Context, _ *budget.Budget, p *Plan) (*Result, error) {
	n := p.TotalInsertions()
	if n == 0 {
		return p.averagedResult([]float64{1}, BinomialParameters{num.Null()}), nil
	}
	mean := p.MeanContacts() / n
	return p.averagedResult(betabinomial.Binomial(mean).Probabilities(int(n)), BinomialParameters{num.Float(mean)}), nil
}
