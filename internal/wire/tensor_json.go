package wire

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/fault"
	"reachmix/internal/num"
)

// maxTensorAxes is above the four of a draw by geo and channel.
const maxTensorAxes = 8

// ParseTensor reads the JSON list that text starts with, in one pass, and returns how many bytes it took.
// Pointers in its refusals start at the list.
func ParseTensor(text []byte) (Tensor, int, error) {
	p := tensorParser{text: text, leafDepth: -1}
	untilNextField, _, _ := bytes.Cut(text, []byte{'"'})
	p.values = make([]float64, 0, bytes.Count(untilNextField, []byte{','})+1)
	if err := p.list(0); err != nil {
		return Tensor{}, p.at, err
	}
	if p.ragged != "" {
		return Tensor{Ragged: p.ragged}, p.at, nil
	}
	return Tensor{Shape: append([]int(nil), p.shape[:p.axes]...), Values: p.values}, p.at, nil
}

type tensorParser struct {
	text      []byte
	at        int
	values    []float64
	shape     [maxTensorAxes]int
	measured  [maxTensorAxes]bool
	position  [maxTensorAxes]int
	axes      int
	leafDepth int
	ragged    string
}

// peek skips white space and returns the next byte, or 0 at the end.
func (p *tensorParser) peek() byte {
	for ; p.at < len(p.text); p.at++ {
		if c := p.text[p.at]; c > ' ' || (c != ' ' && c != '\n' && c != '\r' && c != '\t') {
			return c
		}
	}
	return 0
}

func (p *tensorParser) pointer(depth int) string {
	var pointer strings.Builder
	for _, index := range p.position[:depth] {
		pointer.WriteString("/" + strconv.Itoa(index))
	}
	return pointer.String()
}

func (p *tensorParser) markRagged(depth int) {
	if p.ragged == "" {
		p.ragged = p.pointer(depth)
	}
}

func (p *tensorParser) list(depth int) error {
	if p.peek() != '[' {
		return fault.Invalid("", "must be a list of numbers")
	}
	if depth == maxTensorAxes {
		return fault.Invalid(p.pointer(depth), "lists of numbers nest at most %d deep", maxTensorAxes)
	}
	p.at++
	p.axes = max(p.axes, depth+1)
	length := 0
	for more := p.peek() != ']'; more; length++ {
		p.position[depth] = length
		if err := p.item(depth); err != nil {
			return err
		}
		switch p.peek() {
		case ',':
			p.at++
			if p.axes == depth+1 {
				length += p.numbers()
			}
		case ']':
			more = false
		default:
			return fault.Malformed(p.pointer(depth+1), "a comma or a closing bracket must follow this value")
		}
	}
	p.at++
	if p.measured[depth] && p.shape[depth] != length {
		p.markRagged(depth)
	}
	p.shape[depth], p.measured[depth] = length, true
	return nil
}

// numbers is the fast path through a list: it takes the numbers that a comma follows at once, and returns how many.
func (p *tensorParser) numbers() int {
	rest, values := p.text[p.at:], p.values
	for len(rest) > 2 {
		switch first, second := rest[0]-'0', rest[1]-'0'; {
		case first <= 9 && rest[1] == ',':
			values, rest = append(values, float64(first)), rest[2:]
			continue
		case first-1 < 9 && second <= 9 && rest[2] == ',':
			values, rest = append(values, float64(10*first+second)), rest[3:]
			continue
		case rest[0] == ' ':
			rest = rest[1:]
			continue
		}
		value, size := scanNumber(rest)
		if size == 0 || size == len(rest) || rest[size] != ',' || !num.Finite(value) {
			break
		}
		values, rest = append(values, value), rest[size+1:]
	}
	taken := len(values) - len(p.values)
	p.at, p.values = len(p.text)-len(rest), values
	return taken
}

