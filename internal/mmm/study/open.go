// Package study takes a mix-model request to its reply. It opens the model, from data and a spec or from a saved
// file, gets its draws, and has them analysed.
package study

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/calib"
	"reachmix/internal/data/dataset"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/saved"
)

// Design is the part of a request that states a model, and which of its cells to report on.
type Design struct {
	Data        *dataset.Input     `json:"data,omitzero"`
	Spec        *mmm.Spec          `json:"spec,omitzero"`
	Calibration *calib.Settings    `json:"calibration,omitzero"`
	Selection   analysis.Selection `json:"selection,omitzero"`
}

// Attach gives the data block its uploaded file.
func (d *Design) Attach(uploads table.Uploads) error {
	if d.Data != nil {
		d.Data.Attach(uploads["data"])
	} else if uploads["data"].Content != nil {
		return fault.Invalid("/data", "the part data needs a data block in the request, to give its columns their roles")
	}
	return nil
}

// Input is a Design with its draws, or a saved model in place of both.
type Input struct {
	Design
	Draws      *mmm.DrawSet `json:"draws,omitzero"`
	SavedModel []byte       `json:"saved_model,omitzero"`
}

// Attach takes the parts data and saved_model.
func (in *Input) Attach(uploads table.Uploads) error {
	if content := uploads["saved_model"].Content; content != nil {
		if in.SavedModel != nil {
			return fault.Invalid(saved.Pointer, "saved_model is both a field and a part; send it once")
		}
		in.SavedModel = content
	}
	return in.Design.Attach(uploads)
}

// Study is an opened model.
type Study struct {
	Model *mmm.Model
	Scope *analysis.Scope
	// Calibration is set when the request has experiments.
	Calibration *calib.Result
	Warnings    fault.Warnings
	// fitWarnings are those that a saved model must carry, because its draws do not show them.
	fitWarnings fault.Warnings
}

// Check refuses a part of a request by the model's outline, and so before the data's numbers are judged.
type Check func(outline *mmm.Model) error

// outline reads the data and refuses what is faulty in the request itself.
func (d *Design) outline(ctx context.Context, b *budget.Budget, checks []Check) (*Study, error) {
	data, err := dataset.Read(ctx, b, d.Data)
	if err != nil {
		return nil, err
	}
	if err := d.Selection.Check(data); err != nil {
		return nil, err
	}
	s, spec := new(Study), mmm.Spec{}
	if d.Spec != nil {
		spec = *d.Spec
	}
	// Data that fail their check are refused by complete.
	if d.Calibration != nil && data.Check() == nil {
		if s.Calibration, err = calibrate(ctx, b, data, d.Calibration, &spec); err != nil {
			return nil, err
		}
		s.fitWarnings = s.Calibration.Warnings
	}
	if s.Model, err = mmm.Outline(data, spec); err != nil {
		return nil, err
	}
	s.Warnings = slices.Concat(s.Model.Warnings, s.fitWarnings)
	return s, runChecks(s.Model, checks)
}

func runChecks(m *mmm.Model, checks []Check) error {
	for _, check := range checks {
		if err := check(m); err != nil {
			return err
		}
	}
	return nil
}

func (s *Study) complete(ctx context.Context, b *budget.Budget, selection *analysis.Selection) (err error) {
	if err = s.Model.Complete(ctx, b); err == nil {
		s.Scope, err = selection.Resolve(s.Model)
	}
	return err
}

// open builds the model, and reserves nothing.
func (d *Design) open(ctx context.Context, b *budget.Budget) (*Study, error) {
	s, err := d.outline(ctx, b, nil)
	if err != nil {
		return nil, err
	}
	return s, s.complete(ctx, b, &d.Selection)
}

// Fitted is a study whose draws have been checked for shape, and not yet read.
type Fitted struct {
	Study
	plan *mmm.Import
	file *saved.File // nil for plain draws
}

