package sheet

import (
	"slices"

	"reachmix/internal/data/table"
)

// DuplicationSheets lists the other sheets of a plan's workbook that hold the duplications of the lines named in a column.
func DuplicationSheets(t *table.Table, names *table.Column) []string {
	if names == nil {
		return nil
	}
	lines, _ := names.Labels()
	return duplicationSheets(t, lines)
}

// duplicationSheets goes by what the sheets hold, as they may be called anything. A sheet that cannot be read ends the
// search but not the request, which may have named its own sheet for that very reason.
func duplicationSheets(t *table.Table, lines []string) []string {
	names := table.NewNames(lines)
	found, _ := t.OtherSheets(lines, func(other *table.Table) bool { return holdsDuplications(other, names) })
	return found
}

// holdsDuplications tells a matrix, or a list of pairs, from a rate card, a flowchart or another draft of the plan.
func holdsDuplications(t *table.Table, lines table.Names) bool {
	isLine := func(name string) bool { return lines.Find(name) != nil }
	var alongTop, downSide []*table.Column
	for _, column := range t.Columns {
		if isLine(column.Name) {
			alongTop = append(alongTop, column)
		}
		if labels, _ := column.Labels(); slices.ContainsFunc(labels, isLine) {
			downSide = append(downSide, column)
		}
	}
	if _, isPlan := Suggest(t); isPlan || len(alongTop) < 2 || table.Key(alongTop[0].Name) == table.Key(alongTop[1].Name) {
		return false
	}
	// The reader takes a list's first pair for its header.
	isList := len(alongTop) == 2 && !slices.ContainsFunc(alongTop, (*table.Column).HoldsValues) && (t.Rows == 0 || len(downSide) == 2)
	return isList || len(downSide) == 1 && slices.ContainsFunc(alongTop, (*table.Column).HoldsValues)
}
