package media

import "math"

// goKernels run on any processor, and are the twins that the assembly is tested against.
var goKernels = kernelSet{
	name: "go", slowness: 10, exp: expGo,
	convolve: convolveGo, saturate: saturateGo, odds: oddsGo, combine: combineGo,
	geoSums: geoSumsGo, periodSums: periodSumsGo, spread: spreadGo,
	forwardLinear: forwardLinearGo, forwardHyperbolic: forwardHyperbolicGo, forwardPower: forwardPowerGo,
	backwardLinear: backwardLinearGo, backwardHyperbolic: backwardHyperbolicGo, backwardPower: backwardPowerGo,
	backwardSaturate: backwardSaturateGo, forwardRecursive: forwardRecursiveGo, backwardRecursive: backwardRecursiveGo,
}

type vector = [block]float64

func blockAt(values []float64, at int) *vector { return (*vector)(values[at:]) }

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
	for i := 0; i < block; i += line {
		var s0, s1, s2, s3, s4, s5, s6, s7 float64
		for j := range p.taps {
			x, w := (*[line]float64)(p.taps[j].from[cell+i:]), p.taps[j].weight
			s0, s1, s2, s3 = s0+w*x[0], s1+w*x[1], s2+w*x[2], s3+w*x[3]
			s4, s5, s6, s7 = s4+w*x[4], s5+w*x[5], s6+w*x[6], s7+w*x[7]
		}
		out := (*[line]float64)(sum[i:])
		out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7] = s0, s1, s2, s3, s4, s5, s6, s7
	}
}

func addProducts(sums, a, b *vector) {
	for i := range sums {
		sums[i] += a[i] * b[i]
	}
}

// addWeighted adds weight·values over a block to the sums by geo.
func (p *pass) addWeighted(values *vector, cell, ring int) {
	addProducts(blockAt(p.sums, ring), blockAt(p.weight, cell), values)
}

// gradientByH joins the gradient through the cells, in, with that through the weighted sums.
func (p *pass) gradientByH(byH *vector, cell, ring int) {
	coef, bySum := blockAt(p.factors, ring), blockAt(p.factors, p.ringSize+ring)
	byCell, weight := blockAt(p.in, cell), blockAt(p.weight, cell)
	for i := range byH {
		byH[i] = coef[i]*byCell[i] + bySum[i]*weight[i]
	}
}

// hillOf is the Hill curve at log₂(x/ec).
func hillOf(logRatio, slope float64) float64 { return 1 / (1 + math.Exp(-math.Ln2*slope*logRatio)) }

// convolveGo sets out to the taps' sum.
func convolveGo(p *pass) {
	for cell := range p.blocks {
		p.sumTaps(blockAt(p.out, cell), cell)
	}
}

// saturateGo sets hill to the curve at logs, and out to in·hill.
func saturateGo(p *pass) {
	for i, carried := range p.in {
		p.hill[i] = hillOf(p.logs[i]-p.logEC, p.slope)
		p.out[i] = carried * p.hill[i]
	}
}

// oddsGo sets out to (A/ec)^slope, A being the taps' sum.
func oddsGo(p *pass) {
	convolveGo(p)
	for i, stock := range p.out {
		if stock != 0 {
			p.out[i] = math.Exp(min(p.slope*(math.Log(max(stock, tiny))-math.Ln2*p.logEC), largestLogOdds))
		}
	}
}

