package report

import (
	"cmp"

	"reachmix/internal/data/calendar"
	doc "reachmix/internal/report/document"
)

// period names the periods of some data, as a reader would.
type period calendar.Grain

func (p period) String() string {
	names := map[calendar.Grain]string{calendar.Daily: "day", calendar.Weekly: "week", calendar.Monthly: "month", {Months: 3}: "quarter", {Months: 12}: "year"}
	return cmp.Or(names[calendar.Grain(p)], "period")
}

func (p period) counted(n int) string { return doc.Counted(n, p.String()) }

// date is a period's, without the day if it is a calendar month or year.
func (p period) date(date calendar.Date) string {
	switch start := date.Time(); {
	case p.Months == 12 && start.YearDay() == 1:
		return start.Format("2006")
	case p.Months == 1 && start.Day() == 1:
		return start.Format("Jan 2006")
	}
	return day(date)
}

func (p period) one(date calendar.Date) string {
	if name := p.date(date); name != day(date) {
		return name
	}
	return "the " + p.String() + " of " + day(date)
}

func (p period) between(start, end calendar.Date) string {
	if start == end {
		return p.date(start)
	}
	return p.date(start) + " to " + p.date(end)
}

func day(date calendar.Date) string { return date.Time().Format("2 Jan 2006") }

// dateOf reads a date of a reply, which is always ISO 8601.
func dateOf(text string) calendar.Date {
	date, _ := calendar.Parse(text)
	return date
}
