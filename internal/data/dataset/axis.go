package dataset

import (
	"fmt"
	"slices"
	"sort"
	"strings"
	"time"

	"reachmix/internal/data/calendar"
	"reachmix/internal/fault"
)

// axis is the geos and periods that every table is brought to.
type axis struct {
	geos []string
	// country is what the KPI's table calls the one geo of a national model.
	country string
	times   []calendar.Date
	// lag counts the periods before the first KPI.
	lag   int
	grain calendar.Grain
}

func (a *axis) span(period int) calendar.Span { return a.grain.Span(a.times[period]) }

// from is the days from a period to the end.
func (a *axis) from(period int) calendar.Span {
	return calendar.Span{Start: a.span(period).Start, End: a.span(len(a.times) - 1).End}
}

func (a *axis) spans() []calendar.Span {
	spans := make([]calendar.Span, len(a.times))
	for period := range spans {
		spans[period] = a.span(period)
	}
	return spans
}

// firstOverlap is the first of some sorted spans that ends after a day.
func firstOverlap(spans []calendar.Span, day calendar.Date) int {
	return sort.Search(len(spans), func(i int) bool { return spans[i].End > day })
}

func describeCell(geos []string, times []calendar.Date, cell int) string {
	date := times[cell/len(geos)]
	if len(geos) == 1 {
		return date.String()
	}
	return fmt.Sprintf("%.60q on %v", geos[cell%len(geos)], date)
}

// reachBack adds the whole periods from a day on, within a year of the first KPI, for their media to carry over.
func (a *axis) reachBack(day calendar.Date) {
	day = max(day, a.span(a.lag).Start.AddMonths(-12))
	var earlier []calendar.Date
	for back := 1; a.grain.Span(a.grain.Add(a.times[0], -back)).Start >= day; back++ {
		earlier = append(earlier, a.grain.Add(a.times[0], -back))
	}
	slices.Reverse(earlier)
	a.times, a.lag = append(earlier, a.times...), a.lag+len(earlier)
}

// wholePeriods dates by their first days the periods of a grain, from the one that starts on first, that end in time.
func wholePeriods(grain calendar.Grain, first, end calendar.Date) (times []calendar.Date) {
	for start := first; grain.Add(start, 1) <= end; start = grain.Add(start, 1) {
		times = append(times, start)
	}
	return times
}

// wantedGrain reads period and week_start. The grain is zero if the KPI's own is to be kept.
func (in *Input) wantedGrain() (grain calendar.Grain, weekStart time.Weekday, err error) {
	weekStart = time.Monday
	if in.WeekStart != "" {
		for weekStart = time.Sunday; !strings.EqualFold(weekStart.String(), in.WeekStart); weekStart++ {
			if weekStart == time.Saturday {
				return grain, 0, fault.Invalid("/data/week_start", "data.week_start is %.40q; it must be a day of the week, such as sunday", in.WeekStart)
			}
		}
	}
	switch {
	case in.Period == "month" && in.WeekStart != "":
		err = fault.Invalid("/data/week_start", "data.week_start has no meaning for the period month; leave one of them out")
	case in.Period == "month":
		grain = calendar.Monthly
	case in.Period == "week", in.WeekStart != "":
		grain = calendar.Weekly
	}
	return grain, weekStart, err
}

// axisOf chooses the periods for the KPI's table, whose first KPI is on dates[first].
func (r *reader) axisOf(s *source, first int) (*axis, error) {
	wanted, weekStart, err := r.input.wantedGrain()
	if err != nil {
		return nil, err
	}
	own := &axis{geos: s.geos, country: s.country, times: s.dates, lag: first, grain: s.grain}
	if wanted == calendar.Weekly && s.grain.Days == wanted.Days && r.input.WeekStart != "" {
		day := s.dates[0].Weekday()
		if own.grain.Ends = day != weekStart; own.grain.Ends && (day+1)%7 != weekStart {
			return nil, fault.Invalid("/data/week_start", "%s: the weeks in column %.60q are dated on a %v, which neither starts nor ends a week "+
				"from %v; correct week_start, or leave it out", s.Name(), s.time.Name, day, weekStart)
		}
		s.grain = own.grain
	}
	if wanted.Length() == 0 || wanted.Length() == s.grain.Length() {
		return own, nil
	}
	if s.grain != calendar.Daily {
		return nil, fault.Invalid("/data/period", "%s: its rows stand for %.0f days each, which cannot be summed into a %s; "+
			"leave period out, or send daily rows", s.Name(), s.grain.Length(), periodName(wanted))
	}
	days, start := own.from(first), s.dates[0].OnOrAfter(weekStart)
	if wanted == calendar.Monthly {
		start = wanted.Span(s.dates[0] - 1).End
	}
	a := &axis{geos: s.geos, country: s.country, times: wholePeriods(wanted, start, days.End), grain: wanted}
	if a.lag, _ = slices.BinarySearch(a.times, days.Start); len(a.times)-a.lag < 2 {
		return nil, fault.Invalid("/data/period", "%s: the KPI runs from %v, which holds fewer than 2 whole periods of a %s; "+
			"send more rows, or leave period out", s.Name(), days, periodName(wanted))
	}
	kept := a.from(a.lag)
	warnOfUnfinished(&r.warnings, calendar.Span{Start: days.Start, End: kept.Start}, wanted)
	warnOfUnfinished(&r.warnings, calendar.Span{Start: kept.End, End: days.End}, wanted)
	return a, nil
}

func warnOfUnfinished(warnings *fault.Warnings, days calendar.Span, grain calendar.Grain) {
	if days.Days() > 0 {
		warnings.Add("unfinished_period", "the rows of %v are left out, because they are not a whole %s", days, periodName(grain))
	}
}

func periodName(grain calendar.Grain) string {
	switch grain.Length() {
	case calendar.Daily.Length():
		return "day"
	case calendar.Weekly.Length():
		return "week"
	case calendar.Monthly.Length():
		return "month"
	}
	return "period"
}

// excluded lists the periods that share a day with any of some ranges.
func (a *axis) excluded(ranges []DateRange) ([]calendar.Date, error) {
	spans, marks := a.spans()[a.lag:], make([]bool, len(a.times)-a.lag)
	for i, dates := range ranges {
		pointer, days := fault.Pointer("data", "exclude", i), calendar.Daily.Span(dates.Start)
		if dates.End != nil {
			days.End = *dates.End + 1
		}
		if days.Days() <= 0 {
			return nil, fault.Invalid(pointer+"/end", "data.exclude[%d] ends on %v, before it starts on %v; swap the two", i, *dates.End, dates.Start)
		}
		if days.Overlap(a.from(a.lag)) == 0 {
			return nil, fault.Invalid(pointer, "data.exclude[%d] is %v, but the KPI runs from %v; correct the dates", i, days, a.from(a.lag))
		}
		for period := firstOverlap(spans, days.Start); period < len(spans) && spans[period].Start < days.End; period++ {
			marks[period] = true
		}
	}
	var times []calendar.Date
	for period, marked := range marks {
		if marked {
			times = append(times, a.times[a.lag+period])
		}
	}
	if left := len(marks) - len(times); len(times) > 0 && left < 2 {
		return nil, fault.Invalid("/data/exclude", "data.exclude leaves %d of the %d periods; a model needs at least 2", left, len(marks))
	}
	return times, nil
}
