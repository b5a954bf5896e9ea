package calendar

import (
	"fmt"
	"math"
	"slices"
	"time"
)

// Span is the days from Start up to, and without, End.
type Span struct{ Start, End Date }

// Days is its length.
func (s Span) Days() int { return int(s.End - s.Start) }

// Overlap counts the days that two spans share.
func (s Span) Overlap(other Span) int {
	return max(0, int(min(s.End, other.End)-max(s.Start, other.Start)))
}

func (s Span) String() string {
	if s.Days() == 1 {
		return s.Start.String()
	}
	return fmt.Sprintf("%v to %v", s.Start, s.End-1)
}

// Grain is how long the period is that a date stands for: so many days, or else so many calendar months.
type Grain struct {
	Days, Months int
	// Ends says that a period of days is dated by its last one.
	Ends bool
}

// The usual grains.
var (
	Daily   = Grain{Days: 1}
	Weekly  = Grain{Days: 7}
	Monthly = Grain{Months: 1}
)

// Length is in days, on average.
func (g Grain) Length() float64 { return float64(g.Days) + daysPerMonth*float64(g.Months) }

// Span is the period that a date stands for.
func (g Grain) Span(date Date) Span {
	if g.Months == 0 {
		if g.Ends {
			date -= Date(g.Days - 1)
		}
		return Span{date, date + Date(g.Days)}
	}
	start := date - Date(date.Time().Day()-1)
	if date.endsMonth() {
		start = start.AddMonths(1 - g.Months)
	}
	return Span{start, start.AddMonths(g.Months)}
}

// Add moves a date by some periods.
func (g Grain) Add(date Date, periods int) Date {
	if g.Months == 0 {
		return date + Date(periods*g.Days)
	}
	return date.AddMonths(periods * g.Months)
}

// GrainOf is the spacing of sorted dates that FirstUneven accepts. One date is a day.
func GrainOf(dates []Date) Grain {
	if len(dates) < 2 {
		return Daily
	}
	gap := int(UsualGap(dates))
	months := int(math.Round(float64(gap) / daysPerMonth))
	// Periods of four weeks may also fall in successive months.
	byMonth := months > 0 && math.Abs(float64(gap)-daysPerMonth*float64(months)) < 3 && (gap%7 != 0 || sameDayOfMonth(dates))
	for i := 1; byMonth && i < len(dates); i++ {
		byMonth = dates[i].month()-dates[i-1].month() == months
	}
	if byMonth {
		return Grain{Months: months}
	}
	return Grain{Days: gap}
}

// SparseGrainOf is the coarsest of month, week and day that some sorted dates, with gaps between them, could be.
func SparseGrainOf(dates []Date) Grain {
	switch {
	case len(dates) < 2:
		return Daily
	case sameDayOfMonth(dates) && (dates[0].Time().Day() == 1 || dates[0].endsMonth()):
		return Monthly
	case !slices.ContainsFunc(dates, func(date Date) bool { return (date-dates[0])%7 != 0 }):
		return Weekly
	}
	return Daily
}

func sameDayOfMonth(dates []Date) bool {
	return !slices.ContainsFunc(dates, func(date Date) bool { return date.Time().Day() != dates[0].Time().Day() }) ||
		!slices.ContainsFunc(dates, func(date Date) bool { return !date.endsMonth() })
}

// month counts months from year 0.
func (d Date) month() int {
	year, month, _ := d.Time().Date()
	return 12*year + int(month)
}

// Weekday is the day of the week.
func (d Date) Weekday() time.Weekday { return d.Time().Weekday() }

// OnOrAfter is the first date from this one on that falls on a weekday.
func (d Date) OnOrAfter(day time.Weekday) Date { return d + Date(day+7-d.Weekday())%7 }
