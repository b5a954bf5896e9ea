package population

import (
	"math"

	"reachmix/internal/models/plan"
	"reachmix/internal/num"
)

const (
	// curveSteps is the number of points on each curve of a result.
	curveSteps = 10
	// mostOverlapping is the most lines whose overlaps are listed.
	mostOverlapping = 30
)

// breakDown tells what each line of a schedule delivers, costs and shares with the others.
func (a *audience) breakDown(result *plan.Result, amounts, costs []float64, check func() error) error {
	p, size := a.plan, len(a.weights)
	part := func(line, step int) float64 {
		if amount := amounts[line] * float64(step) / curveSteps; p.Lines[line].IsChannel {
			return amount
		}
		return math.Round(amounts[line] * float64(step) / curveSteps)
	}
	tally := a.NewTally(1, part)
	lines := make([]plan.LineResult, len(amounts))
	for i, amount := range amounts {
		lines[i].GRP, lines[i].Curve = 100*a.MeanContacts(i, amount), make([]plan.ReachPoint, 0, curveSteps)
	}
	for step := 1; step <= curveSteps; step++ {
		var whole plan.ReachPoint
		for i := range lines {
			tally.Set(i, step)
			point := plan.ReachPoint{Reach: tally.Alone(i, step)}
			if delivered := a.delivered[i]; delivered > 0 {
				point.GRP = lines[i].GRP * min(1, part(i, step)/delivered)
			}
			lines[i].Curve, whole.GRP = append(lines[i].Curve, point), whole.GRP+point.GRP
		}
		whole.Reach = tally.Reach()
		result.Curve = append(result.Curve, whole)
		if err := check(); err != nil {
			return err
		}
	}
	var total float64
	var reached []float64
	for i := range lines {
		l, alone := &lines[i], tally.Alone(i, curveSteps)
		l.Name, l.Cost, l.Impressions = p.NameOf(i), num.Float(costs[i]), num.Null()
		l.Reach, l.ExclusiveReach = p.Reach(alone), p.Reach(max(0, tally.Reach()-tally.ReachWith(i, 0)))
		l.AverageFrequency, l.CostPerReachPoint = num.Float(l.GRP/l.Reach.Percent), num.Float(costs[i]/l.Reach.Percent)
		if p.Population != 1 {
			l.Impressions = num.Float(l.GRP / 100 * p.Population)
		}
		if !p.Lines[i].IsChannel {
			l.Insertions = new(int(amounts[i]))
		}
		if amounts[i] > 0 {
			total += costs[i]
		}
		if len(lines) <= mostOverlapping {
			reached = append(reached, make([]float64, size)...)
			copy(reached[i*size:], tally.tailsOf(i, curveSteps))
		}
	}
	if vehicles := len(p.Insertions); vehicles > 0 {
		result.Vehicles = lines[:vehicles]
	}
	if result.Channels = lines[len(p.Insertions):]; !math.IsNaN(total) {
		result.Cost, result.CostPerReachPoint = &total, new(num.Float(total/result.Reach.Percent))
	}
	if reached != nil {
		for j, shares := range a.overlaps(reached) {
			for i, share := range shares {
				result.Overlaps = append(result.Overlaps, plan.Overlap{Lines: [2]int{i, j}, Reach: p.Reach(share), Assumed: a.assumedPair(i, j)})
			}
		}
	}
	return nil
}
