// Package allocate plans with a fitted mix model: it scores plans of spend, and finds the best one, over past
// periods or a draft of future ones.
//
// A plan scales a draft: k times the drafted spend buys k times the drafted media, in every period or in each alone.
package allocate

import (
	"reachmix/internal/data/calendar"
	"reachmix/internal/fault"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/num"
)

// Setting is what every reply says about the ground that its plans stand on.
type Setting struct {
	// Outcome is the unit of every outcome: revenue or kpi.
	Outcome         string  `json:"outcome"`
	ConfidenceLevel float64 `json:"confidence_level"`
	Window          Window  `json:"window"`
	analysis.Economics
	// ForecastWarnings bear on the plans' forecasts alone.
	ForecastWarnings fault.Warnings `json:"forecast_warnings,omitzero"`
	Warnings         fault.Warnings `json:"warnings"`
}

// Window is the periods that a plan's money is spread over, and what they cost as drafted.
type Window struct {
	Start   calendar.Date `json:"start"`
	End     calendar.Date `json:"end"`
	Periods int           `json:"periods"`
	Spend   float64       `json:"spend"`
	// Grain and Geos let a report name the periods, and explain them.
	Grain calendar.Grain `json:"-"`
	Geos  int            `json:"-"`
}

// Optimum is the best allocation found, beside the one that it started from.
type Optimum struct {
	Method      Method `json:"method"`
	FixedBudget bool   `json:"fixed_budget"`
	// StepSize is 0 for the exact method, which does not round.
	StepSize          float64          `json:"step_size"`
	Initial           Allocation       `json:"initial"`
	Optimized         Allocation       `json:"optimized"`
	Gain              analysis.Summary `json:"gain"`
	ProbabilityBetter float64          `json:"probability_better"`
	// ProfitGain is nil unless the outcome is money.
	ProfitGain       *Advantage         `json:"profit_gain"`
	Bounds           []ChannelBounds    `json:"bounds"`
	OptimalFrequency map[string]float64 `json:"optimal_frequency,omitzero"`
	Frontier         []Allocation       `json:"frontier,omitzero"`
	Setting
}

// Allocation is a plan with its expected totals.
type Allocation struct {
	Budget                  float64          `json:"budget"`
	TotalIncrementalOutcome num.Float        `json:"total_incremental_outcome"`
	TotalROI                num.Float        `json:"total_roi"`
	Profit                  num.Float        `json:"profit"`
	CostPerConversion       num.Float        `json:"cost_per_conversion"`
	IncrementalOutcome      analysis.Summary `json:"incremental_outcome"`
	// WorstFifth is the mean outcome in the worst fifth of the draws.
	WorstFifth num.Float `json:"worst_fifth"`
	// Forecast is the total outcome of a future. The frontier has none.
	Forecast *analysis.Brief `json:"forecast,omitzero"`
	Channels []Channel       `json:"channels"`
}

// Channel is what a plan spends on a paid channel, and what that returns.
type Channel struct {
	Name               string           `json:"name"`
	Spend              float64          `json:"spend"`
	PctOfSpend         num.Float        `json:"pct_of_spend"`
	IncrementalOutcome analysis.Summary `json:"incremental_outcome"`
	ROI                analysis.Summary `json:"roi"`
	// Evidence is the review's, and so is set by whoever has that.
	Evidence analysis.Evidence `json:"evidence"`
	MROI     analysis.Summary  `json:"mroi"`
	Profit   *analysis.Summary `json:"profit"`
	// Periods is set when the plan gives the channel's money by period.
	Periods []Period `json:"periods,omitzero"`
	// Geos is set when the plan gives the channel's money by geo.
	Geos []Geo `json:"geos,omitzero"`
}

// Geo is one geo's part of a Channel.
type Geo struct {
	Name               string           `json:"name"`
	Spend              float64          `json:"spend"`
	IncrementalOutcome analysis.Summary `json:"incremental_outcome"`
	Periods            []Period         `json:"periods,omitzero"`
}

// Period is one period's part of a Channel or a Geo.
type Period struct {
	Time  calendar.Date `json:"time"`
	Spend float64       `json:"spend"`
}

// PeriodRange is the range that one period's spend was chosen from.
type PeriodRange struct {
	Time  calendar.Date `json:"time"`
	Lower float64       `json:"lower"`
	Upper float64       `json:"upper"`
}

// ChannelBounds is the range that a channel's spend was chosen from.
type ChannelBounds struct {
	Name    string        `json:"name"`
	Lower   float64       `json:"lower"`
	Upper   float64       `json:"upper"`
	Periods []PeriodRange `json:"periods,omitzero"`
}

// Comparison is plans scored side by side.
type Comparison struct {
	Scenarios []Score `json:"scenarios"`
	Setting
}

// Score is what one scenario spends and returns.
type Score struct {
	Name               string            `json:"name"`
	Spend              float64           `json:"spend"`
	IncrementalOutcome analysis.Summary  `json:"incremental_outcome"`
	ROI                analysis.Summary  `json:"roi"`
	Profit             *analysis.Summary `json:"profit"`
	CostPerConversion  num.Float         `json:"cost_per_conversion"`
	Channels           []Channel         `json:"channels"`
	AgainstFirst       Advantage         `json:"against_first"`
	ProfitAgainstFirst *Advantage        `json:"profit_against_first"`
	// Forecast is the total outcome of a future.
	Forecast *analysis.Brief `json:"forecast,omitzero"`
}

// Advantage is one plan's outcome, or profit, less another's, draw by draw.
type Advantage struct {
	Difference        analysis.Summary `json:"difference"`
	ProbabilityBetter float64          `json:"probability_better"`
}
