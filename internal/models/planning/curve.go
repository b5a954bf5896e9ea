package planning

import (
	"context"
	"math"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/models/plan"
	"reachmix/internal/models/population"
	"reachmix/internal/num"
)

// listedContacts is the length of each point's AtLeast.
const listedContacts = 10

const roundRobin = "round_robin"

// CurveRequest asks how a plan's reach builds up.
type CurveRequest struct {
	plan.Request
	// Order is "best", the default, or "round_robin".
	Order string `json:"order,omitzero"`
}

// Curve adds the plan's insertions one at a time.
func Curve(ctx context.Context, b *budget.Budget, request *CurveRequest) (*BuildUp, error) {
	p, err := request.Plan(population.DefaultReads)
	if err != nil {
		return nil, err
	}
	c := curve{plan: p, contacts: contactsOf(&request.Request)}
	if slices.ContainsFunc(request.Vehicles, func(v plan.Vehicle) bool { return v.Cost != nil }) {
		if c.costs, err = readCosts(&request.Request, "give a cost for every vehicle, or for none"); err != nil {
			return nil, err
		}
	}
	if err := b.Reserve(ctx, c.cost()); err != nil {
		return nil, err
	}
	fit, err := population.FitDefault(ctx, b, p, slices.Max(p.Insertions) >= 2)
	if err != nil {
		return nil, err
	}
	c.tally, c.levels = fit.NewTally(c.contacts), fit.NewTally(listedContacts)
	result := &BuildUp{MinContacts: c.contacts, Warnings: fit.Warnings(p.Insertions)}
	next := c.best
	if request.Order == roundRobin {
		next = c.following
	}
	total := int(p.TotalInsertions())
	for step, last := 1, -1; step <= total; step++ {
		last = next(last)
		result.Points = append(result.Points, c.add(step, last))
		b.Progress("insertions", step, total)
		if err := b.Check(ctx); err != nil {
			return nil, err
		}
	}
	for i := range p.Insertions {
		result.Vehicles = append(result.Vehicles, c.contribution(i))
		if err := b.Check(ctx); err != nil {
			return nil, err
		}
	}
	return result, nil
}

// curve is a plan under construction.
type curve struct {
	plan          *plan.Plan
	contacts      int
	costs         []float64         // nil in a plan without costs
	tally, levels *population.Tally // for the reach in question, and for AtLeast
	meanContacts  float64
}

func (c *curve) cost() budget.Cost {
	const cellsPerPoint, workPerPoint = 20, 3000
	m, steps := c.plan.Size(), c.plan.TotalInsertions()
	cost := population.FitCost(c.plan)
	for _, count := range c.plan.Insertions {
		n := float64(count)
		cost.Work += (n + 1) * (population.CountWork(n/2, c.contacts) + population.CountWork(n/2, listedContacts))
	}
	choosing := float64(m) * (2*population.MergeWork(c.contacts) + 3*population.ProbeWork(c.contacts))
	listing := math.Log2(float64(m)) * population.MergeWork(listedContacts)
	// On average, half of the vehicles are either not begun or finished.
	cost.Work += (steps+2)*choosing/2 + steps*(listing+workPerPoint)
	counts := steps + float64(m)
	cost.Cells = max(cost.Cells, cellsPerPoint*steps, population.TallyCells(m, max(c.contacts, listedContacts), counts))
	return cost
}

func (c *curve) unfinished(vehicle int) bool {
	return c.tally.Insertions()[vehicle] < c.plan.Insertions[vehicle]
}

// following is the next vehicle in the plan's order that has insertions left.
func (c *curve) following(last int) int {
	for {
		if last = (last + 1) % c.plan.Size(); c.unfinished(last) {
			return last
		}
	}
}

// best is the vehicle whose next insertion adds the most reach for its cost, or for its GRP. Ties, as at the very
// start of a plan without costs, go to the most contacts for the cost, and then to the larger audience.
func (c *curve) best(int) int {
	const tie = 1e-9
	reach := c.tally.Reach()
	chosen, most := -1, [3]float64{}
	for i, n := range c.tally.Insertions() {
		if !c.unfinished(i) {
			continue
		}
		audience := c.plan.R1[i]
		price := audience
		if c.costs != nil {
			price = c.costs[i]
		}
		price = max(price, leastPrice)
		merit := [3]float64{max(0, c.tally.ReachWith(i, n+1)-reach) / price, audience / price, audience}
		if math.Abs(merit[0]-most[0]) <= tie*most[0] {
			merit[0] = most[0]
		}
		if chosen < 0 || slices.Compare(merit[:], most[:]) > 0 {
			chosen, most = i, merit
		}
	}
	return chosen
}

// leastPrice puts what is free first without dividing by zero.
const leastPrice = 1e-300

func (c *curve) add(step, vehicle int) CurvePoint {
	n := c.tally.Insertions()[vehicle] + 1
	c.tally.Set(vehicle, n)
	c.levels.Set(vehicle, n)
	c.meanContacts += c.plan.R1[vehicle]
	point := CurvePoint{
		Step: step, Vehicle: nameOf(c.plan, vehicle), Position: vehicle, Cost: num.Null(), GRP: 100 * c.meanContacts,
		Reach: c.plan.Reach(c.tally.Reach()), AtLeast: make([]float64, listedContacts),
	}
	for level := range point.AtLeast {
		point.AtLeast[level] = c.levels.AtLeast(level + 1)
	}
	point.AverageFrequency = num.Float(c.meanContacts / point.AtLeast[0])
	if c.costs != nil {
		point.Cost = num.Float(costOf(c.tally.Insertions(), c.costs))
	}
	return point
}

func (c *curve) contribution(vehicle int) VehicleReach {
	n, reach := c.plan.Insertions[vehicle], c.tally.Reach()
	return VehicleReach{
		Name:           nameOf(c.plan, vehicle),
		Reach:          c.plan.Reach(c.tally.Alone(vehicle, n)),
		ExclusiveReach: c.plan.Reach(max(0, reach-c.tally.ReachWith(vehicle, 0))),
		MarginalReach:  c.plan.Reach(max(0, c.tally.ReachWith(vehicle, n+1)-reach)),
	}
}
