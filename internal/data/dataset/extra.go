package dataset

import (
	"math"
	"slices"

	"reachmix/internal/data/calendar"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
)

// extra is a wide table that is joined to the KPI's by time, by geo, or by both.
type extra struct {
	Extra
	*source
	table          *table.Table
	at             string
	time, end, geo *table.Column
	used           bool
}

// gaps says what a day without a row means in an extra table.
type gaps struct {
	// ranges says that rows have a first and a last day, and even that the table has a row for each of its periods.
	ranges, even bool
}

func (r *reader) openExtras() error {
	in := r.input
	entries := make([]*Joined, len(in.Extra))
	for i := range entries {
		entries[i] = &in.Extra[i].Joined
	}
	pairs, err := in.pair("extra", entries, in.extraParts)
	if err != nil {
		return err
	}
	for _, p := range pairs {
		e := &extra{at: p.from.At}
		if p.entry >= 0 {
			e.Extra = in.Extra[p.entry]
		}
		if p.borrowed && p.from.Options.Sheet == "" {
			p.from.Inline, p.from.Content = table.Inline{}, nil // for the reader to ask for its table
		}
		names := e.Columns
		p.from.Expected = slices.Concat(in.columnNames(), []string{names.Time, names.End, names.Geo}, names.Controls, names.Treatments)
		if e.table, err = r.read(p.from); err != nil {
			return err
		}
		if e.time, e.geo = r.findAxes(e.table, names.Time, names.Geo, e.at); e.time == nil && e.geo == nil {
			e.table.Need(in.Columns.withDefaults().Time, e.at+"/columns/time")
		}
		if names.End != "" {
			e.end = e.table.Need(names.End, e.at+"/columns/end")
		}
		r.extras = append(r.extras, e)
	}
	return nil
}

// findOwnRoles adds the controls and treatments that the table's entry names. If no role at all names a column of it,
// it was sent for its controls.
func (r *reader) findOwnRoles(e *extra) {
	need := func(names []string, field string) (columns []found) {
		for i, name := range names {
			column := e.table.Need(name, e.at+fault.Pointer("columns", field, i))
			if e.used = true; !r.found.isCovariate(column) { // columns.controls may name it too
				columns = append(columns, found{Column: column, name: name, extra: e, factor: 1})
			}
		}
		return columns
	}
	r.found.controls = append(r.found.controls, need(e.Columns.Controls, "controls")...)
	r.found.treatments = append(r.found.treatments, need(e.Columns.Treatments, "non_media_treatments")...)
	if e.used {
		return
	}
	const mostControls = 100
	var names []string
	for _, column := range e.table.Columns {
		if kind := column.Type(); column.Name != "" && column != e.time && column != e.geo && kind != table.EmptyType && kind != table.DateType {
			names = append(names, column.Name)
		}
	}
	if len(names) == 0 || len(names) > mostControls {
		e.table.Fault(e.at, "no role names a column of this table; name some of %s in columns.controls", table.List(e.table.Header()))
		return
	}
	r.found.controls = append(r.found.controls, need(names, "controls")...)
	r.warnings.Add("assumed_controls", "no role names a column of %s, so %s are taken as controls", e.table.Name(), table.List(names))
}

func (e *extra) placeOn(a *axis) (err error) {
	if e.source, err = newSource(e.table, e.time, e.geo, nil, nil); err != nil {
		return err
	}
	s := e.source
	if err := s.matchGeos(a, e.Geos, e.at); err != nil {
		return err
	}
	s.gaps = &gaps{ranges: e.end != nil}
	switch {
	case e.time == nil:
		s.place(a, func(int) calendar.Span { return a.from(0) })
	case e.end != nil:
		e.placeRanges(a)
	default:
		s.setGrain(e.grainOn(a))
		s.placeByDate(a)
	}
	return s.refusal()
}

