package table

import (
	"bytes"

	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/fault"
)

// readRows reads a JSON list of objects. Their keys make the header, in order of first appearance.
func (r *reading) readRows() (*Table, error) {
	rows := &jsonRows{
		grid:    &grid{reading: r},
		decoder: jsontext.NewDecoder(bytes.NewBuffer(r.Rows), jsontext.AllowDuplicateNames(true)), // readCell finds those faster
		columns: map[string]int{},
	}
	if token, err := rows.decoder.ReadToken(); err != nil || token.Kind() != '[' {
		return nil, r.refuse(fault.InvalidRequest, "rows must be a list of objects")
	}
	for number := 1; rows.decoder.PeekKind() != ']'; number++ {
		if err := rows.readRow(number); err != nil {
			if fault.CodeOf(err) == "" && r.ctx.Err() == nil {
				err = r.refuse(fault.MalformedRequest, "row %d is not valid JSON: %.200v", number, err)
			}
			return nil, err
		}
	}
	return rows.table(0, len(rows.rows), rows.names), nil
}

type jsonRows struct {
	*grid
	decoder *jsontext.Decoder
	names   []string
	columns map[string]int
}

func (j *jsonRows) readRow(number int) error {
	if token, err := j.decoder.ReadToken(); err != nil {
		return err
	} else if token.Kind() != '{' {
		return fault.Invalid(j.pointer()+fault.Pointer(number-1), "%s: row %d must be an object, keyed by column name", j.name(), number)
	}
	fields := 0
	for column := -1; j.decoder.PeekKind() != '}'; fields++ {
		var err error
		if column, err = j.readKey(column + 1); err != nil {
			return err
		}
		if err := j.readCell(number, column); err != nil {
			return err
		}
	}
	if _, err := j.decoder.ReadToken(); err != nil {
		return err
	}
	return j.endRow(number, fields)
}

// readKey returns the next key's column. Rows mostly repeat one order, so likely saves the look-up.
func (j *jsonRows) readKey(likely int) (int, error) {
	key, err := j.decoder.ReadValue()
	if err != nil {
		return 0, err
	}
	name := unquote(key)
	if likely < len(j.names) && j.names[likely] == string(name) {
		return likely, nil
	}
	column, known := j.columns[string(name)]
	if !known {
		if column = len(j.names); column == MaxColumns {
			return 0, j.refuse(fault.RequestTooLarge, "the rows have over %d different keys; give every row the same ones", MaxColumns)
		}
		j.names = append(j.names, string(name))
		j.columns[string(name)] = column
	}
	return column, nil
}

func (j *jsonRows) readCell(number, column int) error {
	value, err := j.decoder.ReadValue()
	if err != nil {
		return err
	}
	switch kind := value.Kind(); {
	case j.has(column), kind == '{', kind == '[':
		return fault.Invalid(j.pointer()+fault.Pointer(number-1, j.names[column]),
			"%s: row %d must give %s once, as a number, a text or null", j.name(), number, quote(j.names[column]))
	case kind == '0':
		j.put(column, string(value), plainNumber)
	case kind == '"':
		j.put(column, string(unquote(value)), typed)
	case kind != 'n':
		j.put(column, string(value), typed)
	}
	return nil
}

// unquote reads a string that the decoder has checked.
func unquote(value jsontext.Value) []byte {
	if bytes.IndexByte(value, '\\') < 0 {
		return value[1 : len(value)-1]
	}
	text, _ := jsontext.AppendUnquote(nil, value)
	return text
}
