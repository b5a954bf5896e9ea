package num

import "github.com/go-json-experiment/json/jsontext"

// Bulk is a long part of a reply that writes its own JSON. The text is trusted: it is not scanned again.
type Bulk interface {
	AppendJSON(text []byte) []byte
}

// AppendFloats appends a JSON list of numbers.
func AppendFloats(text []byte, values []float64) []byte {
	text = append(text, '[')
	for i, value := range values {
		if i > 0 {
			text = append(text, ',')
		}
		text = AppendFloat(text, value)
	}
	return append(text, ']')
}

// WriteBulk is the MarshalJSONTo of a Bulk, for encoders that do not know of them.
func WriteBulk(enc *jsontext.Encoder, bulk Bulk) error {
	return enc.WriteValue(bulk.AppendJSON(enc.AvailableBuffer()))
}