// grainOn takes evenly spaced dates at their word. Those of a list of events are days, unless each is a period's own.
func (e *extra) grainOn(a *axis) calendar.Grain {
	const fewestEven, longestPeriod = 3, 92
	s := e.source
	own := calendar.GrainOf(s.dates)
	s.gaps.even = len(s.dates) >= fewestEven && calendar.FirstUneven(s.dates) < 0 && own.Length() <= longestPeriod
	switch onAxis := s.datesAreOn(a); {
	case onAxis && (!s.gaps.even || own.Length() == a.grain.Length() || own.Months == 0 && a.grain.Days > 1):
		return a.grain
	case s.gaps.even:
		return own
	case len(s.dates) > 4*fewestEven && float64(calendar.UsualGap(s.dates)) < 1.1*calendar.SparseGrainOf(s.dates).Length():
		return calendar.SparseGrainOf(s.dates) // a series that lacks a row or two
	}
	return calendar.Daily
}

func (e *extra) placeRanges(a *axis) {
	s := e.source
	ends, endOfRow := e.end.Dates(nil)
	if s.refusal() != nil {
		return
	}
	s.place(a, func(row int) calendar.Span {
		days := calendar.Span{Start: s.dates[s.dateOfRow[row]], End: ends[endOfRow[row]] + 1}
		if days.Days() <= 0 {
			e.end.Fault(row, "%v is before the row's first day, %v; swap the two", days.End-1, days.Start)
		}
		return days
	})
}

// meanZero reports whether a column of numbers only marks some days, so that the others are 0: it is all ones, or a list
// of ranges with a share each, such as a discount. A price or a temperature is not 0 where it is missing.
func (g *gaps) meanZero(values []float64) bool {
	return slices.ContainsFunc(values, func(value float64) bool { return value > 0 }) &&
		!slices.ContainsFunc(values, func(value float64) bool { return value > 1 || value < 0 || value < 1 && !g.ranges })
}

// shareOfDays averages over all of each period's days, with 0 for those that have no value.
func (s *source) shareOfDays(values []float64, from int) []float64 {
	tallies, spans := s.tallies(values, averaged, from), s.axis.spans()[from:]
	cells := make([]float64, len(tallies))
	for i := range tallies {
		cells[i] = min(1, tallies[i].value()/float64(spans[i/len(s.geos)].Days())) // an event may be listed twice
	}
	return s.toAllGeos(cells)
}

// forbidGaps refuses a period that the rows cover twice, or too little of. A mean needs half of its days, as a series may
// skip weekends, and a sum needs all.
func (s *source) forbidGaps(column *table.Column, values []float64, how rule) {
	a := s.axis
	if how != averaged && len(s.geos) < len(a.geos) {
		s.ColumnFault(column.Name, "is not by geo, but the KPI is; give the table a column of geos")
		return
	}
	spans := a.spans()[a.lag:]
	for i, t := range s.tallies(values, how, a.lag) {
		days := spans[i/len(s.geos)].Days()
		if t.days > days {
			s.ColumnFault(column.Name, "has several values for the same days of %s; keep one row for each, "+
				"or, if they are regions, model those with columns.geo in both tables", describeCell(s.geos, a.times[a.lag:], i))
			return
		}
		if 2*t.days < days || how != averaged && t.days < days {
			s.ColumnFault(column.Name, "has a value for %d of the %d days of %s, and must cover the KPI's periods, %v; "+
				"add the missing rows, with 0 where there was none", t.days, days, describeCell(s.geos, a.times[a.lag:], i), a.from(a.lag))
			return
		}
	}
}

// forbidShortCalendar refuses a table that lists every period, with or without an event, but stops before the KPI does.
func (s *source) forbidShortCalendar(column *table.Column, levelOfRow []int32) {
	if !s.gaps.even {
		return
	}
	days, needed := s.days(), s.axis.from(s.axis.lag)
	listsAll := slices.Contains(levelOfRow, -1) || 2*days.Overlap(needed) > needed.Days()
	if slack := int(math.Ceil(s.axis.grain.Length()/2)) - 1; listsAll && days.Overlap(needed) < needed.Days()-2*slack {
		s.ColumnFault(column.Name, "runs from %v, but the KPI from %v; add the missing rows, with an empty cell where there was no event",
			days, needed)
	}
}
