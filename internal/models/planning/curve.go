package planning

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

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

// channelParts is the number of equal parts in which a channel's volume is added.
const channelParts = 20

// Curve adds the plan's insertions, and the parts of its channels, one at a time.
func Curve(ctx context.Context, b *budget.Budget, request *CurveRequest) (_ *BuildUp, err error) {
	defer func() { err = request.Restated(err) }()
	p, err := request.Plan(population.DefaultReads)
	if err != nil {
		return nil, err
	}
	c, err := newCurve(p)
	if err != nil {
		return nil, err
	}
	if err := b.Reserve(ctx, c.cost()); err != nil {
		return nil, err
	}
	if c.fit, err = population.FitDefault(ctx, b, p, c.amounts); err != nil {
		return nil, err
	}
	for i, line := range p.Lines {
		c.prices = append(c.prices, line.Price.Unit*(1-line.Price.DiscountFor(c.fit.Deliverable(i, c.amounts[i]))))
	}
	c.tally, c.levels = c.fit.NewTally(c.contacts, c.amount), c.fit.NewTally(listedContacts, c.amount)
	result := &BuildUp{MinContacts: c.contacts, Warnings: c.fit.Warnings(c.amounts)}
	if c.hasBreakdown() {
		if result.Result, err = c.fit.Result(ctx, b, c.amounts); err != nil {
			return nil, err
		}
		result.Warnings = result.Result.Warnings
	}
	next := c.best
	if request.Order == roundRobin {
		next = c.following
	}
	total := int(c.totalSteps())
	for step, last := 1, -1; step <= total; step++ {
		last = next(last)
		result.Points = append(result.Points, c.add(step, last))
		b.Progress("insertions", step, total)
		if err := b.Check(ctx); err != nil {
			return nil, err
		}
	}
	for i, line := range p.Lines {
		if line.IsChannel {
			result.Channels = append(result.Channels, c.contribution(i))
		} else {
			result.Vehicles = append(result.Vehicles, c.contribution(i))
		}
		if err := b.Check(ctx); err != nil {
			return nil, err
		}
	}
	return result, nil
}

// curve is a plan under construction.
type curve struct {
	plan          *plan.Plan
	fit           *population.DefaultFit
	contacts      int
	amounts       []float64
	steps         []int
	priced        bool
	prices        []float64         // of an amount of 1, at the discount that the whole plan gets
	tally, levels *population.Tally // for the reach in question, and for AtLeast
	// delivered is each line's contacts per person so far, and spent its cost.
	delivered, spent []float64
}

func newCurve(p *plan.Plan) (c *curve, err error) {
	c = &curve{plan: p, contacts: contactsOf(p.Request), steps: slices.Clone(p.Insertions), delivered: make([]float64, p.Size()), spent: make([]float64, p.Size())}
	if c.amounts, err = p.Amounts(); err != nil {
		return nil, err
	}
	for _, amount := range c.amounts[len(c.steps):] {
		c.steps = append(c.steps, channelParts*int(min(1, math.Ceil(amount))))
	}
	// A channel's price may be there only to turn its spend into contacts.
	unpriced := func(line plan.Line) bool { return !line.Price.Known() }
	if c.priced = !slices.ContainsFunc(p.Lines, unpriced); slices.ContainsFunc(p.Request.Vehicles, func(v plan.Vehicle) bool { return v.Cost != nil }) {
		err = checkPrices(p, "give a price for every line, or for no vehicle")
	}
	return c, err
}

func (c *curve) hasBreakdown() bool {
	return c.plan.HasChannels() || c.plan.Weeks > 0 || c.plan.Groups != nil
}

func (c *curve) amount(line, steps int) float64 {
	if c.plan.Lines[line].IsChannel {
		return c.amounts[line] * (float64(steps) / channelParts)
	}
	return float64(steps)
}

func (c *curve) totalSteps() (total float64) {
	for _, n := range c.steps {
		total += float64(n)
	}
	return total
}

func (c *curve) cost() budget.Cost {
	const cellsPerPoint, workPerPoint = 20, 3000
	m, steps := float64(c.plan.Size()), c.totalSteps()
	chosen, listed := population.SizeOf(c.plan, c.contacts, false), population.SizeOf(c.plan, listedContacts, false)
	choosing := m * (2*chosen.MergeWork() + 3*chosen.ProbeWork())
	// On average, half of the lines are either not begun or finished.
	own := budget.Cost{
		Cells: max(cellsPerPoint*steps, chosen.Cells(c.plan.Size(), steps+m), listed.Cells(c.plan.Size(), steps+m)),
		Work:  (steps+m)*(chosen.CountWork()+listed.CountWork()) + (steps+2)*choosing/2 + steps*(math.Log2(m)*listed.MergeWork()+workPerPoint),
	}
	if c.hasBreakdown() {
		own = budget.InTurn(own, population.ScheduleCost(c.plan, c.amounts))
	}
	return budget.InTurn(population.FitCost(c.plan), own)
}

func (c *curve) unfinished(line int) bool { return c.tally.Counts()[line] < c.steps[line] }

// following is the next line in the plan's order that has steps left.
func (c *curve) following(last int) int {
	for {
		if last = (last + 1) % c.plan.Size(); c.unfinished(last) {
			return last
		}
	}
}

// best is the line whose next step adds the most reach for its cost, or for its GRP. Ties, as at the very start of a
// plan without costs, go to the most contacts for the cost, and then to the larger step.
func (c *curve) best(int) int {
	const tie = 1e-9
	reach := c.tally.Reach()
	chosen, most := -1, [3]float64{}
	for i, n := range c.tally.Counts() {
		if !c.unfinished(i) {
			continue
		}
		contacts := c.plan.R1[i]
		if c.plan.Lines[i].IsChannel {
			contacts = c.amount(i, 1)
		}
		price := contacts
		if c.priced {
			price = c.prices[i] * c.amount(i, 1)
		}
		price = max(price, leastPrice)
		merit := [3]float64{max(0, c.tally.ReachWith(i, n+1)-reach) / price, contacts / price, contacts}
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

func (c *curve) add(step, line int) CurvePoint {
	n := c.tally.Counts()[line] + 1
	c.tally.Set(line, n)
	c.levels.Set(line, n)
	amount := c.fit.Deliverable(line, c.amount(line, n))
	c.delivered[line], c.spent[line] = c.fit.MeanContacts(line, amount), amount*c.prices[line]
	mean := floats.Sum(c.delivered)
	point := CurvePoint{
		Step: step, Vehicle: c.plan.NameOf(line), Position: line, Cost: num.Null(), GRP: 100 * mean,
		Reach: c.plan.Reach(c.tally.Reach()), AtLeast: make([]float64, listedContacts),
	}
	for level := range point.AtLeast {
		point.AtLeast[level] = c.levels.AtLeast(level + 1)
	}
	point.AverageFrequency = num.Float(mean / point.AtLeast[0])
	if c.priced {
		point.Cost = num.Float(floats.Sum(c.spent))
	}
	return point
}

func (c *curve) contribution(line int) VehicleReach {
	n, reach := c.steps[line], c.tally.Reach()
	return VehicleReach{
		Name:           c.plan.NameOf(line),
		Reach:          c.plan.Reach(c.tally.Alone(line, n)),
		ExclusiveReach: c.plan.Reach(max(0, reach-c.tally.ReachWith(line, 0))),
		MarginalReach:  c.plan.Reach(max(0, c.tally.ReachWith(line, n+1)-reach)),
	}
}
