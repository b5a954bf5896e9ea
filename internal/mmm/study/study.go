package study

import (
	"cmp"
	"context"
	"slices"
	"time"

	"reachmix/internal/budget"
	"reachmix/internal/calib"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/allocate"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/mmm/experiments"
	"reachmix/internal/mmm/posterior"
	"reachmix/internal/mmm/saved"
)

// Output chooses what a reply holds.
type Output struct {
	analysis.Output
	SavedModel bool              `json:"saved_model,omitzero"`
	Frontier   allocate.Frontier `json:"frontier,omitzero"`
	// fileLimit keeps the saved model small enough to be sent back.
	fileLimit saved.Limit
}

// FitInto makes any saved model fit into a request body of that many bytes.
func (o *Output) FitInto(bodyBytes int64) { o.fileLimit = saved.Limit(bodyBytes) }

// PriorRequest asks for draws from a model's prior.
type PriorRequest struct {
	Design
	analysis.Question
	Sampling mmm.Sampling `json:"sampling,omitzero"`
	Output   Output       `json:"output,omitzero"`
}

// FitRequest asks for draws from its posterior.
type FitRequest struct {
	PriorRequest
}

// WantSavedModel makes the result hold the saved model.
func (r *FitRequest) WantSavedModel() { r.Output.SavedModel = true }

// AnalyzeRequest asks for the report on draws that the caller has.
type AnalyzeRequest struct {
	Input
	analysis.Question
	Output Output `json:"output,omitzero"`
}

// Result is the reply to all three.
type Result struct {
	analysis.Report
	Experiments      []experiments.Comparison `json:"experiments,omitzero"`
	PriorExperiments []saved.PriorExperiment  `json:"prior_experiments,omitzero"`
	Calibration      *calib.Result            `json:"calibration,omitzero"`
	SavedModel       []byte                   `json:"saved_model,omitzero"`
	Warnings         fault.Warnings           `json:"warnings"`
}

// SavedModelFile is the saved model, if the request wanted it.
func (r *Result) SavedModelFile() []byte { return r.SavedModel }

// Prior reports on independent draws from the prior.
func Prior(ctx context.Context, b *budget.Budget, request *PriorRequest) (*Result, error) {
	s, err := request.openToDraw(ctx, b)
	if err != nil {
		return nil, err
	}
	s.question = request.Question
	count := request.Sampling.DrawCount()
	if request.Output.SavedModel {
		return nil, fault.Invalid("/output/saved_model", "a saved model holds a fit, and prior draws have seen no data; ask /v1/mmm/fit for it")
	}
	if _, err := s.reserve(ctx, b, draws.PriorCost(s.Model, count), float64(count), &request.Output); err != nil {
		return nil, err
	}
	store, err := draws.FromPrior(ctx, b, s.Model, count, request.Sampling.Seed)
	if err != nil {
		return nil, err
	}
	return s.answer(ctx, b, analysis.Prior, store, &request.Output)
}

// Fit samples the posterior and reports on it.
func Fit(ctx context.Context, b *budget.Budget, request *FitRequest) (*Result, error) {
	s, err := request.openToDraw(ctx, b)
	if err != nil {
		return nil, err
	}
	s.question = request.Question
	sampling := request.Sampling
	chains, perChain := float64(sampling.ChainCount()), float64(sampling.DrawCount())
	var file saved.Limit
	if request.Output.SavedModel {
		file = request.Output.fileLimit
	}
	if err := file.CheckDraws(s.Model, chains*perChain); err != nil {
		return nil, err
	}
	drawing := budget.Together(posterior.Cost(s.Model, sampling), draws.RoundCost(s.Model, chains*perChain))
	cost, err := s.reserve(ctx, b, drawing, chains*perChain, &request.Output)
	if err != nil {
		return nil, err
	}
	sampling.Room = int(min(perChain*b.Limits().MaxTableCells/cost.Cells, file.Draws(s.Model)/chains, 1<<30))
	if analysis.CopiesOutcome(s.Model) {
		// With next to no noise left the chains crawl, and no draws could mend the verdict.
		const shortPaths, fewDraws = 3, 100
		sampling.Depth, sampling.Draws = shortPaths, cmp.Or(sampling.Draws, fewDraws)
	}
	started := time.Now()
	draws, run, err := posterior.Fit(ctx, b, s.Model, sampling)
	if err != nil {
		return nil, err
	}
	run.Seconds = time.Since(started).Seconds()
	// Added draws fit the budget, but must still wait for their share of the memory.
	grown := min(cost.Cells*float64(draws.PerChain())/perChain, b.Limits().MaxTableCells)
	if err := b.Reserve(ctx, budget.Cost{Cells: grown}); err != nil {
		return nil, err
	}
	if err := draws.Round(ctx, b); err != nil {
		return nil, err
	}
	warnings := warningsOf(run, draws)
	s.notes.Divergences = run.Divergences
	s.Warnings, s.notes.Warnings = append(s.Warnings, warnings...), slices.Concat(s.notes.Warnings, warnings)
	result, err := s.answer(ctx, b, analysis.Posterior, draws, &request.Output)
	if err != nil {
		return nil, err
	}
	result.Diagnostics.Run = &run
	return result, nil
}

