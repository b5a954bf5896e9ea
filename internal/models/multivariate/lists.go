package multivariate

import (
	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/wire"
)

// Lists are lists of numbers of unequal lengths.
type Lists [][]float64

// MarshalJSONTo writes the lists.
func (l Lists) MarshalJSONTo(enc *jsontext.Encoder) error { return wire.WriteBulk(enc, l) }

// AppendJSON appends the lists.
func (l Lists) AppendJSON(text []byte, out *wire.Outlet) []byte {
	return out.List(text, len(l), func(text []byte, i int) []byte { return out.Floats(text, l[i]) })
}
