package dataset

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// This file finds cells that stand far from the rest of their column.

// peakLimits are multiples of a column's high values. A cell is told of from high, and is Serious from far if it weighs in the
// total. From lone it is so if it is also apart times any other cell.
type peakLimits struct{ high, far, lone, apart float64 }

// Black Friday is up to 5 times the high values in sales, and a launch some more in spend. Sound media hardly ever have one
// cell of twice any other, while an extra zero in a burst makes one.
var kpiPeaks, mediaPeaks = peakLimits{high: 2.5, far: 8, lone: 5, apart: 3}, peakLimits{high: 5, far: 10, lone: 2, apart: 2}

func (s *screen) checkOutliers() {
	kpi := s.column(s.roles.Columns.KPI)
	s.checkAmounts(kpi, s.bySize(s.keptOrZero(s.KPI)), kpiPeaks)
	if price := s.column(s.roles.Columns.RevenuePerKPI); price != nil {
		s.checkAmounts(price, s.keptOrZero(s.RevenuePerKPI), kpiPeaks)
	}
	for _, c := range s.Channels {
		// Media count in excluded periods too, and exposure before the KPI starts.
		spend, exposure := s.spendOf(c), s.exposureOf(c)
		if spend == nil || spend == exposure || !s.checkAmounts(spend, s.bySize(slices.Clone(c.Spend)), mediaPeaks) {
			s.checkAmounts(exposure, s.bySize(slices.Clone(c.Exposure)), mediaPeaks)
		}
	}
	for _, series := range s.covariates() {
		s.checkLevels(s.column(series.Name), s.kept(series.Values))
	}
}

func (s *screen) keptOrZero(values []float64) []float64 {
	kept := make([]float64, len(values))
	for _, cell := range s.cells {
		kept[cell] = values[cell]
	}
	return kept
}

// checkAmounts reports whether a column's largest value stands out.
func (s *screen) checkAmounts(column *Column, values []float64, limits peakLimits) bool {
	const fewest, fewestIfFar, mistyped, weighs = 10, 3, 100, 0.05
	active := ranked(positive(values))
	cell := floats.MaxIdx(values)
	factor, share := values[cell]/active.quantile(0.9), values[cell]/floats.Norm(values, 1)
	if len(active) < fewestIfFar || len(active) < fewest && !(factor > mistyped) {
		return false
	}
	severity := Minor
	if factor > mistyped || factor > limits.far && share > weighs || factor > limits.lone && s.standsAlone(values, cell, limits.apart) {
		severity = Serious
	} else if !(factor > limits.high) {
		return false
	}
	at := len(column.Values) - len(values) + cell
	place, pointer := s.locate(column, at)
	s.add(severity, "outlier", pointer, "%s: %.10g is %.3g times the column's high values, and %.2g%% of its total; "+
		"correct it if it is mistyped, and give a real event a control of its own", place, column.Values[at], factor, 100*share)
	return true
}

// standsAlone tells an extra zero from a launch or a peak season, which has other high cells beside it. It must also hold enough
// of the column's variance to pull a fit.
func (s *screen) standsAlone(values []float64, cell int, apart float64) bool {
	const overNeighbours, pulls = 4, 0.1
	for _, beside := range []int{cell - len(s.Geos), cell + len(s.Geos)} {
		if beside >= 0 && beside < len(values) && values[cell] < overNeighbours*values[beside] {
			return false
		}
	}
	mean, variance := stat.PopMeanVariance(values, nil)
	return values[cell] > apart*floats.Max(slices.Concat(values[:cell], values[cell+1:])) &&
		values[cell]-mean > math.Sqrt(pulls*variance*float64(len(values)))
}

// checkLevels is for a control, which may have any sign and any level. Its scaling would flatten all the other values.
func (s *screen) checkLevels(column *Column, kept []float64) {
	const fewest, far = 20, 20
	sorted := ranked(kept)
	low, middle, high := sorted.quantile(0.1), sorted.quantile(0.5), sorted.quantile(0.9)
	i := floats.MaxIdx(kept)
	if lowest := floats.MinIdx(kept); middle-kept[lowest] > kept[i]-middle {
		i = lowest
	}
	// A column that is mostly one value marks events, which stand out by design.
	if len(kept) >= fewest && low < middle && middle < high && math.Abs(kept[i]-middle) > far*(high-low) {
		place, pointer := s.locate(column, len(column.Values)-len(s.KPI)+s.cells[i])
		s.add(Serious, "outlier", pointer, "%s: %.10g is far from the column's usual %.4g to %.4g, so its other values hardly count; "+
			"correct it if it is mistyped, or stands for a missing value", place, kept[i], low, high)
	}
}