// combineGo sets out to weight·(offset + Σ factor·tap), and sums it and its square by geo. The first ring of factors
// is the offset, and each tap has the next.
func combineGo(p *pass) {
	for cell, ring := range p.blocks {
		total := *blockAt(p.factors, ring)
		for j := range p.taps {
			addProducts(&total, blockAt(p.factors, (j+1)*p.ringSize+ring), blockAt(p.taps[j].from, cell))
		}
		if cell >= p.weightFrom {
			for i, weight := range blockAt(p.weight, cell) {
				total[i] *= weight
			}
		}
		*blockAt(p.out, cell) = total
		if p.wantSums > 0 {
			sums := blockAt(p.sums, ring)
			for i := range sums {
				sums[i] += total[i]
			}
		}
		if p.wantSquares > 0 {
			addProducts(blockAt(p.squares, ring), &total, &total)
		}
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
	for t := range p.periods {
		var sum float64
		for g, value := range p.in[t*p.geos:][:p.geos] {
			sum += p.weight[g] * value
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
		for i := range h {
			h[i], logRatio[i] = 0, 0
			if stock[i] != 0 {
				logRatio[i] = math.Log(max(stock[i], tiny))/math.Ln2 - p.logEC
				h[i] = hillOf(logRatio[i], p.slope)
			}
		}
		p.addWeighted(h, cell, ring)
	}
}

// backwardLinearGo sets out to the gradient by h. Like the next two, it has taps that sum to ∂A/∂α.
func backwardLinearGo(p *pass) {
	var byAlpha vector
	p.byRate = 0
	for cell, ring := range p.blocks {
		byH, byRate := blockAt(p.out, cell), 0.0
		p.sumTaps(&byAlpha, cell)
		p.gradientByH(byH, cell, ring)
		for i := range byH {
			byRate += byH[i] * byAlpha[i]
		}
		p.byRate += byRate
	}
}

// backwardHyperbolicGo uses ∂h/∂A = (1 − h)²/ec and ∂h/∂logit = h·(1 − h), leaving the division to its caller.
func backwardHyperbolicGo(p *pass) {
	var byAlpha, byH vector
	p.byRate, p.byLogit = 0, 0
	for cell, ring := range p.blocks {
		var byRate, byLogit float64
		p.sumTaps(&byAlpha, cell)
		p.gradientByH(&byH, cell, ring)
		for i, h := range blockAt(p.hill, cell) {
			damped := byH[i] * (1 - h)
			byRate += damped * (1 - h) * byAlpha[i]
			byLogit += damped * h
		}
		p.byRate, p.byLogit = p.byRate+byRate, p.byLogit+byLogit
	}
}

// backwardPowerGo goes through the logit of h, which is slope·log(A/ec).
func backwardPowerGo(p *pass) {
	var byAlpha, byH vector
	p.byRate, p.byLogit, p.bySlope = 0, 0, 0
	for cell, ring := range p.blocks {
		p.sumTaps(&byAlpha, cell)
		p.gradientByH(&byH, cell, ring)
		stock, logRatio := blockAt(p.stock, cell), blockAt(p.logs, cell)
		for i, h := range blockAt(p.hill, cell) {
			byLogit := byH[i] * h * (1 - h)
			p.byRate += byLogit / max(stock[i], tiny) * byAlpha[i]
			p.byLogit += byLogit
			p.bySlope += byLogit * logRatio[i]
		}
	}
}

// backwardSaturateGo runs saturateGo backwards: in is what that put out, and the taps sum to the gradient by it.
func backwardSaturateGo(p *pass) {
	var bySaturated vector
	p.byLogit, p.bySlope = 0, 0
	for cell := range p.blocks {
		p.sumTaps(&bySaturated, cell)
		saturated, logs := blockAt(p.in, cell), blockAt(p.logs, cell)
		for i, h := range blockAt(p.hill, cell) {
			byLogit := bySaturated[i] * saturated[i] * (1 - h)
			p.byLogit += byLogit
			p.bySlope += byLogit * (logs[i] - p.logEC)
		}
	}
}

func expGo(values []float64) {
	for i, x := range values {
		values[i] = math.Exp(x)
	}
}

// forwardRecursiveGo sets hill to h, and out to each geo's sum of weight·h.
func forwardRecursiveGo(p *pass) {
	r := &p.recursion
	for g := range p.geos {
		var stock, sum float64
		for cell := g; cell < r.lags*p.geos; cell += p.geos {
			stock = positive(r.alpha*stock + r.early[cell])
		}
		for cell := g; cell < len(p.hill); cell += p.geos {
			stock = positive(r.alpha*stock + (r.entering[cell] - r.lastPower*positive(r.leaving[cell])))
			h := stock / (stock + p.ec)
			p.hill[cell] = h
			sum += p.weight[cell] * h
		}
		p.out[g] = sum
	}
}

// backwardRecursiveGo fills the recursionRows of out, in being the gradient by cell.
func backwardRecursiveGo(p *pass) {
	r := &p.recursion
	for g := range p.geos {
		var stock, slope, coef, cellLogit, sumLogit, cellRate, sumRate float64
		for cell := g; cell < r.lags*p.geos; cell += p.geos {
			stock, slope = positive(r.alpha*stock+r.early[cell]), r.alpha*slope+stock
		}
		for cell := g; cell < len(p.hill); cell += p.geos {
			left := positive(r.leaving[cell])
			slope = r.alpha*slope + (stock - r.lastSlope*left)
			stock = positive(r.alpha*stock + (r.entering[cell] - r.lastPower*left))
			h, byCell, weight := p.hill[cell], p.in[cell], p.weight[cell]
			logit, rate := h*(1-h), (1-h)*(1-h)*slope
			coef += byCell * h
			cellLogit, sumLogit = cellLogit+byCell*logit, sumLogit+weight*logit
			cellRate, sumRate = cellRate+byCell*rate, sumRate+weight*rate
		}
		for row, sum := range [recursionRows]float64{coef, cellLogit, sumLogit, cellRate, sumRate} {
			p.out[row*p.geos+g] = sum
		}
	}
}

// positive is max(x, 0) without the care for signed zeros that makes max slow.
func positive(x float64) float64 {
	if x < 0 {
		return 0
	}
	return x
}
