package table

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/xuri/excelize/v2"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
)

// sampleWorkbook is cleanCSV as another library writes it, with date and percent cells, after any change.
func sampleWorkbook(t *testing.T, date1904 bool, change func(*excelize.File)) Source {
	t.Helper()
	book := excelize.NewFile()
	_ = book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &date1904})
	monday := func(day int) time.Time { return time.Date(2025, 1, day, 0, 0, 0, 0, time.UTC) }
	for i, row := range [][]any{
		{"week", "geo", "net_sales", "share"},
		{monday(6), "Zoë", 1234.5, 0.125},
		{monday(13), "Côte", -987, 0.07},
		{monday(20).Add(18 * time.Hour), "Zoë", 1500000},
	} {
		_ = book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row)
	}
	format(book, "C2:C4", `#,##0\ "days";[Red]\-#,##0`)
	format(book, "D2:D4", "0.0%")
	change(book)
	content, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return file(content.String())
}

func format(book *excelize.File, cells, code string) {
	style, _ := book.NewStyle(&excelize.Style{CustomNumFmt: &code})
	from, to, _ := strings.Cut(cells, ":")
	_ = book.SetCellStyle("Sheet1", from, to, style)
}

func copySheet(name string) func(*excelize.File) {
	return func(book *excelize.File) {
		index, _ := book.NewSheet(name)
		_ = book.CopySheet(0, index)
	}
}

// rawWorkbook wraps the XML of a sheet's rows. Its shared texts are "geo" and 30,000 letters; its style 1 is a date.
// It asks to be calculated on opening.
func rawWorkbook(rows string) Source {
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	parts := map[string]string{
		"_rels/.rels":     `<Relationship Type="x/officeDocument" Target="/xl/workbook.xml"/>`,
		"xl/workbook.xml": `<x:sheet name="A &amp; B" r:id="1"/><calcPr fullCalcOnLoad="1"/>`,
		"xl/_rels/workbook.xml.rels": `<Relationship Id="1" Target="s.xml"/><Relationship Id="2" Type="x/sharedStrings" Target="t.xml"/>` +
			`<Relationship Id="3" Type="x/styles" Target="f.xml"/>`,
		"xl/t.xml": `<si><r><t>g</t></r><r><t>eo</t></r><rPh><t>ジオ</t></rPh></si><si><t>` + strings.Repeat("a", 30_000) + `</t></si>`,
		"xl/f.xml": `<cellStyleXfs><xf numFmtId="9"/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="14"><alignment/></xf></cellXfs>`,
		"xl/s.xml": `<?xml version="1.0"?><sheetData>` + rows + `</sheetData>`,
	}
	for _, name := range slices.Sorted(maps.Keys(parts)) { // a fuzzer needs the same file each time
		part, _ := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		_, _ = part.Write([]byte(parts[name]))
	}
	_ = archive.Close()
	return file(content.String())
}

const unusualRows = `<x:row><x:c t="str"><x:f>"week"</x:f><x:v>week</x:v></x:c><c t='s'><v>0</v></c>
	<c t="inlineStr"><is><t><![CDATA[net_sales]]></t></is></c><c t = "inlineStr"><is><t>share_x000D_</t></is></c></x:row>
	<row/><!-- <row><c><v>1</v></c></row> -->
	<row><c s="1"><v>45662.99999999999</v></c><c t="inlineStr"><is><t>Zo&#235;</t></is></c><c><f>1+1</f><v>1.2345E3</v></c><c><v>0.125</v></c></row>
	<row><c t="d"><v>2025-01-13T00:00:00</v></c><c t="str"><v>Côte</v></c><c><v>-987</v></c><c><v>7.0000000000000007E-2</v></c><c s="1"/></row>
	<row><c><v>45677</v></c><c t="str"><v>Zoë</v></c><c><v>1500000</v></c><c t="e"><v>#N/A</v></c></row>`

