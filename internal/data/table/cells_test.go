package table

import (
	"reflect"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"reachmix/internal/budget"
)

func TestInspectGivesTheCellsAsTyped(t *testing.T) {
	for name, c := range map[string]struct {
		source Source
		want   [][]string
	}{
		"a workbook": {sampleWorkbook(t, false, func(*excelize.File) {}), [][]string{
			{"2025-01-06", "Zoë", "1234.5", "12.5%"}, {"2025-01-13", "Côte", "-987", "7%"}, {"2025-01-20", "Zoë", "1500000", ""},
		}},
		"text": {file("Plan\nTitle;Cost\nA;1.200,50 €\nB;TBC\n"), [][]string{{"A", "1.200,50 €"}, {"B", "TBC"}}},
		"notes beside a row, in columns without a name": {file("Title,Reach,Spots,,,\nA,12%,2,,,\nB,8%,3,booked,back page,Jo\n"), [][]string{
			{"A", "12%", "2", "", "", ""}, {"B", "8%", "3", "booked", "back page", "Jo"},
		}},
	} {
		shown, err := Inspect(t.Context(), budget.Unlimited(), &InspectRequest{Cells: true, part: "data", upload: c.source.Upload})
		if err != nil || !reflect.DeepEqual(shown.Cells, c.want) {
			t.Errorf("%s: got %+v, %v", name, shown, err)
		}
	}
}

func TestInspectShowsAsManyRowsAsAskedFor(t *testing.T) {
	source := file("n\n" + strings.Repeat("7\n", 30))
	for asked, want := range map[int]int{0: 10, 2: 2, 25: 25, 1000: 30} {
		shown, err := Inspect(t.Context(), budget.Unlimited(), &InspectRequest{MaxRows: asked, part: "data", upload: source.Upload})
		if err != nil || len(shown.Rows) != want || shown.Rows[want-1][0] != 7.0 {
			t.Errorf("%d rows: got %+v, %v", asked, shown, err)
		}
	}
}
