package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// recursive emits the kernels that follow a strip of geos, one or more vectors wide, through time. See ../recursion.go.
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
	e.cell, e.count = asm.GP64(), e.abreast
	return recursive{e, e.broadcast(e.recursionField("alpha")), e.inRegisters(e.constant(floor))}
}

// eachStrip runs body on each strip. The last overlaps the one before it, which is harmless because
// results are stored, not added.
func (r recursive) eachStrip(body func(geo reg.Register)) {
	next, width := zero(), r.count*r.lanes
	r.until(next, width, r.field("geos"), func() {
		geo := word(r.field("geos"))
		asm.SUBQ(operand.U8(width), geo)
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

// media is the current vectors of one of the recursion's slices.
func (r recursive) media(name string) pack { return r.vectorsAt(word(r.recursionField(name)), r.cell) }

// fetchAhead asks for the cache lines of a later strip. The processor cannot guess them, as a strip steps over whole periods.
func fetchAhead(strips ...pack) {
	const twoLines = 128
	for _, strip := range strips {
		asm.PREFETCHT1(strip[0].(operand.Mem).Offset(twoLines))
	}
}

// unmarked is media without the mark of a dark cell.
func (r recursive) unmarked(media pack) pack { return r.apply(asm.VMAXPD, r.floor, media) }

// decay sets state to α·state + inflow.
func (r recursive) decay(state, inflow pack) {
	for i := range state {
		asm.VFMADD213PD(inflow[i], r.alpha[0], state[i])
	}
}

func (r recursive) advanceStock(stock, inflow pack) {
	r.decay(stock, inflow)
	for _, vector := range stock {
		asm.VMAXPD(vector, r.floor[0], vector)
	}
}

func (r recursive) storeRows(geo reg.Register, rows ...pack) {
	out := word(r.field("out"))
	for _, row := range rows {
		r.store(r.vectorsAt(out, geo), row)
		r.advance(out, "geos")
	}
}

func forwardRecursive(e *emitter) {
	r := newRecursive(e, 0)
	ec, lastPower := r.broadcast(r.field("ec")), r.negated("lastPower")
	entering, leaving, hill, weights := r.media("entering"), r.media("leaving"), r.cells("hill"), r.cells("weight")
	r.eachStrip(func(geo reg.Register) {
		stock, sum := r.zeros(r.count), r.zeros(r.count)
		r.down(geo, r.recursionField("lags"), func() { r.advanceStock(stock, r.media("early")) })
		r.down(geo, r.field("periods"), func() {
			fetchAhead(entering, hill)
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
		zeros := func() pack { return r.zeros(r.count) }
		stock, slope, rows := zeros(), zeros(), []pack{zeros(), zeros(), zeros(), zeros(), zeros()}
		r.down(geo, r.recursionField("lags"), func() {
			r.decay(slope, stock)
			r.advanceStock(stock, r.media("early"))
		})
		r.down(geo, r.field("periods"), func() {
			fetchAhead(entering, hill)
			left := r.unmarked(leaving)
			r.decay(slope, r.addProduct(r.copyOf(stock, r.count), lastSlope, left))
			r.advanceStock(stock, r.addProduct(r.inRegisters(entering), lastPower, left))

			h, dCell, weight := r.inRegisters(hill), r.inRegisters(in), r.inRegisters(weights)
			r.addProduct(rows[0], dCell, h)
			headroom := r.sub(one, h)
			logit := r.mul(h, headroom)
			r.addProduct(rows[1], dCell, logit)
			r.addProduct(rows[2], weight, logit)
			rate := r.mul(r.mul(headroom, headroom), slope)
			r.addProduct(rows[3], dCell, rate)
			r.addProduct(rows[4], weight, rate)
		})
		r.storeRows(geo, rows...)
	})
}
