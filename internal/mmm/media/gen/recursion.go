package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// recursive emits the kernels that follow a vector of geos through time. See ../recursion.go.
type recursive struct {
	*emitter
	alpha, floor pack
}

func (e *emitter) recursionField(name string) operand.Mem {
	return member("pass_recursion+recursion_"+name, e.pass)
}

func (r recursive) negated(name string) pack {
	return r.sub(r.zeros(1), r.broadcast(r.recursionField(name)))
}

// newRecursive returns an emitter whose stock never falls below floor.
func newRecursive(e *emitter, floor float64) recursive {
	e.cell, e.count = asm.GP64(), 1
	return recursive{e, e.broadcast(e.recursionField("alpha")), e.inRegisters(e.constant(floor))}
}

// eachStrip runs body on each vector of geos. The last overlaps the one before it, which is harmless because
// results are stored, not added.
func (r recursive) eachStrip(body func(geo reg.Register)) {
	next := zero()
	r.until(next, r.lanes, r.field("geos"), func() {
		geo := word(r.field("geos"))
		asm.SUBQ(operand.U8(r.lanes), geo)
		asm.CMPQ(next, geo)
		asm.CMOVQCS(next, geo)
		body(geo)
	})
}

// down runs body on a strip's cell in each of a number of periods.
func (r recursive) down(geo reg.Register, periods operand.Mem, body func()) {
	geos := word(r.field("geos"))
	asm.MOVQ(geo, r.cell)
	r.until(zero(), 1, word(periods), func() {
		body()
		asm.ADDQ(geos, r.cell)
	})
}

// media is the current vector of one of the recursion's slices.
func (r recursive) media(name string) pack { return r.vectorsAt(word(r.recursionField(name)), r.cell) }

// unmarked is media without the mark of a dark cell.
func (r recursive) unmarked(media pack) pack { return r.apply(asm.VMAXPD, r.floor, media) }

// decay sets state to α·state + inflow.
func (r recursive) decay(state, inflow pack) { asm.VFMADD213PD(inflow[0], r.alpha[0], state[0]) }

func (r recursive) advanceStock(stock, inflow pack) {
	r.decay(stock, inflow)
	asm.VMAXPD(stock[0], r.floor[0], stock[0])
}

func (r recursive) storeRows(geo reg.Register, rows pack) {
	out := word(r.field("out"))
	for i := range rows {
		r.store(r.vectorsAt(out, geo), rows[i:i+1])
		r.advance(out, "geos")
	}
}

func forwardRecursive(e *emitter) {
	r := newRecursive(e, 0)
	ec, lastPower := r.broadcast(r.field("ec")), r.negated("lastPower")
	entering, leaving, hill, weights := r.media("entering"), r.media("leaving"), r.cells("hill"), r.cells("weight")
	r.eachStrip(func(geo reg.Register) {
		stock, sum := r.zeros(1), r.zeros(1)
		r.down(geo, r.recursionField("lags"), func() { r.advanceStock(stock, r.media("early")) })
		r.down(geo, r.field("periods"), func() {
			r.advanceStock(stock, r.addProduct(r.inRegisters(entering), lastPower, r.unmarked(leaving)))
			h := r.div(stock, r.add(stock, ec))
			r.store(hill, h)
			r.addProduct(sum, h, weights)
		})
		r.storeRows(geo, sum)
	})
}

func backwardRecursive(e *emitter) {
	// A floor above 0 keeps the slope from fading into subnormal numbers, which some processors take slowly.
	r := newRecursive(e, 1e-100)
	lastPower, lastSlope := r.negated("lastPower"), r.negated("lastSlope")
	entering, leaving, hill, weights := r.media("entering"), r.media("leaving"), r.cells("hill"), r.cells("weight")
	in, one := r.cells("in"), r.inRegisters(r.constant(1))
	r.eachStrip(func(geo reg.Register) {
		stock, slope, rows := r.zeros(1), r.zeros(1), r.zeros(5)
		r.down(geo, r.recursionField("lags"), func() {
			r.decay(slope, stock)
			r.advanceStock(stock, r.media("early"))
		})
		r.down(geo, r.field("periods"), func() {
			left := r.unmarked(leaving)
			r.decay(slope, r.addProduct(r.copyOf(stock, 1), lastSlope, left))
			r.advanceStock(stock, r.addProduct(r.inRegisters(entering), lastPower, left))

			h, dCell, weight := r.inRegisters(hill), r.inRegisters(in), r.inRegisters(weights)
			r.addProduct(rows[:1], dCell, h)
			headroom := r.sub(one, h)
			r.addProduct(rows[1:3], pack{dCell[0], weight[0]}, r.mul(h, headroom))
			r.addProduct(rows[3:], pack{dCell[0], weight[0]}, r.mul(r.mul(headroom, headroom), slope))
		})
		r.storeRows(geo, rows)
	})
}
