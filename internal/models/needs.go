package models

import (
	"math"

	"reachmix/internal/fault"
	"reachmix/internal/models/betabinomial"
)

// anyNumber lifts an upper limit of needs.
const anyNumber = math.MaxInt

// otherModel is the way out of most refusals of possible data.
const otherModel = "the default model, POST /v1/reach, takes any possible plan"

// needs are the plans that a model is defined for. Every vehicle must also have an audience.
type needs struct {
	leastVehicles, mostVehicles     int
	leastInsertions, mostInsertions int
	partialAudiences                bool // r1 below the whole population
}

func (n needs) check(p *Plan) error {
	switch m := p.Size(); {
	case m < n.leastVehicles:
		return fault.NotApplicable("/vehicles", "this model needs at least %d vehicles, and the plan has %d; %s", n.leastVehicles, m, otherModel)
	case m > n.mostVehicles:
		return fault.NotApplicable("/vehicles", "this model takes %d vehicle, and the plan has %d; %s", n.mostVehicles, m, otherModel)
	}
	for i, insertions := range p.Insertions {
		switch {
		case insertions < n.leastInsertions:
			return fault.NotApplicable(vehiclePointer(i, "insertions"), "%s: insertions is %d, and this model needs at least %d; %s", p.Label(i), insertions, n.leastInsertions, otherModel)
		case insertions > n.mostInsertions:
			return fault.NotApplicable(vehiclePointer(i, "insertions"), "%s: insertions is %d, and this model takes at most %d; %s", p.Label(i), insertions, n.mostInsertions, otherModel)
		case p.R1[i] == 0:
			return fault.NotApplicable(vehiclePointer(i, "r1"), "%s: r1 is 0, and this model needs an audience; leave the vehicle out", p.Label(i))
		case p.R1[i] == 1 && n.partialAudiences:
			return fault.NotApplicable(vehiclePointer(i, "r1"), "%s: r1 is the whole population, and this model needs less; %s", p.Label(i), otherModel)
		}
	}
	return nil
}

// shape is the Beta-Binomial of a vehicle with an audience. Where r2 was not read, the one insertion needs none.
func (p *Plan) shape(vehicle int) (betabinomial.Shape, error) {
	r1, r2 := p.R1[vehicle], p.R2[vehicle]
	if math.IsNaN(r2) {
		return betabinomial.Binomial(r1), nil
	}
	shape, exists := betabinomial.FromReach(r1, r2)
	if !exists {
		return shape, fault.NotApplicable(vehiclePointer(vehicle, "r2"), "%s: r2 %s is above %s, the reach of two independent insertions and the most that a Beta-Binomial allows; %s",
			p.Label(vehicle), p.Stated(r2), p.Stated(r1*(2-r1)), otherModel)
	}
	return shape, nil
}
