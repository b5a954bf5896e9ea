package classical

import (
	"context"
	"math"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/models/betabinomial"
	"reachmix/internal/models/plan"
)

var hbbd = &plan.Method{
	Name: "hbbd",
	About: plan.About{
		Title:   "Hofmans Beta-Binomial",
		Needs:   singleInsertionsInWords + " Hofmans' reach must be one that a Beta-Binomial can have.",
		Assumes: "Hofmans' duplication formula gives the reach, and one Beta-Binomial spreads the contacts.",
		Source:  "Leckenby and Boyd (1984), Current Issues and Research in Advertising 7(1)",
	},
	Reads: plan.Reads{Duplications: plan.Required},
	Cost: func(p *plan.Plan) budget.Cost {
		insertions := float64(p.Size())
		return budget.InTurn(p.ResultCost(insertions), budget.Cost{Work: betabinomial.SolveWork(insertions)})
	},
	Run: runHBBD,
}

// HBBDDiagnostics give the reach that the distribution was fitted to.
type HBBDDiagnostics struct {
	FormulaReach float64 `json:"formula_reach"`
	Converged    bool    `json:"converged"`
}

func runHBBD(ctx context.Context, b *budget.Budget, p *plan.Plan) (*plan.Result, error) {
	if err := singleInsertions.Check(p); err != nil {
		return nil, err
	}
	formula := plan.NetAudience(p.MeanContacts(), totalHofmansOverlap(p))
	request := betabinomial.ReachRequest{Insertions: p.Insertions, Audiences: p.R1, Reach: formula, Population: 1}
	fit, err := request.Solve(ctx, b)
	if code := fault.CodeOf(err); code == fault.ImpossibleData || code == fault.ModelNotApplicable {
		return nil, fault.NotApplicable("/duplications", "no Beta-Binomial has the reach that Hofmans' formula gives (in proportions, %v); %s", err, plan.OtherModel)
	}
	if err != nil {
		return nil, err
	}
	result := p.Result(fit.Parameters.Probabilities(p.Size()))
	result.Parameters = fit.Parameters.Shape
	result.Diagnostics = HBBDDiagnostics{FormulaReach: formula, Converged: fit.Parameters.Converged}
	result.Warnings = append(result.Warnings, fit.Warnings...)
	if math.Abs(fit.Reach.Difference) > boundsTolerance {
		result.Warnings.Add("reach_out_of_range", "Hofmans' formula gives %s, and the nearest Beta-Binomial reaches %s", p.Stated(formula), p.Stated(fit.Reach.Fitted))
	}
	return result, nil
}
