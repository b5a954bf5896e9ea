// Package allocate plans with a fitted mix model: it scores plans of spend, and finds the best one, over past
// periods or a draft of future ones.
//
// A plan changes how much each paid channel spends, not when: k times the drafted spend buys k times the drafted
// media in every period.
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
	Outcome         string         `json:"outcome"`
	ConfidenceLevel float64        `json:"confidence_level"`
	Window          Window         `json:"window"`
	Warnings        fault.Warnings `json:"warnings"`
}

// Window is the periods that a plan's money is spread over, and what they cost as drafted.
type Window struct {
	Start   calendar.Date `json:"start"`
	End     calendar.Date `json:"end"`
	Periods int           `json:"periods"`
	Spend   float64       `json:"spend"`
}

// Optimum is the best allocation found, beside the one that it started from.
type Optimum struct {
	Method      Method `json:"method"`
	FixedBudget bool   `json:"fixed_budget"`
	// StepSize is 0 for the exact method, which does not round.
	StepSize          float64            `json:"step_size"`
	Initial           Allocation         `json:"initial"`
	Optimized         Allocation         `json:"optimized"`
	Gain              analysis.Summary   `json:"gain"`
	ProbabilityBetter float64            `json:"probability_better"`
	Bounds            []ChannelBounds    `json:"bounds"`
	OptimalFrequency  map[string]float64 `json:"optimal_frequency,omitzero"`
	Setting
}

// Allocation is a plan with its expected totals.
type Allocation struct {
	Budget                  float64   `json:"budget"`
	TotalIncrementalOutcome num.Float `json:"total_incremental_outcome"`
	TotalROI                num.Float `json:"total_roi"`
	Profit                  num.Float `json:"profit"`
	Channels                []Channel `json:"channels"`
}

// Channel is what a plan spends on a paid channel, and what that returns.
type Channel struct {
	Name               string           `json:"name"`
	Spend              float64          `json:"spend"`
	PctOfSpend         num.Float        `json:"pct_of_spend"`
	IncrementalOutcome analysis.Summary `json:"incremental_outcome"`
	ROI                analysis.Summary `json:"roi"`
	MROI               analysis.Summary `json:"mroi"`
	// Geos is set when the plan gives the channel's money by geo.
	Geos []Geo `json:"geos,omitzero"`
}

// Geo is one geo's part of a Channel.
type Geo struct {
	Name               string           `json:"name"`
	Spend              float64          `json:"spend"`
	IncrementalOutcome analysis.Summary `json:"incremental_outcome"`
}

// ChannelBounds is the range that a channel's spend was chosen from.
type ChannelBounds struct {
	Name  string  `json:"name"`
	Lower float64 `json:"lower"`
	Upper float64 `json:"upper"`
}

// Comparison is plans scored side by side.
type Comparison struct {
	Scenarios []Score `json:"scenarios"`
	Setting
}

// Score is what one scenario spends and returns.
type Score struct {
	Name               string           `json:"name"`
	Spend              float64          `json:"spend"`
	IncrementalOutcome analysis.Summary `json:"incremental_outcome"`
	ROI                analysis.Summary `json:"roi"`
	Channels           []Channel        `json:"channels"`
	AgainstFirst       Advantage        `json:"against_first"`
}

// Advantage is one plan's outcome less another's, draw by draw.
type Advantage struct {
	Difference        analysis.Summary `json:"difference"`
	ProbabilityBetter float64          `json:"probability_better"`
}
