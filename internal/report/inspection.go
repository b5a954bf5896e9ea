package report

import (
	"fmt"

	"reachmix/internal/data/table"
	"reachmix/internal/report/chart"
)

func describeInspection(result *table.Inspection) *Document {
	d := &Document{
		Title:    "How the table is read",
		Answer:   fmt.Sprintf("The table has %s and %s.", counted(result.RowCount, "row"), counted(len(result.Columns), "column")),
		Warnings: result.Warnings,
	}
	if result.Sheet != "" {
		d.Answer += " It is on the sheet “" + result.Sheet + "”."
	}
	filled := collect(result.Columns, func(c table.ColumnSummary) float64 { return float64(c.Filled) })
	header := collect(result.Columns, func(c table.ColumnSummary) Column {
		return Column{c.Name, c.Name, map[string]Style{"number": Precise, "date": Date}[c.Type]}
	})
	d.add(Section{
		Title: "Columns",
		Chart: chart.Chart{{
			X:          chart.Axis{Label: "Cells filled", Unit: chart.Whole, Zero: true},
			Categories: collect(header, func(c Column) string { return c.Title }), Series: []chart.Series{bars("", chart.Blue, filled, Count.show)},
		}},
		Table: records("Columns", result.Columns,
			Column{"name", "Column", Text}, Column{"type", "Read as", Text}, Column{"filled", "Cells filled", Count}, Column{"decimal", "Decimal mark", Text}),
	}, Section{Title: "The first rows, as read", Table: listed("First rows", header, result.Rows)})
	return d
}
