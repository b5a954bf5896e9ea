package sheet

import (
	"math"
	"regexp"
	"strings"

	"reachmix/internal/data/table"
	"reachmix/internal/models/plan"
)

// measure is the kind of number that a field holds.
type measure int

const (
	text     measure = iota
	share            // of the population
	fraction         // from 0 to 1, whatever the request's unit
	count
	money
	volume
	weight // of a week: a percentage, or any other number
)

// unit is what a header says of the numbers under it that have no sign of their own.
type unit struct {
	percent bool
	factor  float64 // 0 for none
}

var percentHeader = regexp.MustCompile(`(?i)%|\b(per ?cent(age)?|pct|prozent)\b|_(pct|percent)$`)

func unitOf(header string) (u unit) {
	if factor, _ := table.Multiplier(header); factor != 1 {
		return unit{factor: factor}
	}
	return unit{percent: percentHeader.MatchString(header)}
}

// pointThousands is a number whose point may set off thousands, as in 820.000.
var pointThousands = regexp.MustCompile(`^[1-9]\d{0,2}\.\d{3}$`)

// numbers reads a column into the request's terms. Row r goes to values[places[r]], unless that place is negative.
type numbers struct {
	*reader
	measure measure
	options table.Options
	// The first cells with a percent sign, and with a number above 0 and no unit, over all columns read.
	signed, bare cell
}

// cell is one of a table, or none.
type cell struct {
	column *table.Column
	row    int
	table  *table.Table
}

func (n *numbers) read(t *table.Table, column *table.Column, u unit, values []float64, places []int32) {
	signed := make([]bool, len(values))
	for _, place := range column.Numbers(values, places) {
		signed[place] = true
	}
	for row, place := range places {
		if place < 0 || math.IsNaN(values[place]) {
			continue
		}
		at, value := cell{column, row, t}, &values[place]
		switch percentages := n.measure == share || n.measure == fraction || n.measure == weight; {
		case *value < 0:
			at.fault("must be 0 or more")
		case signed[place] && !percentages:
			at.fault("cannot be a percentage; format the cell as a number")
		case signed[place] || u.percent && percentages:
			if n.signed.column == nil && signed[place] {
				n.signed = at
			}
			*value = n.percentage(*value, signed[place])
		default:
			if n.bare.column == nil && *value > 0 {
				n.bare = at
			}
			*value = n.plain(at, *value, u.factor)
		}
	}
}

func (c cell) fault(format string, args ...any) {
	c.column.Fault(c.row, "%.40s "+format, append([]any{c.column.Text(c.row)}, args...)...)
}

func (n *numbers) percentage(value float64, signed bool) float64 {
	if !signed {
		value /= 100
	}
	if n.measure == share {
		n.InPercent = n.InPercent || n.Unit != plan.People
		value *= n.Whole()
	}
	if signed && n.Whole() == 1 {
		return value
	}
	return plan.Tidy(value)
}

func (n *numbers) plain(at cell, value, factor float64) float64 {
	const fewPeople = 1000
	people := n.measure == share && (factor > 0 || n.Unit == plan.People && n.Population > fewPeople)
	// Nobody counts people in thousandths, and programs write no other number with a third decimal of 0.
	if value < 1000 && n.options.Decimal == "" && (people || n.measure == volume || n.measure == money) &&
		pointThousands.MatchString(at.column.Text(at.row)) && (people || strings.HasSuffix(at.column.Text(at.row), "0")) {
		at.fault("may be %g or %.0f; write it without the point, or set the table's decimal to \"point\" or \"comma\"", value, 1000*value)
		at.table.SettledBy("decimal")
	}
	switch {
	case factor == 0 && people && value > 0 && value < 1:
		at.fault("is less than one person, and unit is people; write it with a percent sign if it is a share")
	case factor == 0:
	case n.measure != share:
		return plan.Tidy(value * factor)
	case n.Population == 0:
		at.fault("is a number of people, by its header; give the plan's population")
	default:
		return plan.Tidy(value * factor / n.Population * n.Whole())
	}
	return value
}

// refuseMixed finds the 0.9 among 12% and 7%, which may be 0.9% or 90%. A unit of percent or people leaves no doubt.
func (n *numbers) refuseMixed() {
	if n.signed.column != nil && n.bare.column != nil && (n.measure != share || n.Whole() == 1) {
		n.bare.fault("has no percent sign, but %.40s has, so it may mean either; write them all one way", n.signed.column.Text(n.signed.row))
	}
}
