package table

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"reachmix/internal/data/calendar"
)

func TestNumberedPeriodsAreDatedFromTheFirst(t *testing.T) {
	for _, c := range []struct{ column, first, want string }{
		{"Week 1 2 3", "2024-12-23", "[2024-12-23 2024-12-30 2025-01-06] [0 1 2]"},
		{"Period W101 W100 W101", "2024-01-01", "[2024-01-01 2024-01-08] [1 0 1]"},
		{"Month 1 2 3", "2024-01-01", "[2024-01-01 2024-02-01 2024-03-01] [0 1 2]"},
		{"Day 0 1 2", "2024-02-28", "[2024-02-28 2024-02-29 2024-03-01] [0 1 2]"},
		{"Week 2024-01-08 2024-01-15", "2020-01-01", "[2024-01-08 2024-01-15] [0 1]"},
		{"Week 2 1", "", "row 3, first_date"},
		{"Week 51 52 1 2", "2024-01-01", "row 4, "},
		{"Week 1 52 1", "2024-01-01", "row 4, "},
		{"Period 12 13 1", "2024-01-01", "row 4, "},
	} {
		table, err := read(with(file(strings.ReplaceAll(c.column, " ", ",x\n")+",x"), Options{FirstDate: c.first}))
		if err != nil {
			t.Fatal(err)
		}
		got := fmt.Sprint(table.Columns[0].Dates(nil))
		if faults := table.TakeFaults(); faults != nil {
			got = fmt.Sprintf("row %d, %s", faults[0].Cell.Row, faults[0].Setting)
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.column, got, c.want)
		}
	}
}

func TestARareEventAmongUnknownsIsText(t *testing.T) {
	table, err := read(file("Event,x\n" + strings.Repeat("na,1\n", 101) + "Fair,1\n" + strings.Repeat("na,1\n", 100)))
	if err != nil || table.Columns[0].Type() != TextType {
		t.Errorf("the column is not text: %v", err)
	}
}

func TestNumberedPeriodsContinueThoseBefore(t *testing.T) {
	table, err := read(file("Week,TV\n105,1\n106,2"))
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := table.Columns[0].Dates([]calendar.Date{20087, 20094}); !slices.Equal(got, []calendar.Date{20101, 20108}) {
		t.Errorf("got %v", got)
	}
}

func TestPeriodsAreReadWithTheirYears(t *testing.T) {
	for _, c := range []struct{ rows, first, want string }{
		{"Year,Week 2020,52 2020,53 2021,1 2021,2", "2020-12-21", "[2020-12-21 2020-12-28 2021-01-04 2021-01-11] [0 1 2 3]"},
		{"Year,Week 2025,2 2025,1 2024,52 2025,2", "2024-12-23", "[2024-12-23 2024-12-30 2025-01-06] [2 1 0 2]"},
		{"Year,Week 2023,5 2024,5", "2023-01-30", "[2023-01-30 2024-01-29] [0 1]"},
		{"Year,Week 2023,51 2024,1", "2023-12-18", "[2023-12-18 2024-01-01] [0 1]"},
		{"Year,Week 2025,1 2024,52", "", "row 3, first_date"},
		{"Year,Month 2023,12 2024,1 2024,2", "", "[2023-12-01 2024-01-01 2024-02-01] [0 1 2]"},
		{"Year,Period 2023,Dec 2024,January 2023,Dec", "", "[2023-12-01 2024-01-01] [0 1 0]"},
		{"Year,Month 2024,12 2025,1", "2024-06-01", "[2024-06-01 2024-07-01] [0 1]"},
		{"FY,Month 2024,12 2025,1", "", "row 2, first_date"},
		{"FY,Month 2024,12 2025,1", "2024-06-01", "[2024-06-01 2024-07-01] [0 1]"},
		// Years that are not those of the periods, and weeks cut in two at New Year.
		{"Year,Month 2024,Dec 2024,Jan 2025,Jul", "", "row 2, "},
		{"Year,Week 2024,52 2024,1 2025,2", "2024-12-23", "row 3, "},
		{"Year,Week 2022,53 2023,1 2023,2 2023,53", "2022-12-25", "row 3, "},
		{"Year,Period 2023,13 2024,1 2024,2", "2024-01-01", "row 4, "},
	} {
		table, err := read(with(file(strings.ReplaceAll(c.rows, " ", "\n")), Options{FirstDate: c.first}))
		if err != nil {
			t.Fatal(err)
		}
		got := fmt.Sprint(table.Columns[1].Dates(nil))
		if faults := table.TakeFaults(); faults != nil {
			got = fmt.Sprintf("row %d, %s", faults[0].Cell.Row, faults[0].Setting)
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.rows, got, c.want)
		}
	}
}
