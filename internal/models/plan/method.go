package plan

import (
	"context"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/num"
)

// DefaultName is the name of the model that answers when none is chosen.
const DefaultName = "default"

// Method is one way to turn a plan into reach.
type Method struct {
	Name  string
	About About
	Reads Reads
	// Cost prices Run and its reply. It sees plans that Run will refuse, with any number of insertions.
	Cost func(*Plan) budget.Cost
	// Run computes on a plan whose Cost has been reserved.
	Run func(context.Context, *budget.Budget, *Plan) (*Result, error)
}

// Path is the model's route.
func (m *Method) Path() string {
	if m.Name == DefaultName {
		return "/v1/reach"
	}
	return "/v1/reach/" + m.Name
}

// Estimate checks the request, reserves its cost and runs the model. It leaves the request unchanged.
func (m *Method) Estimate(ctx context.Context, b *budget.Budget, request *Request) (_ *Result, err error) {
	defer func() { err = request.Restated(err) }()
	p, err := request.Plan(m.Reads)
	if err != nil {
		return nil, err
	}
	if err := b.Reserve(ctx, m.Price(p)); err != nil {
		return nil, err
	}
	result, err := m.Run(ctx, b, p)
	if err != nil {
		return nil, err
	}
	if !num.Finite(result.GRP + result.Reach.Probability) {
		return nil, fault.NotApplicable("/vehicles", "%s cannot compute this plan in 64-bit numbers; look for audiences extremely close to 0 or to the whole population", m.Name)
	}
	result.Model = m.Name
	return result, nil
}

// Price is the cost of a whole request for the model: reading the plan, and the model's own Cost.
func (m *Method) Price(p *Plan) budget.Cost {
	const workPerVehicle, workPerCell = 2500, 20
	vehicles, cells := float64(p.Size()), float64(len(p.Duplications))
	return budget.InTurn(m.Cost(p), budget.Cost{Cells: max(3*vehicles, cells), Work: workPerVehicle*vehicles + workPerCell*cells})
}

// About describes a model to someone choosing one.
type About struct {
	Title string `json:"title"`
	// Needs says which plans the model accepts.
	Needs   string `json:"needs"`
	Assumes string `json:"assumes"`
	Source  string `json:"source"`
	// Arguments are the model's own fields of the request.
	Arguments []string `json:"arguments"`
	// ReachOnly marks a formula that gives no contact distribution.
	ReachOnly bool `json:"reach_only"`
}
