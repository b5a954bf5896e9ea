// Package num holds the numerical pieces that engines share: tail-safe functions, roots and quadrature.
package num

import (
	"math"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Float is a number of a reply that may be undefined. NaN and the infinities are written as null.
type Float float64

// Null is the undefined Float.
func Null() Float { return Float(math.NaN()) }

// Finite reports whether x is neither NaN nor infinite. x-x == 0 would not do: where x is a product, arm64 fuses the
// subtraction with it and leaves the rounding error.
func Finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// Significant rounds x to some decimal digits, to the same number on every processor.
func Significant(x float64, digits int) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
	return x
}

// UnmarshalJSONFrom reads null back as no number.
func (f *Float) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() == 'n' {
		*f = Null()
		return dec.SkipValue()
	}
	return json.UnmarshalDecode(dec, (*float64)(f))
}

// MarshalJSONTo writes the number, or null.
func (f Float) MarshalJSONTo(enc *jsontext.Encoder) error {
	if !Finite(float64(f)) {
		return enc.WriteToken(jsontext.Null)
	}
	return enc.WriteToken(jsontext.Float(float64(f)))
}
