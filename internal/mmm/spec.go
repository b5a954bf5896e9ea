package mmm

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/baseline"
	"reachmix/internal/data/calendar"
	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/num/dist"
	"reachmix/internal/wire"
)

// How far adstock reaches back by default.
const (
	meridianLagPeriods = 8
	standardLagDays    = 91
)

// Values of the spec's fields.
const (
	Hill             = "hill"
	NoSaturation     = "none"
	LogNormalEffects = "log_normal"
	NormalEffects    = "normal"
	UsualBefore      = "usual"
	NoneBefore       = "none"
)

// Preset names a set of defaults.
type Preset string

// The presets.
const (
	// Standard aims at the true ROI, and is the default.
	Standard Preset = "standard"
	// Meridian has the defaults of Google's Meridian, with the baseline constraint on.
	Meridian Preset = "meridian"
)

var presets = []Preset{Standard, Meridian}

// Spec is a request's spec block. Its zero value is the default model.
type Spec struct {
	Preset Preset `json:"preset,omitzero"`

	baseline.Options

	MaxLag            *int                       `json:"max_lag,omitzero"`
	Decay             dist.ByName[dataset.Decay] `json:"adstock_decay_spec,omitzero"`
	Saturation        dist.ByName[string]        `json:"saturation_spec,omitzero"`
	HillBeforeAdstock bool                       `json:"hill_before_adstock,omitzero"`
	MediaBefore       string                     `json:"media_before,omitzero"`
	MediaEffectsDist  string                     `json:"media_effects_dist,omitzero"`

	MediaPriorType        PriorType `json:"media_prior_type,omitzero"`
	RFPriorType           PriorType `json:"rf_prior_type,omitzero"`
	OrganicMediaPriorType PriorType `json:"organic_media_prior_type,omitzero"`
	OrganicRFPriorType    PriorType `json:"organic_rf_prior_type,omitzero"`
	TreatmentPriorType    PriorType `json:"non_media_treatments_prior_type,omitzero"`

	UniqueSigma bool   `json:"unique_sigma_for_each_geo,omitzero"`
	BaselineGeo GeoRef `json:"baseline_geo,omitzero"`

	BaselineValues             BaselineValues `json:"non_media_baseline_values,omitzero"`
	ControlPopulationScaling   []string       `json:"control_population_scaling,omitzero"`
	TreatmentPopulationScaling []string       `json:"non_media_population_scaling,omitzero"`

	Holdout                Holdout                `json:"holdout,omitzero"`
	ROICalibrationPeriod   map[string][]DateRange `json:"roi_calibration_period,omitzero"`
	RFROICalibrationPeriod map[string][]DateRange `json:"rf_roi_calibration_period,omitzero"`

	// Drifting names the channels whose strength may change over time.
	Drifting []string `json:"drifting,omitzero"`

	Prior Priors `json:"prior,omitzero"`
	// Experiments enter the likelihood. They come from a request's calibration block, or from a saved model.
	Experiments []Experiment `json:"-"`
	// DefaultPrior replaces this release's default priors with those that a saved model was fitted under.
	DefaultPrior Priors `json:"-"`
	Origin       Origin `json:"-"`
}

// Lag is max_lag, or its default for those data.
func (s *Spec) Lag(data *dataset.Data) int {
	switch {
	case s.MaxLag != nil:
		return *s.MaxLag
	case s.Preset == Meridian:
		return meridianLagPeriods
	default:
		days := data.IntervalDays()
		return max((standardLagDays+days/2)/days, 1)
	}
}

// PriorTypeOf is a group's prior type, given or default.
func (s *Spec) PriorTypeOf(group Group) PriorType {
	switch field := s.priorTypeField(group); {
	case field == nil:
		return Coefficient
	case *field != "":
		return *field
	case group.Paid():
		return ROI
	default:
		return Contribution
	}
}

func (s *Spec) priorTypeField(group Group) *PriorType {
	return map[Group]*PriorType{
		PaidMedia: &s.MediaPriorType, PaidRF: &s.RFPriorType,
		OrganicMedia: &s.OrganicMediaPriorType, OrganicRF: &s.OrganicRFPriorType, Treatment: &s.TreatmentPriorType,
	}[group]
}

// priorTypes lists the prior types that a group may have.
func priorTypes(group Group) []PriorType {
	switch {
	case group.Paid():
		return []PriorType{ROI, MarginalROI, Contribution, Coefficient}
	case group == Control:
		return []PriorType{Coefficient}
	default:
		return []PriorType{Contribution, Coefficient}
	}
}

// checkRanges repeats the few rules of the request's schema that the model relies on: a saved model's spec has not been
// through that schema.
func (s *Spec) checkRanges() error {
	if !slices.Contains(presets, s.Preset) && s.Preset != "" {
		return fault.Invalid("/spec/preset", "spec.preset is %.40q; use one of %q", s.Preset, presets)
	}
	if s.MaxLag != nil && *s.MaxLag < 0 {
		return fault.Invalid("/spec/max_lag", "spec.max_lag is %d; give 0 or more", *s.MaxLag)
	}
	for _, group := range Groups {
		if priorType := s.PriorTypeOf(group); !slices.Contains(priorTypes(group), priorType) {
			return fault.Invalid("/spec", "a %s cannot have the prior type %.40q; use one of %v", group.noun(), priorType, priorTypes(group))
		}
	}
	return nil
}

// Holdout names the cells to leave out of the likelihood: the union of both lists.
type Holdout struct {
	Times []calendar.Date `json:"times,omitzero"`
	Cells []Cell          `json:"cells,omitzero"`
}

// Cell names a geo and a period.
type Cell struct {
	Geo  string        `json:"geo"`
	Time calendar.Date `json:"time"`
}

// DateRange includes both its ends.
type DateRange struct {
	Start calendar.Date `json:"start"`
	End   calendar.Date `json:"end"`
}

// GeoRef is a geo's name or its index.
type GeoRef struct {
	Name  *string
	Index *int
}

// MarshalJSONTo writes the form that was given.
func (g GeoRef) MarshalJSONTo(enc *jsontext.Encoder) error {
	return wire.MarshalEither(enc, g.Name != nil, g.Name, g.Index)
}

// UnmarshalJSONFrom reads either form.
func (g *GeoRef) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	return wire.UnmarshalEither(dec, '"', &g.Name, &g.Index)
}

// BaselineValues gives the treatments' baseline values, in column order or by name.
type BaselineValues struct {
	InOrder []BaselineValue
	ByName  dist.ByName[BaselineValue]
}

// MarshalJSONTo writes the form that was given.
func (v BaselineValues) MarshalJSONTo(enc *jsontext.Encoder) error {
	return wire.MarshalEither(enc, v.InOrder != nil, v.InOrder, v.ByName)
}

// UnmarshalJSONFrom reads either form.
func (v *BaselineValues) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	return wire.UnmarshalEither(dec, '[', &v.InOrder, &v.ByName)
}

// BaselineValue is a number, or else the column's "min" or "max".
type BaselineValue struct {
	Extreme string
	Number  float64
}

// MarshalJSONTo writes the form that was given.
func (v BaselineValue) MarshalJSONTo(enc *jsontext.Encoder) error {
	return wire.MarshalEither(enc, v.Extreme != "", v.Extreme, v.Number)
}

// UnmarshalJSONFrom reads either form.
func (v *BaselineValue) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	return wire.UnmarshalEither(dec, '"', &v.Extreme, &v.Number)
}
