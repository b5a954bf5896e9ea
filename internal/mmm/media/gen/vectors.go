package main

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// pack is vectors, in registers or memory, that go through a formula side by side. A pack of one stands for itself
// in every place.
type pack []operand.Op

func (p pack) at(i int) operand.Op { return p[i%len(p)] }

// constants holds the data symbols written so far, by their bits.
type constants map[uint64]operand.Mem

func (e *emitter) constant(value float64) pack { return e.bits(math.Float64bits(value)) }

func (e *emitter) bits(bits uint64) pack {
	if _, written := e.constants[bits]; !written {
		symbol := operand.NewDataAddr(operand.NewStaticSymbol(fmt.Sprintf("x%016x", bits)), 0)
		e.constants[bits] = symbol
	}
	return pack{e.constants[bits]}
}

// write emits each constant, repeated to the width of the widest vector.
func (c constants) write() {
	for _, bits := range slices.Sorted(maps.Keys(c)) {
		asm.StaticGlobal(c[bits].Symbol.Name)
		asm.DataAttributes(attr.RODATA | attr.NOPTR)
		for lane := range 8 {
			asm.AddDatum(8*lane, operand.U64(bits))
		}
	}
}

// copyOf returns n fresh registers that hold p.
func (e *emitter) copyOf(p pack, n int) pack {
	out := make(pack, n)
	for i := range out {
		out[i] = e.vector(asm)
		asm.VMOVUPD(p.at(i), out[i])
	}
	return out
}

func (e *emitter) inRegisters(p pack) pack {
	if operand.IsMem(p[0]) {
		return e.copyOf(p, len(p))
	}
	return p
}

func (e *emitter) zeros(n int) pack {
	out := make(pack, n)
	for i := range out {
		out[i] = e.vector(asm)
		asm.VXORPD(out[i], out[i], out[i])
	}
	return out
}

func (e *emitter) broadcast(from operand.Mem) pack {
	out := e.vector(asm)
	if e.lanes == 2 {
		asm.VMOVDDUP(from, out)
	} else {
		asm.VBROADCASTSD(from, out)
	}
	return pack{out}
}

func (e *emitter) store(to, values pack) {
	for i := range to {
		asm.VMOVUPD(values.at(i), to[i])
	}
}

// apply is a ∘ b in fresh registers.
func (e *emitter) apply(instruction func(...operand.Op), a, b pack) pack {
	a = e.inRegisters(a)
	out := make(pack, max(len(a), len(b)))
	for i := range out {
		out[i] = e.vector(asm)
		instruction(b.at(i), a.at(i), out[i])
	}
	return out
}

func (e *emitter) add(a, b pack) pack { return e.apply(asm.VADDPD, a, b) }
func (e *emitter) sub(a, b pack) pack { return e.apply(asm.VSUBPD, a, b) }
func (e *emitter) mul(a, b pack) pack { return e.apply(asm.VMULPD, a, b) }
func (e *emitter) div(a, b pack) pack { return e.apply(asm.VDIVPD, a, b) }

// atLeast and atMost keep a NaN of x, which the instructions do for their second operand.
func (e *emitter) atLeast(x pack, low float64) pack { return e.apply(asm.VMAXPD, e.constant(low), x) }
func (e *emitter) atMost(x pack, high float64) pack {
	return e.apply(asm.VMINPD, e.constant(high), x)
}

// addProduct adds a·b to the registers of sum.
func (e *emitter) addProduct(sum, a, b pack) pack {
	a = e.inRegisters(a)
	for i := range max(len(a), len(b)) {
		asm.VFMADD231PD(b.at(i), a.at(i), sum.at(i))
	}
	return sum
}

// polynomial evaluates coefficients, lowest power first, at x by Horner's rule.
func (e *emitter) polynomial(x pack, coefficients ...float64) pack {
	last := len(coefficients) - 1
	sum := e.copyOf(e.constant(coefficients[last]), len(x))
	for power := last - 1; power >= 0; power-- {
		coefficient := e.inRegisters(e.constant(coefficients[power]))
		for i := range x {
			asm.VFMADD213PD(coefficient[0], x[i], sum[i])
		}
	}
	return sum
}

// storeTotal writes the sum of a register's lanes.
func (e *emitter) storeTotal(to operand.Mem, sum pack) {
	whole := sum[0].(reg.VecVirtual)
	if e.lanes == 8 {
		upper := asm.YMM()
		asm.VEXTRACTF64X4(operand.U8(1), whole, upper)
		asm.VADDPD(upper, whole.AsY(), whole.AsY())
	}
	upper, lower := asm.XMM(), whole.AsX()
	if e.lanes >= 4 {
		asm.VEXTRACTF128(operand.U8(1), whole.AsY(), upper)
		asm.VADDPD(upper, lower, lower)
	}
	asm.VUNPCKHPD(lower, lower, upper)
	asm.VADDSD(upper, lower, lower)
	asm.VMOVSD(lower, to)
}
