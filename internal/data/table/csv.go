package table

import (
	"bufio"
	"encoding/csv"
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
	g.source = text
	quoted := &quotedRecords{grid: g, next: -1}
	var spans []span
	for at, number, sized := 0, 1, false; at < len(text) && len(g.rows) < maxRows; number++ {
		// Titles, the header and footers are kept whole.
		whole := len(g.rows) < headerSearchRows || len(text)-at < sampleBytes
		line, _, _ := strings.Cut(text[at:], "\n")
		if len(line) >= maxPieceBytes {
			return g.longRow(number)
		}
		var simple bool
		var fields int
		if spans, simple = g.splitSimple(spans[:0], line); simple {
			for column, span := range spans {
				if field := line[span.start:span.end]; whole || !g.lets(column, field) {
					g.putSource(column, at+span.start, field)
				}
			}
			fields, at = len(spans), at+len(line)+1
		} else {
			record, end, err := quoted.read(at, number)
			if err != nil {
				return err
			}
			for column, field := range record {
				if whole || !g.lets(column, field) {
					g.put(column, field, typed)
				}
			}
			fields, at = len(record), end
		}
		if err := g.endRow(number, fields); err != nil {
			return err
		}
		if !sized && len(g.rows) == headerSearchRows && maxRows == allRows {
			sized = true
			g.expect(1+strings.Count(text, "\n"), len(text))
		}
	}
	return nil
}

// span is where a field stands in its line.
type span struct{ start, end int }

// splitSimple takes a line whose only quotes are around whole fields, as nearly all are. Its cells can then point into the
// text, which halves the memory of a large export.
func (g *grid) splitSimple(spans []span, line string) (_ []span, simple bool) {
	line = strings.TrimSuffix(line, "\r")
	quote := strings.IndexByte(line, '"') // the next, or less than start if there is none
	for start := 0; ; {
		field := span{start, len(line)}
		if length := strings.IndexByte(line[start:], g.separator); length >= 0 {
			field.end = start + length
		}
		end := field.end
		if start <= quote && quote < end {
			field = span{start + 1, quote + 1 + strings.IndexByte(line[quote+1:], '"')}
			if end = field.end + 1; quote > start || field.end == quote || end < len(line) && line[end] != g.separator {
				return spans, false
			}
			quote = end + strings.IndexByte(line[end:], '"')
		}
		if spans = append(spans, field); end == len(line) {
			return spans, true
		}
		start = end + 1
	}
}

// quotedRecords reads the other records, which may go on over several lines.
type quotedRecords struct {
	*grid
	rest    io.LimitedReader
	buffer  *bufio.Reader
	records *csv.Reader
	next    int // where the reader stands in the text
}

func (q *quotedRecords) read(at, number int) (record []string, end int, err error) {
	if q.records == nil {
		q.buffer = bufio.NewReader(&q.rest)
		q.records = csv.NewReader(q.buffer)
		q.records.Comma, q.records.FieldsPerRecord, q.records.ReuseRecord = rune(q.separator), -1, true
		q.records.TrimLeadingSpace = q.separator != '\t' // or it would take the tabs of empty cells too
	}
	if at != q.next {
		q.rest.R = strings.NewReader(q.source[at:])
		q.buffer.Reset(&q.rest)
	}
	q.rest.N = maxPieceBytes
	before := q.records.InputOffset()
	record, err = q.records.Read()
	q.next = at + int(q.records.InputOffset()-before)
	switch line := strings.TrimRight(q.source[at:q.next], "\r\n"); {
	case err != nil && strings.Contains(line, "\n"):
		err = q.openQuote(number, len(record))
	case q.rest.N == 0:
		err = q.longRow(number)
	case err != nil:
		record, err = q.splitTyped(line, number)
	}
	return record, q.next, err
}

func (g *grid) longRow(number int) error {
	return g.refuse(fault.RequestTooLarge, "row %d is over the limit of %d bytes; leave out what is not used", number, maxPieceBytes)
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
