package wire

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"strconv"

	"reachmix/internal/num"
)

// AppendFloat appends the shortest JSON number that reads back as x, or null for what is not finite. The text is
// the JSON library's, in half the time: long replies consist of little else.
func AppendFloat(text []byte, x float64) []byte {
	if !num.Finite(x) {
		return append(text, "null"...)
	}
	if math.Signbit(x) {
		text, x = append(text, '-'), -x
	}
	if x == 0 {
		return append(text, '0')
	}
	mantissa, exponent := shortestDecimal(x)

	const zeros = 0x3030303030303030
	var padded [17]byte
	middle, low := eightDigits(mantissa/1e8%1e8), eightDigits(mantissa%1e8)
	padded[0] = '0' + byte(mantissa/1e16)
	binary.LittleEndian.PutUint64(padded[1:], middle|zeros)
	binary.LittleEndian.PutUint64(padded[9:], low|zeros)
	start, end := 0, len(padded)-bits.LeadingZeros64(low)/8
	if low == 0 {
		end -= bits.LeadingZeros64(middle) / 8
	}
	for padded[start] == '0' {
		start++
	}
	digits, point := padded[start:end], len(padded)-start+exponent // point counts the digits before it

	switch {
	case point <= -6 || point > 21:
		text = append(text, digits[0])
		if len(digits) > 1 {
			text = append(append(text, '.'), digits[1:]...)
		}
		if text = append(text, 'e'); point > 0 {
			text = append(text, '+')
		}
		return strconv.AppendInt(text, int64(point-1), 10)
	case point <= 0:
		return append(append(text, "0.00000"[:2-point]...), digits...)
	case point < len(digits):
		return append(append(append(text, digits[:point]...), '.'), digits[point:]...)
	default:
		return append(append(text, digits...), "00000000000000000000"[:point-len(digits)]...)
	}
}

// eightDigits spreads a number below 1e8 over the bytes of a word, first digit lowest, dividing all lanes at once.
func eightDigits(n uint64) uint64 {
	fours := n/10000 | n%10000<<32
	hundreds := fours * 10486 >> 20 & 0x0000007f_0000007f
	twos := hundreds | (fours-100*hundreds)<<16
	tens := twos * 103 >> 10 & 0x000f_000f_000f_000f
	return tens | (twos-10*tens)<<8
}

// shortestDecimal gives mantissa·10^exponent for a positive x, by Giulietti's Schubfach method (2020): scaled so, the
// interval that rounds to x holds at least one integer and at most one multiple of ten.
func shortestDecimal(x float64) (mantissa uint64, exponent int) {
	fraction, biased := math.Float64bits(x)&(1<<52-1), int(math.Float64bits(x)>>52)
	significand, power := fraction|1<<52, biased-1075
	if biased == 0 {
		significand, power = fraction, -1074
	}
	// All three are in quarters of a unit. Below a power of two the neighbour is half as far.
	below, centre, above := 4*significand-2, 4*significand, 4*significand+2
	exponent = power * 1262611 >> 22 // ⌊log10 2^power⌋
	if fraction == 0 && biased > 1 {
		below, exponent = below+1, (power*1262611-524031)>>22
	}
	shift, scale := uint(power+(-exponent*1741647>>19)+1)&63, tenToThe[-exponent-leastTenPower]
	open := significand & 1 // ties round to even, so an odd significand does not own its ends
	below, centre, above = scale.times(below<<shift)+open, scale.times(centre<<shift), scale.times(above<<shift)-open

	mantissa = centre / 4
	if tens := mantissa / 10; tens > 0 {
		switch down, up := below <= 40*tens, 40*tens+40 <= above; {
		case down && !up:
			return 10 * tens, exponent
		case up && !down:
			return 10*tens + 10, exponent
		}
	}
	down, up := below <= 4*mantissa, 4*mantissa+4 <= above
	if nearerUp := centre&3+mantissa&1 > 2; up && !down || up == down && nearerUp {
		mantissa++
	}
	return mantissa, exponent
}

// wide is the leading 128 bits of a power of ten, rounded up.
type wide struct{ high, low uint64 }

// times is the top word of the product, made odd if anything was cut off.
func (w wide) times(n uint64) uint64 {
	carried, _ := bits.Mul64(w.low, n)
	top, rest := bits.Mul64(w.high, n)
	rest, carry := bits.Add64(rest, carried, 0)
	if top += carry; rest > 1 {
		top |= 1
	}
	return top
}

const leastTenPower, mostTenPower = -292, 324

var tenToThe = func() (table [mostTenPower - leastTenPower + 1]wide) {
	one := big.NewInt(1)
	for i := range table {
		k := i + leastTenPower
		above, below := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(k, -k))), nil), big.NewInt(1)
		if k < 0 {
			above, below = below, above
		}
		if shift := 127 - k*1741647>>19; shift > 0 { // k·1741647 >> 19 is ⌊log2 10^k⌋
			above.Lsh(above, uint(shift))
		} else {
			below.Lsh(below, uint(-shift))
		}
		var word [16]byte
		above.Add(above, below).Sub(above, one).Quo(above, below).FillBytes(word[:])
		table[i] = wide{binary.BigEndian.Uint64(word[:8]), binary.BigEndian.Uint64(word[8:])}
	}
	return table
}()
