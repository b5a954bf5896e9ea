package dataset

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// This file finds single cells that stand far from the rest of their column.

func (s *screen) checkOutliers() {
	// Against the 90th percentile, Black Friday is up to 5 times as much in sales, and a launch some more in spend.
	const highKPI, farKPI, highMedia, farMedia = 2.5, 8, 5, 10
	kpi := s.column(s.roles.Columns.KPI)
	s.checkAmounts(kpi, s.bySize(s.keptOrZero(s.KPI)), highKPI, farKPI)
	if price := s.column(s.roles.Columns.RevenuePerKPI); price != nil {
		s.checkAmounts(price, s.keptOrZero(s.RevenuePerKPI), highKPI, farKPI)
	}
	for _, c := range s.Channels {
		// Media count in excluded periods too, and exposure before the KPI starts.
		spend, exposure := s.spendOf(c), s.exposureOf(c)
		if spend == nil || spend == exposure || !s.checkAmounts(spend, s.bySize(slices.Clone(c.Spend)), highMedia, farMedia) {
			s.checkAmounts(exposure, s.bySize(slices.Clone(c.Exposure)), highMedia, farMedia)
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

// checkAmounts reports whether a column's largest value stands out. That is Serious if it also weighs in the total.
func (s *screen) checkAmounts(column *Column, values []float64, high, far float64) bool {
	const fewest, fewestIfFar, abovePeak, mistyped, weighs = 10, 3, 5, 100, 0.05
	active := ranked(positive(values))
	cell := floats.MaxIdx(values)
	factor, share := values[cell]/active.quantile(0.9), values[cell]/floats.Norm(values, 1)
	if !(factor > high) || len(active) < fewestIfFar || len(active) < fewest && factor < mistyped {
		return false
	}
	severity := Minor
	if factor > mistyped || factor > far && share > weighs || factor > abovePeak && share > weighs/2 && standsAlone(values, cell) {
		severity = Serious
	}
	at := len(column.Values) - len(values) + cell
	place, pointer := s.locate(column, at)
	s.add(severity, "outlier", pointer, "%s: %.10g is %.3g times the column's high values, and %.2g%% of its total; "+
		"correct it if it is mistyped, and give a real event a control of its own", place, column.Values[at], factor, 100*share)
	return true
}

// standsAlone tells an extra zero from a launch or a peak season, which has other high cells beside it.
func standsAlone(values []float64, cell int) bool {
	const apart = 3
	return values[cell] > apart*floats.Max(slices.Concat(values[:cell], values[cell+1:]))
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
	const fewest, nextToNothing, steady, rare = 12, 0.1, 0.4, 0.02
	geos, kpi := len(s.Geos), s.column(s.roles.Columns.KPI)
	own := make([]float64, len(s.cells)/geos)
	count, first := 0, len(s.KPI)
	for g := 0; g < geos && len(own) >= fewest; g++ {
		for t := range own {
			own[t] = s.KPI[s.cells[t*geos+g]]
		}
		sorted := ranked(own)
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
		"if figures are missing, or the business was shut, list those dates in data.exclude", place, s.KPI[first], count)
}