func TestWorkbookFormsGiveTheCleanTable(t *testing.T) {
	checkForms(t, map[string]Source{
		"plain":       sampleWorkbook(t, false, func(*excelize.File) {}),
		"1904 system": sampleWorkbook(t, true, func(*excelize.File) {}),
		"moved, under a title": sampleWorkbook(t, false, func(book *excelize.File) {
			_ = book.InsertRows("Sheet1", 1, 3)
			_ = book.InsertCols("Sheet1", "A", 30)
			_ = book.SetCellStr("Sheet1", "A1", "Sales")
		}),
		"numbers and dates as text": sampleWorkbook(t, false, func(book *excelize.File) {
			_ = book.SetCellStr("Sheet1", "A3", "13.01.2025")
			_ = book.SetCellStr("Sheet1", "C2", "1.234,50")
		}),
		"a literal percent sign": sampleWorkbook(t, false, func(book *excelize.File) {
			_ = book.SetCellValue("Sheet1", "D2", 12.5)
			format(book, "D2:D2", `0.0" %"`)
		}),
		"after a sheet of notes": sampleWorkbook(t, false, func(book *excelize.File) {
			_, _ = book.NewSheet("Notes")
			_ = book.SetCellStr("Notes", "A1", "week")
			_ = book.MoveSheet("Notes", "Sheet1")
		}),
		"beside a hidden copy": sampleWorkbook(t, false, func(book *excelize.File) {
			copySheet("Old")(book)
			_ = book.SetSheetVisible("Old", false)
		}),
		"named like the part": sampleWorkbook(t, false, copySheet("Data")),
		"chosen":              with(sampleWorkbook(t, false, copySheet("Copy")), Options{Sheet: "copy"}),
		"unusual XML":         rawWorkbook(unusualRows),
	})
}

func TestWorkbookRefusals(t *testing.T) {
	limited := func(source Source) Source {
		source.MaxUnpacked = 100_000
		return source
	}
	for _, c := range []struct {
		source Source
		code   fault.Code
		phrase string
	}{
		{sampleWorkbook(t, false, copySheet("Copy")), fault.InvalidRequest, `"Sheet1", "Copy" could each be`},
		{with(rawWorkbook(unusualRows), Options{Sheet: "C"}), fault.InvalidRequest, `one of "A & B"`},
		{sampleWorkbook(t, false, func(book *excelize.File) { format(book, "C2:C2", "d-mmm") }), fault.InvalidRequest, "formatted as a date"},
		{rawWorkbook(strings.Replace(unusualRows, "<v>1.2345E3</v>", "", 1)), fault.InvalidRequest, "no stored value"},
		{rawWorkbook(strings.Replace(unusualRows, "#N/A", "#DIV/0!", 1)), fault.InvalidRequest, `"#DIV/0!" is not`},
		{rawWorkbook(`<row><c t="s"><v>2</v></c></row>`), fault.MalformedRequest, "row 1"},
		{rawWorkbook(`<row><c r="B1"><v>1</v></c><c r="B1"><v>2</v></c></row>`), fault.MalformedRequest, "row 1"},
		{rawWorkbook(strings.Replace(unusualRows, "<c><f>1+1</f><v>1.2345E3</v>", `<c t="str"><f>1+1</f>`, 1)), fault.InvalidRequest, "no stored value"},
		{rawWorkbook("<row" + strings.Repeat(` a=""`, maxPieceBytes) + "/>"), fault.MalformedRequest, "damaged"},
		{rawWorkbook("</a></a><row><c>"), fault.MalformedRequest, "damaged"},
		{rawWorkbook(`<row><c><v>1</v></c>`), fault.MalformedRequest, "damaged"},
		{rawWorkbook(`<row><c r="ZZZZZZZZZZZZZZZ1"><v>1</v></c></row>`), fault.RequestTooLarge, "columns"},
		{limited(rawWorkbook(strings.Repeat(" ", 100_000))), fault.RequestTooLarge, "limit of 100000 bytes"},
		{limited(rawWorkbook(strings.Repeat(`<row><c t="s"><v>1</v></c></row>`, 4))), fault.RequestTooLarge, "limit of 100000 bytes"},
	} {
		_, err := readSample(c.source, true)
		wantRefusal(t, c.phrase, err, c.code, c.phrase)
	}
}

func TestAScriptsZeroCountsOnlyWhereItsCellsShowIt(t *testing.T) {
	for formula, want := range map[string]string{
		"B2*C2": "no stored value", "SUM(B2:D2)": "no stored value", "D2+1": "no stored value", "Other!D2": "no stored value", "": "no stored value",
		"B2/D2": "no stored value", "B2*$D$2/1000": "[0 2] <nil>", "SUM(D2:F2)": "[0 2] <nil>",
	} {
		table, err := read(rawWorkbook(`<row><c t="s"><v>0</v></c></row><row><c><f>` + formula + `</f><v>0</v></c><c><v>3</v></c><c><v>4</v></c><c><v>0</v></c></row>` +
			`<row><c><f>1+1</f><v>2</v></c></row>`))
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(numbers(table, table.Columns[0]), table.Refusal(fault.InvalidRequest)); !strings.Contains(got, want) {
			t.Errorf("=%s gives %s, want %s", formula, got, want)
		}
	}
}

