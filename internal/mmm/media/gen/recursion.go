package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// leastGeos is the fewest that the recursion is used for.
const leastGeos = 8

// recursive emits the kernels that follow a strip of geos, one or more vectors wide, through time. See ../recursion.go.
type recursive struct {
	*emitter
	alpha, floor pack
	// places holds the current cell of each run of the strip's vectors. A run is no wider than leastGeos.
	places []reg.GPVirtual
	// next is the geo at which the strip is meant to start.
	next reg.GPVirtual
}

func (e *emitter) recursionField(name string) operand.Mem {
	return member("pass_recursion+recursion_"+name, e.pass)
}

func (r recursive) negated(name string) pack {
	return r.sub(r.zeros(1), r.broadcast(r.recursionField(name)))
}

// newRecursive returns an emitter whose stock never falls below floor.
func newRecursive(e *emitter, floor float64) recursive {
	e.count = min(e.abreast, leastGeos/e.lanes)
	return recursive{emitter: e, alpha: e.broadcast(e.recursionField("alpha")), floor: e.inRegisters(e.constant(floor))}
}

// eachStrip runs body on each strip: as wide as the set allows, and then on any single run that is left.
func (r recursive) eachStrip(body func(strip recursive)) {
	r.next = zero()
	width := r.count * r.lanes
	for runs := r.abreast / r.count; runs > 0; runs-- {
		r.places = nil
		for range runs {
			r.places = append(r.places, asm.GP64())
		}
		// The strip's last run must start at a geo.
		limit, skip := word(r.field("geos")), r.newLabel("skip")
		asm.SUBQ(operand.U8((runs-1)*width), limit)
		asm.CMPQ(r.next, limit)
		asm.JAE(operand.LabelRef(skip))
		r.until(r.next, runs*width, limit, func() { body(r) })
		asm.Label(skip)
	}
}

// rewind goes to the strip's first period. The last run overlaps the one before it, which is harmless because results are
// stored, not added.
func (r recursive) rewind() {
	width := r.count * r.lanes
	for i, place := range r.places {
		wanted := asm.GP64()
		asm.LEAQ(operand.Mem{Base: r.next, Disp: i * width}, wanted)
		asm.MOVQ(r.field("geos"), place)
		asm.SUBQ(operand.U8(width), place)
		asm.CMPQ(wanted, place)
		asm.CMOVQCS(wanted, place)
	}
}

// empty is zeros for the whole strip.
func (r recursive) empty() pack { return r.zeros(len(r.places) * r.count) }

// down runs body on a strip's cells in each of a number of periods.
func (r recursive) down(periods operand.Mem, body func()) {
	geos := word(r.field("geos"))
	r.rewind()
	r.until(zero(), 1, periods, func() {
		body()
		for _, place := range r.places {
			asm.ADDQ(geos, place)
		}
	})
}

// strip is the strip's current vectors of the slice at an address.
func (r recursive) strip(base reg.Register) (vectors pack) {
	for _, place := range r.places {
		vectors = append(vectors, r.vectorsAt(base, place)...)
	}
	return vectors
}

// media is the strip in one of the recursion's slices, and cells that in one of the pass's.
func (r recursive) media(name string) pack { return r.strip(word(r.recursionField(name))) }
func (r recursive) cells(name string) pack { return r.strip(word(r.field(name))) }

// shift readies the weights' address for the next period.
func (r recursive) shift(weights reg.Register) { r.advance(weights, "recursion+recursion_weightShift") }

// fetchAhead asks for the cache lines of a later strip. The processor cannot guess them, as a strip steps over whole periods.
func (r recursive) fetchAhead(strips ...pack) {
	const twoLines = 128
	for _, strip := range strips {
		for i := 0; i < len(strip); i += r.count {
			asm.PREFETCHT1(strip[i].(operand.Mem).Offset(twoLines))
		}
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

func (r recursive) storeRows(rows ...pack) {
	r.rewind()
	out := word(r.field("out"))
	for _, row := range rows {
		r.store(r.strip(out), row)
		r.advance(out, "geos")
	}
}

func forwardRecursive(e *emitter) {
	r := newRecursive(e, 0)
	ec, lastPower := r.broadcast(r.field("ec")), r.negated("lastPower")
	r.eachStrip(func(r recursive) {
		entering, leaving, hill, weights := r.media("entering"), r.media("leaving"), r.cells("hill"), word(r.field("weight"))
		stock, sum := r.empty(), r.empty()
		r.down(r.recursionField("lags"), func() { r.advanceStock(stock, r.media("early")) })
		r.down(r.field("periods"), func() {
			r.fetchAhead(entering, hill)
			r.advanceStock(stock, r.addProduct(r.inRegisters(entering), lastPower, r.unmarked(leaving)))
			h := r.div(stock, r.add(stock, ec))
			r.store(hill, h)
			r.addProduct(sum, h, r.strip(weights))
			r.shift(weights)
		})
		r.storeRows(sum)
	})
}

func backwardRecursive(e *emitter) {
	// A floor above 0 keeps the slope from fading into subnormal numbers, which some processors take slowly.
	r := newRecursive(e, 1e-100)
	lastPower, lastSlope := r.negated("lastPower"), r.negated("lastSlope")
	one := r.inRegisters(r.constant(1))
	r.eachStrip(func(r recursive) {
		entering, leaving, hill, weights := r.media("entering"), r.media("leaving"), r.cells("hill"), word(r.field("weight"))
		in := r.cells("in")
		stock, slope, rows := r.empty(), r.empty(), []pack{r.empty(), r.empty(), r.empty(), r.empty(), r.empty()}
		r.down(r.recursionField("lags"), func() {
			r.decay(slope, stock)
			r.advanceStock(stock, r.media("early"))
		})
		r.down(r.field("periods"), func() {
			r.fetchAhead(entering, hill)
			left := r.unmarked(leaving)
			r.decay(slope, r.addProduct(r.copyOf(stock, len(stock)), lastSlope, left))
			r.advanceStock(stock, r.addProduct(r.inRegisters(entering), lastPower, left))

			h, dCell, weight := r.inRegisters(hill), r.inRegisters(in), r.inRegisters(r.strip(weights))
			r.shift(weights)
			r.addProduct(rows[0], dCell, h)
			headroom := r.sub(one, h)
			logit := r.mul(h, headroom)
			r.addProduct(rows[1], dCell, logit)
			r.addProduct(rows[2], weight, logit)
			rate := r.mul(r.mul(headroom, headroom), slope)
			r.addProduct(rows[3], dCell, rate)
			r.addProduct(rows[4], weight, rate)
		})
		r.storeRows(rows...)
	})
}
