package table

import "strings"

// What most of a column's cells may be.
const (
	EmptyType  = "empty"
	DateType   = "date"
	NumberType = "number"
	TextType   = "text"
)

// typeSample is how many of a column's cells, spread over its length, decide its type.
const typeSample = 64

// Type is what most of the column's cells are.
func (c *Column) Type() string {
	var sampled, numbers, dates, compactDates, compactPeriods int
	g := c.table.grid
	for i := 0; i < len(c.cells); i += 1 + len(c.cells)/typeSample {
		for i < len(c.cells)-1 && isUnknown(g.text(c.cells[i])) { // or a rare event among "NA"s would be missed
			i++
		}
		at := c.cells[i]
		switch text := g.text(at); {
		case isUnknown(text):
			continue
		case at.kind == dateNumber:
			dates++
		case IsAmount(text), isFlag(text):
			numbers++
			if len(text) == len("20250131") && allDigits(text) && parseDate(text).valid() {
				compactDates++
			} else if len(text) == len("202505") && strings.HasPrefix(text, "20") && parseDate(text).isWeek {
				compactPeriods++
			}
		default:
			if r := parseDate(text); r.valid() || r.isWeek {
				dates++
			}
		}
		sampled++
	}
	// An export's total and footer may be among the sample.
	mostly := func(count int) bool { return count > 0 && count == numbers && 2*count > sampled }
	switch {
	case sampled == 0:
		return EmptyType
	case 2*dates > sampled, mostly(compactDates),
		mostly(compactPeriods) && (c == c.table.Columns[0] || weekHeader.MatchString(c.Name) || monthHeader.MatchString(c.Name)):
		return DateType
	case 2*numbers > sampled:
		return NumberType
	}
	return TextType
}

// FirstOfType is the leftmost column of a type, or nil.
func (t *Table) FirstOfType(wanted string) *Column {
	for _, column := range t.Columns {
		if column.Type() == wanted {
			return column
		}
	}
	return nil
}

// RunsSideways reports whether most of the headers are dates.
func (t *Table) RunsSideways() bool {
	const fewestDates = 4
	top, dates := t.Columns[:min(len(t.Columns), typeSample)], 0
	for _, column := range top {
		if r := parseDate(column.Name); r.valid() || r.isWeek || t.grid.sheet != "" && isLikelySerial(column.Name) {
			dates++
		}
	}
	return dates >= fewestDates && 2*dates > len(top)
}
