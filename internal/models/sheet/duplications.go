package sheet

import (
	"cmp"
	"math"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/wire"
)

// workPerMatrixCell prices the filling of a matrix from a sheet, for admission.
const workPerMatrixCell = 10

// maxSheetMatrix bounds the matrix that a few rows of a sheet can call for, at 9 million cells.
const maxSheetMatrix = 3000

// duplicationSheet is a table that refers to the plan's vehicles by name.
type duplicationSheet struct {
	*table.Table
	request *reader
	shares  numbers
	ofLines bool // the table is one of lines
	labels  []string
	names   table.Names
}

func (r *reader) newDuplicationSheet(t *table.Table, options table.Options) *duplicationSheet {
	labels := r.lineNames()
	return &duplicationSheet{Table: t, request: r, shares: numbers{reader: r, measure: share, options: options}, labels: labels, names: table.NewNames(labels)}
}

// vehicle is the position of the vehicle of that name, or -1.
func (s *duplicationSheet) vehicle(name string) int {
	found := s.names.Find(name)
	if len(found) == 0 {
		return -1
	}
	if len(found) > 1 {
		s.Fault(s.Pointer(), "%d vehicles are called %.60q, so their duplications cannot be told apart; rename them", len(found), name)
	}
	return found[0]
}

// vehicleColumns finds each vehicle's column among those that are not claimed, and returns them with the rest.
func (s *duplicationSheet) vehicleColumns(claimed map[*table.Column]bool) (byVehicle, named, rest []*table.Column) {
	byVehicle = make([]*table.Column, len(s.labels))
	for _, column := range s.Columns {
		if claimed[column] {
			continue
		}
		switch vehicle := s.vehicle(column.Name); {
		case vehicle < 0:
			rest = append(rest, column)
		case byVehicle[vehicle] != nil:
			s.Fault(s.Pointer(), "columns %d and %d are both for %s; keep one", byVehicle[vehicle].Position+1, column.Position+1, s.request.Label(vehicle))
		default:
			byVehicle[vehicle], named = column, append(named, column)
		}
	}
	return byVehicle, named, rest
}

func (s *duplicationSheet) unknownName(name string) {
	s.Fault(s.Pointer(), "%.60q is not a vehicle of the plan; correct the spelling to one of %s", name, table.List(s.labels))
}

// startMatrix gives the request a matrix of unknown duplications.
func (s *duplicationSheet) startMatrix() error {
	r, m := s.request, len(s.labels)
	switch {
	case s.ofLines && r.pairCells != nil: // the other table of lines has begun it
	case !r.Duplications.IsZero():
		s.Fault("/duplications", "the duplications are given twice; keep them in one of the JSON, the vehicles' table and a table of their own")
	case m > maxSheetMatrix:
		s.Fault(s.Pointer(), "a table gives duplications for at most %d vehicles, and the plan has %d", maxSheetMatrix, m)
	default:
		if err := s.Admit(budget.Cost{Cells: float64(m * m), Work: workPerMatrixCell * float64(m*m)}); err != nil {
			return err
		}
		r.Duplications = wire.Tensor{Shape: []int{m, m}, Values: slices.Repeat([]float64{math.NaN()}, m*m)}
	}
	return s.Refusal(fault.InvalidRequest)
}

// readDuplicationColumns reads the columns of a table of lines that are named after lines.
func (r *reader) readDuplicationColumns(lines *lineSheet) error {
	s := r.newDuplicationSheet(lines.Table, lines.options)
	s.ofLines = true
	byVehicle, named, rest := s.vehicleColumns(lines.claimed)
	if len(named) == 0 {
		return nil
	}
	lineOfRow := make([]int32, s.Rows)
	for row := range lineOfRow {
		lineOfRow[row] = int32(r.line(lines, row))
	}
	// Where a line has no column, a stranger among the others' is a misspelling. At either end it may be a column
	// of something else, as a triangle needs none for its first or last line: there the line's row decides.
	left, right := named[0].Position, named[len(named)-1].Position
	lacksPairs := func(row int) bool {
		return byVehicle[lineOfRow[row]] == nil && !slices.ContainsFunc(named, func(c *table.Column) bool { return c.HoldsValue(row) })
	}
	for _, column := range rest {
		at := column.Position
		if left < at && at < right && len(named) < len(byVehicle) ||
			(at == left-1 && lacksPairs(0) || at == right+1 && lacksPairs(s.Rows-1)) && column.HoldsValues() {
			s.unknownName(column.Name)
		}
	}
	for _, column := range named {
		lines.claimed[column] = true
	}
	return s.readMatrix(byVehicle, lineOfRow)
}

