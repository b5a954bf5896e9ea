package table

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
)

const (
	cleanCSV = "week,geo,net_sales,share\n2025-01-06,Zoë,1234.5,0.125\n2025-01-13,Côte,-987,0.07\n2025-01-20,Zoë,1500000,\n"
	// cleanReading is what every form of that table must give.
	cleanReading = "[2025-01-06 2025-01-13 2025-01-20] [0 1 2] [Zoë Côte] [0 1 0] [1234.5 -987 1.5e+06] [0.125 0.07 NaN]"
)

func file(text string) Source { return Source{Upload: Upload{Content: []byte(text)}} }

func with(source Source, options Options) Source {
	source.Options = options
	return source
}

func edited(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanCSV) }

func encoded(e encoding.Encoding) Source {
	text, _ := e.NewEncoder().String(cleanCSV)
	return file(text)
}

func read(source Source, expected ...string) (*Table, error) {
	source.Part, source.Expected = "data", expected
	return Read(context.Background(), budget.Unlimited(), source)
}

func numbers(t *Table, column *Column) []float64 {
	values := make([]float64, t.Rows)
	column.Numbers(values, t.InOrder())
	return values
}

// readSample reads a form of cleanCSV.
func readSample(source Source, hinted bool) (string, error) {
	var expected []string
	if hinted {
		expected = []string{"week", "geo", "net_sales", "share"}
	}
	t, err := read(source, expected...)
	if err != nil {
		return "", err
	}
	week, geo, sales, share := t.Need("week", "/w"), t.Need("geo", "/g"), t.Need("net_sales", "/n"), t.Need("share", "/s")
	if err := t.Refusal(fault.InvalidRequest); err != nil {
		return "", err
	}
	dates, periods := week.Dates(nil)
	geos, places := geo.Labels()
	return fmt.Sprint(dates, periods, geos, places, numbers(t, sales), numbers(t, share)), t.Refusal(fault.InvalidRequest)
}

func checkForms(t *testing.T, forms map[string]Source) {
	t.Helper()
	for name, source := range forms {
		for _, hinted := range []bool{true, false} {
			if got, err := readSample(source, hinted); err != nil || got != cleanReading {
				t.Errorf("%s (names known: %v): %s, %v", name, hinted, got, err)
			}
		}
	}
}

func wantRefusal(t *testing.T, name string, err error, code fault.Code, phrases ...string) {
	t.Helper()
	if fault.CodeOf(err) != code {
		t.Errorf("%s: got %q (%v), want %s", name, fault.CodeOf(err), err, code)
		return
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Errorf("%s: %q is not in: %v", name, phrase, err)
		}
	}
}

