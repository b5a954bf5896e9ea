package service

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"reflect"
	"strconv"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/wire"
)

// A value outside the bulk arrays is held in a tree and in a struct, and is checked against the schema. That costs far
// more than the two bytes that it may take of the body.
const cellsPerValue, workPerValue = 6, 500

// Decode turns a body into the operation's request struct, checked against the schema and the rules between fields.
func (e *Endpoint) Decode(ctx context.Context, host budget.Host, body Body, budgets Budgets) (any, budget.Limits, error) {
	text := bytes.TrimPrefix(body.JSON, []byte("\uFEFF"))
	skimmed, err := skim(text)
	if err != nil {
		return nil, budget.Limits{}, err
	}
	values := float64(skimmed.values)
	if err := host.Admit(ctx, budget.Cost{Cells: cellsPerValue * values, Work: workPerValue * values}); err != nil {
		return nil, budget.Limits{}, err
	}
	var tree any
	outline := skimmed.outline(true)
	if err := json.Unmarshal(outline, &tree); err != nil {
		return nil, budget.Limits{}, undecodable(text, err)
	}
	uploaded, err := checkParts(e.parts, body.Files)
	if err != nil {
		return nil, budget.Limits{}, err
	}
	if err := e.schema.Validate(tree, uploaded...); err != nil {
		return nil, budget.Limits{}, err
	}
	fields, _ := tree.(map[string]any)
	options, _ := fields["options"].(map[string]any)
	limits, err := budgets.grant(options)
	if err != nil {
		return nil, limits, err
	}

	request := reflect.New(e.Request).Interface()
	if err := skimmed.decodeInto(request); err != nil {
		return nil, limits, undecodable(text, err)
	}
	var tables struct {
		Options map[string]table.Options `json:"tables"`
	}
	if fields["tables"] != nil {
		if err := json.Unmarshal(outline, &tables); err != nil {
			return nil, limits, undecodable(text, err)
		}
	}
	if err := attachFiles(ctx, budget.New(limits, host).Under(budgets.Ceiling), request, body, tables.Options); err != nil {
		return nil, limits, err
	}
	return request, limits, checkRules(request)
}

var wholeNumbers = json.JoinUnmarshalers(
	json.UnmarshalFromFunc(decodeWhole[int]), json.UnmarshalFromFunc(decodeWhole[int64]), json.UnmarshalFromFunc(decodeWhole[uint64]))

// decodeWhole accepts 3.0 and 1e3, which are integers to the schema.
func decodeWhole[T int | int64 | uint64](dec *jsontext.Decoder, whole *T) error {
	if dec.PeekKind() != '0' {
		return errors.ErrUnsupported
	}
	text, err := dec.ReadValue()
	if err != nil {
		return err
	}
	exact, err := strconv.ParseInt(string(text), 10, 64)
	if err != nil {
		value, _ := strconv.ParseFloat(string(text), 64)
		if value != math.Trunc(value) || math.Abs(value) >= 1<<63 {
			return errors.New(string(text) + " must be a whole number below 2^63")
		}
		exact = int64(value)
	}
	if *whole = T(exact); (*whole < 0) != (exact < 0) {
		return errors.New(string(text) + " must not be negative")
	}
	return nil
}

// decodeInto leaves unknown fields alone: the schema has refused all but `options` and `tables`.
func (s *skimmed) decodeInto(request any) error {
	unmarshalers := wholeNumbers
	if s.tensors != nil {
		unmarshalers = json.JoinUnmarshalers(wholeNumbers, json.UnmarshalFromFunc(func(dec *jsontext.Decoder, tensor *wire.Tensor) error {
			if err := tensor.UnmarshalJSONFrom(dec); err != nil {
				return err
			}
			if parsed, ok := s.tensors[string(dec.StackPointer())]; ok {
				*tensor = parsed
			}
			return nil
		}))
	}
	return json.Unmarshal(s.outline(false), request, json.WithUnmarshalers(unmarshalers))
}

// undecodable words a decoder's error. Syntax is checked again on the text as sent, for a true line number.
func undecodable(text []byte, err error) error {
	if len(bytes.TrimSpace(text)) == 0 {
		return fault.Malformed("", "the body is empty; send a JSON object (with curl, -d @file.json)")
	}
	if !utf8.Valid(text) {
		return fault.Malformed("", "the body is not UTF-8 text; save the JSON as UTF-8, send a gzipped body with "+
			"Content-Encoding: gzip, and upload a workbook with curl -F")
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](json.Unmarshal(text, new(jsontext.Value))); ok {
		before := text[:min(syntax.ByteOffset, int64(len(text)))]
		cause := syntax.Err
		if errors.Is(cause, io.ErrUnexpectedEOF) {
			cause = errors.New("it ends before its last bracket or quote is closed")
		}
		return fault.Malformed(string(syntax.JSONPointer), "the body is not valid JSON at line %d, column %d: %v",
			1+bytes.Count(before, []byte("\n")), len(before)-bytes.LastIndexByte(before, '\n'), cause)
	}
	unfit, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return err
	}
	pointer := string(unfit.JSONPointer)
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		if len(refusal.Fields) == 1 && refusal.Fields[0].Pointer == "" {
			return located(fault.Under(pointer, refusal))
		}
		return refusal
	}
	switch {
	case errors.Is(unfit.Err, strconv.ErrRange):
		return located(fault.Invalid(pointer, "%.40s is too large for a 64-bit number", unfit.JSONValue))
	case unfit.Err != nil:
		return located(fault.Invalid(pointer, "%.300v", unfit.Err))
	default:
		return located(fault.Invalid(pointer, "a value of this type is not allowed here; /docs has the field's schema"))
	}
}

// located puts the pointer of a refusal's one field in front of its detail.
func located(err error) error {
	refusal, ok := errors.AsType[*fault.Error](err)
	if !ok || len(refusal.Fields) != 1 {
		return err
	}
	field := refusal.Fields[0]
	return fault.New(refusal.Code, field.Pointer, "%s: %s", field.Pointer, field.Detail)
}
