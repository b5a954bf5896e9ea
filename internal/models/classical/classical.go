// Package classical holds the reach models that are closed formulas, with mediaPlanR's numbers.
package classical

import "reachmix/internal/models/plan"

// Methods lists them, from the simplest.
var Methods = []*plan.Method{sainsbury, binomial, betaBinomial, metheringham, agostini, hofmansDuplication, hofmansAccumulation, hbbd}

// boundsTolerance is how far reach may leave its logical bounds before a warning says so.
const boundsTolerance = 1e-9

// FormulaDiagnostics are those of a formula that gives reach and no distribution.
type FormulaDiagnostics struct {
	FormulaReach float64 `json:"formula_reach"`
	// LogicalBounds are the least and the most that the plan can reach.
	LogicalBounds plan.ReachRange `json:"logical_bounds"`
}

// formulaResult holds a formula's reach between least and the plan's contacts, or everyone.
func formulaResult(p *plan.Plan, formula, least float64, parameters any) *plan.Result {
	mean := p.MeanContacts()
	most := min(1, mean)
	reach := min(max(formula, least), most)
	result := p.Summary(reach, mean)
	result.Parameters = parameters
	result.Diagnostics = FormulaDiagnostics{FormulaReach: formula, LogicalBounds: plan.ReachRange{Lower: p.Reach(least), Upper: p.Reach(most)}}
	if p.Request.MinContacts > 0 {
		result.Warnings.Add("ignored_input", "min_contacts is not read: this formula gives only the reach of one contact or more; for effective reach, choose a model with a distribution")
	}
	if formula < least-boundsTolerance || formula > most+boundsTolerance {
		result.Warnings.Add("reach_out_of_range", "the formula gives %s, but this plan must reach between %s and %s; reach is held at the nearer bound",
			p.Stated(formula), p.Stated(least), p.Stated(most))
	}
	return result
}

// averagedResult is the Result of a model that treats all vehicles as their average.
func averagedResult(p *plan.Plan, probabilities []float64, parameters any) *plan.Result {
	result := p.Result(probabilities)
	result.Parameters = parameters
	if largest := p.LargestAudience(); result.Reach.Probability < largest-boundsTolerance {
		result.Warnings.Add("reach_out_of_range", "reach %s is below the largest audience, %s, because this model averages the vehicles; use one that keeps them apart",
			p.Stated(result.Reach.Probability), p.Stated(largest))
	}
	return result
}
