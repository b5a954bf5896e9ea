package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These are package media's constants of the same names.
const (
	tiny           = 1e-300
	largestLogOdds = 600
)

// kernels lists the kernels that take a pass. Each does what its Go twin does.
var kernels = []struct {
	name string
	emit func(*emitter)
}{
	{"convolve", convolve}, {"convolveTwice", convolveTwice}, {"saturate", saturate}, {"odds", odds}, {"combine", combine},
	{"geoSums", geoSums}, {"periodSums", periodSums}, {"spread", spread},
	{"forwardLinear", forwardLinear}, {"forwardHyperbolic", forwardHyperbolic}, {"forwardPower", forwardPower},
	{"backwardLinear", backwardLinear}, {"backwardHyperbolic", backwardHyperbolic}, {"backwardPower", backwardPower},
	{"backwardSaturate", backwardSaturate}, {"forwardRecursive", forwardRecursive}, {"backwardRecursive", backwardRecursive},
}

// addByGeo adds a·b to a ring.
func (e *emitter) addByGeo(ring string, a, b pack) {
	sums := e.byGeo(ring)
	e.store(sums, e.addProduct(e.inRegisters(sums), a, b))
}

// putH ends a forward kernel.
func (e *emitter) putH(h pack) {
	e.store(e.cells("out"), h)
	e.addByGeo("sums", h, e.cells("weight"))
}

func (e *emitter) gradientByH() pack {
	factors := word(e.field("factors"))
	dH := e.mul(e.vectorsAt(factors, e.ring), e.cells("in"))
	e.advance(factors, "ringSize")
	return e.addProduct(dH, e.vectorsAt(factors, e.ring), e.cells("weight"))
}

func (e *emitter) negatedSlope() pack { return e.sub(e.zeros(1), e.broadcast(e.field("slope"))) }

// present is 1, or 0 where the stock is.
func (e *emitter) present(stock pack) pack { return e.atMost(e.mul(stock, e.constant(1/tiny)), 1) }

func convolve(e *emitter) {
	e.eachSum(func(sum pack) { e.store(e.cells("out"), sum) })
}

func convolveTwice(e *emitter) {
	e.eachStep(func() {
		sum, second, weights := e.zeros(stepVectors), e.zeros(stepVectors), word(e.field("secondWeights"))
		e.eachTap(func(tap reg.Register, values pack) {
			values = e.inRegisters(values)
			e.addProduct(sum, e.broadcast(member("tap_weight", tap)), values)
			e.addProduct(second, e.broadcast(operand.Mem{Base: weights}), values)
			asm.ADDQ(operand.U8(8), weights)
		})
		e.store(e.cells("out"), sum)
		e.store(e.cells("secondOut"), second)
	})
}

func saturate(e *emitter) {
	logEC, slope := e.broadcast(e.field("logEC")), e.negatedSlope()
	e.eachStep(func() {
		e.inParts(e.cells("logs"), func(logs pack) {
			h := e.hill(e.mul(e.sub(logs, logEC), slope))
			e.store(e.cells("hill"), h)
			e.store(e.cells("out"), e.mul(h, e.cells("in")))
		})
	})
}

func odds(e *emitter) {
	logEC, slope := e.broadcast(e.field("logEC")), e.broadcast(e.field("slope"))
	e.eachSum(func(stock pack) {
		out := e.cells("out")
		e.store(out, stock)
		exponent := e.mul(e.mul(e.sub(e.log2(e.atLeast(stock, tiny)), logEC), slope), e.constant(math.Ln2))
		e.store(out, e.mul(e.exp(e.atMost(exponent, largestLogOdds)), e.present(out)))
	})
}

func combine(e *emitter) {
	e.eachStep(func() {
		factors := word(e.field("factors"))
		total := e.inRegisters(e.vectorsAt(factors, e.ring))
		e.eachTap(func(_ reg.Register, values pack) {
			e.advance(factors, "ringSize")
			e.addProduct(total, values, e.vectorsAt(factors, e.ring))
		})
		e.ifAtLeast(e.cell, e.field("weightFrom"), func() {
			for i, weight := range e.cells("weight") {
				asm.VMULPD(weight, total[i], total[i])
			}
		})
		e.store(e.cells("out"), total)
		e.ifAtLeast(e.field("wantSums"), operand.U8(1), func() {
			sums := e.byGeo("sums")
			e.store(sums, e.add(total, sums))
		})
		e.ifAtLeast(e.field("wantSquares"), operand.U8(1), func() { e.addByGeo("squares", total, total) })
	})
}

