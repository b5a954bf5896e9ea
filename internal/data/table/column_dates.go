package table

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"

	"reachmix/internal/data/calendar"
)

// Day 0 of a workbook's two date systems: 1899-12-30 and 1904-01-01.
const (
	epoch1900 calendar.Date = -25569
	epoch1904 calendar.Date = -24107
)

// Bare numbers in this range, 1954 to 2119, are a workbook's dates that have lost their format.
const (
	firstLikelySerial = 20_000
	lastLikelySerial  = 80_000
)

// Dates reads the column as periods: the different ones in order, and each row's place among them. Every row must have
// one. Even spacing settles day against month; before are periods, if any, that these continue.
func (c *Column) Dates(before []calendar.Date) (periods []calendar.Date, places []int32) {
	distinct, places := c.distinct()
	places = c.byRow(places)
	readings := c.readDates(distinct)
	if readings != nil {
		distinct, readings = c.dateNumbered(distinct, places, readings, before)
	}
	if readings == nil {
		return nil, places
	}
	order := c.settleOrder(distinct, readings, before)
	for row, place := range places {
		if place < 0 {
			c.Fault(row, "the date is empty; fill it in, or delete the row if it holds units, totals or a note")
		} else if !readings[place].ok[order] && !c.table.Full() {
			c.faultDate(row, c.table.grid.text(distinct[place]), readings[place], order)
		}
	}
	c.faultHalfSwapped(distinct, readings, order)
	periods = sortedDates(readings, order)
	ranks := make([]int32, len(readings))
	for i, reading := range readings {
		ranks[i] = -1
		if rank, found := slices.BinarySearch(periods, reading.date[order]); found && reading.ok[order] {
			ranks[i] = int32(rank)
		}
	}
	Renumber(places, ranks)
	return periods, places
}

// maxDates is over 270 years of days, and bounds the work on a column of something else.
const maxDates = 100_000

// readDates is nil, with a fault, if there are too many.
func (c *Column) readDates(distinct []cell) []dateReadings {
	if len(distinct) > maxDates {
		c.Fault(c.rowOf(distinct[maxDates]), "the column has over %d different dates; sum the rows by day, week or month", maxDates)
		return nil
	}
	readings := make([]dateReadings, len(distinct))
	for i, at := range distinct {
		readings[i] = c.table.grid.readDate(at)
	}
	c.settleWeeks(distinct, readings)
	return readings
}

var (
	weekHeader  = regexp.MustCompile(`(?i)week|woche|semaine|semana|settimana|(^|[^a-z])(wk|kw|yw)([^a-z]|$)`)
	monthHeader = regexp.MustCompile(`(?i)month|monat|mois|maand|(^|[^a-z])(mes|mese|ym)([^a-z]|$)`)
)

// settleWeeks reads 202407 and 2024-07 as ISO weeks where the column has numbers above 12. Failing that they are months,
// but of a few joined numbers in one year only the header can tell.
func (c *Column) settleWeeks(distinct []cell, readings []dateReadings) {
	first := slices.IndexFunc(readings, func(r dateReadings) bool { return r.isWeek })
	if first < 0 {
		return
	}
	weeks := slices.ContainsFunc(readings, func(r dateReadings) bool { return r.isWeek && !r.valid() })
	year := readings[first].date[yearFirst].Time().Year()
	oneYear := !slices.ContainsFunc(readings, func(r dateReadings) bool { return r.isWeek && r.date[yearFirst].Time().Year() != year })
	if !weeks && oneYear && readings[first].joined && !monthHeader.MatchString(c.Name) {
		if weeks = weekHeader.MatchString(c.Name); !weeks {
			c.Fault(c.rowOf(distinct[first]), `%s may be a week or a month, and the column does not show which; call the column "week" or "month"`,
				quote(c.table.grid.text(distinct[first])))
		}
	}
	for i, r := range readings {
		if weeks && r.isWeek {
			readings[i] = oneReading(r.week, true)
		}
	}
}

// faultHalfSwapped finds what a spreadsheet leaves when it opens day-first dates as month-first ones, or the reverse: it
// swaps those that it can. A whole year of days keeps the same set of dates, so only the order of the rows shows it.
func (c *Column) faultHalfSwapped(distinct []cell, readings []dateReadings, order int) {
	const fewestSwapped = 3 // which rows in a chance order would not show
	var written, restored []calendar.Date
	swapped, example := 0, 0
	for i, r := range readings {
		if !r.ok[order] {
			return
		}
		year, month, day := r.date[order].Time().Date()
		date, ok := calendar.New(year, day, int(month))
		if !ok {
			date = r.date[order]
		}
		if date != r.date[order] {
			if swapped++; swapped == 1 {
				example = i
			}
		}
		written, restored = append(written, r.date[order]), append(restored, date)
	}
	if swapped >= fewestSwapped && !isMonotonic(written) && isMonotonic(restored) && (len(written) > 4*fewestSwapped || !evenAsASet(written)) {
		c.Fault(c.rowOf(distinct[example]), "%v stands where the order of the rows has %v: a spreadsheet seems to have swapped day and month in %d dates; "+
			"export the table again, and import this column as text or in its own order", written[example], restored[example], swapped)
	}
}

func isMonotonic(dates []calendar.Date) bool {
	return slices.IsSorted(dates) || slices.IsSortedFunc(dates, func(a, b calendar.Date) int { return cmp.Compare(b, a) })
}

