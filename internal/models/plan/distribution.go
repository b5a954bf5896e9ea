package plan

import (
	"strconv"

	"reachmix/internal/wire"

	"github.com/go-json-experiment/json/jsontext"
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
func (d Distribution) MarshalJSONTo(enc *jsontext.Encoder) error { return wire.WriteBulk(enc, d) }

// AppendJSON appends the rows. Long plans end in runs of equal rows, whose text is copied rather than formatted again.
func (d Distribution) AppendJSON(text []byte, out *wire.Outlet) []byte {
	shares := make([]byte, 0, 320) // of the last row that was formatted
	return out.List(text, len(d.Probability), func(text []byte, contacts int) []byte {
		probability, atLeast := d.Probability[contacts], d.AtLeast[contacts]
		if contacts == 0 || probability != d.Probability[contacts-1] || atLeast != d.AtLeast[contacts-1] {
			shares = wire.AppendFloat(append(shares[:0], `,"probability":`...), probability)
			shares = wire.AppendFloat(append(shares, `,"percent":`...), 100*probability)
			shares = wire.AppendFloat(append(shares, `,"people":`...), d.Population*probability)
			shares = wire.AppendFloat(append(shares, `,"cumulative_probability":`...), atLeast)
			shares = wire.AppendFloat(append(shares, `,"cumulative_percent":`...), 100*atLeast)
			shares = wire.AppendFloat(append(shares, `,"cumulative_people":`...), d.Population*atLeast)
		}
		text = append(strconv.AppendInt(append(text, `{"contacts":`...), int64(contacts), 10), shares...)
		if d.OpenTail {
			text = strconv.AppendBool(append(text, `,"open_tail":`...), contacts == len(d.Probability)-1)
		}
		return append(text, '}')
	})
}
