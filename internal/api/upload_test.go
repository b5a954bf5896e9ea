package api

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func exampleText(t testing.TB, name string) string {
	t.Helper()
	content, err := os.ReadFile("../../examples/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// formBody takes names and contents in turn.
func formBody(parts ...string) (body []byte, contentType string) {
	var buffer bytes.Buffer
	form := multipart.NewWriter(&buffer)
	for i := 0; i < len(parts); i += 2 {
		_ = form.WriteField(parts[i], parts[i+1])
	}
	_ = form.Close()
	return buffer.Bytes(), form.FormDataContentType()
}

func postForm(t testing.TB, s http.Handler, path string, parts ...string) *httptest.ResponseRecorder {
	t.Helper()
	body, contentType := formBody(parts...)
	return call(t, s, http.MethodPost, path, body, "Content-Type", contentType)
}

// answerToForm leaves out the names of the sheets, in which alone the forms of a table may differ.
func answerToForm(t testing.TB, s http.Handler, path string, parts ...string) map[string]any {
	t.Helper()
	reply := postForm(t, s, path, parts...)
	if reply.Code != http.StatusOK {
		t.Fatalf("%s: status %d: %.600s", path, reply.Code, reply.Body)
	}
	answer := parsed[map[string]any](t, reply.Body.Bytes())
	delete(answer, "tables")
	return answer
}

// savedInGermany has a title, semicolons, decimal commas and Windows line ends.
func savedInGermany(clean string) string {
	return "\ufeffBericht\r\n\r\n" + strings.NewReplacer(",", ";", ".", ",", "%", " %", "\n", "\r\n").Replace(clean)
}

// savedAsWorkbook has a sheet for each table, with every cell as text.
func savedAsWorkbook(t testing.TB, tables ...string) string {
	t.Helper()
	book := excelize.NewFile()
	for i, text := range tables {
		sheet := fmt.Sprint("Sheet", i+1)
		_, _ = book.NewSheet(sheet)
		records, _ := csv.NewReader(strings.NewReader(text)).ReadAll()
		for row, record := range records {
			_ = book.SetSheetRow(sheet, fmt.Sprint("B", row+2), &record)
		}
	}
	content, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return content.String()
}

func TestPlannersSheetGivesTheScheduleOfItsJSON(t *testing.T) {
	const path = "/v1/plans/optimize"
	s := newServer(t)
	want := answer(t, s, path, exampleText(t, "titles.json"))
	if len(want["vehicles"].([]any)) != 25 {
		t.Fatalf("got %v", want["vehicles"])
	}
	for name, sheet := range map[string]string{
		"CSV":        exampleText(t, "titles.csv"),
		"workbook":   exampleText(t, "titles.xlsx"),
		"German CSV": savedInGermany(exampleText(t, "titles.csv")),
	} {
		if got := answerToForm(t, s, path, "request", exampleText(t, "titles-budget.json"), "vehicles", sheet); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v\nwant %v", name, got["vehicles"], want["vehicles"])
		}
	}
}

func TestDuplicationsComeFromAnyPlace(t *testing.T) {
	const path, vehicles, pairs = "/v1/reach/metheringham", "name,r1,r2\nA,30%,42%\nB,20%,29%", "one,other,both\nA,B,8%"
	const inline = `{"vehicles": [{"name": "A", "r1": 0.3, "r2": 0.42}, {"name": "B", "r1": 0.2, "r2": 0.29}]`
	s := newServer(t)
	want := answer(t, s, path, inline+`, "duplications": [[null, 0.08], [null, null]]}`)
	for name, parts := range map[string][]string{
		"two files":           {"vehicles", vehicles, "duplications", pairs},
		"a file for pairs":    {"duplications", pairs, "request", inline + "}"},
		"JSON for pairs":      {"vehicles", vehicles, "request", `{"duplications": [[null, 0.08], [null, null]]}`},
		"one workbook":        {"vehicles", savedAsWorkbook(t, vehicles, pairs), "request", `{"tables": {"duplications": {"sheet": "Sheet2"}}}`},
		"an unnamed list":     {"vehicles", savedAsWorkbook(t, vehicles, "Title,Owner,Rate\nA,A,900\nB,B,700", pairs)},
		"an unnamed matrix":   {"vehicles", savedAsWorkbook(t, "Week,A,B\n1,1,0\n2,0,1", ",A,B,C\nA,,8%,1%\nB,,,2%\nC,,,", vehicles)},
		"JSON before a sheet": {"vehicles", savedAsWorkbook(t, vehicles, "A,B,1%"), "request", `{"duplications": [[null, 0.08], [null, null]]}`},
	} {
		if got := answerToForm(t, s, path, parts...); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v\nwant %v", name, got, want)
		}
	}
}

