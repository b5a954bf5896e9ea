package models

import (
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/num"
)

// boundsTolerance is how far reach may leave its logical bounds before a warning says so.
const boundsTolerance = 1e-9

// Reach is one share of the population in the three units.
type Reach struct {
	Probability float64 `json:"probability"`
	Percent     float64 `json:"percent"`
	People      float64 `json:"people"`
}

// ReachRange is an interval of reach.
type ReachRange struct {
	Lower Reach `json:"lower"`
	Upper Reach `json:"upper"`
}

// Result is a model's answer.
type Result struct {
	Model      string  `json:"model"`
	Population float64 `json:"population"`
	Reach      Reach   `json:"reach"`
	// EffectiveReach is the share with the request's MinContacts or more.
	EffectiveReach *Reach `json:"effective_reach,omitzero"`
	// ReachRange is how far other plausible values of assumed inputs move the reach.
	ReachRange       *ReachRange  `json:"reach_range,omitzero"`
	AverageFrequency num.Float    `json:"average_frequency"`
	GRP              float64      `json:"grp"`
	Distribution     Distribution `json:"distribution,omitzero"`
	// Parameters and Diagnostics are structs of the model's own.
	Parameters  any            `json:"parameters"`
	Diagnostics any            `json:"diagnostics"`
	Warnings    fault.Warnings `json:"warnings"`
}

// FormulaDiagnostics are those of a formula that gives reach and no distribution.
type FormulaDiagnostics struct {
	FormulaReach float64 `json:"formula_reach"`
	// LogicalBounds are the least and the most that the plan can reach.
	LogicalBounds ReachRange `json:"logical_bounds"`
}

// Reach states a proportion in the three units.
func (p *Plan) Reach(share float64) Reach {
	return Reach{Probability: share, Percent: 100 * share, People: p.Population * share}
}

// Result builds the answer around the probabilities of 0, 1, 2… contacts, which it keeps. The caller adds the
// model's name, parameters and diagnostics.
func (p *Plan) Result(probabilities []float64) *Result {
	distribution := Distribution{Probability: probabilities, AtLeast: num.TailSums(probabilities), Population: p.Population}
	reach := 0.0
	if len(probabilities) > 1 {
		reach = distribution.AtLeast[1] // never 1 − P(0), which loses small audiences
	}
	result := p.summary(reach, num.MeanLevel(probabilities))
	if least := p.Request.MinContacts; least > 0 {
		result.EffectiveReach = &Reach{}
		if least < len(probabilities) {
			*result.EffectiveReach = p.Reach(distribution.AtLeast[least])
		}
	}
	if last := p.Request.MaxContacts; last != nil {
		distribution.EndAt(*last)
	}
	result.Distribution = distribution
	return result
}

// ResultCost prices a Result of a plan with that many insertions in all, with the writing of its rows.
func (p *Plan) ResultCost(insertions float64) budget.Cost {
	return p.windowCost(insertions, insertions+1)
}

// windowCost is ResultCost where at most width rows are not 0. The others repeat a row, and are quick to write.
func (p *Plan) windowCost(insertions, width float64) budget.Cost {
	const workPerResult, workPerLevel, workPerRow, workPerNewRow = 10_000, 10, 30, 2 * workPerNumber
	levels := insertions + 1
	rows := levels
	if last := p.Request.MaxContacts; last != nil {
		rows = min(rows, float64(*last)+1)
	}
	// The reply is two columns, whose first row is not counted: its text leaves in pieces.
	return budget.Cost{Cells: 2 * insertions, Work: workPerResult + workPerLevel*levels + workPerRow*rows + workPerNewRow*min(rows, width)}
}

// formulaResult holds a formula's reach between least and the plan's contacts, or everyone.
func (p *Plan) formulaResult(formula, least float64, parameters any) *Result {
	mean := p.MeanContacts()
	most := min(1, mean)
	reach := min(max(formula, least), most)
	result := p.summary(reach, mean)
	result.Parameters = parameters
	result.Diagnostics = FormulaDiagnostics{FormulaReach: formula, LogicalBounds: ReachRange{p.Reach(least), p.Reach(most)}}
	if formula < least-boundsTolerance || formula > most+boundsTolerance {
		result.Warnings.Add("reach_out_of_range", "the formula gives %s, but this plan must reach between %s and %s; reach is held at the nearer bound",
			p.Stated(formula), p.Stated(least), p.Stated(most))
	}
	return result
}

// averagedResult is the Result of a model that treats all vehicles as their average.
func (p *Plan) averagedResult(probabilities []float64, parameters any) *Result {
	result := p.Result(probabilities)
	result.Parameters = parameters
	if largest := p.largestAudience(); result.Reach.Probability < largest-boundsTolerance {
		result.Warnings.Add("reach_out_of_range", "reach %s is below the largest audience, %s, because this model averages the vehicles; use one that keeps them apart",
			p.Stated(result.Reach.Probability), p.Stated(largest))
	}
	return result
}

func (p *Plan) summary(reach, meanContacts float64) *Result {
	return &Result{
		Population:       p.Population,
		Reach:            p.Reach(reach),
		AverageFrequency: num.Float(meanContacts / reach),
		GRP:              100 * meanContacts,
		Parameters:       struct{}{},
		Diagnostics:      struct{}{},
		Warnings:         slices.Clone(p.Warnings),
	}
}