func TestFormsGiveTheCleanTable(t *testing.T) {
	german := "week;geo;net_sales;share\n06.01.2025;Zoë;1.234,50 €;12,5 %\n13.01.2025;Côte;-987,00 €;7 %\n20.01.2025;Zoë;1.500.000,00 €;\n"
	checkForms(t, map[string]Source{
		"clean":                      file(cleanCSV),
		"inline":                     {Inline: Inline{CSV: "\ufeff" + cleanCSV}},
		"byte-order mark":            file("\ufeff" + cleanCSV),
		"UTF-16 LE":                  encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16 BE":                  encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"named encoding":             with(encoded(charmap.Windows1252), Options{Encoding: "windows-1252"}),
		"Windows-1252":               encoded(charmap.Windows1252),
		"the same, late in the file": file(strings.Repeat("\n", 100_000) + string(encoded(charmap.Windows1252).Content)),
		"weeks as ranges":            file(edited("01-06", "01-06 - 2025-01-12", "01-13", "01-13 - 2025-01-19", "01-20", "01-20 - 2025-01-26")),
		"weeks as numbers":           file(edited("2025-01-06", "202502", "2025-01-13", "202503", "2025-01-20", "202504")),
		"a footer":                   file(cleanCSV + "\nReport Time:,2025/04/02 09:00 UTC\nPartner ID:,1234\n"),
		"CRLF":                       file(edited("\n", "\r\n")),
		"CR":                         file(edited("\n", "\r")),
		"no last line end":           file(strings.TrimSpace(cleanCSV)),
		"semicolons":                 file(edited(",", ";")),
		"tabs":                       file(edited(",", "\t")),
		"separator line":             file("sep=|\r\n" + edited(",", "|")),
		"spaces":                     file(edited(",", " ,\u00a0", "\n", " \n")),
		"quotes":                     file(`"` + strings.TrimSuffix(edited(",", `", "`, "\n", "\"\n\""), `"`)),
		"a space after quotes":       file(edited("1234.5", `"1,234.5" `, "geo", ` "geo" `)),
		"typed quotes":               file(edited("share", `share,12" note,"a, b"`, "0.07", `0.07,"Big" day,"a, b"`)),
		"title":                      file("\"Sales\" by week; 2025\nExported,2025-02-01\n\n" + cleanCSV),
		"group names":                file("When,,Figures,\n" + cleanCSV),
		"empty rows":                 file(edited("\n", "\n,,,\n  \n")),
		"closing note":               file(cleanCSV + "\nSource: the shop\n"),
		"code fence":                 file("```csv\n" + cleanCSV + "```\n"),
		"notes beside a row":         file(edited("0.07\n", "0.07,late,paid,Jo,sent\n", "\n", ",,,,\n")),
		"index column":               file(edited("week", ",week", "\n2025", "\n7,2025")),
		"trailing separator":         file(edited("\n", ",\n")),
		"the same, data only":        file(strings.Replace(edited("\n", ",\n"), ",\n", "\n", 1)),
		"header spelling":            file(edited("week", " WEEK ", "net_sales", "Net  Sales")),
		"separate accents":           file(edited("Zoë,1500", "Zoe\u0308,1500")),
		"NA":                         file(edited(",\n", ",NA\n")),
		"money":                      file(edited("1234.5", `"$1,234.50"`, "-987", "($987)", "1500000", `"$1,500,000"`)),
		"month first":                file(edited("2025-01-06", "1/6/2025", "2025-01-13", "1/13/2025", "2025-01-20", "1/20/25 0:00")),
		"month names":                file(edited("2025-01-06", `"Jan 6, 2025"`, "2025-01-13", "13 January 2025")),
		"German":                     file(german),
		"German with a title":        file("Umsatz, netto\nStand: Montag, 3. Februar\n" + german),
		"rows": {Inline: Inline{Rows: []byte(`[{"week": "2025-01-06", "geo": "Zo\u00eb", "net_sales": 1234.5, "share": "12.5%"},
			{"share": 7e-2, "net_sales": -987, "geo": "Côte", "week": "2025-01-13"}, {},
			{"week": "2025-01-20", "geo": "Zoë", "net_sales": "1,500,000", "share": null}]`)}},
	})
}

