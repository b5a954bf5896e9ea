package table

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

// markTally counts cells, or columns, by the decimal mark that they need.
type markTally struct{ points, commas int }

func (t *markTally) add(m mark) {
	if m == point {
		t.points++
	} else {
		t.commas++
	}
}

// leader is the mark that most need.
func (t markTally) leader() mark {
	if t.commas > t.points {
		return comma
	}
	return point
}

// numberScan is what one pass over a column's cells found.
type numberScan struct {
	markTally
	numbers      int
	faulty       int
	twoWays      int
	padded       int  // of those, the ones whose last digit is 0
	example      cell // the first that reads two ways
	decorated    bool // some number has a currency or percent sign
	hundreds     bool // some number is a whole 100 to 999, as it would be among numbers with thousands separators
	zeros        int
	withCurrency int
	nameLike     []cell
	shares       []int32
	// The largest sizes among the percentages, and among the numbers without that sign, with the cell of the latter.
	mostShare, mostBare float64
	bare                cell
	unsettled           bool
	decimal             mark // once settled, if any cell has a mark
}

// Numbers reads row r into values[places[r]], and skips it where that place is negative. Values without a number are
// left NaN; cells that are neither empty nor a number are faults. It returns the places of the percentages, which are
// given as shares of 1.
func (c *Column) Numbers(values []float64, places []int32) (shares []int32) {
	return c.readNumbers(values, places).shares
}

// Quantities is Numbers for a column of one unit, in which the 0.9 among 5% and 7% is a fault: it may be 0.9% or 90%.
func (c *Column) Quantities(values []float64, places []int32) {
	c.faultBare(c.readNumbers(values, places))
}

func (c *Column) faultBare(scan numberScan) {
	const leeway = 2 // within which a bare number is taken to be one more share
	if len(scan.shares) > 0 && scan.mostBare > min(1, leeway*scan.mostShare) {
		c.Fault(c.rowOf(scan.bare), "%.40s has no percent sign, but other cells of the column do; write all its cells one way", c.table.grid.text(scan.bare))
	}
}

func (c *Column) readNumbers(values []float64, places []int32) numberScan {
	for i := range values {
		values[i] = math.NaN()
	}
	if c.readFlags(values, places) {
		return numberScan{}
	}
	tried := c.table.likelyMark()
	scan := c.scanNumbers(tried, values, places, false)
	decimal, settled := c.settleMark(scan)
	if !settled {
		text := c.table.grid.text(scan.example)
		withPoint, _ := parseNumber(text, point)
		withComma, _ := parseNumber(text, comma)
		c.Fault(c.rowOf(scan.example), `%s is %v with a decimal point and %v with a decimal comma, and the table does not show which; `+
			`set %s to "point" or "comma"`, quote(text), withPoint.value, withComma.value, c.table.grid.optionField("decimal"))
		c.table.SettledBy("decimal")
	}
	if scan.faulty > 0 || decimal != tried && scan.twoWays+scan.points+scan.commas > 0 {
		scan = c.scanNumbers(decimal, values, places, true)
	}
	if scan.twoWays+scan.points+scan.commas > 0 {
		scan.decimal = decimal
	}
	if len(scan.nameLike) > 0 && len(scan.nameLike) == scan.withCurrency && 2*scan.withCurrency < scan.numbers-scan.zeros {
		at := scan.nameLike[0]
		c.Fault(c.rowOf(at), "%s is not a number; write it like 1234.5", quote(c.table.grid.text(at)))
	}
	scan.unsettled = !settled
	return scan
}

// likelyMark only saves a second pass; it decides nothing.
func (t *Table) likelyMark() mark {
	if t.grid.Options.Decimal == comma.String() || t.grid.separator == ';' {
		return comma
	}
	return point
}

// settleMark asks the request, then the column, then the table's other columns.
func (c *Column) settleMark(scan numberScan) (_ mark, settled bool) {
	t := c.table
	switch chosen := t.grid.Options.Decimal; {
	case scan.twoWays > 0 && chosen == comma.String():
		return comma, true
	case scan.twoWays > 0 && chosen == point.String():
		return point, true
	case scan.twoWays == 0 || scan.points+scan.commas > 0:
		return scan.leader(), true
	}
	example := t.grid.text(scan.example)
	others, hasPoint := t.columnMarks(), strings.Contains(example, ".")
	if others.points+others.commas > 0 {
		// 14.400 between semicolons, in a column of such round numbers or beside 950, is as likely thousands beside
		// percentages that were pasted in.
		contested := hasPoint && t.grid.separator == ';' && others.commas == 0 && others.points == others.ofPercentages &&
			(scan.hundreds || scan.padded == scan.twoWays)
		return others.leader(), (others.points == 0 || others.commas == 0) && !contested
	}
	if !hasPoint { // nobody means 1.2 by $1,200
		n, _ := parseNumber(example, point)
		return point, groupsWithCommas(n.currency)
	}
	// A bare 1.234 in JSON or between commas is how programs write numbers, unless it stands among ones like 987.
	byProgram := t.grid.separator == ',' || t.InJSON()
	return point, byProgram && !scan.decorated && !scan.hundreds
}

// columnTally counts columns by the mark that they show.
type columnTally struct {
	markTally
	ofPercentages int
}

