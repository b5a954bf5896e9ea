package analysis

import (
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
func Cost(scope *Scope, count float64, output *Output) budget.Cost {
	m := scope.Model
	paid, periods, cells := float64(m.Paid), float64(m.T), float64(m.Cells())
	points := paid * float64(1+len(output.multipliers()))

	forward := m.ForwardWork() + 1.5*cells + 10*periods
	perDraw := forward
	for _, term := range m.Terms[:m.Paid] {
		perDraw += term.Media.Work() * points / paid
	}
	series := 2*periods + points + 2*float64(m.Treated)
	if scope.Outcome != defaultOutcome(m) {
		perDraw, series = perDraw+forward, 2*series
	}
	var elements float64
	for _, parameter := range draws.Parameters(&m.Layout) {
		if parameter.Reported() {
			elements += float64(len(parameter.Elements))
		}
	}
	perDraw += SummaryWork * (elements + series)
	numbers := summaryNumbers * (elements + series)

	if output.LogDensity {
		perDraw, numbers = perDraw+forward, numbers+2*count
	}
	if output.ScaledData {
		numbers += float64(m.G*(m.T+m.Lag)) * float64(1+len(m.Terms))
	}
	numbers += count * countElements(output.exported(m))
	cost := budget.Cost{Cells: count*series + (mmm.MaxBlocks+3*float64(len(m.Terms)))*cells, Work: count * perDraw}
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

// DoubtsCost is that of Doubts on count draws.
func DoubtsCost(m *mmm.Model, count float64) budget.Cost {
	size := float64(draws.Size(&m.Layout))
	return budget.Cost{Cells: summaryNumbers * size, Work: SummaryWork * count * size}
}

func countElements(parameters []draws.Parameter) (count float64) {
	for _, parameter := range parameters {
		count += float64(len(parameter.Elements))
	}
	return count
}
