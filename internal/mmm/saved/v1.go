package saved

import (
	"context"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/baseline"
	"reachmix/internal/budget"
	"reachmix/internal/data/calendar"
	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/num/dist"
)

// This file is frozen: its structs are version 1's manifest, whatever becomes of a request's. Only the conversion to
// today's types may follow those. Version 1 wrote out every default, and has the table as CSV: see table_v1.go.

type manifestV1 struct {
	Data   *dataV1  `json:"data"`
	Spec   specV1   `json:"spec"`
	Priors priorsV1 `json:"priors"`
	Origin struct {
		AutomaticKnots bool     `json:"automatic_knots"`
		Calibrated     []string `json:"calibrated"`
		Experiments    string   `json:"experiments"`
	} `json:"origin"`
	Warnings []struct {
		Code   string `json:"code"`
		Detail string `json:"detail"`
	} `json:"warnings"`
	Fingerprint string  `json:"fingerprint"`
	Parameters  []array `json:"parameters"`
}

type specV1 struct {
	AllowsNegative bool  `json:"allows_negative_aggregate_baseline"`
	Knots          []int `json:"knots"`

	MaxLag            int                      `json:"max_lag"`
	Decay             map[string]dataset.Decay `json:"adstock_decay_spec"`
	Saturation        map[string]string        `json:"saturation_spec"`
	HillBeforeAdstock bool                     `json:"hill_before_adstock"`
	MediaEffectsDist  string                   `json:"media_effects_dist"`

	MediaPriorType        mmm.PriorType `json:"media_prior_type"`
	RFPriorType           mmm.PriorType `json:"rf_prior_type"`
	OrganicMediaPriorType mmm.PriorType `json:"organic_media_prior_type"`
	OrganicRFPriorType    mmm.PriorType `json:"organic_rf_prior_type"`
	TreatmentPriorType    mmm.PriorType `json:"non_media_treatments_prior_type"`

	UniqueSigma bool `json:"unique_sigma_for_each_geo"`
	BaselineGeo int  `json:"baseline_geo"`

	BaselineValues             []float64 `json:"non_media_baseline_values"`
	ControlPopulationScaling   []string  `json:"control_population_scaling"`
	TreatmentPopulationScaling []string  `json:"non_media_population_scaling"`

	Holdout struct {
		Times []calendar.Date `json:"times"`
		Cells []struct {
			Geo  string        `json:"geo"`
			Time calendar.Date `json:"time"`
		} `json:"cells"`
	} `json:"holdout"`
	ROICalibrationPeriod   periodsV1 `json:"roi_calibration_period"`
	RFROICalibrationPeriod periodsV1 `json:"rf_roi_calibration_period"`

	Prior priorsV1 `json:"prior"`
}

type periodsV1 map[string][]struct {
	Start calendar.Date `json:"start"`
	End   calendar.Date `json:"end"`
}

// priorsV1 holds a distribution, or one by name, for each parameter. Their forms are the API's, which only grow.
type priorsV1 map[string]dist.ByName[dist.Distribution]

func (f *File) readV1(ctx context.Context, b *budget.Budget, manifestText jsontext.Value, table []byte) (err error) {
	var manifest manifestV1
	if err := json.Unmarshal(manifestText, &manifest, json.RejectUnknownMembers(true)); err != nil {
		return damaged(err)
	}
	if manifest.Data == nil {
		return damaged(errIncomplete)
	}
	f.Spec, f.parameters, f.Draws.Fingerprint = manifest.Spec.today(), manifest.Parameters, manifest.Fingerprint
	f.Spec.DefaultPrior = mmm.Priors(manifest.Priors)
	f.Spec.Origin = mmm.Origin{Calibrated: manifest.Origin.Calibrated, Experiments: manifest.Origin.Experiments}
	if manifest.Origin.AutomaticKnots {
		f.Spec.EnableAKS, f.Spec.Knots = true, baseline.KnotSpec{} // the fingerprint lists them
	}
	for _, warning := range manifest.Warnings {
		f.Warnings = append(f.Warnings, fault.Warning{Code: warning.Code, Detail: warning.Detail})
	}
	f.Data, err = manifest.Data.read(ctx, b, string(table))
	return err
}

func (s *specV1) today() mmm.Spec {
	spec := mmm.Spec{
		Preset:  mmm.Meridian,
		Options: baseline.Options{AllowsNegative: s.AllowsNegative, Knots: baseline.KnotSpec{Periods: s.Knots}},
		MaxLag:  &s.MaxLag, Decay: dist.ByName[dataset.Decay]{Named: s.Decay}, Saturation: dist.ByName[string]{Named: s.Saturation},
		HillBeforeAdstock: s.HillBeforeAdstock, MediaEffectsDist: s.MediaEffectsDist,
		MediaPriorType: s.MediaPriorType, RFPriorType: s.RFPriorType, OrganicMediaPriorType: s.OrganicMediaPriorType,
		OrganicRFPriorType: s.OrganicRFPriorType, TreatmentPriorType: s.TreatmentPriorType,
		UniqueSigma: s.UniqueSigma, BaselineGeo: mmm.GeoRef{Index: &s.BaselineGeo},
		ControlPopulationScaling: s.ControlPopulationScaling, TreatmentPopulationScaling: s.TreatmentPopulationScaling,
		Holdout:              mmm.Holdout{Times: s.Holdout.Times},
		ROICalibrationPeriod: s.ROICalibrationPeriod.today(), RFROICalibrationPeriod: s.RFROICalibrationPeriod.today(),
		Prior: mmm.Priors(s.Prior),
	}
	for _, value := range s.BaselineValues {
		spec.BaselineValues.InOrder = append(spec.BaselineValues.InOrder, mmm.BaselineValue{Number: value})
	}
	for _, cell := range s.Holdout.Cells {
		spec.Holdout.Cells = append(spec.Holdout.Cells, mmm.Cell{Geo: cell.Geo, Time: cell.Time})
	}
	return spec
}

func (p periodsV1) today() map[string][]mmm.DateRange {
	if p == nil {
		return nil
	}
	byChannel := map[string][]mmm.DateRange{}
	for channel, periods := range p {
		byChannel[channel] = []mmm.DateRange{}
		for _, period := range periods {
			byChannel[channel] = append(byChannel[channel], mmm.DateRange{Start: period.Start, End: period.End})
		}
	}
	return byChannel
}
