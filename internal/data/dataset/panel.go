package dataset

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"reachmix/internal/data/calendar"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
)

// panel is a table known to have exactly one row for each geo and period.
type panel struct {
	table     *table.Table
	time, geo *table.Column
	geos      []string
	times     []calendar.Date
	lag       int

	cellOfRow    []int32 // t*G + g
	kpiCellOfRow []int32 // the same from the first period with a KPI; negative before it
	rowOfCell    []int32

	read      map[*table.Column][]float64 // so that a column in several roles is held once
	signed    map[*float64]bool           // the series that forbidNegative has seen, by their first value
	cancelled error
}

// newPanel lays out the rows. Geo is nil for a table without one; before are the periods that the table continues.
func newPanel(t *table.Table, time, geo *table.Column, before []calendar.Date) (*panel, error) {
	if last := t.Rows - 1; last >= 0 && t.HasTotalLabel(last) && !time.HoldsValue(last) {
		t.DropLastRow()
	}
	if t.Rows == 0 {
		t.Fault(t.Pointer(), "the table has a header but no rows; add a row for each geo and period")
	}
	p := &panel{
		table: t, time: time, geo: geo, read: map[*table.Column][]float64{}, signed: map[*float64]bool{},
	}
	var periodOfRow []int32
	p.times, periodOfRow = time.Dates(before)
	geoOfRow := p.readGeos()
	if err := t.Refusal(fault.InvalidRequest); err != nil {
		return nil, err
	}
	if !p.placeRows(periodOfRow, geoOfRow) {
		p.listMisplaced(periodOfRow, geoOfRow)
		return nil, t.Refusal(fault.InvalidRequest)
	}
	if at := calendar.FirstUneven(p.times); at >= 0 {
		t.Fault(t.Pointer(), "the periods in column %q are uneven: %v comes %d days after %v, where the usual gap is %d; "+
			"add the missing periods, or correct the date", time.Name, p.times[at], p.times[at]-p.times[at-1], p.times[at-1], calendar.UsualGap(p.times))
	}
	t.Describe = func(row int) string { return p.describe(int(p.cellOfRow[row])) }
	if err := t.Refusal(fault.InvalidRequest); err != nil {
		return nil, err
	}
	return p, nil
}

// readGeos returns each row's place among the sorted geos.
func (p *panel) readGeos() []int32 {
	p.geos = []string{nationalGeo}
	if p.geo == nil {
		return make([]int32, p.table.Rows)
	}
	names, geoOfRow := p.geo.Labels()
	for row, geo := range geoOfRow {
		if geo < 0 {
			p.geo.Fault(row, "the geo is empty; name it in every row")
		}
	}
	if len(names) > 1 {
		p.geos = slices.SortedFunc(slices.Values(names), compareNaturally)
		ranks := make([]int32, len(names))
		for i, name := range names {
			rank, _ := slices.BinarySearchFunc(p.geos, name, compareNaturally)
			ranks[i] = int32(rank)
		}
		table.Renumber(geoOfRow, ranks)
		for i, name := range p.geos { // or a name would keep the whole table's text in memory
			p.geos[i] = strings.Clone(name)
		}
	}
	return geoOfRow
}

// placeRows reports whether rows and cells pair off. It never allocates for a grid that is larger than the table.
func (p *panel) placeRows(periodOfRow, geoOfRow []int32) bool {
	rows := p.table.Rows
	if len(p.geos)*len(p.times) != rows {
		return false
	}
	p.cellOfRow, p.rowOfCell = make([]int32, rows), slices.Repeat([]int32{-1}, rows)
	for row := range rows {
		cell := periodOfRow[row]*int32(len(p.geos)) + geoOfRow[row]
		if p.rowOfCell[cell] >= 0 {
			return false
		}
		p.cellOfRow[row], p.rowOfCell[cell] = cell, int32(row)
	}
	p.kpiCellOfRow = p.cellOfRow
	return true
}

func (p *panel) listMisplaced(periodOfRow, geoOfRow []int32) {
	t, advice := p.table, "keep one row for each geo and period"
	if p.geo == nil {
		advice = "keep one row for each period or, if these are regions, name their column in columns.geo"
	}
	rowOfCell := make(map[int]int, t.Rows)
	for row := 0; row < t.Rows && !t.Full(); row++ {
		cell := int(periodOfRow[row])*len(p.geos) + int(geoOfRow[row])
		if first, repeated := rowOfCell[cell]; repeated {
			p.time.Fault(row, "%s is already in row %d; %s", p.describe(cell), t.RowNumber(first), advice)
		} else {
			rowOfCell[cell] = row
		}
	}
	p.listStrays(periodOfRow, geoOfRow)
	for cell := 0; cell < len(p.geos)*len(p.times) && !t.Full(); cell++ {
		if _, present := rowOfCell[cell]; !present {
			t.Fault(t.Pointer(), "there is no row for %s, and every geo needs every period", p.describe(cell))
		}
	}
}

// listStrays finds the geos and dates that have few rows. One slip of the keys leaves many cells missing, and only
// this names its row.
func (p *panel) listStrays(periodOfRow, geoOfRow []int32) {
	list := func(column *table.Column, placeOfRow []int32, places, needed int, other string) {
		rows := make([]int, places)
		for _, place := range placeOfRow {
			rows[place]++
		}
		for row := 0; row < len(placeOfRow) && !p.table.Full(); row++ {
			if found := &rows[placeOfRow[row]]; 2**found < needed {
				column.Fault(row, "%.60q appears with only %d of the %d %s; correct its spelling, or add the others", column.Text(row), *found, needed, other)
				*found = needed
			}
		}
	}
	list(p.geo, geoOfRow, len(p.geos), len(p.times), "periods")
	list(p.time, periodOfRow, len(p.times), len(p.geos), "geos")
}

