package calib

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/num"
)

const (
	// doublingDays is the age at which an experiment's variance has doubled: 52 weeks.
	doublingDays = 364
	// summedLags is how many binomial weights are added one by one. An integral gives the rest to 1e-6 of the sum.
	summedLags = 2048
)

// adjustAll gives each channel its adjusted experiments.
func (c *calibration) adjustAll(ctx context.Context, channels []Channel) error {
	var negative error // held back, so that a request that is also invalid is refused as that
	for i := range c.Experiments {
		if err := c.budget.Check(ctx); err != nil {
			return err
		}
		if _, err := c.spendOf(i); err != nil {
			return err
		}
		tested := c.Experiments[i].tested()
		if len(tested) > 1 {
			return c.aboutExperiment(i, fault.NotApplicable("/channels", "a joint test says nothing of any one channel's ROI, so it cannot become a prior; "+
				"send it in the calibration block of /v1/mmm/fit, under the standard preset"))
		}
		channel := &channels[c.subject.position[tested[0]]]
		adjustment, err := c.adjust(i, channel)
		if err != nil {
			return c.aboutExperiment(i, err)
		}
		if negative == nil {
			negative = c.aboutExperiment(i, cmp.Or(checkLift("", adjustment.Raw), checkLift("adjusted ", adjustment.Adjusted)))
		}
		channel.Experiments = append(channel.Experiments, adjustment)
	}
	return negative
}

// spendOf is the whole spend of an experiment's channels, which it checks.
func (c *calibration) spendOf(index int) (spend float64, err error) {
	e := &c.Experiments[index]
	if (e.Channel == "") == (e.Channels == nil) {
		return 0, fault.Invalid(fault.Pointer("experiments", index, "channel"), "experiment %d needs one of channel, a name, and channels, a list for a joint test", index)
	}
	for i, name := range e.tested() {
		position, ok := c.subject.position[name]
		switch {
		case !ok && e.Channels == nil:
			return 0, c.subject.notPaid(fault.Pointer("experiments", index, "channel"), name)
		case !ok:
			return 0, c.subject.notPaid(fault.Pointer("experiments", index, "channels", i), name)
		}
		spend += c.subject.channels[position].Spend
	}
	return spend, nil
}

// aboutExperiment makes a refusal name and point at an experiment.
func (c *calibration) aboutExperiment(index int, err error) error {
	refusal, ok := errors.AsType[*fault.Error](err)
	if !ok {
		return err
	}
	fields := make([]fault.Field, len(refusal.Fields))
	for i, field := range refusal.Fields {
		fields[i] = fault.Field{Pointer: fault.Pointer("experiments", index) + field.Pointer, Detail: c.label(index) + ": " + field.Detail}
	}
	return fault.Of(refusal.Code, fields)
}

func (c *calibration) label(index int) string {
	return fmt.Sprintf("experiment %d (%.60s)", index, strings.Join(c.Experiments[index].tested(), " and "))
}

// adjust carries an experiment over to the model's spend, dates and carry-over. Refusals point into the experiment.
func (c *calibration) adjust(index int, channel *Channel) (Adjustment, error) {
	experiment := &c.Experiments[index]
	a := Adjustment{Index: index, Name: experiment.Name, Source: "generic"}
	if experiment.GeoX != nil {
		a.Source = "geox"
	}
	m, err := experiment.measure()
	if err != nil {
		return a, err
	}
	if err := m.checkCoverage(channel.Spend); err != nil {
		return a, err
	}
	if m.spend == 0 {
		return a, fault.NotApplicable("/spend", "a test from a spend of 0 has no usual level to be carried over from; send it in the calibration block of "+
			"/v1/mmm/fit, under the standard preset")
	}
	revenue, err := c.revenuePerUnit(index)
	if err != nil {
		return a, err
	}
	a.Raw = Estimate{PointEstimate: m.PointEstimate * revenue, StandardError: m.StandardError * revenue}
	if err := c.findSlips(index, m, a.Raw, channel.Spend); err != nil {
		return a, err
	}

	a.Days = int(m.end - m.start)
	a.Periods = c.periods(index, a.Days)
	intensity := m.spend / channel.Spend * float64(c.subject.Days) / float64(a.Days)
	a.TauSpend = max(intensity, 1/intensity) - 1
	age := int(c.subject.End - m.end)
	a.TauRecency = math.Exp2(float64(max(age, 0))/doublingDays) - 1
	if -age >= c.subject.IntervalDays {
		c.warnings.Add("experiment_after_period", "%s ends on %s, after the model's last period, which starts on %s; "+
			"it counts as fully recent", c.label(index), m.end, c.subject.End)
	}
	a.Capture = capture(c.decay.Or(channel.Name, dataset.Geometric), c.Alpha.Or(channel.Name, defaultAlpha), float64(a.Periods), c.maxLag+1)
	a.GammaDuration = 1 / a.Capture
	a.TauDuration = max(a.GammaDuration-1, 0)
	return a, a.apply(experiment)
}