func TestAMergedCellCountsForAllItsRows(t *testing.T) {
	table, err := read(sampleWorkbook(t, false, func(book *excelize.File) {
		_ = book.SetCellValue("Sheet1", "A3", nil)
		_ = book.MergeCell("Sheet1", "A2", "A3")
	}))
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(table.Columns[0].Dates(nil)); got != "[2025-01-06 2025-01-20] [0 0 1]" || len(table.faults) > 0 {
		t.Error(got, table.faults)
	}
}

func TestSizeNeverChoosesASheet(t *testing.T) {
	source := sampleWorkbook(t, false, func(book *excelize.File) {
		copySheet("Rate card")(book)
		_ = book.SetSheetCol("Rate card", "E1", &[]any{"cost", 1, 2, 3, 4, 5})
	})
	source.Log, source.Required = Log{}, []string{"week"}
	_, err := read(source, "week", "cost")
	wantRefusal(t, "both have what is required", err, fault.InvalidRequest, `"Sheet1", "Rate card" could each be`)

	shown, err := Inspect(t.Context(), budget.Unlimited(), &InspectRequest{part: "data", upload: source.Upload})
	if err != nil || shown.Sheet != "Sheet1" || !shown.Warnings.Has("several_sheets") || source.Log["data"].Sheet != "Sheet1" {
		t.Errorf("got %+v, %v, %v", shown, err, source.Log)
	}
}

func TestInspect(t *testing.T) {
	for want, source := range map[string]Source{
		`{"format":"xlsx","sheets":["Sheet1"],"sheet":"Sheet1","header_row":1,"n_rows":3,"columns":[{"name":"week","type":"date","filled":3},` +
			`{"name":"geo","type":"text","filled":3},{"name":"net_sales","type":"number","filled":3},{"name":"share","type":"number","filled":2,"percent":true}],` +
			`"rows":[["2025-01-06","Zoë",1234.5,0.125],["2025-01-13","Côte",-987,0.07],["2025-01-20","Zoë",1500000,null]],"warnings":[]}`: sampleWorkbook(t, false, func(*excelize.File) {}),
		`"separator":";","header_row":2,"n_rows":1,"columns":[{"name":"a","type":"number","filled":1,"decimal":"comma"},{"name":"b","type":"empty"`: file("Title\na;b\n1,5;"),
		`"rows":[["01/02/2025","1,234"]],"warnings":[{"code":"unreadable_cell"`:                                                                     file("a;b\n01/02/2025;1,234"),
	} {
		request := new(InspectRequest)
		_ = request.Attach(Uploads{"any": source.Upload})
		result, err := Inspect(context.Background(), budget.Unlimited(), request)
		if got, _ := json.Marshal(result); err != nil || !strings.Contains(string(got), want) {
			t.Errorf("got %s, %v\nwant %s", got, err, want)
		}
	}
}

func FuzzSheet(f *testing.F) {
	f.Add(unusualRows)
	f.Fuzz(func(t *testing.T, rows string) { checkSurvives(t, rawWorkbook(rows)) })
}

// memoryHost notes the most memory that it was asked for.
type memoryHost struct {
	budget.Alone
	bytes float64
}

func (h *memoryHost) Admit(_ context.Context, cost budget.Cost) error {
	h.bytes = max(h.bytes, cost.Cells*budget.BytesPerCell)
	return nil
}

func TestAdmissionCoversWhatSharedTextsExpandToInAllOfARequestsWorkbooks(t *testing.T) {
	const rows, textBytes = 200, 30_000
	source, host := rawWorkbook(`<row><c t="s"><v>0</v></c></row>`+strings.Repeat(`<row><c t="s"><v>1</v></c></row>`, rows)), &memoryHost{}
	b := budget.New(budget.Limits{}, host)
	for books := 1; books <= 4; books++ {
		if _, err := Read(t.Context(), b, source); err != nil {
			t.Fatal(err)
		}
		if least := float64(3 * books * rows * textBytes); !(host.bytes >= least) { // a growing text is held three times
			t.Errorf("%d workbooks were admitted with %g bytes, and take %g", books, host.bytes, least)
		}
	}
}
