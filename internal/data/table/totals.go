package table

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var totalLabels = []string{"total", "totals", "grand_total", "subtotal", "sum", "average", "summe", "gesamt", "gesamtergebnis", "totale", "totaal",
	"total_général", "total_general", "suma", "итого", "合计", "总计", "合計", "합계"}

// totalStarts are the first letters of those in the Latin script.
var totalStarts = [...][2]byte{{'t', 'o'}, {'g', 'r'}, {'s', 'u'}, {'a', 'v'}, {'g', 'e'}}

// IsTotalLabel reports whether text is a word such as "Total".
func IsTotalLabel(text string) bool {
	return slices.Contains(totalLabels, Key(strings.TrimSuffix(text, ":")))
}

// startsWithTotal is also true of "Total: Account" and "Total of 28 results". It is asked of every cell that is let go,
// so it allocates nothing.
func startsWithTotal(text string) bool {
	if len(text) < 3 || text[0] < utf8.RuneSelf && !slices.Contains(totalStarts[:], [2]byte{text[0] | 0x20, text[1] | 0x20}) {
		return false
	}
	word := text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsLetter))]
	if rest := text[len(word):]; strings.EqualFold(word, "grand") && strings.HasPrefix(rest, " ") {
		return startsWithTotal(rest[1:])
	}
	return slices.ContainsFunc(totalLabels, func(label string) bool { return len(label) == len(word) && strings.EqualFold(label, word) })
}

// HasTotalLabel reports whether any cell of a row is such a word. Only the caller can tell whether the row could still
// be data.
func (t *Table) HasTotalLabel(row int) bool {
	return slices.ContainsFunc(t.grid.row(t.first+row), func(c cell) bool { return IsTotalLabel(t.grid.text(c)) })
}

// isLabelledTotal also takes "Total: Account" and "January total".
func (t *Table) isLabelledTotal(row int) bool {
	return slices.ContainsFunc(t.grid.row(t.first+row), func(c cell) bool {
		text := t.grid.text(c)
		return startsWithTotal(text) || startsWithTotal(text[strings.LastIndexByte(text, ' ')+1:])
	})
}

// DropTotals takes the totals and footers of an export out of a table whose dates are in this column. A row goes if it
// has no date and is labelled as a total, holds the sum of amounts, or is a note below the data. The first or last row
// also goes if it holds that sum under another row's date, as Meta's do. Other undated rows stay, to be refused.
func (c *Column) DropTotals(amounts *Column) {
	t := c.table
	distinct, places := c.distinct()
	if places = c.byRow(places); len(distinct) > maxDates || t.Rows < 2 {
		return
	}
	dated, uses := make([]bool, len(distinct)), make([]int, len(distinct))
	for i, at := range distinct {
		dated[i] = t.grid.isValue(at) || t.grid.readDate(at).isWeek
	}
	hasDate := func(row int) bool { return places[row] >= 0 && dated[places[row]] }
	last := t.Rows - 1
	for last >= 0 && !hasDate(last) {
		last--
	}
	dropped, suspects := make([]bool, t.Rows), []int(nil)
	for row, place := range places {
		switch {
		case hasDate(row):
			uses[place]++
		case t.grid.step(len(t.Columns)) != nil: // the request is cancelled, and its next check ends it
			return
		case t.isLabelledTotal(row) && (place < 0 || row > last || !looksMistyped(t.grid.text(distinct[place]))), row > last && t.isNote(row):
			dropped[row] = true
		case place < 0 || row > last:
			suspects = append(suspects, row)
		}
	}
	for _, row := range []int{0, last} {
		if last > 0 && hasDate(row) && uses[places[row]] > 1 {
			suspects = append(suspects, row)
		}
	}
	if amounts != nil && suspects != nil {
		amounts.markSums(dropped, suspects, hasDate)
	}
	if last >= 0 && slices.Contains(dropped, true) {
		t.dropRows(dropped)
	}
}

// looksMistyped tells a faulty date from a label.
func looksMistyped(text string) bool { return !strings.ContainsFunc(text, unicode.IsLetter) }

// isNote reports whether a row has no number, or is a label with a colon and its value.
func (t *Table) isNote(row int) bool {
	cells := t.grid.row(t.first + row)
	return strings.HasSuffix(t.grid.text(cells[0]), ":") || !slices.ContainsFunc(cells, func(c cell) bool { return IsAmount(t.grid.text(c)) })
}

// markSums marks those of some rows that hold the sum of the other dated rows.
func (c *Column) markSums(marks []bool, suspects []int, hasDate func(row int) bool) {
	// Platforms round each row, and add up what they did not round. A dated row could be data, so it gets less leeway.
	const leeway, leewayIfDated, fewestIfDated = 5e-3, 1e-4, 10
	t := c.table
	faults, values := t.faults, make([]float64, t.Rows)
	c.readNumbers(values, t.InOrder())
	t.faults = faults
	sum, terms := 0.0, 0
	for row, value := range values {
		if hasDate(row) && math.Abs(value) > 0 {
			sum, terms = sum+value, terms+1
		}
	}
	for _, row := range suspects {
		if value := values[row]; hasDate(row) {
			marks[row] = terms > fewestIfDated && math.Abs(sum-2*value) < leewayIfDated*value
		} else {
			marks[row] = terms > 1 && math.Abs(sum-value) < leeway*value
		}
	}
}

// dropRows takes rows out of the table and its grid. The others keep their numbers.
func (t *Table) dropRows(dropped []bool) {
	g := t.grid
	moved, kept := make([]int32, len(g.rows)), 0
	for row := range g.rows {
		if i := row - t.first; 0 <= i && i < len(dropped) && dropped[i] {
			moved[row] = -1
			t.Rows--
			continue
		}
		moved[row], g.rows[kept] = int32(kept), g.rows[row]
		kept++
	}
	g.rows = g.rows[:kept]
	for i, cells := range g.columns {
		g.columns[i] = cells[:0]
		for _, at := range cells {
			if at.row = moved[at.row]; at.row >= 0 {
				g.columns[i] = append(g.columns[i], at)
			}
		}
	}
	for _, column := range t.Columns {
		column.cells = g.cellsOf(column.Position, t.first, t.first+t.Rows)
	}
	t.Columns = slices.DeleteFunc(t.Columns, func(c *Column) bool { return c.Name == "" && len(c.cells) == 0 })
	t.names, t.marks = NewNames(t.Header()), nil
}

// FaultSubtotals notes the rows that a word such as "Total" sets apart from others, in any column but those spared.
// They would count twice in a sum.
func (t *Table) FaultSubtotals(spared ...*Column) {
	for _, column := range t.Columns {
		if slices.Contains(spared, column) {
			continue
		}
		isLabel := func(at cell) bool { // Meta ranks an ad's quality as "Average"
			text := t.grid.text(at)
			return startsWithTotal(text) && IsTotalLabel(text) && !strings.EqualFold(text, "average")
		}
		first := slices.IndexFunc(column.cells, isLabel)
		if first >= 0 && (len(column.cells) < t.Rows || slices.ContainsFunc(column.cells, func(at cell) bool { return !isLabel(at) })) {
			at := column.cells[first]
			column.Fault(column.rowOf(at), "%s looks like a subtotal, which would count twice; export the table without such rows", quote(t.grid.text(at)))
		}
	}
}
