package study

import (
	"context"
	"maps"
	"math"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/calib"
	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/allocate"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/mmm/experiments"
	"reachmix/internal/num/dist"
)

// enterExperiments puts the experiments in the spec, for the likelihood, with any earlier beliefs as ROI priors.
func enterExperiments(ctx context.Context, b *budget.Budget, data *dataset.Data, settings *calib.Settings, spec *mmm.Spec) (fault.Warnings, error) {
	tests, warnings, err := calib.Tests(ctx, b, data, settings)
	if err != nil {
		return nil, fault.Under("/calibration", err)
	}
	var tested []string
	for _, test := range tests {
		spec.Experiments, tested = append(spec.Experiments, mmm.Experiment(test)), append(tested, test.Channels...)
	}
	for _, channel := range data.Channels {
		belief, believed := settings.BaselinePrior.Lookup(channel.Name)
		if _, named := settings.BaselinePrior.Named[channel.Name]; named && !slices.Contains(tested, channel.Name) {
			warnings.Add("baseline_prior_unused", "%.60s has no experiment, so its baseline_prior is not used; put it in spec.prior to make it the channel's prior", channel.Name)
		}
		if !believed || !slices.Contains(tested, channel.Name) {
			continue
		}
		if spec.MediaEffectsDist != mmm.NormalEffects {
			belief = aboveZero(belief)
		}
		if err := setROIPrior(spec, channel.Name, channel.Kind, belief); err != nil {
			return nil, err
		}
	}
	if tests != nil {
		spec.Origin.Experiments, err = digestOf(calib.Settings{Experiments: settings.Experiments}, 0)
	}
	return warnings, err
}

// aboveZero cuts a belief off at an ROI of 0, as far as that leaves any of it.
func aboveZero(belief dist.Distribution) dist.Distribution {
	switch low, high := belief.Support(); {
	case low >= 0 || high <= 0:
		return belief
	case belief.Family == dist.FamilyUniform:
		return dist.Uniform(0, high)
	case belief.Family == dist.FamilyNormal || belief.Family == dist.FamilyTruncatedNormal:
		const far = 40 // standard deviations
		return dist.TruncatedNormal(belief.Loc, belief.Scale, 0, min(high, math.Abs(belief.Loc)+far*belief.Scale))
	default:
		return belief
	}
}

// setROIPrior gives a tested channel its prior, and changes no map of the request.
func setROIPrior(spec *mmm.Spec, channel string, kind dataset.Kind, prior dist.Distribution) error {
	group, typeField := mmm.PaidMedia, "media_prior_type"
	if kind == dataset.RF {
		group, typeField = mmm.PaidRF, "rf_prior_type"
	}
	if priorType := spec.PriorTypeOf(group); priorType != mmm.ROI {
		return fault.Invalid(fault.Pointer("spec", typeField),
			"calibration gives %s an ROI prior, but spec.%s is %s; set it to roi", channel, typeField, priorType)
	}
	parameter := "roi_" + string(group)
	if _, given := spec.Prior[parameter].Lookup(channel); given {
		return fault.Invalid(spec.Prior[parameter].Pointer(fault.Pointer("spec", "prior", parameter), channel),
			"%s has an ROI prior both from calibration and in spec.prior.%s; give the latter by name for the other channels only, and put your belief about %[1]s in calibration.baseline_prior",
			channel, parameter)
	}
	named, priors := map[string]dist.Distribution{channel: prior}, mmm.Priors{}
	maps.Copy(named, spec.Prior[parameter].Named)
	maps.Copy(priors, spec.Prior)
	priors[parameter], spec.Prior = dist.ByName[dist.Distribution]{Named: named}, priors
	return nil
}

// priorsInForce is the calibration block of a model whose likelihood holds the experiments.
func priorsInForce(m *mmm.Model, settings *calib.Settings, warnings fault.Warnings) *calib.Result {
	return calib.InForce(m.Data, settings.Output, warnings, func(channel string) (dist.Distribution, calib.Source) {
		term, source := m.Terms[slices.IndexFunc(m.Terms, func(term mmm.Term) bool { return term.Name == channel })], calib.Custom
		switch {
		case term.PriorType != mmm.ROI:
			source = ""
		case term.Tested:
			source = calib.Calibrated
		case term.Pooled:
			source = calib.Pooled
		}
		return term.Priors[mmm.Target], source
	})
}

// compareExperiments reads each experiment once, for the reply and for the review.
func (s *Study) compareExperiments(ctx context.Context, b *budget.Budget, store *draws.Store, level float64) (err error) {
	s.experiments, err = experiments.Compare(ctx, b, store, level, &s.Warnings)
	return err
}

// TestsRequest asks which experiment is worth running.
type TestsRequest struct {
	Input
	experiments.Options
	Margin analysis.Margin `json:"margin,omitzero"`
}

// TestsResult is the reply to a TestsRequest.
type TestsResult struct {
	Backing
	experiments.Plan
	Warnings fault.Warnings `json:"warnings"`
}

// PlanTests ranks experiments by what their results would be worth.
func PlanTests(ctx context.Context, b *budget.Budget, request *TestsRequest) (*TestsResult, error) {
	if request.Selection.HasPeriods() || request.Selection.Geos != nil {
		return nil, fault.Invalid("/selection", "a test is valued by next year's whole budget, so selection takes only use_kpi; limit where tests may run with geos")
	}
	f, err := request.Open(ctx, b)
	if err != nil {
		return nil, err
	}
	if !f.hasNoise() {
		return nil, fault.Invalid("/draws/sigma", "the draws lack sigma, from which a test's error follows; add it")
	}
	planner, err := experiments.NewPlanner(f.Scope, request.Options, request.Margin)
	if err != nil {
		return nil, err
	}
	plan, backing, err := runPlans(ctx, b, f, &allocate.Job[experiments.Plan]{
		Cost: planner.Cost(f.Count()),
		Run: func(ctx context.Context, store *draws.Store) (*experiments.Plan, error) {
			return planner.Run(ctx, b, store)
		},
	})
	if err != nil {
		return nil, err
	}
	return &TestsResult{backing, *plan, slices.Concat(f.Warnings, planner.Warnings)}, nil
}
