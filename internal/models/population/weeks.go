package population

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/models/plan"
)

// inOneWeek is the same people within a week, where contacts bunch more than over a campaign.
func (p *Population) inOneWeek() *Population {
	week := &Population{weights: p.weights, lines: slices.Clone(p.lines)}
	for i := range week.lines {
		if l := &week.lines[i]; l.weekly != nil {
			l.habit, l.seats = l.weekly, l.seats.onto(l.weekly.shares())
			l.present = l.seats.kindsAmong(p.weights, len(l.shares()))
		}
	}
	return week
}

// NewWeeklyTally is NewTally for the mean over the weeks of each week's reach, under the lines' flighting. Its classes
// are the population's in each week.
func (p *Population) NewWeeklyTally(depth int, amount Amounts, lines []plan.Line) *Tally {
	var weeks []int
	var weights []float64
	size, alike := len(p.weights), map[string]int{}
	for w := range lines[0].Flight {
		var key []any
		for _, line := range lines {
			// Insertions are whole, so equal shares need not give equal weeks.
			if key = append(key, line.Flight[w]); !line.IsChannel && line.Flight[w] > 0 {
				key = append(key, w)
			}
		}
		at, known := alike[fmt.Sprint(key)]
		if !known {
			at, weeks, weights = len(weeks), append(weeks, w), append(weights, make([]float64, size)...)
			alike[fmt.Sprint(key)] = at
		}
		floats.AddScaled(weights[at*size:][:size], 1/float64(len(lines[0].Flight)), p.weights)
	}
	week := p.inOneWeek()
	return newTally(Size{depth, size, len(weeks)}, weights, len(lines), amount, func(dst tails, line int, amount float64) float64 {
		weekly := lines[line].Weekly(p.Deliverable(line, amount))
		for at, w := range weeks {
			week.lines[line].tails(dst[at*size:], len(weights), depth, weekly[w])
		}
		return float64(1+len(weeks)) * capWork(p.lines[line].cap)
	})
}

// weeks follows a schedule through the plan's weeks. A line that cannot deliver all is paced over all of them.
func (a *audience) weeks(check func() error) ([]plan.Week, error) {
	p, amounts := a.plan, a.delivered
	weekly, soFar := make([][]float64, len(amounts)), make([]float64, len(amounts))
	for i, amount := range amounts {
		weekly[i] = p.Lines[i].Weekly(amount)
	}
	current, delivered := make([]float64, len(amounts)), make([]float64, len(amounts))
	// Counts of earlier weeks are never asked for again.
	within := a.inOneWeek().NewTally(max(1, p.Request.MinContacts), func(line, _ int) float64 { return current[line] })
	weeks, reached := make([]plan.Week, p.Weeks), 0.0
	for w := range weeks {
		week := &weeks[w]
		for i := range amounts {
			soFar[i] += weekly[i][w]
			before, bought := delivered[i], weekly[i][w]
			delivered[i] = a.MeanContacts(i, soFar[i])
			week.GRP += 100 * max(0, delivered[i]-before)
			if bought != current[i] {
				current[i] = bought
				within.Set(i, w+1)
			}
		}
		week.Week, week.Reach, week.EffectiveReach = w+1, p.Reach(within.AtLeast(1)), p.Reach(within.Reach())
		// The campaign's curve runs high at first, while contacts have had few weeks to spread over.
		if soFar := a.Reach(soFar); w == len(weeks)-1 {
			reached = soFar
		} else {
			reached = min(soFar, reached+week.Reach.Probability)
		}
		week.CumulativeReach = p.Reach(reached)
		if err := check(); err != nil {
			return nil, err
		}
	}
	return weeks, nil
}

// deliveryRounding is the relative gap within which an amount counts as delivered.
const deliveryRounding = 1e-6

// Deliverable is as much of an amount of a line as its cap and its inventory allow.
func (p *Population) Deliverable(line int, amount float64) float64 {
	l := &p.lines[line]
	if l.whole || l.scale == 0 || amount == 0 {
		return amount
	}
	if most := l.delivers(amount*l.scale) / l.scale; most < amount*(1-deliveryRounding) {
		return most
	}
	return amount
}
