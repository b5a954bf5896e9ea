package counts

import (
	"strconv"

	"reachmix/internal/wire"
)

// Row is one number of contacts; the last row holds all greater numbers too.
type Row struct {
	Contacts              int     `json:"contacts"`
	Label                 string  `json:"label"`
	OpenTail              bool    `json:"open_tail"`
	Probability           float64 `json:"probability"`
	CumulativeProbability float64 `json:"cumulative_probability"`
}

// Rows are a distribution, from zero contacts up.
type Rows []Row

// AppendJSON appends the rows. A label is digits and perhaps a plus, so it needs no escaping.
func (r Rows) AppendJSON(text []byte, out *wire.Outlet) []byte {
	return out.List(text, len(r), func(text []byte, i int) []byte {
		text = strconv.AppendInt(append(text, `{"contacts":`...), int64(r[i].Contacts), 10)
		text = append(append(text, `,"label":"`...), r[i].Label...)
		text = strconv.AppendBool(append(text, `","open_tail":`...), r[i].OpenTail)
		text = wire.AppendFloat(append(text, `,"probability":`...), r[i].Probability)
		return append(wire.AppendFloat(append(text, `,"cumulative_probability":`...), r[i].CumulativeProbability), '}')
	})
}

// Observed is one row of the sample's histogram.
type Observed struct {
	Contacts   int     `json:"contacts"`
	Count      int     `json:"count"`
	Proportion float64 `json:"proportion"`
}

// Histogram is a sample by its counts, from zero up.
type Histogram []Observed

// AppendJSON appends the rows.
func (h Histogram) AppendJSON(text []byte, out *wire.Outlet) []byte {
	return out.List(text, len(h), func(text []byte, i int) []byte {
		text = strconv.AppendInt(append(text, `{"contacts":`...), int64(h[i].Contacts), 10)
		text = strconv.AppendInt(append(text, `,"count":`...), int64(h[i].Count), 10)
		return append(wire.AppendFloat(append(text, `,"proportion":`...), h[i].Proportion), '}')
	})
}
