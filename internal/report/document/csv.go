package document

import (
	"bytes"
	"context"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/budget"
)

const byteOrderMark = "\uFEFF"

// writeCSV writes the main table, with the numbers of the JSON reply. Excel reads a file as UTF-8 only if it starts with
// a byte-order mark, which some programs take for part of the first header, so plain ASCII goes without.
func writeCSV(ctx context.Context, b *budget.Budget, w *bytes.Buffer, d *Document) error {
	table := d.dataTables()[0]
	if err := reserve(ctx, b, []*Table{table}, budget.Cost{Cells: 1, Work: 100}); err != nil {
		return err
	}
	w.WriteString(byteOrderMark)
	out := csv.NewWriter(w)
	record := Collect(table.Columns, func(c Column) string { return csvField(c.Key) })
	if err := out.Write(record); err != nil {
		return err
	}
	err := table.eachRow(ctx, b, func(_ int, cells []any) error {
		for i, cell := range cells {
			record[i] = csvField(cell)
		}
		return out.Write(record)
	})
	if err != nil {
		return err
	}
	out.Flush()
	if !slices.ContainsFunc(w.Bytes()[len(byteOrderMark):], func(b byte) bool { return b >= utf8.RuneSelf }) {
		w.Next(len(byteOrderMark))
	}
	return out.Error()
}

func csvField(cell any) string {
	switch value := cell.(type) {
	case float64:
		var digits [32]byte
		return string(jsontext.AppendFloat(digits[:0], value, 64))
	case bool:
		return strconv.FormatBool(value)
	case string:
		// A spreadsheet would run text that starts like a formula; an apostrophe keeps it text.
		if strings.IndexAny(strings.TrimLeft(value, " \t\r\n"), "=+-@") == 0 {
			return "'" + value
		}
		return value
	}
	return ""
}
