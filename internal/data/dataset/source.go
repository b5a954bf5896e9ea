package dataset

import (
	"math"
	"slices"

	"reachmix/internal/data/calendar"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
)

// source is a table whose rows have dates and geos. Once placed on an axis, it gathers a column's rows into cells.
type source struct {
	*table.Table
	time, geo *table.Column

	dates     []calendar.Date
	grain     calendar.Grain
	dateOfRow []int32
	// geos has one name for a table that is not by geo. The geo of a row that is left out is -1.
	geos     []string
	geoOfRow []int32
	// country is the name of the only geo of a national table, if it gives one.
	country string
	// leadOfRow, in a table that repeats its values, is the first row with the same date and geo.
	leadOfRow []int32
	// gaps says how far the rows of a joined table can be relied on. It is nil for the KPI's, which has none.
	gaps *gaps

	axis   *axis
	pieces []piece
	// oneToOne says that each cell has at most one row, and each row one cell.
	oneToOne bool
	// split is a row that lies across a period's edge, or -1.
	split     int
	splitDays calendar.Span
	wanted    map[int][]int32 // the places for reading from a period on
	cancelled error
}

// piece is the days of a row that fall in one cell: period*len(source.geos) + geo.
type piece struct{ row, cell, days int32 }

// newSource reads the dates and geos. Amounts shows which rows are totals; before are periods that the table continues.
func newSource(t *table.Table, time, geo, amounts *table.Column, before []calendar.Date) (*source, error) {
	s := &source{Table: t, time: time, geo: geo, split: -1, wanted: map[int][]int32{}}
	if time != nil {
		time.DropTotals(amounts)
		s.dates, s.dateOfRow = time.Dates(before)
	}
	if t.Rows == 0 {
		t.Fault(t.Pointer(), "the table has a header but no rows; add a row for each geo and period")
	}
	s.readGeos()
	if err := s.refusal(); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *source) readGeos() {
	s.geos = []string{nationalGeo}
	if s.geo == nil {
		s.geoOfRow = make([]int32, s.Rows)
		return
	}
	var names []string
	names, s.geoOfRow = s.geo.Labels()
	for row, geo := range s.geoOfRow {
		if geo < 0 {
			s.geo.Fault(row, "the geo is empty; name it in every row")
		}
	}
	s.geos = slices.SortedFunc(slices.Values(names), compareNaturally)
	ranks := make([]int32, len(names))
	for i, name := range names {
		rank, _ := slices.BinarySearchFunc(s.geos, name, compareNaturally)
		ranks[i] = int32(rank)
	}
	table.Renumber(s.geoOfRow, ranks)
}

// setGrain takes the grain from the dates, and from the header whether they end their periods.
func (s *source) setGrain(grain calendar.Grain) {
	grain.Ends = grain.Days > 1 && (grain.Ends || s.time.NamesEnds())
	s.grain = grain
}

// days is the whole stretch that the rows cover.
func (s *source) days() calendar.Span {
	return calendar.Span{Start: s.grain.Span(s.dates[0]).Start, End: s.grain.Span(s.dates[len(s.dates)-1]).End}
}

// refusal is the faults found so far, or the error that ended the reading.
func (s *source) refusal() error {
	if s.cancelled == nil {
		s.cancelled = s.Check()
	}
	if s.cancelled != nil {
		return s.cancelled
	}
	return s.Refusal(fault.InvalidRequest)
}

func (s *source) counts(row int) bool {
	return s.geoOfRow[row] >= 0 && (s.leadOfRow == nil || int(s.leadOfRow[row]) == row)
}

// placeOnOwn places a table whose dates are the last periods of the axis.
func (s *source) placeOnOwn(a *axis) {
	s.axis, s.pieces = a, make([]piece, 0, s.Rows)
	offset := int32(len(a.times) - len(s.dates))
	for row, date := range s.dateOfRow {
		if s.counts(row) {
			s.pieces = append(s.pieces, piece{row: int32(row), cell: (offset+date)*int32(len(s.geos)) + s.geoOfRow[row], days: 1})
		}
	}
	s.oneToOne = len(s.pieces) == len(s.dates)*len(s.geos)
}

