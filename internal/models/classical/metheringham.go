package classical

import (
	"context"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/models/betabinomial"
	"reachmix/internal/models/plan"
	"reachmix/internal/wire"
)

var metheringham = &plan.Method{
	Name: "metheringham",
	About: plan.About{
		Title:   "Metheringham",
		Needs:   "Two or more insertions in all, some audience, and a mean duplication no lower than the mean audience squared.",
		Assumes: "The plan is one average vehicle with Beta-distributed chances.",
		Source:  "Metheringham (1964), Journal of Advertising Research 4(4)",
	},
	Reads: plan.Reads{R2: plan.WhenRepeated, Duplications: plan.WhenInserted},
	Cost: func(p *plan.Plan) budget.Cost {
		cells := float64(p.Size()) * float64(p.Size())
		return budget.InTurn(oneShapeCost(p), budget.Cost{Cells: cells, Work: plan.WorkPerNumber * cells})
	},
	Run: runMetheringham,
}

// MetheringhamParameters describe the average vehicle. Its audiences are in people.
type MetheringhamParameters struct {
	betabinomial.Shape
	MeanAudience    float64 `json:"mean_audience"`
	MeanDuplication float64 `json:"mean_duplication"`
	SecondAudience  float64 `json:"second_audience"`
	TotalInsertions int     `json:"total_insertions"`
	// OpportunityMatrix counts the pairs of insertions between and within vehicles.
	OpportunityMatrix wire.Tensor `json:"opportunity_matrix"`
}

func runMetheringham(_ context.Context, _ *budget.Budget, p *plan.Plan) (*plan.Result, error) {
	m, total := p.Size(), p.TotalInsertions()
	if total < 2 || p.MeanContacts() == 0 {
		return nil, fault.NotApplicable("/vehicles", "this model needs two or more insertions and some audience, and the plan has %g insertions and %g GRP; %s",
			total, 100*p.MeanContacts(), plan.OtherModel)
	}
	opportunities, overlap := wire.NewTensor(m, m), 0.0
	for i, j := range p.Pairs(plan.WhenInserted) {
		pairs := float64(p.Insertions[i]) * float64(p.Insertions[j])
		opportunities.Values[i*m+j], opportunities.Values[j*m+i] = pairs, pairs
		overlap += pairs * p.Duplication(i, j)
	}
	for i, n := range p.Insertions {
		if n >= 2 {
			pairs := float64(n) * float64(n-1) / 2
			opportunities.Values[i*m+i] = pairs
			overlap += pairs * (2*p.R1[i] - p.R2[i])
		}
	}
	audience, duplication := p.MeanContacts()/total, overlap/(total*(total-1)/2)
	shape, exists := betabinomial.FromReach(audience, 2*audience-duplication)
	if !exists {
		return nil, fault.NotApplicable("/duplications", "the mean duplication, %s, is below %s, which chance gives the average vehicle, so no Beta-Binomial fits; %s",
			p.Stated(duplication), p.Stated(audience*audience), plan.OtherModel)
	}
	return averagedResult(p, shape.Probabilities(int(total)), MetheringhamParameters{
		Shape:             shape,
		MeanAudience:      audience * p.Population,
		MeanDuplication:   duplication * p.Population,
		SecondAudience:    (2*audience - duplication) * p.Population,
		TotalInsertions:   int(total),
		OpportunityMatrix: opportunities,
	}), nil
}
