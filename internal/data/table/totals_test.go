package table

import (
	"fmt"
	"strings"
	"testing"

	"reachmix/internal/fault"
)

func TestTotalsAndFootersAreDropped(t *testing.T) {
	var days string
	for day := 1; day <= 12; day++ {
		days += fmt.Sprintf("2025-01-%02d,%d\n", day, day)
	}
	const header = "day,cost\n"
	for text, want := range map[string]string{
		header + days + "Total: Campaigns,78\nTotal: Account,90\n":            "",
		header + days + "Total of 12 results,78\n":                            "",
		header + days + "All campaigns,78.2\n":                                "",
		header + days + ",78\n\nReport Time:,2025/04/02\nPartner ID:,12\n":    "",
		header + days + "Exported by Jo\n":                                    "",
		"# Shop\n\n" + header + ",78,Grand total\n" + days:                    "",
		header + ",78\n" + days:                                               "",
		header + "2025-01-01,78\n" + days:                                     "",
		header + strings.Replace(days, ",6\n", ",6\nJanuary total,21\n", 1):   "",
		header + days + ",13\n":                                               "row 14: the date is empty",
		header + days + "2025-01-33,13\n":                                     `row 14: "2025-01-33" is not a date`,
		header + strings.Replace(days, "2025-01-06", "tomorrow", 1) + ",72\n": `row 7: "tomorrow" is not a date`,
	} {
		table, err := read(file(text), "day", "cost")
		if err != nil {
			t.Fatal(err)
		}
		day, cost := table.Columns[0], table.Columns[1]
		day.DropTotals(cost)
		day.Dates(nil)
		got, err := fmt.Sprint(numbers(table, cost)), table.Refusal(fault.InvalidRequest)
		if want != "" {
			wantRefusal(t, text, err, fault.InvalidRequest, want)
		} else if err != nil || got != "[1 2 3 4 5 6 7 8 9 10 11 12]" {
			t.Errorf("%q gives %s, %v", text, got, err)
		}
	}
}

func TestNamesAreNotMoney(t *testing.T) {
	for text, want := range map[string]bool{"ALL4": false, "TOP40": false, "R1": false, "R1,200.50": true, "ALL 4": true, "USD40": true, "40円": true} {
		if IsAmount(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestMultiplier(t *testing.T) {
	for header, want := range map[string]string{
		"Spend (000)": "1000 Spend", "TV ($'000s) net": "1000 TV net", "Sales in thousands": "1000 Sales", "Umsatz [Tsd. €]": "1000 Umsatz",
		"tv_spend $k": "1000 tv_spend", "Sales (£m)": "1e+06 Sales", "Sales (in millions)": "1e+06 Sales", "metrics.cost_micros": "1e-06 metrics.cost",
		"Sales (CAD)": "1 Sales (CAD)", "channel_k": "1 channel_k", "Top 1000": "1 Top 1000", "(000)": "1 (000)", "CPM": "1 CPM",
	} {
		if factor, name := Multiplier(header); fmt.Sprintf("%v %s", factor, name) != want {
			t.Errorf("%q gives %v %q", header, factor, name)
		}
	}
}

func TestNearest(t *testing.T) {
	states := []string{"Alabama", "California", "Nevada", "New York", "Texas"}
	for name, want := range map[string]string{"NY": "New York", "Calif.": "California", "texas, US": "Texas"} {
		if got := Nearest(name, states); !strings.HasPrefix(got, quote(want)) {
			t.Errorf("%s is nearest to %s", name, got)
		}
	}
}
