package allocate

import (
	"cmp"
	"context"
	"fmt"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/num/dist"
)

// Scenario gives channels an amount, in all or by geo. A channel or geo that it leaves out keeps its drafted spend.
type Scenario struct {
	Name  string                          `json:"name,omitzero"`
	Spend map[string]dist.ByName[float64] `json:"spend,omitzero"`
}

// Scenarios scores each plan, and compares it with the first.
func Scenarios(ctx context.Context, b *budget.Budget, ground Ground, scenarios []Scenario) (*Job[Comparison], error) {
	p, err := newPlanner(ctx, b, ground, Exact)
	if err != nil {
		return nil, err
	}
	p.plans = float64(len(scenarios))
	// Each of two scorers holds two figures of each flight and draw, and one flight's responses at the pivots.
	ahead := 2 * float64(min(len(scenarios), scenariosAtOnce)) * (2*float64(len(p.flights))*p.count + float64(len(p.geos))*min(p.count, largestRank))
	cost, channels, geos := budget.Together(budget.Cost{Cells: p.scratchCells() + ahead}, p.outlookCost(len(scenarios))), paidNames(&p.model.Layout), p.geoNames()
	for i, scenario := range scenarios {
		byGeo, err := scenario.check(fault.Pointer("scenarios", i, "spend"), channels, geos)
		if err != nil {
			return nil, err
		}
		cost = budget.Together(cost, p.scoreCost(byGeo))
	}
	return newJob(p, cost, func(ctx context.Context) (*Comparison, error) { return p.compare(ctx, scenarios) }), nil
}

func (p *planner) compare(ctx context.Context, scenarios []Scenario) (*Comparison, error) {
	var first scored
	scores := make([]Score, len(scenarios))
	for i, scenario := range scenarios {
		p.budget.Progress("scenarios", i, len(scores))
		if i%scenariosAtOnce == 0 {
			if err := p.scoreAhead(ctx, scenarios[i:min(i+scenariosAtOnce, len(scenarios))]); err != nil {
				return nil, err
			}
		}
		name, pl := cmp.Or(scenario.Name, fmt.Sprintf("Scenario %d", i+1)), scenario.plan(p.draft)
		result, err := p.score(ctx, pl, true)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			first = result
		}
		outcome := p.summarizer.Summary(result.outcomes)
		scores[i] = Score{
			Name: name, Spend: result.spend, IncrementalOutcome: outcome, ROI: outcome.Over(result.spend),
			Profit: p.setting.ProfitOf(outcome, result.spend), CostPerConversion: p.costPerConversion(outcome, result.spend), Channels: result.channels,
		}
		scores[i].AgainstFirst, scores[i].ProfitAgainstFirst = p.advantages(result, first)
		if scores[i].Forecast, err = p.forecastOf(ctx, pl); err != nil {
			return nil, err
		}
		p.warnOfBudget(fmt.Sprintf("the spend of scenario %q", name), result.spend)
		for _, pu := range pl {
			p.warnOfPurchase(fmt.Sprintf("scenario %q", name), pu, 0)
		}
	}
	return &Comparison{Scenarios: scores, Setting: p.setting}, nil
}

// scenariosAtOnce bounds the memory of scoring ahead.
const scenariosAtOnce = 12

func (p *planner) scoreAhead(ctx context.Context, scenarios []Scenario) error {
	plans := make([]plan, len(scenarios))
	for i, scenario := range scenarios {
		plans[i] = scenario.plan(p.draft)
	}
	scorers, err := p.scorers(ctx)
	for i := 0; i < len(scorers) && err == nil; i++ {
		err = scorers[i].scoreScalings(ctx, plans)
	}
	return err
}

// check refuses unknown names, and counts the channels that are given by geo.
func (s Scenario) check(pointer string, channels, geos mmm.Names) (byGeo int, err error) {
	named := sortedKeys(s.Spend)
	if err := channels.CheckKeys(pointer, named); err != nil {
		return 0, err
	}
	for _, channel := range named {
		if err := geos.CheckKeys(pointer+fault.Pointer(channel), s.Spend[channel].Names()); err != nil {
			return 0, err
		}
		if s.Spend[channel].Named != nil {
			byGeo++
		}
	}
	return byGeo, nil
}

func (s Scenario) plan(d *draft) plan {
	pl := make(plan, len(d.flights))
	for i, f := range d.flights {
		pl[i] = purchase{flight: f, amount: f.spend}
		if given := s.Spend[f.name]; given.All != nil {
			pl[i].amount = *given.All
		} else if given.Named != nil {
			for g, drafted := range f.spendByGeo {
				pl[i].byGeo = append(pl[i].byGeo, given.Or(d.geoName(g), drafted))
			}
			pl[i].amount = floats.Sum(pl[i].byGeo)
		}
	}
	return pl
}
