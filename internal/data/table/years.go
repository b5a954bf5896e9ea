package table

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// This file dates weeks and months whose year stands in a column of its own.

var (
	yearHeader   = regexp.MustCompile(`(?i)(^|[^a-z])(year|yr|fy|jahr|année|annee|año|anno|ano|jaar)([^a-z]|$)`)
	fiscalHeader = regexp.MustCompile(`(?i)fiscal|financial|(^|[^a-z])fy([^a-z]|$)`)
	yearNumber   = regexp.MustCompile(`^(?i:FY ?)?((?:19|20|21)\d\d)$`)
)

// Years is the table's other column that holds a year in every row, and those years. It is nil if there is none.
func (c *Column) Years() (column *Column, yearOfRow []int32) {
	for _, other := range c.table.Columns {
		if other == c || !yearHeader.MatchString(other.Name) || !yearNumber.MatchString(other.Text(0)) {
			continue
		}
		labels, places := other.Labels()
		years := make([]int32, len(labels))
		for i, label := range labels {
			if parts := yearNumber.FindStringSubmatch(label); parts != nil {
				year, _ := strconv.Atoi(parts[1])
				years[i] = int32(year)
			}
		}
		if !slices.Contains(years, 0) && !slices.Contains(places, -1) {
			Renumber(places, years)
			return other, places
		}
	}
	return nil, nil
}

// yearPeriod is a week or a month of one year.
type yearPeriod struct{ year, number int }

// splitByYear tells the same number in different years apart: it renumbers places, and gives a cell for each new one.
// Periods is nil, and nothing is changed, unless every number is one of a year's and no year ends twice.
func splitByYear(distinct []cell, places []int32, numbers []int, yearOfRow []int32, perYear int) (cells []cell, periods []yearPeriod) {
	if yearOfRow == nil || slices.Min(numbers) < 1 || slices.Max(numbers) > perYear+perYear/52 || slices.Contains(places, -1) {
		return distinct, nil
	}
	severalYears := slices.Min(yearOfRow) < slices.Max(yearOfRow)
	placeOf, split := map[yearPeriod]int32{}, make([]int32, len(places))
	for row, place := range places {
		period := yearPeriod{int(yearOfRow[row]), numbers[place]}
		// December before January in one year: the years are not those in which the periods are counted.
		if before := max(row-1, 0); severalYears && yearOfRow[before] == yearOfRow[row] {
			if step := period.number - numbers[places[before]]; max(step, -step) >= perYear-1 {
				return distinct, nil
			}
		}
		if _, seen := placeOf[period]; !seen {
			placeOf[period] = int32(len(periods))
			cells, periods = append(cells, distinct[place]), append(periods, period)
		}
		split[row] = placeOf[period]
	}
	// A spreadsheet's WEEKNUM cuts the week of New Year in two, so that every year has 53.
	if slices.ContainsFunc(periods, func(p yearPeriod) bool {
		_, again := placeOf[yearPeriod{p.year + 1, p.number}]
		return p.number > perYear && again
	}) {
		return distinct, nil
	}
	copy(places, split)
	return cells, periods
}

// countThrough numbers the periods on across the years. A year has a 53rd week if the table has it.
func countThrough(periods []yearPeriod, perYear int) []int {
	long := slices.DeleteFunc(slices.Clone(periods), func(p yearPeriod) bool { return p.number <= perYear })
	counts := make([]int, len(periods))
	for i, period := range periods {
		counts[i] = period.year*perYear + period.number
		for _, extra := range long {
			if extra.year < period.year {
				counts[i]++
			}
		}
	}
	return counts
}

// monthNumbers is nil unless every cell is a month's name.
func (c *Column) monthNumbers(distinct []cell) (numbers []int) {
	for _, at := range distinct {
		month := months[strings.ToLower(strings.TrimSuffix(Clean(c.table.grid.text(at)), "."))]
		if month == 0 {
			return nil
		}
		numbers = append(numbers, month)
	}
	return numbers
}
