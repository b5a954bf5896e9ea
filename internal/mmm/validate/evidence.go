package validate

import (
	"fmt"
	"math"

	"reachmix/internal/mmm/analysis"
	"reachmix/internal/num"
)

// Channel is a paid channel's ROI in the light of the refits. A figure is null if its test did not run.
type Channel struct {
	Estimate
	Spend float64 `json:"spend"`
	analysis.Grade
	// OverTime and OverAssumptions span its mean ROI in the fit and in those refits.
	OverTime        Span `json:"roi_over_time"`
	OverAssumptions Span `json:"roi_over_assumptions"`
	// Recovered is the share of a planted change in its ROI that the model found.
	Recovered num.Float `json:"recovered"`

	tested bool
}

// Span is the least and the most of some ROIs.
type Span struct {
	Low  num.Float `json:"low"`
	High num.Float `json:"high"`
}

func newChannel(estimate Estimate, spend float64, grade analysis.Grade) Channel {
	none := Span{num.Null(), num.Null()}
	return Channel{Estimate: estimate, Spend: spend, Grade: grade, OverTime: none, OverAssumptions: none, Recovered: num.Null()}
}

// widen makes a span hold the channel's own ROI, and any that it has in a refit.
func (c *Channel) widen(s *Span, rois []Estimate) {
	if math.IsNaN(float64(s.Low)) {
		*s = Span{c.ROI.Mean, c.ROI.Mean}
	}
	if other, found := find(rois, c.Name); found {
		*s = Span{min(s.Low, other.ROI.Mean), max(s.High, other.ROI.Mean)}
	}
}

// reach is how far a span goes from the channel's ROI, as a share of that.
func (c *Channel) reach(s Span) float64 {
	return float64(max(s.High-c.ROI.Mean, c.ROI.Mean-s.Low)) / math.Abs(float64(c.ROI.Mean))
}

const (
	// A measured ROI stays within these shares of itself, under other assumptions and on less data.
	mostByAssumption, mostByTime = 1.0 / 3, 0.5
	// leastRecovered is the share of a planted change that data which measure an ROI find, and barelyRecovered what data
	// that say nothing of it do.
	leastRecovered, barelyRecovered = 0.5, 0.15
)

// regrade only ever lowers a grade: passing refits of a model cannot make up for what its own data lack. Planted
// ROIs say nothing of a channel that experiments have tested.
func (c *Channel) regrade(placebo *Placebo) {
	lower := func(evidence analysis.Evidence, format string, args ...any) {
		c.Grade = analysis.Grade{Evidence: evidence, Reason: fmt.Sprintf(format, args...)}
	}
	switch {
	case c.Evidence == analysis.FromPrior:
	case !c.tested && c.Recovered < barelyRecovered:
		lower(analysis.FromPrior, "A change planted in its ROI went all but unseen, so the data could not have told.")
	case c.Evidence != analysis.Measured:
	case c.reach(c.OverAssumptions) > mostByAssumption:
		lower(analysis.Uncertain, "Other reasonable assumptions put its ROI anywhere from %.3g to %.3g.", c.OverAssumptions.Low, c.OverAssumptions.High)
	case !c.tested && c.Recovered < leastRecovered:
		lower(analysis.Uncertain, "The model found only %.0f%% of a change planted in its ROI.", 100*c.Recovered)
	case placebo != nil && placebo.Copies == c.Name && placebo.ROI.Mean > mostPlacebo*c.ROI.Mean:
		lower(analysis.Uncertain, "A placebo made from its spend was given an ROI of %.3g.", placebo.ROI.Mean)
	case !c.tested && c.reach(c.OverTime) > mostByTime:
		lower(analysis.Uncertain, "Its ROI ranged from %.3g to %.3g as the data arrived.", c.OverTime.Low, c.OverTime.High)
	}
}
