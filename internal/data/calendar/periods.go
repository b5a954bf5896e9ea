package calendar

import (
	"math"
	"slices"
)

// calendarGaps are the fewest and most days between months, quarters and years.
var calendarGaps = [...][2]Date{{28, 31}, {90, 92}, {365, 366}}

// DaysPerYear is the mean length of a year.
const DaysPerYear = 365.25

const daysPerMonth = DaysPerYear / 12

// SeasonalLag is the number of periods after which the same weeks come round: 52 whole ones, so that days keep their weekday.
func SeasonalLag(intervalDays int) int { return max(int(math.Round(364/float64(intervalDays))), 1) }

// FirstUneven is the index of the first of the sorted dates that breaks their spacing, or -1. Periods are even when
// all gaps are equal, or all are a month, a quarter or a year.
func FirstUneven(dates []Date) int {
	if len(dates) < 2 {
		return -1
	}
	least := UsualGap(dates)
	most := least
	for _, gaps := range calendarGaps {
		if gaps[0] <= least && least <= gaps[1] {
			least, most = gaps[0], gaps[1]
		}
	}
	for i := 1; i < len(dates); i++ {
		if gap := dates[i] - dates[i-1]; gap < least || gap > most {
			return i
		}
	}
	return -1
}

// UsualGap is the commonest gap between two or more sorted dates, and the shortest on a tie.
func UsualGap(dates []Date) Date {
	counts := map[Date]int{}
	var usual Date
	for i := 1; i < len(dates); i++ {
		gap := dates[i] - dates[i-1]
		counts[gap]++
		if counts[gap] > counts[usual] || counts[gap] == counts[usual] && gap < usual {
			usual = gap
		}
	}
	return usual
}

// Following continues two or more evenly spaced dates by n periods.
func Following(dates []Date, n int) []Date {
	first, last, gap := dates[0], dates[len(dates)-1], dates[1]-dates[0]
	months := int(math.Round(float64(gap) / daysPerMonth))
	// A month's last day may be a later day cut short, so any other date shows better which day is meant.
	anchor := max(slices.IndexFunc(dates, func(date Date) bool { return !date.endsMonth() }), 0)
	monthly := func(i int) Date { return dates[anchor].AddMonths((i - anchor) * months) }
	equalGaps, wholeMonths := true, true
	for i, date := range dates {
		equalGaps = equalGaps && date == first+Date(i)*gap
		wholeMonths = wholeMonths && date == monthly(i)
	}
	next := make([]Date, n)
	for i := range next {
		switch {
		case wholeMonths:
			next[i] = monthly(len(dates) + i)
		case equalGaps:
			next[i] = last + Date(i+1)*gap
		default:
			next[i] = last.AddMonths((i + 1) * months)
		}
	}
	return next
}
