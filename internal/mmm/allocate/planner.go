package allocate

import (
	"cmp"
	"context"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/mmm/media"
	"reachmix/internal/mmm/study"
)

// Basis is the part of a request that says which model plans are scored by, and over which periods and geos.
type Basis struct {
	study.Input
	Output study.Output `json:"output,omitzero"`
	Future *Future      `json:"future,omitzero"`
}

// Attach takes the request's files.
func (r *Basis) Attach(uploads table.Uploads) error {
	upload := uploads["future"]
	if r.Future == nil && upload.Content != nil {
		r.Future = new(Future)
	}
	if r.Future != nil {
		r.Future.Attach(upload)
	}
	return r.Input.Attach(uploads)
}

// planner scores plans on one draft, by one set of draws.
type planner struct {
	*draft
	budget  *budget.Budget
	study   *study.Fitted
	setting Setting

	// These are set by start.
	draws      *draws.Store
	summarizer *analysis.Summarizer
}

// open reads everything but the draws.
func (r *Basis) open(ctx context.Context, b *budget.Budget, checks ...study.Check) (*planner, error) {
	if r.Future != nil && r.Selection.HasPeriods() {
		return nil, fault.Invalid("/future", "future and the selection both choose the periods; leave out future, or selected_times, start and end")
	}
	s, err := r.Open(ctx, b, checks...)
	if err != nil {
		return nil, err
	}
	scope, p := s.Scope, &planner{budget: b, study: s}
	if r.Future == nil {
		p.draft = pastDraft(scope)
	} else {
		future, err := r.Future.load(ctx, b, s.Model)
		if err != nil {
			return nil, err
		}
		p.draft = futureDraft(scope, future)
		if err := p.checkSizes(); err != nil {
			return nil, err
		}
	}
	p.setting = Setting{
		Outcome: scope.Outcome, ConfidenceLevel: cmp.Or(r.Output.ConfidenceLevel, analysis.DefaultConfidenceLevel),
		Window: p.window, Calibration: s.Calibration, Warnings: s.Warnings,
	}
	if o := r.Output; o.Draws.Wanted() || o.ResponseCurves.Wanted() || o.PriorPosterior.Wanted() ||
		o.OptimalFrequency || o.LogDensity || o.ScaledData || o.SavedModel {
		p.setting.Warnings.Add("ignored_input", "plans read only confidence_level of output; ask /v1/mmm/analyze for the rest")
	}
	return p, nil
}

// start reserves the study's cost with the caller's own, and reads and judges the draws.
func (p *planner) start(ctx context.Context, own budget.Cost) (err error) {
	const copiesOfMedia = 16 // series and scratch of one flight, on a few workers
	own.Cells += copiesOfMedia * float64(len(p.flights[0].x))
	if err := p.budget.Reserve(ctx, budget.Together(p.study.Cost(), analysis.DoubtsCost(p.model, p.study.Count()), own)); err != nil {
		return err
	}
	if p.draws, err = p.study.Draws(ctx, p.budget); err != nil {
		return err
	}
	p.summarizer = analysis.NewSummarizer(p.draws, p.setting.ConfidenceLevel)
	// A plan is no surer than its draws, so their faults come first.
	doubts, err := analysis.Doubts(ctx, p.budget, p.draws, p.study.Scope)
	p.setting.Warnings = append(doubts, p.setting.Warnings...)
	return err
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
