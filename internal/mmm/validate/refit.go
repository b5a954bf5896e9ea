package validate

import (
	"context"
	"errors"
	"maps"
	"slices"

	"gonum.org/v1/gonum/floats"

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
	// priorsOnly says that it changes nothing but the paid channels' priors.
	priorsOnly bool
	// take is given its draws, unless priorsOnly, and each of its paid channels' ROI.
	take func(ctx context.Context, store *draws.Store, rois []Estimate) error
}

// mostRHat is that from which a refit's chains disagree. The few that do get a second, longer try.
const mostRHat = 1.2

// tries are short, since a test asks where an ROI lies and not for its last digit. The first has short paths too,
// or a model that the sampler crawls through would take many times as long as any other.
func (j *Job) tries() (first, second mmm.Sampling) {
	depth := 5
	if j.hopeless {
		depth = 3
	}
	return mmm.Sampling{Chains: 2, Warmup: new(60), Draws: 100, Depth: depth, Seed: j.settings.Seed}, mmm.Sampling{Draws: 200, Seed: j.settings.Seed}
}

// run skips, with a warning, a refit that its data do not allow.
func (j *Job) run(ctx context.Context, r refit) error {
	err := j.try(ctx, r)
	if refusal, ok := errors.AsType[*fault.Error](err); ok &&
		slices.Contains([]fault.Code{fault.InvalidRequest, fault.ImpossibleData, fault.ModelNotApplicable}, refusal.Code) {
		j.Warnings.Add("refit_skipped", "the fit %s could not be made: %s", r.what, refusal.Detail)
		return nil
	}
	j.result.Refits++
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
	if r.priorsOnly {
		if rois, served := j.reweigh(m); served {
			return r.take(ctx, nil, rois)
		}
	}
	first, second := j.tries()
	store, rois, rHat, err := j.fit(ctx, m, first)
	if err == nil && rHat >= mostRHat && !j.hopeless {
		store, rois, rHat, err = j.fit(ctx, m, second)
	}
	if err != nil {
		return err
	}
	if rHat >= mostRHat {
		j.hopeless, j.rough = true, append(j.rough, r.what)
	}
	return r.take(ctx, store, rois)
}

// fit returns the draws, each paid channel's ROI, and the largest R-hat of one.
func (j *Job) fit(ctx context.Context, m *mmm.Model, sampling mmm.Sampling) (_ *draws.Store, rois []Estimate, rHat float64, _ error) {
	store, _, err := posterior.Fit(ctx, j.budget, m, sampling)
	if err != nil {
		return nil, nil, 0, err
	}
	values, err := j.drawROIs(ctx, store)
	if err != nil {
		return nil, nil, 0, err
	}
	rois, rHat = j.estimate(store, values)
	return store, rois, rHat, nil
}

// drawROIs is each paid channel's ROI over all the data, by draw.
func (j *Job) drawROIs(ctx context.Context, store *draws.Store) ([][]float64, error) {
	m := store.Model()
	values, err := analysis.PaidEffects(ctx, j.budget, store, analysis.Whole(m))
	for i := range values {
		floats.Scale(1/m.Terms[i].TotalSpend, values[i])
	}
	return values, err
}

// estimate summarises those, and returns the largest R-hat of one.
func (j *Job) estimate(store *draws.Store, values [][]float64) (rois []Estimate, rHat float64) {
	m, summarizer := store.Model(), analysis.NewSummarizer(store, j.result.ConfidenceLevel)
	for i := range values {
		s := summarizer.Summary(values[i])
		rois = append(rois, Estimate{m.Terms[i].Name, analysis.Brief{Mean: s.Mean, CILo: s.CILo, CIHi: s.CIHi}})
		if float64(s.RHat) > rHat && !m.Terms[i].Priors[mmm.Target].Fixed() {
			rHat = float64(s.RHat)
		}
	}
	return rois, rHat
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