func (p *tensorParser) item(depth int) error {
	c := p.peek()
	if c == '[' {
		if p.leafDepth == depth {
			p.markRagged(depth + 1)
		}
		return p.list(depth + 1)
	}
	if p.axes != depth+1 {
		p.markRagged(depth + 1)
	}
	p.leafDepth = depth
	rest := p.text[p.at:]
	if value, size := scanNumber(rest); size > 0 {
		if !num.Finite(value) {
			return fault.Invalid(p.pointer(depth+1), "%.40s is too large for a 64-bit number", rest[:size])
		}
		p.values, p.at = append(p.values, value), p.at+size
		return nil
	}
	if bytes.HasPrefix(rest, []byte("null")) {
		p.values, p.at = append(p.values, math.NaN()), p.at+len("null")
		return nil
	}
	if value, err := jsontext.NewDecoder(bytes.NewReader(rest)).ReadValue(); err == nil && value.Kind() != '0' {
		return fault.Invalid(p.pointer(depth+1), "%.40s must be a number", value)
	}
	return fault.Malformed(p.pointer(depth+1), "a number is expected here, not %.20q", rest)
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
	1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22}

// scanNumber reads a JSON number; size is 0 if there is none. Where the mantissa and the power of ten
// are both exact, so one division rounds correctly (Clinger, 1990).
func scanNumber(text []byte) (value float64, size int) {
	var mantissa uint64
	digits := func(from int) int {
		for ; from < len(text) && text[from]-'0' <= 9; from++ {
			mantissa = mantissa*10 + uint64(text[from]-'0')
		}
		return from
	}
	start, sign := 0, 1.0
	if len(text) > 0 && text[0] == '-' {
		start, sign = 1, -1
	}
	end := digits(start)
	whole, decimals := end-start, 0
	if whole == 0 || (whole > 1 && text[start] == '0') {
		return 0, 0
	}
	if end < len(text) && text[end] == '.' {
		point := end + 1
		if end = digits(point); end == point {
			return 0, 0
		}
		decimals = end - point
	}
	const digitsInWord = 19
	exact, significand := whole+decimals <= digitsInWord && mantissa < 1<<53, float64(int64(mantissa))
	if end < len(text) && text[end]|0x20 == 'e' {
		exponent := end + 1
		mantissa = 0 // digits now gathers the exponent
		if exponent < len(text) && (text[exponent] == '+' || text[exponent] == '-') {
			exponent++
		}
		if end = digits(exponent); end == exponent {
			return 0, 0
		}
		exact, decimals = exact && text[exponent-1] == '-' && end-exponent <= 2, decimals+int(mantissa)
	}
	if exact && decimals < len(powersOfTen) {
		return sign * significand / powersOfTen[decimals], end
	}
	value, _ = strconv.ParseFloat(string(text[:end]), 64) // out of range gives an infinity
	return value, end
}

// UnmarshalJSONFrom reads a nested list of numbers; null leaves the tensor out.
func (t *Tensor) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	text, err := dec.ReadValue()
	if err != nil || text.Kind() == 'n' {
		return err
	}
	if *t, _, err = ParseTensor(text); err != nil {
		return fault.Under(string(dec.StackPointer()), err)
	}
	return nil
}

// MarshalJSONTo writes nested lists, with null for what is not finite.
func (t Tensor) MarshalJSONTo(enc *jsontext.Encoder) error { return WriteBulk(enc, t) }

// AppendJSON appends those lists.
func (t Tensor) AppendJSON(text []byte, out *Outlet) []byte {
	switch {
	case t.Shape == nil:
		return append(text, "null"...)
	case len(t.Shape) == 0:
		return AppendFloat(text, t.Values[0])
	case len(t.Shape) == 1:
		return out.Floats(text, t.Values)
	}
	return out.List(text, t.Shape[0], func(text []byte, i int) []byte {
		size := len(t.Values) / t.Shape[0]
		return Tensor{Shape: t.Shape[1:], Values: t.Values[i*size:][:size]}.AppendJSON(text, out)
	})
}