// apply sets the adjusted estimate from the raw one and all adjustments.
func (a *Adjustment) apply(experiment *Experiment) error {
	multiplier := a.GammaDuration + experiment.PointEstimateAdjustment
	if multiplier <= 0 {
		return fault.Invalid("/point_estimate_adjustment", "point_estimate_adjustment %g would erase the estimate or "+
			"reverse its sign; it must be above %g", experiment.PointEstimateAdjustment, -a.GammaDuration)
	}
	inflation := 1 + a.TauSpend + a.TauRecency + a.TauDuration
	if inflation+experiment.StandardErrorAdjustment <= 0 {
		return fault.Invalid("/standard_error_adjustment", "standard_error_adjustment %g leaves no variance; it must be "+
			"above %g", experiment.StandardErrorAdjustment, -inflation)
	}
	a.Adjusted = Estimate{
		PointEstimate: multiplier * a.Raw.PointEstimate,
		StandardError: math.Sqrt(inflation+experiment.StandardErrorAdjustment) * a.Raw.StandardError,
	}
	if !num.Finite(a.Adjusted.PointEstimate) || !num.Finite(a.Adjusted.StandardError) || a.Adjusted.StandardError == 0 {
		return fault.Invalid("", "its adjusted ROI is too large or too small to compute; check the units of its result "+
			"and spend, and its dates")
	}
	return nil
}

func (m measurement) checkCoverage(channelSpend float64) error {
	if m.start >= m.end {
		return fault.Invalid("", "its start, %s, must be before its end, %s; the end day is not counted", m.start, m.end)
	}
	if m.spend > channelSpend {
		return fault.Invalid("", "its spend, %.12g, is above the channel's total of %.12g; give the usual spend that "+
			"the test covered, in the model's currency", m.spend, channelSpend)
	}
	return nil
}

// periods is an experiment's length in the model's periods.
func (c *calibration) periods(index, days int) int {
	periods := int(math.RoundToEven(float64(days) / float64(c.subject.IntervalDays)))
	if periods == 0 {
		c.warnings.Add("short_experiment", "%s covers %d of a period's %d days and counts as one period, so its "+
			"carry-over may be understated", c.label(index), days, c.subject.IntervalDays)
	}
	return max(periods, 1)
}

// revenuePerUnit converts an experiment's KPI to revenue.
func (c *calibration) revenuePerUnit(index int) (float64, error) {
	experiment := &c.Experiments[index]
	switch {
	case c.subject.lacksRevenue():
		return 0, fault.Invalid("", "ROI priors are in revenue, and the model's KPI is non_revenue with no "+
			"revenue_per_kpi; add it to totals, or as a column of data")
	case c.subject.nonRevenue && experiment.KPIType == "":
		return 0, fault.Invalid("/kpi_type", "kpi_type is required in a non_revenue model; say whether the experiment "+
			"measured revenue or non_revenue")
	case experiment.KPIType != dataset.NonRevenue:
		if experiment.RevenuePerKPI != 0 {
			c.warnings.Add("ignored_input", "%s measures revenue, so its revenue_per_kpi is not used; set its kpi_type "+
				"to non_revenue if it counts something else", c.label(index))
		}
		return 1, nil
	case !c.subject.nonRevenue && experiment.RevenuePerKPI == 0:
		return 0, fault.Invalid("/revenue_per_kpi", "a non_revenue experiment in a revenue model needs its own revenue_per_kpi")
	}
	return cmp.Or(experiment.RevenuePerKPI, c.subject.RevenuePerKPI), nil
}

// capture is the weight of the first periods lags over that of the model's window of lags. Geometric weights go on
// past the window, so it can exceed 1. It builds no table of weights, as either count may be huge.
func capture(decay dataset.Decay, alpha, periods, window float64) float64 {
	switch {
	case alpha == 0:
		return 1
	case decay == dataset.Binomial:
		return binomialSum(min(periods, window), window, 1/alpha-1) / binomialSum(window, window, 1/alpha-1)
	case alpha == 1:
		return periods / window
	}
	return math.Expm1(periods*math.Log(alpha)) / math.Expm1(window*math.Log(alpha))
}

// binomialSum adds (1 − lag/window)^exponent over the first count lags.
func binomialSum(count, window, exponent float64) float64 {
	power := func(lag, exponent float64) float64 { return math.Exp(exponent * math.Log1p(-lag/window)) }
	sum := 1.0
	for lag := 1.0; lag < min(count, summedLags); lag++ {
		sum += power(lag, exponent)
	}
	if count > summedLags {
		sum += window / (exponent + 1) * (power(summedLags-0.5, exponent+1) - power(count-0.5, exponent+1))
	}
	return sum
}
