package dataset

import (
	"math"
	"slices"

	"reachmix/internal/data/table"
)

// rule is how several rows of a column make one cell.
type rule int

const (
	summed   rule = iota // KPI, spend, impressions
	averaged             // controls and treatments, by their days
	single               // reach and frequency, which have no sum: a person may be in several rows
)

// sum adds with the rounding error carried along (Knuth's two-sum), so that the order of the rows leaves no trace.
type sum struct{ high, low float64 }

func (s *sum) add(value float64) {
	total := s.high + value
	back := total - s.high
	s.high, s.low = total, s.low+((s.high-(total-back))+(value-back))
}

func (s *sum) value() float64 { return s.high + s.low }

// tally is the rows of one cell.
type tally struct {
	sum
	first      float64
	days, rows int
	varied     bool
}

// tallies takes the rows with a value into their cells, from a period on.
func (s *source) tallies(values []float64, how rule, from int) []tally {
	offset := from * len(s.geos)
	cells := make([]tally, len(s.axis.times)*len(s.geos)-offset)
	for _, p := range s.pieces {
		value := values[p.row]
		if int(p.cell) < offset || math.IsNaN(value) {
			continue
		}
		t := &cells[int(p.cell)-offset]
		if t.rows++; t.rows == 1 {
			t.first = value
		}
		t.days, t.varied = t.days+int(p.days), t.varied || value != t.first
		if how == averaged {
			value = float64(value * float64(p.days)) // the conversion keeps arm64 from fusing, and so from another result
		}
		t.add(value)
	}
	return cells
}

// gather makes a cell of each period and geo of the axis, from a period on. One without a value is NaN if averaged, or
// else 0.
func (s *source) gather(column *table.Column, values []float64, how rule, from int) []float64 {
	if s.oneToOne {
		return s.scatter(values, from)
	}
	if how != averaged {
		s.forbidSplit(column)
	}
	tallies := s.tallies(values, how, from)
	cells := make([]float64, len(tallies))
	for i := range tallies {
		switch t := &tallies[i]; {
		case how == single && t.rows > 1:
			s.Fault(s.Pointer(), noSumOfReach, column.Name, describeCell(s.geos, s.axis.times[from:], i))
			return s.toAllGeos(cells)
		case how != averaged:
			cells[i] = t.value()
		case t.rows > 0 && !t.varied: // a constant stays exact
			cells[i] = t.first
		default:
			cells[i] = t.value() / float64(t.days)
		}
	}
	return s.toAllGeos(cells)
}

const noSumOfReach = "column %.60q has several rows for %s, but reach and frequency cannot be summed, as one person may be in several rows; " +
	"export them with one row for each period, geo and channel, or use impressions"

// scatter is gather for one row to a cell.
func (s *source) scatter(values []float64, from int) []float64 {
	offset := from * len(s.geos)
	cells := make([]float64, len(s.axis.times)*len(s.geos)-offset)
	for _, p := range s.pieces {
		if int(p.cell) >= offset {
			cells[int(p.cell)-offset] = values[p.row]
		}
	}
	return cells
}

// toAllGeos repeats the cells of a table that is not by geo.
func (s *source) toAllGeos(cells []float64) []float64 {
	geos := len(s.axis.geos)
	if len(s.geos) == geos {
		return cells
	}
	all := make([]float64, len(cells)*geos)
	for i := range all {
		all[i] = cells[i/geos]
	}
	return all
}

// series gathers values that must cover every period from one on.
func (s *source) series(column *table.Column, values []float64, how rule, from int) []float64 {
	if s.gaps == nil {
		s.forbidEmpty(column, values, from)
	} else {
		s.forbidGaps(column, values, how)
	}
	return s.gather(column, values, how, from)
}

// stretch is the places of the first and the last of some dates. The last of none is -1.
type stretch struct{ first, last int32 }

func noStretches(n int) []stretch {
	return slices.Repeat([]stretch{{first: math.MaxInt32, last: -1}}, n)
}

func (s *stretch) take(date int32) { s.first, s.last = min(s.first, date), max(s.last, date) }

func (s *stretch) holds(date int32) bool { return s.first <= date && date <= s.last }

// zeroOutsideActivity fills a channel's empty cells with 0 before its first and after its last activity in each geo.
// Within them an empty cell may as well be a figure that was lost.
func (s *source) zeroOutsideActivity(columns ...[]float64) {
	active := noStretches(len(s.geos))
	if s.time == nil {
		return
	}
	for _, values := range columns {
		for row, value := range values {
			if math.Abs(value) > 0 {
				active[s.geoOfRow[row]].take(s.dateOfRow[row])
			}
		}
	}
	for _, values := range columns {
		for row, value := range values {
			if geo := s.geoOfRow[row]; math.IsNaN(value) && geo >= 0 && !active[geo].holds(s.dateOfRow[row]) {
				values[row] = 0
			}
		}
	}
}
