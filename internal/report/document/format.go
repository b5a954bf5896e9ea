package document

import (
	"bytes"
	"context"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
)

// Format is one way of writing a document.
type Format struct {
	// Name is also the extension of its files.
	Name      string
	MediaType string
	// Disposition is "inline" for what a browser shows, and "attachment" for what it saves.
	Disposition string
	// Write fills an empty buffer.
	Write func(context.Context, *budget.Budget, *bytes.Buffer, *Document) error
	// Whole is set for a format that shows more than the main table or chart.
	Whole bool
}

// Formats lists every way of writing a document.
func Formats() []Format {
	return []Format{
		{"csv", "text/csv; charset=utf-8", "attachment", writeCSV, false},
		{"xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", "attachment", writeXLSX, true},
		{"svg", "image/svg+xml", "inline", writeSVG, false},
		{"html", "text/html; charset=utf-8", "inline", writeHTML, true},
	}
}

// reserve prices the writing of tables, at what one cell takes in work and in values of 8 bytes.
func reserve(ctx context.Context, b *budget.Budget, tables []*Table, perCell budget.Cost) error {
	cells := 0.0
	for _, table := range tables {
		cells += float64(table.Rows) * float64(len(table.Columns))
	}
	return b.Reserve(ctx, budget.Cost{Cells: cells * perCell.Cells, Work: cells * perCell.Work})
}

// eachRow visits a table's rows, as plain cells, for as long as the request lasts.
func (t *Table) eachRow(ctx context.Context, b *budget.Budget, visit func(i int, cells []any) error) error {
	// A cell's price covers a number or a short name. Long names, which every row may repeat, are priced as they come.
	const lettersPerCell, workPerLetter, lettersPerLook = 4, 5, 1 << 20
	letters, priced := 0, 0
	for i := range t.Rows {
		if i%512 == 511 {
			if err := b.Check(ctx); err != nil {
				return err
			}
		}
		cells := t.Row(i)
		for j, cell := range cells {
			text, _ := cell.(string)
			cells[j], letters = plain(cell), letters+len(text)
		}
		if letters > priced+lettersPerLook {
			priced = letters
			if err := b.Reserve(ctx, budget.Cost{Cells: float64(letters) / lettersPerCell, Work: workPerLetter * float64(letters)}); err != nil {
				return err
			}
		}
		if err := visit(i, cells); err != nil {
			return err
		}
	}
	return nil
}

// writeSVG draws the main chart. A chart travels alone, so it carries the warnings.
func writeSVG(_ context.Context, _ *budget.Budget, w *bytes.Buffer, d *Document) error {
	const maxWarnings = 4
	leading, _ := foldRepeats(d.Warnings)
	leading = leading[:min(len(leading), maxWarnings)]
	for _, section := range d.byLead() {
		if section.Chart == nil {
			continue
		}
		notes := []string{d.Answer, section.Note}
		for _, warning := range leading {
			notes = append(notes, "Warning: "+warning.Detail+".")
		}
		if more := len(d.Warnings) - len(leading); more > 0 {
			notes = append(notes, "The full report has "+Counted(more, "more warning")+".")
		}
		_, err := w.WriteString(section.Chart.Standalone(section.Title, notes))
		return err
	}
	return fault.New(fault.UnsupportedFormat, "", "this result has no chart; ask for json, csv, xlsx or html")
}
