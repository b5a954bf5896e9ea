package media

import "math"

// goKernels run on any processor, and are the twins that the assembly is tested against.
var goKernels = kernelSet{
	name: "go", slowness: 7, exp: expGo,
	convolve: convolveGo, convolveTwice: convolveTwiceGo, saturate: saturateGo, odds: oddsGo, combine: combineGo,
	geoSums: geoSumsGo, periodSums: periodSumsGo, spread: spreadGo,
	forwardLinear: forwardLinearGo, forwardHyperbolic: forwardHyperbolicGo, forwardPower: forwardPowerGo,
	backwardLinear: backwardLinearGo, backwardHyperbolic: backwardHyperbolicGo, backwardPower: backwardPowerGo,
	backwardSaturate: backwardSaturateGo, forwardRecursive: forwardRecursiveGo, backwardRecursive: backwardRecursiveGo,
}

type vector = [block]float64

// Slicing to a constant length leaves the compiler fewer bounds to check.
func blockAt(values []float64, at int) *vector       { return (*vector)(values[at : at+block]) }
func lineAt(values []float64, at int) *[line]float64 { return (*[line]float64)(values[at : at+line]) }

// blocks yields the first cell of each block, and its place in the rings.
func (p *pass) blocks(yield func(cell, ring int) bool) {
	for cell, ring := 0, 0; cell < p.cells && yield(cell, ring); cell += block {
		if ring += block; ring >= p.ringPeriod {
			ring -= p.ringPeriod
		}
	}
}

// sumTaps sets sum to the taps' weighted sum over a block, a line at a time so that the sums stay in registers.
func (p *pass) sumTaps(sum *vector, cell int) {
	taps := p.taps
	for i := 0; i < block; i += line {
		var s0, s1, s2, s3, s4, s5, s6, s7 float64
		for j := range taps {
			x, w := lineAt(taps[j].from, cell+i), taps[j].weight
			s0, s1, s2, s3 = s0+w*x[0], s1+w*x[1], s2+w*x[2], s3+w*x[3]
			s4, s5, s6, s7 = s4+w*x[4], s5+w*x[5], s6+w*x[6], s7+w*x[7]
		}
		out := lineAt(sum[:], i)
		out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7] = s0, s1, s2, s3, s4, s5, s6, s7
	}
}

// addProducts is unrolled by hand, as the compiler unrolls nothing.
func addProducts(sums, a, b *vector) {
	for i := 0; i < block-3; i += 4 {
		sums[i] += a[i] * b[i]
		sums[i+1] += a[i+1] * b[i+1]
		sums[i+2] += a[i+2] * b[i+2]
		sums[i+3] += a[i+3] * b[i+3]
	}
}

// addWeighted adds weight·values over a block to the sums by geo.
func (p *pass) addWeighted(values *vector, cell, ring int) {
	addProducts(blockAt(p.sums, ring), blockAt(p.weight, cell), values)
}

// gradientByH joins the gradient through the cells, in, with that through the weighted sums.
func (p *pass) gradientByH(dH *vector, cell, ring int) {
	coef, dSum := blockAt(p.factors, ring), blockAt(p.factors, p.ringSize+ring)
	dCell, weight := blockAt(p.in, cell), blockAt(p.weight, cell)
	for i := range dH {
		dH[i] = coef[i]*dCell[i] + dSum[i]*weight[i]
	}
}

// convolveGo sets out to the taps' sum.
func convolveGo(p *pass) {
	for cell := range p.blocks {
		p.sumTaps(blockAt(p.out, cell), cell)
	}
}

// convolveTwiceGo also sets secondOut to their sum under secondWeights, and spoils the taps.
func convolveTwiceGo(p *pass) {
	convolveGo(p)
	for i, weight := range p.secondWeights {
		p.taps[i].weight = weight
	}
	p.out, p.secondOut = p.secondOut, p.out
	convolveGo(p)
	p.out, p.secondOut = p.secondOut, p.out
}

