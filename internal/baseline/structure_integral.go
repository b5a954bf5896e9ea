package baseline

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/num"
)

// structureIntegral integrates out a structure. Each period is seen once, as the mean of its cells, with precision W.
// The shock widens that to w = h·W, where h = 1/(1 + shock²·W). The drift is then a chain, whose smoothing of the
// columns X is B. What is left, R = X − B, gives β the precision A = XᵀwR + its prior's.
type structureIntegral struct {
	*structure
	cells [][]float64
	chain chain

	// Tables have a row for each period, padded to whole tiles both ways. width is the length of a row.
	width                   int
	x, smoothed, left, work []float64
	// weighted is w·X over unit. Without geos only unit ever changes, and gram is XᵀwX over it.
	weighted, gram []float64
	unit           float64
	// factor is A and then its Cholesky factor L. root is L⁻ᵀ, so that β's covariance is root·rootᵀ.
	factor, root []float64

	scales, priorSDs, dPriorVariance []float64
	shock                            float64
	precision, weights, kept         []float64 // W, w and h by period
	sums, spare, zeros, whitenedBeta []float64
	// peak is b's mean without the cut, mean that with it, and toward the covariance times the constraint's direction.
	peak, mean, toward, towardMu []float64
	ofMean                       moments
	cut, priorCut                edge
}

func (s *structure) NewIntegral(cells [][]float64, cut *Constraint) Integral {
	p, times := len(s.columns), len(s.periods)
	width := (p + num.TileColumns - 1) / num.TileColumns * num.TileColumns
	table := func() []float64 { return make([]float64, (times+num.TileRows-1)/num.TileRows*num.TileRows*width) }
	byPeriod, likeB := func() []float64 { return make([]float64, times) }, func() []float64 { return make([]float64, Size(s.blocks)) }
	n := &structureIntegral{
		structure: s, cells: cells, chain: newChain(times), width: width, x: table(), smoothed: table(), left: table(), work: table(),
		weighted: table(), gram: make([]float64, width*width), dPriorVariance: make([]float64, s.scaleCount),
		factor: make([]float64, width*width), root: make([]float64, width*width), priorSDs: make([]float64, p), whitenedBeta: make([]float64, p),
		precision: byPeriod(), weights: byPeriod(), kept: byPeriod(), sums: byPeriod(), spare: byPeriod(), zeros: byPeriod(), towardMu: byPeriod(),
		peak: likeB(), mean: likeB(), toward: likeB(),
	}
	for i, value := range s.rows {
		n.x[i%times*width+i/times] = value
	}
	n.cut.Constraint = cut
	n.weighColumns(cells[0])
	n.weightedTimes(n.gram, n.x)
	return n
}

func (n *structureIntegral) weighColumns(weights []float64) {
	num.Recur(n.weighted, n.x, weights, n.zeros, n.width, n.width)
}

// weightedTimes sets the lower triangle of dst to weightedᵀ·table.
func (n *structureIntegral) weightedTimes(dst, table []float64) {
	for i := 0; i < n.width; i += num.TileRows {
		for j := 0; j < i+num.TileRows; j += num.TileColumns {
			num.MultiplyTile(dst[i*n.width+j:], num.Matrix{Values: n.weighted[i:], RowStep: 1, ColumnStep: n.width}, table[j:], len(n.periods), n.width)
		}
	}
}

func (n *structureIntegral) Evaluate(mu []float64, given *Evidence) float64 {
	n.scales, n.shock = given.Scales, n.shockSD(given.Scales)
	logDet := n.weigh(given.Precisions)
	logDet += n.chain.factor(driftOf(n.scales), n.weights)
	total := (logDet + n.factorColumns()) / 2
	n.solve(n.peak, mu, given.Sums)
	if copy(n.mean, n.peak); n.cut.Constraint != nil {
		total += n.applyCut(mu, given.Low)
	}
	beta, drift, shock := n.split(n.mean)
	n.ofMean = moments{}
	n.ofMean.add(1, drift, 1)
	energy := n.chain.energy(n.ofMean)
	for j, value := range beta {
		energy += value * value / (n.priorSDs[j] * n.priorSDs[j])
	}
	if n.shocks {
		energy += num.Dot(shock, shock) / (n.shock * n.shock)
	}
	return total - energy/2
}

// weigh sets W, w and h, and returns Σ ln h.
func (n *structureIntegral) weigh(precisions []float64) float64 {
	floats.ScaleTo(n.precision, precisions[0], n.cells[0])
	for i, cells := range n.cells[1:] {
		floats.AddScaled(n.precision, precisions[i+1], cells)
	}
	if !n.shocks {
		n.weights, n.kept, n.unit = n.precision, n.chain.ones, precisions[0]
		return 0
	}
	logKept := num.NewLogSum()
	for t, precision := range n.precision {
		n.kept[t] = 1 / (1 + n.shock*n.shock*precision)
		n.weights[t] = n.kept[t] * precision
		logKept.Times(n.kept[t])
	}
	n.unit = 1
	n.weighColumns(n.weights)
	return logKept.Total()
}

