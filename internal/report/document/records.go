package document

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Records makes a table of a reply's list, so that files hold all that the JSON does. A nested field's key joins its
// JSON names, as in roi_mean. The columns given come first; the other fields follow, in files only.
func Records[T any](name string, items []T, first ...Column) *Table {
	fields := fieldsOf(reflect.TypeFor[T](), field{})
	columns := slices.Clone(first)
	for _, f := range fields {
		if !slices.ContainsFunc(first, f.heads) {
			columns = append(columns, Column{Key: f.key, Style: Precise})
		}
	}
	fields = Collect(columns, func(c Column) field {
		i := slices.IndexFunc(fields, func(f field) bool { return f.heads(c) })
		if i < 0 {
			panic(fmt.Sprintf("%v has no field %s", reflect.TypeFor[T](), c.Key))
		}
		return fields[i]
	})
	return &Table{Name: name, Columns: columns, Rows: len(items), Row: func(i int) []any {
		item := reflect.ValueOf(&items[i]).Elem()
		return Collect(fields, func(f field) any { return f.of(item) })
	}}
}

// Figures makes a table of the single values in some blocks of a reply, with a row for each.
func Figures(name string, blocks ...any) *Table {
	var rows [][]any
	for _, block := range blocks {
		value := reflect.Indirect(reflect.ValueOf(block))
		if !value.IsValid() {
			continue
		}
		for _, f := range fieldsOf(value.Type(), field{}) {
			if cell := f.of(value); cell != nil {
				rows = append(rows, []any{f.key, cell})
			}
		}
	}
	return Listed(name, []Column{{"figure", "Figure", Text}, {"value", "Value", Precise}}, rows)
}

// Listed makes a table of rows that are already at hand.
func Listed(name string, columns []Column, rows [][]any) *Table {
	return Tabulate(name, rows, columns, slices.Clone)
}

// field is the way to one single value in a struct.
type field struct {
	key   string
	index []int
}

func (f field) heads(c Column) bool { return c.Key == f.key }

// fieldsOf lists the single values under a field of type t. Lists and maps have tables of their own.
func fieldsOf(t reflect.Type, at field) []field {
	switch t.Kind() {
	case reflect.Pointer:
		return fieldsOf(t.Elem(), at)
	case reflect.String, reflect.Bool, reflect.Int, reflect.Int64, reflect.Int32, reflect.Float64:
		return []field{at}
	case reflect.Struct:
		if t.Implements(reflect.TypeFor[fmt.Stringer]()) {
			return []field{at}
		}
	default:
		return nil
	}
	var fields []field
	for member := range t.Fields() {
		name, _, _ := strings.Cut(member.Tag.Get("json"), ",")
		if name != "-" && (name != "" || member.Anonymous) {
			key := strings.Trim(at.key+"_"+name, "_")
			fields = append(fields, fieldsOf(member.Type, field{key, slices.Concat(at.index, member.Index)})...)
		}
	}
	return fields
}

// of reads the field, which is nil under a nil pointer.
func (f field) of(item reflect.Value) any {
	value, err := item.FieldByIndexErr(f.index)
	if value = reflect.Indirect(value); err != nil || !value.IsValid() {
		return nil
	}
	if value.CanFloat() {
		return value.Float()
	}
	if text, ok := reflect.TypeAssert[fmt.Stringer](value); ok {
		return text.String()
	}
	switch {
	case value.CanInt():
		return float64(value.Int())
	case value.Kind() == reflect.Bool:
		return value.Bool()
	}
	return value.String()
}
