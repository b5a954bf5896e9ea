package table

import (
	"strings"

	"reachmix/internal/fault"
)

// headerSearchRows is how many filled rows from the top may hold the header.
const headerSearchRows = 50

// rowContent counts what a row holds.
type rowContent struct {
	matches int // expected names
	words   int // other text, and the matches
	values  int // numbers and dates
}

// header is the row that looks most like column names, and the rows above it.
type header struct {
	rowContent
	above []rowContent
}

// findHeader takes the first row with the most expected names, and among those with the most words.
func (g *grid) findHeader(expected Names) header {
	rows := make([]rowContent, max(1, min(len(g.rows), headerSearchRows)))
	for _, cells := range g.columns {
		for _, c := range cells {
			if int(c.row) >= len(rows) {
				break
			}
			switch row, text := &rows[c.row], g.text(c); {
			case expected.Find(text) != nil:
				row.matches++
				row.words++
			case g.isValue(c):
				row.values++
			case !isUnknown(text):
				row.words++
			}
		}
	}
	best := 0
	for i, row := range rows {
		// Notes beside a row's numbers do not make it the header.
		isData := row.values > 0 && rows[best].values == 0 && rows[best].words > 2
		if row.matches > rows[best].matches || row.matches == rows[best].matches && row.words > rows[best].words && !isData {
			best = i
		}
	}
	return header{rowContent: rows[best], above: rows[:best]}
}

func (g *grid) isValue(c cell) bool {
	if c.kind != typed {
		return true
	}
	text := g.text(c)
	return IsAmount(text) || parseDate(text).valid()
}

// check returns the header's row. What stands above it is dropped as a title, so that must not look like data.
func (h header) check(g *grid) (int, error) {
	if len(g.rows) == 0 {
		return 0, g.refuse(fault.MalformedRequest, "the table is empty; it needs a header row, and data below it")
	}
	for i, row := range h.above {
		if filled := row.words + row.values; filled >= h.words+h.values && 2*row.values > filled && h.matches > 0 {
			return 0, g.refuse(fault.InvalidRequest, "row %d looks like data, but stands above the header in row %d; move or delete it",
				g.rows[i].number, g.rows[len(h.above)].number)
		}
	}
	return len(h.above), nil
}

// tableBelow makes the table that has that row for its header, without the notes below it.
func (g *grid) tableBelow(header int, expected Names) *Table {
	names := make([]string, len(g.columns))
	for i, cells := range g.columns {
		if c, filled := cellAt(cells, header); filled {
			names[i] = g.text(c)
		}
	}
	// In a header of two rows, a name that spans both is stored in the upper one.
	named := NewNames(names)
	for i, cells := range g.columns {
		if c, filled := cellAt(cells, header-1); filled && names[i] == "" && expected.Find(g.text(c)) != nil && named.Find(g.text(c)) == nil {
			names[i] = g.text(c)
		}
	}
	return g.table(header+1, g.endOfData(header+1), names)
}

// endOfData leaves out closing notes that an empty row sets off, or the end of a code fence. A note is a single text, or
// a label with a colon and its value.
func (g *grid) endOfData(first int) int {
	end := len(g.rows)
	for row := end - 1; row > first && row >= len(g.rows)-headerSearchRows; row-- {
		cells := g.row(row)
		if len(cells) > 1 && !strings.HasSuffix(g.text(cells[0]), ":") || g.isValue(cells[0]) {
			break
		}
		if g.rows[row].number > g.rows[row-1].number+1 || g.text(cells[0]) == "```" {
			end = row
		}
	}
	return end
}

// row gathers a row's cells from left to right.
func (g *grid) row(row int) []cell {
	var found []cell
	for _, cells := range g.columns {
		if c, filled := cellAt(cells, row); filled {
			found = append(found, c)
		}
	}
	return found
}
