package sheet

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
)

// lineSheet is a table with a row for each vehicle or channel.
type lineSheet struct {
	*table.Table
	part    string
	options table.Options
	fields  map[field]*table.Column
	claimed map[*table.Column]bool
	weeks   []int // the numbers in the headers of the flighting

	values    []rowValues
	isChannel []bool
	position  []int // by row, among the vehicles or among the channels
	items     map[listOf][]int
	// misplaced are the columns with numbers in rows of the other kind of line.
	misplaced map[*table.Column]bool
}

func (s *lineSheet) column(name string) *table.Column { return s.fields[field{termNamed[name], 1}] }

func (s *lineSheet) text(name string, row int) string {
	if column := s.column(name); column != nil {
		return column.Text(row)
	}
	return ""
}

// line is a row's position among all the plan's lines.
func (r *reader) line(s *lineSheet, row int) int {
	if s.isChannel[row] {
		return len(r.Vehicles) + s.position[row]
	}
	return s.position[row]
}

func (r *reader) readLineSheet(part string, upload table.Upload, given *plan.Request) error {
	s, err := r.openLineSheet(part, upload)
	if err != nil {
		return err
	}
	r.sheets = append(r.sheets, s)
	if names := s.column("name"); names != nil {
		checkNames(names)
		s.Describe = func(row int) string { return fmt.Sprintf("%.80s", names.Text(row)) }
	}
	if err := r.readValues(s); err != nil {
		return err
	}
	if s.Refusal(fault.InvalidRequest) == nil {
		s.refuseSums()
		s.refuseRepeats()
	}
	for row, values := range s.values {
		r.addLine(s, row, values)
	}
	switch {
	case given.Vehicles != nil && slices.Contains(s.isChannel, false):
		return fault.Invalid("/vehicles", "the vehicles are given both in the JSON and as a file; keep one")
	case given.Channels != nil && slices.Contains(s.isChannel, true):
		return fault.Invalid("/channels", "the channels are given both in the JSON and as a file; keep one")
	}
	r.readIndexes(s)
	r.warnOfEmptyInsertions(s)
	return s.Refusal(fault.InvalidRequest)
}

func (r *reader) openLineSheet(part string, upload table.Upload) (*lineSheet, error) {
	mapped, source := upload.Options.Columns, table.Source{Part: part, Upload: upload}
	for _, t := range vocabulary {
		source.Expected = append(source.Expected, cmp.Or(mapped[t.name], t.name))
	}
	if part == "vehicles" && !r.withRespondents {
		source.Required = []string{cmp.Or(mapped["r1"], "r1")}
	}
	t, err := r.open(source)
	if err != nil {
		return nil, err
	}
	s := &lineSheet{
		Table: t, part: part, options: upload.Options, fields: map[field]*table.Column{}, claimed: map[*table.Column]bool{},
		items: map[listOf][]int{}, misplaced: map[*table.Column]bool{},
	}
	for _, name := range slices.Sorted(maps.Keys(mapped)) {
		f, sure := fieldOf(name)
		if sure != exact {
			return nil, fault.Invalid(s.mapping(name), "a line has no field %.60q; the nearest are %s", name, table.Nearest(name, slices.Sorted(maps.Keys(termNamed))))
		}
		s.claim(f, t.Need(mapped[name], s.mapping(name)))
	}
	s.claimByHeader()
	hasChannels := slices.ContainsFunc(channelFields, func(name string) bool { return s.column(name) != nil }) && s.column("insertions") == nil ||
		s.column("curve_reach") != nil || s.column("max_reach") != nil
	if s.column("r1") == nil && part == "vehicles" && !hasChannels && !r.withRespondents {
		t.Need("r1", s.mapping("r1"))
	}
	s.dropTotals()
	if t.Rows == 0 || t.Rows > maxSheetLines {
		t.Fault(t.Pointer(), "the table has %d rows below its header; it needs one for each line, and at most %d", t.Rows, maxSheetLines)
	}
	return s, t.Refusal(fault.InvalidRequest)
}

func (s *lineSheet) mapping(name string) string {
	return fault.Pointer("tables", s.part, "columns", name)
}

