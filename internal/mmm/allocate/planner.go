package allocate

import (
	"cmp"
	"context"

	"reachmix/internal/budget"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/mmm/media"
)

// Ground is what plans stand on.
type Ground struct {
	Scope *analysis.Scope
	// Future is nil for plans of the scope's own periods.
	Future *Future
	// Draws is how many draws the job will be run on.
	Draws float64
	// ConfidenceLevel is 0 for the default.
	ConfidenceLevel float64
}

// Job is planning that has been checked and priced, and waits for its draws. It runs once.
type Job[R any] struct {
	Cost budget.Cost
	Run  func(context.Context, *draws.Store) (*R, error)
}

// planner scores plans on one draft, by one set of draws.
type planner struct {
	*draft
	budget  *budget.Budget
	count   float64
	setting Setting

	// These are set when the job runs.
	draws      *draws.Store
	summarizer *analysis.Summarizer
}

func newPlanner(ctx context.Context, b *budget.Budget, ground Ground) (*planner, error) {
	p := &planner{budget: b, count: ground.Draws}
	if ground.Future == nil {
		p.draft = pastDraft(ground.Scope)
	} else {
		future, err := ground.Future.Load(ctx, b, ground.Scope.Model)
		if err != nil {
			return nil, err
		}
		p.draft, p.setting.Warnings = futureDraft(ground.Scope, future), future.Warnings
		if err := p.checkSizes(); err != nil {
			return nil, err
		}
	}
	p.setting = Setting{
		Outcome: ground.Scope.Outcome, ConfidenceLevel: cmp.Or(ground.ConfidenceLevel, analysis.DefaultConfidenceLevel), Window: p.window,
		Warnings: p.setting.Warnings,
	}
	return p, nil
}

func newJob[R any](p *planner, cost budget.Cost, run func(context.Context) (*R, error)) *Job[R] {
	const copiesOfMedia = 16 // series and scratch of one flight, on a few workers
	cost.Cells += copiesOfMedia * float64(len(p.flights[0].x))
	return &Job[R]{Cost: cost, Run: func(ctx context.Context, store *draws.Store) (*R, error) {
		p.draws, p.summarizer = store, analysis.NewSummarizer(store, p.setting.ConfidenceLevel)
		return run(ctx)
	}}
}

// respond calls visit with a flight's outcome, by multiplier and then by geo, for one draw in every stride. Draws
// are visited in order within each of mmm.MaxBlocks blocks, and blocks in parallel.
func (p *planner) respond(ctx context.Context, f flight, stride int, multipliers []float64, visit func(block, draw int, outcomes []float64)) error {
	scenario := &mmm.Scenario{
		Model: p.model, Grid: p.grid, Geos: p.geos, Weight: p.weight, Multipliers: multipliers,
		Inputs: []mmm.Input{{Term: f.term, Media: media.NewSeries(p.grid, f.spec, f.x, f.frequency), History: f.history}},
	}
	work := p.responsesWork(f.term, len(multipliers))
	return mmm.EachBlock(ctx, p.budget, p.draws.Len()/stride, scenario.NewEvaluator, func(e *mmm.Evaluator, block mmm.Block) error {
		params, meter := mmm.Params{Terms: make([]mmm.TermParams, f.term+1)}, p.budget.Meter(ctx)
		for draw := block.First * stride; draw < block.End*stride && meter.Spent(work); draw += stride {
			params.Terms[f.term] = p.draws.Term(draw, f.term)
			visit(block.Index, draw, e.Predict(&params).Responses[0])
		}
		return meter.Err()
	})
}
