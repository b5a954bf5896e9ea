package planning

import (
	"reachmix/internal/fault"
	"reachmix/internal/models/evaluation"
	"reachmix/internal/models/plan"
	"reachmix/internal/num"
)

// Comparison is the answers of several models to one plan.
type Comparison struct {
	MinContacts int           `json:"min_contacts"`
	Results     []ModelAnswer `json:"results"`
	// Spread is nil when no model answered.
	Spread *plan.ReachRange `json:"spread,omitzero"`
	// Observed repeats the request's measured distribution.
	Observed []float64      `json:"observed,omitzero"`
	Warnings fault.Warnings `json:"warnings"`
}

// ModelAnswer holds either Error or the other fields.
type ModelAnswer struct {
	Model            string            `json:"model"`
	Reach            *plan.Reach       `json:"reach,omitzero"`
	AverageFrequency *num.Float        `json:"average_frequency,omitzero"`
	Distribution     plan.Distribution `json:"distribution,omitzero"`
	Warnings         fault.Warnings    `json:"warnings,omitzero"`
	Evaluation       *evaluation.Score `json:"evaluation,omitzero"`
	Error            *Refusal          `json:"error,omitzero"`
}

// Refusal is why a model gave no answer.
type Refusal struct {
	Code   fault.Code `json:"code"`
	Detail string     `json:"detail"`
	// Cell is that of the first fault.
	Cell *fault.Cell `json:"cell,omitzero"`
	*fault.Overrun
}

// BuildUp is how a plan's reach grows, and what each vehicle brings to it.
type BuildUp struct {
	MinContacts int            `json:"min_contacts"`
	Points      []CurvePoint   `json:"points"`
	Vehicles    []VehicleReach `json:"vehicles"`
	Channels    []VehicleReach `json:"channels,omitzero"`
	// Result is the default model's for the whole plan, if that has channels, weeks or target groups.
	Result   *plan.Result   `json:"result,omitzero"`
	Warnings fault.Warnings `json:"warnings"`
}

// CurvePoint is the schedule so far, after one more insertion or part of the line at a position.
type CurvePoint struct {
	Step     int    `json:"step"`
	Vehicle  string `json:"vehicle"`
	Position int    `json:"position"`
	// Cost is undefined in a plan without costs.
	Cost  num.Float  `json:"cost"`
	GRP   float64    `json:"grp"`
	Reach plan.Reach `json:"reach"`
	// AtLeast lists the proportions with 1, 2… contacts or more.
	AtLeast          []float64 `json:"at_least"`
	AverageFrequency num.Float `json:"average_frequency"`
}

// VehicleReach is a line's reach alone, the reach lost without it, and the reach that one more insertion or part adds.
type VehicleReach struct {
	Name           string     `json:"name"`
	Reach          plan.Reach `json:"reach"`
	ExclusiveReach plan.Reach `json:"exclusive_reach"`
	MarginalReach  plan.Reach `json:"marginal_reach"`
}

// The values of Optimum.Optimality.
const (
	Proven    = "proven"
	Heuristic = "heuristic"
)

// Optimum is the best schedule found.
type Optimum struct {
	MinContacts int `json:"min_contacts"`
	// Objective and Target say what Reach is, where the request did.
	Objective  string            `json:"objective,omitzero"`
	Target     string            `json:"target,omitzero"`
	Vehicles   []Purchase        `json:"vehicles"`
	Channels   []ChannelPurchase `json:"channels,omitzero"`
	Cost       float64           `json:"cost"`
	Reach      plan.Reach        `json:"reach"`
	Optimality string            `json:"optimality"`
	Result     *plan.Result      `json:"result"`
	Current    *Outcome          `json:"current,omitzero"`
	// Frontier rises in cost and reach, and ends at the chosen schedule.
	Frontier []Outcome      `json:"frontier"`
	Warnings fault.Warnings `json:"warnings"`
}

// Purchase is what a schedule buys of one vehicle, and what that costs in all.
type Purchase struct {
	Name       string  `json:"name"`
	Insertions int     `json:"insertions"`
	Cost       float64 `json:"cost"`
	Discount   float64 `json:"discount,omitzero"`
	// CurrentInsertions and CurrentCost are there when the request has a schedule to compare with.
	CurrentInsertions *int     `json:"current_insertions,omitzero"`
	CurrentCost       *float64 `json:"current_cost,omitzero"`
}

// ChannelPurchase is what a schedule buys of one channel. Spend and Cost are the same: the one can be sent back as the
// channel's volume, and the other adds up with the vehicles'.
type ChannelPurchase struct {
	Name  string  `json:"name"`
	Spend float64 `json:"spend"`
	Cost  float64 `json:"cost"`
	GRP   float64 `json:"grp"`
	// Impressions are undefined without a population.
	Impressions num.Float `json:"impressions"`
	Discount    float64   `json:"discount,omitzero"`
	// CurrentSpend is there when the request has a schedule to compare with.
	CurrentSpend *float64 `json:"current_spend,omitzero"`
}

// Outcome is what a schedule costs and reaches.
type Outcome struct {
	Cost  float64    `json:"cost"`
	Reach plan.Reach `json:"reach"`
}
