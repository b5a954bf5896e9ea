package calib

import (
	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/data/calendar"
	"reachmix/internal/fault"
	"reachmix/internal/num"
	"reachmix/internal/num/dist"
	"reachmix/internal/wire"
)

// Result holds an ROI prior for every paid channel, and how each came about.
type Result struct {
	Prior    Prior     `json:"prior"`
	Model    Span      `json:"model"`
	Channels []Channel `json:"channels"`
	// ConfidenceLevel is that of each Summary's interval.
	ConfidenceLevel float64        `json:"confidence_level"`
	Warnings        fault.Warnings `json:"warnings"`
}

// Prior has the form of the mix model's spec.prior.
type Prior struct {
	Media map[string]dist.Distribution `json:"roi_m,omitzero"`
	RF    map[string]dist.Distribution `json:"roi_rf,omitzero"`
}

// Span is the stretch of time that experiments are compared with.
type Span struct {
	Start         calendar.Date `json:"start"`
	End           calendar.Date `json:"end"`
	IntervalDays  int           `json:"interval_days"`
	Days          int           `json:"days"`
	RevenuePerKPI float64       `json:"revenue_per_kpi,omitzero"`
}

// Source says where a channel's prior comes from.
type Source string

// The sources.
const (
	Calibrated Source = "calibrated"
	Custom     Source = "custom"
	Default    Source = "default"
	// Pooled is a prior that a mix model draws from its pool of ROIs.
	Pooled Source = "pooled"
)

// Channel is one paid channel's prior. The fields after Summary are set only when its prior is made from experiments.
type Channel struct {
	Name    string            `json:"name"`
	Type    string            `json:"type"`
	Spend   float64           `json:"spend"`
	Source  Source            `json:"source"`
	Prior   dist.Distribution `json:"prior"`
	Summary Summary           `json:"summary"`

	Experiments []Adjustment `json:"experiments,omitzero"`
	Pooled      *Estimate    `json:"pooled,omitzero"`
	Posterior   *Posterior   `json:"posterior,omitzero"`
	Candidates  []Candidate  `json:"candidates,omitzero"`
	// Curves is set on request; Densities makes them for a chart.
	Curves *Curves `json:"curves,omitzero"`

	belief *belief
}

// Summary describes a prior. A figure that overflows is null.
type Summary struct {
	Mean   num.Float `json:"mean"`
	SD     num.Float `json:"sd"`
	Median num.Float `json:"median"`
	CILo   num.Float `json:"ci_lo"`
	CIHi   num.Float `json:"ci_hi"`
}

// Estimate is an ROI in revenue terms.
type Estimate struct {
	PointEstimate float64 `json:"point_estimate"`
	StandardError float64 `json:"standard_error"`
}

// Adjustment shows how one experiment was carried over to the model's spend, dates and carry-over.
type Adjustment struct {
	Index         int      `json:"index"`
	Name          string   `json:"name,omitzero"`
	Source        string   `json:"source"`
	Days          int      `json:"days"`
	Periods       int      `json:"periods"`
	Capture       float64  `json:"capture"`
	TauSpend      float64  `json:"tau_spend"`
	TauRecency    float64  `json:"tau_recency"`
	TauDuration   float64  `json:"tau_duration"`
	GammaDuration float64  `json:"gamma_duration"`
	Raw           Estimate `json:"raw"`
	Adjusted      Estimate `json:"adjusted"`
	Weight        float64  `json:"weight"`
}

// Posterior describes the ROI's density after the experiments, trimmed to [Low, High].
type Posterior struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	Mean float64 `json:"mean"`
	SD   float64 `json:"sd"`
}

// Candidate is one family's fit to the posterior: its cross-entropy and its Kullback–Leibler divergence.
type Candidate struct {
	Distribution dist.Distribution `json:"distribution"`
	Loss         float64           `json:"loss"`
	KL           float64           `json:"kl"`
}

// Curves are densities at evenly spaced ROIs.
type Curves struct {
	ROI         Curve   `json:"roi"`
	Posterior   Curve   `json:"posterior"`
	Prior       Curve   `json:"prior"`
	Baseline    Curve   `json:"baseline,omitzero"`
	Experiments []Curve `json:"experiments"`
}

// Curve is a wire.Bulk, since curves can be nearly all of a reply. A value that is not finite is written as null.
type Curve []float64

// AppendJSON appends the list.
func (c Curve) AppendJSON(text []byte, out *wire.Outlet) []byte { return out.Floats(text, c) }

// MarshalJSONTo writes the list.
func (c Curve) MarshalJSONTo(enc *jsontext.Encoder) error { return wire.WriteBulk(enc, c) }
