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
	"reachmix/internal/mmm/draws"
	"reachmix/internal/mmm/experiments"
	"reachmix/internal/mmm/saved"
)

// Design is the part of a request that states a model, and which of its cells to report on.
type Design struct {
	Data        *dataset.Input     `json:"data,omitzero"`
	Spec        *mmm.Spec          `json:"spec,omitzero"`
	Calibration *calib.Settings    `json:"calibration,omitzero"`
	Selection   analysis.Selection `json:"selection,omitzero"`
}

// Attach gives the data block its uploaded files.
func (d *Design) Attach(uploads table.Uploads) error {
	if d.Data != nil {
		d.Data.AttachParts(uploads)
	} else if dataset.HasParts(uploads) {
		return fault.Invalid("/data", "an uploaded table needs a data block in the request, to give its columns their roles")
	}
	return nil
}

// Input is a Design with its draws, or a saved model in place of both.
type Input struct {
	Design
	Draws      *draws.Set `json:"draws,omitzero"`
	SavedModel []byte     `json:"saved_model,omitzero" validate:"excluded_with=Data Spec Calibration Draws"`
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
	// Findings are those of the data and the spec. They are nil for a model that came with its draws.
	Findings dataset.Findings
	// notes are what a saved model must carry beside its draws.
	notes saved.Notes
	// question is what a report on the model is asked.
	question analysis.Question
	// experiments are the model's, beside what its draws expect of them.
	experiments []experiments.Comparison
}

// Check refuses a part of a request by the model's layout, and so before the data's numbers are judged.
type Check func(*mmm.Layout) error

func (d *Design) spec() mmm.Spec {
	if d.Spec == nil {
		return mmm.Spec{}
	}
	return *d.Spec
}

// resolve refuses what is faulty in the request itself.
func (d *Design) resolve(ctx context.Context, b *budget.Budget, data *dataset.Data, spec mmm.Spec, checks []Check) (*Study, *mmm.Layout, error) {
	err := d.Selection.Check(data)
	if err != nil {
		return nil, nil, err
	}
	s := new(Study)
	// Data that fail their check are refused by build.
	switch {
	case d.Calibration == nil || data.Check() != nil:
	case spec.Preset != mmm.Meridian:
		if s.notes.Warnings, err = enterExperiments(ctx, b, data, d.Calibration, &spec); err != nil {
			return nil, nil, err
		}
		data = mmm.WithoutTested(data, &spec)
	default:
		if s.Calibration, err = calibrate(ctx, b, data, d.Calibration, &spec); err != nil {
			return nil, nil, err
		}
		s.notes.Warnings, s.notes.PriorExperiments = s.Calibration.Warnings, priorExperiments(s.Calibration)
	}
	layout, err := mmm.Resolve(data, spec)
	if err != nil {
		return nil, nil, err
	}
	s.Warnings = slices.Concat(layout.Warnings, s.notes.Warnings)
	return s, layout, runChecks(layout, checks)
}

func runChecks(layout *mmm.Layout, checks []Check) error {
	for _, check := range checks {
		if err := check(layout); err != nil {
			return err
		}
	}
	return nil
}

func (s *Study) build(ctx context.Context, b *budget.Budget, layout *mmm.Layout, d *Design) (err error) {
	if s.Model, err = layout.Build(ctx, b); err != nil {
		return err
	}
	if d.Calibration != nil && s.Calibration == nil {
		s.Calibration = priorsInForce(s.Model, d.Calibration, s.notes.Warnings)
	}
	s.Scope, err = d.Selection.Resolve(s.Model)
	return err
}

// open builds a model that has no draws yet, and reserves nothing.
func (d *Design) open(ctx context.Context, b *budget.Budget) (*Study, error) {
	data, err := dataset.Read(ctx, b, d.Data)
	if err != nil {
		return nil, err
	}
	s, layout, err := d.resolveScreened(ctx, b, data)
	if err != nil {
		return nil, err
	}
	if err := s.build(ctx, b, layout, d); err != nil {
		return nil, err
	}
	return s, s.Model.CheckKnotsAreInformed()
}

// Fitted is a study whose draws have been checked for shape, and not yet read.
type Fitted struct {
	Study
	plan *draws.Import
	file *saved.File // nil for plain draws
}

// Open checks an input and builds its model. The caller then reserves Cost, with its own added, and calls Draws.
func (in *Input) Open(ctx context.Context, b *budget.Budget, checks ...Check) (*Fitted, error) {
	switch {
	case in.SavedModel != nil:
		return in.openSaved(ctx, b, checks)
	case in.Data == nil:
		return nil, fault.Invalid("/data", "give saved_model, or data with draws")
	case in.Draws == nil:
		return nil, fault.Invalid("/draws", "give the draws of a fit with data, or saved_model in place of both")
	}
	data, err := dataset.Read(ctx, b, in.Data)
	if err != nil {
		return nil, err
	}
	// The fit may have left out an unfinished period. Only a fingerprint can show that it did.
	if finished := data.WithoutUnfinished(); finished != data && in.Draws.Fingerprint != "" {
		if f, err := in.openWith(ctx, b, finished, in.Draws, checks); err == nil {
			return f, nil
		}
	}
	return in.openWith(ctx, b, data, in.Draws, checks)
}

func (d *Design) openWith(ctx context.Context, b *budget.Budget, data *dataset.Data, set *draws.Set, checks []Check) (*Fitted, error) {
	if d.Calibration != nil {
		d.Calibration.Fitted = true
	}
	s, layout, err := d.resolve(ctx, b, data, d.spec().ForDraws(set.Fingerprint), checks)
	if err != nil {
		return nil, err
	}
	err = s.build(ctx, b, layout, d)
	if code := fault.CodeOf(err); code == fault.ImpossibleData || code == fault.ModelNotApplicable {
		err = cmp.Or(draws.Refuse(*layout, set, err), err)
	}
	if err != nil {
		return nil, err
	}
	plan, err := draws.PlanImport(s.Model, set)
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
	f, err := (&Design{Spec: &file.Spec}).openWith(ctx, b, file.Data, file.Draws, nil)
	if err != nil {
		return nil, inSavedModel(err)
	}
	// An array that the model has no use for has had no check of its shape, so it must not be unpacked.
	if len(f.plan.Warnings) > 0 {
		return nil, inSavedModel(fault.Invalid("", "%s", f.plan.Warnings[0].Detail))
	}
	f.file, f.notes, f.Warnings = file, file.Notes, append(f.Warnings, file.Warnings...)
	if f.notes.PriorExperiments == nil {
		for _, channel := range file.Spec.Origin.Calibrated {
			f.notes.PriorExperiments = append(f.notes.PriorExperiments, saved.PriorExperiment{Channel: channel})
		}
	}
	if f.Scope, err = in.Selection.Resolve(f.Model); err != nil {
		return nil, err
	}
	return f, runChecks(&f.Model.Layout, checks)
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
func (f *Fitted) Draws(ctx context.Context, b *budget.Budget) (*draws.Store, error) {
	if f.file == nil {
		// Findings refuse no draws, but the review must be the one that their fit had.
		f.noteFindings(append(f.Model.Data.Findings(), priorFindings(f.Model)...))
		return f.plan.Run(ctx, b)
	}
	if err := f.file.Unpack(ctx, b); err != nil {
		return nil, err
	}
	draws, err := f.plan.Run(ctx, b)
	clear(f.file.Draws.Tensors) // a second copy of the draws
	return draws, inSavedModel(err)
}
