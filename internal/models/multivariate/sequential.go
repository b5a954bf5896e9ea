package multivariate

import (
	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
	"reachmix/internal/num"
	"reachmix/internal/wire"
)

// A sequential model drops the levels under negligibleLevel of those reached, beyond the first keptLevels.
const (
	negligibleLevel = 1e-30
	keptLevels      = 64
)

// Step adds one vehicle to those combined so far.
type Step struct {
	AddedVehicle    int     `json:"added_vehicle"`
	TargetReach     float64 `json:"target_reach"`
	DuplicatedReach float64 `json:"duplicated_reach"`
	*CanonicalStep
}

// SequentialParameters are those of CSD and MSAD.
type SequentialParameters struct {
	Aggregation
	VehicleReach     []float64 `json:"vehicle_reach"`
	VehicleMarginals Lists     `json:"vehicle_marginals"`
	Steps            []Step    `json:"steps"`
	// CorrelationMatrix is CSD's alone.
	CorrelationMatrix wire.Tensor `json:"correlation_matrix,omitzero"`
}

// unionRule finds the reach of a vehicle together with the earlier ones, whose reach is known, and the share in both.
type unionRule func(vehicle int, earlier []int, earlierReach float64) (Step, error)

func sequentialCost(p *plan.Plan) budget.Cost {
	const workPerStep = 600
	levels, work := 0.0, 0.0
	for _, vehicle := range orderOf(p).Order {
		n := float64(p.Insertions[vehicle]) + 1
		work += min(num.ConvolutionWork(levels, n), num.FFTConvolutionWork(levels, n)) + plan.WorkPerNumber*n + workPerStep
		levels += n
	}
	return budget.InTurn(jointCost(p), budget.Cost{Work: work})
}

// aggregate combines the vehicles one at a time, keeping both sides' distributions and meeting the rule's reach.
// People are reached by the earlier vehicles only, by the new one only, or by both, whose contacts then add up independently.
func (j *joint) aggregate(rule unionRule) ([]float64, *SequentialParameters, error) {
	order := j.order.Order
	parameters := &SequentialParameters{Aggregation: j.order, Steps: make([]Step, 0, len(order)-1)}
	for _, vehicle := range j.marginals {
		parameters.VehicleReach = append(parameters.VehicleReach, vehicle.reach)
		parameters.VehicleMarginals = append(parameters.VehicleMarginals, vehicle.probabilities)
	}
	// given is the distribution among the reached, from one contact up.
	size, first := int(j.TotalInsertions())+1, j.marginals[order[0]]
	given, spare, taps := make([]float64, 0, size), make([]float64, size), []float64(nil)
	given = append(given, first.probabilities[1:]...)
	floats.Scale(1/first.reach, given)
	reach, unreached := first.reach, first.probabilities[0]
	for at := 1; at < len(order) && j.Err() == nil; at++ {
		vehicle := j.marginals[order[at]]
		step, err := j.nextStep(rule, at, reach)
		if err != nil {
			return nil, nil, err
		}
		parameters.Steps = append(parameters.Steps, step)
		both := step.DuplicatedReach
		union := reach + vehicle.reach - both
		own := plan.WithoutTail(vehicle.probabilities, negligibleLevel*vehicle.reach, keptLevels)

		taps = append(taps[:0], own...)
		floats.Scale(both/union/vehicle.reach, taps)
		taps[0] = 0
		next := spare[:len(given)+len(taps)-1]
		clear(next)
		if a, b := float64(len(given)), float64(len(taps)); num.FFTConvolutionWork(a, b) < num.ConvolutionWork(a, b) {
			num.AddConvolutionByFFT(next, given, taps, j.Did)
			floats.AddScaled(next[:len(given)], (reach-both)/union, given)
		} else {
			taps[0] = (reach - both) / union
			j.Convolve(next, given, taps)
		}
		floats.AddScaled(next[:len(own)-1], (vehicle.reach-both)/union/vehicle.reach, own[1:])
		given, spare = plan.WithoutTail(next, negligibleLevel, keptLevels), given
		reach, unreached = min(union, 1), max(0, 1-union)
	}
	levels := spare[:size]
	clear(levels)
	levels[0] = unreached
	floats.ScaleTo(levels[1:len(given)+1], reach, given)
	return levels, parameters, nil
}

// nextStep applies the rule to the vehicle at that place of the order, and holds its answer to what is possible.
func (j *joint) nextStep(rule unionRule, at int, earlierReach float64) (Step, error) {
	vehicle := j.order.Order[at]
	step, err := rule(vehicle, j.order.Order[:at], earlierReach)
	if err != nil {
		return step, err
	}
	own := j.marginals[vehicle].reach
	least, most := max(earlierReach, own), min(1, earlierReach+own)
	if !(step.TargetReach >= least-j.Tolerance && step.TargetReach <= most+j.Tolerance) {
		return step, fault.NotApplicable(fault.Pointer("vehicles", vehicle), "on adding %s this model aims at a reach of %s, outside the possible %s to %s; another aggregation_order may do, and %s",
			j.Label(vehicle), j.Stated(step.TargetReach), j.Stated(least), j.Stated(most), plan.OtherModel)
	}
	least, most = plan.DuplicationBounds(earlierReach, own)
	step.AddedVehicle, step.DuplicatedReach = vehicle, min(max(step.DuplicatedReach, least), most)
	return step, nil
}
