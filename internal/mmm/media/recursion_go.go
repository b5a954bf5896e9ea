package media

// lane is a geo's recursion and sums. The Go kernels walk the cells in order, so that no step waits on the one before
// and memory is read ahead.
type lane struct {
	stock, slope float64
	sums         [recursionRows]float64
}

// startLanes runs the recursion over the lag periods.
func (r *recursion) startLanes() []lane {
	for g := range r.lanes {
		var stock, slope float64
		for cell := g; cell < r.lags*len(r.lanes); cell += len(r.lanes) {
			stock, slope = positive(r.alpha*stock+r.early[cell]), r.alpha*slope+stock
		}
		r.lanes[g] = lane{stock: stock, slope: slope}
	}
	return r.lanes
}

// forwardRecursiveGo sets hill to h, and out to each geo's sum of weight·h.
func forwardRecursiveGo(p *pass) {
	r := &p.recursion
	lanes, alpha, lastPower, ec := r.startLanes(), r.alpha, r.lastPower, p.ec
	geos := len(lanes)
	for row := 0; row < len(p.hill); row += geos {
		entering, leaving, hill, weight := r.entering[row:][:geos], r.unmarked[row:][:geos], p.hill[row:][:geos], p.weight[row:][:geos]
		for g := range lanes {
			l := &lanes[g]
			stock := positive(alpha*l.stock + (entering[g] - lastPower*leaving[g]))
			h := stock / (stock + ec)
			l.stock, hill[g] = stock, h
			l.sums[0] += weight[g] * h
		}
	}
	for g := range lanes {
		p.out[g] = lanes[g].sums[0]
	}
}

// backwardRecursiveGo fills the recursionRows of out, in being the gradient by cell. It does not cut the stock at 0:
// h comes from the forward pass, and the rounding error that stays is lost in a gradient.
func backwardRecursiveGo(p *pass) {
	r := &p.recursion
	lanes, alpha, lastPower, lastSlope := r.startLanes(), r.alpha, r.lastPower, r.lastSlope
	geos, window := len(lanes), len(r.leaving)-len(r.entering)
	for row := 0; row < len(p.hill); row += geos {
		entering, leaving := r.unmarked[window+row:][:geos], r.unmarked[row:][:geos]
		hill, dCell, weight := p.hill[row:][:geos], p.in[row:][:geos], p.weight[row:][:geos]
		for g := range lanes {
			l, left, h := &lanes[g], leaving[g], hill[g]
			slope := alpha*l.slope + (l.stock - lastSlope*left)
			l.stock, l.slope = alpha*l.stock+(entering[g]-lastPower*left), slope
			e, w, logit, rate := dCell[g], weight[g], h*(1-h), (1-h)*(1-h)*slope
			l.sums[0] += e * h
			l.sums[cellLogitRow] += e * logit
			l.sums[sumLogitRow] += w * logit
			l.sums[cellRateRow] += e * rate
			l.sums[sumRateRow] += w * rate
		}
	}
	for g := range lanes {
		for row, sum := range lanes[g].sums {
			p.out[row*geos+g] = sum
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
