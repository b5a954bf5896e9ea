package baseline

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/num"
	"reachmix/internal/num/dist"
)

// LocalScales are the parameters of a Local drift, in its order.
func LocalScales(days int) []Scale {
	persistence := dist.Uniform(0.5, 0.98)
	if days < daysPerWeek {
		persistence = dist.Uniform(0.9, 0.997)
	}
	return []Scale{{Name: "geo_drift_ratio", Prior: dist.HalfNormal(1)}, {Name: "geo_drift_persistence", Prior: persistence, Share: true}}
}

// Local lets each geo's noise hold an autoregression of its own, of ratio times its σ, and integrates it out. It acts
// only on how the geos differ from their mean, since the time effect has that. This is exact if all geos have the same
// periods held out; otherwise it is off by a share of about 1/G. A Local serves one goroutine.
type Local struct {
	panel Panel
	// runs are the neighbouring geos that train in the same periods.
	runs []run
	// By cell: the residual less its period's mean, and the drift's mean given those.
	apart, drift []float64
	// By period: the precision of the mean.
	precision []float64
	// By geo: Σ_t apart·drift, and scratch space.
	products, squares, cross []float64
	precisions, ones         []float64
}

type run struct {
	first, end int
	trains     []float64
	chain
}

// NewLocal returns the drift of two or more geos.
func NewLocal(panel Panel) *Local {
	geos, times := panel.Geos, len(panel.Times)
	l := &Local{
		panel: panel, apart: make([]float64, geos*times), drift: make([]float64, geos*times),
		precision: make([]float64, times), ones: slices.Repeat([]float64{1}, geos),
		products: make([]float64, geos), squares: make([]float64, geos), cross: make([]float64, geos),
	}
	for g := range geos {
		trains := make([]float64, times)
		for t := range trains {
			if panel.trains(t*geos + g) {
				trains[t] = 1
			}
		}
		if g == 0 || !slices.Equal(trains, l.runs[len(l.runs)-1].trains) {
			l.runs = append(l.runs, run{first: g, trains: trains, chain: newChain(times)})
		}
		l.runs[len(l.runs)-1].end = g + 1
	}
	return l
}

// share is how many independent series a run's differences from the mean amount to.
func (l *Local) share(r *run) float64 {
	return float64(r.end-r.first) * (1 - 1/float64(l.panel.Geos))
}

// Evaluate returns what the drift adds to the log likelihood of white noise. residuals is 0 in held-out cells, and
// precisions is 1/σ² by geo.
func (l *Local) Evaluate(residuals, precisions, scales []float64) (total float64) {
	geos := l.panel.Geos
	l.precisions = precisions
	clear(l.precision)
	for i := range l.runs {
		r := &l.runs[i]
		floats.AddScaled(l.precision, floats.Sum(precisions[r.first:r.end]), r.trains)
		total += l.share(r) * r.factor(newAutoregression(scales[0], scales[1]), r.trains)
	}
	for t, precision := range l.precision {
		row := residuals[t*geos:][:geos]
		floats.AddScaledTo(l.apart[t*geos:][:geos], row, -num.Dot(precisions, row)/max(precision, leastScale*leastScale), l.ones)
	}
	for i := range l.runs {
		r := &l.runs[i]
		r.smooth(l.drift[r.first:], l.apart[r.first:], r.trains, r.end-r.first, geos)
	}
	l.mask(l.apart)
	num.ColumnDots(l.products, l.apart, l.drift)
	return (total + floats.Dot(l.products, precisions)) / 2
}

func (l *Local) mask(cells []float64) {
	for cell, heldOut := range l.panel.HeldOut {
		if heldOut {
			cells[cell] = 0
		}
	}
}

// Gradient sets dScales and dPrecisions, by geo, and takes the drift off the residuals: precision times what is left
// is then the gradient by each cell's prediction.
func (l *Local) Gradient(residuals, dPrecisions, dScales []float64) {
	geos, last := l.panel.Geos, len(l.drift)-l.panel.Geos
	num.ColumnDots(l.squares, l.drift, l.drift)
	num.ColumnDots(l.cross, l.drift[:last], l.drift[geos:])
	clear(dScales)
	for i := range l.runs {
		r := &l.runs[i]
		m, share := r.spread(), l.share(r)
		m.squares, m.cross, m.ends = share*m.squares, share*m.cross, share*m.ends
		for g := r.first; g < r.end; g++ {
			m.squares += l.precisions[g] * l.squares[g]
			m.cross += l.precisions[g] * l.cross[g]
			m.ends += l.precisions[g] * (l.drift[g]*l.drift[g] + l.drift[last+g]*l.drift[last+g])
		}
		dRatio, dRho := r.gradient(m, share, len(r.trains))
		dScales[0], dScales[1] = dScales[0]+dRatio, dScales[1]+dRho
	}
	floats.ScaleTo(dPrecisions, 0.5, l.products)
	l.mask(l.drift)
	floats.Sub(residuals, l.drift)
	if len(l.runs) == 1 {
		return // the drift has a mean of 0, as what it smooths has
	}
	for t, precision := range l.precision {
		common := num.Dot(l.precisions, l.drift[t*geos:]) / max(precision, leastScale*leastScale)
		floats.AddConst(common, residuals[t*geos:][:geos])
		floats.AddScaled(dPrecisions, -common, l.apart[t*geos:][:geos])
	}
	l.mask(residuals)
}

// Continue adds to the cells of future periods a draw of the drift, given the last Evaluate.
func (l *Local) Continue(future, sigmas []float64, random *rand.Rand) {
	geos := l.panel.Geos
	path, drift := make([]float64, len(future)/geos), make([]float64, len(future))
	for i := range l.runs {
		r := &l.runs[i]
		last := len(r.gains) - 1
		for g := r.first; g < r.end; g++ {
			r.draw(path, l.drift[last*geos+g]/sigmas[g]+math.Sqrt(r.gains[last])*random.NormFloat64(), random)
			for t, value := range path {
				drift[t*geos+g] = sigmas[g] * value
			}
		}
	}
	for row := range slices.Chunk(drift, geos) {
		floats.AddConst(-floats.Dot(row, l.precisions)/floats.Sum(l.precisions), row)
	}
	floats.Add(future, drift)
}