func TestARefusalSaysWhichCellAndWhatWouldSettleIt(t *testing.T) {
	s := newServer(t)
	for sheet, want := range map[string]string{
		"name,r1,cost\nA,3%,TBC":     `"cell":{"table":"vehicles","column":"cost","row":2,"detail":"\"TBC\" is not a number; write it like 1234.5"}}`,
		"name,r1\nA,0.1\nB,12":       `"column":"r1","row":3,"detail":"B: r1 12 is outside 0 to 1`,
		"name,r1\nA,12":              `"setting":"unit"`,
		"name,r1,insertions\nA,3%,4": `"setting":"loyalty"`,
		savedAsWorkbook(t, "name,r1\nA,3%\nB,4%", "A,B,1%", "A,B,2%"): `"pointer":"/tables/duplications/sheet"`,
	} {
		if reply := postForm(t, s, "/v1/reach", "vehicles", sheet); !strings.Contains(reply.Body.String(), want) {
			t.Errorf("got %s\nwant %s", reply.Body, want)
		}
	}
}

func TestUploadedDataGiveTheInlineResult(t *testing.T) {
	const path = "/v1/mmm/prior"
	s, clean := newServer(t), exampleText(t, "mmm-weekly.csv")
	request := parsed[map[string]any](t, []byte(exampleText(t, "mmm-spec.json")))
	request["sampling"] = map[string]any{"draws": 10}
	withoutTable := string(bodyBytes(t, request))
	request["data"].(map[string]any)["csv"] = clean
	want := answer(t, s, path, request)
	for name, table := range map[string]string{"CSV": clean, "German CSV": savedInGermany(clean), "workbook": savedAsWorkbook(t, clean)} {
		if got := answerToForm(t, s, path, "request", withoutTable, "data", table); !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives another result", name)
		}
	}
}

