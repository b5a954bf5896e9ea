package validate

import (
	"context"
	"errors"
	"maps"
	"slices"

	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/mmm/posterior"
	"reachmix/internal/num/dist"
)

// refit is one more fit of the model.
type refit struct {
	// what names it in a warning.
	what string
	// state changes the model's spec, and returns the data to fit.
	state func(spec *mmm.Spec) (*dataset.Data, error)
	// take is given its draws, and each of its paid channels' ROI.
	take func(ctx context.Context, store *draws.Store, rois []Estimate) error
}

// The few refits whose chains disagree get one longer try.
const mostRHat, longer = 1.2, 4

// sampling is short, since a test asks where an ROI lies and not for its last digit.
func (j *Job) sampling() mmm.Sampling {
	const drawsPerChain = 125
	return mmm.Sampling{Draws: drawsPerChain, Seed: j.settings.Seed}
}

// run skips, with a warning, a refit that its data do not allow.
func (j *Job) run(ctx context.Context, r refit) error {
	err := j.try(ctx, r)
	if refusal, ok := errors.AsType[*fault.Error](err); ok &&
		slices.Contains([]fault.Code{fault.InvalidRequest, fault.ImpossibleData, fault.ModelNotApplicable}, refusal.Code) {
		j.Warnings.Add("refit_skipped", "the fit %s could not be made: %s", r.what, refusal.Detail)
		return nil
	}
	return err
}

func (j *Job) try(ctx context.Context, r refit) error {
	// Defaults that were worked out from the data are worked out again, so that a refit knows only its own.
	spec := j.model.Spec
	spec.DefaultPrior, spec.Chosen, spec.Prior = mmm.Priors{}, nil, maps.Collect(maps.All(spec.Prior))
	data, err := r.state(&spec)
	if err != nil {
		return err
	}
	layout, err := mmm.Resolve(data, spec)
	if err != nil {
		return err
	}
	m, err := layout.Build(ctx, j.budget)
	if err != nil {
		return err
	}
	for sampling := j.sampling(); ; sampling.Draws *= longer {
		store, _, err := posterior.Fit(ctx, j.budget, m, sampling)
		if err != nil {
			return err
		}
		rois, rHat, err := j.estimate(ctx, store)
		switch {
		case err != nil:
			return err
		case rHat >= mostRHat && sampling == j.sampling() && !j.unsettled:
			continue
		case rHat >= mostRHat:
			j.unsettled = true
			j.Warnings.Add("not_converged", "the chains of the fit %s disagree on an ROI (R-hat %.2f), so its figures are rough; another validation.seed may do better", r.what, rHat)
		}
		j.result.Refits++
		return r.take(ctx, store, rois)
	}
}

// estimate returns each paid channel's ROI over all the data, and the largest R-hat of one.
func (j *Job) estimate(ctx context.Context, store *draws.Store) (rois []Estimate, rHat float64, err error) {
	m := store.Model()
	values := make([][]float64, m.Paid)
	for i := range values {
		values[i] = make([]float64, store.Len())
	}
	err = store.PredictEach(ctx, j.budget, m.Observed(), func(draw int, prediction *mmm.Prediction) {
		for i := range values {
			values[i][draw] = prediction.Effects[i] / m.Terms[i].TotalSpend
		}
	})
	summarizer := analysis.NewSummarizer(store, j.result.ConfidenceLevel)
	for i := range values {
		s := summarizer.Summary(values[i])
		rois = append(rois, Estimate{m.Terms[i].Name, analysis.Brief{Mean: s.Mean, CILo: s.CILo, CIHi: s.CIHi}})
		if float64(s.RHat) > rHat && !m.Terms[i].Priors[mmm.Target].Fixed() {
			rHat = float64(s.RHat)
		}
	}
	return rois, rHat, err
}

func find(rois []Estimate, name string) (Estimate, bool) {
	if at := slices.IndexFunc(rois, func(e Estimate) bool { return e.Name == name }); at >= 0 {
		return rois[at], true
	}
	return Estimate{}, false
}

// omit is a setting without what it says of some names.
func omit[T any](setting dist.ByName[T], names []string) dist.ByName[T] {
	setting.Named = maps.Clone(setting.Named)
	for _, name := range names {
		delete(setting.Named, name)
	}
	if len(setting.Named) == 0 {
		setting.Named = nil
	}
	return setting
}

// omitPriors takes some names out of the priors on those parameters for which only is true.
func omitPriors(spec *mmm.Spec, names []string, only func(parameter string) bool) {
	for parameter, prior := range spec.Prior {
		if !only(parameter) {
			continue
		}
		if spec.Prior[parameter] = omit(prior, names); spec.Prior[parameter].IsZero() {
			delete(spec.Prior, parameter)
		}
	}
}
