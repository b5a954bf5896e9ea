// Package fault holds the one error and the one warning type that engines return. It knows nothing of HTTP.
package fault

import (
	"errors"
	"fmt"
	"strings"
)

// Code is the stable name of a kind of refusal.
type Code string

// The codes that clients may rely on.
const (
	MalformedRequest   Code = "malformed_request"
	Unauthorized       Code = "unauthorized"
	NotFound           Code = "not_found"
	MethodNotAllowed   Code = "method_not_allowed"
	UnsupportedFormat  Code = "unsupported_format"
	RequestTimeout     Code = "request_timeout"
	RequestTooLarge    Code = "request_too_large"
	InvalidRequest     Code = "invalid_request"
	ImpossibleData     Code = "impossible_data"
	ModelNotApplicable Code = "model_not_applicable"
	BudgetExceeded     Code = "budget_exceeded"
	Internal           Code = "internal"
	Overloaded         Code = "overloaded"
	DeadlineExceeded   Code = "deadline_exceeded"
)

// MaxFields is the most faulty fields that one refusal lists.
const MaxFields = 20

// Field is one faulty part of a request.
type Field struct {
	Pointer string `json:"pointer"`
	Detail  string `json:"detail"`
	Cell    *Cell  `json:"cell,omitzero"`
	// Setting names what would settle a fault that is an open question, such as the unit of a number.
	Setting string `json:"setting,omitzero"`
}

// Cell is where a fault lies in a table: in a column, a row or both.
type Cell struct {
	Table  string `json:"table"`
	Column string `json:"column,omitzero"`
	Row    int    `json:"row,omitzero"`
	// Detail is the field's, less the words that say where.
	Detail string `json:"detail"`
}

// Overrun says which budget a request needs more of.
type Overrun struct {
	Budget   string  `json:"budget"`
	Required float64 `json:"required"`
	Limit    float64 `json:"limit"`
}

// Error is a refusal. Its Detail names the field, the value, the allowed range and the way out.
type Error struct {
	Code    Code
	Detail  string
	Fields  []Field
	Overrun *Overrun
}

func (e *Error) Error() string { return e.Detail }

// New refuses the field at a JSON Pointer; the empty pointer is the request as a whole.
func New(code Code, pointer, format string, args ...any) error {
	detail := fmt.Sprintf(format, args...)
	return &Error{Code: code, Detail: detail, Fields: []Field{{Pointer: pointer, Detail: detail}}}
}

// Malformed refuses bytes that cannot be parsed.
func Malformed(pointer, format string, args ...any) error {
	return New(MalformedRequest, pointer, format, args...)
}

// Invalid refuses a value that breaks the contract.
func Invalid(pointer, format string, args ...any) error {
	return New(InvalidRequest, pointer, format, args...)
}

// Impossible refuses numbers that no population could produce.
func Impossible(pointer, format string, args ...any) error {
	return New(ImpossibleData, pointer, format, args...)
}

// NotApplicable refuses possible data that the chosen model cannot represent.
func NotApplicable(pointer, format string, args ...any) error {
	return New(ModelNotApplicable, pointer, format, args...)
}

// Of refuses several fields at once, listing the first MaxFields. It is nil when there are none.
func Of(code Code, fields []Field) error {
	if len(fields) == 0 {
		return nil
	}
	listed := fields[:min(len(fields), MaxFields)]
	details := make([]string, len(listed))
	for i, field := range listed {
		details[i] = field.Detail
	}
	detail := strings.Join(details, "; ")
	if len(fields) > len(listed) {
		detail += "; and more"
	}
	return &Error{Code: code, Detail: detail, Fields: listed}
}

// CodeOf is the code of a refusal, and empty for nil or any other error.
func CodeOf(err error) Code {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.Code
	}
	return ""
}

// Under moves a refusal's pointers below prefix, for a block that is checked without knowing where it sits.
func Under(prefix string, err error) error {
	refusal, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	moved := *refusal
	moved.Fields = make([]Field, len(refusal.Fields))
	for i, field := range refusal.Fields {
		field.Pointer = prefix + field.Pointer
		moved.Fields[i] = field
	}
	return &moved
}

// List words the first few of some items for a message, and counts the rest.
func List[T any](items []T, most int, word func(T) string) string {
	words := make([]string, min(len(items), most))
	for i := range words {
		words[i] = word(items[i])
	}
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(words, ", "), len(items)-most)
	}
	return strings.Join(words, ", ")
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// Pointer joins names and positions into a JSON Pointer (RFC 6901).
func Pointer(steps ...any) string {
	var pointer strings.Builder
	for _, step := range steps {
		pointer.WriteByte('/')
		pointer.WriteString(pointerEscapes.Replace(fmt.Sprint(step)))
	}
	return pointer.String()
}

// Warning tells of something doubtful in an answer.
type Warning struct {
	Code   string `json:"code"`
	Detail string `json:"detail"`
}

// Topic is a warning's code in words, for people.
func Topic(code string) string {
	return strings.NewReplacer("_", " ", "kpi", "KPI", "grp", "GRP", "mbd", "MBD", "canex", "CANEX").Replace(code)
}

// Warnings is the list that every answer carries.
type Warnings []Warning

// Add appends a warning.
func (w *Warnings) Add(code, format string, args ...any) {
	*w = append(*w, Warning{Code: code, Detail: fmt.Sprintf(format, args...)})
}

// Has reports whether a warning with that code is present.
func (w Warnings) Has(code string) bool {
	for _, warning := range w {
		if warning.Code == code {
			return true
		}
	}
	return false
}