// factorColumns sets B, L and root, and returns ln det of β's prior precision over A.
func (n *structureIntegral) factorColumns() float64 {
	p, width := len(n.columns), n.width
	n.chain.smooth(n.smoothed, n.x, n.weights, width, width)
	if n.shocks {
		n.weightedTimes(n.factor, floats.SubTo(n.left, n.x, n.smoothed))
	} else {
		n.weightedTimes(n.factor, n.smoothed)
		floats.SubTo(n.factor, n.gram, n.factor)
	}
	determinant := num.NewLogSum()
	for i := range p {
		n.priorSDs[i] = n.columns[i].priorSD(n.scales)
		row, prior := n.factor[i*width:][:i+1], 1/(n.priorSDs[i]*n.priorSDs[i])
		pivot := n.unit*row[i] + prior
		for j := range i {
			value, above := n.unit*row[j], n.factor[j*width:][:j]
			for k, entry := range above {
				value -= entry * row[k]
			}
			value *= n.root[j*width+j]
			row[j], pivot = value, pivot-value*value
		}
		// Rounding can take a column that the others all but repeat under what its prior alone gives.
		pivot = max(pivot, prior)
		determinant.Times(prior / pivot)
		inverse := 1 / math.Sqrt(pivot)
		for j := range i {
			value, ofJ := 0.0, n.root[j*width+j:j*width+i]
			for k, entry := range row[j:i] {
				value -= entry * ofJ[k]
			}
			n.root[j*width+i] = value * inverse
		}
		n.root[i*width+i] = inverse
	}
	return determinant.Total()
}

// solve sets b to the covariance times Xᵀ·sums, over all of b's columns, and mu to X·b.
func (n *structureIntegral) solve(b, mu, sums []float64) {
	times := len(n.periods)
	beta, drift, shock := n.split(b)
	seen := sums
	if n.shocks {
		seen = floats.MulTo(n.sums, sums, n.kept)
	}
	// Rᵀ·seen is Xᵀ·(seen − w·its smoothing).
	n.chain.smooth(drift, seen, nil, 1, 1)
	num.AddGapProducts(n.spare, seen, n.zeros, drift, n.weights)
	clear(n.whitenedBeta)
	for j := range beta {
		moment, row := num.Dot(n.spare, n.rows[j*times:]), n.root[j*n.width:][:len(beta)]
		for k := j; k < len(row); k++ {
			n.whitenedBeta[k] += moment * row[k]
		}
	}
	n.fromWhitened(beta, mu, drift)
	floats.Add(mu, drift)
	for t := range shock {
		shock[t] = n.shock * n.shock * (seen[t] - n.weights[t]*mu[t])
		mu[t] += shock[t]
	}
}

// fromWhitened sets beta to root·whitenedBeta and explained to X·beta, and takes B·beta off the drift.
func (n *structureIntegral) fromWhitened(beta, explained, drift []float64) {
	for j := range beta {
		sum, row := 0.0, n.root[j*n.width:][:len(beta)]
		for k := j; k < len(row); k++ {
			sum += row[k] * n.whitenedBeta[k]
		}
		beta[j] = sum
	}
	num.CombineRows(explained, beta, n.rows)
	n.chain.smooth(n.spare, explained, n.weights, 1, 1)
	floats.Sub(drift, n.spare)
}

// applyCut moves the mean, and returns the cut's part of the log integral.
func (n *structureIntegral) applyCut(mu []float64, low float64) float64 {
	// farAway is the distance, in sds, at which a cut changes no digit.
	const farAway = 9
	cut := &n.cut
	_, byPeriod, _ := n.split(cut.Direction)
	n.priorCut.set(low, 0, n.priorVariance(cut.Direction, n.scales, n.dPriorVariance))
	// The variance is at most what it would be were each period's μ free.
	mean, variance := num.Dot(byPeriod, mu), 0.0
	for t, weight := range byPeriod {
		variance += weight * weight / n.precision[t]
	}
	if gap := mean - low; gap > 0 && gap*gap > farAway*farAway*variance {
		if cut.mills != 0 {
			clear(n.toward) // it may not be finite, and so not vanish when multiplied by 0
			clear(n.towardMu)
		}
		cut.Low, cut.mean, cut.sd, cut.mills = low, mean, math.Sqrt(variance), 0
		return -n.priorCut.logMass()
	}
	n.solve(n.toward, n.towardMu, byPeriod)
	cut.set(low, mean, num.Dot(byPeriod, n.towardMu))
	floats.AddScaled(n.mean, cut.shift(), n.toward)
	floats.AddScaled(mu, cut.shift(), n.towardMu)
	return cut.mills*cut.mills/2 + cut.logMass() - n.priorCut.logMass()
}

