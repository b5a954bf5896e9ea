package sheet

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"reachmix/internal/data/table"
)

// This file finds what a planner's sheet may hold that would change the answer unseen.

// warnOfEmptyInsertions tells a planner who left a cell empty to mean none.
func (r *reader) warnOfEmptyInsertions(s *lineSheet) {
	var empty []string
	for row, position := range s.position {
		if !s.isChannel[row] && r.Vehicles[position].Insertions == nil && r.Vehicles[position].Flighting == nil {
			empty = append(empty, r.Label(position))
		}
	}
	if 0 < len(empty) && len(empty) < len(r.Vehicles) {
		r.SheetWarnings.Add("empty_insertions", "insertions is empty for %s; that counts as one insertion, or as none in the optimiser's "+
			"current schedule, so write the number that you mean", table.List(empty))
	}
}

// warnOfUnreadNumbers names every column of numbers that had no effect, but for one that counts the rows.
func (r *reader) warnOfUnreadNumbers(s *lineSheet) {
	var unread, misplaced []string
	for _, column := range s.Columns {
		switch {
		case s.misplaced[column]:
			misplaced = append(misplaced, column.Name)
		case !s.claimed[column] && column.Name != "" && column.HoldsValues() && !countsRows(s.Table, column):
			unread = append(unread, column.Name)
		}
	}
	if unread != nil {
		r.SheetWarnings.Add("ignored_input", "the numbers under %s in the %s table are not read; if they belong to the plan, map them in tables.%[2]s.columns",
			table.List(unread), s.part)
	}
	if misplaced != nil {
		r.SheetWarnings.Add("ignored_input", "some numbers under %s in the %s table are not read: a row with r1 is a vehicle, bought in insertions at a cost each, "+
			"and only a row without it is a channel, with a volume and a cap", table.List(misplaced), s.part)
	}
}

// countsRows reports whether a column is the first, and starts at 0 or 1 and ends at the count of the rows.
func countsRows(t *table.Table, column *table.Column) bool {
	first, err := strconv.Atoi(column.Text(0))
	return column == t.Columns[0] && err == nil && first <= 1 && column.Text(t.Rows-1) == strconv.Itoa(first+t.Rows-1)
}

func (s *lineSheet) dropTotals() {
	last := s.Rows - 1
	if last < 1 {
		return
	}
	// "Total" in every row is a target group.
	if name := s.text("name", last); table.IsTotalLabel(name) || name == "" && s.HasTotalLabel(last) && !s.HasTotalLabel(0) {
		s.DropLastRow()
	}
}

// wholePlanName matches what planners call a row that stands for several others.
var wholePlanName = regexp.MustCompile(`(?i)^(all|alle|both)( \pL+)?$|\b(combined|overall|together|campaign|plan|schedule|net|gross)\b`)

// refuseSums finds a row such as "All titles" that adds up others: those above it, those since the last such row, or all
// below the first. A name alone proves nothing, and neither does one sum under an ordinary name.
func (s *lineSheet) refuseSums() {
	added := [...]string{"r1", "insertions", "cost", "grp", "impressions", "spend"}
	type sum struct {
		amounts [len(added)]float64
		rows    int
	}
	add := func(total *sum, row int) {
		for k, name := range added {
			total.amounts[k] += s.values[row][field{termNamed[name], 1}]
		}
		total.rows++
	}
	isSumOf := func(row int, total sum) bool {
		const rounding = 0.002
		name, matches, filled := s.text("name", row), 0, 0
		for k, term := range added {
			if own := s.values[row][field{termNamed[term], 1}]; own > 0 {
				if filled++; math.Abs(total.amounts[k]-own) <= rounding*own {
					matches++
				}
			}
		}
		named := wholePlanName.MatchString(name) || slices.ContainsFunc(strings.Fields(name), table.IsTotalLabel)
		// Costs follow audiences, so their two sums are little more proof than one.
		return total.rows >= 2 && named && matches >= 1 || total.rows >= 3 && matches == filled && matches >= 2 && (s.column("insertions") != nil || total.rows > 3)
	}
	var above, recent, below sum
	for row := range s.values {
		if row > 0 {
			add(&below, row)
		}
	}
	for row := range s.values {
		if isSumOf(row, above) || isSumOf(row, recent) || row == 0 && isSumOf(row, below) {
			s.Fault(s.Pointer(), "row %d, %.60q, looks like the sum of other rows; delete it, or, if it is a line of its own, move it up", s.RowNumber(row), s.text("name", row))
			recent = sum{}
			continue
		}
		add(&above, row)
		add(&recent, row)
	}
}

// refuseRepeats finds a title that is listed twice, which every model would take for two audiences.
func (s *lineSheet) refuseRepeats() {
	type title struct {
		name     string
		audience float64
	}
	rows := map[title]int{}
	for row, values := range s.values {
		key := title{table.Key(s.text("name", row)), values[field{termNamed["r1"], 1}]}
		if first, repeated := rows[key]; repeated && key.name != "" {
			s.column("name").Fault(row, "it is in row %d too, and would count as two audiences; add up what is bought in one row, or tell the two apart by name", s.RowNumber(first))
		}
		rows[key] = row
	}
}
