package dataset_test

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/xuri/excelize/v2"

	"reachmix/internal/budget"
	"reachmix/internal/data/dataset"
	"reachmix/internal/data/table"
	"reachmix/internal/mmm/simulate"
)

var (
	isoDate   = regexp.MustCompile(`^(\d{4})-(\d\d)-(\d\d)$`)
	thousands = regexp.MustCompile(`^(-?\d+)(\d{3})\b`)
)

// cellsOf splits simulated CSV, which has no quotes, into numbers and texts.
func cellsOf(csv string) (rows [][]any) {
	for line := range strings.Lines(csv) {
		var row []any
		for field := range strings.SplitSeq(strings.TrimSpace(line), ",") {
			if value, err := strconv.ParseFloat(field, 64); err == nil {
				row = append(row, value)
			} else {
				row = append(row, field)
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func asGerman(rows [][]any) []byte {
	var text []byte
	for _, row := range rows {
		for _, cell := range row {
			field, isText := cell.(string)
			if isText {
				field = isoDate.ReplaceAllString(field, "$3.$2.$1")
			} else {
				field = strings.Replace(strconv.FormatFloat(cell.(float64), 'f', -1, 64), ".", ",", 1)
				for thousands.MatchString(field) {
					field = thousands.ReplaceAllString(field, "$1.$2")
				}
			}
			text = append(append(text, field...), ';')
		}
		text = append(text[:len(text)-1], "\r\n"...)
	}
	return text
}

func asObjects(rows [][]any) []byte {
	objects := make([]map[string]any, len(rows)-1)
	for i, row := range rows[1:] {
		objects[i] = map[string]any{}
		for column, cell := range row {
			objects[i][rows[0][column].(string)] = cell
		}
	}
	text, _ := json.Marshal(objects, json.Deterministic(true))
	return text
}

func asWorkbook(rows [][]any) []byte {
	book := excelize.NewFile()
	for i, row := range rows {
		_ = book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row)
	}
	content, _ := book.WriteToBuffer()
	return content.Bytes()
}

var formNames = []string{"csv", "german-csv", "rows", "xlsx"}

// inForm is simulated data of 20 columns, in one of formNames.
func inForm(form string, geos, periods int) *dataset.Input {
	data := simulate.New(simulate.Options{Seed: 1, Geos: geos, Periods: periods, Media: 6, Controls: 3, Treatments: 1}).Data
	input := new(dataset.Input)
	if err := json.Unmarshal([]byte(data.JSON()), input); err != nil {
		panic(err)
	}
	input.CSV = ""
	switch form {
	case "csv":
		input.Attach(table.Upload{Content: []byte(data.CSV)})
	case "german-csv":
		input.Attach(table.Upload{Content: asGerman(cellsOf(data.CSV))})
	case "rows":
		input.Rows = asObjects(cellsOf(data.CSV))
	case "xlsx":
		input.Attach(table.Upload{Content: asWorkbook(cellsOf(data.CSV))})
	}
	return input
}

func load(t testing.TB, input *dataset.Input) *dataset.Data {
	d, err := dataset.Load(context.Background(), budget.Unlimited(), input)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestEveryFormGivesTheSameNumbers(t *testing.T) {
	numbers := func(form string) string {
		d := load(t, inForm(form, 3, 30))
		return fmt.Sprint(d.Geos, d.MediaTimes, d.Population, d.KPI, d.RevenuePerKPI, d.Channels, d.Controls, d.Treatments)
	}
	for _, form := range formNames {
		if got := numbers(form); got != numbers("csv") {
			t.Errorf("%s differs:\n%.400s", form, got)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, geos := range []int{1, 40, 400} {
		for _, form := range formNames {
			b.Run(fmt.Sprintf("%d-rows/%s", 156*geos, form), func(b *testing.B) {
				input := inForm(form, geos, 156)
				b.ReportAllocs()
				for b.Loop() {
					load(b, input)
				}
			})
		}
	}
}
