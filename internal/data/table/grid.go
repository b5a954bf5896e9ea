package table

import (
	"math"
	"sort"
	"strings"

	"reachmix/internal/data/table/xlsx"
	"reachmix/internal/fault"
)

// The limits of any table. Daily data for 210 regions and 3 years, in 100 columns, is within them.
const (
	MaxRows    = 5_000_000
	MaxColumns = 16_384 // as in Excel
	MaxCells   = 30_000_000
)

// kind says how a cell's text is to be read.
type kind = xlsx.Format

const (
	typed         = xlsx.Text   // in whatever form a person gave it
	plainNumber   = xlsx.Number // of JSON too
	shareNumber   = xlsx.Share
	percentNumber = xlsx.Percent
	dateNumber    = xlsx.Date
)

// cell is a cell that is not empty. It holds no pointer, so the garbage collector skips it.
type cell struct {
	row    int32 // among the rows that are not empty
	start  uint32
	length uint16
	kind   kind
}

// grid is a sheet before its header is known. It holds only filled cells, so memory follows content, not extent.
type grid struct {
	*reading
	// A cell starts in source, the text of a CSV file, or past its end in texts, which holds all others end to end.
	source  string
	texts   strings.Builder
	columns [][]cell
	rows    []gridRow
	cells   int
	ended   int // cells in the rows that have ended

	separator byte // of CSV
	sheet     string
	epoch1904 bool
	merged    []xlsx.Range
	// unread marks the columns whose cells are let go, but for words such as "Total".
	unread []bool
}

type gridRow struct {
	number int32 // as a spreadsheet shows it
	fields int32 // of a CSV line, the empty ones too
}

func (g *grid) text(c cell) string {
	if int(c.start) < len(g.source) {
		return g.source[c.start:][:c.length]
	}
	return g.texts.String()[int(c.start)-len(g.source):][:c.length]
}

func isPadded(text string) bool {
	return !isVisibleASCII(text[0]) || !isVisibleASCII(text[len(text)-1])
}

// put adds a cell to the current row, unless it looks empty. Each column takes one cell a row.
func (g *grid) put(column int, text string, kind kind) {
	if text != "" && isPadded(text) {
		text = strings.TrimFunc(text, isInvisible)
	}
	if text = text[:min(len(text), math.MaxUint16)]; text != "" {
		g.add(column, len(g.source)+g.texts.Len(), len(text), kind)
		g.texts.WriteString(text)
	}
}

// putSource is put for the text that stands in the source at start.
func (g *grid) putSource(column, start int, text string) {
	if text != "" && isPadded(text) {
		trimmed := strings.TrimLeftFunc(text, isInvisible)
		start, text = start+len(text)-len(trimmed), strings.TrimRightFunc(trimmed, isInvisible)
	}
	if text != "" {
		g.add(column, start, min(len(text), math.MaxUint16), typed)
	}
}

func (g *grid) add(column, start, length int, kind kind) {
	column = min(column, MaxColumns) // endRow refuses the one past the limit
	for column >= len(g.columns) {
		g.columns = append(g.columns, nil)
	}
	if g.cells++; column < MaxColumns {
		g.columns[column] = append(g.columns[column], cell{row: int32(len(g.rows)), start: uint32(start), length: uint16(length), kind: kind})
	}
}

// has reports whether the current row has a cell in that column.
func (g *grid) has(column int) bool {
	if column >= len(g.columns) || len(g.columns[column]) == 0 {
		return false
	}
	return int(g.columns[column][len(g.columns[column])-1].row) == len(g.rows)
}

// endRow closes the current row, or forgets it if it is empty.
func (g *grid) endRow(number, fields int) error {
	if g.cells > g.ended {
		g.rows = append(g.rows, gridRow{number: int32(number), fields: int32(fields)})
		g.ended = g.cells
	}
	if len(g.rows) > MaxRows || len(g.columns) > MaxColumns || g.cells > MaxCells {
		return g.refuse(fault.RequestTooLarge, "at row %d the table passes the limit of %d rows, %d columns or %d filled cells; "+
			"leave out what is not used", number, MaxRows, MaxColumns, MaxCells)
	}
	return g.step(1 + fields)
}

// expect makes room for that many rows in one allocation, if a text of that size can fill them.
func (g *grid) expect(rows, size int) {
	var kept []int
	for i := range g.columns {
		if i >= len(g.unread) || !g.unread[i] {
			kept = append(kept, i)
		}
	}
	// A cell takes two bytes or more, which bounds the room given to a sparse table.
	if rows > MaxRows || rows*len(kept) > min(MaxCells, size/2) {
		return
	}
	room := make([]cell, rows*len(kept))
	for i, column := range kept {
		g.columns[column] = append(room[i*rows:i*rows:(i+1)*rows], g.columns[column]...)
	}
	g.rows = append(make([]gridRow, 0, rows), g.rows...)
	g.texts.Grow(min(size, g.texts.Len()*(1+rows/len(g.rows))) * len(kept) / len(g.columns))
}

// rowOfNumber is the first row whose number is at least that.
func (g *grid) rowOfNumber(number int) int {
	return sort.Search(len(g.rows), func(row int) bool { return int(g.rows[row].number) >= number })
}
