package analysis

import (
	"reachmix/internal/baseline"
	"reachmix/internal/budget"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/draws"
)

const (
	// numberWork and numberCells are what writing one number as JSON takes.
	numberWork  = 80
	numberCells = 4
	// summaryNumbers counts a summary's numbers, with its labels.
	summaryNumbers = 10
)

// Cost is that of analysing count draws and writing the report. It leaves out the draws' own memory.
func Cost(scope *Scope, count float64, output *Output, question Question) budget.Cost {
	m := scope.Model
	paid, periods, cells := float64(m.Paid), float64(m.T), float64(m.Cells())
	points := paid * float64(1+len(output.multipliers()))

	forward := m.ForwardWork() + 1.5*cells + 10*periods
	perDraw := forward
	for _, term := range m.Terms[:m.Paid] {
		perDraw += term.Media.Work() * points / paid
	}
	series := 2*periods + points + 2*float64(m.Treated)
	if !scope.isWhole() {
		perDraw, series = perDraw+forward, 2*series
	}
	var elements float64
	for _, parameter := range draws.Parameters(&m.Layout) {
		if parameter.Reported() {
			elements += float64(len(parameter.Elements))
		}
	}
	perDraw += SummaryWork * (elements + series)
	// The review places each effect in its prior, and compares the paid ones in pairs.
	const perEffect, perPair = 100, 0.3
	perDraw += perEffect*float64(m.Treated) + perPair*paid*paid/2
	numbers := summaryNumbers * (elements + series)

	if output.LogDensity {
		perDraw, numbers = perDraw+forward, numbers+2*count
	}
	if output.ScaledData {
		numbers += float64(m.G*(m.T+m.Lag)) * float64(1+len(m.Terms))
	}
	numbers += count * countElements(output.exported(m))
	cost := budget.Cost{Cells: count*series + (mmm.MaxBlocks+3*float64(len(m.Terms)))*cells, Work: count * perDraw}
	if grain := output.grain(scope); grain != "" {
		cost = budget.Together(cost, termsCost(m, count, len(scope.stretches(grain))))
	}
	if question.Versus != nil || output.Overview {
		const seriesOfTerm = 4 // the difference and its split
		cost = budget.Together(cost, termsCost(m, count, seriesOfTerm))
	}
	if m.Drifting != nil {
		cost = budget.Together(cost, strengthsCost(m, count))
	}
	if output.OptimalFrequency {
		cost = budget.Together(cost, FrequencyCost(m, count, LargestFrequency(m)))
	}
	if output.PriorPosterior.Wanted() {
		compared := countElements(output.compared(m))
		numbers += 2 * percentiles * compared
		cost = budget.Together(cost, draws.PriorCost(m, comparisonDraws), budget.Cost{Work: SummaryWork * compared * (count + comparisonDraws)})
	}
	return budget.Together(cost, budget.Cost{Cells: numberCells * numbers, Work: numberWork * numbers})
}

// termsCost is that of summing and summarising each term over so many stretches of time.
func termsCost(m *mmm.Model, count float64, stretches int) budget.Cost {
	const perCell, perPeriod, perCoefficient, briefNumbers = 0.5, 3, 0.2, 3
	terms := len(termsOf(m))
	perPass, series := termsPerPass(terms, stretches, count), float64(terms*stretches)
	pass := m.ForwardWork() + float64(terms)*(perCell*float64(m.Cells())+perPeriod*float64(m.T)) +
		perCoefficient*float64(len(m.Parts())*m.T*min(baseline.Size(m.Blocks), m.T))
	return budget.Cost{
		Cells: count*float64(perPass*stretches) + numberCells*briefNumbers*series,
		Work:  count*(pass*float64((terms+perPass-1)/perPass)+SummaryWork*series) + numberWork*briefNumbers*series,
	}
}

// ReviewCost is that of Judge on count draws.
func ReviewCost(m *mmm.Model, count float64) budget.Cost {
	return Cost(Whole(m), count, &Output{}, Question{})
}

func countElements(parameters []draws.Parameter) (count float64) {
	for _, parameter := range parameters {
		count += float64(len(parameter.Elements))
	}
	return count
}
