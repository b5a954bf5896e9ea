package table

import (
	"fmt"
	"slices"
	"strings"

	"reachmix/internal/fault"
)

// Column is one column of a table.
type Column struct {
	Name string
	// Position counts from 0 at the left of the file.
	Position int

	table *Table
	cells []cell
}

// Fault notes a fault of the column's cell in that row.
func (c *Column) Fault(row int, format string, args ...any) {
	t := c.table
	if t.Full() {
		return
	}
	pointer, about := t.Pointer(), ""
	if t.InJSON() {
		pointer += fault.Pointer(t.RowNumber(row)-1, c.Name)
	}
	if t.Describe != nil && t.Describe(row) != "" {
		about = " (" + t.Describe(row) + ")"
	}
	detail := fmt.Sprintf(format, args...)
	t.Fault(pointer, "column %s, row %d%s: %s", c.label(), t.RowNumber(row), about, detail)
	t.lastFault().Cell = &fault.Cell{Table: t.Part(), Column: c.Name, Row: t.RowNumber(row), Detail: detail}
}

func (c *Column) label() string {
	if c.Name == "" {
		return fmt.Sprint(c.Position + 1)
	}
	return quote(c.Name)
}

func (c *Column) rowOf(at cell) int { return int(at.row) - c.table.first }

// Text is one cell, cleaned as a name is.
func (c *Column) Text(row int) string {
	if at, filled := cellAt(c.cells, c.table.first+row); filled {
		return Clean(c.table.grid.text(at))
	}
	return ""
}

// HoldsValue reports whether one cell is a number or a date.
func (c *Column) HoldsValue(row int) bool {
	at, filled := cellAt(c.cells, c.table.first+row)
	return filled && c.table.grid.isValue(at)
}

// HoldsValues reports whether any cell is a number or a date.
func (c *Column) HoldsValues() bool { return slices.ContainsFunc(c.cells, c.table.grid.isValue) }

// Labels reads the column as names: the different ones in order of appearance, and each row's place among them, which
// is -1 for an empty cell.
func (c *Column) Labels() (labels []string, places []int32) {
	distinct, places := c.distinct()
	byLabel, merged := make(map[string]int32, len(distinct)), make([]int32, len(distinct))
	for i, at := range distinct {
		label := strings.Clone(Clean(c.table.grid.text(at))) // or a name would keep the whole table's text in memory
		place, seen := byLabel[label]
		if !seen {
			place = int32(len(labels))
			byLabel[label], labels = place, append(labels, label)
		}
		merged[i] = place
	}
	Renumber(places, merged)
	return labels, c.byRow(places)
}

// distinct returns the first cell of each different text, and each cell's place among those.
func (c *Column) distinct() (distinct []cell, places []int32) {
	places = make([]int32, len(c.cells))
	byText := map[string]int32{}
	previous, place := "", int32(0)
	for i, at := range c.cells {
		if text := c.table.grid.text(at); text != previous {
			var seen bool
			if place, seen = byText[text]; !seen {
				place = int32(len(distinct))
				byText[text], distinct = place, append(distinct, at)
			}
			previous = text
		}
		places[i] = place
	}
	return distinct, places
}

// byRow spreads a value for each cell over the rows, with -1 for the empty ones. A merged cell counts for all its rows.
func (c *Column) byRow(byCell []int32) []int32 {
	if len(byCell) == c.table.Rows {
		return byCell
	}
	byRow := slices.Repeat([]int32{-1}, c.table.Rows)
	for i, at := range c.cells {
		byRow[c.rowOf(at)] = byCell[i]
	}
	t, done := c.table, 0
	for _, cells := range t.grid.merged {
		top := t.grid.rowOfNumber(cells.FirstRow) - t.first
		if cells.FirstColumn != c.Position || top < done || top >= t.Rows || t.RowNumber(top) != cells.FirstRow {
			continue
		}
		for done = top + 1; done < t.Rows && t.RowNumber(done) <= cells.LastRow; done++ {
			byRow[done] = byRow[top]
		}
	}
	return byRow
}

// Dashes lists the rows whose cell is a lone dash, which is no number: it may mean zero or unknown.
func (c *Column) Dashes() (rows []int) {
	for _, at := range c.cells {
		if isDash(c.table.grid.text(at)) {
			rows = append(rows, c.rowOf(at))
		}
	}
	return rows
}

func isDash(text string) bool { return text == "-" || text == "–" || text == "—" }

// Renumber replaces each place p that is not -1 by to[p].
func Renumber(places, to []int32) {
	for row, place := range places {
		if place >= 0 {
			places[row] = to[place]
		}
	}
}
