package posterior

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/mmm"
	"reachmix/internal/mmm/media"
	"reachmix/internal/num"
)

// density is the log posterior in a problem's coordinates, with one goroutine's scratch space.
type density struct {
	*problem
	evaluator *mmm.Evaluator
	// params is the draw of the last evaluation, and by the gradient by it.
	params, by *mmm.Params
	logDensity logSum

	states     []termState
	bend       bend
	timeEffect timeEffect
	// given is what the knots were given, and byGiven their part of the gradient by that.
	given, byGiven evidence

	tauLinks, sigmaLinks []linked
	// byCell holds μ, and then the gradient by each cell's sum of terms: one array fewer keeps more in the cache.
	residuals, byCell media.Cells
	columns           []media.Column
	byPeriod          []float64
	// By geo: 1/σ²; the mean residual before τ and μ; the sum and the sum of squares of the final residuals.
	precisions, means, sums, squares []float64
	byMeans, byExposure, scratch     []float64
}

func newDensity(p *problem) *density {
	m := p.model
	byGeo := func() []float64 { return make([]float64, m.G) }
	d := &density{
		problem: p, evaluator: m.NewEvaluator(), params: m.NewParams(), by: m.NewParams(),
		given:    evidence{precisions: make([]float64, m.Sigmas), sums: make([]float64, len(m.Knots.Periods))},
		byGiven:  evidence{precisions: make([]float64, m.Sigmas)},
		tauLinks: make([]linked, m.G), sigmaLinks: make([]linked, m.Sigmas),
		residuals: m.Grid.NewCells(), byCell: m.Grid.NewCells(), byPeriod: make([]float64, m.T),
		precisions: byGeo(), means: byGeo(), sums: byGeo(), squares: byGeo(), byMeans: byGeo(), byExposure: byGeo(), scratch: byGeo(),
	}
	for i := range m.Terms {
		d.states = append(d.states, newTermState(p, i))
		d.columns = append(d.columns, media.Column{Cells: d.evaluator.Column(i), ByGeo: d.params.Terms[i].Coef})
	}
	if p.grams != nil {
		d.timeEffect = newIntegratedKnots(p)
	} else {
		d.timeEffect = newSampledKnots(p)
	}
	return d
}

// LogDensity implements nuts.Target.
func (d *density) LogDensity(x, grad []float64) float64 {
	logDensity := d.forward(x)
	if num.Finite(logDensity) {
		d.backward(grad)
	}
	return logDensity
}

// forward sets params from the coordinates and returns the log density.
func (d *density) forward(x []float64) float64 {
	m, p := d.model, d.params
	logDensity := &d.logDensity
	*logDensity = newLogSum()
	for i := range d.states {
		d.states[i].apply(&p.Terms[i], x, logDensity)
	}
	d.bend.apply(&d.wall, m, p, logDensity)
	for i := range d.states {
		d.states[i].addPriors(&p.Terms[i], logDensity)
	}
	d.applySigmas(x, logDensity)
	if !num.Finite(logDensity.sum) {
		return math.Inf(-1)
	}
	d.subtractTerms()
	if d.tau != none {
		d.applyTau(x, logDensity)
	}
	d.subtractLevels(x, logDensity)
	for i, sigma := range p.Sigma {
		count, squares := d.sharing(i)
		logDensity.add(-count*math.Log(sigma) - squares*d.given.precisions[i]/2)
	}
	return logDensity.total()
}

// sharing returns the number of training cells that have a σ, and the sum of their squared residuals.
func (d *density) sharing(sigma int) (count, squares float64) {
	if d.model.Sigmas == 1 {
		return floats.Sum(d.counts), floats.Sum(d.squares)
	}
	return d.counts[sigma], d.squares[sigma]
}

func (d *density) applySigmas(x []float64, logDensity *logSum) {
	p := d.params
	for i := range d.sigmas {
		s := &d.sigmas[i]
		p.Sigma[i] = d.sigmaLinks[i].apply(&s.link, x[s.at], logDensity)
		d.by.Sigma[i] = logDensity.prior(s.prior, p.Sigma[i])
	}
	for i, sigma := range p.Sigma {
		d.given.precisions[i] = 1 / (sigma * sigma)
	}
	for g := range d.precisions {
		d.precisions[g] = d.given.precisions[min(g, len(p.Sigma)-1)]
	}
}

// subtractTerms derives the coefficients, and starts the residuals as y less every term.
func (d *density) subtractTerms() {
	m := d.model
	for i := range d.states {
		term, exposure := &d.params.Terms[i], d.states[i].exposure
		d.evaluator.Exposure(exposure, i, term)
		m.Terms[i].SetCoefficients(term, exposure)
	}
	d.evaluator.Workspace.Residual(d.residuals, m.Training, m.Y, d.columns, d.means, nil)
	for g, count := range d.counts {
		d.means[g] /= max(count, 1)
	}
}

func (d *density) applyTau(x []float64, logDensity *logSum) {
	m, tau, a := d.model, d.params.Tau, d.scratch
	for g := range a {
		if a[g] = 0; d.hasTau(g) {
			a[g] = x[d.rows[g]+d.tau]
		}
	}
	offset := d.levels.offset(a, d.means, m.BaselineGeo)
	for g, follow := range d.levels.follow {
		if d.hasTau(g) {
			tau[g] = d.tauLinks[g].apply(&d.tauLink, a[g]+follow*(d.means[g]+offset), logDensity)
			d.by.Tau[g] = logDensity.prior(&m.TauPrior, tau[g])
		}
	}
}

