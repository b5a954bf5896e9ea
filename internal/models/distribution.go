package models

import (
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/num"
)

// Distribution is the share of the population by number of contacts, from zero up. It is held as two columns and
// written as a list of rows, each in the three units.
type Distribution struct {
	Probability []float64
	AtLeast     []float64 // that many contacts or more
	Population  float64
	// OpenTail is set when the last row holds all greater numbers of contacts too.
	OpenTail bool
}

// IsZero reports whether the model gave no distribution.
func (d Distribution) IsZero() bool { return d.Probability == nil }

// EndAt cuts the distribution at that row, if it has one, and moves the whole tail into it.
func (d *Distribution) EndAt(last int) {
	if last < len(d.Probability) {
		d.Probability, d.AtLeast, d.OpenTail = d.Probability[:last+1], d.AtLeast[:last+1], true
		d.Probability[last] = d.AtLeast[last]
	}
}

// MarshalJSONTo writes the rows.
func (d Distribution) MarshalJSONTo(enc *jsontext.Encoder) error { return num.WriteBulk(enc, d) }

// textSize is about that of the rows, so that a long reply is not moved again and again as it grows.
func (d Distribution) textSize() (size int) {
	const emptyRowBytes, digitBytes = 150, 125
	for _, probability := range d.Probability {
		if size += emptyRowBytes; probability != 0 {
			size += digitBytes
		}
	}
	return size
}

// AppendJSON appends the rows. Long plans end in runs of equal rows, whose text is copied rather than formatted again.
func (d Distribution) AppendJSON(text []byte) []byte {
	text = append(slices.Grow(text, d.textSize()), '[')
	var from, to int // the shares of the last row that was formatted
	for contacts, probability := range d.Probability {
		if contacts > 0 {
			text = append(text, ',')
		}
		text = strconv.AppendInt(append(text, `{"contacts":`...), int64(contacts), 10)
		if atLeast := d.AtLeast[contacts]; contacts > 0 && probability == d.Probability[contacts-1] && atLeast == d.AtLeast[contacts-1] {
			text = append(text, text[from:to]...)
		} else {
			from = len(text)
			text = num.AppendFloat(append(text, `,"probability":`...), probability)
			text = num.AppendFloat(append(text, `,"percent":`...), 100*probability)
			text = num.AppendFloat(append(text, `,"people":`...), d.Population*probability)
			text = num.AppendFloat(append(text, `,"cumulative_probability":`...), atLeast)
			text = num.AppendFloat(append(text, `,"cumulative_percent":`...), 100*atLeast)
			text = num.AppendFloat(append(text, `,"cumulative_people":`...), d.Population*atLeast)
			to = len(text)
		}
		if d.OpenTail {
			text = strconv.AppendBool(append(text, `,"open_tail":`...), contacts == len(d.Probability)-1)
		}
		text = append(text, '}')
	}
	return append(text, ']')
}