// saturateGo sets hill to the curve at logs, and out to in·hill.
func saturateGo(p *pass) {
	for cell := range p.blocks {
		h, in, out := blockAt(p.hill, cell), blockAt(p.in, cell), blockAt(p.out, cell)
		hillBlock(h, blockAt(p.logs, cell), p.logEC, p.slope)
		for i := range out {
			out[i] = in[i] * h[i]
		}
	}
}

// oddsGo sets out to (A/ec)^slope, A being the taps' sum.
func oddsGo(p *pass) {
	var stock vector
	for cell := range p.blocks {
		out := blockAt(p.out, cell)
		p.sumTaps(&stock, cell)
		log2Block(out, &stock, p.logEC)
		for i, logRatio := range out {
			if out[i] = 0; stock[i] != 0 {
				out[i] = math.Exp(min(p.slope*math.Ln2*logRatio, largestLogOdds))
			}
		}
	}
}

// combineGo sets out to weight·(offset + Σ factor·tap), and sums it and its square by geo. The first ring of factors
// is the offset, and each tap has the next.
func combineGo(p *pass) {
	for cell, ring := range p.blocks {
		total := blockAt(p.out, cell)
		p.sumColumns(total, cell, ring)
		if cell >= p.weightFrom {
			for i, weight := range blockAt(p.weight, cell) {
				total[i] *= weight
			}
		}
		if p.wantSums > 0 {
			sums := blockAt(p.sums, ring)
			for i := range sums {
				sums[i] += total[i]
			}
		}
		if p.wantSquares > 0 {
			addProducts(blockAt(p.squares, ring), total, total)
		}
	}
}

// sumColumns is sumTaps with an offset, and with weights by geo.
func (p *pass) sumColumns(sum *vector, cell, ring int) {
	taps, factors, ringSize := p.taps, p.factors, p.ringSize
	for i := 0; i < block; i += line {
		at := ring + i
		w := lineAt(factors, at)
		s0, s1, s2, s3, s4, s5, s6, s7 := w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7]
		for j := range taps {
			at += ringSize
			x, w := lineAt(taps[j].from, cell+i), lineAt(factors, at)
			s0, s1, s2, s3 = s0+w[0]*x[0], s1+w[1]*x[1], s2+w[2]*x[2], s3+w[3]*x[3]
			s4, s5, s6, s7 = s4+w[4]*x[4], s5+w[5]*x[5], s6+w[6]*x[6], s7+w[7]*x[7]
		}
		out := lineAt(sum[:], i)
		out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7] = s0, s1, s2, s3, s4, s5, s6, s7
	}
}

// geoSumsGo sums weight·in by geo.
func geoSumsGo(p *pass) {
	for cell, ring := range p.blocks {
		p.addWeighted(blockAt(p.in, cell), cell, ring)
	}
}

// periodSumsGo sets out to each period's sum of in, weighted by geo.
func periodSumsGo(p *pass) {
	weight := p.weight[:p.geos]
	for t := range p.periods {
		var sum float64
		for g, value := range p.in[t*len(weight):][:len(weight)] {
			sum += weight[g] * value
		}
		p.out[t] = sum
	}
}

// spreadGo repeats each period's value of in over the geos of out.
func spreadGo(p *pass) {
	for t, value := range p.in {
		fill(p.out[t*p.geos:][:p.geos], value)
	}
}

// forwardLinearGo sets out to the taps' sum. Like every forward kernel, it sums weight·out by geo.
func forwardLinearGo(p *pass) {
	for cell, ring := range p.blocks {
		h := blockAt(p.out, cell)
		p.sumTaps(h, cell)
		p.addWeighted(h, cell, ring)
	}
}

// forwardHyperbolicGo sets out to A/(A + ec), A being the taps' sum.
func forwardHyperbolicGo(p *pass) {
	for cell, ring := range p.blocks {
		h, ec := blockAt(p.out, cell), p.ec
		p.sumTaps(h, cell)
		for i := range h {
			h[i] /= h[i] + ec
		}
		p.addWeighted(h, cell, ring)
	}
}

