package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
)

const (
	mantissaBits = 52
	exponentBias = 1023
	// rounder, added to a small number, leaves its nearest integer in the lowest bits.
	rounder = 3 << (mantissaBits - 1)
)

// pade is the denominator and numerator of the [6/6] Padé approximant of exp(unit·r), which is within 2e-19 for
// |unit·r| ≤ ln 2 / 2. Its division merges with the one that a Hill curve needs anyway.
func (e *emitter) pade(r pack, unit float64) (below, above pack) {
	u2 := unit * unit
	square := e.mul(r, r)
	odd := e.mul(r, e.polynomial(square, unit/2, unit*u2/66, unit*u2*u2/15840))
	even := e.polynomial(square, 1, u2*5/44, u2*u2/792, u2*u2*u2/665280)
	return e.sub(even, odd), e.add(even, odd)
}

// powerOfTwo is 2^n, given rounder + exponentBias + n.
func (e *emitter) powerOfTwo(biased pack) pack {
	return e.apply(asm.VPSLLQ, biased, pack{operand.U8(mantissaBits)})
}

// hill is 1/(1 + 2^y).
func (e *emitter) hill(y pack) pack {
	const farthest = 1000 // keeps 2^y finite
	y = e.atMost(e.atLeast(y, -farthest), farthest)
	offset := e.constant(rounder + exponentBias)
	biased := e.add(y, offset)
	below, above := e.pade(e.sub(y, e.sub(biased, offset)), math.Ln2)
	return e.div(below, e.addProduct(e.copyOf(below, len(y)), above, e.powerOfTwo(biased)))
}

// exp is e^x. It overflows to +Inf, and is 0 below about 1e-307.
func (e *emitter) exp(x pack) pack {
	const ln2High = 0x1.62e42feep-1 // short enough that its product with n is exact
	x = e.atMost(e.atLeast(x, -708.5), 710)
	// Scaling by 2^(n−1), then by 2, reaches both ends of the range.
	offset := e.constant(rounder + exponentBias - 1)
	biased := e.addProduct(e.copyOf(offset, len(x)), x, e.constant(math.Log2E))
	n := e.sub(biased, offset)
	e.addProduct(x, n, e.constant(-ln2High))
	e.addProduct(x, n, e.constant(ln2High-math.Ln2))
	below, above := e.pade(x, 1)
	return e.mul(e.div(e.add(above, above), below), e.powerOfTwo(biased))
}

// log2 is log₂ of a normal, positive x = 2^n·m with m in [√½, √2), by the series of 2·artanh((m − 1)/(m + 1)).
func (e *emitter) log2(x pack) pack {
	const terms = 10
	rootHalf := math.Float64bits(math.Sqrt2 / 2)
	shifted := e.apply(asm.VPADDQ, x, e.bits(math.Float64bits(1)-rootHalf))
	m := e.apply(asm.VPADDQ, e.apply(asm.VANDPD, shifted, e.bits(1<<mantissaBits-1)), e.bits(rootHalf))
	exponent := e.apply(asm.VPSRLQ, shifted, pack{operand.U8(mantissaBits)})
	n := e.sub(e.apply(asm.VORPD, exponent, e.constant(1<<mantissaBits)), e.constant(1<<mantissaBits+exponentBias))
	s := e.div(e.sub(m, e.constant(1)), e.add(m, e.constant(1)))
	series := make([]float64, terms)
	for i := range series {
		series[i] = 2 * math.Log2E / float64(2*i+1)
	}
	return e.addProduct(n, s, e.polynomial(e.mul(s, s), series...))
}
