package table

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"reachmix/internal/data/calendar"
)

var (
	periodNumber = regexp.MustCompile(`^(\pL+\.? ?)?(\d{1,4})$`) // 5, W5 or Week 5
	dayHeader    = regexp.MustCompile(`(?i)(^|[^a-z])(days?|tag|jour|d[ií]a)([^a-z]|$)`)
)

// periodNumbers is nil unless every cell only counts the periods. The label is what the first has before its number.
func (c *Column) periodNumbers(distinct []cell, readings []dateReadings) (numbers []int, label string) {
	for i, at := range distinct {
		parts := periodNumber.FindStringSubmatch(Clean(c.table.grid.text(at)))
		if parts == nil || readings[i].valid() || i > 0 && Key(parts[1]) != Key(label) {
			return nil, ""
		}
		number, _ := strconv.Atoi(parts[2])
		numbers, label = append(numbers, number), parts[1]
	}
	return numbers, label
}

// numberedGrain goes by the words of the header and of the cells.
func numberedGrain(words string) (grain calendar.Grain, noun string) {
	switch {
	case weekHeader.MatchString(words):
	case monthHeader.MatchString(words):
		return calendar.Monthly, "month"
	case dayHeader.MatchString(words):
		return calendar.Daily, "day"
	}
	return calendar.Weekly, "week"
}

// dateNumbered dates periods 1, 2, 3 from the option that says when the first was, or from the periods that they continue.
// Months beside their years need neither. It may renumber places; the readings are nil if it leaves a fault.
func (c *Column) dateNumbered(distinct []cell, places []int32, readings []dateReadings, before []calendar.Date) ([]cell, []dateReadings) {
	numbers, label := c.periodNumbers(distinct, readings)
	named := c.monthNumbers(distinct)
	if named != nil {
		numbers = named
	} else if numbers == nil {
		return distinct, readings
	}
	grain, noun := numberedGrain(c.Name + " " + label)
	if named != nil {
		grain = calendar.Monthly
	}
	perYear := int(366 / grain.Length())
	years, yearOfRow := c.Years()
	var periods []yearPeriod
	if grain == calendar.Monthly || weekHeader.MatchString(c.Name+" "+label) { // a year has an unknown number of other periods
		distinct, periods = splitByYear(distinct, places, numbers, yearOfRow, perYear)
	}
	const inFull = "write weeks like 2025-W05, or give each period's first day, like 2025-01-27"
	switch isFiscal := years != nil && fiscalHeader.MatchString(c.Name+" "+years.Name+" "+years.Text(0)); {
	case periods != nil && grain == calendar.Monthly && !isFiscal && (named != nil || c.table.grid.Options.FirstDate == ""):
		readings = make([]dateReadings, len(periods))
		for i, period := range periods {
			readings[i] = oneReading(newDate(period.year, period.number, 1))
		}
		return distinct, readings
	case named != nil:
		return distinct, make([]dateReadings, len(distinct))
	case periods != nil:
		numbers = countThrough(periods, perYear)
	default:
		if row := restart(numbers, places, perYear); row >= 0 {
			c.Fault(row, "%s is a number without a year, and the count starts again here; %s", quote(c.Text(row)), inFull)
			return nil, nil
		}
	}
	lowest := slices.Min(numbers)
	first, err := calendar.Parse(c.table.grid.Options.FirstDate)
	if err != nil && len(before) > 1 {
		first = calendar.Following(before, 1)[0]
	} else if err != nil {
		row, cause := slices.Index(places, int32(slices.Index(numbers, lowest))), "is a number without a year"
		if periods != nil {
			cause = fmt.Sprintf("of %d starts on different days in different calendars", yearOfRow[row])
		}
		c.Fault(row, "%s %s; give the first day of that %s in %s, or %s", quote(c.Text(row)), cause, noun, c.table.grid.optionField("first_date"), inFull)
		c.table.SettledBy("first_date")
		return nil, nil
	}
	readings = make([]dateReadings, len(numbers))
	for i, number := range numbers {
		date := grain.Add(first, number-lowest)
		year := date.Time().Year()
		readings[i] = oneReading(date, firstYear <= year && year <= lastYear)
	}
	return distinct, readings
}

// restart is the first row whose number may be of another year, or -1: one that follows a year's last period, or a
// new number that goes against the order of the others.
func restart(numbers []int, places []int32, perYear int) int {
	before, newest := int32(-1), int32(0)
	for row, place := range places {
		if place < 0 {
			continue
		}
		if before >= 0 && numbers[place] == 1 && numbers[before] >= perYear-1 && numbers[before] <= perYear+1 {
			return row
		}
		if place > newest {
			if newest = place; (numbers[place] > numbers[place-1]) != (numbers[1] > numbers[0]) {
				return row
			}
		}
		before = place
	}
	return -1
}
