package multivariate

import (
	"context"

	"reachmix/internal/budget"
	"reachmix/internal/models/plan"
)

var msad = &plan.Method{
	Name: "msad",
	About: plan.About{
		Title:     "Morgensztern sequential aggregation (MSAD)",
		Needs:     severalPartialAudiencesInWords + " Every step's reach must be possible, which often fails from about 300 GRP.",
		Assumes:   "Vehicles join one at a time, and Morgensztern's formula gives the reach after each. The mean contacts are kept.",
		Source:    "Leckenby and Rice (1986), Journal of Advertising; H. G. Kim (2005)",
		Arguments: aggregationArguments,
	},
	Reads: aggregationReads(sequentialTolerance),
	Cost:  sequentialCost,
	Run:   runMSAD,
}

// runMSAD uses Hofmans' formula on the vehicles' own reaches, with each overlap grown as its two audiences grow.
func runMSAD(ctx context.Context, b *budget.Budget, p *plan.Plan) (*plan.Result, error) {
	j, err := newOrderedJoint(ctx, b, p, anyEigenvalue)
	if err != nil {
		return nil, err
	}
	growth := make([]float64, p.Size())
	for i, vehicle := range j.marginals {
		growth[i] = vehicle.reach / p.R1[i]
	}
	gross, overlap := j.marginals[j.order.Order[0]].reach, 0.0
	levels, parameters, err := j.aggregate(func(vehicle int, earlier []int, earlierReach float64) (Step, error) {
		own := j.marginals[vehicle].reach
		gross += own
		for _, other := range earlier {
			overlap += p.HofmansOverlap(vehicle, other) * growth[vehicle] * growth[other]
		}
		union := plan.NetAudience(gross, overlap)
		return Step{TargetReach: union, DuplicatedReach: earlierReach + own - union}, nil
	})
	if err != nil {
		return nil, err
	}
	result, check, err := j.checkedResult(levels)
	if err != nil {
		return nil, err
	}
	result.Parameters, result.Diagnostics = parameters, check
	return result, nil
}
