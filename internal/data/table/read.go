package table

import (
	"bytes"
	"context"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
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
	Upload
	Inline
	// Expected are column names to look for. They single out the sheet, the separator and the header's row.
	Expected []string
	// MaxUnpacked, unless zero, lowers the limit for a workbook.
	MaxUnpacked int
}

func (s *Source) pointer() string {
	switch {
	case s.Content != nil:
		return fault.Pointer(s.Part)
	case s.Rows != nil:
		return fault.Pointer(s.Part, "rows")
	default:
		return fault.Pointer(s.Part, "csv")
	}
}

// Read finds the table in a source. Its cells are not yet read as numbers or dates.
func Read(ctx context.Context, b *budget.Budget, source Source) (*Table, error) {
	r := &reading{Source: source, ctx: ctx, budget: b}
	expected := NewNames(source.Expected)
	switch inline := r.CSV != "" || r.Rows != nil; {
	case !inline && r.Content == nil:
		return nil, fault.Invalid(fault.Pointer(r.Part), "%s has no table; give csv or rows, or upload a file (curl -F %[1]s=@table.csv)", r.Part)
	case inline && r.Content != nil, r.CSV != "" && r.Rows != nil:
		return nil, fault.Invalid(fault.Pointer(r.Part), "%s has more than one table; keep one of csv, rows and the uploaded file", r.Part)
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

// decode turns the file into text: by its byte-order mark, else by the named encoding, else as UTF-8.
func (r *reading) decode() (string, error) {
	name, named := "UTF-8", encoding.Nop
	if r.Options.Encoding != "" {
		var err error
		name = r.Options.Encoding
		if named, err = htmlindex.Get(name); err != nil {
			return "", fault.Invalid(fault.Pointer("tables", r.Part, "encoding"),
				"%s is not a known encoding; use a name such as windows-1252, shift_jis or utf-16le", quote(name))
		}
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(named.NewDecoder()), r.Content)
	text := string(decoded)
	// Decoders put U+FFFD for what they cannot read. NULs between letters are UTF-16 without its mark.
	if err != nil || !utf8.ValidString(text) || r.Options.Encoding != "" && strings.ContainsRune(text, utf8.RuneError) ||
		strings.Contains(text[:min(len(text), 4)], "\x00") {
		return "", r.refuse(fault.MalformedRequest, "the file is neither an .xlsx workbook nor text in %.40s; save it as \"CSV UTF-8\", "+
			"or name its encoding in tables.%s.encoding, such as windows-1252 or utf-16le", name, r.Part)
	}
	return text, nil
}
