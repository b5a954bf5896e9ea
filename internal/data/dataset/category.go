package dataset

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"reachmix/internal/data/table"
)

// maxLevels is more events than years of data could tell apart. A column with more is one of notes.
const maxLevels = 60

// holdsWords reports whether a column is one of events or categories. Numbers with a unit, errors and formulas are text
// too, but must be refused as numbers.
func holdsWords(column *table.Column) bool {
	if first := column.Text(0); first != "" && table.IsAmount(first) && !meansNone(first) {
		return false // without listing every number of the column
	}
	labels, rows := column.Labels()
	// "20% off" and "4th of July" come back or leave gaps, which "1200 units" does not.
	const longestUnit = 3
	recurs := 3*len(labels) <= len(rows) || slices.Contains(rows, -1)
	words, others := 0, 0
	for _, label := range labels {
		switch first := strings.IndexFunc(label, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }); {
		case meansNone(label) && !strings.EqualFold(label, "no"), strings.EqualFold(label, "true"):
		case table.IsAmount(label), formulaOrError.MatchString(label):
			return false
		case first >= 0 && '0' <= label[first] && label[first] <= '9' &&
			(!recurs || utf8.RuneCountInString(strings.TrimLeft(label[first:], "0123456789., ")) <= longestUnit):
			others++
		default:
			words++
		}
	}
	return words > 0 && words >= others
}

var formulaOrError = regexp.MustCompile(`^=[\w($]|^#[A-Z/0]+[!?]$`)

func meansNone(label string) bool {
	return slices.Contains([]string{"no", "n", "none", "false", "0", "-", "--", "–", "—", "na", "n/a", "#n/a", "<na>", "nan", "null", "nein", "non"}, table.Key(label))
}

// levelsOf reads a column of text: its different texts in natural order, and each row's place among them, or -1 for
// none. Spellings that differ only in case are one.
func levelsOf(column *table.Column) (levels []string, levelOfRow []int32) {
	labels, levelOfRow := column.Labels()
	levels, places := mergeSpellings(labels, meansNone)
	table.Renumber(levelOfRow, places)
	return levels, levelOfRow
}

// mergeSpellings gives the different names in natural order, and each label's place among them, or -1 if it is skipped.
func mergeSpellings(labels []string, skipped func(string) bool) (names []string, places []int32) {
	placeOfKey := map[string]int32{}
	for _, label := range slices.SortedFunc(slices.Values(labels), compareNaturally) {
		if _, seen := placeOfKey[table.Key(label)]; !seen && !skipped(label) {
			placeOfKey[table.Key(label)], names = int32(len(names)), append(names, label)
		}
	}
	places = make([]int32, len(labels))
	for i, label := range labels {
		if places[i] = placeOfKey[table.Key(label)]; skipped(label) {
			places[i] = -1
		}
	}
	return names, places
}

// indicator is the share of each period's days that have a level, from a period on.
func (s *source) indicator(column *table.Column, levelOfRow []int32, level, from int) []float64 {
	byRow := make([]float64, s.Rows)
	for row, found := range levelOfRow {
		switch {
		case found < 0:
			byRow[row] = math.NaN()
		case int(found) == level:
			byRow[row] = 1
		}
	}
	s.agree(column, byRow)
	for row, value := range byRow {
		if math.IsNaN(value) {
			byRow[row] = 0
		}
	}
	if s.gaps != nil {
		return s.shareOfDays(byRow, from)
	}
	return s.gather(column, byRow, averaged, from)
}

// readCategory makes a control of each text. Where every day has one, the commonest is the reference and gets none, as
// the baseline holds it already.
func (r *reader) readCategory(f found) (names []string, err error) {
	s, lag := r.sourceOf(f), r.axis.lag
	levels, levelOfRow := levelsOf(f.Column)
	if len(levels) > maxLevels {
		s.ColumnFault(f.Name, "has %d different texts, and each would be a control; use at most %d, "+
			"with one name for an event in every year", len(levels), maxLevels)
		return nil, nil
	}
	r.roles.Categories = append(r.roles.Categories, Category{Column: f.name})
	if err := r.admitCells(len(r.columns) + len(levels)); err != nil {
		return nil, err
	}
	if s.gaps != nil {
		s.forbidShortCalendar(f.Column, levelOfRow)
	}
	series, totals, covered := make([][]float64, len(levels)), make([]float64, len(levels)), 0.0
	for level := range levels {
		series[level] = s.indicator(f.Column, levelOfRow, level, lag)
		for _, share := range series[level] {
			totals[level] += share
		}
		covered += totals[level]
		if err := s.refusal(); err != nil {
			return nil, err
		}
	}
	category := &r.roles.Categories[len(r.roles.Categories)-1]
	const roundingError = 1e-6
	if len(levels) > 0 && math.Abs(covered-float64(len(series[0]))) < roundingError {
		reference := slices.Index(totals, slices.Max(totals))
		category.Reference, totals[reference] = levels[reference], 0
	}
	for level, name := range levels {
		if totals[level] > 0 {
			category.Levels, names = append(category.Levels, name), append(names, category.Control(name))
			r.add(category.Control(name), series[level], r.originOf(f))
		}
	}
	if names == nil {
		r.warnings.Add("ignored_input", "the column %.60q is ignored, because it does not change from %v", f.Name, r.axis.from(lag))
	}
	return names, nil
}
