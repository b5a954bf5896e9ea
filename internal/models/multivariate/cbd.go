package multivariate

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/models/plan"
	"reachmix/internal/num"
)

var cbd = &plan.Method{
	Name: "cbd",
	About: plan.About{
		Title:     "Conditional Beta distribution (CBD)",
		Needs:     severalPartialAudiencesInWords,
		Assumes:   "The canonical expansion ties the vehicles' first insertions; given those, the vehicles are independent. The order has no effect.",
		Source:    "H. Kim (1994), doctoral dissertation, University of Texas at Austin",
		Arguments: aggregationArguments,
	},
	Reads: aggregationReads(conditionalTolerance),
	Cost:  func(p *plan.Plan) budget.Cost { return budget.InTurn(jointCost(p), expansionCost(p, 1)) },
	Run:   runCBD,
}

// noLaterContacts is the share under which those who miss every first insertion have no contacts left to rescale.
const noLaterContacts = 1e-12

// VehicleExpansion says how one vehicle's insertions were spread.
type VehicleExpansion struct {
	Vehicle    int    `json:"vehicle"`
	Insertions int    `json:"insertions"`
	Mechanism  string `json:"mechanism"`
}

// CBDParameters are those of CBD.
type CBDParameters struct {
	Aggregation
	VehicleExpansion []VehicleExpansion `json:"vehicle_expansion"`
}

// CBDDiagnostics add the correction of the state that misses every first insertion.
type CBDDiagnostics struct {
	AdjustedDiagnostics
	CanonicalZeroProbability float64   `json:"canonical_zero_probability"`
	GridZeroProbability      float64   `json:"grid_zero_probability"`
	ZeroCellFactor           num.Float `json:"zero_cell_factor"`
}

// runCBD needs no grid of 2^m states: summed over them, the model is the canonical expansion with each vehicle's
// contacts standardised as its first insertion is.
func runCBD(ctx context.Context, b *budget.Budget, p *plan.Plan) (*plan.Result, error) {
	j, err := newOrderedJoint(ctx, b, p, anyEigenvalue)
	if err != nil {
		return nil, err
	}
	levels := j.expansion(func(vehicle int) (none, all float64) { return standardisedEnds(j.marginals[vehicle].shape, 1) })
	if j.Err() != nil {
		return nil, j.Err()
	}
	diagnostics, err := j.conformZeroState(levels)
	if err != nil {
		return nil, err
	}
	result, adjusted, err := j.adjustedResult(levels)
	if err != nil {
		return nil, err
	}
	parameters := CBDParameters{Aggregation: j.order}
	for vehicle, n := range p.Insertions {
		parameters.VehicleExpansion = append(parameters.VehicleExpansion, VehicleExpansion{vehicle, n, j.mechanism(vehicle)})
	}
	diagnostics.AdjustedDiagnostics = adjusted
	result.Parameters, result.Diagnostics = parameters, diagnostics
	return result, nil
}

// conformZeroState gives no contacts the probability that CANEX gives it. The difference comes out of the other
// levels of the state that misses every first insertion, in proportion (Kim, 1994, p. 124).
func (j *joint) conformZeroState(levels []float64) (d CBDDiagnostics, err error) {
	missesFirsts, missesAll := 1.0, 1.0 // were the vehicles independent
	var firstsAdjustment, allAdjustment float64
	firstNone := make([]float64, j.Size())
	state, spare := append(make([]float64, 0, len(levels)), 1), make([]float64, len(levels))
	for i, vehicle := range j.marginals {
		firstNone[i], _ = standardisedEnds(vehicle.shape, 1)
		for k := range i {
			firstsAdjustment += j.correlation(i, k) * firstNone[i] * firstNone[k]
			allAdjustment += j.correlation(i, k) * vehicle.none * j.marginals[k].none
		}
		missesFirsts, missesAll = missesFirsts*(1-j.R1[i]), missesAll*vehicle.probabilities[0]
		state, spare = j.Product(spare, state, vehicle.shape.Given(false).Probabilities(j.Insertions[i]-1)), state
	}
	if d.ZeroCellFactor = num.Null(); math.Abs(1+firstsAdjustment) > plan.Roundoff {
		d.GridZeroProbability = missesFirsts * (1 + firstsAdjustment)
	}
	unclamped := missesAll * (1 + allAdjustment)
	if d.CanonicalZeroProbability, err = j.canonicalZero(unclamped); err != nil {
		return d, err
	}
	if later := floats.Sum(state[1:]); d.GridZeroProbability != 0 && later > noLaterContacts {
		// What level 0 gives up, written without the difference of two numbers near 1.
		moved := missesAll*(firstsAdjustment-allAdjustment) + (unclamped - d.CanonicalZeroProbability)
		levels[0] = d.CanonicalZeroProbability
		floats.AddScaled(levels[1:len(state)], moved/later, state[1:])
		d.ZeroCellFactor = num.Float(1 + moved/later/d.GridZeroProbability)
	}
	return d, nil
}
