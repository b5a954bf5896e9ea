package table

import (
	"strings"
	"testing"
)

func TestDateSpellings(t *testing.T) {
	for want, spellings := range map[string]string{
		"2024-12-31": "2024-12-31|2024/12/31|2024.12.31|20241231|31/12/2024|31.12.24|12/31/2024|12-31-24|Dec 31, 2024|31 December 2024|31-Dec-24|" +
			"31DEC2024|Tuesday, December 31st, 2024|31. Dez. 2024|31 déc. 2024|31 de diciembre de 2024|2024年12月31日|2024-12-31T00:00:00Z|" +
			"2024-12-31 23:59:59.999|2024-12-31T08:00:00+05:30|2024-12-31 00:00:00 UTC|12/31/2024 12:00:00 AM|Dec 31, 2024, 9:30\u202fPM|２０２４／１２／３１",
		"2024-04-01": "2024-04|Apr 2024|April 2024|Apr-24|04/2024|2024-Q2|Q2 2024|2024Q2|2024-W14",
		"2024-12-30": "2025-W01|2024-12-30/2025-01-05|w/c 30/12/2024|Week of Dec 30, 2024|Week ending: 2024-12-30|" +
			"Mon Dec 30 2024 00:00:00 GMT+0100 (Central European Standard Time)|2024-12-30 00:00:00.000 America/New_York|" +
			"2024-12-30T00:00+01:00[Europe/Paris]|2024-12-30 - 2025-01-05|2024-12-30 to 2025-01-05|20241230-20250105|30.12.2024–05.01.2025|" +
			"Dec 30, 2024 – Jan 5, 2025|Dec 30 - Jan 5, 2025|30 Dec - 5 Jan 2025|30.12.-05.01.2025|12/30/2024-1/5/2025|30-31 Dec 2024|" +
			"Dec 30-31, 2024|KW 1/2025|Week 1, 2025|2025 wk 1|2025_W01",
		"2024-01-01": "2024",
	} {
		for text := range strings.SplitSeq(spellings, "|") {
			r := parseDate(text)
			if !r.valid() {
				t.Errorf("%q was not read", text)
			}
			for order, date := range r.date {
				if r.ok[order] && date.String() != want {
					t.Errorf("%q was read as %v, want %s", text, date, want)
				}
			}
		}
	}
}

func TestNotDates(t *testing.T) {
	for text := range strings.SplitSeq("|Total|2025-02-29|2024-13-01|31/31/2024|12/31|Dec 31|45292|202460|2024-W53|2024-Q5|12:30|0024-01-01|"+
		"9999-01-01|2024-01-07 to 2024-01-01|2024-01-01 to 2025-01-07|1-7|2023-2024|week 5|1.5", "|") {
		if r := parseDate(text); r.valid() {
			t.Errorf("%q was read as %v", text, r.date)
		}
	}
}

func FuzzDate(f *testing.F) {
	for _, seed := range []string{"2024-12-31T08:00:00+05:30", "Tue 31. Dez. 24", "2024-W14", "Q2 2024", "01/02/03"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r := parseDate(text)
		for order, date := range r.date {
			if year := date.Time().Year(); r.ok[order] && (year < firstYear-1 || year > lastYear) {
				t.Fatalf("%q is %v", text, date)
			}
		}
	})
}