func geoSums(e *emitter) {
	e.eachStep(func() { e.addByGeo("sums", e.cells("in"), e.cells("weight")) })
}

func periodSums(e *emitter) {
	weight := word(e.field("weight"))
	e.eachPeriod("in", "out", func(row reg.Register, out operand.Mem) {
		sum := e.zeros(1)
		e.eachGeoVector(func(geo reg.Register) { e.addProduct(sum, e.vectorsAt(weight, geo), e.vectorsAt(row, geo)) })
		e.storeTotal(out, sum)
	})
}

func spread(e *emitter) {
	e.eachPeriod("out", "in", func(row reg.Register, in operand.Mem) {
		value := e.broadcast(in)
		e.eachGeoVector(func(geo reg.Register) { e.store(e.vectorsAt(row, geo), value) })
	})
}

func forwardLinear(e *emitter) { e.eachSum(e.putH) }

func forwardHyperbolic(e *emitter) {
	ec := e.broadcast(e.field("ec"))
	e.eachSum(func(stock pack) { e.putH(e.div(stock, e.add(stock, ec))) })
}

func forwardPower(e *emitter) {
	logEC, slope := e.broadcast(e.field("logEC")), e.negatedSlope()
	e.eachSum(func(stock pack) {
		stored := e.cells("stock")
		e.store(stored, stock)
		logRatio := e.sub(e.log2(e.atLeast(stock, tiny)), logEC)
		e.store(e.cells("logs"), logRatio)
		h := e.hill(e.mul(logRatio, slope))
		e.putH(e.mul(h, e.present(stored)))
	})
}

func backwardLinear(e *emitter) {
	dRate := e.zeros(1)
	e.eachSum(func(dAlpha pack) {
		dH := e.gradientByH()
		e.store(e.cells("out"), dH)
		e.addProduct(dRate, dH, dAlpha)
	})
	e.storeTotal(e.field("dRate"), dRate)
}

func backwardHyperbolic(e *emitter) {
	dRate, dLogit := e.zeros(1), e.zeros(1)
	e.eachSum(func(dAlpha pack) {
		dH, h := e.gradientByH(), e.inRegisters(e.cells("hill"))
		headroom := e.sub(e.constant(1), h)
		damped := e.mul(dH, headroom)
		e.addProduct(dLogit, damped, h)
		e.addProduct(dRate, e.mul(damped, headroom), dAlpha)
	})
	e.storeTotal(e.field("dRate"), dRate)
	e.storeTotal(e.field("dLogit"), dLogit)
}

func backwardPower(e *emitter) {
	dRate, dLogit, dSlope := e.zeros(1), e.zeros(1), e.zeros(1)
	e.eachSum(func(dAlpha pack) {
		dH, h := e.gradientByH(), e.inRegisters(e.cells("hill"))
		gradient := e.mul(e.mul(dH, h), e.sub(e.constant(1), h))
		e.addProduct(dLogit, gradient, e.constant(1))
		e.addProduct(dSlope, gradient, e.cells("logs"))
		e.addProduct(dRate, e.div(gradient, e.atLeast(e.cells("stock"), tiny)), dAlpha)
	})
	e.storeTotal(e.field("dRate"), dRate)
	e.storeTotal(e.field("dLogit"), dLogit)
	e.storeTotal(e.field("dSlope"), dSlope)
}

func backwardSaturate(e *emitter) {
	dLogit, dSlope, logEC := e.zeros(1), e.zeros(1), e.broadcast(e.field("logEC"))
	e.eachSum(func(dSaturated pack) {
		gradient := e.mul(e.mul(dSaturated, e.cells("in")), e.sub(e.constant(1), e.cells("hill")))
		e.addProduct(dLogit, gradient, e.constant(1))
		e.addProduct(dSlope, gradient, e.sub(e.cells("logs"), logEC))
	})
	e.storeTotal(e.field("dLogit"), dLogit)
	e.storeTotal(e.field("dSlope"), dSlope)
}

// exp takes a slice, not a pass, of at least one whole vector and no part of one.
func exp(e *emitter) {
	values, length := asm.Load(asm.Param("values").Base(), asm.GP64()), asm.Load(asm.Param("values").Len(), asm.GP64())
	index := zero()
	e.count = 1
	e.until(index, e.lanes, length, func() {
		x := e.vectorsAt(values, index)
		e.store(x, e.exp(x))
	})
}
