package analysis

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/mmm/media"
	"reachmix/internal/num"
)

// The grid rises in equal steps as far as any real frequency, and then in equal ratios, so that one wild value in the data
// cannot make it long.
const (
	frequencyStep, evenSteps = 0.1, 990
	lastEvenFrequency        = 1 + frequencyStep*evenSteps
	frequencyRatio           = 1.02
)

func frequencyAt(point int) float64 {
	if point > evenSteps {
		return lastEvenFrequency * math.Pow(frequencyRatio, float64(point-evenSteps))
	}
	return 1 + float64(frequencyStep*float64(point))
}

// LargestFrequency is the highest frequency in any cell of a paid channel: the default end of the grid.
func LargestFrequency(m *mmm.Model) (largest float64) {
	for _, term := range m.Terms[:m.Paid] {
		if term.Group.RF() {
			largest = max(largest, floats.Max(term.Frequency))
		}
	}
	return largest
}

// frequencyPoints counts those below largest.
func frequencyPoints(largest float64) float64 {
	if largest > lastEvenFrequency {
		return evenSteps + math.Ceil(math.Log(largest/lastEvenFrequency)/math.Log(frequencyRatio))
	}
	return max(math.Ceil((largest-1)/frequencyStep), 1)
}

// FrequencyCost is that of optimalFrequencies on count draws.
func FrequencyCost(m *mmm.Model, count, largest float64) (cost budget.Cost) {
	const perPoint = 15
	for _, term := range m.Terms[:m.Paid] {
		if points := frequencyPoints(largest); term.Group.RF() {
			cost.Cells += 2*numberCells*points + 4*count
			cost.Work += count*(term.Media.Work()+perPoint*points+SummaryWork) + 2*numberWork*points
		}
	}
	return cost
}

// optimalFrequencies finds, for each paid reach-and-frequency channel, the frequency from 1 up to largest at which
// its impressions earn most.
func optimalFrequencies(ctx context.Context, b *budget.Budget, draws *draws.Store, scope *Scope, largest float64, s *Summarizer) ([]OptimalFrequency, error) {
	m := scope.Model
	optima := []OptimalFrequency{}
	for i, term := range m.Terms[:m.Paid] {
		if !term.Group.RF() {
			continue
		}
		spec := term.Media.Spec()
		spec.Linear = true
		impressions, unsaturated := scope.scenario(1), make([]float64, draws.Len())
		impressions.Whole, impressions.Inputs = false, []mmm.Input{{Term: i, Media: media.NewSeries(m.Grid, spec, term.Scaled, term.Frequency)}}
		err := draws.PredictEach(ctx, b, impressions, func(draw int, prediction *mmm.Prediction) {
			unsaturated[draw] = floats.Sum(prediction.Responses[0])
		})
		if err != nil {
			return nil, err
		}
		optimum, err := newFrequencyCurve(draws, i, unsaturated).trace(ctx, b, scope.Spend(i), largest, s)
		if err != nil {
			return nil, err
		}
		optimum.Name = term.Name
		optima = append(optima, optimum)
	}
	return optima, nil
}

// frequencyCurve is what one channel's impressions earn by frequency. unsaturated is its outcome in each draw with no
// Hill curve; the same impressions at frequency φ earn H(φ)/φ times that.
type frequencyCurve struct {
	saturates                             bool
	unsaturated, logECs, slopes, outcomes []float64
	// lastPeak is the frequency past which H(φ)/φ rises in no draw.
	lastPeak float64
}

func newFrequencyCurve(draws *draws.Store, term int, unsaturated []float64) *frequencyCurve {
	c := &frequencyCurve{saturates: draws.Model().Terms[term].Saturates, unsaturated: unsaturated, outcomes: make([]float64, draws.Len())}
	for draw := range draws.Len() {
		p := draws.Term(draw, term)
		c.add(p.EC, p.Slope)
	}
	return c
}

// add takes the next draw's Hill curve.
func (c *frequencyCurve) add(ec, slope float64) {
	c.logECs, c.slopes = append(c.logECs, max(math.Log(ec), -math.MaxFloat64)), append(c.slopes, slope)
	if slope > 1 {
		c.lastPeak = max(c.lastPeak, ec*math.Pow(slope-1, 1/slope))
	}
}

// at is the outcome in each draw, valid until the next call.
func (c *frequencyCurve) at(frequency float64) []float64 {
	if !c.saturates {
		return c.unsaturated
	}
	logFrequency := math.Log(frequency)
	for draw, outcome := range c.unsaturated {
		c.outcomes[draw] = outcome * num.Logistic(c.slopes[draw]*(logFrequency-c.logECs[draw])) / frequency
	}
	return c.outcomes
}

// search returns the grid's first best frequency. It shows visit each point's mean outcome; with no visit, it stops
// once no later point can win.
func (c *frequencyCurve) search(ctx context.Context, b *budget.Budget, largest float64, visit func(frequency, mean float64)) (float64, error) {
	best, most, n := 1.0, math.Inf(-1), float64(len(c.unsaturated))
	for j := range int(frequencyPoints(largest)) {
		if err := b.Check(ctx); err != nil {
			return 0, err
		}
		frequency := frequencyAt(j)
		outcomes := c.at(frequency)
		mean := floats.Sum(outcomes) / n
		if mean > most {
			best, most = frequency, mean
		}
		if visit != nil {
			visit(frequency, mean)
		} else if !c.saturates || frequency >= c.lastPeak && sumOfGains(outcomes)/n <= most {
			break
		}
	}
	return best, nil
}

// sumOfGains leaves out the draws with a loss, which shrinks towards 0 as frequency grows.
func sumOfGains(outcomes []float64) (sum float64) {
	for _, outcome := range outcomes {
		sum += max(outcome, 0)
	}
	return sum
}

// trace gives the whole grid, with its optimum.
func (c *frequencyCurve) trace(ctx context.Context, b *budget.Budget, spend, largest float64, s *Summarizer) (optimum OptimalFrequency, err error) {
	optimum.OptimalFrequency, err = c.search(ctx, b, largest, func(frequency, mean float64) {
		optimum.Grid = append(optimum.Grid, FrequencyPoint{Frequency: frequency, ROI: num.Float(mean / spend)})
	})
	if err == nil {
		optimum.ROI = s.Summary(c.at(optimum.OptimalFrequency)).Over(spend)
	}
	return optimum, err
}

// BestFrequency is the optimum alone, from a channel's outcome in each draw with no Hill curve.
func BestFrequency(ctx context.Context, b *budget.Budget, draws *draws.Store, term int, unsaturated []float64, largest float64) (float64, error) {
	return newFrequencyCurve(draws, term, unsaturated).search(ctx, b, largest, nil)
}
