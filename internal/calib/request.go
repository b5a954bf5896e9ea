package calib

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/data/calendar"
	"reachmix/internal/data/dataset"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/num/dist"
)

// Request describes a mix model, by its totals or its data, and the experiments to calibrate it with.
type Request struct {
	Totals *Totals        `json:"totals,omitzero" validate:"required_without=Data,excluded_with=Data"`
	Data   *dataset.Input `json:"data,omitzero"`
	Settings
	AdstockDecaySpec dist.ByName[dataset.Decay] `json:"adstock_decay_spec,omitzero"`
	// MaxLag is a whole number, held as a float64 so that none is too large.
	MaxLag *float64 `json:"max_lag,omitzero"`
}

// Attach gives the data block its uploaded file.
func (r *Request) Attach(uploads table.Uploads) error {
	if r.Data != nil {
		r.Data.AttachParts(uploads)
	} else if dataset.HasParts(uploads) {
		return fault.Invalid("/data", "the uploaded table needs a data block that names its columns, in place of totals")
	}
	return nil
}

// Settings is the part of a request that a mix-model request carries too, as its calibration block.
type Settings struct {
	Experiments   []Experiment                   `json:"experiments,omitzero"`
	BaselinePrior dist.ByName[dist.Distribution] `json:"baseline_prior,omitzero"`
	CustomPrior   dist.ByName[dist.Distribution] `json:"custom_prior,omitzero"`
	Alpha         dist.ByName[float64]           `json:"alpha,omitzero"`
	FitMethod     FitMethod                      `json:"fit_method,omitzero"`
	Output        Output                         `json:"output,omitzero"`
	// Fitted says that draws have been made with these experiments. They must open as they are, slips and all.
	Fitted bool `json:"-"`
}

// FitMethod is how a family's parameters are chosen. Anything but Moments is CrossEntropy.
type FitMethod string

// The fit methods.
const (
	CrossEntropy FitMethod = "cross_entropy"
	Moments      FitMethod = "moments"
)

// Totals is all that calibration needs of a mix model.
type Totals struct {
	Start         calendar.Date  `json:"start"`
	End           calendar.Date  `json:"end"`
	IntervalDays  int            `json:"interval_days,omitzero"`
	KPIType       string         `json:"kpi_type,omitzero"`
	RevenuePerKPI float64        `json:"revenue_per_kpi,omitzero" validate:"excluded_unless=KPIType non_revenue"`
	Channels      []ChannelTotal `json:"channels"`
}

// ChannelTotal is a paid channel's spend over the modelled periods.
type ChannelTotal struct {
	Name  string  `json:"name"`
	Spend float64 `json:"spend"`
	Type  string  `json:"type,omitzero"`
}

// Experiment is one test of one channel, or of several at once. Its result is an estimate with a standard error, a lift with an interval,
// or a GeoX analysis, which also stands for the spend and the dates.
type Experiment struct {
	Channel  string   `json:"channel,omitzero"`
	Channels []string `json:"channels,omitzero"`
	Name     string   `json:"name,omitzero"`

	PointEstimate *float64 `json:"point_estimate,omitzero"`
	StandardError *float64 `json:"standard_error,omitzero"`

	Lift             *float64  `json:"lift,omitzero"`
	LiftInterval     *Interval `json:"lift_interval,omitzero"`
	ConfidenceLevel  *float64  `json:"confidence_level,omitzero"`
	IncrementalSpend *float64  `json:"incremental_spend,omitzero"`

	Spend *float64       `json:"spend,omitzero"`
	Start *calendar.Date `json:"start,omitzero"`
	End   *calendar.Date `json:"end,omitzero"`

	// Only a model that takes the test into its likelihood reads these.
	Direction     string         `json:"direction,omitzero"`
	Geos          []string       `json:"geos,omitzero"`
	Coverage      float64        `json:"coverage,omitzero"`
	MeasuredUntil *calendar.Date `json:"measured_until,omitzero"`

	GeoX *GeoX   `json:"geox,omitzero"`
	Cell *string `json:"cell,omitzero"`

	PointEstimateAdjustment float64 `json:"point_estimate_adjustment,omitzero"`
	StandardErrorAdjustment float64 `json:"standard_error_adjustment,omitzero"`
	KPIType                 string  `json:"kpi_type,omitzero"`
	RevenuePerKPI           float64 `json:"revenue_per_kpi,omitzero"`
}

// Interval is a two-sided confidence interval.
type Interval struct {
	Lower float64 `json:"lower"`
	Upper float64 `json:"upper"`
}

// Output chooses what a reply holds.
type Output struct {
	ConfidenceLevel float64     `json:"confidence_level,omitzero"`
	Curves          CurvePoints `json:"curves,omitzero"`
}

// CurvePoints is the number of points on each curve, 0 for no curves. In JSON it is that count, true or false.
type CurvePoints int

// defaultCurvePoints is what true stands for.
const defaultCurvePoints = 201

// UnmarshalJSONFrom reads a count or a boolean.
func (p *CurvePoints) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	switch dec.PeekKind() {
	case 't':
		*p = defaultCurvePoints
		return dec.SkipValue()
	case 'f':
		*p = 0
		return dec.SkipValue()
	}
	var count float64
	err := json.UnmarshalDecode(dec, &count)
	*p = CurvePoints(count)
	return err
}
