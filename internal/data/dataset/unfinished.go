package dataset

import (
	"fmt"
	"math"
	"slices"

	"reachmix/internal/data/calendar"
)

// WithoutUnfinished is the data as Screen returns them: itself, if no period at the end looks unfinished. Draws of such
// a fit come back with the table as it was sent, so what this leaves out of a table must stay the same in later releases.
func (d *Data) WithoutUnfinished() *Data {
	finished, _ := d.withoutUnfinished()
	return finished
}

// withoutUnfinished excludes the last periods if their KPI is far below any near them. An export made on a Tuesday
// ends in a week of two days, and a fit explains that fall by the media.
func (d *Data) withoutUnfinished() (*Data, Findings) {
	totals := d.byPeriod(d.KPI)
	end := len(totals) - unfinishedAtEnd(totals, d.PeriodsPerYear(), surelyUnfinished)
	finished := d.Without(d.Times[end:])
	if finished == d {
		return d, nil
	}
	var found Findings
	kpi := d.column(d.roles.Columns.KPI)
	found.tell("trailing_zero_kpi", kpi.pointer(), "column %.60q falls from %.10g to %.10g on %v: that looks unfinished, so %v is left out of the fit, "+
		"while its media still count; delete those rows, or send data.exclude as [] if the figures are whole",
		kpi.header(), totals[end-1], totals[end], d.Times[end], calendar.Span{Start: d.Times[end], End: d.Times[len(d.Times)-1] + 1})
	return finished, found
}

// Without also excludes some of its periods. It is the data itself if that would change nothing or leave too little, or if
// the request said to keep every period.
func (d *Data) Without(periods []calendar.Date) *Data {
	if d.keepsAll || len(periods) == 0 {
		return d
	}
	columns, roles := d.Columns()
	roles.Excluded = slices.Compact(slices.Sorted(slices.Values(slices.Concat(roles.Excluded, periods))))
	if len(roles.Excluded) == len(d.roles.Excluded) || len(d.Times)-len(roles.Excluded) < 2 {
		return d
	}
	fewer, err := FromColumns(columns, roles)
	if err != nil {
		panic(err) // only Excluded has changed, by periods of Times
	}
	fewer.Warnings = d.Warnings
	return fewer
}

// checkFirstPeriod only tells, as a launch starts low too, and so do sales whose carry-over is still building up.
func (s *screen) checkFirstPeriod() {
	totals := s.byPeriod(s.KPI)
	slices.Reverse(totals)
	if kpi := s.column(s.roles.Columns.KPI); s.cells[0] == 0 && unfinishedAtEnd(totals, s.PeriodsPerYear(), surelyUnfinished) == 1 {
		s.tell("low_first_period", kpi.pointer(), "column %.60q is %.10g on %v, far below the periods after it; if that is not a whole period, list it in data.exclude",
			kpi.header(), totals[len(totals)-1], s.Times[0])
	}
}

// checkLastPeriod warns of a fall at the end that is too small, or in too few geos, to be left out unasked.
func (s *screen) checkLastPeriod() {
	const weighs = 0.05 // of all geos' KPI
	geos, kpi := len(s.Geos), s.column(s.roles.Columns.KPI)
	end := s.cells[len(s.cells)-1]/geos + 1
	low := func(totals []float64, limits fallLimits, where string) bool {
		count := unfinishedAtEnd(totals, s.PeriodsPerYear(), limits)
		if count > 0 {
			s.add(Serious, "low_last_period", kpi.pointer(), "column %.60q falls from %.10g to %.10g%s on %v, below any period near it; "+
				"if its figures are not all in, list it in data.exclude", kpi.header(), totals[end-count-1], totals[end-count], where, s.Times[end-count])
		}
		return count > 0
	}
	if s.keepsAll || low(s.byPeriod(s.KPI)[:end], perhapsUnfinished, "") || s.National() {
		return
	}
	own := make([]float64, end)
	for g, name := range s.Geos {
		for t := range own {
			own[t] = s.KPI[t*geos+g]
		}
		if s.size[g] > weighs*float64(geos) {
			low(own, surelyUnfinished, fmt.Sprintf(" for %.60q", name))
		}
	}
}

// fallLimits are shares of the usual KPI and of the lowest nearby, and a number of deviations of its changes.
type fallLimits struct{ ofUsual, ofLowest, deviations float64 }

var surelyUnfinished, perhapsUnfinished = fallLimits{0.7, 0.8, 4}, fallLimits{0.82, 0.88, 4}

// unfinishedAtEnd counts any zeros at the end, and one more period if it is far below the usual and below all of the last
// quarter or so, unless the same fall came a year before.
func unfinishedAtEnd(totals []float64, year int, limits fallLimits) int {
	const fewestBefore = 8
	end := len(totals)
	for end > 0 && totals[end-1] == 0 {
		end--
	}
	window := max(12, year/4)
	if end < fewestBefore || 3*end < 2*len(totals) || slices.Min(totals[max(0, end-window):end]) <= 0 {
		return 0
	}
	before := totals[max(0, end-1-window) : end-1]
	fall := func(t int) float64 { return totals[t] / ranked(totals[t-4:t]).quantile(0.5) }
	steps := make([]float64, len(before)-1)
	for i := range steps {
		steps[i] = math.Abs(math.Log(before[i+1] / before[i]))
	}
	const sdPerMedian = 1.48
	now := fall(end - 1)
	unfinished := now < limits.ofUsual && totals[end-1] < limits.ofLowest*slices.Min(before) && -math.Log(now) > limits.deviations*sdPerMedian*ranked(steps).quantile(0.5)
	for t := end - 2 - year; t <= end-year && year > 1; t++ {
		unfinished = unfinished && !(t >= 4 && fall(t) < now/limits.ofLowest)
	}
	if unfinished {
		end--
	}
	return len(totals) - end
}
