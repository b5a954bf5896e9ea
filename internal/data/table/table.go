package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"reachmix/internal/fault"
)

// Table is the rows below a header. Reading its columns collects faults, so that one refusal can list them all.
type Table struct {
	// Columns are those with a name or a cell.
	Columns []*Column
	Rows    int
	// Describe, if set, says what a row is about, for messages: "North, 2025-01-06".
	Describe func(row int) string

	grid   *grid
	first  int // the grid's row that is row 0
	names  Names
	sheets []string
	rivals []string
	marks  *columnTally // once it is needed
	faults []fault.Field
}

func (g *grid) table(first, end int, names []string) *Table {
	t := &Table{grid: g, first: first, Rows: end - first}
	for position, name := range names {
		column := &Column{Name: strings.Clone(Clean(name)), Position: position, table: t, cells: g.cellsOf(position, first, end)}
		if column.Name != "" || len(column.cells) > 0 {
			t.Columns = append(t.Columns, column)
		}
	}
	t.names = NewNames(t.Header())
	return t
}

func (g *grid) cellsOf(position, first, end int) []cell {
	if position >= len(g.columns) {
		return nil
	}
	cells := g.columns[position]
	return cells[searchRow(cells, first):searchRow(cells, end)]
}

func searchRow(cells []cell, row int) int {
	at, _ := slices.BinarySearchFunc(cells, row, func(c cell, row int) int { return cmp.Compare(int(c.row), row) })
	return at
}

func cellAt(cells []cell, row int) (cell, bool) {
	if at := searchRow(cells, row); at < len(cells) && int(cells[at].row) == row {
		return cells[at], true
	}
	return cell{}, false
}

// Header lists the columns' names.
func (t *Table) Header() []string {
	names := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		names[i] = column.Name
	}
	return names
}

// WithoutHeader is the same table from its very first row, with no names.
func (t *Table) WithoutHeader() *Table {
	return t.grid.table(0, t.first+t.Rows, make([]string, len(t.grid.columns)))
}

// DropLastRow shortens the table.
func (t *Table) DropLastRow() {
	t.Rows--
	for _, column := range t.Columns {
		column.cells = column.cells[:searchRow(column.cells, t.first+t.Rows)]
	}
}

// Find returns the column of that name, or nil. Several that fit equally are a fault of the field at pointer.
func (t *Table) Find(name, pointer string) *Column {
	found := t.names.Find(name)
	if found == nil {
		return nil
	}
	column := t.Columns[found[0]]
	if len(found) > 1 {
		t.Fault(pointer, "columns %d and %d are both called %s; rename one", column.Position+1, t.Columns[found[1]].Position+1, quote(name))
	}
	return column
}

// Need is Find for a column whose absence is a fault.
func (t *Table) Need(name, pointer string) *Column {
	column := t.Find(name, pointer)
	switch {
	case column != nil:
	case len(t.faults) > 0:
		t.Fault(pointer, "there is no column %s", quote(name))
	default:
		hint := t.encodingHint()
		if t.Fault(pointer, "there is no column %s among %s (named by %s)%s", quote(name), List(t.Header()), pointer, hint); hint != "" {
			t.SettledBy("encoding")
		}
	}
	return column
}

// encodingHint is for a header that may be garbled, as a file does not say what its encoding is.
func (t *Table) encodingHint() string {
	if g := t.grid; g.separator == 0 || g.Options.Encoding != "" || utf8.Valid(g.Content) {
		return ""
	}
	return fmt.Sprintf("; if these look garbled, name the file's encoding in %s, such as shift_jis or windows-1251", t.grid.optionField("encoding"))
}

// Pointer is where the table is in the request.
func (t *Table) Pointer() string { return t.grid.pointer() }

// Part is the table's name in the request.
func (t *Table) Part() string { return t.grid.Part }

// Name is what messages call the table.
func (t *Table) Name() string {
	if len(t.sheets) > 1 {
		return fmt.Sprintf("%s, sheet %s", t.grid.name(), quote(t.grid.sheet))
	}
	return t.grid.name()
}

// Sheet is the name of the sheet that was read, if any.
func (t *Table) Sheet() string { return t.grid.sheet }

// Rivals are the sheets that could each be the table, if nothing chose among them.
func (t *Table) Rivals() []string { return t.rivals }

// InJSON reports whether a pointer can go on from the table's to a row and a key.
func (t *Table) InJSON() bool { return t.grid.Content == nil && t.grid.Rows != nil }

// RowNumber is a row's number as the user sees it, counted from 1.
func (t *Table) RowNumber(row int) int { return int(t.grid.rows[t.first+row].number) }

// Fault notes a fault of the field at pointer.
func (t *Table) Fault(pointer, format string, args ...any) {
	if !t.Full() {
		t.faults = append(t.faults, fault.Field{Pointer: pointer, Detail: t.Name() + ": " + fmt.Sprintf(format, args...)})
	}
}

// ColumnFault notes a fault of the whole column of that name, which its message continues: "is empty".
func (t *Table) ColumnFault(name, format string, args ...any) {
	if !t.Full() {
		detail := fmt.Sprintf("column %.60q %s", name, fmt.Sprintf(format, args...))
		t.Fault(t.Pointer(), "%s", detail)
		t.lastFault().Cell = &fault.Cell{Table: t.Part(), Column: name, Detail: detail}
	}
}

// SettledBy names the setting that would settle the fault just noted.
func (t *Table) SettledBy(setting string) { t.lastFault().Setting = setting }

func (t *Table) lastFault() *fault.Field { return &t.faults[len(t.faults)-1] }

// Full reports whether there are more faults than a refusal lists, so that looking for others is no use.
func (t *Table) Full() bool { return len(t.faults) > fault.MaxFields }

// TakeFaults returns the faults noted so far, and forgets them.
func (t *Table) TakeFaults() []fault.Field {
	taken := t.faults
	t.faults = nil
	return taken
}

// Refusal lists the faults noted so far under that code. It is nil if there are none.
func (t *Table) Refusal(code fault.Code) error { return fault.Of(code, t.faults) }
