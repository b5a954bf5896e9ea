package calib

import (
	"cmp"
	"context"
	"math"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/data/calendar"
	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/num/dist"
)

// Test is an experiment in one form, for a model that takes it into its likelihood. It has the fields of mmm.Experiment.
type Test struct {
	Name                    string
	Channels                []string
	Geos                    []string
	Start                   calendar.Date
	End                     calendar.Date
	MeasuredUntil           *calendar.Date
	Spend                   float64
	Change                  float64
	Coverage                float64
	Estimate, StandardError float64
	RevenuePerKPI           float64
}

// Tests checks the experiments of a mix model with sound data, and adjusts none for its length, age or spend: the model
// sees to those. Refusals point into the settings.
func Tests(ctx context.Context, b *budget.Budget, data *dataset.Data, settings *Settings) ([]Test, fault.Warnings, error) {
	c := calibration{Settings: settings, subject: subjectOfData(data), budget: b}
	if err := c.checkSettings(); err != nil {
		return nil, nil, err
	}
	var tests []Test
	for i := range c.Experiments {
		if err := b.Check(ctx); err != nil {
			return nil, nil, err
		}
		spend, err := c.spendOf(i)
		if err != nil {
			return nil, nil, err
		}
		test, err := c.test(i, spend)
		if err != nil {
			return nil, nil, c.aboutExperiment(i, err)
		}
		tests = append(tests, test)
	}
	if !c.Alpha.IsZero() || c.FitMethod != "" || !c.CustomPrior.IsZero() || c.Output.Curves > 0 {
		c.warnings.Add("ignored_input", "the standard preset fits the experiments themselves, so it reads none of alpha, fit_method, custom_prior "+
			"and output.curves in calibration; an ROI prior of your own goes in spec.prior")
	}
	return tests, c.warnings, nil
}

func (c *calibration) test(index int, channelSpend float64) (Test, error) {
	e := &c.Experiments[index]
	m, err := e.measure()
	if err == nil {
		err = cmp.Or(m.checkCoverage(channelSpend), e.checkDesign(&m))
	}
	if err != nil {
		return Test{}, err
	}
	revenue := 1.0
	if !c.subject.lacksRevenue() || e.KPIType == dataset.Revenue {
		if revenue, err = c.revenuePerUnit(index); err != nil {
			return Test{}, err
		}
	}
	roi := Estimate{PointEstimate: m.PointEstimate * revenue, StandardError: m.StandardError * revenue}
	if err := cmp.Or(c.findSlips(index, m, roi, channelSpend), checkLift("", roi)); err != nil {
		return Test{}, err
	}
	a := Adjustment{GammaDuration: 1, Raw: roi}
	if err := a.apply(e); err != nil {
		return Test{}, err
	}
	if after := m.start - c.subject.End; after > doublingDays {
		c.warnings.Add("experiment_after_period", "%s starts on %s, over a year after the model's last period, which starts on %s, so it counts for little; "+
			"check the year, or extend the data", c.label(index), m.start, c.subject.End)
	}
	test := Test{
		Name: e.Name, Channels: e.tested(), Geos: e.Geos, Start: m.start, End: m.end, MeasuredUntil: e.MeasuredUntil,
		Spend: m.spend, Change: m.change, Coverage: cmp.Or(e.Coverage, 1), Estimate: a.Adjusted.PointEstimate, StandardError: a.Adjusted.StandardError,
	}
	if e.GeoX != nil {
		// Its spend is business as usual, and its dates are those of the analysis.
		test.Coverage, test.MeasuredUntil = e.Coverage, cmp.Or(e.MeasuredUntil, &test.End)
	}
	if c.subject.nonRevenue && e.KPIType == dataset.NonRevenue && e.RevenuePerKPI == 0 {
		test.RevenuePerKPI = c.subject.RevenuePerKPI
	}
	return test, nil
}

// checkDesign refuses what no test could have done, and takes rounding off a cut of the whole spend.
func (e *Experiment) checkDesign(m *measurement) error {
	const rounding = 1.02
	if -m.change > rounding*m.spend {
		return fault.Invalid("/incremental_spend", `it takes an incremental_spend of %.12g off a spend of only %.12g; if the test added spend, set direction to "more"`,
			math.Abs(m.change), m.spend)
	}
	m.change = max(m.change, -m.spend)
	if e.MeasuredUntil != nil && *e.MeasuredUntil < m.end {
		return fault.Invalid("/measured_until", "its measured_until, %s, is before its end, %s; give the day after the last that the result counts", e.MeasuredUntil, m.end)
	}
	return nil
}

// InForce lists the ROI priors of a model that holds its experiments in its likelihood. priorOf gives a channel's, or an
// empty source if it has none.
func InForce(data *dataset.Data, output Output, warnings fault.Warnings, priorOf func(channel string) (dist.Distribution, Source)) *Result {
	s := subjectOfData(data)
	result := &Result{Model: s.Span, ConfidenceLevel: cmp.Or(output.ConfidenceLevel, defaultConfidenceLevel), Warnings: slices.Clone(warnings)}
	for _, channel := range s.channels {
		if channel.Prior, channel.Source = priorOf(channel.Name); channel.Source != "" {
			result.add(channel)
		}
	}
	return result
}
