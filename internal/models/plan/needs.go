package plan

import (
	"math"

	"reachmix/internal/fault"
	"reachmix/internal/models/betabinomial"
)

// AnyNumber lifts an upper limit of needs.
const AnyNumber = math.MaxInt

// OtherModel is the way out of most refusals of possible data.
const OtherModel = "the default model, POST /v1/reach, takes any possible plan"

// Needs are the plans that a model is defined for. Every vehicle must also have an audience.
type Needs struct {
	LeastVehicles, MostVehicles     int
	LeastInsertions, MostInsertions int
	PartialAudiences                bool // r1 below the whole population
}

// Check refuses a plan that the model is not defined for.
func (n Needs) Check(p *Plan) error {
	switch m := p.Size(); {
	case m < n.LeastVehicles:
		return fault.NotApplicable("/vehicles", "this model needs at least %d vehicles, and the plan has %d; %s", n.LeastVehicles, m, OtherModel)
	case m > n.MostVehicles:
		return fault.NotApplicable("/vehicles", "this model takes %d vehicle, and the plan has %d; %s", n.MostVehicles, m, OtherModel)
	}
	for i, insertions := range p.Insertions {
		switch {
		case insertions < n.LeastInsertions:
			return fault.NotApplicable(VehiclePointer(i, "insertions"), "%s: insertions is %d, and this model needs at least %d; %s", p.Label(i), insertions, n.LeastInsertions, OtherModel)
		case insertions > n.MostInsertions:
			return fault.NotApplicable(VehiclePointer(i, "insertions"), "%s: insertions is %d, and this model takes at most %d; %s", p.Label(i), insertions, n.MostInsertions, OtherModel)
		case p.R1[i] == 0:
			return fault.NotApplicable(VehiclePointer(i, "r1"), "%s: r1 is 0, and this model needs an audience; leave the vehicle out", p.Label(i))
		case p.R1[i] == 1 && n.PartialAudiences:
			return fault.NotApplicable(VehiclePointer(i, "r1"), "%s: r1 is the whole population, and this model needs less; %s", p.Label(i), OtherModel)
		}
	}
	return nil
}

// Shape is the Beta-Binomial of a vehicle with an audience. Where r2 was not read, the one insertion needs none.
func (p *Plan) Shape(vehicle int) (betabinomial.Shape, error) {
	r1, r2 := p.R1[vehicle], p.R2[vehicle]
	if math.IsNaN(r2) {
		return betabinomial.Binomial(r1), nil
	}
	shape, exists := betabinomial.FromReach(r1, r2)
	if !exists {
		return shape, fault.NotApplicable(VehiclePointer(vehicle, "r2"), "%s: r2 %s is above %s, the reach of two independent insertions and the most that a Beta-Binomial allows; %s",
			p.Label(vehicle), p.Stated(r2), p.Stated(r1*(2-r1)), OtherModel)
	}
	return shape, nil
}
