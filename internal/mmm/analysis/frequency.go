package analysis

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/media"
	"reachmix/internal/mmm"
	"reachmix/internal/num"
)

const frequencyStep = 0.1

// LargestFrequency is the highest frequency in any cell of a paid channel: the default end of the grid.
func LargestFrequency(m *mmm.Model) (largest float64) {
	for _, term := range m.Terms[:m.Paid] {
		if term.Group.RF() {
			largest = max(largest, floats.Max(term.Frequency))
		}
	}
	return largest
}

func frequencyPoints(largest float64) float64 { return max(math.Ceil((largest-1)/frequencyStep), 1) }

// FrequencyCost is that of optimalFrequencies on count draws.
func FrequencyCost(m *mmm.Model, count, largest float64) (cost budget.Cost) {
	const perPoint = 15
	for _, term := range m.Terms[:m.Paid] {
		if points := frequencyPoints(largest); term.Group.RF() {
			cost.Cells += 2*numberCells*points + 3*count
			cost.Work += count*(term.Media.Work()+perPoint*points+SummaryWork) + 2*numberWork*points
		}
	}
	return cost
}

// optimalFrequencies finds, for each paid reach-and-frequency channel, the frequency from 1 up to largest at which
// its impressions earn most.
func optimalFrequencies(ctx context.Context, b *budget.Budget, draws *mmm.Draws, scope *Scope, largest float64, s *Summarizer) ([]OptimalFrequency, error) {
	m := scope.Model
	optima := []OptimalFrequency{}
	for i, term := range m.Terms[:m.Paid] {
		if !term.Group.RF() {
			continue
		}
		spec := term.Media.Spec()
		spec.Linear = true
		impressions, unsaturated := media.NewSeries(m.Grid, spec, term.Scaled, term.Frequency), make([]float64, draws.Len())
		err := m.EachBlock(ctx, b, draws.Len(), func(e *mmm.Evaluator, block mmm.Block) error {
			transform, byGeo := e.Workspace.NewTransform(impressions), make([]float64, m.G)
			return block.Each(func(draw int) {
				p := draws.Term(draw, i)
				transform.Forward(p.Shape(), scope.Weight, byGeo)
				unsaturated[draw] = floats.Dot(p.Coef, byGeo)
			})
		})
		if err != nil {
			return nil, err
		}
		optimum, err := BestFrequency(ctx, b, draws, i, unsaturated, scope.Spend(i), largest, s)
		if err != nil {
			return nil, err
		}
		optima = append(optima, optimum)
	}
	return optima, nil
}

// BestFrequency searches the grid for one channel. unsaturated is its outcome in each draw with no Hill curve; the
// same impressions at frequency φ earn H(φ)/φ times that.
func BestFrequency(ctx context.Context, b *budget.Budget, draws *mmm.Draws, term int, unsaturated []float64, spend, largest float64, s *Summarizer) (OptimalFrequency, error) {
	channel := &draws.Model().Terms[term]
	logECs, slopes := make([]float64, draws.Len()), make([]float64, draws.Len())
	for draw := range slopes {
		p := draws.Term(draw, term)
		logECs[draw], slopes[draw] = max(math.Log(p.EC), -math.MaxFloat64), p.Slope
	}
	outcomesAt := func(frequency float64) []float64 {
		if !channel.Saturates {
			return unsaturated
		}
		logFrequency := math.Log(frequency)
		for draw, outcome := range unsaturated {
			s.column[draw] = outcome * num.Logistic(slopes[draw]*(logFrequency-logECs[draw])) / frequency
		}
		return s.column
	}
	best, most := OptimalFrequency{Name: channel.Name, OptimalFrequency: 1}, math.Inf(-1)
	for j := range int(frequencyPoints(largest)) {
		if err := b.Check(ctx); err != nil {
			return best, err
		}
		frequency := 1 + float64(frequencyStep*float64(j))
		mean := floats.Sum(outcomesAt(frequency)) / float64(draws.Len())
		best.Grid = append(best.Grid, FrequencyPoint{Frequency: frequency, ROI: num.Float(mean / spend)})
		if mean > most {
			best.OptimalFrequency, most = frequency, mean
		}
	}
	best.ROI = s.Summary(outcomesAt(best.OptimalFrequency)).Over(spend)
	return best, nil
}
