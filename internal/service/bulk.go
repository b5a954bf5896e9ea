package service

import (
	"bytes"
	"strconv"

	"reachmix/internal/fault"
	"reachmix/internal/wire"
)

// bulkField is a tree of the places where requests hold most of their bytes; "*" is any name or position.
type bulkField struct {
	tensor bool // numbers: parsed here, once, and seen by neither the schema nor the decoder
	opaque bool // checked by whoever reads it, so the schema sees only its type
	inside map[string]*bulkField
}

var bulkFields = func() *bulkField {
	type fields = map[string]*bulkField
	tensor, opaque := &bulkField{tensor: true}, &bulkField{opaque: true}
	table := &bulkField{inside: fields{"csv": opaque, "rows": opaque}}
	tables := &bulkField{inside: fields{"*": table}}
	return &bulkField{inside: fields{
		"duplications": tensor,
		"counts":       tensor,
		"draws":        {inside: fields{"*": tensor}},
		"data":         {inside: fields{"csv": opaque, "rows": opaque, "media": tables, "extra": tables}},
		"future":       table,
		"saved_model":  opaque,
		"before":       opaque,
		"after":        opaque,
		"requests":     {inside: fields{"*": {inside: fields{"body": opaque}}}},
	}}
}()

// minOpaqueBytes leaves short values to the schema, which can then refuse an empty one.
const minOpaqueBytes = 64

// skimmed is a request's JSON with its bulk set apart.
type skimmed struct {
	text    []byte
	cuts    []cut
	tensors map[string]wire.Tensor // by pointer

	at, values int
	path       []string // of the bulk fields entered
}

type cut struct {
	start, end int
	tensor     bool
}

// skim passes once over JSON text, holding it to the limits of nesting and size and parsing its tensors. It does
// not check syntax: at anything unexpected it stops, and leaves the complaint to the decoder.
func skim(text []byte) (*skimmed, error) {
	s := &skimmed{text: text}
	return s, s.value(bulkFields, 0, true)
}

func (s *skimmed) peek() byte {
	for ; s.at < len(s.text); s.at++ {
		if c := s.text[s.at]; c > ' ' {
			return c
		}
	}
	return 0
}

func (s *skimmed) value(field *bulkField, depth int, counted bool) (err error) {
	first := s.peek()
	start := s.at
	if counted {
		if s.values++; s.values > MaxJSONValues {
			return fault.New(fault.RequestTooLarge, "", "the request has over %d JSON values outside its bulk arrays; split it up", MaxJSONValues)
		}
	}
	if field != nil && field.tensor && first == '[' {
		return s.tensor()
	}
	opaque := field != nil && field.opaque
	switch first {
	case '{', '[':
		err = s.container(field, depth+1, counted && !opaque)
	case '"':
		s.skipString()
	default:
		for s.at < len(s.text) && s.text[s.at] > ' ' && s.text[s.at] != ',' && s.text[s.at]|0x20 != '}' { // '}' or ']'
			s.at++
		}
		return nil
	}
	if opaque && s.at-start >= minOpaqueBytes {
		s.cuts = append(s.cuts, cut{start: start, end: s.at})
	}
	return err
}

func (s *skimmed) container(field *bulkField, depth int, counted bool) error {
	if depth > MaxNesting {
		return fault.New(fault.RequestTooLarge, "", "the JSON nests deeper than %d levels at byte %d; no route needs that", MaxNesting, s.at)
	}
	isObject := s.text[s.at] == '{'
	for index := 0; ; index++ {
		s.at++ // the bracket or a comma
		var name []byte
		if isObject {
			if s.peek() != '"' {
				break
			}
			name = s.skipString()
			if s.peek() != ':' {
				break
			}
			s.at++
		}
		inner := field.at(name)
		if inner != nil {
			if !isObject {
				name = strconv.AppendInt(nil, int64(index), 10)
			}
			s.path = append(s.path, string(name))
		}
		if err := s.value(inner, depth, counted); err != nil {
			return err
		}
		if inner != nil {
			s.path = s.path[:len(s.path)-1]
		}
		if s.peek() != ',' {
			break
		}
	}
	s.at = min(s.at+1, len(s.text))
	return nil
}

func (f *bulkField) at(name []byte) *bulkField {
	if f == nil || bytes.IndexByte(name, '\\') >= 0 { // an escaped name takes the ordinary path
		return nil
	}
	if named := f.inside[string(name)]; named != nil {
		return named
	}
	return f.inside["*"]
}

// skipString returns the text between the quotes.
func (s *skimmed) skipString() []byte {
	start := s.at + 1
	for s.at = start; ; {
		length := bytes.IndexByte(s.text[s.at:], '"')
		if length < 0 {
			s.at = len(s.text)
			return nil
		}
		s.at += length + 1
		content := s.text[start : s.at-1]
		if backslashes := len(content) - len(bytes.TrimRight(content, `\`)); backslashes%2 == 0 {
			return content
		}
	}
}

func (s *skimmed) tensor() error {
	pointer := ""
	for _, name := range s.path {
		pointer += fault.Pointer(name)
	}
	tensor, size, err := wire.ParseTensor(s.text[s.at:])
	if err != nil {
		return located(fault.Under(pointer, err))
	}
	if s.tensors == nil {
		s.tensors = map[string]wire.Tensor{}
	}
	s.tensors[pointer] = tensor
	s.cuts = append(s.cuts, cut{start: s.at, end: s.at + size, tensor: true})
	s.at += size
	return nil
}

// outline is the text with an empty list for each tensor and, for the schema, a stand-in for each opaque value.
func (s *skimmed) outline(forSchema bool) []byte {
	var outline []byte
	from := 0
	for _, cut := range s.cuts {
		if !cut.tensor && !forSchema {
			continue
		}
		standIn := "[]"
		switch first := s.text[cut.start]; {
		case first == '"':
			standIn = `"text"`
		case first == '{':
			standIn = "{}"
		case !cut.tensor:
			standIn = "[{}]"
		}
		outline, from = append(append(outline, s.text[from:cut.start]...), standIn...), cut.end
	}
	if from == 0 {
		return s.text
	}
	return append(outline, s.text[from:]...)
}
