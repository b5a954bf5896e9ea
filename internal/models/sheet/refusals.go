package sheet

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"reachmix/internal/data/table"
	"reachmix/internal/fault"
)

// codeName matches the fields that a message would name as programs do.
var codeName = regexp.MustCompile(`\b(r[123]|[a-z]+(_[a-z]+)+)\b`)

// restate puts a refusal of the plan in the terms of its tables: the header, the row and the value as typed.
func (r *reader) restate(err error) error {
	refusal, ok := errors.AsType[*fault.Error](err)
	if !ok || refusal.Overrun != nil || len(refusal.Fields) == 0 {
		return err
	}
	fields := slices.Clone(refusal.Fields)
	for i := range fields {
		r.restateField(&fields[i])
	}
	if slices.Equal(fields, refusal.Fields) {
		return err
	}
	return fault.Of(refusal.Code, fields)
}

func (r *reader) restateField(field *fault.Field) {
	steps := strings.Split(field.Pointer, "/")[1:]
	if len(steps) < 2 {
		return
	}
	position, _ := strconv.Atoi(steps[1])
	if steps[0] == "duplications" && len(steps) == 3 {
		other, _ := strconv.Atoi(steps[2])
		for _, find := range r.pairCells {
			if at := find(position, other); at.column != nil && at.column.Text(at.row) != "" {
				at.locate(field, field.Detail)
				break
			}
		}
		return
	}
	for _, s := range r.sheets {
		for row, isChannel := range s.isChannel {
			if s.position[row] == position && (isChannel && steps[0] == "channels" || !isChannel && steps[0] == "vehicles") {
				cell{s.columnAt(row, steps[2:]), row, s.Table}.locate(field, codeName.ReplaceAllStringFunc(field.Detail, s.headerOf))
				return
			}
		}
	}
}

// columnAt is the column that a pointer into a row's line leads to, or nil.
func (s *lineSheet) columnAt(row int, steps []string) *table.Column {
	switch len(steps) {
	case 0:
		return nil
	case 1:
		return s.column(steps[0])
	}
	item, _ := strconv.Atoi(steps[1])
	numbers, prefix := s.items[listOf{row, steps[0]}], strings.Replace(steps[0], "price_tiers", "tier", 1)
	if item >= len(numbers) {
		return nil
	}
	return s.fields[field{termNamed[prefix+"_"+append(steps, "reach")[2]], numbers[item]}]
}

func (s *lineSheet) headerOf(name string) string {
	if column := s.column(name); column != nil && column.Name != name {
		return fmt.Sprintf("%.60q", column.Name)
	}
	return name
}

// locate makes a fault this cell's.
func (c cell) locate(field *fault.Field, detail string) {
	field.Detail, field.Cell = c.inWords()+detail, &fault.Cell{Table: c.table.Part(), Row: c.table.RowNumber(c.row), Detail: detail}
	if c.column != nil {
		field.Cell.Column = c.column.Name
	}
}

func (c cell) inWords() string {
	row := c.table.RowNumber(c.row)
	switch {
	case c.column == nil:
		return fmt.Sprintf("%s: row %d: ", c.table.Name(), row)
	case c.column.Name == "":
		return fmt.Sprintf("%s: row %d holds %.40q: ", c.table.Name(), row, c.column.Text(c.row))
	case c.column.Text(c.row) == "":
		return fmt.Sprintf("%s: column %.60q, row %d is empty: ", c.table.Name(), c.column.Name, row)
	}
	return fmt.Sprintf("%s: column %.60q, row %d holds %.40q: ", c.table.Name(), c.column.Name, row, c.column.Text(c.row))
}