// subtractLevels settles the knots, and takes τ and μ off the residuals.
func (d *density) subtractLevels(x []float64, logDensity *logSum) {
	m, p, w := d.model, d.params, d.evaluator.Workspace
	w.PeriodSums(d.byPeriod, d.precisions, d.residuals)
	if m.Training == nil {
		floats.AddConst(-floats.Dot(d.precisions, p.Tau), d.byPeriod)
	} else {
		w.PeriodSums(p.Mu, floats.MulTo(d.scratch, d.precisions, p.Tau), m.Training)
		floats.Sub(d.byPeriod, p.Mu)
	}
	m.Knots.Collect(d.given.sums, d.byPeriod)
	d.given.level = d.levels.level(d.means, p.Tau)
	if m.Constraint != nil {
		d.given.low = m.Low(p)
	}
	d.timeEffect.apply(p.Knots, x, &d.given, logDensity)
	m.Knots.Interpolate(p.Mu, p.Knots)
	w.Spread(d.byCell, p.Mu)
	w.Residual(d.residuals, m.Training, d.residuals, []media.Column{{Cells: d.byCell}, {ByGeo: p.Tau}}, d.sums, d.squares)
}

// backward fills grad with the gradient of the last forward.
func (d *density) backward(grad []float64) {
	if d.knots.To > d.knots.From {
		d.evaluator.Workspace.PeriodSums(d.byPeriod, d.precisions, d.residuals)
		d.model.Knots.Collect(d.by.Knots, d.byPeriod)
	}
	d.timeEffect.back(grad, &d.byGiven, d.by.Knots)
	d.backSigmas(grad)
	d.backLevels(grad)
	for i := range d.states {
		d.backCoefficients(i)
		d.states[i].backPriors(&d.by.Terms[i])
	}
	d.bend.back(&d.wall, d.model, d.params, d.by)
	for i := range d.states {
		d.states[i].back(grad, &d.params.Terms[i], &d.by.Terms[i])
	}
}

func (d *density) backSigmas(grad []float64) {
	for i := range d.sigmas {
		count, squares := d.sharing(i)
		d.by.Sigma[i] += ((squares-2*d.byGiven.precisions[i])*d.given.precisions[i] - count) / d.params.Sigma[i]
		grad[d.sigmas[i].at] = d.sigmaLinks[i].back(d.by.Sigma[i])
	}
}

// backLevels fills in the gradient by τ's coordinates, and sets byCell.
func (d *density) backLevels(grad []float64) {
	m, by := d.model, d.scratch
	floats.ScaleTo(d.byMeans, d.byGiven.level, d.levels.mean)
	if d.tau != none {
		for g := range by {
			if by[g] = 0; !d.hasTau(g) {
				continue
			}
			byTau := d.by.Tau[g] + d.precisions[g]*d.sums[g] - d.byMeans[g]
			if m.Constraint != nil {
				byTau += d.byGiven.low * m.Constraint.TauSlopes[g]
			}
			by[g] = d.tauLinks[g].back(byTau)
		}
		d.levels.back(by, d.byMeans, m.BaselineGeo)
		for g, value := range by {
			if d.hasTau(g) {
				grad[d.rows[g]+d.tau] = value
			}
		}
	}
	for g, count := range d.counts {
		by[g] = -d.byMeans[g] / max(count, 1)
	}
	d.evaluator.Workspace.Combine(d.byCell, m.Training, []media.Column{{Cells: d.residuals, ByGeo: d.precisions}, {ByGeo: by}})
}

// backCoefficients sets the gradient by a term's parameters, without their priors.
func (d *density) backCoefficients(i int) {
	m, e := d.model, d.evaluator
	term, p, by := &m.Terms[i], &d.params.Terms[i], &d.by.Terms[i]
	if i >= m.Channels {
		e.Workspace.GeoSums(by.Coef, d.byCell, term.Cells)
		if m.Constraint != nil {
			floats.AddScaled(by.Coef, d.byGiven.low, m.Constraint.TermSlopes[i-m.Channels])
		}
		term.CoefficientGradient(p, by, d.states[i].exposure, d.byExposure)
		return
	}
	e.Transforms[i].CoefGradient(by.Coef, d.byCell)
	term.CoefficientGradient(p, by, d.states[i].exposure, d.byExposure)
	upstream := media.Upstream{ByCell: d.byCell, Coef: p.Coef}
	if term.Solved() {
		upstream.BySum = d.byExposure
	}
	var contrast media.Shape
	if term.Contrast != nil {
		floats.Scale(term.ContrastSign, d.byExposure)
		contrast = e.Contrasts[i].Backward(media.Upstream{BySum: d.byExposure})
	}
	shape := e.Transforms[i].Backward(upstream)
	by.Alpha, by.EC, by.Slope = shape.Alpha-contrast.Alpha, shape.EC-contrast.EC, shape.Slope-contrast.Slope
}

// invert sets x to the coordinates of p, which it spoils. means are p's mean residuals before τ and μ.
func (d *density) invert(x []float64, p *mmm.Params, means []float64) {
	d.bend.invert(&d.wall, d.model, p)
	for i := range d.states {
		d.states[i].invert(x, &p.Terms[i])
	}
	for i, s := range d.sigmas {
		x[s.at] = s.link.inverse(p.Sigma[i])
	}
	level := d.levels.level(means, p.Tau)
	for i := range x[d.knots.From:d.knots.To] {
		x[d.knots.From+i] = d.knotLink.inverse(p.Knots[i]) - level
	}
	if d.tau == none {
		return
	}
	for g, tau := range p.Tau {
		if d.hasTau(g) {
			p.Tau[g] = d.tauLink.inverse(tau)
		}
	}
	d.levels.invert(p.Tau, means, d.model.BaselineGeo)
	for g, a := range p.Tau {
		if d.hasTau(g) {
			x[d.rows[g]+d.tau] = a
		}
	}
}
