package classical

import (
	"context"

	"reachmix/internal/budget"
	"reachmix/internal/models/betabinomial"
	"reachmix/internal/models/plan"
	"reachmix/internal/num"
)

var binomial = &plan.Method{
	Name: "binomial",
	About: plan.About{
		Title:   "Binomial",
		Needs:   "Any plan.",
		Assumes: "Everyone has the same chance, all insertions are independent, and each has the plan's mean audience.",
		Source:  "Lee and Burkart (1960), Operational Research Quarterly 11(3)",
	},
	Cost: func(p *plan.Plan) budget.Cost {
		return p.WindowCost(p.TotalInsertions(), 2*windowWidth(p.TotalInsertions(), p.MeanContacts()))
	},
	Run: runBinomial,
}

// BinomialParameters hold the mean audience, which is undefined without insertions.
type BinomialParameters struct {
	MeanProbability num.Float `json:"mean_probability"`
}

func runBinomial(_ context.Context, _ *budget.Budget, p *plan.Plan) (*plan.Result, error) {
	n := p.TotalInsertions()
	if n == 0 {
		return averagedResult(p, []float64{1}, BinomialParameters{num.Null()}), nil
	}
	mean := p.MeanContacts() / n
	return averagedResult(p, betabinomial.Binomial(mean).Probabilities(int(n)), BinomialParameters{num.Float(mean)}), nil
}
