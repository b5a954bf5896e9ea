// Package compare says what changed between two fitted mix models: their returns, their data and their specs, and how
// well the earlier one foresaw the periods that only the later one has.
package compare

import (
	"reachmix/internal/data/calendar"
	"reachmix/internal/fault"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/num"
)

// Comparison is two models side by side.
type Comparison struct {
	// Outcome is the unit of every outcome: revenue or kpi.
	Outcome         string  `json:"outcome"`
	ConfidenceLevel float64 `json:"confidence_level"`
	Currency        string  `json:"currency,omitzero"`

	Before Model `json:"before"`
	After  Model `json:"after"`
	// Common is nil if the data share no period.
	Common *Extent `json:"common"`

	Channels  []Channel `json:"channels"`
	TotalPaid Move      `json:"total_paid"`
	// Prediction is nil, with a warning, unless After's data carry on from Before's.
	Prediction  *Prediction    `json:"prediction"`
	Differences Differences    `json:"differences"`
	Warnings    fault.Warnings `json:"warnings"`
}

// Model is one side's data, with the verdict of its review.
type Model struct {
	Extent
	Status      analysis.Status `json:"status"`
	HealthScore num.Float       `json:"health_score"`
	Summary     string          `json:"summary"`
}

// Extent is the periods and geos of some data.
type Extent struct {
	Start   calendar.Date `json:"start"`
	End     calendar.Date `json:"end"`
	Periods int           `json:"periods"`
	Geos    int           `json:"geos"`
}

// Channel is a paid channel of either model.
type Channel struct {
	Name string `json:"name"`
	Move
}

// Move is how a return changed. A side is nil if its model lacks the channel.
type Move struct {
	Before *Estimate `json:"before"`
	After  *Estimate `json:"after"`
	// Difference is After's ROI less Before's: over the cells in common if the channel spent there, and else over all.
	Difference         *analysis.Brief `json:"difference"`
	ProbabilityHigher  num.Float       `json:"probability_higher"`
	ExceedsUncertainty bool            `json:"exceeds_uncertainty"`
}

// Estimate is one model's return, over all its data and over the cells in common.
type Estimate struct {
	Return
	Common *Return `json:"common"`
}

// Return is a spend with its ROI.
type Return struct {
	Spend float64          `json:"spend"`
	ROI   analysis.Summary `json:"roi"`
}

// Prediction is the earlier model's forecast of the new periods, given the media and controls that they really had.
type Prediction struct {
	Actual    float64        `json:"actual"`
	Predicted analysis.Brief `json:"predicted"`
	WMAPE     num.Float      `json:"wmape"`
	// NaiveWMAPE is that of repeating the year before, or the last period where the data are shorter.
	NaiveWMAPE num.Float `json:"naive_wmape"`
	// Coverage is the share of periods inside their intervals.
	Coverage num.Float         `json:"coverage"`
	OverTime []PredictedPeriod `json:"over_time"`
}

// PredictedPeriod is one period of a Prediction.
type PredictedPeriod struct {
	Time      calendar.Date  `json:"time"`
	Actual    float64        `json:"actual"`
	Predicted analysis.Brief `json:"predicted"`
}

// Differences are those between the inputs of the two fits.
type Differences struct {
	Data     []Difference  `json:"data"`
	Spec     []Difference  `json:"spec"`
	Restated []Restatement `json:"restated"`
}

// Difference is one field's two values, as text. One that a side lacks is empty.
type Difference struct {
	Field  string `json:"field"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// Restatement is a series whose history differs. Its totals are over the periods that do.
type Restatement struct {
	Name    string        `json:"name"`
	Role    string        `json:"role"`
	Periods int           `json:"periods"`
	First   calendar.Date `json:"first"`
	Last    calendar.Date `json:"last"`
	Before  num.Float     `json:"before"`
	After   num.Float     `json:"after"`
}
