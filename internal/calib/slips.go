package calib

import (
	"fmt"
	"math"
	"slices"

	"reachmix/internal/fault"
)

const (
	// significance is the number of standard errors below 0 at which a lift counts as negative.
	significance = 1.96
	// A test that is sure of an ROI under the first, or finds one over the second, is more likely in another unit.
	leastROI, mostROI = 0.1, 1000
	// leastShare is the same for a KPI without revenue: what the whole channel would add, as a share of the KPI.
	leastShare = 0.001
)

func checkLift(kind string, roi Estimate) error {
	if roi.PointEstimate+significance*roi.StandardError >= 0 {
		return nil
	}
	return fault.NotApplicable("", "its %sROI, %g ± %g, is significantly negative, which the mix model cannot take. If the test cut spend and the "+
		"outcome fell, give the lift or point_estimate as a positive number; otherwise check its design, or leave it out", kind, roi.PointEstimate, roi.StandardError)
}

// findSlips looks for the mistakes that people make in entering a result. channelSpend is that of the whole data.
func (c *calibration) findSlips(index int, m measurement, roi Estimate, channelSpend float64) error {
	if c.Fitted {
		return nil
	}
	e, s := &c.Experiments[index], c.subject
	field := "point_estimate"
	if e.Lift != nil {
		field = "lift"
		if err := e.checkInterval(); err != nil {
			return err
		}
	} else if e.GeoX != nil {
		field = "geox"
	}
	upper := math.Abs(roi.PointEstimate) + significance*roi.StandardError
	switch lift := roi.PointEstimate * math.Abs(m.change); {
	case s.outcome > 0 && lift > s.outcome:
		return fault.Invalid("/"+field, "its %s means a lift of %.3g, and the outcome of the whole data is %.3g; point_estimate is the lift "+
			"per unit of spend, and a total goes in lift", field, lift, s.outcome)
	case s.lacksRevenue() && upper*channelSpend < leastShare*s.outcome, !s.lacksRevenue() && upper < leastROI:
		c.warnings.Add("implausible_scale", "%s says that a unit of spend returns only %.2g ± %.1g. If its %s is a percentage, give the "+
			"lift in units of the KPI instead", c.label(index), roi.PointEstimate, roi.StandardError, field)
	case !s.lacksRevenue() && roi.PointEstimate > mostROI:
		c.warnings.Add("implausible_scale", "%s says that a unit of spend returns %.3g. point_estimate is the lift per unit of spend, "+
			"and a total goes in lift", c.label(index), roi.PointEstimate)
	}
	if before := s.Start - m.end; before > doublingDays {
		c.warnings.Add("experiment_before_period", "%s ended on %s, %.1f years before the data start on %s, so it counts for little; check the year",
			c.label(index), m.end, float64(before)/doublingDays, s.Start)
	}
	key := sameTest{m, roi, e.PointEstimateAdjustment, e.StandardErrorAdjustment, fmt.Sprintf("%q%q", slices.Sorted(slices.Values(e.tested())), slices.Sorted(slices.Values(e.Geos)))}
	if earlier, seen := c.seen[key]; seen {
		return fault.Invalid("", "it has the dates, spend and result of experiment %d, and would count twice; leave one out", earlier)
	}
	if c.seen == nil {
		c.seen = make(map[sameTest]int, len(c.Experiments))
	}
	c.seen[key] = index
	return nil
}

func (e *Experiment) checkInterval() error {
	const leastLevel = 0.5
	if level := *e.ConfidenceLevel; level < leastLevel {
		return fault.Invalid("/confidence_level", "confidence_level is %g, which looks like a significance level; give the level of the interval, such as %g", level, 1-level)
	}
	if spend := *e.IncrementalSpend; max(e.LiftInterval.Lower/spend, e.LiftInterval.Upper/spend) < 0 {
		return fault.NotApplicable("/lift", "its lift, %g, and its whole interval have the other sign from incremental_spend, %g, which makes the ROI "+
			"significantly negative. If the test cut spend and the outcome fell, give all of them as positive numbers; otherwise check its design, or leave it out", *e.Lift, spend)
	}
	return nil
}

// sameTest is what two entries of one test share, whatever they are called.
type sameTest struct {
	measurement
	roi             Estimate
	scaled, widened float64
	channelsAndGeos string
}