func (p *panel) describe(cell int) string { return describeCell(p.geos, p.times, cell) }

func describeCell(geos []string, times []calendar.Date, cell int) string {
	date := times[cell/len(geos)]
	if len(geos) == 1 {
		return date.String()
	}
	return fmt.Sprintf("%.60q on %v", geos[cell%len(geos)], date)
}

// origin is that of the table's columns, but for their headers.
func (p *panel) origin() origin {
	rows := make([]int32, len(p.rowOfCell))
	for cell, row := range p.rowOfCell {
		rows[cell] = int32(p.table.RowNumber(int(row)))
	}
	return origin{pointer: p.table.Pointer(), rows: rows, inJSON: strings.HasSuffix(p.table.Pointer(), "/rows")}
}

// findLag counts the leading periods whose KPI is empty in every geo.
func (p *panel) findLag(kpi *table.Column) error {
	known := kpi.Known()
	first := slices.IndexFunc(p.rowOfCell, func(row int32) bool { return known[row] })
	if p.lag = first / len(p.geos); first < 0 {
		p.lag = len(p.times)
	}
	if periods := len(p.times) - p.lag; periods < 2 {
		p.table.Fault(p.table.Pointer(), "column %q has a KPI in %d of %d periods; a model needs at least 2", kpi.Name, periods, len(p.times))
	}
	// Zeros, the usual cure for an empty cell, would teach the model that these periods sold nothing.
	end := len(p.rowOfCell)
	for first >= 0 && !known[p.rowOfCell[end-1]] {
		end--
	}
	if after := (end + len(p.geos) - 1) / len(p.geos); after < len(p.times) {
		p.table.Fault(p.table.Pointer(), "column %q is empty in every row from %v on; delete the rows of periods that have no result yet, or send them as future to plan on them",
			kpi.Name, p.times[after])
	}
	p.kpiCellOfRow = make([]int32, len(p.cellOfRow))
	for row, cell := range p.cellOfRow {
		p.kpiCellOfRow[row] = cell - int32(p.lag*len(p.geos))
	}
	return p.refusal(fault.InvalidRequest)
}

// refusal is the faults found so far, or the error that ended the reading.
func (p *panel) refusal(code fault.Code) error {
	if p.cancelled != nil {
		return p.cancelled
	}
	return p.table.Refusal(code)
}

func (p *panel) cells(withLag bool) int {
	if withLag {
		return len(p.rowOfCell)
	}
	return len(p.rowOfCell) - p.lag*len(p.geos)
}

// row is the row of values[i], for values that run to the last period.
func (p *panel) row(values []float64, i int) int {
	return int(p.rowOfCell[len(p.rowOfCell)-len(values)+i])
}

// numbers reads a column in the order of cells, with NaN for an empty one. It is nil once reading is no use.
func (p *panel) numbers(column *table.Column, withLag bool) []float64 {
	if p.cancelled == nil {
		p.cancelled = p.table.Check()
	}
	if p.cancelled != nil || p.table.Full() {
		return nil
	}
	if column == p.time || column == p.geo {
		p.table.Fault(p.table.Pointer(), "column %q names the periods or geos, so it cannot be a number too; copy it under another name", column.Name)
		return nil
	}
	values, places := make([]float64, p.cells(withLag)), p.kpiCellOfRow
	if withLag {
		places = p.cellOfRow
	}
	shares := column.Numbers(values, places)
	for i, value := range values {
		if math.Abs(value) > maxMagnitude {
			column.Fault(p.row(values, i), "%g is past the limit of ±%g; check the cell, or use a larger unit", value, maxMagnitude)
		}
	}
	if len(shares) > 0 && len(shares) < len(values) {
		p.forbidBarePercentages(column, values, shares)
	}
	return values
}

// forbidBarePercentages finds the 6 among 5% and 7%, which may be 6% or 600%.
func (p *panel) forbidBarePercentages(column *table.Column, values []float64, shares []int32) {
	marked := make([]bool, len(values))
	for _, i := range shares {
		marked[i] = true
	}
	for i, value := range values {
		if !marked[i] && math.Abs(value) > 1 {
			column.Fault(p.row(values, i), "%g has no percent sign, but other cells of the column do; write all its cells one way", value)
		}
	}
}

// series reads a column that must be filled throughout. It is nil for no column.
func (p *panel) series(column *table.Column, withLag bool) []float64 {
	if column == nil {
		return nil
	}
	if values := p.read[column]; len(values) >= p.cells(withLag) {
		return values[len(values)-p.cells(withLag):]
	}
	values := p.numbers(column, withLag)
	if slices.ContainsFunc(values, math.IsNaN) {
		known := column.Known()
		for i := range values {
			if row := p.row(values, i); !known[row] {
				column.Fault(row, "the cell is empty; give its value, or 0 if there was none")
			}
		}
	}
	p.read[column] = values
	return values
}

func (p *panel) forbidNegative(column *table.Column, values []float64) {
	if values == nil || p.signed[&values[0]] {
		return
	}
	p.signed[&values[0]] = true
	for i, value := range values {
		if value < 0 {
			column.Fault(p.row(values, i), "%g %s", value, negativeAdvice)
		}
	}
}
