package document

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/csv"
	"errors"
	"html"
	"math"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/num"
	"reachmix/internal/report/chart"
)

var awkwardNames = []string{"<b>x</b>", "=1+1", `"a", 'b' & c`, "@SUM(A1)", " -2+3", "テレビ", "</title><script>x</script>"}

func formatNamed(name string) Format {
	return Formats()[slices.IndexFunc(Formats(), func(f Format) bool { return f.Name == name })]
}

func written(t testing.TB, format string, d *Document) string {
	t.Helper()
	var out bytes.Buffer
	if err := formatNamed(format).Write(t.Context(), budget.Unlimited(), &out, d); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func csvRows(t testing.TB, d *Document) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(written(t, "csv", d), byteOrderMark))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func opened(t *testing.T, d *Document) *excelize.File {
	t.Helper()
	book, err := excelize.OpenReader(strings.NewReader(written(t, "xlsx", d)))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { book.Close() })
	return book
}

// named puts a name in every place that a document has for text.
func named(name string) *Document {
	series := chart.Series{Name: name, Mark: chart.Bars, Y: []float64{1}, Labels: []string{name}}
	return &Document{
		Title: name, Answer: name, Headlines: []Headline{{name, name, name}}, Warnings: fault.Warnings{{Code: "x", Detail: name}},
		Sections: []Section{{
			Title: name, Note: name,
			Chart: chart.Chart{{Title: name, X: chart.Axis{Label: name}, Categories: []string{name}, Series: []chart.Series{series}}},
			Table: Listed("Names", []Column{{name, name, Text}}, [][]any{{name}}),
		}},
	}
}

func TestNamesStayTextInPagesAndCharts(t *testing.T) {
	markup := func(page string) string {
		tags := regexp.MustCompile(`</?\w+`).FindAllString(page, -1)
		slices.Sort(tags)
		return strings.Join(slices.Compact(tags), " ")
	}
	for _, format := range []string{"html", "svg"} {
		tags := markup(written(t, format, named("x")))
		for _, name := range awkwardNames {
			page := written(t, format, named(name))
			if got := markup(page); got != tags || !strings.Contains(html.UnescapeString(page), ">"+name+"<") {
				t.Errorf("%s with %q has the tags %s, want %s and the name as text", format, name, got, tags)
			}
		}
	}
}

func TestNamesStayTextInSpreadsheets(t *testing.T) {
	for _, name := range awkwardNames {
		want := name
		if slices.Contains([]string{"=1+1", "@SUM(A1)", " -2+3"}, name) {
			want = "'" + name
		}
		if rows := csvRows(t, named(name)); !reflect.DeepEqual(rows, [][]string{{want}, {want}}) {
			t.Errorf("the CSV of %q is %q", name, rows)
		}
		book := opened(t, named(name))
		for _, cell := range []string{"A1", "A2"} {
			value, _ := book.GetCellValue("Names", cell)
			if formula, _ := book.GetCellFormula("Names", cell); value != name || formula != "" {
				t.Errorf("%q became the value %q with the formula %q", name, value, formula)
			}
		}
	}
}

func numbers() *Document {
	columns := []Column{{"time", "Week", Date}, {"share", "Share", Share}, {"pct", "Percent", Percent}, {"spend", "Spend", Amount}, {"raw", "", Precise}}
	return &Document{Warnings: fault.Warnings{{Code: "x", Detail: "the data are thin"}}, Sections: []Section{
		{Table: Listed("", columns[:1], [][]any{{"for readers"}}).In(Digest)},
		{Table: Listed("Main", columns, [][]any{{"2025-01-06", 0.125, 12.5, -1234567.891, 1e-15}, {"2025-01-13", num.Null(), math.Inf(1), nil, 3}})},
		{Table: Listed("Empty", columns, nil)},
		{Table: Listed("More", columns[:1], [][]any{{"for files"}}).In(FilesOnly)},
	}}
}

