package table

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
)

const (
	defaultPreviewRows = 10
	// workPerCell prices the reading of one cell as a number or a date.
	workPerCell = 50
	// cellsPerValue prices a value that is shown: it takes two words, and the reply holds it again.
	cellsPerValue = 4
)

// InspectRequest is one table: inline, or a file in a part of any name.
type InspectRequest struct {
	Data Inline `json:"data,omitzero"`
	// MaxRows is how many rows are shown as read.
	MaxRows int `json:"max_rows,omitzero"`
	// Cells asks for every cell as typed.
	Cells bool `json:"cells,omitzero"`

	part   string
	upload Upload
}

// Attach takes the one file, or the options for the inline table.
func (r *InspectRequest) Attach(uploads Uploads) error {
	parts := slices.Sorted(maps.Keys(uploads))
	if len(parts) > 1 {
		return fault.Invalid("", "one table is inspected at a time, but files or options came for %s; send only the part \"data\"", List(parts))
	}
	for _, part := range parts {
		r.part, r.upload = part, uploads[part]
	}
	return nil
}

// Inspection shows how a table is read.
type Inspection struct {
	Format    string          `json:"format"`
	Sheets    []string        `json:"sheets"`
	Sheet     string          `json:"sheet,omitzero"`
	Separator string          `json:"separator,omitzero"`
	HeaderRow int             `json:"header_row,omitzero"`
	RowCount  int             `json:"n_rows"`
	Columns   []ColumnSummary `json:"columns"`
	Rows      [][]any         `json:"rows"`
	Cells     [][]string      `json:"cells,omitzero"`
	Warnings  fault.Warnings  `json:"warnings"`
	// Questions are those of the unreadable cells that an option would settle.
	Questions []fault.Field `json:"questions,omitzero"`

	// Table is what was read, for those who suggest its roles.
	Table *Table `json:"-"`
}

// ColumnSummary says what a column holds.
type ColumnSummary struct {
	Name    string `json:"name"`
	Type    string `json:"type"`
	Filled  int    `json:"filled"`
	Decimal string `json:"decimal,omitzero"`
	Percent bool   `json:"percent,omitzero"`
}

// Inspect reads every column as what most of its cells are. What an engine would refuse is a warning here.
func Inspect(ctx context.Context, b *budget.Budget, request *InspectRequest) (*Inspection, error) {
	source := Source{Part: "data", Upload: request.upload, Inline: request.Data}
	if request.upload.Content != nil {
		source.Part = request.part
	}
	t, err := Read(ctx, b, source)
	if err != nil {
		return nil, err
	}
	g, previewRows := t.grid, min(t.Rows, cmp.Or(request.MaxRows, defaultPreviewRows))
	shown := cellsPerValue * float64(previewRows) * float64(len(t.Columns))
	if err := b.Reserve(ctx, budget.Cost{Cells: float64(g.cells) + shown, Work: workPerCell * (float64(g.cells) + shown)}); err != nil {
		return nil, err
	}
	if time := t.FirstOfType(DateType); time != nil {
		time.DropTotals(t.FirstOfType(NumberType))
	}
	result := &Inspection{Table: t, Format: "rows", Sheets: t.sheets, Sheet: g.sheet, RowCount: t.Rows, Rows: make([][]any, min(t.Rows, previewRows))}
	if t.first > 0 {
		result.Format, result.HeaderRow = "xlsx", t.RowNumber(-1)
	}
	if g.separator != 0 {
		result.Format, result.Separator = "csv", string(rune(g.separator))
	}
	if t.rivals != nil {
		result.Warnings.Add("several_sheets", "the sheets %s each hold a table, and %s is shown; name the one that you mean in %s",
			List(t.rivals), quote(g.sheet), g.optionField("sheet"))
	}
	if request.Cells {
		if result.Cells, err = t.asTyped(ctx, b); err != nil {
			return nil, err
		}
	}
	places := t.InOrder()
	for row := range places {
		places[row] = min(places[row], int32(previewRows)) // the rest are read, for their faults, into one spare place
	}
	for _, column := range t.Columns {
		if err := b.Check(ctx); err != nil {
			return nil, err
		}
		summary, preview := column.inspect(places, previewRows)
		result.Columns = append(result.Columns, summary)
		for row := range result.Rows {
			result.Rows[row] = append(result.Rows[row], preview[row])
		}
		for _, found := range t.TakeFaults() {
			if len(result.Warnings) < fault.MaxFields {
				result.Warnings.Add("unreadable_cell", "%s", found.Detail)
				if found.Setting != "" {
					result.Questions = append(result.Questions, found)
				}
			}
		}
	}
	return result, nil
}

// inspect previews a cell that has no one reading as its text, and an empty one as nil.
func (c *Column) inspect(places []int32, previewRows int) (summary ColumnSummary, preview []any) {
	preview = make([]any, previewRows)
	summary = ColumnSummary{Name: c.Name, Type: c.Type(), Filled: len(c.cells)}
	top := c.cells[:searchRow(c.cells, c.table.first+previewRows)]
	for _, at := range top {
		if text := c.table.grid.text(at); summary.Type == TextType || !isUnknown(text) {
			preview[c.rowOf(at)] = fmt.Sprintf("%.200s", Clean(text))
		}
	}
	switch summary.Type {
	case NumberType:
		values := make([]float64, previewRows+1)
		scan := c.readNumbers(values, places)
		c.faultBare(scan)
		if summary.Percent = len(scan.shares) > 0; scan.unsettled {
			break
		}
		if scan.decimal != 0 {
			summary.Decimal = scan.decimal.String()
		}
		for row, value := range values[:previewRows] {
			if !math.IsNaN(value) {
				preview[row] = value
			}
		}
	case DateType:
		distinct, places := c.distinct()
		readings := c.readDates(distinct)
		order := c.settleOrder(distinct, readings, nil)
		if len(c.table.faults) > 0 {
			break
		}
		c.faultHalfSwapped(distinct, readings, order)
		for i, at := range c.cells {
			if reading := readings[places[i]]; !reading.ok[order] {
				c.faultDate(c.rowOf(at), c.table.grid.text(at), reading, order)
			} else if i < len(top) {
				preview[c.rowOf(at)] = reading.date[order].String()
			}
		}
	}
	return summary, preview
}
