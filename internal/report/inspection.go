package report

import (
	"fmt"

	"reachmix/internal/data/suggest"
	"reachmix/internal/data/table"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

// Inspection describes how a table is read, and the roles that are suggested for its columns.
func Inspection(result *table.Inspection, choices []suggest.Choice) *doc.Document {
	d := &doc.Document{
		Title:    "How the table is read",
		Answer:   fmt.Sprintf("The table has %s and %s.", doc.Counted(result.RowCount, "row"), doc.Counted(len(result.Columns), "column")),
		Warnings: result.Warnings,
	}
	filled := doc.Collect(result.Columns, func(c table.ColumnSummary) float64 { return float64(c.Filled) })
	header := doc.Collect(result.Columns, func(c table.ColumnSummary) doc.Column {
		return doc.Col(c.Name, c.Name, map[string]doc.Style{"number": doc.Precise, "date": doc.Date}[c.Type])
	})
	d.Add(doc.Section{
		Title: "Columns",
		Chart: chart.Chart{{
			X:          chart.Axis{Label: "Cells filled", Unit: chart.Whole, Zero: true},
			Categories: doc.Collect(header, func(c doc.Column) string { return c.Title }), Series: []chart.Series{bars("", chart.Blue, filled, doc.Count.Show)},
		}},
		Table: doc.Records("Columns", result.Columns,
			doc.Col("name", "Column", doc.Text), doc.Col("type", "Read as", doc.Text), doc.Col("filled", "Cells filled", doc.Count), doc.Col("decimal", "Decimal mark", doc.Text)),
	}, doc.Section{Title: "The first rows, as read", Table: doc.Listed("First rows", header, result.Rows)})
	if len(choices) > 0 {
		d.Add(doc.Section{Title: "Suggested roles", Table: doc.Records("Roles", choices,
			doc.Col("column", "Column", doc.Text), doc.Col("role", "Role", doc.Text), doc.Col("channel", "Channel", doc.Text), doc.Col("reason", "Why", doc.Text))})
	}
	return d
}
