package table

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

// sheetReader fills a grid from one sheet.
type sheetReader struct {
	*workbook
	grid *grid
	// Libraries that cannot calculate store 0 for every formula. So the zeros of a stale workbook stand as their
	// formulas, which are refused, until some formula shows another value.
	zeros      []doubtfulZero
	calculated bool
}

type doubtfulZero struct {
	column, index int32
	kind          kind
}

func (w *workbook) readSheet(sheet sheet) (*grid, error) {
	s := &sheetReader{workbook: w, grid: &grid{reading: w.reading, sheet: cmp.Or(sheet.name, "?"), epoch1904: w.epoch1904}, calculated: !w.stale}
	number := 0
	err := w.readPart(sheet.part, func(p *part, e element) {
		if e.Name.Local != "row" {
			return
		}
		number++
		if stated, err := strconv.ParseInt(e.attribute("r"), 10, 32); err == nil {
			number = int(stated)
		}
		p.err = s.readRow(p, number)
	})
	if err == nil && s.calculated {
		for _, zero := range s.zeros {
			at := &s.grid.columns[zero.column][zero.index]
			row := at.row
			*at = s.grid.newCell("0", zero.kind)
			at.row = row
		}
	}
	return s.grid, err
}

func (s *sheetReader) readRow(p *part, number int) error {
	column := -1
	for e := range p.inside {
		if e.Name.Local != "c" {
			continue
		}
		column++
		if reference := e.attribute("r"); reference != "" {
			column = columnOf(reference)
		}
		stored := readCell(p, e)
		text, kind, ok := s.valueOf(stored)
		if p.err != nil {
			break
		}
		if !ok || column < 0 || s.grid.has(column) {
			return s.damaged("row " + strconv.Itoa(number) + " of the sheet " + quote(s.grid.sheet))
		}
		if stored.dataType == "s" { // each use counts, or a small file could hold endless text
			if err := s.charge(uint64(len(text))); err != nil {
				return err
			}
		}
		if stored.formula != "" && !s.calculated && text == "0" && column < MaxColumns {
			s.grid.put(column, stored.formula, typed)
			s.zeros = append(s.zeros, doubtfulZero{column: int32(column), index: int32(len(s.grid.columns[column]) - 1), kind: kind})
			continue
		}
		s.calculated = s.calculated || stored.formula != "" && stored.value != ""
		s.grid.put(column, text, kind)
	}
	if p.err != nil {
		return p.err
	}
	return s.grid.endRow(number, 0)
}

// columnOf reads the letters of a reference such as AB12, counting from 0. It is -1 without letters.
func columnOf(reference string) int {
	column := 0
	for i := 0; i < len(reference) && isLetter(reference[i]) && column <= MaxColumns; i++ {
		column = 26*column + int(reference[i]|0x20-'a') + 1
	}
	return column - 1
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

func (w *workbook) valueOf(c storedCell) (_ string, _ kind, ok bool) {
	switch {
	case !c.hasValue, c.value == "" && c.dataType != "str":
		return c.formula, typed, true // a formula that was never calculated is not an empty cell
	case c.dataType == "s":
		index, err := strconv.Atoi(strings.TrimSpace(c.value))
		if err != nil || index < 0 || index >= len(w.strings) {
			return "", typed, false
		}
		return w.strings[index], typed, true
	case c.dataType == "b":
		return strconv.FormatBool(isTrue(c.value)), typed, true
	case c.dataType != "" && c.dataType != "n":
		return c.value, typed, true
	}
	if index, err := strconv.Atoi(cmp.Or(c.style, "0")); err == nil && 0 <= index && index < len(w.styles) {
		return c.value, w.styles[index], true
	}
	return c.value, plainNumber, true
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
