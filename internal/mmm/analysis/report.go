// Package analysis turns draws of a mix model into what an analyst reads: contributions, returns, the baseline, the
// fit and a review of the model's health.
package analysis

import (
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/num"
	"reachmix/internal/wire"
)

// Source says where draws came from.
type Source string

// The sources of draws.
const (
	Prior     Source = "prior"
	Posterior Source = "posterior"
	Supplied  Source = "supplied"
)

// Report is the analysis of one set of draws.
type Report struct {
	Distribution Source `json:"distribution"`
	// Outcome is the unit of every outcome in the report: revenue or kpi.
	Outcome         string  `json:"outcome"`
	ConfidenceLevel float64 `json:"confidence_level"`
	Economics
	Model                       ModelFacts                    `json:"model"`
	Channels                    []Channel                     `json:"channels"`
	TotalPaid                   TotalPaid                     `json:"total_paid"`
	ExpectedOutcome             Summary                       `json:"expected_outcome"`
	Baseline                    Baseline                      `json:"baseline"`
	NegativeBaselineProbability num.Float                     `json:"negative_baseline_probability"`
	Parameters                  map[string][]ParameterSummary `json:"parameters"`
	Fit                         Fit                           `json:"fit"`
	Review                      *Review                       `json:"review,omitzero"`
	Diagnostics                 Diagnostics                   `json:"diagnostics"`
	Contributions               *Contributions                `json:"contributions,omitzero"`
	Change                      *Change                       `json:"change,omitzero"`
	Drifting                    []Strength                    `json:"drifting,omitzero"`
	ResponseCurves              []ResponseCurve               `json:"response_curves,omitzero"`
	OptimalFrequency            []OptimalFrequency            `json:"optimal_frequency,omitzero"`
	LogDensity                  *LogDensity                   `json:"log_density,omitzero"`
	ScaledData                  *ScaledData                   `json:"scaled_data,omitzero"`
	PriorPosterior              []Comparison                  `json:"prior_posterior,omitzero"`
	Draws                       *draws.Set                    `json:"draws,omitzero"`

	reviewWarnings fault.Warnings
}

// Summary describes a quantity over all draws. Every field is null if any draw is not finite.
type Summary struct {
	Mean   num.Float `json:"mean"`
	SD     num.Float `json:"sd"`
	Median num.Float `json:"median"`
	CILo   num.Float `json:"ci_lo"`
	CIHi   num.Float `json:"ci_hi"`
	ESS    num.Float `json:"ess"`
	RHat   num.Float `json:"r_hat"`
}

// Brief is a mean with its credible interval.
type Brief struct {
	Mean num.Float `json:"mean"`
	CILo num.Float `json:"ci_lo"`
	CIHi num.Float `json:"ci_hi"`
}

// Labels names an element of a parameter. Channel is also the name of a control or treatment.
type Labels struct {
	Channel string `json:"channel,omitzero"`
	Geo     string `json:"geo,omitzero"`
	Knot    *int   `json:"knot,omitzero"`
	// Name is that of a wave, a weekday or an event.
	Name string `json:"name,omitzero"`
}

// ParameterSummary is one element of a parameter.
type ParameterSummary struct {
	Labels
	Summary
}

// Comparison holds the percentiles 1 to 99 of one element of a parameter. Prior draws have no Posterior.
type Comparison struct {
	Parameter string `json:"parameter"`
	Labels
	Time      string      `json:"time,omitzero"`
	Prior     []num.Float `json:"prior"`
	Posterior []num.Float `json:"posterior,omitzero"`
}

// ModelFacts describes the model as it was resolved against the data.
type ModelFacts struct {
	Preset                          mmm.Preset         `json:"preset"`
	National                        bool               `json:"national"`
	Geos                            []string           `json:"geos"`
	Times                           []string           `json:"times"`
	NGeos                           int                `json:"n_geos"`
	NTimes                          int                `json:"n_times"`
	NMediaTimes                     int                `json:"n_media_times"`
	BaselineGeo                     string             `json:"baseline_geo"`
	MaxLag                          int                `json:"max_lag"`
	MediaBefore                     string             `json:"media_before,omitzero"`
	Delayed                         []string           `json:"delayed,omitzero"`
	NKnots                          int                `json:"n_knots"`
	Knots                           []int              `json:"knots"`
	AllowsNegativeAggregateBaseline bool               `json:"allows_negative_aggregate_baseline"`
	TotalOutcome                    float64            `json:"total_outcome"`
	Scaling                         Scaling            `json:"scaling"`
	NonMediaBaselineValues          map[string]float64 `json:"non_media_baseline_values"`
	Prior                           mmm.Priors         `json:"prior"`
	Constraint                      *Constraint        `json:"constraint,omitzero"`
}

// Scaling holds the statistics that the data were scaled by.
type Scaling struct {
	KPIMean float64 `json:"kpi_mean"`
	KPISD   float64 `json:"kpi_sd"`
	// GeoSizes divide the KPI first.
	GeoSizes     []float64          `json:"geo_sizes"`
	MediaMedians map[string]float64 `json:"media_medians"`
	Means        map[string]float64 `json:"means"`
	SDs          map[string]float64 `json:"sds"`
}

