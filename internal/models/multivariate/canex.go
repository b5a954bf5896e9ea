package multivariate

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/models/plan"
	"reachmix/internal/num"
)

var canex = &plan.Method{
	Name: "canex",
	About: plan.About{
		Title:   "Canonical expansion (CANEX)",
		Needs:   "Vehicles that each have an audience, insertions and a Beta-Binomial shape.",
		Assumes: "Beta-Binomial vehicles, tied by their pairwise correlations alone. Negative joint probabilities become 0.",
		Source:  "Danaher (1991), Journal of Marketing Research 28(3)",
	},
	Reads: plan.Reads{R2: plan.WhenRepeated, Duplications: plan.Required, Arguments: func(p *plan.Plan) error {
		p.Tolerance = canexTolerance
		return nil
	}},
	Cost: func(p *plan.Plan) budget.Cost {
		return budget.InTurn(jointCost(p), eigenvalueCost(p), expansionCost(p, 0), negativeCellsCost(p))
	},
	Run: runCanex,
}

// The thresholds of mediaPlanR.
const (
	canexTolerance       = 1e-10
	canexLeastEigenvalue = -1e-8
	notableTruncation    = 1e-4
)

// CanexDiagnostics show how far the expansion had to be corrected.
type CanexDiagnostics struct {
	NegativeMassTruncated     float64 `json:"negative_mass_truncated"`
	MassBeforeRenormalization float64 `json:"mass_before_renormalization"`
	CorrelationMinEigenvalue  float64 `json:"correlation_min_eigenvalue"`
	MeanExposuresExpected     float64 `json:"mean_exposures_expected"`
	MeanExposuresResult       float64 `json:"mean_exposures_result"`
}

// runCanex sums the expansion with its negative cells, and then adds their sizes back, which sets each to 0.
func runCanex(ctx context.Context, b *budget.Budget, p *plan.Plan) (*plan.Result, error) {
	j, err := newJoint(ctx, b, p, plan.Needs{MostVehicles: plan.AnyNumber, LeastInsertions: 1, MostInsertions: plan.AnyNumber}, canexLeastEigenvalue)
	if err != nil {
		return nil, err
	}
	levels := j.expansion(func(vehicle int) (none, all float64) { return j.marginals[vehicle].none, j.marginals[vehicle].all })
	truncated := j.negativeCells()
	if err := j.Settle(); err != nil {
		return nil, err
	}
	for level, size := range truncated {
		levels[level] = max(0, levels[level]+size) // a wholly negative level cancels only to rounding
	}
	diagnostics := CanexDiagnostics{
		NegativeMassTruncated:     floats.Sum(truncated),
		MassBeforeRenormalization: floats.Sum(levels),
		CorrelationMinEigenvalue:  j.minEigenvalue,
		MeanExposuresExpected:     p.MeanContacts(),
	}
	floats.Scale(1/diagnostics.MassBeforeRenormalization, levels)
	diagnostics.MeanExposuresResult = num.MeanLevel(levels)
	result, err := j.result(levels)
	if err != nil {
		return nil, err
	}
	result.Diagnostics = diagnostics
	if diagnostics.NegativeMassTruncated > notableTruncation {
		result.Warnings.Add("canex_truncation", "negative probabilities of %.3g in all were set to 0, which moved the GRP from %.6g to %.6g",
			diagnostics.NegativeMassTruncated, 100*diagnostics.MeanExposuresExpected, result.GRP)
	}
	return result, nil
}
