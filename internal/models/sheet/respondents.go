package sheet

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
)

// The limits of respondent-level data.
const (
	mostContacts        = 1e6 // of one respondent with one line
	mostRespondentCells = 1e7
	mostSurveyedCells   = 1e8
)

// readRespondents takes a row for each respondent: a weight, a count for each line, and 1 or 0 for each target group.
func (r *reader) readRespondents(upload table.Upload) error {
	names, weightHeader := r.lineNames(), cmp.Or(upload.Options.Columns["weight"], "weight")
	if line := slices.Index(names, ""); line >= 0 {
		return fault.Invalid("/respondents", "the respondents' columns are named after the lines, and %s has no name; give it one", r.Label(line))
	}
	t, err := table.Read(r.ctx, r.budget, table.Source{Part: "respondents", Upload: upload, Inline: r.Respondents, Expected: append(names, weightHeader)})
	if err != nil {
		return err
	}
	cells := float64(t.Rows) * float64(1+len(names)+len(r.TargetGroups))
	if t.Rows == 0 || cells > mostRespondentCells {
		return fault.Invalid(t.Pointer(), "respondents: the table has %d rows and %.0f values; it needs a row for each respondent, and at most %.0f values", t.Rows, cells, mostRespondentCells)
	}
	// Each target group is surveyed as everyone is.
	surveyed := cells * float64(1+len(r.TargetGroups))
	if surveyed > mostSurveyedCells {
		return fault.Invalid("/target_groups", "the respondents have %.0f values, which allows %.0f target groups; ask for fewer at a time", cells, math.Floor(mostSurveyedCells/cells)-1)
	}
	if err := t.Admit(budget.Cost{Cells: cells, Work: 30*cells + 10*surveyed}); err != nil {
		return err
	}
	s := respondentSheet{t, map[*table.Column]bool{}}
	panel := &plan.Panel{Weights: slices.Repeat([]float64{1}, t.Rows), Members: make([][]float64, len(r.TargetGroups))}
	if column := t.Find(weightHeader, t.Pointer()); column != nil || upload.Options.Columns["weight"] != "" {
		panel.Weights = s.read(t.Need(weightHeader, t.Pointer()), "a weight of 0 or more", func(x float64) bool { return x >= 0 && x <= plan.MostMoney })
	}
	for i, name := range names {
		most, wanted := mostContacts, fmt.Sprintf("a whole number of contacts up to %.0f", mostContacts)
		if i < len(r.Vehicles) {
			periods := r.Vehicles[i].Periods
			if periods < 1 || periods > mostContacts {
				return fault.Invalid(plan.VehiclePointer(i, "periods"), "%s: with respondents, a vehicle needs periods, the number of insertions that their counts are out of, from 1 to %.0f", r.Label(i), mostContacts)
			}
			most, wanted = float64(periods), fmt.Sprintf("a whole number up to the vehicle's %d periods", periods)
		}
		panel.Counts = append(panel.Counts, s.counts(t.Need(name, t.Pointer()), wanted, most))
		if err := t.Check(); err != nil {
			return err
		}
	}
	for g, group := range r.TargetGroups {
		if column := t.Find(group.Name, t.Pointer()); column != nil {
			panel.Members[g] = s.counts(column, "1 for a member, or 0", 1)
			if !(floats.Dot(panel.Members[g], panel.Weights) > 0) {
				t.Fault(t.Pointer(), "no respondent with a weight has a 1 under %.60q", column.Name)
			}
		}
	}
	total := floats.Sum(panel.Weights)
	if total < 1e-100 {
		t.Fault(t.Pointer(), "all the weights are 0")
	}
	if err := t.Refusal(fault.InvalidRequest); err != nil {
		return err
	}
	floats.Scale(1/total, panel.Weights)
	panel.Merge()
	r.Panel = panel
	r.warnOfRespondents(s, weightHeader)
	return nil
}

type respondentSheet struct {
	*table.Table
	used map[*table.Column]bool
}

func (s respondentSheet) read(column *table.Column, wanted string, allowed func(float64) bool) []float64 {
	values := make([]float64, s.Rows)
	if column == nil {
		return values
	}
	s.used[column] = true
	column.Numbers(values, s.InOrder())
	for row, value := range values {
		if !allowed(value) && !s.Full() {
			column.Fault(row, "%.40q is not %s", column.Text(row), wanted)
		}
	}
	return values
}

// counts takes an empty cell for 0, as a pivot table leaves it.
func (s respondentSheet) counts(column *table.Column, wanted string, most float64) []float64 {
	values := s.read(column, wanted, func(x float64) bool { return math.IsNaN(x) || x >= 0 && x <= most && x == math.Trunc(x) })
	for row, value := range values {
		if math.IsNaN(value) {
			values[row] = 0
		}
	}
	return values
}

func (r *reader) warnOfRespondents(s respondentSheet, weightHeader string) {
	var unread []string
	for _, column := range s.Columns[1:] { // the first is often an identifier
		if !s.used[column] && column.Name != "" && column.HoldsValues() {
			unread = append(unread, column.Name)
		}
	}
	if weighted := s.Find(weightHeader, "") != nil; !weighted {
		r.SheetWarnings.Add("assumed_inputs", "the respondents have no column weight, so all count alike; if theirs has another name, map it in tables.respondents.columns.weight")
	}
	if unread != nil {
		r.SheetWarnings.Add("ignored_input", "the respondents' numbers under %s are not read, as no line or target group has such a name", table.List(unread))
	}
	for person := range r.Panel.Weights {
		if !slices.ContainsFunc(r.Panel.Counts, func(counts []float64) bool { return counts[person] > 0 }) {
			return
		}
	}
	r.SheetWarnings.Add("no_non_users", "every respondent has a contact, as in an ad server's log; unless the table is a sample of everyone, reach is too high, so add a row of zeros with the weight of those whom it leaves out")
}