// Constraint holds the constants of the non-negative baseline.
type Constraint struct {
	Threshold   float64   `json:"threshold"`
	KnotNorm    float64   `json:"knot_norm,omitzero"`
	KnotWeights []float64 `json:"knot_weights,omitzero"`
}

// Channel is the effect of a channel or a non-media treatment. Its pointers are set for paid channels only.
type Channel struct {
	Name               string     `json:"name"`
	Type               string     `json:"type"`
	Spend              *float64   `json:"spend,omitzero"`
	PctOfSpend         *num.Float `json:"pct_of_spend,omitzero"`
	IncrementalOutcome Summary    `json:"incremental_outcome"`
	PctOfContribution  Summary    `json:"pct_of_contribution"`
	ROI                *Summary   `json:"roi,omitzero"`
	// ROIBeforeAllowance is what the data show before any of it is put down to demand.
	ROIBeforeAllowance *Summary `json:"roi_before_allowance,omitzero"`
	MROI               *Summary `json:"mroi,omitzero"`
	CPIK               *Summary `json:"cpik,omitzero"`
	// Profit is nil unless the outcome is money.
	Profit *Summary `json:"profit"`
	Grade
	OfSpend
}

// TotalPaid is the effect of all paid channels.
type TotalPaid struct {
	Spend              float64  `json:"spend"`
	IncrementalOutcome Summary  `json:"incremental_outcome"`
	PctOfContribution  Summary  `json:"pct_of_contribution"`
	ROI                Summary  `json:"roi"`
	Profit             *Summary `json:"profit"`
	OfSpend
}

// Baseline is the outcome without media and with treatments at their baseline values.
type Baseline struct {
	Outcome           Summary          `json:"outcome"`
	PctOfContribution Summary          `json:"pct_of_contribution"`
	MinOutcome        num.Float        `json:"min_outcome"`
	OverTime          []BaselinePeriod `json:"over_time"`
	Parts             []BaselinePart   `json:"parts"`
}

// BaselinePeriod is the baseline of one period, over the selected geos.
type BaselinePeriod struct {
	Time string `json:"time"`
	Brief
}

// Accuracy compares the actual outcome with the mean expected one.
type Accuracy struct {
	RSquared num.Float `json:"r_squared"`
	MAPE     num.Float `json:"mape"`
	WMAPE    num.Float `json:"wmape"`
}

// Accuracies measures a set of cells one by one (not in a national model), and summed over geos.
type Accuracies struct {
	Geo      *Accuracy `json:"geo,omitzero"`
	National Accuracy  `json:"national"`
}

// Fit tells how well the model follows the data. Train and Test are set with a holdout.
type Fit struct {
	Accuracies
	Train    *Accuracies `json:"train,omitzero"`
	Test     *Accuracies `json:"test,omitzero"`
	OverTime []FitPeriod `json:"over_time"`
}

// FitPeriod is the outcome of one period, over the selected geos.
type FitPeriod struct {
	Time     string  `json:"time"`
	Actual   float64 `json:"actual"`
	Expected Brief   `json:"expected"`
	// Explained is the mean that measures of fit use: see outcomes.explain.
	Explained num.Float `json:"explained"`
}

// Diagnostics tells how far the draws can be trusted. Run is set by a fit.
type Diagnostics struct {
	Chains int `json:"chains"`
	Draws  int `json:"draws"`
	*mmm.Run
	MaxRHat     num.Float `json:"max_r_hat"`
	MaxRankRHat num.Float `json:"max_rank_r_hat"`
	MinESS      num.Float `json:"min_ess"`
}

// ResponseCurve is a paid channel's outcome at multiples of its media.
type ResponseCurve struct {
	Name   string          `json:"name"`
	Points []ResponsePoint `json:"points"`
}

// ResponsePoint is one point of a response curve.
type ResponsePoint struct {
	Multiplier         float64   `json:"multiplier"`
	Spend              num.Float `json:"spend"`
	IncrementalOutcome Brief     `json:"incremental_outcome"`
}

// OptimalFrequency is the frequency at which a channel's impressions earn most.
type OptimalFrequency struct {
	Name             string           `json:"name"`
	OptimalFrequency float64          `json:"optimal_frequency"`
	ROI              Summary          `json:"roi"`
	Grid             []FrequencyPoint `json:"grid"`
}

// FrequencyPoint is the mean ROI at one frequency.
type FrequencyPoint struct {
	Frequency float64   `json:"frequency"`
	ROI       num.Float `json:"roi"`
}

// LogDensity holds values by chain and draw. LogPrior is null when the draws lack a parameter that it needs.
type LogDensity struct {
	LogLikelihood wire.Tensor  `json:"log_likelihood"`
	LogPrior      *wire.Tensor `json:"log_prior"`
}

// ScaledData is the data as the model sees it, by geo and period.
type ScaledData struct {
	KPI                wire.Tensor            `json:"kpi"`
	Media              map[string]wire.Tensor `json:"media"`
	Controls           map[string]wire.Tensor `json:"controls"`
	NonMediaTreatments map[string]wire.Tensor `json:"non_media_treatments"`
}
