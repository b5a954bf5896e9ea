package posterior

import (
	"gonum.org/v1/gonum/floats"

	"reachmix/internal/mmm"
)

// termState takes one term between its coordinates and its parameters.
type termState struct {
	*termLayout
	rows []int
	// links and byPrior, the slope of the prior, are by free scalar.
	links   []linked
	byPrior []float64
	centred centred
	// The centring sees the spread times stretch, which is the target before any tilt, or 1.
	stretch, stretchSlope float64
	tilted                float64 // tilt·dev
	byX                   []float64
	exposure              []float64
}

func newTermState(p *problem, term int) termState {
	l, geos := &p.terms[term], p.model.G
	return termState{
		termLayout: l, rows: p.rows[:geos], links: make([]linked, len(l.scalars)), byPrior: make([]float64, len(l.scalars)),
		centred: centred{x: make([]float64, geos), k: make([]float64, geos)}, byX: make([]float64, geos), exposure: make([]float64, geos),
	}
}

// apply sets the free scalars and the deviations, and adds the log Jacobian and the deviations' prior.
func (t *termState) apply(p *mmm.TermParams, x []float64, logDensity *logSum) {
	for i := range t.scalars {
		if s := &t.scalars[i]; i != t.size {
			*p.Scalar(s.role) = t.links[i].apply(&s.link, x[s.at], logDensity)
		}
	}
	shift := 0.0
	if t.dev != none {
		for g, row := range t.rows {
			t.centred.x[g] = x[row+t.dev]
		}
		t.setStretch(x)
		t.centred.apply(p.Dev, &t.centring, p.Spread*t.stretch, logDensity)
		t.tilted = floats.Dot(t.tilt, p.Dev)
		shift = p.Spread*t.tilted - t.tiltMean
	}
	if t.size != none {
		s := &t.scalars[t.size]
		*p.Scalar(s.role) = t.links[t.size].apply(&s.link, x[s.at]+shift, logDensity)
	}
}

func (t *termState) setStretch(x []float64) {
	t.stretch = 1
	if t.stretched {
		s := &t.scalars[t.size]
		t.stretch, t.stretchSlope, _ = s.link.at(x[s.at])
	}
}

func (t *termState) addPriors(p *mmm.TermParams, logDensity *logSum) {
	for i := range t.scalars {
		s := &t.scalars[i]
		t.byPrior[i] = logDensity.prior(s.prior, *p.Scalar(s.role))
	}
}

func (t *termState) backPriors(by *mmm.TermParams) {
	for i := range t.scalars {
		*by.Scalar(t.scalars[i].role) += t.byPrior[i]
	}
}

// back fills in the gradient by the term's coordinates. It leaves in by.Dev all but the share of dev's own prior.
func (t *termState) back(grad []float64, p, by *mmm.TermParams) {
	bySize := 0.0
	if t.size != none {
		s := &t.scalars[t.size]
		bySize = t.links[t.size].back(*by.Scalar(s.role))
		grad[s.at] = bySize
	}
	if t.dev != none {
		floats.AddScaled(by.Dev, bySize*p.Spread, t.tilt)
		byStretched := t.centred.back(t.byX, by.Dev, p.Dev)
		for g, row := range t.rows {
			grad[row+t.dev] = t.byX[g]
		}
		by.Spread += bySize*t.tilted + byStretched*t.stretch
		if t.stretched {
			grad[t.scalars[t.size].at] += byStretched * p.Spread * t.stretchSlope
		}
	}
	for i := range t.scalars {
		if s := &t.scalars[i]; i != t.size {
			grad[s.at] = t.links[i].back(*by.Scalar(s.role))
		}
	}
}

// invert sets the term's coordinates to those of p.
func (t *termState) invert(x []float64, p *mmm.TermParams) {
	for i := range t.scalars {
		s := &t.scalars[i]
		x[s.at] = s.link.inverse(*p.Scalar(s.role))
	}
	if t.dev == none {
		return
	}
	if t.size != none {
		x[t.scalars[t.size].at] -= p.Spread*floats.Dot(t.tilt, p.Dev) - t.tiltMean
	}
	t.setStretch(x)
	t.centred.invert(p.Dev, &t.centring, p.Spread*t.stretch)
	for g, row := range t.rows {
		x[row+t.dev] = t.centred.x[g]
	}
}
