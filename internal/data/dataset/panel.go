package dataset

import (
	"math"
	"slices"

	"reachmix/internal/data/calendar"
	"reachmix/internal/data/table"
)

// This file holds the KPI's table, and a draft's, to a whole panel: every geo has a row for each of evenly spaced dates.

// repeats is what several rows of one date and geo may mean.
type repeats int

const (
	noRepeats     repeats = iota
	sameValues            // a long table, with the KPI on each channel's row
	partsOfPeriod         // orders or hours, to be summed
)

func (s *source) ownCell(row int) int {
	return int(s.dateOfRow[row])*len(s.geos) + int(s.geoOfRow[row])
}

func (s *source) checkPanel(allowed repeats) error {
	if len(s.geos) == 1 {
		s.geos, s.country = []string{nationalGeo}, s.geos[0]
	}
	leads := s.leads()
	if leads == nil || allowed == noRepeats && s.Rows > len(s.dates)*len(s.geos) {
		s.listMisplaced(allowed)
		return s.refusal()
	}
	if allowed == sameValues {
		s.leadOfRow = leads
	}
	if at := calendar.FirstUneven(s.dates); at >= 0 {
		s.Fault(s.Pointer(), "the periods in column %q are uneven: %v comes %d days after %v, where the usual gap is %d; "+
			"add the missing periods, or correct the date", s.time.Name, s.dates[at], s.dates[at]-s.dates[at-1], s.dates[at-1], calendar.UsualGap(s.dates))
	}
	s.setGrain(calendar.GrainOf(s.dates))
	s.Describe = func(row int) string { return describeCell(s.geos, s.dates, s.ownCell(row)) }
	return s.refusal()
}

// leads gives each row the first of its date and geo, and is nil if some have no row. It never allocates for a grid
// that is larger than the table.
func (s *source) leads() []int32 {
	if len(s.geos)*len(s.dates) > s.Rows {
		return nil
	}
	leads, leadOfCell := make([]int32, s.Rows), slices.Repeat([]int32{-1}, len(s.geos)*len(s.dates))
	for row := range leads {
		lead := &leadOfCell[s.ownCell(row)]
		if *lead < 0 {
			*lead = int32(row)
		}
		leads[row] = *lead
	}
	if slices.Contains(leadOfCell, -1) {
		return nil
	}
	return leads
}

// holdsParts reports whether the table lists orders or hours. A few rows pasted twice do not make it so, and neither
// does a KPI that is only repeated.
func (s *source) holdsParts(kpi *table.Column) bool {
	leads := s.leads()
	if leads == nil || 2*s.Rows < 3*len(s.dates)*len(s.geos) {
		return false
	}
	values, differing := make([]float64, s.Rows), 0
	kpi.Numbers(values, s.InOrder())
	s.TakeFaults() // they come again when the column is read
	for row, lead := range leads {
		if math.Abs(values[row]-values[lead]) > 0 {
			differing++
		}
	}
	return 4*differing > s.Rows-len(s.dates)*len(s.geos)
}

func (s *source) listMisplaced(allowed repeats) {
	advice := "keep one row for each geo and period"
	if s.geo == nil {
		advice = "keep one row for each period or, if these are regions or channels, name their column in columns.geo or columns.channel"
	}
	rowOfCell := make(map[int]int, min(s.Rows, len(s.dates)*len(s.geos)))
	for row := 0; row < s.Rows && !s.Full(); row++ {
		if first, repeated := rowOfCell[s.ownCell(row)]; !repeated {
			rowOfCell[s.ownCell(row)] = row
		} else if allowed == noRepeats {
			s.time.Fault(row, "%s is already in row %d; %s", describeCell(s.geos, s.dates, s.ownCell(row)), s.RowNumber(first), advice)
		}
	}
	s.listStrays(s.geo, s.geoOfRow, len(s.geos), len(s.dates), "periods")
	s.listStrays(s.time, s.dateOfRow, len(s.dates), len(s.geos), "geos")
	for cell := 0; cell < len(s.geos)*len(s.dates) && !s.Full(); cell++ {
		if _, present := rowOfCell[cell]; !present {
			s.Fault(s.Pointer(), "there is no row for %s, and every geo needs every period", describeCell(s.geos, s.dates, cell))
		}
	}
}

// listStrays finds the geos or dates that have few rows. One slip of the keys leaves many cells missing, and only this
// names its row.
func (s *source) listStrays(column *table.Column, placeOfRow []int32, places, needed int, others string) {
	rows := make([]int, places)
	for _, place := range placeOfRow {
		rows[place]++
	}
	for row := 0; row < len(placeOfRow) && !s.Full(); row++ {
		if found := &rows[placeOfRow[row]]; 2**found < needed {
			column.Fault(row, "%.60q appears with only %d of the %d %s; correct its spelling, or add the others", column.Text(row), *found, needed, others)
			*found = needed
		}
	}
}

// firstKPI is the place of the first date with a KPI in any geo. The earlier ones only feed the carry-over.
func (s *source) firstKPI(kpi *table.Column) (int, error) {
	first, end := len(s.dates), 0
	for row, known := range kpi.Known() {
		if date := int(s.dateOfRow[row]); known {
			first, end = min(first, date), max(end, date+1)
		}
	}
	if periods := len(s.dates) - first; periods < 2 {
		s.ColumnFault(kpi.Name, "has a KPI in %d of %d periods; a model needs at least 2", periods, len(s.dates))
	}
	// Zeros, the usual cure for an empty cell, would teach the model that these periods sold nothing.
	if 0 < end && end < len(s.dates) {
		s.ColumnFault(kpi.Name, "is empty in every row from %v on; delete the rows of periods that have no result yet, or send them as future to plan on them",
			s.dates[end])
	}
	return first, s.refusal()
}
