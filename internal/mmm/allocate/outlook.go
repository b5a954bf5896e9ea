package allocate

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/forecast"
)

// outlook forecasts a future's total outcome under any plan. That of the draft is the forecast's own; another plan
// differs from it only by what the change causes, and only inside the future's periods.
type outlook struct {
	forecaster *forecast.Forecaster
	// inside scores plans without their carry-over past the end, and rest is the forecast without the draft's score.
	// Both are set on first use.
	inside *planner
	rest   []float64
}

// lookOut prepares the forecasts. Plans need none, so a future that cannot be forecast only says why.
func (p *planner) lookOut(scope *analysis.Scope, future *dataset.Future) {
	forecaster, err := forecast.New(scope, future)
	if err != nil {
		p.setting.ForecastWarnings.Add("no_forecast", "%v", err)
		return
	}
	p.outlook = &outlook{forecaster: forecaster}
	p.setting.ForecastWarnings = slices.DeleteFunc(forecaster.Warnings, func(w fault.Warning) bool { return slices.Contains(future.Warnings, w) })
}

// outlookCost is that of forecasting so many plans.
func (p *planner) outlookCost(plans int) budget.Cost {
	if p.outlook == nil {
		return budget.Cost{}
	}
	return budget.Together(append(slices.Repeat([]budget.Cost{p.scoreCost(0)}, plans+1), p.outlook.forecaster.Cost(p.count))...)
}

// scorers are the planners that score each plan: this one, and any outlook's.
func (p *planner) scorers(ctx context.Context) ([]*planner, error) {
	o := p.outlook
	if o == nil {
		return []*planner{p}, nil
	}
	var err error
	if o.inside == nil {
		err = o.start(ctx, p)
	}
	return []*planner{p, o.inside}, err
}

// forecastOf is nil without an outlook.
func (p *planner) forecastOf(ctx context.Context, pl plan) (*analysis.Brief, error) {
	o := p.outlook
	if _, err := p.scorers(ctx); err != nil || o == nil {
		return nil, err
	}
	own, err := o.inside.score(ctx, pl, false)
	if err != nil {
		return nil, err
	}
	floats.Add(own.outcomes, o.rest)
	return new(p.summarizer.Brief(own.outcomes)), nil
}

func (o *outlook) start(ctx context.Context, p *planner) error {
	inside, cut := *p, *p.draft
	cut.weight = p.grid.CellsOf(p.weight)
	clear(cut.weight[len(p.periods)*len(p.geos):])
	inside.draft, inside.scaled = &cut, map[scaling]scoredPurchase{}
	drafted, err := inside.score(ctx, Scenario{}.plan(p.draft), false)
	if err != nil {
		return err
	}
	paths, err := o.forecaster.Draw(ctx, p.budget, p.draws)
	if err != nil {
		return err
	}
	o.inside, o.rest = &inside, forecast.Total(paths.Outcome)
	floats.Sub(o.rest, drafted.outcomes)
	return nil
}
