// Package wire reads and writes the bulk numbers of requests and replies, faster than a general JSON library can.
package wire

import "github.com/go-json-experiment/json/jsontext"

// pieceBytes is the length at which text leaves through an Outlet: a few milliseconds of writing.
const pieceBytes = 2 << 20

// Bulk is a long part of a reply that writes its own JSON. The text is trusted: it is not scanned again.
type Bulk interface {
	// AppendJSON may hand the start of the text to out, and returns the rest.
	AppendJSON(text []byte, out *Outlet) []byte
}

// Outlet takes a long text in pieces, so that it is never held whole. The zero Outlet takes nothing.
type Outlet struct {
	// Take must not keep the piece.
	Take func(piece []byte) error
	// Err is the first error of Take. Lists stop at it, and the text then means nothing.
	Err error
}

// Spill hands the text over if it is long enough, and returns what is left of it.
func (o *Outlet) Spill(text []byte) []byte {
	if len(text) < pieceBytes || o.Take == nil {
		return text
	}
	if o.Err == nil {
		o.Err = o.Take(text)
	}
	return text[:0]
}

// List appends a JSON list of n items.
func (o *Outlet) List(text []byte, n int, appendItem func(text []byte, i int) []byte) []byte {
	text = append(text, '[')
	for i := 0; i < n && o.Err == nil; i++ {
		if i > 0 {
			text = append(text, ',')
		}
		if text = appendItem(text, i); len(text) >= pieceBytes {
			text = o.Spill(text)
		}
	}
	return append(text, ']')
}

// Floats appends a JSON list of numbers.
func (o *Outlet) Floats(text []byte, values []float64) []byte {
	return o.List(text, len(values), func(text []byte, i int) []byte { return AppendFloat(text, values[i]) })
}

// WriteBulk is the MarshalJSONTo of a Bulk, for encoders that do not know of them.
func WriteBulk(enc *jsontext.Encoder, bulk Bulk) error {
	return enc.WriteValue(bulk.AppendJSON(enc.AvailableBuffer(), &Outlet{}))
}
