// Package document is a result as words, tables and charts, and writes it as CSV, a workbook, a chart or a page.
package document

import (
	"math"
	"slices"

	"reachmix/internal/fault"
	"reachmix/internal/num"
	"reachmix/internal/report/chart"
)

// Document is the one description of a result that every format is written from.
type Document struct {
	Title string
	// Answer is the result in a sentence or two.
	Answer    string
	Headlines []Headline
	Warnings  fault.Warnings
	// Sections are in the order of reading. The first chart and the first table of data are the main ones, but see Lead.
	Sections []Section
}

// Headline is one of the few figures that a report opens with.
type Headline struct {
	Label, Value, Note string
}

// Section is a chart, a table, or a chart with its table.
type Section struct {
	Title string
	// Note says how to read it.
	Note  string
	Chart chart.Chart
	Table *Table
	// Lead puts it ahead of sections with a lower one, in the formats that are not read from the top.
	Lead int
}

// Table makes its rows on demand, so that a long one costs a report only the rows that it shows.
type Table struct {
	// Name is the worksheet's, and so has at most 31 letters.
	Name    string
	Columns []Column
	Rows    int
	// Row gives a string, a bool, a number or nil for each column. A number that is not finite is unknown.
	Row   func(i int) []any
	Place Place
}

// Place says which formats show a table.
type Place int

// The places. A digest is a short form, for readers, of a table that files hold in full.
const (
	Everywhere Place = iota
	FilesOnly
	Digest
)

// Column has a key for programs, which heads it in CSV, and a title for people. One without a title is left out of
// the report, and goes by its key in the workbook.
type Column struct {
	Key, Title string
	Style      Style
}

// Col is a column, in the short form that a list of them needs.
func Col(key, title string, style Style) Column { return Column{key, title, style} }

// void marks a column that means nothing in this result. Only CSV keeps it, as programs count on its columns.
const void Style = -1

// When is the column if it applies, and otherwise void.
func (c Column) When(applies bool) Column {
	if !applies {
		c.Title, c.Style = "", void
	}
	return c
}

// Tabulate makes a table with a row for each item.
func Tabulate[T any](name string, items []T, columns []Column, row func(T) []any) *Table {
	return &Table{Name: name, Columns: columns, Rows: len(items), Row: func(i int) []any { return row(items[i]) }}
}

// In sets where the table is shown.
func (t *Table) In(place Place) *Table {
	t.Place = place
	return t
}

// AddColumn appends a column, whose cell in each row is given by its position.
func (t *Table) AddColumn(column Column, cell func(i int) any) {
	row := t.Row
	t.Columns, t.Row = append(t.Columns, column), func(i int) []any { return append(row(i), cell(i)) }
}

// Collect takes one value from each item.
func Collect[T, V any](items []T, value func(T) V) []V {
	values := make([]V, len(items))
	for i, item := range items {
		values[i] = value(item)
	}
	return values
}

// plain reduces a cell to a string, a bool, a finite float64 or nil.
func plain(cell any) any {
	x := math.NaN()
	switch value := cell.(type) {
	case string, bool:
		return cell
	case float64:
		if num.Finite(value) {
			return cell
		}
	case num.Float:
		x = float64(value)
	case int:
		x = float64(value)
	}
	if !num.Finite(x) {
		return nil
	}
	return x
}

// Add appends sections.
func (d *Document) Add(sections ...Section) { d.Sections = append(d.Sections, sections...) }

func (d *Document) byLead() []Section {
	return slices.SortedStableFunc(slices.Values(d.Sections), func(a, b Section) int { return b.Lead - a.Lead })
}

// dataTables are the tables that files hold: the main one, then all others that have rows.
func (d *Document) dataTables() []*Table {
	var tables []*Table
	for _, section := range d.byLead() {
		if t := section.Table; t != nil && t.Place != Digest && (t.Rows > 0 || tables == nil) {
			tables = append(tables, t)
		}
	}
	return tables
}
