package experiments

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/mmm/media"
	"reachmix/internal/num"
)

// budgetSteps is the number of spends, evenly spaced, at which each channel's return is known. The middle one is last year's.
const budgetSteps = 9

// year is the decision that a test informs: how to scale each channel's media of the last year, for the next.
type year struct {
	spends      []float64
	multipliers []float64
	flexible    bool
	// worth is the money that a unit of outcome counts as.
	worth float64
	// returns is by draw, and then by channel and step: the incremental outcome.
	returns [][]float64
	mean    []float64
	// today is the profit of the best budget without a test.
	today float64
	moves []move
}

// move is a stretch of one channel's curve.
type move struct{ spend, slope float64 }

// lastYear is the scenario of the last year's media, run again at each channel's latest strength.
func lastYear(scope *analysis.Scope) (s *mmm.Scenario, spends []float64) {
	m := scope.Model
	periods := min(m.Data.PeriodsPerYear(), m.T)
	first, grid := (m.T-periods)*m.G, media.NewGrid(m.G, periods)
	s = &mmm.Scenario{Model: m, Grid: grid, First: m.T, Weight: grid.CellsOf(scope.Weight[first:])}
	for i, term := range m.Terms[:m.Paid] {
		s.Inputs = append(s.Inputs, mmm.Input{Term: i, Media: media.NewSeries(grid, term.Media.Spec(), term.Scaled, term.Frequency)})
		spends = append(spends, floats.Sum(term.Spend[first:]))
	}
	return s, spends
}

func (p *Planner) nextYear(ctx context.Context, b *budget.Budget, store *draws.Store) (*year, error) {
	m, count, change := p.model, min(store.Len(), mostDraws), p.options.MaxChange
	scenario, spends := lastYear(p.scope)
	scenario.Multipliers = floats.Span(make([]float64, budgetSteps), 1-change, 1+change)
	y := &year{
		spends: spends, multipliers: scenario.Multipliers, flexible: p.options.FlexibleBudget, worth: float64(cmp.Or(p.margin, 1)),
		returns: slices.Collect(slices.Chunk(make([]float64, count*m.Paid*budgetSteps), m.Paid*budgetSteps)), mean: make([]float64, m.Paid*budgetSteps),
	}
	err := mmm.EachBlock(ctx, b, count, scenario.NewEvaluator, func(e *mmm.Evaluator, block mmm.Block) error {
		var params mmm.Params
		return block.Each(func(i int) {
			store.View(i*store.Len()/count, &params)
			for channel, responses := range e.Predict(&params).Responses {
				for step := range budgetSteps {
					y.returns[i][channel*budgetSteps+step] = floats.Sum(responses[step*m.G:][:m.G])
				}
			}
		})
	})
	for _, row := range y.returns {
		floats.AddScaled(y.mean, 1/float64(count), row)
	}
	if p.scope.Outcome == analysis.KPI {
		// The KPI is worth at least what media now pay for it.
		gained := 0.0
		for channel := range m.Paid {
			gained += y.mean[channel*budgetSteps+budgetSteps/2]
		}
		if gained > 0 {
			y.worth = floats.Sum(spends) / gained
		}
	}
	y.today = y.best(y.mean)
	return y, err
}

// rois are a channel's at last year's spend, by draw.
func (y *year) rois(channel int) []float64 {
	rois := make([]float64, len(y.returns))
	for draw, row := range y.returns {
		rois[draw] = row[channel*budgetSteps+budgetSteps/2] / y.spends[channel]
	}
	return rois
}

// best is the profit of the best budget under some returns. From each channel's least spend it buys the steepest
// stretches first, which is exact for concave curves; any other is taken by its concave envelope.
func (y *year) best(returns []float64) (profit float64) {
	y.moves = y.moves[:0]
	left := 0.0
	for channel, spend := range y.spends {
		curve, first := returns[channel*budgetSteps:][:budgetSteps], len(y.moves)
		profit, left = profit+y.worth*curve[0]-y.multipliers[0]*spend, left+(1-y.multipliers[0])*spend
		for step := 1; step < budgetSteps && spend > 0; step++ {
			next := move{spend: (y.multipliers[step] - y.multipliers[step-1]) * spend}
			next.slope = y.worth * (curve[step] - curve[step-1]) / next.spend
			for last := len(y.moves) - 1; last >= first && y.moves[last].slope < next.slope; last-- {
				before := y.moves[last]
				next, y.moves = move{before.spend + next.spend, (before.spend*before.slope + next.spend*next.slope) / (before.spend + next.spend)}, y.moves[:last]
			}
			y.moves = append(y.moves, next)
		}
	}
	slices.SortFunc(y.moves, func(a, b move) int { return cmp.Compare(b.slope, a.slope) })
	for _, next := range y.moves {
		if y.flexible {
			profit += next.spend * max(next.slope-1, 0)
		} else {
			bought := min(next.spend, left)
			profit, left = profit+bought*(next.slope-1), left-bought
		}
	}
	return profit
}

// perfectInformation is the mean gain of a budget made with the true draw in hand.
func (y *year) perfectInformation() (gain float64) {
	for _, row := range y.returns {
		gain += (y.best(row) - y.today) / float64(len(y.returns))
	}
	return max(gain, 0)
}

// sampleInformation is the expected value of sample information (Raiffa and Schlaifer, 1961): the mean, over the results
// that a test may have, of the best profit under the draws as that result would weigh them, less today's best. Draws
// that expect much the same result are pooled, and so are results, which keeps the two means consistent. scores are
// the results that the draws expect, in units of their error.
func (y *year) sampleInformation(scores []float64) float64 {
	const mostGroups = 24
	n := len(scores)
	order, groups := make([]int, n), min(mostGroups, n)
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(scores[a], scores[b]), a-b) })
	sums := slices.Collect(slices.Chunk(make([]float64, groups*len(y.mean)), len(y.mean)))
	counts, results := make([]float64, groups), make([]float64, groups)
	for rank, i := range order {
		group := rank * groups / n
		floats.Add(sums[group], y.returns[i])
		counts[group], results[group] = counts[group]+1, results[group]+scores[i]
	}
	floats.Div(results, counts)
	// The results fall into as many ranges, which are about equally likely.
	var seen []float64
	for _, result := range results {
		for _, z := range []float64{-1.5, -0.5, 0.5, 1.5} {
			seen = append(seen, result+z)
		}
	}
	slices.Sort(seen)
	below, expected, gain := make([]float64, groups), make([]float64, len(y.mean)), 0.0
	for outcome := range groups {
		clear(expected)
		mass := 0.0
		for group := range groups {
			upTo := 1.0
			if outcome < groups-1 {
				edge := (seen[4*outcome+3] + seen[4*outcome+4]) / 2
				upTo = num.NormalCDF(edge - results[group])
			}
			floats.AddScaled(expected, upTo-below[group], sums[group])
			mass, below[group] = mass+(upTo-below[group])*counts[group], upTo
		}
		if mass > 0 {
			floats.Scale(1/mass, expected)
			gain += mass / float64(n) * (y.best(expected) - y.today)
		}
	}
	return max(gain, 0)
}