func TestHistoryAndDraftShareAWorkbook(t *testing.T) {
	const (
		history = "time,kpi,views,cost\n2025-01-06,10,5,1\n2025-01-13,14,9,2\n2025-01-20,11,6,1"
		draft   = "time,views,cost\n27/01/2025,8,2\n03/02/2025,7,1"
		request = `{"data": {"kpi_type": "revenue", "channels": [{"name": "TV", "spend": "cost", "impressions": "views"}]},
			"draws": {"knot_values": [[[0]]], "alpha_m": [[[0.5]]], "ec_m": [[[1]]], "beta_gm": [[[[1]]]]},
			"scenarios": [{"name": "more", "spend": {"TV": 4}}]`
		path = "/v1/mmm/scenarios"
	)
	s, book := newServer(t), savedAsWorkbook(t, history, draft)
	want := answerToForm(t, s, path, "request", request+"}", "data", history, "future", draft)
	if reply := postForm(t, s, path, "request", request+"}", "data", book, "future", book); !strings.Contains(reply.Body.String(), "tables.future.sheet") {
		t.Errorf("two sheets fit the draft, and gave: %.400s", reply.Body)
	}
	got := answerToForm(t, s, path, "request", request+`, "tables": {"future": {"sheet": "Sheet2"}}}`, "data", book, "future", book)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

func TestEveryFormatNamesTheSheetsThatWereRead(t *testing.T) {
	const path = "/v1/tables/join"
	s := newServer(t)
	book := savedAsWorkbook(t, "time,kpi\n2025-01-06,1\n2025-01-13,2", "time,channel,spend\n2025-01-06,TV,3\n2025-01-13,TV,4")
	parts := []string{"request", `{"data": {"kpi_type": "revenue", "media": [{}]}}`, "data", book, "extra", ""} // the last is an empty file input
	reply := postForm(t, s, path, parts...)
	checkReply(t, s, "post", path, reply)
	if !strings.Contains(reply.Body.String(), `"tables":{"data":{"sheet":"Sheet1"},"media[0]":{"sheet":"Sheet2"}}`) {
		t.Errorf("got %s", reply.Body)
	}
	reply = postForm(t, s, path+"?format=csv", parts...)
	if got := fmt.Sprint(reply.Header()[sheetHeader], reply.Body); got != "[data=Sheet1 media%5B0%5D=Sheet2] time,kpi,TV spend\n2025-01-06,1,3\n2025-01-13,2,4\n" {
		t.Errorf("got %s", got)
	}
	if page := postForm(t, s, path+"?format=html", parts...).Body.String(); !strings.Contains(page, "“Sheet2”") {
		t.Errorf("the report does not name the sheet: %.300s", page)
	}
}

func TestInspectTakesAFileUnderAnyName(t *testing.T) {
	s := newServer(t)
	for _, part := range []string{"data", "vehicles", "file"} {
		reply := postForm(t, s, "/v1/tables/inspect", part, exampleText(t, "titles.xlsx"))
		checkReply(t, s, "post", "/v1/tables/inspect", reply)
		if got := parsed[map[string]any](t, reply.Body.Bytes()); got["n_rows"] != 25.0 || got["header_row"] != 3.0 {
			t.Errorf("%s: %.300s", part, reply.Body)
		}
	}
}

func TestUploadRefusals(t *testing.T) {
	const plan, sheet = "/v1/reach/sainsbury", "name,r1\nA,0.3"
	s := newServer(t)
	for _, c := range []struct {
		path   string
		parts  []string
		status int
		phrase string
	}{
		{plan, []string{"data", sheet}, 422, `it takes \"channels\", \"duplications\", \"respondents\", \"vehicles\", \"request\"`},
		{"/v1/counts/nbd", []string{"vehicles", sheet}, 422, "does not take the part"},
		{plan, []string{"vehicles", sheet, "vehicles", sheet}, 422, "sent twice"},
		{plan, slices.Repeat([]string{"a", "1"}, maxParts+1), 422, "too many parts"},
		{plan, []string{"request", "{}", "request", "{}"}, 422, "sent twice"},
		{plan, []string{"duplications", "one,other,both\nA,B,8%"}, 422, "the plan has no vehicles"},
		{plan, []string{"vehicles", sheet, "request", `{"unit": "%"}`}, 422, "must be one of"},
		{plan, []string{"vehicles", "name,r1,r2\nA,0.3,0.4\nB,,0.2"}, 422, "row 3 (B): the cell is empty"},
		{plan, []string{"vehicles", "name,r1\n"}, 422, "0 rows"},
		{plan, []string{"vehicles", "name,r1,insertions\nA,0.3,2.5"}, 422, "whole"},
		{plan, []string{"vehicles", "plans/spring.xlsx"}, 422, "-F vehicles=@plans/spring.xlsx"},
		{plan, []string{"vehicles", "\n"}, 400, "the table is empty"},
		{plan, []string{"vehicles", sheet, "request", `{"vehicles": [{"r1": 0.1}]}`}, 422, "keep one"},
		{plan, []string{"vehicles", sheet, "request", `{"tables": {"vehicles": {"columns": {"reach": "r1"}}}}`}, 422, "/tables/vehicles/columns/reach"},
		{plan, []string{"vehicles", "name,r1\nA,30"}, 422, "set unit"},
		{"/v1/tables/inspect", []string{"data", sheet, "future", sheet}, 422, "one table"},
		{"/v1/tables/inspect", nil, 422, "no table"},
	} {
		if reply := postForm(t, s, c.path, c.parts...); reply.Code != c.status || !strings.Contains(reply.Body.String(), c.phrase) {
			t.Errorf("status %d: %.400s\nwant %d with: %s", reply.Code, reply.Body, c.status, c.phrase)
		}
	}
	body, contentType := formBody("vehicles", sheet)
	if reply := call(t, s, http.MethodPost, plan, body[:len(body)-20], "Content-Type", contentType); reply.Code != http.StatusBadRequest {
		t.Errorf("a body cut short: status %d: %s", reply.Code, reply.Body)
	}
}

func BenchmarkUpload(b *testing.B) {
	s := newServer(b)
	for _, c := range []struct{ name, path, part, file string }{
		{"plan/csv", "/v1/reach/metheringham", "vehicles", "titles.csv"},
		{"plan/xlsx", "/v1/reach/metheringham", "vehicles", "titles.xlsx"},
		{"inspect/csv", "/v1/tables/inspect", "data", "mmm-weekly.csv"},
	} {
		body, contentType := formBody(c.part, exampleText(b, c.file))
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if reply := call(b, s, http.MethodPost, c.path, body, "Content-Type", contentType); reply.Code != http.StatusOK {
					b.Fatal(reply.Body)
				}
			}
		})
	}
}
