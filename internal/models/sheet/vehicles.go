// Package sheet reads a plan from the tables that planners keep.
package sheet

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
)

// These limits stand in for the one on a JSON body.
const (
	maxSheetBytes    = 32 << 20 // of a workbook, unpacked
	maxSheetVehicles = 100_000
	maxSheetCount    = 1e15 // exact in a float64
)

// sheetField is a vehicle's number that a column may hold. One of its three places is set.
type sheetField struct {
	name   string
	inUnit func(*plan.Vehicle) **float64 // a share of the population
	number func(*plan.Vehicle) **float64
	count  func(*plan.Vehicle) **int
}

var sheetFields = []sheetField{
	{name: "r1", inUnit: func(v *plan.Vehicle) **float64 { return &v.R1 }},
	{name: "r2", inUnit: func(v *plan.Vehicle) **float64 { return &v.R2 }},
	{name: "r3", inUnit: func(v *plan.Vehicle) **float64 { return &v.R3 }},
	{name: "loyalty", number: func(v *plan.Vehicle) **float64 { return &v.Loyalty }},
	{name: "cost", number: func(v *plan.Vehicle) **float64 { return &v.Cost }},
	{name: "insertions", count: func(v *plan.Vehicle) **int { return &v.Insertions }},
	{name: "min_insertions", count: func(v *plan.Vehicle) **int { return &v.MinInsertions }},
	{name: "max_insertions", count: func(v *plan.Vehicle) **int { return &v.MaxInsertions }},
}

// reader is a request that is being filled in.
type reader struct{ *plan.Request }

// Read fills in the plan from the uploaded parts "vehicles" and "duplications".
func Read(ctx context.Context, b *budget.Budget, request *plan.Request, uploads table.Uploads) error {
	r := reader{request}
	vehicles, duplications := uploads["vehicles"], uploads["duplications"]
	if vehicles.Content != nil {
		if err := r.readVehicleSheet(ctx, b, vehicles); err != nil {
			return err
		}
	}
	if duplications.Content == nil && duplications.Options.Sheet != "" { // another sheet of the same workbook
		duplications.Content = vehicles.Content
	}
	if duplications.Content == nil {
		return nil
	}
	return r.readDuplicationSheet(ctx, b, duplications)
}

func readSheet(ctx context.Context, b *budget.Budget, part string, upload table.Upload, expected []string) (*table.Table, error) {
	return table.Read(ctx, b, table.Source{Part: part, Upload: upload, Expected: expected, MaxUnpacked: maxSheetBytes})
}

// vehicleSheet is a table with a row for each vehicle.
type vehicleSheet struct {
	*table.Table
	fields  map[string]*table.Column
	claimed map[*table.Column]bool
}

func (r reader) readVehicleSheet(ctx context.Context, b *budget.Budget, upload table.Upload) error {
	if r.Vehicles != nil {
		return fault.Invalid("/vehicles", "the vehicles are given both in the JSON and as a file; keep one")
	}
	s, err := openVehicleSheet(ctx, b, upload)
	if err != nil {
		return err
	}
	r.Vehicles = make([]plan.Vehicle, s.Rows)
	if names := s.fields["name"]; names != nil {
		r.readNames(names)
		s.Describe = func(row int) string { return fmt.Sprintf("%.80s", r.Vehicles[row].Name) }
	}
	places, values := s.InOrder(), make([]float64, s.Rows)
	for _, field := range sheetFields {
		if column := s.fields[field.name]; column != nil {
			r.readField(field, column, values, places)
		}
		if err := b.Check(ctx); err != nil {
			return err
		}
	}
	r.refuseSums(s)
	if err := s.Refusal(fault.InvalidRequest); err != nil {
		return err
	}
	r.warnOfEmptyInsertions()
	r.warnOfUnreadNumbers(s)
	return r.readDuplicationColumns(s)
}

