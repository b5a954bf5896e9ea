package study

import (
	"context"
	"errors"
	"slices"
	"strings"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/compare"
	"reachmix/internal/mmm/saved"
)

// CompareRequest asks what changed from one saved model to another.
type CompareRequest struct {
	Before []byte        `json:"before,omitzero"`
	After  []byte        `json:"after,omitzero"`
	Output CompareOutput `json:"output,omitzero"`
}

// CompareOutput chooses how its reply is stated.
type CompareOutput struct {
	ConfidenceLevel float64 `json:"confidence_level,omitzero"`
}

// sideNames are the fields and the parts of the two models.
var sideNames = [2]string{"before", "after"}

// Attach takes the parts before and after.
func (r *CompareRequest) Attach(uploads table.Uploads) error {
	for i, field := range []*[]byte{&r.Before, &r.After} {
		if content := uploads[sideNames[i]].Content; content != nil {
			if *field != nil {
				return fault.Invalid(fault.Pointer(sideNames[i]), "%s is both a field and a part; send it once", sideNames[i])
			}
			*field = content
		}
	}
	return nil
}

// Compare sets two saved models side by side.
func Compare(ctx context.Context, b *budget.Budget, request *CompareRequest) (*compare.Comparison, error) {
	var fitted [2]*Fitted
	var sides [2]compare.Side
	var cost budget.Cost
	for i, file := range [][]byte{request.Before, request.After} {
		if file == nil {
			return nil, fault.Invalid(fault.Pointer(sideNames[i]), "%s is missing; send a saved model from /v1/mmm/fit?format=model, as that part or in base64 as that field", sideNames[i])
		}
		f, err := (&Input{SavedModel: file}).Open(ctx, b)
		if err != nil {
			return nil, inSide(sideNames[i], err)
		}
		fitted[i], sides[i] = f, compare.Side{Model: f.Model, Count: f.Count(), Predicts: f.hasNoise()}
		cost = budget.Together(cost, f.Cost(), f.reviewCost())
	}
	pair, err := compare.NewPair(sides[0], sides[1])
	if err != nil {
		return nil, err
	}
	if err := b.Reserve(ctx, budget.Together(cost, pair.Cost())); err != nil {
		return nil, err
	}
	var warnings fault.Warnings
	for i, side := range []*compare.Side{&pair.Before, &pair.After} {
		if side.Draws, err = fitted[i].Draws(ctx, b); err != nil {
			return nil, inSide(sideNames[i], err)
		}
		review, doubts, err := fitted[i].review(ctx, b, side.Draws)
		if err != nil {
			return nil, err
		}
		side.Review = review
		// What the fits said of their data is in their own reports; a comparison needs only what spoils their draws.
		for _, warning := range slices.Concat(doubts, fitted[i].notes.Warnings) {
			if warning.Code == "not_converged" || warning.Code == "divergences" || doubts.Has(warning.Code) {
				warnings.Add(warning.Code, "in %s, %s", sideNames[i], warning.Detail)
			}
		}
	}
	comparison, err := pair.Run(ctx, b, request.Output.ConfidenceLevel)
	if err != nil {
		return nil, err
	}
	comparison.Warnings = append(warnings, comparison.Warnings...)
	return comparison, nil
}

// inSide points a refusal of a saved model at the side that it was sent as.
func inSide(name string, err error) error {
	refusal, ok := errors.AsType[*fault.Error](err)
	if !ok || !slices.ContainsFunc(refusal.Fields, func(f fault.Field) bool { return strings.HasPrefix(f.Pointer, saved.Pointer) }) {
		return err
	}
	return fault.New(refusal.Code, fault.Pointer(name), "%s: %s", name, refusal.Detail)
}

func (f *Fitted) hasNoise() bool { return f.plan.Has(mmm.Sigma) }
