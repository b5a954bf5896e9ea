package table

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
)

// maxBytes is the most text that a table may have, and the most that a workbook may unpack to.
const maxBytes = 256 << 20

// Inline is a table inside a request's JSON.
type Inline struct {
	CSV  string         `json:"csv,omitzero"`
	Rows jsontext.Value `json:"rows,omitzero"`
}

// Source is a table in one of three forms: an uploaded file, CSV text, or a JSON list of objects.
type Source struct {
	// Part is the table's name in the request, such as "data".
	Part string
	// At, unless empty, points at a table that is one of a list, such as /data/media/1. Its options are there too.
	At string
	Upload
	Inline
	// Expected are column names to look for. They single out the sheet, the separator and the header's row.
	Expected []string
	// Required are those without which a sheet cannot be the table. If several sheets have them, the user must choose.
	Required []string
	// OnlyExpected lets the reader drop the cells of other columns, to save memory.
	OnlyExpected bool
	// MaxUnpacked, unless zero, lowers the limit for a workbook.
	MaxUnpacked int
}

func (s *Source) pointer() string {
	at := cmp.Or(s.At, fault.Pointer(s.Part))
	switch {
	case s.Content != nil:
		return at
	case s.Rows != nil:
		return at + "/rows"
	default:
		return at + "/csv"
	}
}

// name is what messages call the table: data, or media[1] (meta.csv).
func (s *Source) name() string {
	if s.At == "" {
		return s.Part
	}
	name := fmt.Sprintf("%s[%s]", s.Part, path.Base(s.At))
	if s.FileName != "" {
		name += fmt.Sprintf(" (%.60s)", Clean(s.FileName))
	}
	return name
}

// option gives the field that sets one of the Options, as a pointer and as people write it.
func (s *Source) option(name string) (pointer, field string) {
	if s.At == "" {
		return fault.Pointer("tables", s.Part, name), fmt.Sprintf("tables.%s.%s", s.Part, name)
	}
	return s.At + "/options/" + name, fmt.Sprintf("data.%s[%s].options.%s", s.Part, path.Base(s.At), name)
}

func (s *Source) optionField(name string) string {
	_, field := s.option(name)
	return field
}

// Read finds the table in a source. Its cells are not yet read as numbers or dates.
func Read(ctx context.Context, b *budget.Budget, source Source) (*Table, error) {
	r := &reading{Source: source, ctx: ctx, budget: b, input: b.Input()}
	expected := NewNames(source.Expected)
	switch inline := r.CSV != "" || r.Rows != nil; {
	case !inline && r.Content == nil:
		return nil, fault.Invalid(cmp.Or(r.At, fault.Pointer(r.Part)), "%s has no table; give csv or rows, or upload a file (curl -F %s=@table.csv)", r.name(), r.Part)
	case inline && r.Content != nil, r.CSV != "" && r.Rows != nil:
		return nil, fault.Invalid(cmp.Or(r.At, fault.Pointer(r.Part)), "%s has more than one table; keep one of csv, rows and the uploaded file", r.name())
	case max(len(r.Content), len(r.CSV), len(r.Rows)) > maxBytes:
		return nil, r.refuse(fault.RequestTooLarge, "the table is over the limit of %d bytes; leave out what is not used", maxBytes)
	case r.Content == nil && r.Rows != nil:
		return r.readRows()
	case r.Content == nil:
		return r.readCSV(strings.TrimPrefix(r.CSV, "\ufeff"), expected)
	case bytes.HasPrefix(r.Content, []byte("PK\x03\x04")):
		return r.readWorkbook(expected)
	case bytes.HasPrefix(r.Content, []byte("\xd0\xcf\x11\xe0")):
		return nil, r.refuse(fault.MalformedRequest, "this is an old .xls workbook, or one with a password; save it as .xlsx without one, or as CSV")
	}
	if err := r.admit(textCost(r.Content)); err != nil {
		return nil, err
	}
	text, err := r.decode()
	if err != nil {
		return nil, err
	}
	return r.readCSV(text, expected)
}

// decode turns the file into text: by its byte-order mark, else by the named encoding, else as UTF-8 in which any other
// byte is Windows-1252, as in Excel's plain "CSV".
func (r *reading) decode() (string, error) {
	var decoder transform.Transformer = runes.If(notUTF8{}, charmap.Windows1252.NewDecoder(), nil)
	pointer, field := r.option("encoding")
	if name := r.Options.Encoding; name != "" {
		named, err := htmlindex.Get(name)
		if err != nil {
			return "", fault.Invalid(pointer, "%s is not a known encoding; use a name such as windows-1252, shift_jis or utf-16le", quote(name))
		}
		decoder = named.NewDecoder()
	}
	// An upload is never changed, and transform.String copies only a text that it changes.
	text, _, err := transform.String(unicode.BOMOverride(decoder), unsafe.String(unsafe.SliceData(r.Content), len(r.Content)))
	// Decoders put U+FFFD for what they cannot read. NULs between letters are UTF-16 without its mark, or no text.
	const firstWords = 16
	if err != nil || !utf8.ValidString(text) || r.Options.Encoding != "" && strings.Contains(text, "\ufffd") ||
		strings.Contains(text[:min(len(text), firstWords)], "\x00") {
		return "", r.refuse(fault.MalformedRequest, "the file is neither an .xlsx workbook nor text in %.40s; save it as \"CSV UTF-8\", "+
			"or name its encoding in %s, such as shift_jis or utf-16le", cmp.Or(r.Options.Encoding, "UTF-8 or Windows-1252"), field)
	}
	return text, nil
}

// notUTF8 is the set of the bytes that are not UTF-8, as package runes sees them.
type notUTF8 struct{}

func (notUTF8) Contains(r rune) bool { return r == utf8.RuneError }
