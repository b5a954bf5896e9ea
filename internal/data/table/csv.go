package table

import (
	"encoding/csv"
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"reachmix/internal/fault"
)

// separators are in order of preference: text full of tabs or semicolons may well have commas too, but not the reverse.
const separators = "\t;,"

// sampleBytes is how much of a text is looked at to choose its separator.
const sampleBytes = 64 << 10

const allRows = math.MaxInt

// separatorLine is Excel's own hint.
var separatorLine = regexp.MustCompile(`^(?i:sep)=([\t!#-~])\r?\n`)

func (r *reading) readCSV(text string, expected Names) (*Table, error) {
	if strings.Count(text, "\r") > strings.Count(text, "\r\n") { // the reader knows only \n and \r\n
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	g := &grid{reading: r}
	if hint := separatorLine.FindStringSubmatch(text); hint != nil {
		g.separator, text = hint[1][0], text[len("sep=;"):]
	} else {
		g.separator = r.chooseSeparator(text[:min(len(text), sampleBytes)], expected)
	}
	if r.OnlyExpected {
		g.unread = g.unexpectedColumns(text[:min(len(text), sampleBytes)], expected)
	}
	if err := g.readRecords(text, allRows); err != nil {
		return nil, err
	}
	header, err := g.findHeader(expected).check(g)
	if err != nil {
		return nil, err
	}
	t := g.tableBelow(header, expected)
	return t, t.checkRowLengths()
}

// chooseSeparator takes the one that shows most of the expected names, and on a tie the first that splits most rows.
func (r *reading) chooseSeparator(sample string, expected Names) byte {
	var present []byte
	for _, separator := range []byte(separators) {
		if strings.IndexByte(sample, separator) >= 0 {
			present = append(present, separator)
		}
	}
	if len(present) == 1 {
		return present[0]
	}
	best, bestMatches, bestSplit := byte(','), 0, 0
	for _, separator := range present {
		g := &grid{reading: r, separator: separator}
		_ = g.readRecords(sample, headerSearchRows) // the rows before a fault are enough to judge by
		split := 0
		for _, row := range g.rows {
			if row.fields > 1 {
				split++
			}
		}
		if matches := g.findHeader(expected).matches; matches > bestMatches || matches == bestMatches && 2*split > 3*bestSplit {
			best, bestMatches, bestSplit = separator, matches, split
		}
	}
	return best
}

// unexpectedColumns marks those whose header is none of the names. It is nil unless the sample shows the header.
func (g *grid) unexpectedColumns(sample string, expected Names) []bool {
	top := &grid{reading: g.reading, separator: g.separator}
	if _ = top.readRecords(sample, headerSearchRows); len(top.rows) < headerSearchRows {
		return nil
	}
	unread := make([]bool, len(top.columns))
	for i, cells := range top.columns {
		// A column of dates may be taken for the time, whatever its name.
		unread[i] = !slices.ContainsFunc(cells, func(c cell) bool { return expected.Find(top.text(c)) != nil || top.readDate(c).valid() })
	}
	return unread
}

// readRecords fills the grid from text whose lines end in \n or \r\n.
func (g *grid) readRecords(text string, maxRows int) error {
	source := &io.LimitedReader{R: strings.NewReader(text)}
	records := csv.NewReader(source)
	records.Comma, records.FieldsPerRecord, records.ReuseRecord = rune(g.separator), -1, true
	records.TrimLeadingSpace = g.separator != '\t' // or it would take the tabs of empty cells too
	for number, sized := 0, false; len(g.rows) < maxRows; {
		source.N = maxPieceBytes
		start := records.InputOffset()
		record, err := records.Read()
		// A spreadsheet numbers the empty lines, which the reader skips, but not the lines within a cell.
		consumed := text[start:records.InputOffset()]
		line := strings.TrimLeft(consumed, "\r\n")
		number += 1 + strings.Count(consumed[:len(consumed)-len(line)], "\n")
		switch line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"); {
		case err != nil && strings.Contains(line, "\n"):
			return g.openQuote(number, len(record))
		case source.N == 0:
			return g.refuse(fault.RequestTooLarge, "row %d is over the limit of %d bytes; leave out what is not used", number, maxPieceBytes)
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			if record, err = g.splitTyped(line, number); err != nil {
				return err
			}
		}
		for column, field := range record {
			// Titles, the header and footers are kept whole.
			if whole := len(g.rows) < headerSearchRows || len(text)-int(start) < sampleBytes; whole || !g.lets(column, field) {
				g.put(column, field, typed)
			}
		}
		if err := g.endRow(number, len(record)); err != nil {
			return err
		}
		if !sized && len(g.rows) == headerSearchRows && maxRows == allRows {
			sized = true
			g.expect(1+strings.Count(text, "\n"), len(text))
		}
	}
	return nil
}

// lets reports whether a field is let go.
func (g *grid) lets(column int, field string) bool {
	return column < len(g.unread) && g.unread[column] && !startsWithTotal(field)
}

// splitTyped reads a line with quotes as people type them: 12" single, "Big" day, or a space after the closing one.
// The reader's LazyQuotes would run on into the cells and rows that follow.
func (g *grid) splitTyped(line string, number int) ([]string, error) {
	var fields []string
	start, end, quotes := 0, -1, 0
	for piece := range strings.SplitSeq(line, string(rune(g.separator))) {
		end, quotes = end+1+len(piece), quotes+strings.Count(piece, `"`)
		field := line[start:end]
		if quotes%2 == 1 && (len(field) > len(piece) || strings.HasPrefix(strings.TrimLeft(piece, " "), `"`)) {
			continue // the separator is within quotes
		}
		inner, opens := strings.CutPrefix(strings.Trim(field, " "), `"`)
		if inner, closes := strings.CutSuffix(inner, `"`); opens && closes {
			field = strings.ReplaceAll(inner, `""`, `"`)
		} else if field != piece {
			break
		}
		fields, start, quotes = append(fields, field), end+1, 0
	}
	if start <= len(line) {
		return nil, g.openQuote(number, len(fields))
	}
	return fields, nil
}

func (g *grid) openQuote(number, column int) error {
	return g.refuse(fault.MalformedRequest, "the quote that opens in row %d, column %d is not closed; close it, "+
		`and write a quote inside a cell as ""`, number, column+1)
}

// checkRowLengths refuses a row with more fields than the header, since its cells may have shifted. Empty fields
// that end every row alike are harmless.
func (t *Table) checkRowLengths() error {
	header, rows := t.grid.rows[t.first-1], t.grid.rows[t.first:t.first+t.Rows]
	harmless := true
	for _, column := range t.Columns {
		harmless = harmless && column.Position < int(header.fields)
	}
	for _, row := range rows {
		harmless = harmless && row.fields == rows[0].fields
	}
	for i, row := range rows {
		if row.fields > header.fields && !harmless && !t.isLabelledTotal(i) { // Google Analytics puts that label past the last column
			return t.grid.refuse(fault.MalformedRequest, "row %d has %d cells, but the header in row %d has %d; "+
				"put quotes around any cell that holds the separator %q", row.number, row.fields, header.number, header.fields, t.grid.separator)
		}
	}
	return nil
}
