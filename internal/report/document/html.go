package document

import (
	"bytes"
	"context"
	"crypto/sha256"
	_ "embed" // The report's template and styles.
	"encoding/base64"
	"fmt"
	"html/template"
	"strings"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
)

var (
	//go:embed report.html
	pageSource string
	//go:embed report.css
	styleSheet string

	pageTemplate = template.Must(template.New("report").Funcs(template.FuncMap{
		"topic": topicOf, "drawings": drawings, "excerpt": excerptOf,
		// In a narrow box a browser would break the line between a minus and a currency's sign.
		"keepMinus": strings.NewReplacer("−", "−\u2060").Replace,
	}).Parse(pageSource))
	styleHash = sha256.Sum256([]byte(styleSheet))
)

// styleSource names the report's one style sheet in a content security policy.
func styleSource() string { return "'sha256-" + base64.StdEncoding.EncodeToString(styleHash[:]) + "'" }

// Policy is the content security policy of a report or a chart: its own styles, and nothing else.
func Policy() string {
	return "default-src 'none'; style-src " + styleSource() + "; img-src data:; base-uri 'none'; form-action 'none'"
}

// writeHTML writes the report. The policy is in the page too, so that it holds for a saved file.
func writeHTML(_ context.Context, _ *budget.Budget, w *bytes.Buffer, d *Document) error {
	leading, repeats := foldRepeats(d.Warnings)
	return pageTemplate.Execute(w, struct {
		*Document
		Leading, Repeats fault.Warnings
		Policy           string
		Styles           template.CSS
	}{d, leading, repeats, Policy(), template.CSS(styleSheet)})
}

// foldRepeats sets aside all but the first few warnings of each code, so that a flood of one does not bury another.
func foldRepeats(warnings fault.Warnings) (leading, repeats fault.Warnings) {
	const perCode = 3
	seen := map[string]int{}
	for _, warning := range warnings {
		if seen[warning.Code]++; seen[warning.Code] <= perCode {
			leading = append(leading, warning)
		} else {
			repeats = append(repeats, warning)
		}
	}
	return leading, repeats
}

// drawings lay a section's chart out for a width. The chart package escapes all of its text.
func drawings(section Section, width float64) []template.HTML {
	return Collect(section.Chart.Inline(section.Title, width), func(svg string) template.HTML { return template.HTML(svg) })
}

// A report shows no more of a table than this; the workbook has the rest. A table too wide for paper goes in parts.
const (
	maxShownRows    = 100
	maxShownColumns = 36
	maxShownLetters = 500
	columnsPerPart  = 7 // besides the first, which each part repeats
)

// excerpt is what a report shows of a table.
type excerpt struct {
	Parts []tablePart
	Rest  string
}

type tablePart struct {
	Header []shownCell
	Rows   [][]shownCell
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
	var titled []int
	for j, column := range table.Columns {
		if j > 0 && column.Title != "" {
			titled = append(titled, j)
		}
	}
	if table.Rows > maxShownRows || len(titled) >= maxShownColumns {
		shown.Rest = fmt.Sprintf("The workbook has the whole table, of %s and %s.", Counted(table.Rows, "row"), Counted(len(table.Columns), "column"))
		titled = titled[:min(len(titled), maxShownColumns-1)]
	}
	rows := make([][]any, min(table.Rows, maxShownRows))
	for i := range rows {
		rows[i] = table.Row(i)
	}
	for first := 0; first == 0 || first < len(titled); first += columnsPerPart {
		columns := append([]int{0}, titled[first:min(first+columnsPerPart, len(titled))]...)
		line := func(text func(j int) string) []shownCell {
			return Collect(columns, func(j int) shownCell { return shownCell{shortened(text(j)), table.Columns[j].Style != Text} })
		}
		shown.Parts = append(shown.Parts, tablePart{
			Header: line(func(j int) string { return table.Columns[j].Title }),
			Rows: Collect(rows, func(cells []any) []shownCell {
				return line(func(j int) string { return table.Columns[j].Style.showCell(cells[j]) })
			}),
		})
	}
	return &shown
}

func shortened(text string) string {
	if head := fmt.Sprintf("%.*s", maxShownLetters, text); head != text {
		return head + "…"
	}
	return text
}
