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
	p, lines := a.plan, make([]plan.LineResult, len(amounts))
	for i, amount := range amounts {
		lines[i].GRP, lines[i].Curve = 100*a.MeanContacts(i, amount), make([]plan.ReachPoint, 0, curveSteps)
	}
	reached, parts := make([]float64, len(lines)*len(a.weights)), make([]float64, len(lines))
	for step := 1; step <= curveSteps; step++ {
		for i, amount := range amounts {
			if parts[i] = amount * (float64(step) / curveSteps); !p.Lines[i].IsChannel {
				parts[i] = math.Round(parts[i])
			}
		}
		whole := plan.ReachPoint{Reach: a.reachByLine(reached, parts)}
		for i := range lines {
			point := plan.ReachPoint{Reach: min(1, num.Dot(a.weights, reached[i*len(a.weights):]))}
			if delivered := a.delivered[i]; delivered > 0 {
				point.GRP = lines[i].GRP * min(1, parts[i]/delivered)
			}
			lines[i].Curve, whole.GRP = append(lines[i].Curve, point), whole.GRP+point.GRP
		}
		result.Curve = append(result.Curve, whole)
		if err := check(); err != nil {
			return err
		}
	}
	var total float64
	for i, exclusive := range a.exclusiveReaches(reached) {
		l := &lines[i]
		l.Name, l.Cost, l.Impressions = p.NameOf(i), num.Float(costs[i]), num.Null()
		l.Reach, l.ExclusiveReach = p.Reach(l.Curve[curveSteps-1].Reach), p.Reach(exclusive)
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
	}
	if vehicles := len(p.Insertions); vehicles > 0 {
		result.Vehicles = lines[:vehicles]
	}
	if result.Channels = lines[len(p.Insertions):]; !math.IsNaN(total) {
		result.Cost, result.CostPerReachPoint = &total, new(num.Float(total/result.Reach.Percent))
	}
	if len(lines) <= mostOverlapping {
		for j, shares := range a.overlaps(reached) {
			for i, share := range shares {
				result.Overlaps = append(result.Overlaps, plan.Overlap{Lines: [2]int{i, j}, Reach: p.Reach(share), Assumed: a.assumedPair(i, j)})
			}
		}
	}
	return nil
}

// exclusiveReaches are the shares whom each line reaches and no other does, from the chances of all lines' classes.
func (p *Population) exclusiveReaches(chances []float64) []float64 {
	size, m := len(p.weights), len(p.lines)
	shares, missedBefore := make([]float64, m), make([]float64, m)
	for q, weight := range p.weights {
		missed := weight
		for i := range m {
			missedBefore[i], missed = missed, missed*max(0, 1-chances[i*size+q])
		}
		missed = 1
		for i := m - 1; i >= 0; i-- {
			chance := chances[i*size+q]
			shares[i], missed = shares[i]+chance*missedBefore[i]*missed, missed*max(0, 1-chance)
		}
	}
	return shares
}