// Open checks an input and builds its model. The caller then reserves Cost, with its own added, and calls Draws.
func (in *Input) Open(ctx context.Context, b *budget.Budget, checks ...Check) (*Fitted, error) {
	switch {
	case in.SavedModel != nil && (in.Data != nil || in.Spec != nil || in.Calibration != nil || in.Draws != nil):
		return nil, fault.Invalid(saved.Pointer, "saved_model already holds the data, spec, calibration and draws; send either it or those")
	case in.SavedModel != nil:
		return in.openSaved(ctx, b, checks)
	case in.Data == nil:
		return nil, fault.Invalid("/data", "give saved_model, or data with draws")
	case in.Draws == nil:
		return nil, fault.Invalid("/draws", "give the draws of a fit with data, or saved_model in place of both")
	}
	return in.openWith(ctx, b, in.Draws, checks)
}

func (d *Design) openWith(ctx context.Context, b *budget.Budget, draws *mmm.DrawSet, checks []Check) (*Fitted, error) {
	s, err := d.outline(ctx, b, checks)
	if err != nil {
		return nil, err
	}
	s.Model.RecallKnots(draws.Fingerprint)
	err = s.complete(ctx, b, &d.Selection)
	if code := fault.CodeOf(err); code == fault.ImpossibleData || code == fault.ModelNotApplicable {
		err = cmp.Or(s.Model.RefuseDraws(draws, err), err)
	}
	if err != nil {
		return nil, err
	}
	plan, err := s.Model.PlanImport(draws)
	if err != nil {
		return nil, err
	}
	s.Warnings = append(s.Warnings, plan.Warnings...)
	return &Fitted{Study: *s, plan: plan}, nil
}

func (in *Input) openSaved(ctx context.Context, b *budget.Budget, checks []Check) (*Fitted, error) {
	file, err := saved.Open(ctx, b, in.SavedModel)
	if err != nil {
		return nil, err
	}
	f, err := (&Design{Data: file.Data, Spec: &file.Spec}).openWith(ctx, b, file.Draws, nil)
	if err != nil {
		return nil, inSavedModel(err)
	}
	// An array that the model has no use for has had no check of its shape, so it must not be unpacked.
	if len(f.plan.Warnings) > 0 {
		return nil, inSavedModel(fault.Invalid("", "%s", f.plan.Warnings[0].Detail))
	}
	f.file, f.fitWarnings, f.Warnings = file, file.Warnings, append(f.Warnings, file.Warnings...)
	if f.Scope, err = in.Selection.Resolve(f.Model); err != nil {
		return nil, err
	}
	return f, runChecks(f.Model, checks)
}

// inSavedModel points a refusal of the file's content at the file, since the request has no such fields.
func inSavedModel(err error) error {
	if refusal, ok := errors.AsType[*fault.Error](err); ok && slices.Contains(
		[]fault.Code{fault.MalformedRequest, fault.InvalidRequest, fault.ImpossibleData, fault.ModelNotApplicable}, refusal.Code) {
		return fault.Invalid(saved.Pointer, "the saved model does not hold together, so it was changed after the fit: %s", refusal.Detail)
	}
	return err
}

// Count is the number of draws.
func (f *Fitted) Count() float64 { return float64(f.plan.Chains) * float64(f.plan.PerChain) }

// Cost is that of Draws.
func (f *Fitted) Cost() budget.Cost { return f.plan.Cost() }

// Draws reads and checks the draws, and derives what they leave out.
func (f *Fitted) Draws(ctx context.Context, b *budget.Budget) (*mmm.Draws, error) {
	if f.file == nil {
		return f.plan.Run(ctx, b)
	}
	if err := f.file.Unpack(ctx, b); err != nil {
		return nil, err
	}
	draws, err := f.plan.Run(ctx, b)
	clear(f.file.Draws.Tensors) // a second copy of the draws
	return draws, inSavedModel(err)
}
