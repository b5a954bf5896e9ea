package wire

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// MarshalEither writes one of the two forms that a field may take.
func MarshalEither(enc *jsontext.Encoder, isFirst bool, first, second any) error {
	if isFirst {
		return json.MarshalEncode(enc, first)
	}
	return json.MarshalEncode(enc, second)
}

// UnmarshalEither reads a value of firstKind into first, and any other into second.
func UnmarshalEither(dec *jsontext.Decoder, firstKind jsontext.Kind, first, second any) error {
	if dec.PeekKind() == firstKind {
		return json.UnmarshalDecode(dec, first)
	}
	return json.UnmarshalDecode(dec, second)
}