// place cuts each row's days at the edges of the periods.
func (s *source) place(a *axis, daysOfRow func(row int) calendar.Span) {
	s.axis, s.pieces = a, make([]piece, 0, s.Rows)
	spans, period := a.spans(), 0
	for row := range s.Rows {
		if !s.counts(row) {
			continue
		}
		days := daysOfRow(row)
		if period == len(spans) || spans[period].Start > days.Start || spans[period].End <= days.Start {
			period = firstOverlap(spans, days.Start)
		}
		for next := period; next < len(spans) && spans[next].Start < days.End; next++ {
			shared := days.Overlap(spans[next])
			if shared < days.Days() && s.split < 0 && next >= a.lag {
				s.split, s.splitDays = row, days
			}
			s.pieces = append(s.pieces, piece{row: int32(row), cell: int32(next*len(s.geos)) + s.geoOfRow[row], days: int32(shared)})
		}
		if len(s.pieces) > table.MaxRows {
			s.Fault(s.Pointer(), "its rows cover over %d periods between them; give fewer or shorter ranges", table.MaxRows)
			return
		}
	}
}

// placeByDate is place for rows that each stand for their date's period.
func (s *source) placeByDate(a *axis) {
	spans := make([]calendar.Span, len(s.dates))
	for i, date := range s.dates {
		spans[i] = s.grain.Span(date)
	}
	s.place(a, func(row int) calendar.Span { return spans[s.dateOfRow[row]] })
}

// forbidSplit refuses to sum rows that lie across the edge of a period.
func (s *source) forbidSplit(column *table.Column) {
	if s.split < 0 {
		return
	}
	advice := "export the table by day"
	if s.grain.Length() > s.axis.grain.Length() {
		advice += ", or set data.period to month"
	} else if s.grain.Days == s.axis.grain.Days {
		advice += `, or match data.week_start to it, or, if its dates end their weeks, call their column "Week ending"`
	}
	period := s.axis.span(min(firstOverlap(s.axis.spans(), s.splitDays.Start), len(s.axis.times)-1))
	column.Fault(s.split, "the row stands for %v, and cannot be split among periods such as %v; %s", s.splitDays, period, advice)
	s.split = -1
}

// places gives Numbers the rows that count from a period on.
func (s *source) places(from int) []int32 {
	if s.wanted[from] == nil {
		places := slices.Repeat([]int32{-1}, s.Rows)
		for _, p := range s.pieces {
			if int(p.cell) >= from*len(s.geos) {
				places[p.row] = p.row
			}
		}
		for row, lead := range s.leadOfRow {
			if places[lead] >= 0 {
				places[row] = int32(row)
			}
		}
		s.wanted[from] = places
	}
	return s.wanted[from]
}

// numbers reads a column by row, from a period on, with NaN for an empty cell and for a row that does not count.
func (s *source) numbers(column *table.Column, from int) []float64 {
	values := make([]float64, s.Rows)
	if s.cancelled == nil {
		s.cancelled = s.Check()
	}
	if column == s.time || column == s.geo {
		s.ColumnFault(column.Name, "names the periods or geos, so it cannot be a number too; copy it under another name")
		return values
	}
	if s.cancelled != nil || s.Full() {
		return values
	}
	column.Quantities(values, s.places(from))
	for row, value := range values {
		if math.Abs(value) > maxMagnitude {
			column.Fault(row, "%g is past the limit of ±%g; check the cell, or use a larger unit", value, maxMagnitude)
		}
	}
	s.agree(column, values)
	return values
}

// agree moves a value that several rows repeat to the first of them.
func (s *source) agree(column *table.Column, values []float64) {
	for row, lead := range s.leadOfRow {
		switch {
		case math.IsNaN(values[lead]):
			values[lead] = values[row]
		case values[row] != values[lead] && !math.IsNaN(values[row]):
			column.Fault(row, "%.40q differs from row %d, which has the same date; repeat the one value for all channels on each row, "+
				"or give it in a table of its own", column.Text(row), s.RowNumber(int(lead)))
		}
	}
}

// forbidEmpty refuses the empty cells from a period on.
func (s *source) forbidEmpty(column *table.Column, values []float64, from int) {
	var known []bool
	for _, p := range s.pieces {
		if math.IsNaN(values[p.row]) && int(p.cell) >= from*len(s.geos) {
			if known == nil {
				known = column.Known()
			}
			if !known[p.row] { // or it is no number, which is a fault already
				column.Fault(int(p.row), "the cell is empty; give its value, or 0 if there was none")
			}
		}
	}
}

// origin tells where the cells of a column came from, but for its header.
func (s *source) origin() origin {
	o := origin{pointer: s.Pointer(), inJSON: s.InJSON()}
	if s.oneToOne {
		o.rows = make([]int32, len(s.axis.times)*len(s.geos))
		for _, p := range s.pieces {
			o.rows[p.cell] = int32(s.RowNumber(int(p.row)))
		}
	}
	return o
}