// forwardPowerGo sets stock to the taps' sum A, logs to log₂(A/ec) and out to the Hill curve, which is 0 at 0.
func forwardPowerGo(p *pass) {
	for cell, ring := range p.blocks {
		h, stock, logRatio := blockAt(p.out, cell), blockAt(p.stock, cell), blockAt(p.logs, cell)
		p.sumTaps(stock, cell)
		log2Block(logRatio, stock, p.logEC)
		hillBlock(h, logRatio, 0, p.slope)
		for i := range h {
			if stock[i] == 0 {
				h[i] = 0
			}
		}
		p.addWeighted(h, cell, ring)
	}
}

// backwardLinearGo sets out to the gradient by h. Like the next two, it has taps that sum to ∂A/∂α.
func backwardLinearGo(p *pass) {
	var dAlpha vector
	p.dRate = 0
	for cell, ring := range p.blocks {
		dH, dRate := blockAt(p.out, cell), 0.0
		p.sumTaps(&dAlpha, cell)
		p.gradientByH(dH, cell, ring)
		for i := range dH {
			dRate += dH[i] * dAlpha[i]
		}
		p.dRate += dRate
	}
}

// backwardHyperbolicGo uses ∂h/∂A = (1 − h)²/ec and ∂h/∂logit = h·(1 − h), leaving the division to its caller.
func backwardHyperbolicGo(p *pass) {
	var dAlpha, dH vector
	p.dRate, p.dLogit = 0, 0
	for cell, ring := range p.blocks {
		var dRate, dLogit float64
		p.sumTaps(&dAlpha, cell)
		p.gradientByH(&dH, cell, ring)
		for i, h := range blockAt(p.hill, cell) {
			damped := dH[i] * (1 - h)
			dRate += damped * (1 - h) * dAlpha[i]
			dLogit += damped * h
		}
		p.dRate, p.dLogit = p.dRate+dRate, p.dLogit+dLogit
	}
}

// backwardPowerGo goes through the logit of h, which is slope·log(A/ec).
func backwardPowerGo(p *pass) {
	var dAlpha, dH vector
	p.dRate, p.dLogit, p.dSlope = 0, 0, 0
	for cell, ring := range p.blocks {
		p.sumTaps(&dAlpha, cell)
		p.gradientByH(&dH, cell, ring)
		stock, logRatio := blockAt(p.stock, cell), blockAt(p.logs, cell)
		dRate, dLogit, dSlope := p.dRate, p.dLogit, p.dSlope
		for i, h := range blockAt(p.hill, cell) {
			gradient := dH[i] * h * (1 - h)
			dRate += gradient / (stock[i] + tiny) * dAlpha[i]
			dLogit += gradient
			dSlope += gradient * logRatio[i]
		}
		p.dRate, p.dLogit, p.dSlope = dRate, dLogit, dSlope
	}
}

// backwardSaturateGo runs saturateGo backwards: in is what that put out, and the taps sum to the gradient by it.
func backwardSaturateGo(p *pass) {
	var dSaturated vector
	p.dLogit, p.dSlope = 0, 0
	for cell := range p.blocks {
		p.sumTaps(&dSaturated, cell)
		saturated, logs := blockAt(p.in, cell), blockAt(p.logs, cell)
		dLogit, dSlope, logEC := p.dLogit, p.dSlope, p.logEC
		for i, h := range blockAt(p.hill, cell) {
			gradient := dSaturated[i] * saturated[i] * (1 - h)
			dLogit += gradient
			dSlope += gradient * (logs[i] - logEC)
		}
		p.dLogit, p.dSlope = dLogit, dSlope
	}
}

func expGo(values []float64) {
	for i, x := range values {
		values[i] = math.Exp(x)
	}
}
