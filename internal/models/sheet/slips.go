package sheet

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
)

// This file finds what a planner's sheet may hold that would change the answer unseen.

// warnOfEmptyInsertions tells a planner who left a cell empty to mean none.
func (r reader) warnOfEmptyInsertions() {
	var empty []string
	for i, vehicle := range r.Vehicles {
		if vehicle.Insertions == nil {
			empty = append(empty, r.Label(i))
		}
	}
	if 0 < len(empty) && len(empty) < len(r.Vehicles) {
		r.SheetWarnings.Add("empty_insertions", "insertions is empty for %s; that counts as one insertion, or as none in the optimiser's "+
			"current schedule, so write the number that you mean", table.List(empty))
	}
}

// warnOfUnreadNumbers tells a planner whose insertions may stand under a header of their own, such as "Spots",
// or whose columns of duplications have no names to match.
func (r reader) warnOfUnreadNumbers(s *vehicleSheet) {
	if s.fields["insertions"] != nil && r.Vehicles[0].Name != "" {
		return
	}
	var unread []string
	vehicles := table.NewNames(r.vehicleNames())
	for _, column := range s.Columns {
		isIndex := column == s.Columns[0]
		if !isIndex && !s.claimed[column] && column.Name != "" && vehicles.Find(column.Name) == nil && column.HoldsValue(0) {
			unread = append(unread, column.Name)
		}
	}
	if unread != nil {
		r.SheetWarnings.Add("ignored_input", "the numbers under %s in the vehicles' table are not read; if they are insertions "+
			"or duplications, map the column insertions or name in tables.vehicles.columns", table.List(unread))
	}
}

// refuseNearMisses finds a header such as "Insertion" or "Cost (EUR)". Ignoring it would change the answer unseen.
func (s *vehicleSheet) refuseNearMisses() {
	stem := func(header string) string {
		if at := strings.IndexAny(header, "([%"); at >= 0 {
			header = header[:at]
		}
		return strings.TrimSuffix(strings.ToLower(strings.Join(strings.FieldsFunc(header, isHeaderGap), "")), "s")
	}
	for _, column := range s.Columns {
		found := stem(column.Name)
		for _, field := range sheetFields {
			if s.fields[field.name] == nil && !s.claimed[column] && found == stem(field.name) {
				s.Fault(fault.Pointer("tables", "vehicles", "columns", field.name),
					"column %.60q looks like the field %s; if it is, say so in tables.vehicles.columns.%[2]s, and if not, rename it", column.Name, field.name)
			}
		}
	}
}

func isHeaderGap(r rune) bool { return strings.ContainsRune(" _-.", r) }

func (s *vehicleSheet) dropTotals() {
	last, name := s.Rows-1, ""
	if last < 1 {
		return
	}
	if names := s.fields["name"]; names != nil {
		name = names.Text(last)
	}
	// "Total" in every row is a target group.
	if table.IsTotalLabel(name) || name == "" && s.HasTotalLabel(last) && !s.HasTotalLabel(0) {
		s.DropLastRow()
	}
}

// refuseSums finds a row such as "Total magazines" that adds up the rows above it. The word alone may be a title's.
func (r reader) refuseSums(s *vehicleSheet) {
	if s.Refusal(fault.InvalidRequest) != nil {
		return
	}
	amounts := func(v *plan.Vehicle) []float64 {
		return []float64{*v.R1, *cmp.Or(v.Cost, new(0.0)), float64(*cmp.Or(v.Insertions, new(0)))}
	}
	const roundingError = 1e-9
	first := 0 // of the rows since the last such word
	for row := range r.Vehicles {
		name := r.Vehicles[row].Name
		if !slices.ContainsFunc(strings.Fields(name), table.IsTotalLabel) {
			continue
		}
		var sums [3]float64
		for above := first; above < row; above++ {
			floats.Add(sums[:], amounts(&r.Vehicles[above]))
		}
		for i, amount := range amounts(&r.Vehicles[row]) {
			if row-first > 1 && amount > 0 && math.Abs(sums[i]-amount) <= roundingError*amount {
				s.fields["name"].Fault(row, "%.60q looks like the sum of the rows above; delete the row, or rename the vehicle", name)
				break
			}
		}
		first = row + 1
	}
}
