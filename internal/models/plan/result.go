package plan

import (
	"math"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/num"
)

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
	Model string `json:"model"`
	Figures
	TargetGroups []GroupResult `json:"target_groups,omitzero"`
	// Parameters and Diagnostics are structs of the model's own.
	Parameters  any            `json:"parameters"`
	Diagnostics any            `json:"diagnostics"`
	Warnings    fault.Warnings `json:"warnings"`
}

// Figures are what a plan delivers among some people.
type Figures struct {
	Population float64 `json:"population"`
	Reach      Reach   `json:"reach"`
	// EffectiveReach is the share with the request's MinContacts or more.
	EffectiveReach *Reach `json:"effective_reach,omitzero"`
	// ReachRange is how far other plausible values of assumed inputs move the reach.
	ReachRange       *ReachRange  `json:"reach_range,omitzero"`
	AverageFrequency num.Float    `json:"average_frequency"`
	GRP              float64      `json:"grp"`
	Distribution     Distribution `json:"distribution,omitzero"`
	Breakdown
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
	result := p.Summary(reach, num.MeanLevel(probabilities))
	if least := p.Request.MinContacts; least > 0 {
		result.EffectiveReach = &Reach{}
		if least < len(probabilities) {
			*result.EffectiveReach = p.Reach(distribution.AtLeast[least])
		}
	}
	if last := p.Request.MaxContacts; last != nil {
		distribution.EndAt(*last)
	} else if p.HasChannels() {
		distribution.EndAt(rowsWithChannels)
	}
	result.Distribution = distribution
	return result
}

// ResultCost prices a Result of a plan with that many insertions in all, with the writing of its rows.
func (p *Plan) ResultCost(insertions float64) budget.Cost {
	return p.WindowCost(insertions, insertions+1)
}

// WindowCost is ResultCost where at most width rows are not 0. The others repeat a row, and are quick to write.
func (p *Plan) WindowCost(insertions, width float64) budget.Cost {
	const workPerResult, workPerLevel, workPerRow, workPerNewRow = 10_000, 10, 30, 2 * WorkPerNumber
	levels := insertions + 1
	rows := levels
	if last := p.Request.MaxContacts; last != nil {
		rows = min(rows, float64(*last)+1)
	}
	// The reply is two columns, whose first row is not counted: its text leaves in pieces.
	return budget.Cost{Cells: 2 * insertions, Work: workPerResult + workPerLevel*levels + workPerRow*rows + workPerNewRow*min(rows, width)}
}

// Summary is a Result without a distribution.
func (p *Plan) Summary(reach, meanContacts float64) *Result {
	return &Result{
		Figures:    Figures{Population: p.Population, Reach: p.Reach(reach), AverageFrequency: num.Float(meanContacts / reach), GRP: 100 * meanContacts},
		Parameters: struct{}{}, Diagnostics: struct{}{}, Warnings: slices.Clone(p.Warnings),
	}
}

// WorkPerNumber prices the writing of one number of a reply.
const WorkPerNumber = 50

// rowsWithChannels ends the distribution of a plan whose contacts have no bound, unless the request does.
const rowsWithChannels = 100

// LastRow is the most contacts that a Result tells apart: at least 1, and perhaps infinite.
func (p *Plan) LastRow() float64 {
	switch last := p.Request.MaxContacts; {
	case last != nil:
		return float64(max(1, *last, p.Request.MinContacts))
	case p.HasChannels():
		return float64(max(rowsWithChannels, p.Request.MinContacts))
	}
	return math.Inf(1)
}
