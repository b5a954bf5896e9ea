package plan

import "reachmix/internal/num"

// Breakdown is what the default model adds to a Result, as far as the plan has channels and weeks.
type Breakdown struct {
	// Cost and CostPerReachPoint are there when every line that is bought has a price.
	Cost              *float64     `json:"cost,omitzero"`
	CostPerReachPoint *num.Float   `json:"cost_per_reach_point,omitzero"`
	Vehicles          []LineResult `json:"vehicles,omitzero"`
	Channels          []LineResult `json:"channels,omitzero"`
	Overlaps          []Overlap    `json:"overlaps,omitzero"`
	// Curve is the whole plan's, as all its lines grow in step.
	Curve []ReachPoint `json:"curve,omitzero"`
	Weeks []Week       `json:"weeks,omitzero"`
}

// LineResult is what one line delivers. A figure that needs a population or a price is undefined without one.
type LineResult struct {
	Name        string    `json:"name"`
	Insertions  *int      `json:"insertions,omitzero"`
	Impressions num.Float `json:"impressions"`
	GRP         float64   `json:"grp"`
	Cost        num.Float `json:"cost"`
	// Reach is the line's by itself, and ExclusiveReach that of the people whom no other line reaches.
	Reach             Reach        `json:"reach"`
	ExclusiveReach    Reach        `json:"exclusive_reach"`
	AverageFrequency  num.Float    `json:"average_frequency"`
	CostPerReachPoint num.Float    `json:"cost_per_reach_point"`
	Curve             []ReachPoint `json:"curve"`
}

// ReachPoint is a point of a curve. Its reach is a proportion.
type ReachPoint struct {
	GRP   float64 `json:"grp"`
	Reach float64 `json:"reach"`
}

// Overlap is the people whom both of two lines reach, with what the plan buys of them.
type Overlap struct {
	// Lines are positions among the vehicles and then the channels.
	Lines   [2]int `json:"lines"`
	Reach   Reach  `json:"reach"`
	Assumed bool   `json:"assumed"`
}

// Week is one week of a plan, counted from 1.
type Week struct {
	Week            int     `json:"week"`
	GRP             float64 `json:"grp"`
	Reach           Reach   `json:"reach"`
	EffectiveReach  Reach   `json:"effective_reach"`
	CumulativeReach Reach   `json:"cumulative_reach"`
}

// GroupResult is the plan's result among a target group. Its costs are the whole plan's.
type GroupResult struct {
	Name string `json:"name"`
	Figures
}
