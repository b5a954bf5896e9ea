package report

import (
	"fmt"

	"reachmix/internal/data/dataset"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

// Joined describes the one table that a data block's tables make.
func Joined(_ *dataset.Request, result *dataset.Wide) *doc.Document {
	rows := result.Rows
	d := &doc.Document{
		Title: "The joined table",
		Answer: fmt.Sprintf("The tables make one of %s and %s, from %s to %s.",
			doc.Counted(len(rows), "row"), doc.Counted(len(result.Columns), "column"), rows[0][0], rows[len(rows)-1][0]),
		Warnings: result.Warnings,
	}
	header := doc.Collect(result.Columns, func(name string) doc.Column { return doc.Col(name, name, doc.Precise) })
	if header[0].Style = doc.Date; result.Data.Columns.Geo != "" {
		header[1].Style = doc.Text
	}
	spends := result.Totals[1:]
	d.Add(doc.Section{Title: "The table", Table: doc.Listed("Data", header, rows)}, doc.Section{
		Title: "Totals", Note: "These are over the periods that have a KPI. Compare them with what each platform and the accounts say.",
		Chart: chart.Chart{{
			X: chart.Axis{Label: "Spend", Zero: true}, Categories: doc.Collect(spends, func(t dataset.Total) string { return t.Column }),
			Series: []chart.Series{bars("", chart.Blue, doc.Collect(spends, func(t dataset.Total) float64 { return t.Total }), doc.Count.Show)},
		}},
		Table: doc.Records("Totals", result.Totals, doc.Col("column", "Column", doc.Text), doc.Col("total", "Total", doc.Precise)),
	})
	return d
}
