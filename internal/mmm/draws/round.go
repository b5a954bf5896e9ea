package draws

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/mmm"
	"reachmix/internal/num"
)

// A number's grid has at least this many steps, and under twice as many, in the middle half of its draws.
const (
	// sampledSteps is so many because parameters that trade off against each other know their sum far better than their parts.
	sampledSteps = 1 << 9
	// residualSteps is for the drift and shocks, which are most of a small model's numbers. It also holds within the
	// error of one period's mean, which is the least that any data leave them.
	residualSteps = 1 << 3
	// solvedSteps keeps a channel's outcome at its target to ten digits.
	solvedSteps = 1 << 30
)

// Round moves the sampled numbers to grids far finer than their Monte Carlo error, and works out the rest again. Their
// other digits are noise that no packing can shorten. A fit rounds before it reports, so that its file loses nothing.
func (d *Store) Round(ctx context.Context, b *budget.Budget) error {
	d.solved = true
	m, steps := d.model, d.steps()
	least, most := slices.Clone(d.row(0)), slices.Clone(d.row(0))
	for draw := range d.Len() {
		for i, value := range d.row(draw) {
			if value < least[i] {
				least[i] = value
			} else if value > most[i] {
				most[i] = value
			}
		}
	}
	// Staying inside the range of its draws keeps a number inside its prior's support.
	for i, step := range steps {
		if step > 0 {
			least[i], most[i] = math.Ceil(least[i]/step)*step, math.Floor(most[i]/step)*step
		}
	}
	return mmm.EachBlock(ctx, b, d.Len(), m.Observed().NewEvaluator, func(e *mmm.Evaluator, block mmm.Block) error {
		var p mmm.Params
		return block.Each(func(draw int) {
			row := d.row(draw)
			for i, step := range steps {
				if row[i] = onGrid(row[i], step); row[i] < least[i] {
					row[i] = least[i]
				} else if row[i] > most[i] {
					row[i] = most[i]
				}
			}
			d.View(draw, &p)
			for i := range p.Terms {
				term, level, bias := &p.Terms[i], d.layout.offset(i, mmm.Level), d.layout.offset(i, mmm.Bias)
				e.Derive(i, term)
				row[level], row[bias] = onGrid(term.Level, steps[level]), onGrid(term.BiasScale, steps[bias])
				term.Level = row[level]
				m.Terms[i].SpreadLevel(term)
			}
			keepOffWall(m, &p, steps)
			m.Time.Apply(p.Mu, p.Time)
		})
	})
}

func onGrid(value, step float64) float64 {
	if step == 0 {
		return value
	}
	return math.RoundToEven(value/step)*step + 0 // which has no −0
}

// keepOffWall gives back what rounding took from a baseline that was only just non-negative.
func keepOffWall(m *mmm.Model, p *mmm.Params, steps []float64) {
	wall := m.Wall(p)
	if wall.Constraint == nil {
		return
	}
	if short := wall.Low - floats.Dot(wall.Direction, p.Time); short >= 0 {
		k := floats.MaxIdx(wall.Direction)
		p.Time[k] += onGrid(2*short/wall.Direction[k], steps[k]) + steps[k]
	}
}

// steps is, for each number of a draw, a power of two, or 0 if the number is left as it is.
func (d *Store) steps() []float64 {
	const enough = 64 // draws to judge a width by
	m, steps, sample := d.model, make([]float64, d.layout.width), make([]float64, min(d.Len(), enough))
	quartiles := func(offset int) (lower, upper float64) {
		for i := range sample {
			sample[i] = d.row(i * d.Len() / len(sample))[offset]
		}
		slices.Sort(sample)
		return sample[len(sample)/4], sample[3*len(sample)/4]
	}
	var precision float64 // of one period's mean
	for g := range m.G {
		sigma, _ := quartiles(d.layout.sigma + min(g, m.Sigmas-1))
		precision += 1 / (sigma * sigma)
	}
	for _, parameter := range d.Essential() {
		for _, element := range parameter.Elements {
			lower, upper := quartiles(element.Offset)
			step := (upper - lower) / sampledSteps
			switch {
			case parameter.Block != nil && parameter.Block.Residual:
				step = min(upper-lower, 1/math.Sqrt(precision)) / residualSteps
			case parameter.Role == mmm.Bias, parameter.Role == mmm.Level && m.Terms[element.Term].Solved():
				step = (upper - lower) / solvedSteps
			}
			if num.Finite(step) && step > 0 {
				steps[element.Offset] = math.Ldexp(1, math.Ilogb(step))
			}
		}
	}
	return steps
}

// RoundCost is the cost of rounding that many draws.
func RoundCost(m *mmm.Model, count float64) budget.Cost {
	const perValue = 6
	return budget.Cost{Work: count * (m.ForwardWork() + perValue*float64(Size(&m.Layout)))}
}
