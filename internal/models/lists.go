package models

import (
	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/num"
)

// workPerNumber prices the writing of one number of a reply.
const workPerNumber = 50

// Lists are lists of numbers of unequal lengths.
type Lists [][]float64

// MarshalJSONTo writes the lists.
func (l Lists) MarshalJSONTo(enc *jsontext.Encoder) error { return num.WriteBulk(enc, l) }

// AppendJSON appends the lists.
func (l Lists) AppendJSON(text []byte) []byte {
	text = append(text, '[')
	for i, list := range l {
		if i > 0 {
			text = append(text, ',')
		}
		text = num.AppendFloats(text, list)
	}
	return append(text, ']')
}

// SymmetricMatrix is a square matrix, row by row, that equals its transpose.
type SymmetricMatrix struct {
	Size  int
	Cells []float64
}

// MarshalJSONTo writes the rows.
func (s *SymmetricMatrix) MarshalJSONTo(enc *jsontext.Encoder) error { return num.WriteBulk(enc, s) }

// AppendJSON appends the rows, formatting each pair once and copying its text to the mirror cell.
func (s *SymmetricMatrix) AppendJSON(text []byte) []byte {
	next := make([]int, s.Size) // for each row written, where its first cell without a mirror starts
	text = append(text, '[')
	for row := range s.Size {
		text = append(text, '[')
		for column := range row {
			start, end := next[column], next[column]
			for text[end] != ',' && text[end] != ']' {
				end++
			}
			text, next[column] = append(append(text, text[start:end]...), ','), end+1
		}
		for i, cell := range s.Cells[row*s.Size+row : (row+1)*s.Size] {
			if text = append(num.AppendFloat(text, cell), ','); i == 0 {
				next[row] = len(text)
			}
		}
		text = append(text[:len(text)-1], "],"...)
	}
	return append(text[:len(text)-1], ']')
}