func TestANameMaySpanTwoHeaderRows(t *testing.T) {
	got, err := readSample(file(edited("week,geo,net_sales,share", "week,,Figures,\n,geo,net_sales,share")), true)
	if err != nil || got != cleanReading {
		t.Errorf("%s, %v", got, err)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	const malformed, invalid = fault.MalformedRequest, fault.InvalidRequest
	rows := func(text string) Source { return Source{Inline: Inline{Rows: []byte(text)}} }
	for _, c := range []struct {
		source Source
		code   fault.Code
		phrase string
	}{
		{Source{}, invalid, "no table"},
		{Source{Upload: file(cleanCSV).Upload, Inline: Inline{CSV: cleanCSV}}, invalid, "more than one"},
		{file("\ufeffweek,g\xe9o"), malformed, "tables.data.encoding"},
		{file(""), malformed, "empty"},
		{file("\x8f\x54,\x94\x84\x8f\xe3\n1,2"), invalid, "tables.data.encoding"},
		{with(encoded(charmap.Windows1252), Options{Encoding: "utf-8"}), malformed, "tables.data.encoding"},
		{file("w\x00e\x00e\x00k\x00"), malformed, "utf-16le"},
		{with(file(cleanCSV), Options{Encoding: "klingon"}), invalid, `"klingon"`},
		{file("\xd0\xcf\x11\xe0\xa1\xb1"), malformed, ".xls"},
		{file("PK\x03\x04 and no more"), malformed, "workbook"},
		{file(edited("Côte", `"Côte`)), malformed, "row 3, column 2"},
		{file(edited("Côte", `"Côte`, "1500000", `"1500000"`)), malformed, "row 3, column 2"},
		{file(edited("Côte", `"Côte`, "0.07", `7" x`)), malformed, "row 3, column 2"},
		{file(edited("Zoë,1234", "\"Z\noë\",1234", "\n2025-01-13", "\n\n2025-01-13", "-987", "x")), invalid, `row 4: "x"`},
		{file(edited("Côte", `"Côte`) + strings.Repeat("1,2\n", maxPieceBytes/2)), malformed, "row 3, column 2"},
		{file(cleanCSV + strings.Repeat(",", 2*maxPieceBytes)), fault.RequestTooLarge, "row 5 is over"},
		{file(edited("1234.5", "1,234.5")), malformed, "row 2 has 5 cells"},
		{file(edited("1500000", "1,500")), malformed, "row 4 has 5 cells"},
		{file("2024-12-30,Zoë,5,0.1\n" + cleanCSV), invalid, "row 1 looks like data"},
		{file(edited("net_sales", "sales")), invalid, `no column "net_sales" among "week", "geo", "sales", "share"`},
		{file(edited("share", "share,share")), invalid, "columns 4 and 5"},
		{file(edited("-987", "about 9")), invalid, `column "net_sales", row 3: "about 9"`},
		{file(edited("-987", "inf")), invalid, "not a number"},
		{file(edited("-987", "-")), invalid, "zero or unknown"},
		{file(edited("-987", `"9,87"`)), invalid, "needs a decimal comma"},
		{file(edited("-987", "€987", "1234.5", "$1234.5")), invalid, "one currency"},
		{file(edited("2025-01-13", "45670")), invalid, "serial number"},
		{file(edited("2025-01-13", "")), invalid, "date is empty"},
		{file(edited("2025-01-06", "06/01/2025", "2025-01-13", "13/01/2025", "2025-01-20", "01/20/2025")), invalid, "one way"},
		{rows(`[1]`), invalid, "row 1 must be an object"},
		{rows(`[{"week": [1]}]`), invalid, `"week"`},
		{rows(`[{"week": 1, "week": 2}]`), invalid, "once"},
		{rows(`[{"week": `), malformed, "row 1"},
	} {
		_, err := readSample(c.source, true)
		wantRefusal(t, c.phrase, err, c.code, c.phrase)
	}
}

func TestDecimalMarkIsSettledOrRefused(t *testing.T) {
	for _, c := range []struct{ text, option, want string }{
		{"x;y\n287,718;1\n1,5;2", "", "[287.718 1.5]"},
		{"x;y\n287,718;1\n1,500,000;2", "", "[287718 1.5e+06]"},
		{"x;y\n287,718;0,5", "", "[287.718]"},
		{"x;y\n287,718;0.5", "", "[287718]"},
		{"x;y\n287.718;0,5", "", "[287718]"},
		{"x;y\n287,718;1", "comma", "[287.718]"},
		{"x;y\n287,718;0,5", "point", "[287718]"},
		{"x,y\n1.234,1\n2,2", "", "[1.234 2]"},
		{"x,y\ntrue,1\nFALSE,2", "", "[1 0]"},
		{"x;y\n287,718;1", "", "is 287718 with a decimal point and 287.718 with a decimal comma"},
		{"x;y\n14.400;9.9%", "", "tables.data.decimal"},
		{"x;y\n14.437;9.9%\n950;5%", "", "tables.data.decimal"},
		{"x;y\n2.500;9.9%\n2.437;5%", "", "[2.5 2.437]"},
		{"x,y\n\"$1,200\",30%", "", "[1200]"},
		{"x,y\n\"¥471,354\",1\n\"-¥1,200\",2", "", "[471354 -1200]"},
		{"x,y\n\" $1,200 \",1\n $-   ,2", "", "[1200 0]"},
		{"x;y\n1,50 €;1\n - € ;2", "", "[1.5 0]"},
		{"x,y\nR120,1\n0,2\nR45,3", "", "[120 0 45]"},
		{"x,y\n120,1\nTOP40,2\n45,3", "", `"TOP40" is not a number`},
		{"x;y\n$1,200;0,5", "", "[1.2]"},
		{"x;y\n1,759 €;30%", "", "tables.data.decimal"},
		{"x;month\n14.400;01.2025", "", "tables.data.decimal"},
		{"x;month;y\n14.400;01.2025;0,5", "", "[14400]"},
		{"x;y\n14,400;9.9%", "", "[14400]"},
		{"x;y\n14.400;9,9%", "", "[14400]"},
		{"x;y\n14.400;9.9", "", "[14.4]"},
		{"x;y;z\n287,718;0,5;0.5", "", "tables.data.decimal"},
		{"x;y\n1.234;31.01.2024", "", "tables.data.decimal"},
		{"x,y\n\"287,718\",1", "", "tables.data.decimal"},
		{"x,y\n1.234,1\n987,2", "", "tables.data.decimal"},
		{"x,y\n1.234 €,1", "", "tables.data.decimal"},
		{"x;y\n1.234;1\n1.5;2", "comma", `"1.5" needs a decimal point`},
	} {
		table, err := read(with(file(c.text), Options{Decimal: c.option}), "x")
		if err != nil {
			t.Fatal(err)
		}
		got := fmt.Sprint(numbers(table, table.Columns[0]))
		if err := table.Refusal(fault.InvalidRequest); err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%q gives %s, want %s", c.text, got, c.want)
		}
	}
}

