package media

import (
	"math"
	"slices"
)

const (
	// largestLogOdds caps the odds (A/ec)^slope, so that they stay finite.
	largestLogOdds = 600
	// largestLogShift is how far a multiplier may move the odds before that cap could show.
	largestLogShift = 500
)

// Responses sets sums[i·G + g] to geo g's Σ_t weight·h at multipliers[i] times the impressions or reach, from as
// few adstocks as the transform allows. It leaves H alone, but Backward needs a Forward after it.
func (t *Transform) Responses(shape Shape, weight Cells, multipliers, sums []float64) {
	if len(multipliers) == 0 {
		return
	}
	t.startResponses(shape, weight)
	ec, slope := t.shape.EC, t.shape.Slope
	extreme := func(k float64) bool { return k != 0 && math.Abs(slope*math.Log(k)) > largestLogShift }
	switch {
	case t.series.Proportional():
		t.tapMedia(ec)
		t.saturate(t.spare, ec, sums)
		// The first sums are scaled last, as the others are read from them.
		for i, k := range slices.Backward(multipliers) {
			for g, sum := range sums[:t.w.grid.G] {
				sums[i*t.w.grid.G+g] = k * sum
			}
		}
	case t.form == saturatedFirst:
		t.eachMultiplier(multipliers, sums, func(k float64) float64 {
			t.tapMedia(divided(ec, k))
			return 0
		})
	case t.form == power && !slices.ContainsFunc(multipliers, extreme):
		// With odds = (A/ec)^slope, h is odds/(odds + k^−slope): one power a cell serves every multiplier.
		t.w.pass.logEC, t.w.pass.slope = math.Log2(ec), slope
		t.tapUnscaled(t.w.kernels.odds)
		t.form = hyperbolic
		t.eachMultiplier(multipliers, sums, func(k float64) float64 { return math.Exp(-slope * math.Log(k)) })
	default:
		t.tapUnscaled(t.w.kernels.convolve)
		t.eachMultiplier(multipliers, sums, func(k float64) float64 { return divided(ec, k) })
	}
}

// AddedResponses is Responses for what the media add to those of base: a transform in the same workspace, with the
// same spec and window, whose media are in other cells. Multipliers must leave the media finite.
func (t *Transform) AddedResponses(base *Transform, shape Shape, weight Cells, multipliers, sums []float64) {
	if t.series.spec.Linear || t.series.logs != nil {
		// Nothing saturates after the adstock, so the two simply add up.
		t.Responses(shape, weight, multipliers, sums)
		return
	}
	p, without := &t.w.pass, t.w.geoRow[:t.w.grid.G]
	base.startResponses(shape, weight)
	base.tapUnscaled(t.w.kernels.convolve)
	base.saturate(base.spare, base.shape.EC, without)
	carried := p.taps[0]

	t.startResponses(shape, weight)
	t.tapUnscaled(t.w.kernels.convolve)
	p.taps = append(p.taps, carried)
	t.eachMultiplier(multipliers, sums, func(k float64) float64 {
		p.taps[0].weight = k
		return t.shape.EC
	})
	for i, k := range multipliers {
		for g := 0; k != 0 && g < len(without); g++ {
			sums[i*len(without)+g] -= without[g]
		}
	}
}

func (t *Transform) startResponses(shape Shape, weight Cells) {
	t.prepare(shape, weight)
	t.adstock.setWeights(shape)
	t.allocate(&t.spare)
}

// tapUnscaled runs a kernel on the adstock's taps, and makes what it puts out the only tap.
func (t *Transform) tapUnscaled(kernel func(*pass)) {
	p := &t.w.pass
	t.tapMedia(t.shape.EC)
	p.out = t.allocate(&t.unscaled)
	kernel(p)
	p.taps = append(p.taps[:0], tap{from: p.out, weight: 1})
}

// eachMultiplier fills the sums. setUp readies the taps for a multiplier above 0, and returns the ec for their sum.
func (t *Transform) eachMultiplier(multipliers, sums []float64, setUp func(k float64) (ec float64)) {
	geos := t.w.grid.G
	for i, k := range multipliers {
		if byGeo := sums[i*geos:][:geos]; k == 0 {
			clear(byGeo)
		} else {
			t.saturate(t.spare, setUp(k), byGeo)
		}
	}
}

// divided is the ec under which x saturates as k·x does under ec.
func divided(ec, k float64) float64 { return min(max(ec/k, tiny), 1/tiny) }