func TestCSVTellsExcelItsEncodingOnlyWhereThatMatters(t *testing.T) {
	for name, want := range map[string]string{"TV": "TV\nTV\n", "Télé": "\xef\xbb\xbfTélé\nTélé\n"} {
		if got := written(t, "csv", named(name)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCSVKeepsEveryDigit(t *testing.T) {
	want := [][]string{{"time", "share", "pct", "spend", "raw"}, {"2025-01-06", "0.125", "12.5", "-1234567.891", "1e-15"}, {"2025-01-13", "", "", "", "3"}}
	if rows := csvRows(t, numbers()); !reflect.DeepEqual(rows, want) {
		t.Errorf("got %q", rows)
	}
}

func TestWorkbookHoldsNumbersWithFormats(t *testing.T) {
	book := opened(t, numbers())
	if sheets := book.GetSheetList(); !slices.Equal(sheets, []string{"Main", "More", "Summary"}) {
		t.Errorf("the sheets are %q", sheets)
	}
	raw, _ := book.GetRows("Main", excelize.Options{RawCellValue: true})
	want := [][]string{{"Week", "Share", "Percent", "Spend", "raw"}, {"45663", "0.125", "0.125", "-1234567.891", "0.000000000000001"}, {"45670", "", "", "", "3"}}
	if !reflect.DeepEqual(raw, want) {
		t.Errorf("the cells hold %q", raw)
	}
	if shown, _ := book.GetRows("Main"); !slices.Equal(shown[1][:4], []string{"2025-01-06", "12.50%", "12.50%", "-1,234,568"}) {
		t.Errorf("the cells show %q", shown[1])
	}
	if warning, _ := book.GetCellValue("Summary", "B3"); warning != "the data are thin" {
		t.Errorf("the summary has the warning %q", warning)
	}
}

func TestReportShowsWhatIsForReaders(t *testing.T) {
	page := written(t, "html", numbers())
	for text, want := range map[string]bool{"for readers": true, "the data are thin": true, "12.5%": true, "−1,234,568": true, "for files": false, "1e-15": false} {
		if strings.Contains(page, text) != want {
			t.Errorf("%q is shown: %t", text, !want)
		}
	}
}

func TestPolicyAllowsExactlyTheReportsStyles(t *testing.T) {
	page := written(t, "html", numbers())
	_, styles, _ := strings.Cut(page, "<style>")
	styles, _, _ = strings.Cut(styles, "</style>")
	hash := sha256.Sum256([]byte(styles))
	if want := "default-src 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "';"; !strings.Contains(html.UnescapeString(page), want) {
		t.Errorf("the page lacks the policy %s", want)
	}
}

func long(rows int, row func(int) []any) *Document {
	return &Document{Sections: []Section{{Table: &Table{Name: "Long", Columns: []Column{{"text", "Text", Text}}, Rows: rows, Row: row}}}}
}

func TestALongSheetStaysOffTheDisk(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	const rows = excelize.StreamChunkSize/20_000 + 50
	text := strings.Repeat("x", 20_000)
	written(t, "xlsx", long(rows, func(i int) []any {
		if files, _ := os.ReadDir(folder); i == rows-1 && len(files) > 0 {
			t.Errorf("%s was written", files[0].Name())
		}
		return []any{text}
	}))
}

func TestAWorkbookOpensOnItsWarnings(t *testing.T) {
	d := long(2, func(int) []any { return []any{1} })
	if book := opened(t, d); book.GetActiveSheetIndex() != 0 {
		t.Error("a workbook without warnings does not open on its main table")
	}
	d.Warnings.Add("doubtful", "take care")
	if book := opened(t, d); book.GetSheetName(book.GetActiveSheetIndex()) != "Summary" {
		t.Error("a workbook hides its warnings")
	}
}

func TestWritingIsBounded(t *testing.T) {
	d := long(excelize.TotalRows, func(int) []any { return []any{1} })
	if err := writeXLSX(t.Context(), budget.Unlimited(), new(bytes.Buffer), d); fault.CodeOf(err) != fault.UnsupportedFormat {
		t.Errorf("more rows than a sheet holds: %v", err)
	}
	d.Sections[0].Table.Rows = 10_000
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, name := range []string{"csv", "xlsx"} {
		small := budget.New(budget.Limits{MaxTableCells: 1e7, MaxWork: 1e4}, budget.Alone{})
		if err := formatNamed(name).Write(t.Context(), small, new(bytes.Buffer), d); fault.CodeOf(err) != fault.BudgetExceeded {
			t.Errorf("%s over its budget: %v", name, err)
		}
		if err := formatNamed(name).Write(cancelled, budget.Unlimited(), new(bytes.Buffer), d); !errors.Is(err, context.Canceled) {
			t.Errorf("%s for a client that has gone: %v", name, err)
		}
	}
}

func TestNumbersForReaders(t *testing.T) {
	for want, got := range map[string]string{
		"61.8%": Share.Show(0.618), "0.04%": Share.Show(0.0004), "<0.01%": Share.Show(1e-15), "0.0%": Share.Show(0),
		"1,234,568": Amount.Show(1234567.8), "12.35": Amount.Show(12.346), "12": Amount.Show(12), "−0.0012": Ratio.Show(-0.00123),
		"2.00": Ratio.Show(2), "1.003": Precise.Show(1.00251), "1e+300": Amount.Show(1e300), "–": Ratio.Show(math.NaN()),
		"1 draw": Counted(1, "draw"), "2,000 draws": Counted(2000, "draw"),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAWideTableIsWholeInAWorkbookAndInPartsOnAPage(t *testing.T) {
	const width = 5000
	d := &Document{Sections: []Section{{Table: Listed("Wide", slices.Repeat([]Column{{"x", "X", Count}}, width), [][]any{slices.Repeat([]any{7}, width)})}}}
	book := opened(t, d)
	if rows, _ := book.GetRows("Wide"); len(rows[1]) != width {
		t.Errorf("the sheet has %d columns", len(rows[1]))
	}
	// Sizing every column would take minutes.
	first, _ := book.GetColWidth("Wide", "A")
	if far, _ := book.GetColWidth("Wide", "ZZ"); far == first {
		t.Error("every column was sized")
	}
	if page := written(t, "html", d); strings.Count(page, "<table>") != 5 || !strings.Contains(page, "1 row and 5,000 columns") {
		t.Errorf("the page has %d tables", strings.Count(page, "<table>"))
	}
}

func TestAFloodOfOneWarningDoesNotBuryAnother(t *testing.T) {
	d := named("x")
	d.Warnings = append(slices.Repeat(d.Warnings, 50), fault.Warning{Code: "not_converged", Detail: "the chains disagree"})
	inView, _, _ := strings.Cut(written(t, "html", d), "<details>")
	for _, text := range []string{inView, written(t, "svg", d)} {
		if !strings.Contains(text, "the chains disagree") {
			t.Errorf("the last warning is not in %.200s", text)
		}
	}
}