func TestDateOrderIsSettledOrRefused(t *testing.T) {
	for _, c := range []struct{ cells, option, want string }{
		{"01/02/2025 13/02/2025", "", "[2025-02-01 2025-02-13]"},
		{"01/02/2025 02/13/2025", "", "[2025-01-02 2025-02-13]"},
		{"01/11/2024 01/12/2024 01/01/2025", "", "[2024-11-01 2024-12-01 2025-01-01]"},
		{"11/01/2024 12/01/2024 01/01/2025", "", "[2024-11-01 2024-12-01 2025-01-01]"},
		{"01/01/2024 01/01/2025", "", "[2024-01-01 2025-01-01]"},
		{"01/01/2025 01/02/2025 01/03/2025", "mdy", "[2025-01-01 2025-01-02 2025-01-03]"},
		{"01/01/2025 01/02/2025 01/03/2025", "", "2025-02-01 day first and 2025-01-02 month first"},
		{"01/02/2025 13/02/2025", "mdy", "row 3"},
		{"24-01-01 24-02-01 24-03-01", "", "2001-01-24 day first and 2024-01-01 year first"},
		{"24-01-01 24-02-01 24-03-01", "ymd", "[2024-01-01 2024-02-01 2024-03-01]"},
		{"24-12-16 24-12-23 24-12-30 25-01-06", "", "[2024-12-16 2024-12-23 2024-12-30 2025-01-06]"},
		{"16/12/24 23/12/24 30/12/24 06/01/25", "", "[2024-12-16 2024-12-23 2024-12-30 2025-01-06]"},
		{"14/01/25 21/01/25 28/01/25", "", "[2025-01-14 2025-01-21 2025-01-28]"},
		{"13/01/25 20/01/25 27/01/25", "", "[2025-01-13 2025-01-20 2025-01-27]"},
		{"202451 202452 202501", "", "[2024-12-16 2024-12-23 2024-12-30]"},
		{"2024-12 2024-13", "", "[2024-03-18 2024-03-25]"},
		{"202411 202412 202501", "", "[2024-11-01 2024-12-01 2025-01-01]"},
		{"2024-01-01 2024-08-01 2024-01-15 2024-01-22 2024-01-29 2024-05-02 2024-12-02", "", "2024-08-01 stands where the order of the rows has 2024-01-08"},
		{"1 2 3", "", "without a year"},
		{"13/01/25 14/01/25 15/01/25", "", "2025-01-13 day first and 2013-01-25 year first"},
	} {
		table, err := read(with(file("week\n"+strings.ReplaceAll(c.cells, " ", "\n")), Options{DateOrder: c.option}))
		if err != nil {
			t.Fatal(err)
		}
		dates, _ := table.Columns[0].Dates(nil)
		got := fmt.Sprint(dates)
		if err := table.Refusal(fault.InvalidRequest); err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s gives %s, want %s", c.cells, got, c.want)
		}
	}
}

