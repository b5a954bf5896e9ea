package xlsx

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Cell is a cell of the current row.
type Cell struct {
	// Column counts from 0.
	Column int
	// Text is the stored value, or the formula where there is none.
	Text   string
	Format Format
	// Doubtful is the formula, if the value may only be the 0 that a library stores because it cannot calculate.
	Doubtful string
}

// Rows takes a sheet's cells in order.
type Rows interface {
	Cell(Cell) error
	// EndRow gives the number of the row that the cells since the last call were in.
	EndRow(number int) error
}

// Range is a block of cells, with its ends. Columns count from 0, and rows from 1.
type Range struct{ FirstColumn, FirstRow, LastColumn, LastRow int }

// Read passes a sheet's cells to rows, and returns its merged ranges.
func (w *Workbook) Read(sheet Sheet, rows Rows) (merged []Range, err error) {
	number := 0
	err = w.readPart(sheet.part, func(p *part, e element) {
		switch e.Name.Local {
		case "row":
			number++
			if stated, err := strconv.ParseInt(e.attribute("r"), 10, 32); err == nil {
				number = int(stated)
			}
			if p.err = w.readRow(p, rows); p.err == nil {
				p.err = rows.EndRow(number)
			} else if errors.Is(p.err, ErrCell) {
				p.err = DamagedError(fmt.Sprintf("row %d of the sheet %.60q", number, sheet.Name))
			}
		case "mergeCell":
			if cells, ok := ParseRange(e.attribute("ref")); ok && len(merged) < maxListed {
				merged = append(merged, cells)
			}
		}
	})
	return merged, err
}

// ErrCell is a cell that cannot be as it is stored, such as a second one in the same place.
var ErrCell = errors.New("a cell is damaged")

func (w *Workbook) readRow(p *part, rows Rows) error {
	cell := Cell{Column: -1}
	for e := range p.inside {
		if e.Name.Local != "c" {
			continue
		}
		cell.Column++
		if reference := e.attribute("r"); reference != "" {
			cell.Column, _ = cutColumn(reference)
		}
		stored := readCell(p, e)
		var ok bool
		if cell.Text, cell.Format, ok = w.valueOf(stored); p.err != nil {
			break
		}
		if !ok || cell.Column < 0 {
			return ErrCell
		}
		if stored.dataType == "s" { // each use counts, or a small file could hold endless text
			if err := w.charge(uint64(len(cell.Text))); err != nil {
				return err
			}
		}
		if cell.Doubtful = ""; w.stale && (cell.Text == "0" || cell.Text == "0.0") {
			cell.Doubtful = stored.formula
		}
		if err := rows.Cell(cell); err != nil {
			return err
		}
	}
	return p.err
}

// cutColumn reads the letters of a reference such as AB12, counting from 0. The column is -1 without letters.
func cutColumn(reference string) (column int, rest string) {
	const pastAnySheet = 1 << 20
	for reference != "" && reference[0]|0x20-'a' < 26 && column < pastAnySheet {
		column, reference = 26*column+int(reference[0]|0x20-'a')+1, reference[1:]
	}
	return column - 1, reference
}

// ParseRange reads a reference such as A2:B9 or $C$4.
func ParseRange(reference string) (cells Range, ok bool) {
	corner := func(reference string) (column, row int, ok bool) {
		column, digits := cutColumn(reference)
		number, err := strconv.ParseUint(digits, 10, 31)
		return column, int(number), column >= 0 && err == nil
	}
	first, last, _ := strings.Cut(strings.ReplaceAll(reference, "$", ""), ":")
	var lastOK bool
	cells.FirstColumn, cells.FirstRow, ok = corner(first)
	cells.LastColumn, cells.LastRow, lastOK = corner(cmp.Or(last, first))
	return cells, ok && lastOK && cells.FirstColumn <= cells.LastColumn && cells.FirstRow <= cells.LastRow
}

// storedCell is a c element.
type storedCell struct {
	dataType, style string
	value, formula  string
	hasValue        bool
}

func readCell(p *part, c element) storedCell {
	stored := storedCell{dataType: c.attribute("t"), style: c.attribute("s")}
	for e := range p.inside {
		switch e.Name.Local {
		case "v":
			stored.value, stored.hasValue = p.text(), true
		case "is":
			stored.value, stored.hasValue = richText(p), true
		case "f":
			stored.formula = "=" + p.text()
		}
	}
	return stored
}

func (w *Workbook) valueOf(c storedCell) (_ string, _ Format, ok bool) {
	switch {
	case !c.hasValue, c.value == "" && c.dataType != "str":
		return c.formula, Text, true // a formula that was never calculated is not an empty cell
	case c.dataType == "s":
		index, err := strconv.Atoi(strings.TrimSpace(c.value))
		if err != nil || index < 0 || index >= len(w.strings) {
			return "", Text, false
		}
		return w.strings[index], Text, true
	case c.dataType == "b":
		return strconv.FormatBool(isTrue(c.value)), Text, true
	case c.dataType != "" && c.dataType != "n":
		return c.value, Text, true
	}
	if index, err := strconv.Atoi(cmp.Or(c.style, "0")); err == nil && 0 <= index && index < len(w.styles) {
		return c.value, w.styles[index], true
	}
	return c.value, Number, true
}

// escapedCharacter is how a workbook writes what XML cannot hold, such as _x000D_ for a carriage return.
var escapedCharacter = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

// richText joins the runs of the open si or is element, without their phonetic guides.
func richText(p *part) string {
	var text strings.Builder
	for e := range p.inside {
		switch e.Name.Local {
		case "t":
			text.WriteString(p.text())
		case "rPh":
			p.text()
		}
	}
	if !strings.Contains(text.String(), "_x") {
		return text.String()
	}
	return escapedCharacter.ReplaceAllStringFunc(text.String(), func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16)
		return string(rune(code))
	})
}