func (s *lineSheet) claim(f field, column *table.Column) {
	if column != nil {
		s.fields[f], s.claimed[column] = column, true
	}
}

// claimByHeader takes the columns that bear a field's name, and then those with a usual name for one. A column that is
// named after a line holds duplications.
func (s *lineSheet) claimByHeader() {
	var lines table.Names
	mapped := maps.Clone(s.fields)
	for _, names := range []bool{true, false} {
		for _, wanted := range []certainty{exact, synonym} {
			taken := maps.Clone(s.fields)
			for _, column := range s.Columns {
				f, sure := fieldOf(column.Name)
				switch {
				case sure != wanted || (f.name == "name" || f.name == "r1") != names || s.claimed[column] || mapped[f] != nil || taken[f] != nil || lines.Find(column.Name) != nil:
				case s.fields[f] != nil && table.Key(s.fields[f].Name) == f.name && table.Key(column.Name) != f.name:
				case s.fields[f] != nil:
					s.Fault(s.mapping(f.String()), "the columns %.60q and %.60q could both be %s; name one in tables.%s.columns.%s", s.fields[f].Name, column.Name, f.meaning, s.part, f)
				case f.measure == text || column.HoldsValues() || table.Key(column.Name) == f.name:
					s.claim(f, column)
				}
			}
		}
		if names && s.column("name") == nil {
			s.claim(field{termNamed["name"], 1}, s.findNames())
		}
		if column := s.column("name"); names && column != nil {
			labels, _ := column.Labels()
			lines = table.NewNames(labels)
		}
	}
	for f := range s.fields {
		if f.name == "week" {
			s.weeks = append(s.weeks, f.number)
		}
	}
	// In the sheet's order, since calendar weeks start again at the new year.
	week := termNamed["week"]
	slices.SortFunc(s.weeks, func(a, b int) int { return s.fields[field{week, a}].Position - s.fields[field{week, b}].Position })
}

// findNames looks for the names under another header, as the duplications depend on them.
func (s *lineSheet) findNames() *table.Column {
	headers, usual := table.NewNames(s.Header()), table.NewNames([]string{"channel", "line"})
	for _, column := range s.Columns {
		if s.claimed[column] || column.HoldsValue(0) {
			continue
		}
		if usual.Find(column.Name) != nil || headers.Find(column.Text(0)) != nil || headers.Find(column.Text(1)) != nil {
			return column
		}
	}
	// Failing that, names are a text of its own in every row, to the left of the audiences.
	for _, column := range s.Columns {
		if s.claimed[column] || column.HoldsValue(0) && column != s.Columns[0] {
			break
		}
		if labels, _ := column.Labels(); len(labels) == s.Rows && !column.HoldsValue(0) {
			return column
		}
	}
	return nil
}

func checkNames(column *table.Column) {
	names, places := column.Labels()
	for row, place := range places {
		switch {
		case len(names) == 0:
		case place < 0:
			column.Fault(row, "the name is empty; fill it in, or delete the row if it holds units, totals or a note")
		case table.IsTotalLabel(names[place]):
			column.Fault(row, "%q looks like a subtotal; delete the row, or rename the line", names[place])
		}
	}
}

// inOrder lists the claimed fields from left to right.
func (s *lineSheet) inOrder() []field {
	return slices.SortedFunc(maps.Keys(s.fields), func(a, b field) int {
		return cmp.Or(s.fields[a].Position-s.fields[b].Position, cmp.Compare(a.name, b.name))
	})
}

