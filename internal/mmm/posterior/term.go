package posterior

import (
	"gonum.org/v1/gonum/floats"

	"reachmix/internal/mmm"
	"reachmix/internal/num"
)

// termState takes one term between its coordinates and its parameters.
type termState struct {
	*termLayout
	rows []int
	// links and dPrior, the slope of the prior, are by free scalar.
	links   []linked
	dPrior  []float64
	centred centred
	// stretch times the spread is what the centring sees.
	stretch  float64
	dX       []float64
	exposure []float64
	// wholeExposure is that before any contrast, and fitted the coefficients with their biases.
	wholeExposure []float64
	fitted        []float64
	// fittedTotal is F of a split, and dPool the slope of a pooled target's prior.
	fittedTotal, dPool float64
	// changes are the priors of θ. normals are its coordinates, and changeSlopes its derivatives by those.
	changes               []mmm.ChangePrior
	normals, changeSlopes []float64
}

func newTermState(p *problem, term int) termState {
	l, geos := &p.terms[term], p.model.G
	return termState{
		termLayout: l, rows: p.rows, links: make([]linked, len(l.scalars)), dPrior: make([]float64, len(l.scalars)),
		centred: centred{x: make([]float64, geos), k: make([]float64, geos)}, dX: make([]float64, geos), exposure: make([]float64, geos),
		wholeExposure: make([]float64, geos), fitted: make([]float64, geos), changes: p.model.Changes,
		normals: make([]float64, len(p.model.Changes)), changeSlopes: make([]float64, len(p.model.Changes)),
	}
}

// apply sets the free scalars, the deviations and θ, and adds the log Jacobian and the priors of the last two.
func (t *termState) apply(p *mmm.TermParams, x []float64, logDensity *num.LogSum) {
	for i := range t.scalars {
		if s := &t.scalars[i]; i != t.level {
			*p.Scalar(s.role) = t.links[i].apply(&s.link, x[s.at], logDensity)
		}
	}
	if t.total != none {
		p.Allowance -= p.Target * t.toShare
	}
	for k := 0; t.change != none && k < len(t.changes); k++ {
		t.normals[k] = x[t.change+k]
		p.Change[k], t.changeSlopes[k] = t.changes[k].At(t.normals[k])
		logDensity.Add(-t.normals[k] * t.normals[k] / 2)
	}
	if t.dev != none {
		for g, row := range t.rows {
			t.centred.x[g] = x[row+t.dev]
		}
		t.centred.apply(p.Dev, &t.centring, t.stretchedSpread(p), logDensity)
	}
	if t.causal != none {
		t.split(p, logDensity)
	}
	if t.level != none {
		s := &t.scalars[t.level]
		p.Level = t.links[t.level].apply(&s.link, x[s.at]+t.shift(p), logDensity)
	}
}

func (t *termState) stretchedSpread(p *mmm.TermParams) float64 {
	if t.stretch = 1; t.stretched {
		t.stretch = p.Target
	}
	return p.Spread * t.stretch
}

// shift is what the tilt adds to the level's coordinate.
func (t *termState) shift(p *mmm.TermParams) float64 {
	if t.tilt == nil {
		return 0
	}
	return p.Spread * floats.Dot(t.tilt, p.Dev)
}

func (t *termState) addPriors(p *mmm.TermParams, logDensity *num.LogSum) {
	for i := range t.scalars {
		switch s := &t.scalars[i]; {
		case s.role == mmm.Allowance && t.confounding != nil:
			var log float64
			log, t.dPrior[i] = t.confounding.LogDensitySlope(p.Allowance)
			logDensity.Add(log)
		case s.role != mmm.Target || !t.pooled:
			t.dPrior[i] = addPrior(logDensity, s.prior, *p.Scalar(s.role))
		}
	}
}

func (t *termState) backPriors(dp *mmm.TermParams) {
	dp.Target += t.dPool
	for i := range t.scalars {
		*dp.Scalar(t.scalars[i].role) += t.dPrior[i]
	}
}

// back fills in the gradient by the term's coordinates. It leaves in dp the whole gradient by each free scalar, and
// by the deviations all but their own prior's.
func (t *termState) back(grad []float64, p, dp *mmm.TermParams) {
	if t.causal != none {
		t.backSplit(dp)
	}
	if t.tilt != nil {
		dShift := t.links[t.level].back(dp.Level)
		floats.AddScaled(dp.Dev, dShift*p.Spread, t.tilt)
		dp.Spread += dShift * floats.Dot(t.tilt, p.Dev)
	}
	if t.dev != none {
		dStretched := t.centred.back(t.dX, dp.Dev, p.Dev)
		for g, row := range t.rows {
			grad[row+t.dev] = t.dX[g]
		}
		dp.Spread += dStretched * t.stretch
		if t.stretched {
			dp.Target += dStretched * p.Spread
		}
	}
	if t.total != none {
		dp.Target -= dp.Allowance * t.toShare
	}
	for k := 0; t.change != none && k < len(t.changes); k++ {
		grad[t.change+k] = dp.Change[k]*t.changeSlopes[k] - t.normals[k]
	}
	for i := range t.scalars {
		s := &t.scalars[i]
		grad[s.at] = t.links[i].back(*dp.Scalar(s.role))
	}
}

// invert sets the term's coordinates to those of p, which it spoils.
func (t *termState) invert(x []float64, p *mmm.TermParams) {
	if t.causal != none {
		t.join(p)
	}
	if t.dev != none {
		t.centred.invert(p.Dev, &t.centring, t.stretchedSpread(p))
		for g, row := range t.rows {
			x[row+t.dev] = t.centred.x[g]
		}
	}
	if t.total != none {
		p.Allowance += p.Target * t.toShare
	}
	for k := 0; t.change != none && k < len(t.changes); k++ {
		x[t.change+k] = t.changes[k].Normal(p.Change[k])
	}
	for i := range t.scalars {
		s := &t.scalars[i]
		if x[s.at] = s.link.inverse(*p.Scalar(s.role)); i == t.level {
			x[s.at] -= t.shift(p)
		}
	}
}
