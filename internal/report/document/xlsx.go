package document

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/klauspost/compress/flate"
	"github.com/xuri/excelize/v2"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
)

// numberFormats are the spreadsheet's forms of the styles. The others take its general form.
var numberFormats = map[Style]string{
	Date: "yyyy-mm-dd", Count: "#,##0", Amount: "#,##0", Ratio: "#,##0.00", Share: "0.00%", Percent: "0.00%",
}

// workbook is a file being written, with its style numbers.
type workbook struct {
	file          *excelize.File
	header, prose int
	numbers       [Percent + 1]int
}

// writeXLSX writes every table to a sheet of its own, and the answer and warnings to a last one.
func writeXLSX(ctx context.Context, b *budget.Budget, w *bytes.Buffer, d *Document) error {
	tables := append(Collect(d.dataTables(), withoutVoid), summaryTable(d))
	if err := reserve(ctx, b, tables, budget.Cost{Cells: 5, Work: 600}); err != nil {
		return err
	}
	// No file can be made under the null device, so long sheets stay in memory and off the disk.
	book := workbook{file: excelize.NewFile(excelize.Options{TmpDir: os.DevNull})}
	defer book.file.Close()
	book.file.SetZipWriter(func(w io.Writer) excelize.ZipWriter { return fastZip(ctx, b, w) })
	if err := errors.Join(book.defineStyles(), book.addSheets(tables, len(d.Warnings) > 0)); err != nil {
		return err
	}
	for _, table := range tables {
		if err := book.writeSheet(ctx, b, table); err != nil {
			return err
		}
	}
	return book.file.Write(w)
}

func withoutVoid(t *Table) *Table {
	shown := *t
	shown.Columns = slices.DeleteFunc(slices.Clone(t.Columns), func(c Column) bool { return c.Style == void })
	if len(shown.Columns) == len(t.Columns) {
		return t
	}
	shown.Row = func(i int) (cells []any) {
		for j, cell := range t.Row(i) {
			if t.Columns[j].Style != void {
				cells = append(cells, cell)
			}
		}
		return cells
	}
	return &shown
}

func summaryTable(d *Document) *Table {
	rows := [][]any{{d.Title, d.Answer}}
	for _, warning := range d.Warnings {
		rows = append(rows, []any{"Warning", warning.Detail})
	}
	for _, headline := range d.Headlines {
		text := headline.Value
		if headline.Note != "" {
			text += " (" + headline.Note + ")"
		}
		rows = append(rows, []any{headline.Label, text})
	}
	return Listed("Summary", []Column{{"item", "Item", Text}, {"detail", "Detail", Text}}, rows)
}

func (book *workbook) defineStyles() error {
	var failed error
	define := func(style excelize.Style) int {
		id, err := book.file.NewStyle(&style)
		failed = errors.Join(failed, err)
		return id
	}
	book.header = define(excelize.Style{
		Font: &excelize.Font{Bold: true},
		Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"E6EEF5"}},
	})
	book.prose = define(excelize.Style{Alignment: &excelize.Alignment{WrapText: true, Vertical: "top"}})
	for style := range Percent + 1 {
		if format, ok := numberFormats[style]; ok {
			book.numbers[style] = define(excelize.Style{CustomNumFmt: &format})
		}
	}
	return failed
}

// addSheets makes an empty sheet for each table. With warnings, the workbook opens on the last, which lists them.
func (book *workbook) addSheets(tables []*Table, warned bool) error {
	failed := book.file.SetSheetName("Sheet1", tables[0].Name)
	for _, table := range tables[1:] {
		_, err := book.file.NewSheet(table.Name)
		failed = errors.Join(failed, err)
	}
	if warned {
		book.file.SetActiveSheet(len(tables) - 1)
	}
	return failed
}

func (book *workbook) writeSheet(ctx context.Context, b *budget.Budget, table *Table) error {
	if table.Rows >= excelize.TotalRows || len(table.Columns) > excelize.MaxColumns {
		return fault.New(fault.UnsupportedFormat, "", "the table %q has %d rows of %d columns, more than a worksheet holds; "+
			"ask for csv or json", table.Name, table.Rows, len(table.Columns))
	}
	// A streaming reader takes the declared range at its word, and the stream writer leaves it at A1.
	corner, err := excelize.CoordinatesToCellName(len(table.Columns), table.Rows+1)
	if err := errors.Join(err, book.file.SetSheetDimension(table.Name, "A1:"+corner)); err != nil {
		return err
	}
	sheet, err := book.file.NewStreamWriter(table.Name)
	if err != nil {
		return err
	}
	header := Collect(table.Columns, func(c Column) any { return excelize.Cell{StyleID: book.header, Value: cmp.Or(c.Title, c.Key)} })
	for i, width := range columnWidths(table) {
		err = errors.Join(err, sheet.SetColWidth(i+1, i+1, float64(width)))
	}
	frozenHeader := &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}
	if err := errors.Join(err, sheet.SetPanes(frozenHeader), sheet.SetRow("A1", header)); err != nil {
		return err
	}
	err = table.eachRow(ctx, b, func(i int, cells []any) error {
		for j, cell := range cells {
			cells[j] = book.cell(cell, table.Columns[j].Style)
		}
		return sheet.SetRow("A"+strconv.Itoa(i+2), cells)
	})
	if err != nil {
		return err
	}
	return sheet.Flush()
}

const maxColumnWidth = 90

// cell styles a plain value. Strings are stored as such, so none is ever a formula.
func (book *workbook) cell(cell any, style Style) any {
	switch value := cell.(type) {
	case float64:
		if style == Percent {
			cell = value / 100
		} else if style == Amount && math.Abs(value) < 100 {
			style = Ratio
		}
		return excelize.Cell{StyleID: book.numbers[style], Value: cell}
	case string:
		if style == Date {
			if date, err := time.Parse(time.DateOnly, value); err == nil {
				return excelize.Cell{StyleID: book.numbers[Date], Value: date}
			}
		}
		if len(value) > maxColumnWidth {
			return excelize.Cell{StyleID: book.prose, Value: cell}
		}
	}
	return cell
}

// maxSizedColumns is low because the library goes over all earlier widths to set each one.
const maxSizedColumns = 64

// columnWidths fit the first columns to their titles and first rows, in letters.
func columnWidths(table *Table) []int {
	widths := Collect(table.Columns[:min(len(table.Columns), maxSizedColumns)], func(c Column) int { return utf8.RuneCountInString(cmp.Or(c.Title, c.Key)) })
	for i := range min(table.Rows, 50) {
		for j, cell := range table.Row(i)[:len(widths)] {
			widths[j] = max(widths[j], utf8.RuneCountInString(table.Columns[j].Style.showCell(cell)))
		}
	}
	return Collect(widths, func(width int) int { return min(max(width+3, 12), maxColumnWidth) })
}

// fastZip compresses at the quickest level, with one compressor for all the parts of a workbook.
func fastZip(ctx context.Context, b *budget.Budget, w io.Writer) *zip.Writer {
	compressor, _ := flate.NewWriter(nil, flate.BestSpeed) // Only a wrong level fails.
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(part io.Writer) (io.WriteCloser, error) {
		compressor.Reset(checkedWriter{func() error { return b.Check(ctx) }, part})
		return compressor, nil
	})
	return archive
}

// checkedWriter lets a request end, or yield its core, during the compression of a long sheet.
type checkedWriter struct {
	check func() error
	io.Writer
}

func (w checkedWriter) Write(p []byte) (int, error) {
	if err := w.check(); err != nil {
		return 0, err
	}
	return w.Writer.Write(p)
}
