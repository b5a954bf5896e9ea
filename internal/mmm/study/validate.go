package study

import (
	"context"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/mmm/experiments"
	"reachmix/internal/mmm/saved"
	"reachmix/internal/mmm/validate"
)

// ValidateRequest asks for a saved model to be tested by refitting it.
type ValidateRequest struct {
	SavedModel []byte            `json:"saved_model,omitzero"`
	Validation validate.Settings `json:"validation,omitzero"`
	Output     struct {
		ConfidenceLevel float64 `json:"confidence_level,omitzero"`
	} `json:"output,omitzero"`
}

// Attach takes the part saved_model.
func (r *ValidateRequest) Attach(uploads table.Uploads) error {
	in := Input{SavedModel: r.SavedModel}
	err := in.Attach(uploads)
	r.SavedModel = in.SavedModel
	return err
}

// ValidateResult is the reply to a ValidateRequest.
type ValidateResult struct {
	validate.Validation
	Review   *analysis.Review `json:"review"`
	Warnings fault.Warnings   `json:"warnings"`
}

// Validate refits the model, and grades each channel in the light of that.
func Validate(ctx context.Context, b *budget.Budget, request *ValidateRequest) (*ValidateResult, error) {
	if request.SavedModel == nil {
		return nil, fault.Invalid(saved.Pointer, "give saved_model, as a field or a part; /v1/mmm/fit?format=model makes one")
	}
	f, err := (&Input{SavedModel: request.SavedModel}).Open(ctx, b)
	if err != nil {
		return nil, err
	}
	job, err := validate.New(f.Model, request.Validation, request.Output.ConfidenceLevel)
	if err != nil {
		return nil, err
	}
	store, review, err := f.judged(ctx, b, job.Cost(f.Count()))
	if err != nil {
		return nil, err
	}
	validation, err := job.Run(ctx, b, store, review)
	if err != nil {
		return nil, err
	}
	return &ValidateResult{*validation, review, slices.Concat(f.Warnings, job.Warnings)}, nil
}

// judged reserves the study's cost with that of what will use it, and reads and reviews the draws.
func (f *Fitted) judged(ctx context.Context, b *budget.Budget, use budget.Cost) (*draws.Store, *analysis.Review, error) {
	if err := b.Reserve(ctx, budget.Together(f.Cost(), f.reviewCost(), use)); err != nil {
		return nil, nil, err
	}
	store, err := f.Draws(ctx, b)
	if err != nil {
		return nil, nil, err
	}
	review, doubts, err := f.review(ctx, b, store)
	// Nothing is surer than its draws, so their faults come first.
	f.Warnings = append(doubts, f.Warnings...)
	return store, review, err
}

func (f *Fitted) reviewCost() budget.Cost {
	return budget.Together(experiments.CompareCost(f.Model, f.Count()), analysis.ReviewCost(f.Model, f.Count()))
}

// review judges the draws, and returns what it would warn of in them.
func (f *Fitted) review(ctx context.Context, b *budget.Budget, store *draws.Store) (*analysis.Review, fault.Warnings, error) {
	if err := f.compareExperiments(ctx, b, store, analysis.DefaultConfidenceLevel); err != nil {
		return nil, nil, err
	}
	return analysis.Judge(ctx, b, store, f.record())
}
