package betabinomial

import (
	"strconv"

	"reachmix/internal/num"
	"reachmix/internal/wire"
)

// Row is one level of a fitted distribution.
type Row struct {
	Contacts              int     `json:"contacts"`
	Probability           float64 `json:"probability"`
	CumulativeProbability float64 `json:"cumulative_probability"`
}

// Rows are a fitted distribution, from zero contacts up.
type Rows []Row

// AppendJSON appends the rows.
func (r Rows) AppendJSON(text []byte, out *wire.Outlet) []byte {
	return out.List(text, len(r), func(text []byte, i int) []byte {
		text = strconv.AppendInt(append(text, `{"contacts":`...), int64(r[i].Contacts), 10)
		text = wire.AppendFloat(append(text, `,"probability":`...), r[i].Probability)
		return append(wire.AppendFloat(append(text, `,"cumulative_probability":`...), r[i].CumulativeProbability), '}')
	})
}

// The price of a Row in the budgets.
const rowCells, rowWork = 3, 150

func (s Shape) rows(n int) Rows {
	probabilities := s.Probabilities(n)
	rows := make(Rows, n+1)
	for contacts, tail := range num.TailSums(probabilities) {
		rows[contacts] = Row{Contacts: contacts, Probability: probabilities[contacts], CumulativeProbability: tail}
	}
	return rows
}