func TestRefusalListsTwentyCells(t *testing.T) {
	table, _ := read(Source{Inline: Inline{Rows: []byte("[" + strings.Repeat(`{"a/b": "x"},`, 99) + "{}]")}})
	numbers(table, table.Columns[0])
	refusal, _ := errors.AsType[*fault.Error](table.Refusal(fault.InvalidRequest))
	if len(refusal.Fields) != 20 || refusal.Fields[19].Pointer != "/data/rows/19/a~1b" {
		t.Errorf("got %+v", refusal.Fields)
	}
}

func TestCSVIsReadAsTheStandardLibraryWritesIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		field := rapid.StringMatching(`[a"é,;]([a"é,; \n]{0,4}[a"é,;])?`)
		records := rapid.SliceOfN(rapid.SliceOfN(field, 3, 3), 1, 80).Draw(t, "records")
		var text strings.Builder
		_ = csv.NewWriter(&text).WriteAll(records)
		g := &grid{reading: &reading{ctx: context.Background(), budget: budget.Unlimited()}, separator: ','}
		if err := g.readRecords(text.String(), allRows); err != nil || len(g.rows) != len(records) {
			t.Fatalf("%d rows, %v", len(g.rows), err)
		}
		for row, record := range records {
			for column, c := range g.row(row) {
				if g.text(c) != record[column] {
					t.Fatalf("read %q, want %q", g.text(c), record[column])
				}
			}
		}
	})
}

func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestSparseTablesTakeLittleMemory(t *testing.T) {
	var rows strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&rows, `{"k%d": 1},`, i)
	}
	for name, source := range map[string]Source{
		"a wide header over short rows": file(strings.Repeat("a,", 10_000) + strings.Repeat("\n1", 10_000)),
		"new keys in every row":         {Inline: Inline{Rows: []byte("[" + rows.String() + "{}]")}},
		"cells at a sheet's far edge":   rawWorkbook(`<row r="1"><c r="A1"><v>1</v></c></row>` + strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 10_000)),
	} {
		used := allocated(func() {
			request := &InspectRequest{Data: source.Inline, upload: source.Upload, part: "data"}
			if _, err := Inspect(context.Background(), budget.Unlimited(), request); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		})
		if used > 30<<20 { // the 100 million cells of their extent would take 800 MB
			t.Errorf("%s took %d bytes", name, used)
		}
	}
}

func TestLimitsAndCancellation(t *testing.T) {
	_, err := read(file(strings.Repeat("a,", MaxColumns) + "a"))
	wantRefusal(t, "columns", err, fault.RequestTooLarge, "16384 columns")
	_, err = read(file(strings.Repeat("1\n", MaxRows+1)))
	wantRefusal(t, "rows", err, fault.RequestTooLarge, "5000000 rows")

	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if _, err := Read(ctx, budget.Unlimited(), file(strings.Repeat("1,2\n", checkEvery))); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled reading gave %v", err)
	}
}

// checkSurvives wants an answer or a coded refusal, with the table's columns read in every way.
func checkSurvives(t *testing.T, source Source) {
	request := &InspectRequest{Data: source.Inline, upload: source.Upload, part: "data"}
	if _, err := Inspect(context.Background(), budget.Unlimited(), request); err != nil && fault.CodeOf(err) == "" {
		t.Fatal(err)
	}
	if _, err := readSample(source, true); err != nil && fault.CodeOf(err) == "" {
		t.Fatal(err)
	}
}

func FuzzCSV(f *testing.F) {
	for _, seed := range []string{cleanCSV, edited(",", ";", ".", ","), "sep=;\n\"a\"\"\";\r\n\n```", "\xff\xfea\x00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { checkSurvives(t, file(text)) })
}

func FuzzRows(f *testing.F) {
	f.Add(`[{"week": "2025-01-06", "geo": "\n", "net_sales": 1e3, "share": true}, {"geo": null}]`)
	f.Fuzz(func(t *testing.T, text string) { checkSurvives(t, Source{Inline: Inline{Rows: []byte(text)}}) })
}
