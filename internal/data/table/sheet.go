package table

import (
	"cmp"
	"slices"
	"strings"

	"reachmix/internal/data/table/xlsx"
)

// sheetReader fills a grid from one sheet.
type sheetReader struct {
	*grid
	zeros []doubtfulZero
}

// doubtfulZero is a formula's 0 that a library may have stored for want of calculating it. It stands in the grid as its
// formula, which is refused as a number, unless the cells that it refers to show that it is 0.
type doubtfulZero struct {
	column, index int32
	kind          kind
}

func (w workbook) readSheet(sheet xlsx.Sheet) (*grid, error) {
	s := &sheetReader{grid: &grid{reading: w.reading, sheet: cmp.Or(sheet.Name, "?"), epoch1904: w.Date1904}}
	merged, err := w.Read(sheet, s)
	if err != nil {
		return nil, err
	}
	s.merged = slices.DeleteFunc(merged, func(cells xlsx.Range) bool { return cells.FirstRow == cells.LastRow })
	slices.SortFunc(s.merged, func(a, b xlsx.Range) int { return cmp.Compare(a.FirstRow, b.FirstRow) })
	return s.grid, s.settleZeros()
}

// Cell is part of xlsx.Rows.
func (s *sheetReader) Cell(c xlsx.Cell) error {
	switch {
	case s.has(c.Column):
		return xlsx.ErrCell
	case c.Doubtful != "" && c.Column < MaxColumns:
		s.put(c.Column, c.Doubtful, typed)
		s.zeros = append(s.zeros, doubtfulZero{column: int32(c.Column), index: int32(len(s.columns[c.Column]) - 1), kind: c.Format})
	default:
		s.put(c.Column, c.Text, c.Format)
	}
	return nil
}

// EndRow is part of xlsx.Rows.
func (s *sheetReader) EndRow(number int) error { return s.endRow(number, 0) }

func (s *sheetReader) settleZeros() error {
	start := uint32(s.texts.Len())
	s.texts.WriteByte('0')
	for _, zero := range s.zeros {
		at := &s.columns[zero.column][zero.index]
		formula := s.text(*at)
		if err := s.step(len(formula)); err != nil {
			return err
		}
		if s.isZeroFormula(formula) {
			at.start, at.length, at.kind = start, 1, zero.kind
		}
	}
	return nil
}

// isZeroFormula knows sums of products, such as =B2*C2/1000 and =SUM(B2:D2), in which each product has a factor of 0.
func (s *sheetReader) isZeroFormula(formula string) bool {
	const longestKnown = 200
	formula = strings.ToUpper(strings.ReplaceAll(formula[1:], " ", ""))
	if inner, isSum := strings.CutPrefix(formula, "SUM("); isSum {
		formula = strings.TrimSuffix(inner, ")")
	}
	if formula == "" || len(formula) > longestKnown || strings.ContainsAny(formula, `()!"'^&<>=`) {
		return false
	}
	for term := range strings.FieldsFuncSeq(formula, func(r rune) bool { return r == '+' || r == '-' || r == ',' }) {
		if !slices.ContainsFunc(strings.Split(term, "*"), func(factor string) bool {
			numerator, _, _ := strings.Cut(factor, "/")
			cells, isRange := xlsx.ParseRange(numerator)
			return numerator == "0" || isRange && s.allZero(cells)
		}) {
			return false
		}
	}
	return true
}

func (s *sheetReader) allZero(cells xlsx.Range) bool {
	const mostCells = 64
	first, end := s.rowOfNumber(cells.FirstRow), s.rowOfNumber(cells.LastRow+1)
	if end < first || (cells.LastColumn-cells.FirstColumn+1)*max(1, end-first) > mostCells {
		return false
	}
	for column := cells.FirstColumn; column <= cells.LastColumn && column < len(s.columns); column++ {
		all := s.columns[column]
		if slices.ContainsFunc(all[searchRow(all, first):searchRow(all, end)], func(c cell) bool { return s.text(c) != "0" }) {
			return false
		}
	}
	return true
}
