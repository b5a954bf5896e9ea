package table

import (
	"math"
	"strings"

	"reachmix/internal/fault"
)

// separators are in order of preference: text full of tabs or semicolons may well have commas too, but not the reverse.
const separators = "\t;,"

// sampleBytes is how much of a text is looked at to choose its separator.
const sampleBytes = 64 << 10

const allRows = math.MaxInt

func (r *reading) readCSV(text string, expected Names) (*Table, error) {
	g := &grid{reading: r, source: text}
	start := 0
	if len(text) > 5 && strings.EqualFold(text[:4], "sep=") && isLineEnd(text[5]) { // Excel's own hint
		g.separator, start = text[4], 5
	} else {
		g.separator = r.chooseSeparator(text[:min(len(text), sampleBytes)], expected)
	}
	if err := g.splitCSV(start, allRows); err != nil {
		return nil, err
	}
	header, err := g.findHeader(expected).check(g)
	if err != nil {
		return nil, err
	}
	t := g.tableBelow(header)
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
		g := &grid{reading: r, source: sample, separator: separator}
		_ = g.splitCSV(0, headerSearchRows) // the rows before a fault are enough to judge by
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

func isLineEnd(b byte) bool { return b == '\n' || b == '\r' }

// splitCSV reads RFC 4180 with any line ends. Unlike encoding/csv it copies nothing, which makes it ten times faster.
func (g *grid) splitCSV(at, maxRows int) error {
	text := g.source
	var ends [256]bool
	ends[g.separator], ends['\n'], ends['\r'] = true, true, true
	for column, line := 0, 1; at < len(text) || column > 0; {
		start := at
		for at < len(text) && text[at] == ' ' {
			at++
		}
		quoted := false
		if at < len(text) && text[at] == '"' {
			var err error
			if at, quoted, err = g.putQuoted(column, at, line); err != nil {
				return err
			}
		}
		if !quoted {
			for at < len(text) && !ends[text[at]] {
				at++
			}
			g.put(column, start, text[start:at], typed)
		}
		column++
		if at < len(text) && text[at] == g.separator {
			at++
			continue
		}
		if at++; at < len(text) && text[at-1] == '\r' && text[at] == '\n' {
			at++
		}
		if err := g.endRow(line, column); err != nil || len(g.rows) == maxRows {
			return err
		}
		if line == headerSearchRows && maxRows == allRows {
			// A cell takes two bytes or more, which bounds the room given to a sparse table.
			if lines := line + 1 + strings.Count(text[min(at, len(text)):], "\n"); lines*len(g.columns) <= len(text)/2 {
				g.expect(lines, len(g.columns))
			}
		}
		column, line = 0, line+1
	}
	return nil
}

// putQuoted reads the field whose quote opens at open, and returns where it ends. A field such as `"Big" day` is not
// quoted after all.
func (g *grid) putQuoted(column, open, line int) (end int, quoted bool, err error) {
	text, doubled := g.source, false
	for end = open + 1; ; end++ {
		next := strings.IndexByte(text[end:], '"')
		if next < 0 {
			return 0, false, g.openQuote(column, line)
		}
		if end += next + 1; end == len(text) || text[end] != '"' {
			break
		}
		doubled = true
	}
	start, content := open+1, text[open+1:end-1]
	for end < len(text) && text[end] == ' ' {
		end++
	}
	if end < len(text) && text[end] != g.separator && !isLineEnd(text[end]) {
		if strings.ContainsAny(content, "\r\n") {
			return 0, false, g.openQuote(column, line)
		}
		return open, false, nil
	}
	if doubled {
		content = strings.ReplaceAll(content, `""`, `"`)
		start = g.keep(content)
	}
	g.put(column, start, content, typed)
	return end, true, nil
}

func (g *grid) openQuote(column, line int) error {
	return g.refuse(fault.MalformedRequest, "the quote that opens in row %d, column %d is not closed; close it, "+
		`and write a quote inside a cell as ""`, line, column+1)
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
	for _, row := range rows {
		if row.fields > header.fields && !harmless {
			return t.grid.refuse(fault.MalformedRequest, "row %d has %d cells, but the header in row %d has %d; "+
				"put quotes around any cell that holds the separator %q", row.number, row.fields, header.number, header.fields, t.grid.separator)
		}
	}
	return nil
}
