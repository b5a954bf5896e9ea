package dataset

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/fault"
)

// This file holds spend against the outcome, and against what it bought.

// checkScale finds money in two units, such as micros or thousands.
func (s *screen) checkScale() {
	// Advertisers spend from a fraction of a percent of their revenue to, at a launch, several times it.
	const mostPerOutcome, leastPerOutcome = 30, 1.0 / 1500
	if s.KPIType != Revenue && !s.HasRevenuePerKPI {
		return
	}
	outcome, kpi, total := s.TotalOutcome(), s.column(s.roles.Columns.KPI), 0.0
	for _, c := range s.paid() {
		spend := c.TotalSpend()
		if total += spend; spend > mostPerOutcome*outcome {
			s.add(Serious, "implausible_scale", s.spendOf(c).pointer(), "column %.60q totals %.4g, which is %.3g times all revenue; "+
				"check that it is not in micros or cents, and that column %.60q is not in thousands", s.spendOf(c).header(), spend, spend/outcome, kpi.header())
		}
	}
	const inStep, fewestCells = 0.98, 12
	price := s.column(s.roles.Columns.RevenuePerKPI)
	isTotal := price != nil && len(s.KPI) >= fewestCells && stat.Correlation(s.RevenuePerKPI, s.KPI, nil) > inStep
	switch {
	case price != nil && (isTotal || total < leastPerOutcome*outcome):
		s.add(Serious, "implausible_scale", price.pointer(), "column %.60q times the KPI makes a revenue of %.4g, which is %.3g times all spend; "+
			"check that it is the value of one unit, and not the period's whole revenue", price.header(), outcome, outcome/total)
	case total < leastPerOutcome*outcome:
		s.add(Serious, "implausible_scale", kpi.pointer(), "column %.60q totals %.4g, which is %.3g times all spend; "+
			"check that spend is not in thousands, or in another currency", kpi.header(), outcome, outcome/total)
	}
}

// odd is the cells of a channel that share some oddity.
type odd struct {
	count, first int
	// These are their shares of its spend and of its exposure.
	spend, exposure float64
}

func (o *odd) take(cell int, spend, exposure float64) {
	if o.count++; o.count == 1 {
		o.first = cell
	}
	o.spend, o.exposure = o.spend+spend, o.exposure+exposure
}

func (o *odd) severity() Severity {
	const matters = 0.05
	if max(o.spend, o.exposure) > matters {
		return Serious
	}
	return Minor
}

// checkCosts holds each cell's spend against its exposure. The effect follows the exposure and the ROI divides it by the
// spend, so any mismatch goes straight into the ROI.
func (s *screen) checkCosts() {
	const farFactor = 8
	for _, c := range s.paid() {
		spendColumn, column := s.spendOf(c), s.exposureOf(c)
		if spendColumn == column {
			continue
		}
		exposure := slices.Clone(c.Exposure[s.Lag*len(s.Geos):])
		if c.Frequency != nil {
			floats.Mul(exposure, c.Frequency[s.Lag*len(s.Geos):])
		}
		prices := floats.DivTo(make([]float64, len(exposure)), c.Spend, exposure)
		usual := ranked(slices.DeleteFunc(positive(prices), func(price float64) bool { return math.IsInf(price, 1) })).quantile(0.5)
		allSpend, allExposure := c.TotalSpend(), floats.Sum(exposure)
		var unseen, free, far odd
		for cell, price := range prices {
			spend, seen := c.Spend[cell]/allSpend, exposure[cell]/cmp.Or(allExposure, 1)
			switch {
			case math.IsInf(price, 1):
				unseen.take(cell, spend, seen)
			case price == 0:
				free.take(cell, spend, seen)
			case price > farFactor*usual, farFactor*price < usual:
				far.take(cell, spend, seen)
			}
		}
		at := func(o odd) string { return s.describe(s.Lag*len(s.Geos) + o.first) }
		if unseen.count > 0 {
			s.add(unseen.severity(), "spend_without_exposure", column.pointer(), "column %.60q is 0 in %d cells that hold %.3g%% of the spend of %.60q, "+
				"first for %s, which lowers its ROI; fill them in, or leave the column out to measure the channel by its spend",
				column.header(), unseen.count, 100*unseen.spend, c.Name, at(unseen))
		}
		if free.count > 0 {
			s.add(free.severity(), "exposure_without_spend", spendColumn.pointer(), "column %.60q is 0 in %d cells that hold %.3g%% of the exposure of %.60q, "+
				"first for %s, which raises its ROI; fill them in, or make what was free an organic channel",
				spendColumn.header(), free.count, 100*free.exposure, c.Name, at(free))
		}
		if code := "cost_outlier"; far.count > 0 {
			if far.severity() == Serious {
				code = "implausible_scale"
			}
			s.add(far.severity(), code, spendColumn.pointer(), "column %.60q over column %.60q is %.3g times its usual value for %s, and far off in %d cells in all; "+
				"check them for a lost decimal mark, or another unit or currency", spendColumn.header(), column.header(), prices[far.first]/usual, at(far), far.count)
		}
	}
}

func (s *screen) checkFrequencies() {
	// Heavy schedules reach a few tens in a week.
	const mostPlausible, mostEver, farFactor = 100, 900, 10
	for _, c := range s.Channels {
		if c.Frequency == nil {
			continue
		}
		column := s.column(s.roles.Channels[c.Position].Frequency)
		usual, usualReach := ranked(positive(c.Frequency)).quantile(0.5), ranked(positive(c.Exposure)).quantile(0.5)
		cell := floats.MaxIdx(c.Frequency)
		switch most := c.Frequency[cell]; {
		case usual > mostEver && usualReach < mostPlausible:
			s.refuse(fault.ImpossibleData, "reach_frequency_swapped", column.pointer(), "the frequency in column %.60q is usually %.4g, and the reach in "+
				"column %.60q %.4g; swap the two", column.header(), usual, s.exposureOf(c).header(), usualReach)
		case most > mostEver, most > mostPlausible && (most > farFactor*usual || usual > usualReach):
			s.add(Serious, "suspect_data", column.pointer(), "column %.60q has a frequency of %g for %s; check that it holds impressions per person reached, "+
				"and is not swapped with reach", column.header(), most, s.describe(cell))
		}
	}
}