func warningsOf(run mmm.Run, draws *draws.Store) (warnings fault.Warnings) {
	if run.LeastROIESS > 0 {
		warnings.Add("not_converged",
			"the fit stopped at %d draws a chain with an effective sample size of only %.0f for an ROI, so its interval is rough. "+
				"Set a larger sampling.draws, within the budgets of options, or use fewer knots or firmer priors", draws.PerChain(), run.LeastROIESS)
	}
	if run.Divergences > 0 {
		const harmlessShare = 0.01
		meaning := "So few seldom matter"
		if float64(run.Divergences) > harmlessShare*float64(draws.Len()) {
			meaning = "So many can bias the results: try more sampling.warmup, or firmer priors"
		}
		warnings.Add("divergences", "%d of %d draws followed a path that diverged. %s", run.Divergences, draws.Len(), meaning)
	}
	return warnings
}

// Analyze reports on the caller's draws.
func Analyze(ctx context.Context, b *budget.Budget, request *AnalyzeRequest) (*Result, error) {
	f, err := request.Open(ctx, b)
	if err != nil {
		return nil, err
	}
	f.question = request.Question
	if request.Output.LogDensity && !f.hasNoise() {
		return nil, fault.Invalid("/draws/sigma", "the draws lack sigma, which output.log_density needs; add it, or turn that output off")
	}
	if _, err := f.reserve(ctx, b, f.Cost(), f.Count(), &request.Output); err != nil {
		return nil, err
	}
	draws, err := f.Draws(ctx, b)
	if err != nil {
		return nil, err
	}
	return f.answer(ctx, b, analysis.Supplied, draws, &request.Output)
}

// reserve checks the output, and declares the cost of getting count draws together with that of answering from them.
func (s *Study) reserve(ctx context.Context, b *budget.Budget, drawing budget.Cost, count float64, output *Output) (budget.Cost, error) {
	if err := cmp.Or(output.Check(s.Model), s.question.Check(s.Scope)); err != nil {
		return budget.Cost{}, err
	}
	output.warnOfFrontier(&s.Warnings)
	cost := budget.Together(drawing, experiments.CompareCost(s.Model, count), analysis.Cost(s.Scope, count, &output.Output, s.question))
	if s.Scope.Dated {
		job, err := s.asBought(ctx, b, count, output)
		if err != nil {
			return cost, err
		}
		cost = budget.Together(cost, job.Cost)
	}
	if output.SavedModel {
		cost = budget.Together(cost, saved.Cost(s.Model, count))
	}
	return cost, b.Reserve(ctx, cost)
}

func (s *Study) answer(ctx context.Context, b *budget.Budget, source analysis.Source, draws *draws.Store, output *Output) (*Result, error) {
	if source != analysis.Prior {
		if err := s.compareExperiments(ctx, b, draws, output.ConfidenceLevel); err != nil {
			return nil, err
		}
	}
	report, warnings, err := analysis.Analyze(ctx, b, source, draws, s.Scope, &output.Output, s.question, s.record())
	if err != nil {
		return nil, err
	}
	if s.Scope.Dated {
		if err := s.addOfSpend(ctx, b, report, draws, output); err != nil {
			return nil, err
		}
	}
	result := &Result{Report: *report, Experiments: s.experiments, PriorExperiments: s.notes.PriorExperiments, Calibration: s.Calibration, Warnings: append(warnings, s.Warnings...)}
	if output.SavedModel {
		if s.notes.Review, err = report.KeepReview(); err != nil {
			return nil, err
		}
		result.SavedModel, err = saved.Write(ctx, b, draws, s.notes, output.fileLimit)
	}
	return result, err
}
