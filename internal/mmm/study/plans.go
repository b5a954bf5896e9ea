package study

import (
	"context"
	"reflect"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/calib"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/mmm/allocate"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/experiments"
	"reachmix/internal/mmm/saved"
)

// Basis is the part of a request that says which model plans are scored by, and over which periods and geos.
type Basis struct {
	Input
	Output Output           `json:"output,omitzero"`
	Future *allocate.Future `json:"future,omitzero"`
	Margin analysis.Margin  `json:"margin,omitzero"`
}

// Attach takes the request's files.
func (r *Basis) Attach(uploads table.Uploads) error {
	upload := uploads["future"]
	if r.Future == nil && upload.Content != nil {
		r.Future = new(allocate.Future)
	}
	if r.Future != nil {
		r.Future.Attach(upload)
	}
	return r.Input.Attach(uploads)
}

// OptimizeRequest asks for the best allocation.
type OptimizeRequest struct {
	Basis
	Optimization allocate.Optimization `json:"optimization,omitzero"`
}

// ScenariosRequest asks for plans to be scored.
type ScenariosRequest struct {
	Basis
	Scenarios []allocate.Scenario `json:"scenarios"`
}

// Backing is what a reply about plans says of the model behind them.
type Backing struct {
	Review           *analysis.Review         `json:"review"`
	Experiments      []experiments.Comparison `json:"experiments,omitzero"`
	PriorExperiments []saved.PriorExperiment  `json:"prior_experiments,omitzero"`
	Calibration      *calib.Result            `json:"calibration,omitzero"`
}

// grade takes a plan's channels, which are the model's paid ones in order.
func (b Backing) grade(channels []allocate.Channel) {
	for i := range channels {
		channels[i].Evidence = b.Review.Channels[i].Evidence
	}
}

// OptimizeResult is the reply to an OptimizeRequest.
type OptimizeResult struct {
	Backing
	allocate.Optimum
}

// ScenariosResult is the reply to a ScenariosRequest.
type ScenariosResult struct {
	Backing
	allocate.Comparison
}

// Optimize finds the best allocation, and scores it against the initial one.
func Optimize(ctx context.Context, b *budget.Budget, request *OptimizeRequest) (*OptimizeResult, error) {
	o := &request.Optimization
	if err := o.Check(request.Future != nil, request.Output.Frontier); err != nil {
		return nil, err
	}
	f, ground, err := request.ground(ctx, b, o.CheckNames)
	if err != nil {
		return nil, err
	}
	job, err := allocate.Optimize(ctx, b, ground, o, request.Output.Frontier)
	if err != nil {
		return nil, err
	}
	optimum, backing, err := runPlans(ctx, b, f, job)
	if err != nil {
		return nil, err
	}
	for _, plan := range append([]allocate.Allocation{optimum.Initial, optimum.Optimized}, optimum.Frontier...) {
		backing.grade(plan.Channels)
	}
	optimum.Warnings = slices.Concat(f.Warnings, optimum.Warnings)
	return &OptimizeResult{backing, *optimum}, nil
}

// Scenarios scores each plan, and compares it with the first.
func Scenarios(ctx context.Context, b *budget.Budget, request *ScenariosRequest) (*ScenariosResult, error) {
	if request.Future == nil && !request.Selection.HasPeriods() {
		return nil, fault.Invalid("/selection", "scenarios need the periods that their money is for; give future, selection.start and selection.end, or selection.selected_times")
	}
	f, ground, err := request.ground(ctx, b)
	if err != nil {
		return nil, err
	}
	request.Output.warnOfFrontier(&f.Warnings)
	job, err := allocate.Scenarios(ctx, b, ground, request.Scenarios)
	if err != nil {
		return nil, err
	}
	comparison, backing, err := runPlans(ctx, b, f, job)
	if err != nil {
		return nil, err
	}
	for _, plan := range comparison.Scenarios {
		backing.grade(plan.Channels)
	}
	comparison.Warnings = slices.Concat(f.Warnings, comparison.Warnings)
	return &ScenariosResult{backing, *comparison}, nil
}

// ground reads everything but the draws.
func (r *Basis) ground(ctx context.Context, b *budget.Budget, checks ...Check) (*Fitted, allocate.Ground, error) {
	if r.Future != nil && r.Selection.HasPeriods() {
		return nil, allocate.Ground{}, fault.Invalid("/future", "future and the selection both choose the periods; leave out future, or selected_times, start and end")
	}
	f, err := r.Open(ctx, b, checks...)
	if err != nil {
		return nil, allocate.Ground{}, err
	}
	rest := r.Output
	if rest.ConfidenceLevel, rest.Frontier = 0, (allocate.Frontier{}); !reflect.ValueOf(rest).IsZero() {
		f.Warnings.Add("ignored_input", "plans read only confidence_level and frontier of output; ask /v1/mmm/analyze for the rest")
	}
	return f, allocate.Ground{Scope: f.Scope, Future: r.Future, Draws: f.Count(), ConfidenceLevel: r.Output.ConfidenceLevel, Margin: r.Margin, Forecasts: f.hasNoise()}, nil
}

// warnOfFrontier is for the routes that look for no best plan.
func (o *Output) warnOfFrontier(warnings *fault.Warnings) {
	if o.Frontier.Wanted() {
		warnings.Add("ignored_input", "output.frontier is the best plan at each budget; ask /v1/mmm/optimize for it")
	}
}

// runPlans runs a job on the study's draws, once they are judged.
func runPlans[R any](ctx context.Context, b *budget.Budget, f *Fitted, job *allocate.Job[R]) (*R, Backing, error) {
	store, review, err := f.judged(ctx, b, job.Cost)
	if err != nil {
		return nil, Backing{}, err
	}
	result, err := job.Run(ctx, store)
	return result, Backing{Review: review, Experiments: f.experiments, PriorExperiments: f.notes.PriorExperiments, Calibration: f.Calibration}, err
}
