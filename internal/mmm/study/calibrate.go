package study

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/calib"
	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/saved"
	"reachmix/internal/num/dist"
)

// calibrate gives each channel that has experiments its ROI prior in spec, as Meridian does.
func calibrate(ctx context.Context, b *budget.Budget, data *dataset.Data, settings *calib.Settings, spec *mmm.Spec) (*calib.Result, error) {
	result, err := calib.ForData(ctx, b, data, withStatedPriors(*settings, data, spec), spec.Decay, spec.Lag(data))
	if fault.CodeOf(err) == fault.BudgetExceeded {
		return nil, err
	} else if err != nil {
		return nil, fault.Under("/calibration", err)
	}
	for _, channel := range result.Channels {
		if channel.Source != calib.Calibrated {
			continue
		}
		kind := dataset.Media
		if channel.Type == dataset.RF.String() {
			kind = dataset.RF
		}
		if err := setROIPrior(spec, channel.Name, kind, channel.Prior); err != nil {
			return nil, err
		}
		spec.Origin.Calibrated = append(spec.Origin.Calibrated, channel.Name)
	}
	if spec.Origin.Calibrated != nil {
		if spec.Origin.Experiments, err = digestOf(*settings, spec.Lag(data)); err != nil {
			return nil, err
		}
	}
	return result, nil
}

// withStatedPriors tells a calibration of the ROI priors that the spec gives untested channels, so that it reports
// those that the model uses.
func withStatedPriors(settings calib.Settings, data *dataset.Data, spec *mmm.Spec) *calib.Settings {
	tested, stated := map[string]bool{}, map[string]dist.Distribution{}
	for _, experiment := range settings.Experiments {
		for _, name := range append([]string{experiment.Channel}, experiment.Channels...) {
			tested[name] = true
		}
	}
	maps.Copy(stated, settings.CustomPrior.Named)
	for _, channel := range data.Channels {
		prior, given := spec.Prior["roi_"+channel.Kind.Suffix()].Lookup(channel.Name)
		switch {
		case !channel.Kind.Paid() || tested[channel.Name]:
		case given && prior.Check("") == nil: // a faulty one is the spec's to refuse
			stated[channel.Name] = prior
		case settings.CustomPrior.All != nil:
			stated[channel.Name] = *settings.CustomPrior.All
		}
	}
	if all := settings.CustomPrior.All; all == nil || all.Check("") == nil {
		settings.CustomPrior = dist.ByName[dist.Distribution]{Named: stated}
	}
	return &settings
}

// digestOf identifies what calibrated priors follow from, whatever the experiments' order and names. Fingerprints
// rest on it, so a new setting must be left out of its JSON when it is not given.
func digestOf(settings calib.Settings, maxLag int) (string, error) {
	experiments := make([]string, len(settings.Experiments))
	for i, experiment := range settings.Experiments {
		var err error
		experiment.Name = ""
		if experiments[i], err = mmm.Digest(experiment); err != nil {
			return "", err
		}
	}
	slices.Sort(experiments)
	settings.Experiments, settings.Output, settings.FitMethod = nil, calib.Output{}, cmp.Or(settings.FitMethod, calib.CrossEntropy)
	return mmm.Digest([]any{experiments, settings, maxLag})
}

func priorExperiments(result *calib.Result) (all []saved.PriorExperiment) {
	for _, channel := range result.Channels {
		for _, e := range channel.Experiments {
			all = append(all, saved.PriorExperiment{Channel: channel.Name, Name: e.Name, Measured: &e.Raw.PointEstimate, StandardError: &e.Raw.StandardError})
		}
	}
	return all
}