// columnMarks counts the columns of numbers that show their mark. Months such as 01.2025 only look as if they did.
func (t *Table) columnMarks() columnTally {
	if t.marks == nil {
		t.marks = new(columnTally)
		noDate := func(at cell) bool { return !parseDate(t.grid.text(at)).valid() }
		for _, column := range t.Columns {
			if t.grid.step(len(column.cells)) != nil {
				break // the request is cancelled, and its next check ends it
			}
			scan := column.scanNumbers(t.likelyMark(), nil, nil, false)
			if (scan.points > 0) != (scan.commas > 0) && 2*scan.numbers > len(column.cells) &&
				slices.ContainsFunc(column.cells[:min(len(column.cells), typeSample)], noDate) {
				t.marks.add(scan.leader())
				if slices.ContainsFunc(column.cells, func(at cell) bool { return strings.Contains(t.grid.text(at), "%") }) {
					t.marks.ofPercentages++
				}
			}
		}
	}
	return *t.marks
}

// scanNumbers reads the cells with one decimal mark. With no places it only counts.
func (c *Column) scanNumbers(decimal mark, values []float64, places []int32, report bool) numberScan {
	var scan numberScan
	g, currency := c.table.grid, ""
	for _, at := range c.cells {
		place := int32(0)
		if places != nil {
			if place = places[c.rowOf(at)]; place < 0 {
				continue
			}
		}
		var n number
		var ok bool
		text := g.text(at)
		if at.kind == typed {
			if n.value, n.evidence, ok = parseShort(text, decimal); !ok {
				n, ok = parseNumber(text, decimal)
			}
		} else {
			n, ok = parseStored(text, at.kind)
		}
		if !ok {
			c.noteUnread(&scan, at, decimal, report)
			continue
		}
		scan.numbers++
		switch n.evidence {
		case silent:
			scan.hundreds = scan.hundreds || 100 <= n.value && n.value < 1000
		case confirms:
			scan.add(decimal)
		case twoWays:
			if scan.twoWays++; scan.twoWays == 1 {
				scan.example = at
			}
			if strings.HasSuffix(strings.TrimRightFunc(text, func(r rune) bool { return !unicode.IsDigit(r) }), "0") {
				scan.padded++
			}
		}
		if n.value == 0 {
			scan.zeros++
		}
		if n.nameLike {
			scan.nameLike = append(scan.nameLike, at)
		}
		if size := math.Abs(n.value); !n.percent && size > scan.mostBare {
			scan.mostBare, scan.bare = size, at
		}
		if n.percent {
			scan.decorated, scan.shares, scan.mostShare = true, append(scan.shares, place), max(scan.mostShare, math.Abs(n.value))
		} else if n.currency != "" {
			if scan.withCurrency++; currency == "" {
				scan.decorated, currency = true, n.currency
			} else if n.currency != currency {
				if scan.faulty++; report {
					c.Fault(c.rowOf(at), "%s is in %s, but the cells above are in %s; use one currency", quote(text), n.currency, currency)
				}
			}
		}
		if values != nil {
			values[place] = n.value + 0 // -0 becomes 0
		}
	}
	return scan
}

// parseStored reads a number that a program stored, always with a decimal point.
func parseStored(text string, kind kind) (number, bool) {
	if kind == percentNumber {
		text += "%"
	}
	value, _, ok := parseShort(text, point)
	if !ok {
		var n number
		n, ok = parseNumber(text, point)
		value = n.value
	}
	return number{value: value, percent: kind == shareNumber || kind == percentNumber}, ok && kind != dateNumber
}

// noteUnread accounts for a cell that is no number under that decimal mark.
func (c *Column) noteUnread(scan *numberScan, at cell, decimal mark, report bool) {
	text := c.table.grid.text(at)
	if isUnknown(text) {
		return
	}
	scan.faulty++
	_, otherMark := parseNumber(text, decimal.other())
	if otherMark = otherMark && at.kind == typed; otherMark {
		scan.numbers++
		scan.add(decimal.other())
	}
	switch row := c.rowOf(at); {
	case !report || c.table.Full():
	case otherMark:
		c.Fault(row, "%s needs a decimal %v, but the column is read with a decimal %v; write all its cells one way", quote(text), decimal.other(), decimal)
	case at.kind == dateNumber:
		c.Fault(row, "the cell is formatted as a date; type the number again in a cell formatted as a number")
	case strings.HasPrefix(text, "="):
		c.Fault(row, "the formula %s has no stored value, or only the 0 that scripts write for one; open the file in a spreadsheet, recalculate and save it again", quote(text))
	case isDash(text):
		c.Fault(row, "%s may mean zero or unknown; write 0, or leave the cell empty", quote(text))
	case isAnswer(text):
		c.Fault(row, "%s is not a number; write a flag as 1 and 0, or as true and false", quote(text))
	default:
		c.Fault(row, "%s is not a number; write it like 1234.5", quote(text))
	}
}

func isAnswer(text string) bool {
	switch strings.ToLower(text) {
	case "yes", "no", "y", "n", "t", "f":
		return true
	}
	return false
}

func isFlag(text string) bool {
	return strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
}

// readFlags reads a column that holds only true and false as ones and zeros.
func (c *Column) readFlags(values []float64, places []int32) bool {
	for _, at := range c.cells {
		if !isFlag(c.table.grid.text(at)) {
			return false
		}
	}
	for _, at := range c.cells {
		if place := places[c.rowOf(at)]; place >= 0 {
			values[place] = 0
			if strings.EqualFold(c.table.grid.text(at), "true") {
				values[place] = 1
			}
		}
	}
	return true
}

// InOrder is the places for Numbers that keep every row where it is.
func (t *Table) InOrder() []int32 {
	places := make([]int32, t.Rows)
	for row := range places {
		places[row] = int32(row)
	}
	return places
}

// Known reports for each row whether its cell holds anything but a word for "empty", such as NA.
func (c *Column) Known() []bool {
	known := make([]bool, c.table.Rows)
	for _, at := range c.cells {
		known[c.rowOf(at)] = !isUnknown(c.table.grid.text(at))
	}
	return known
}
