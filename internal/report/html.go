package report

import (
	"context"
	"crypto/sha256"
	_ "embed" // The report's template and styles.
	"encoding/base64"
	"html/template"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"reachmix/internal/budget"
)

var (
	//go:embed report.html
	pageSource string
	//go:embed report.css
	styleSheet string

	pageTemplate = template.Must(template.New("report").Funcs(template.FuncMap{
		"sentence": sentence, "drawing": drawing, "excerpt": excerptOf,
	}).Parse(pageSource))
	styleHash = sha256.Sum256([]byte(styleSheet))
)

// StyleSource names the report's one style sheet in a content security policy.
func StyleSource() string { return "'sha256-" + base64.StdEncoding.EncodeToString(styleHash[:]) + "'" }

// Policy is the content security policy of a report or a chart: its own styles, and nothing else.
func Policy() string {
	return "default-src 'none'; style-src " + StyleSource() + "; img-src data:; base-uri 'none'; form-action 'none'"
}

// writeHTML writes the report. The policy is in the page too, so that it holds for a saved file.
func writeHTML(_ context.Context, _ *budget.Budget, w io.Writer, d *Document) error {
	return pageTemplate.Execute(w, struct {
		*Document
		Policy string
		Styles template.CSS
	}{d, Policy(), template.CSS(styleSheet)})
}

// drawing lays a section's chart out for a width. The chart package escapes all of its text.
func drawing(section Section, width float64) template.HTML {
	return template.HTML(section.Chart.Inline(section.Title, width))
}

// A report shows no more of a table than this; the workbook has the rest.
const (
	maxShownRows    = 100
	maxShownColumns = 40
)

// excerpt is the part of a table that a report shows.
type excerpt struct {
	Header []shownCell
	Rows   [][]shownCell
	Rest   string
}

type shownCell struct {
	Text    string
	Numeric bool
}

func excerptOf(table *Table) *excerpt {
	if table == nil || table.Place == FilesOnly || table.Rows == 0 {
		return nil
	}
	var shown excerpt
	var columns []int
	for j, column := range table.Columns {
		switch {
		case column.Title == "":
		case len(columns) == maxShownColumns:
			shown.Rest = "The workbook has more columns."
		default:
			columns = append(columns, j)
			shown.Header = append(shown.Header, shownCell{column.Title, column.Style != Text})
		}
	}
	for i := range min(table.Rows, maxShownRows) {
		cells := table.Row(i)
		shown.Rows = append(shown.Rows, collect(columns, func(j int) shownCell {
			style := table.Columns[j].Style
			return shownCell{style.showCell(cells[j]), style != Text}
		}))
	}
	if table.Rows > maxShownRows {
		shown.Rest = "The workbook has all " + counted(table.Rows, "row") + "."
	}
	return &shown
}

func (s Style) showCell(cell any) string {
	switch value := plain(cell).(type) {
	case float64:
		return s.show(value)
	case string:
		return value
	case bool:
		if value {
			return "yes"
		}
		return "no"
	}
	return unknown
}

// sentence ends a warning's detail with a full stop, and gives it a capital if it starts with "the" or the like.
// Any other first word may be a name, which is left as the user spelled it.
func sentence(detail string) string {
	switch first, _, _ := strings.Cut(detail, " "); first {
	case "the", "a", "an", "this", "no", "some", "in", "with", "over":
		detail = strings.ToUpper(detail[:1]) + detail[1:]
	}
	if last, _ := utf8.DecodeLastRuneInString(detail); !unicode.Is(unicode.Sentence_Terminal, last) {
		detail += "."
	}
	return detail
}
