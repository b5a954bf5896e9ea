package num

import "github.com/go-json-experiment/json/jsontext"

// Bulk is a long part of a reply that writes its own JSON. The text is trusted: it is not scanned again.
type Bulk interface {
	AppendJSON(text []byte) []byte
}

// AppendFloat appends a JSON number, or null for what is not finite.
func AppendFloat(text []byte, x float64) []byte {
	if !Finite(x) {
		return append(text, "null"...)
	}
	return jsontext.AppendFloat(text, x, 64)
}
