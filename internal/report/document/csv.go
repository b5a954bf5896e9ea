package document

import (
	"context"
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/budget"
)

// writeCSV writes the main table, with the numbers of the JSON reply.
func writeCSV(ctx context.Context, b *budget.Budget, w io.Writer, d *Document) error {
	table := d.dataTables()[0]
	if err := reserve(ctx, b, []*Table{table}, budget.Cost{Cells: 1, Work: 100}); err != nil {
		return err
	}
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
