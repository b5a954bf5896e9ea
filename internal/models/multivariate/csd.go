package multivariate

import (
	"context"
	"math"

	"reachmix/internal/budget"
	"reachmix/internal/models/plan"
	"reachmix/internal/wire"
)

var csd = &plan.Method{
	Name: "csd",
	About: plan.About{
		Title:     "Canonical sequential aggregation (CSD)",
		Needs:     severalPartialAudiencesInWords + " Every step's reach must be possible.",
		Assumes:   "Vehicles join one at a time, and the canonical expansion gives the reach after each. The mean contacts are kept.",
		Source:    "H. G. Kim (2005), doctoral dissertation, University of Texas at Austin",
		Arguments: aggregationArguments,
	},
	Reads: aggregationReads(sequentialTolerance),
	Cost: func(p *plan.Plan) budget.Cost {
		m := float64(p.Size())
		return budget.InTurn(sequentialCost(p), eigenvalueCost(p), budget.Cost{Work: plan.WorkPerNumber * m * m / 2})
	},
	Run: runCSD,
}

// CanonicalStep is the expansion's share with no contacts, over the vehicles combined so far.
type CanonicalStep struct {
	ZeroProbability       float64 `json:"zero_probability"`
	RandomZeroProbability float64 `json:"random_zero_probability"`
	ExpansionAdjustment   float64 `json:"expansion_adjustment"`
}

// CSDDiagnostics add the test of the correlations.
type CSDDiagnostics struct {
	MeanCheck
	CorrelationMinEigenvalue float64 `json:"correlation_min_eigenvalue"`
}

func runCSD(ctx context.Context, b *budget.Budget, p *plan.Plan) (*plan.Result, error) {
	j, err := newOrderedJoint(ctx, b, p, -math.Sqrt(p.Tolerance))
	if err != nil {
		return nil, err
	}
	independent, adjustment := j.marginals[j.order.Order[0]].probabilities[0], 0.0
	levels, parameters, err := j.aggregate(func(vehicle int, earlier []int, earlierReach float64) (Step, error) {
		own, added := j.marginals[vehicle], 0.0
		for _, other := range earlier {
			added += j.correlation(vehicle, other) * j.marginals[other].none * own.none
		}
		independent, adjustment = independent*own.probabilities[0], adjustment+added
		zero, err := j.canonicalZero(independent * (1 + adjustment))
		both := earlierReach*own.reach + independent*added
		return Step{
			TargetReach:     min(max(earlierReach+own.reach-both, 0), 1),
			DuplicatedReach: both,
			CanonicalStep:   &CanonicalStep{ZeroProbability: zero, RandomZeroProbability: independent, ExpansionAdjustment: adjustment},
		}, err
	})
	if err != nil {
		return nil, err
	}
	result, check, err := j.checkedResult(levels)
	if err != nil {
		return nil, err
	}
	parameters.CorrelationMatrix = wire.Tensor{Shape: []int{p.Size(), p.Size()}, Values: j.correlations}
	result.Parameters, result.Diagnostics = parameters, CSDDiagnostics{check, j.minEigenvalue}
	return result, nil
}