func (r *reader) readValues(s *lineSheet) error {
	if err := s.Admit(budget.Cost{Cells: 8 * float64(s.Rows) * float64(len(s.fields)), Work: 200 * float64(s.Rows) * float64(len(s.fields))}); err != nil {
		return err
	}
	s.values = make([]rowValues, s.Rows)
	for row := range s.values {
		s.values[row] = rowValues{}
	}
	places, values := s.InOrder(), make([]float64, s.Rows)
	if audiences := s.column("r1"); audiences != nil {
		r.audienceUnit = r.unitOfAudiences(s, audiences)
	}
	for _, f := range s.inOrder() {
		column := s.fields[f]
		if f.measure == text {
			continue
		}
		n := numbers{reader: r, measure: f.measure, options: s.options}
		u := unitOf(column.Name)
		if f.measure == share {
			u = cmp.Or(u, r.audienceUnit)
		}
		if n.read(s.Table, column, u, values, places); f.measure != weight {
			n.refuseMixed()
		}
		for row, value := range values {
			if f.measure == count && value > 0 && (value != math.Trunc(value) || value > maxSheetCount) {
				cell{column, row, s.Table}.fault("must be a whole number up to %g", maxSheetCount)
			} else if !math.IsNaN(value) {
				s.values[row][f] = value
			}
		}
		if err := s.Check(); err != nil {
			return err
		}
	}
	return nil
}

// unitOfAudiences knows that ratings are in percent, unless the request gives another unit.
func (r *reader) unitOfAudiences(s *lineSheet, column *table.Column) unit {
	u := unitOf(column.Name)
	if u != (unit{}) || r.Unit != "" || !slices.Contains([]string{"rating", "tvr"}, stem(column.Name)) {
		return u
	}
	values := make([]float64, s.Rows)
	if signed := column.Numbers(values, s.InOrder()); signed == nil && !slices.ContainsFunc(values, func(x float64) bool { return x > 1 }) {
		cell{column, 0, s.Table}.fault("may be a rating in percent or a proportion; set unit to percent or proportion")
		s.SettledBy("unit")
	} else if signed != nil {
		return u
	}
	return unit{percent: true}
}

// addLine takes a row with an audience for a vehicle, and one with a channel's figures for a channel.
func (r *reader) addLine(s *lineSheet, row int, values rowValues) {
	hasAudience := values.numbersOf("r1", "periods") != nil
	isChannel := !hasAudience && (s.part == "channels" || values.numbersOf(channelFields...) != nil && values.numbersOf("insertions") == nil)
	s.isChannel = append(s.isChannel, isChannel)
	if isChannel {
		s.position, r.Channels = append(s.position, len(r.Channels)), append(r.Channels, s.takeChannel(row, values))
	} else {
		s.position, r.Vehicles = append(s.position, len(r.Vehicles)), append(r.Vehicles, s.takeVehicle(row, values))
	}
	for f := range values {
		s.misplaced[s.fields[f]] = true
	}
	if audiences := s.column("r1"); !hasAudience && !isChannel && !r.withRespondents && audiences != nil && audiences.Text(row) == "" {
		audiences.Fault(row, "the cell is empty; give the vehicle's audience, or delete the row")
	}
}

// indexHeader is that of a target group's indexes: "Index women 25-54", or "Women 25-54 index".
var indexHeader = regexp.MustCompile(`(?i)^index[ _:]+(.+)$|^(.+?)[ _]+index$`)

// readIndexes adds the columns of indexes to the target groups of their names, which the request need not list.
func (r *reader) readIndexes(s *lineSheet) {
	values := make([]float64, s.Rows)
	for _, column := range s.Columns {
		match := indexHeader.FindStringSubmatch(column.Name)
		if match == nil || s.claimed[column] || s.column("name") == nil || !column.HoldsValues() {
			continue
		}
		name := cmp.Or(match[1], match[2])
		g := slices.IndexFunc(r.TargetGroups, func(g plan.TargetGroup) bool { return table.Key(g.Name) == table.Key(name) })
		if g < 0 && match[1] == "" { // such as a price index
			continue
		} else if g < 0 {
			g, r.TargetGroups = len(r.TargetGroups), append(r.TargetGroups, plan.TargetGroup{Name: name})
		}
		group := &r.TargetGroups[g]
		if s.claimed[column] = true; group.Index == nil {
			group.Index = map[string]float64{}
		}
		(&numbers{reader: r, measure: volume, options: s.options}).read(s.Table, column, unit{}, values, s.InOrder())
		for row, index := range values {
			if !math.IsNaN(index) {
				group.Index[s.text("name", row)] = index
			}
		}
	}
}