func (r *reader) readDuplicationSheet(upload table.Upload) error {
	if r.Size() == 0 {
		return fault.Invalid("/vehicles", "the plan has no vehicles and no channels; give those that the duplications are of")
	}
	if !slices.ContainsFunc(r.lineNames(), func(name string) bool { return name != "" }) {
		return fault.Invalid("/duplications", "duplications: a table refers to vehicles by name, and the plan's have none; "+
			"give each a name, or map its column in tables.vehicles.columns.name")
	}
	t, err := r.open(table.Source{Part: "duplications", Upload: upload, Expected: r.lineNames()})
	if err != nil {
		return err
	}
	s := r.newDuplicationSheet(t, upload.Options)
	// In a list of pairs, the row that shows most names is a pair too, with names and not numbers below it.
	var found []*table.Column
	for _, column := range t.Columns {
		if s.names.Find(column.Name) != nil {
			found = append(found, column)
		}
	}
	switch {
	case len(found) == 2 && (t.Rows == 0 || s.names.Find(found[1].Text(0)) != nil && s.names.Find(found[0].Text(0)) != nil || s.isPair(found)):
		s.Table = t.WithoutHeader()
		return s.readPairs(found[0].Position, found[1].Position)
	case len(found) == 0, len(found) == 1 && len(s.labels) > 2:
		return fault.Invalid("/duplications", "duplications: no row names two of the plan's vehicles (%s); give a matrix with the names "+
			"along its top and down its side, or rows of two names and a value", table.List(s.labels))
	}
	return s.readNamedMatrix()
}

// isPair reports whether the header's row goes on, after two names, with a number.
func (s *duplicationSheet) isPair(names []*table.Column) bool {
	whole := s.WithoutHeader()
	header := whole.Rows - s.Rows - 1
	return slices.ContainsFunc(whole.Columns, func(c *table.Column) bool { return c.Position > names[1].Position && c.HoldsValue(header) })
}

// vehicleOfRows reads a column of names, with -1 for an empty cell and for a stranger.
func (s *duplicationSheet) vehicleOfRows(column *table.Column) (vehicleOfRow []int32, strangers []string) {
	labels, vehicleOfRow := column.Labels()
	vehicles := make([]int32, len(labels))
	for i, label := range labels {
		if vehicles[i] = int32(s.vehicle(label)); vehicles[i] < 0 {
			strangers = append(strangers, label)
		}
	}
	table.Renumber(vehicleOfRow, vehicles)
	return vehicleOfRow, strangers
}

// readNamedMatrix lets a matrix cover more titles than the plan has, as long as none of the plan's is missing.
func (s *duplicationSheet) readNamedMatrix() error {
	byVehicle, named, rest := s.vehicleColumns(nil)
	side := slices.IndexFunc(rest, func(c *table.Column) bool { return s.names.Find(c.Text(0)) != nil || s.names.Find(c.Text(1)) != nil })
	if side < 0 {
		side = slices.IndexFunc(rest, func(c *table.Column) bool { return c.Text(0) != "" && !c.HoldsValue(0) })
	}
	if side < 0 {
		return fault.Invalid("/duplications", "duplications: the matrix has names along its top, but none down its side; add a first column of names")
	}
	vehicleOfRow, strangers := s.vehicleOfRows(rest[side])
	hasRow, rows := make([]bool, len(s.labels)), 0
	for row, vehicle := range vehicleOfRow {
		if vehicle >= 0 && hasRow[vehicle] {
			rest[side].Fault(row, "%s has a row already; keep one", s.request.Label(int(vehicle)))
		} else if vehicle >= 0 {
			hasRow[vehicle], rows = true, rows+1
		}
	}
	if rows == len(s.labels) {
		strangers = nil
	}
	for row, vehicle := range vehicleOfRow {
		if rows < len(s.labels) && vehicle < 0 && rest[side].Text(row) == "" {
			rest[side].Fault(row, "the name is empty; fill it in, or delete the row")
		}
	}
	for _, column := range rest[side+1:] {
		if len(named) < len(s.labels) && column.Name != "" {
			strangers = append(strangers, column.Name)
		}
	}
	for _, name := range strangers[:min(len(strangers), fault.MaxFields)] {
		s.unknownName(name)
	}
	return s.readMatrix(byVehicle, vehicleOfRow)
}

