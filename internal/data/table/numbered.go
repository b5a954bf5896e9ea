package table

import (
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

// dateNumbered dates periods 1, 2, 3 from the option that says when the first was, or from the periods that they continue.
// It is false if that leaves a fault.
func (c *Column) dateNumbered(distinct []cell, places []int32, readings []dateReadings, before []calendar.Date) bool {
	numbers, label := c.periodNumbers(distinct, readings)
	if numbers == nil {
		return true
	}
	grain, noun := calendar.Weekly, "week"
	switch words := c.Name + " " + label; {
	case weekHeader.MatchString(words):
	case monthHeader.MatchString(words):
		grain, noun = calendar.Monthly, "month"
	case dayHeader.MatchString(words):
		grain, noun = calendar.Daily, "day"
	}
	const inFull = "write weeks like 2025-W05, or give each period's first day, like 2025-01-27"
	if row := restart(numbers, places, int(366/grain.Length())); row >= 0 {
		c.Fault(row, "%s is a number without a year, and the count starts again here; %s", quote(c.Text(row)), inFull)
		return false
	}
	lowest := slices.Min(numbers)
	first, err := calendar.Parse(c.table.grid.Options.FirstDate)
	if err != nil && len(before) > 1 {
		first = calendar.Following(before, 1)[0]
	} else if err != nil {
		row := c.rowOf(distinct[slices.Index(numbers, lowest)])
		c.Fault(row, "%s is a number without a year; give the first day of that %s in %s, or %s", quote(c.Text(row)), noun, c.table.grid.optionField("first_date"), inFull)
		c.table.SettledBy("first_date")
		return false
	}
	for i, number := range numbers {
		date := grain.Add(first, number-lowest)
		year := date.Time().Year()
		readings[i] = oneReading(date, firstYear <= year && year <= lastYear)
	}
	return true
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