// checkGaps finds a KPI that falls to next to nothing in a geo where it is otherwise never low: a gap in the tracking.
func (s *screen) checkGaps() {
	const fewest, nextToNothing, steady, rare, fewStops = 12, 0.1, 0.4, 0.02, 4
	geos, kpi := len(s.Geos), s.column(s.roles.Columns.KPI)
	own := make([]float64, len(s.cells)/geos)
	count, first := 0, len(s.KPI)
	for g := 0; g < geos && len(own) >= fewest; g++ {
		for t := range own {
			own[t] = s.KPI[s.cells[t*geos+g]]
		}
		sorted := ranked(own)
		if running := positive(own); len(running) >= fewest && startsAndStops(own) <= fewStops {
			sorted = ranked(running) // however long the gaps are
		}
		low := sorted.quantile(0.2)
		for t, value := range own {
			if low > steady*sorted.quantile(0.5) && value < nextToNothing*low {
				count, first = count+1, min(first, s.cells[t*geos+g])
			}
		}
	}
	if count == 0 {
		return
	}
	severity := Serious
	if s.IntervalDays() == 1 && float64(count) < rare*float64(len(s.cells)) { // holidays on which the shop is shut
		severity = Minor
	}
	place, pointer := s.locate(kpi, len(kpi.Values)-len(s.KPI)+first)
	s.add(severity, "kpi_gap", pointer, "%s: the KPI falls to %.6g, and is next to nothing in %d cells in all; "+
		`if figures are missing, or the business was shut, list those dates in data.exclude, as in [{"start": "%v"}]`,
		place, s.KPI[first], count, s.Times[first/geos])
}

// startsAndStops counts the changes between 0 and more. Sparse sales have many, and a gap has two.
func startsAndStops(values []float64) (count int) {
	for t := 1; t < len(values); t++ {
		if (values[t] > 0) != (values[t-1] > 0) {
			count++
		}
	}
	return count
}

// checkUnits finds a stretch of periods in another unit, as when two exports are pasted together.
func (s *screen) checkUnits() {
	// Sales may be in cents. Media may well run at a hundredth for a while, so only thousands can be told.
	const kpiStep, mediaStep = 50, 300
	s.checkStretch(s.column(s.roles.Columns.KPI), s.keptOrZero(s.KPI), kpiStep)
	for _, c := range s.Channels {
		spend, exposure := s.spendOf(c), s.exposureOf(c)
		if spend == nil || spend == exposure || !s.checkStretch(spend, c.Spend, mediaStep) {
			s.checkStretch(exposure, c.Exposure[s.Lag*len(s.Geos):], mediaStep)
		}
	}
}

// checkStretch splits a column's periods at the widest gap between their values, and reports whether those above it are one run.
func (s *screen) checkStretch(column *Column, values []float64, step float64) bool {
	const leastGap, fewestHigh, fewestLow = 15, 2, 6
	totals := s.byPeriod(values)
	sorted := ranking(slices.Sorted(slices.Values(positive(totals))))
	split, gap := 0, float64(leastGap)
	for i := fewestLow; i <= len(sorted)-fewestHigh; i++ {
		if sorted[i] > gap*sorted[i-1] {
			split, gap = i, sorted[i]/sorted[i-1]
		}
	}
	factor := sorted[split:].quantile(0.5) / sorted[:split].quantile(0.5)
	if !(factor > step) {
		return false
	}
	high := func(total float64) bool { return total >= sorted[split] }
	first, last := slices.IndexFunc(totals, high), len(totals)-1
	for !high(totals[last]) {
		last--
	}
	if len(positive(totals[first:last+1])) > len(sorted)-split {
		return false
	}
	s.add(Serious, "implausible_scale", column.pointer(), "column %.60q is about %.0f times as high from %v to %v as in its other periods; "+
		"if the unit changes there, put the whole column in one", column.header(), factor, s.Times[first], s.Times[last])
	return true
}