// readMatrix skips the diagonal, whatever it holds, and a dash whose pair is given in the other triangle.
func (s *duplicationSheet) readMatrix(byVehicle []*table.Column, vehicleOfRow []int32) error {
	if err := s.startMatrix(); err != nil {
		return err
	}
	m, cells := len(byVehicle), s.request.Duplications.Values
	rowOfVehicle := slices.Repeat([]int{-1}, m)
	for row, vehicle := range vehicleOfRow {
		if vehicle >= 0 {
			rowOfVehicle[vehicle] = row
		}
	}
	places, values, dashes := slices.Clone(vehicleOfRow), make([]float64, m), make([][]int, m)
	for j, column := range byVehicle {
		if column == nil {
			continue
		}
		if err := s.Check(); err != nil {
			return err
		}
		dashes[j] = column.Dashes()
		skipped := slices.Clone(dashes[j])
		if rowOfVehicle[j] >= 0 {
			skipped = append(skipped, rowOfVehicle[j])
		}
		for _, row := range skipped {
			places[row] = -1
		}
		s.shares.read(s.Table, column, s.request.audienceUnit, values, places)
		for _, row := range skipped {
			places[row] = vehicleOfRow[row]
		}
		for i, value := range values {
			if !math.IsNaN(value) {
				cells[i*m+j] = value
			}
		}
	}
	s.shares.refuseMixed()
	s.request.pairCells = append(s.request.pairCells, func(i, j int) cell {
		if rowOfVehicle[i] < 0 {
			return cell{}
		}
		return cell{byVehicle[j], rowOfVehicle[i], s.Table}
	})
	for j, rows := range dashes {
		for _, row := range rows {
			if i := int(vehicleOfRow[row]); i >= 0 && i != j && math.IsNaN(cells[j*m+i]) {
				byVehicle[j].Fault(row, "a dash may mean zero or unknown; write 0, or leave the cell empty")
			}
		}
	}
	return s.Refusal(fault.InvalidRequest)
}

// readPairs reads rows of two names, in the columns at those positions, and a value to their right.
func (s *duplicationSheet) readPairs(left, right int) error {
	var first, second *table.Column
	var others []*table.Column
	for _, column := range s.Columns {
		switch {
		case column.Position == left:
			first = column
		case column.Position == right:
			second = column
		case column.Position > right && column.HoldsValues():
			others = append(others, column)
		}
	}
	if len(others) != 1 {
		return fault.Invalid("/duplications", "duplications: %d columns of numbers follow the two names; keep exactly one, the duplication", len(others))
	}
	if err := s.startMatrix(); err != nil {
		return err
	}
	firsts, _ := s.vehicleOfRows(first)
	seconds, _ := s.vehicleOfRows(second)
	places, values := s.InOrder(), make([]float64, s.Rows)
	for row := 0; firsts[row] < 0 && seconds[row] < 0 && (!others[0].HoldsValue(row) || second.Text(row) == ""); row++ {
		places[row] = -1 // a title or the header
	}
	u := s.request.audienceUnit
	for row := 0; row < s.Rows && places[row] < 0; row++ {
		u = cmp.Or(unitOf(others[0].Text(row)), u)
	}
	s.shares.read(s.Table, others[0], u, values, places)
	s.shares.refuseMixed()
	s.request.pairCells = append(s.request.pairCells, func(i, j int) cell {
		for row := range firsts {
			if int(firsts[row]) == i && int(seconds[row]) == j {
				return cell{others[0], row, s.Table}
			}
		}
		return cell{}
	})

	m, cells := len(s.labels), s.request.Duplications.Values
	for row := 0; row < s.Rows && !s.Full(); row++ {
		switch i, j := int(firsts[row]), int(seconds[row]); {
		case places[row] < 0:
		case i < 0:
			s.unknownName(first.Text(row))
		case j < 0:
			s.unknownName(second.Text(row))
		case i == j || math.IsNaN(values[row]):
		case !math.IsNaN(cells[i*m+j]) && cells[i*m+j] != values[row]:
			others[0].Fault(row, "%s and %s have %g here and %g above; keep one", s.request.Label(i), s.request.Label(j), values[row], cells[i*m+j])
		default:
			cells[i*m+j] = values[row]
		}
	}
	return s.Refusal(fault.InvalidRequest)
}
