package classical

import (
	"context"
	"math"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
	"reachmix/internal/wire"
)

var hofmansAccumulation = &plan.Method{
	Name: "hofmans-accumulation",
	About: plan.About{
		Title:     "Hofmans' accumulation formula",
		Needs:     "One vehicle with two or more insertions, r1 < r2 < 2·r1 and, if given, r2 < r3 < 3·r1.",
		Assumes:   "Every pair of insertions overlaps alike. With r3, the coefficient changes as a power of the insertions.",
		Source:    "Hofmans (1966), Journal of Marketing Research 3(3)",
		ReachOnly: true,
	},
	Reads: plan.Reads{R2: plan.Required, R3: true},
	Cost: func(p *plan.Plan) budget.Cost {
		points := p.TotalInsertions()
		return budget.InTurn(formulaCost(p), budget.Cost{Cells: points, Work: plan.WorkPerNumber * points})
	},
	Run: runHofmansAccumulation,
}

// curveTolerance is how far the curve may fall, or pass 1, through rounding alone.
const curveTolerance = 1e-12

// AccumulationParameters are the terms of the formula, and its unclamped values after 1, 2… insertions.
type AccumulationParameters struct {
	K     float64     `json:"k"`
	D     float64     `json:"d"`
	Alpha float64     `json:"alpha"`
	Curve wire.Tensor `json:"curve"`
}

func runHofmansAccumulation(ctx context.Context, b *budget.Budget, p *plan.Plan) (*plan.Result, error) {
	if err := (plan.Needs{MostVehicles: 1, LeastInsertions: 2, MostInsertions: plan.AnyNumber}).Check(p); err != nil {
		return nil, err
	}
	r1, r2, r3 := p.R1[0], p.R2[0], p.R3[0]
	const strictly = "%s: this formula needs %s %s to lie strictly between %s and %s; " + plan.OtherModel
	if r2 == r1 || r2 == 2*r1 {
		return nil, fault.NotApplicable(plan.VehiclePointer(0, "r2"), strictly, p.Label(0), "r2", p.Stated(r2), p.Stated(r1), p.Stated(2*r1))
	}
	if r3 == r2 || r3 >= 3*r1*(1-plan.Roundoff) {
		return nil, fault.NotApplicable(plan.VehiclePointer(0, "r3"), strictly, p.Label(0), "r3", p.Stated(r3), p.Stated(r2), p.Stated(3*r1))
	}
	terms := AccumulationParameters{K: 2 * r1 / r2, D: 2*r1 - r2, Alpha: 1, Curve: wire.NewTensor(p.Insertions[0])}
	known := r2
	if !math.IsNaN(r3) {
		terms.Alpha, known = math.Log2((3*r1-r3)/r3*(r2/terms.D)), r3
	}
	work, curve, stray := b.Meter(ctx), terms.Curve.Values, 0
	curve[0] = r1
	for earlier := 1; earlier < len(curve) && work.Did(plan.WorkPerNumber); earlier++ {
		reach := float64(earlier+1) * r1 / (1 + math.Pow(float64(earlier), terms.Alpha)*(terms.D/r2))
		if stray == 0 && (reach < curve[earlier-1]-curveTolerance || reach > 1+curveTolerance) {
			stray = earlier + 1
		}
		curve[earlier] = reach
	}
	result := formulaResult(p, curve[len(curve)-1], known, terms)
	if stray > 0 {
		result.Warnings.Add("curve_out_of_range", "the curve falls, or passes the whole population, at insertion %d; do not rely on it from there", stray)
	}
	return result, work.Err()
}