// timesRoot sets work to table·root. The squares of a row then sum to its variance under β's posterior.
func (n *structureIntegral) timesRoot(table []float64) []float64 {
	for start := 0; start < len(table); start += num.TileRows * n.width {
		rows := num.Matrix{Values: table[start:], RowStep: n.width, ColumnStep: 1}
		for j := 0; j < n.width; j += num.TileColumns {
			num.MultiplyTile(n.work[start+j:], rows, n.root[j:], min(j+num.TileColumns, len(n.columns)), n.width)
		}
	}
	return n.work[:len(n.periods)*n.width]
}

// Gradient is the posterior mean of the joint density's gradient (Fisher's identity).
func (n *structureIntegral) Gradient(d *Evidence) {
	p, times := len(n.columns), len(n.periods)
	clear(d.Scales)
	narrowing := 0.0
	if n.cut.mills > 0 {
		narrowing = n.cut.narrowing()
	}
	towardBeta, towardDrift, _ := n.split(n.toward)
	drift := n.chain.spread()
	drift.add(1, n.timesRoot(n.smoothed), n.width)
	// The covariance times the precision is the identity, so the data's share of its trace is what the prior's leaves.
	dataShare := float64(times+p) - n.chain.energy(drift)
	for j, c := range n.columns {
		row, prior := n.root[j*n.width+j:][:p-j], 1/(n.priorSDs[j]*n.priorSDs[j])
		variance := floats.Dot(row, row)
		if dataShare -= prior * variance; c.scale != none {
			square := variance + n.mean[j]*n.mean[j] - narrowing*towardBeta[j]*towardBeta[j]
			d.Scales[c.scale] += (prior*square - 1) * c.sd / n.priorSDs[j]
		}
	}
	drift.squares, drift.cross, drift.ends = drift.squares+n.ofMean.squares, drift.cross+n.ofMean.cross, drift.ends+n.ofMean.ends
	if narrowing != 0 {
		drift.add(-narrowing, towardDrift, 1)
	}
	d.Scales[driftScale], d.Scales[driftPersistence] = n.chain.gradient(drift, 1, times)
	if n.shocks {
		n.gradientByPeriod(d, narrowing)
	} else {
		for t := 0; narrowing != 0 && t < times; t++ {
			dataShare -= narrowing * n.precision[t] * n.towardMu[t] * n.towardMu[t]
		}
		d.Precisions[0] = -dataShare / 2 / n.unit
	}
	if prior := &n.priorCut; n.cut.Constraint != nil {
		d.Low = prior.shift() - n.cut.shift()
		floats.AddScaled(d.Scales, prior.mills*prior.distance/(2*prior.sd*prior.sd), n.dPriorVariance)
	}
}

// gradientByPeriod is that by the shock and the precisions, with geos. It needs each period's own variance.
func (n *structureIntegral) gradientByPeriod(d *Evidence, narrowing float64) {
	_, _, shock := n.split(n.mean)
	_, _, towardShock := n.split(n.toward)
	whitened, variance := n.timesRoot(n.left), n.shock*n.shock
	excess := (num.Dot(shock, shock) - narrowing*num.Dot(towardShock, towardShock)) / variance
	for t, kept := range n.kept {
		row := whitened[t*n.width:][:n.width]
		ofRest := n.chain.variances[t] + num.Dot(row, row)
		excess += variance * n.weights[t] * (n.weights[t]*ofRest - 1)
		n.spare[t] = kept*(kept*ofRest+variance) - narrowing*n.towardMu[t]*n.towardMu[t]
	}
	d.Scales[shockScale] = excess / n.shock
	for i, cells := range n.cells {
		d.Precisions[i] = -num.Dot(cells, n.spare) / 2
	}
}

func (n *structureIntegral) Draw(b []float64, random *rand.Rand) {
	beta, drift, shock := n.split(b)
	for j := range n.whitenedBeta {
		n.whitenedBeta[j] = random.NormFloat64()
	}
	clear(drift)
	n.chain.addNoise(drift, random)
	explained := n.sums
	n.fromWhitened(beta, explained, drift)
	for t := range shock {
		shock[t] = n.shock * (math.Sqrt(n.kept[t])*random.NormFloat64() - n.shock*n.weights[t]*(explained[t]+drift[t]))
	}
	if floats.Add(b, n.peak); n.cut.mills > 0 {
		n.cut.redraw(b, n.toward, n.cut.mean, n.cut.sd, random)
	}
}

func (n *structureIntegral) Clearance() (gap, sd float64) { return n.cut.Clearance() }
