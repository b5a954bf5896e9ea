package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// stepVectors is the vectors in one step over the cells. They share each tap's set-up and hide its latency.
const stepVectors = 4

// emitter writes one kernel.
type emitter struct {
	instructionSet
	constants constants
	labels    int

	pass       reg.Register  // the address of the kernel's arguments
	cell, ring reg.GPVirtual // where the step starts
	// first and count are the vectors of the step that are being worked on.
	first, count int
}

// member addresses a struct's field by its name in go_asm.h.
func member(name string, base reg.Register) operand.Mem {
	return operand.Mem{Symbol: operand.Symbol{Name: name}, Base: base}
}

func (e *emitter) field(name string) operand.Mem { return member("pass_"+name, e.pass) }

// word loads an integer, or the address of a slice's first element.
func word(from operand.Op) reg.GPVirtual {
	r := asm.GP64()
	asm.MOVQ(from, r)
	return r
}

func zero() reg.GPVirtual {
	r := asm.GP64()
	asm.XORQ(r, r)
	return r
}

func (e *emitter) newLabel(kind string) string {
	e.labels++
	return fmt.Sprint(kind, e.labels)
}

// ifAtLeast runs body if one integer is at least another.
func (e *emitter) ifAtLeast(value, least operand.Op, body func()) {
	label := e.newLabel("skip")
	asm.CMPQ(value, least)
	asm.JB(operand.LabelRef(label))
	body()
	asm.Label(label)
}

// until repeats body, then adds stride to counter, while it is below limit. The body runs at least once.
func (e *emitter) until(counter reg.Register, stride int, limit operand.Op, body func()) {
	label := e.newLabel("loop")
	asm.Label(label)
	body()
	asm.ADDQ(operand.U8(stride), counter)
	asm.CMPQ(counter, limit)
	asm.JB(operand.LabelRef(label))
}

// eachStep runs body over the cells, with the rings in step.
func (e *emitter) eachStep(body func()) {
	step := stepVectors * e.lanes
	e.cell, e.ring = zero(), zero()
	e.until(e.cell, step, e.field("cells"), func() {
		e.first, e.count = 0, stepVectors
		body()
		asm.ADDQ(operand.U8(step), e.ring)
		wrapped := word(e.ring)
		asm.SUBQ(e.field("ringPeriod"), wrapped)
		asm.CMOVQCC(wrapped, e.ring)
	})
}

// inParts runs body on as many of a step's vectors at a time as the registers allow.
func (e *emitter) inParts(step pack, body func(part pack)) {
	for e.first, e.count = 0, e.together; e.first < stepVectors; e.first += e.count {
		body(step[e.first:][:e.count])
	}
}

// eachSum runs body over the cells, on the taps' weighted sum.
func (e *emitter) eachSum(body func(sum pack)) {
	e.eachStep(func() {
		sum := e.zeros(stepVectors)
		e.eachTap(func(tap reg.Register, values pack) {
			e.addProduct(sum, e.broadcast(member("tap_weight", tap)), values)
		})
		e.inParts(sum, body)
	})
}

func (e *emitter) eachTap(body func(tap reg.Register, values pack)) {
	const tapSizeBits, tapSize = 5, 1 << 5 // kernels.go asserts it
	tap, end := word(e.field("taps")), word(e.field("taps").Offset(8))
	asm.SHLQ(operand.U8(tapSizeBits), end)
	asm.ADDQ(tap, end)
	e.until(tap, tapSize, end, func() { body(tap, e.vectorsAt(word(member("tap_from", tap)), e.cell)) })
}

// cells is the current vectors of a slice by cell, and byGeo those of a ring.
func (e *emitter) cells(name string) pack { return e.vectorsAt(word(e.field(name)), e.cell) }
func (e *emitter) byGeo(name string) pack { return e.vectorsAt(word(e.field(name)), e.ring) }

func (e *emitter) vectorsAt(base, index reg.Register) pack {
	out := make(pack, e.count)
	for i := range out {
		out[i] = operand.Mem{Base: base, Index: index, Scale: 8, Disp: 8 * e.lanes * (e.first + i)}
	}
	return out
}

// advance moves an address on by a field's number of values.
func (e *emitter) advance(address reg.Register, field string) {
	asm.LEAQ(operand.Mem{Base: address, Index: word(e.field(field)), Scale: 8}, address)
}

// eachPeriod runs body with the address of a period's cells in one slice, and its value in another.
func (e *emitter) eachPeriod(cells, byPeriod string, body func(row reg.Register, value operand.Mem)) {
	row, values, period := word(e.field(cells)), word(e.field(byPeriod)), zero()
	e.first, e.count = 0, 1
	e.until(period, 1, e.field("periods"), func() {
		body(row, operand.Mem{Base: values, Index: period, Scale: 8})
		e.advance(row, "geos")
	})
}

// eachGeoVector runs body over a period's geos. The last vector may run on into the next period.
func (e *emitter) eachGeoVector(body func(geo reg.Register)) {
	geo := zero()
	e.until(geo, e.lanes, e.field("geos"), func() { body(geo) })
}