func openVehicleSheet(ctx context.Context, b *budget.Budget, upload table.Upload) (*vehicleSheet, error) {
	fields, mapped := []string{"name"}, upload.Options.Columns
	for _, field := range sheetFields {
		fields = append(fields, field.name)
	}
	for _, field := range slices.Sorted(maps.Keys(mapped)) {
		if !slices.Contains(fields, field) {
			return nil, fault.Invalid(fault.Pointer("tables", "vehicles", "columns", field),
				"a vehicle has no field %.60q; columns maps %s to headers", field, strings.Join(fields, ", "))
		}
	}
	headers := make([]string, len(fields))
	for i, field := range fields {
		headers[i] = cmp.Or(mapped[field], field)
	}
	t, err := readSheet(ctx, b, "vehicles", upload, headers)
	if err != nil {
		return nil, err
	}
	s := &vehicleSheet{Table: t, fields: map[string]*table.Column{}, claimed: map[*table.Column]bool{}}
	taken := table.NewNames(slices.Collect(maps.Values(mapped)))
	for i, field := range fields {
		pointer := fault.Pointer("tables", "vehicles", "columns", field)
		if field == "r1" || mapped[field] != "" {
			s.claim(field, t.Need(headers[i], pointer))
		} else if taken.Find(field) == nil {
			s.claim(field, t.Find(field, pointer))
		}
	}
	if s.fields["name"] == nil {
		s.claim("name", s.findNames())
	}
	s.refuseNearMisses()
	s.dropTotals()
	if t.Rows == 0 || t.Rows > maxSheetVehicles {
		t.Fault(t.Pointer(), "the table has %d rows below its header; it needs one for each vehicle, and at most %d", t.Rows, maxSheetVehicles)
	}
	return s, t.Refusal(fault.InvalidRequest)
}

func (s *vehicleSheet) claim(field string, column *table.Column) {
	if column != nil {
		s.fields[field], s.claimed[column] = column, true
	}
}

// findNames looks for the names under another header, as the duplications depend on them.
func (s *vehicleSheet) findNames() *table.Column {
	headers, usual := table.NewNames(s.Header()), table.NewNames([]string{"vehicle", "title"})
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
		if s.claimed[column] {
			break
		}
		if labels, _ := column.Labels(); len(labels) == s.Rows && !column.HoldsValue(0) {
			return column
		}
	}
	return nil
}

func (r reader) readNames(column *table.Column) {
	names, places := column.Labels()
	for row, place := range places {
		switch {
		case len(names) == 0:
		case place < 0:
			column.Fault(row, "the name is empty; fill it in, or delete the row if it holds units, totals or a note")
		case table.IsTotalLabel(names[place]):
			column.Fault(row, "%q looks like a subtotal; delete the row, or rename the vehicle", names[place])
		default:
			r.Vehicles[row].Name = names[place]
		}
	}
}

func (r reader) readField(field sheetField, column *table.Column, values []float64, places []int32) {
	for _, row := range column.Numbers(values, places) {
		if field.inUnit != nil {
			values[row] = r.inUnit(values[row])
		} else if field.name != "loyalty" {
			column.Fault(int(row), "%s cannot be a percentage; format the cell as a number", field.name)
		}
	}
	known := column.Known()
	for row, value := range values {
		switch vehicle := &r.Vehicles[row]; {
		case math.IsNaN(value):
			if field.name == "r1" && !known[row] {
				column.Fault(row, "r1 is empty; give the vehicle's audience, or delete the row")
			}
		case value < 0 && field.name != "loyalty":
			column.Fault(row, "%s %g must be 0 or more", field.name, value)
		case field.inUnit != nil:
			*field.inUnit(vehicle) = &value
		case field.number != nil:
			*field.number(vehicle) = &value
		case value != math.Trunc(value) || value > maxSheetCount:
			column.Fault(row, "%s %g must be a whole number up to %g", field.name, value, maxSheetCount)
		default:
			*field.count(vehicle) = new(int(value))
		}
	}
}

// inUnit states a share of 1 in the request's unit. Rounding to 15 digits makes 7% exactly the 7 that JSON would have.
func (r reader) inUnit(share float64) float64 {
	if r.Whole() == 1 {
		return share
	}
	stated, _ := strconv.ParseFloat(strconv.FormatFloat(share*r.Whole(), 'e', 14, 64), 64)
	return stated
}