func evenAsASet(dates []calendar.Date) bool {
	return calendar.FirstUneven(slices.Compact(slices.Sorted(slices.Values(dates)))) < 0
}

var endHeader = regexp.MustCompile(`(?i)(^|[^a-z])(w/e|we|end|ends|ending|ended|weekending|weekend(ing)?_?date)([^a-z]|$)`)

// NamesEnds reports whether the header or the first cell says that a period is dated by its last day.
func (c *Column) NamesEnds() bool {
	return endHeader.MatchString(c.Name) || endHeader.MatchString(c.Text(0))
}

func (g *grid) readDate(at cell) dateReadings {
	text := g.text(at)
	if at.kind != dateNumber && (at.kind != plainNumber || g.sheet == "" || !isLikelySerial(text)) {
		return parseDate(text)
	}
	days, err := strconv.ParseFloat(text, 64)
	if err != nil || !(1 <= days && days < 366*(lastYear-firstYear)) {
		return dateReadings{}
	}
	epoch := epoch1900
	if g.epoch1904 {
		epoch = epoch1904
	}
	const roundingError = 1e-7 // of a day: midnight may be stored as a hair before it
	year, month, day := (epoch + calendar.Date(math.Floor(days+roundingError))).Time().Date()
	return oneReading(newDate(year, int(month), day))
}

func isLikelySerial(text string) bool {
	days, err := strconv.ParseFloat(text, 64)
	return err == nil && firstLikelySerial <= days && days <= lastLikelySerial
}

// settleOrder asks the request, then which order reads more cells, then which gives evenly spaced periods.
func (c *Column) settleOrder(distinct []cell, readings []dateReadings, before []calendar.Date) int {
	if chosen := slices.Index(orderNames[:], c.table.grid.Options.DateOrder); chosen >= 0 {
		return chosen
	}
	even := func(order int) bool {
		return calendar.FirstUneven(slices.Concat(before, sortedDates(readings, order))) < 0
	}
	fits := func(order int) bool {
		return !slices.ContainsFunc(readings, func(r dateReadings) bool { return !r.ok[order] }) && even(order)
	}
	// Two-digit years seldom come first, so that order counts only where it reads every cell as an even series.
	const shortestSeries, longestPeriod = 3, 366
	series := slices.Concat(before, sortedDates(readings, yearFirst))
	if len(series) < shortestSeries || !fits(yearFirst) || calendar.UsualGap(series) > longestPeriod {
		return c.dayOrMonthFirst(distinct, readings, even)
	}
	for _, order := range []int{dayFirst, monthFirst} {
		differing := slices.IndexFunc(readings, func(r dateReadings) bool { return r.date[order] != r.date[yearFirst] })
		if differing >= 0 && fits(order) {
			c.faultOrder(distinct[differing], readings[differing], order, yearFirst)
			break
		}
	}
	return yearFirst
}

func (c *Column) dayOrMonthFirst(distinct []cell, readings []dateReadings, even func(order int) bool) int {
	lead, differing := 0, -1
	for i, r := range readings {
		switch {
		case r.ok[dayFirst] && !r.ok[monthFirst]:
			lead++
		case r.ok[monthFirst] && !r.ok[dayFirst]:
			lead--
		case r.ok[dayFirst] && differing < 0 && r.date[dayFirst] != r.date[monthFirst]:
			differing = i
		}
	}
	if lead < 0 {
		return monthFirst
	}
	if lead > 0 || differing < 0 {
		return dayFirst
	}
	byDay, byMonth := even(dayFirst), even(monthFirst)
	if byDay == byMonth {
		c.faultOrder(distinct[differing], readings[differing], dayFirst, monthFirst)
	}
	if byMonth {
		return monthFirst
	}
	return dayFirst
}

func (c *Column) faultOrder(at cell, r dateReadings, one, other int) {
	words := [...]string{dayFirst: "day", monthFirst: "month", yearFirst: "year"}
	c.Fault(c.rowOf(at), `%s is %v %s first and %v %s first, and the column does not show which; set %s to %q or %q`,
		quote(c.table.grid.text(at)), r.date[one], words[one], r.date[other], words[other], c.table.grid.optionField("date_order"), orderNames[one], orderNames[other])
	c.table.SettledBy("date_order")
}

func sortedDates(readings []dateReadings, order int) []calendar.Date {
	dates := make([]calendar.Date, 0, len(readings))
	for _, r := range readings {
		if r.ok[order] {
			dates = append(dates, r.date[order])
		}
	}
	slices.Sort(dates)
	return slices.Compact(dates)
}

func (c *Column) faultDate(row int, text string, r dateReadings, order int) {
	switch {
	case r.valid():
		c.Fault(row, "%s is not a date in the column's order, %s; write all its dates one way", quote(text), orderNames[order])
	case isLikelySerial(text):
		c.Fault(row, "%s looks like a spreadsheet's serial number for a date, which has two meanings four years apart; "+
			"format the column as dates and save it again", quote(text))
	case len(text) <= 2 && allDigits(text):
		c.Fault(row, "%s is a number without a year; write weeks like 2025-W05, or give each period's first day, like 2025-01-27", quote(text))
	default:
		c.Fault(row, "%s is not a date; write it like 2025-01-31", quote(text))
	}
}
