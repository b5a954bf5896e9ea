package allocate

import (
	"cmp"
	"context"
	"math"

	"reachmix/internal/budget"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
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
	Margin          analysis.Margin
	// Forecasts asks for the total outcome of a Future under each plan. The draws must hold the noise.
	Forecasts bool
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
	// plans is how many the job scores.
	plans float64
	// outlook is nil unless plans are forecast.
	outlook *outlook

	// These are set when the job runs.
	draws      *draws.Store
	summarizer *analysis.Summarizer
	skeletons  map[skeletonKey]*skeleton
	// fitted holds the last curves, by term. The next ones reach foresight times as far as their own search needs.
	fitted    map[int]fittedCurves
	foresight float64
	// scaled holds the scores that scoreScalings worked out ahead.
	scaled map[scaling]scoredPurchase
}

func newPlanner(ctx context.Context, b *budget.Budget, ground Ground, method Method) (*planner, error) {
	if err := ground.Margin.Check(ground.Scope); err != nil {
		return nil, err
	}
	p := &planner{
		budget: b, count: ground.Draws,
		fitted: map[int]fittedCurves{}, skeletons: map[skeletonKey]*skeleton{}, scaled: map[scaling]scoredPurchase{},
	}
	if ground.Future == nil {
		p.draft = pastDraft(ground.Scope, method == Grid)
	} else {
		future, err := ground.Future.Load(ctx, b, ground.Scope.Model)
		if err != nil {
			return nil, err
		}
		p.draft, p.setting.Warnings = futureDraft(ground.Scope, future, ground.Future.source(ground.Scope.Model.Data)), future.Warnings
		if err := p.checkSizes(); err != nil {
			return nil, err
		}
		if ground.Forecasts {
			p.lookOut(ground.Scope, future)
		}
	}
	p.setting = Setting{
		Outcome: ground.Scope.Outcome, ConfidenceLevel: cmp.Or(ground.ConfidenceLevel, analysis.DefaultConfidenceLevel), Window: p.window,
		Economics: ground.Margin.In(ground.Scope), Warnings: p.setting.Warnings, ForecastWarnings: p.setting.ForecastWarnings,
	}
	return p, nil
}

func newJob[R any](p *planner, cost budget.Cost, run func(context.Context) (*R, error)) *Job[R] {
	const copiesOfMedia = 16 // series and scratch of one flight, on a few workers
	cost.Cells += copiesOfMedia * float64(len(p.flights[0].x))
	if rank := p.affordableRank(math.Inf(1)); rank > 0 {
		// One flight's probes, and the mixes of all.
		cost.Cells += p.count * float64(probesFor(rank)+2*min(rank, usualRank)*len(p.flights))
	}
	return &Job[R]{Cost: cost, Run: func(ctx context.Context, store *draws.Store) (*R, error) {
		p.draws, p.summarizer = store, analysis.NewSummarizer(store, p.setting.ConfidenceLevel)
		return run(ctx)
	}}
}
