package posterior

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/baseline"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/media"
	"reachmix/internal/num"
)

// density is the log posterior in a problem's coordinates, with one goroutine's scratch space.
type density struct {
	*problem
	evaluator *mmm.Evaluator
	// params is the draw of the last evaluation, and dParams the gradient by it.
	params, dParams *mmm.Params
	logDensity      num.LogSum
	// at is its coordinates.
	at []float64

	states     []termState
	bend       bend
	timeEffect timeHandling
	// given is what the time effect was given, and dGiven their part of the gradient by that.
	given, dGiven evidence

	trials []*mmm.TrialEvaluator

	tauLinks, sigmaLinks, scaleLinks []linked
	// local is nil unless geos have a drift of their own.
	local  *baseline.Local
	dLocal []float64
	// dCell holds μ, and then the gradient by each cell's sum of terms: one array fewer keeps more in the cache.
	residuals, dCell media.Cells
	columns          []media.Column
	// By geo: 1/σ²; the mean residual before τ and μ; the sum and the sum of squares of the final residuals.
	precisions, means, sums, squares    []float64
	dMeans, dExposure, dFitted, scratch []float64
}

func newDensity(p *problem) *density {
	m := p.model
	byGeo := func() []float64 { return make([]float64, m.G) }
	d := &density{
		problem: p, evaluator: m.Observed().NewEvaluator(), params: m.NewParams(), dParams: m.NewParams(),
		given:    evidence{Evidence: baseline.Evidence{Precisions: make([]float64, m.Sigmas), Sums: make([]float64, m.T)}},
		dGiven:   evidence{Evidence: baseline.Evidence{Precisions: make([]float64, m.Sigmas)}},
		tauLinks: make([]linked, m.G), sigmaLinks: make([]linked, m.Sigmas), scaleLinks: make([]linked, len(p.scales)),
		residuals: m.Grid.NewCells(), dCell: m.Grid.NewCells(),
		precisions: byGeo(), means: byGeo(), sums: byGeo(), squares: byGeo(), dMeans: byGeo(), dExposure: byGeo(), dFitted: byGeo(), scratch: byGeo(),
	}
	d.evaluator.Workspace.FreezeWeight(m.Weight)
	d.given.Scales, d.dGiven.Scales = m.TimeScales.Of(d.params.Scales), make([]float64, m.TimeScales.To)
	for i := range m.Terms {
		d.states = append(d.states, newTermState(p, i))
		if !m.Terms[i].Allows {
			d.states[i].fitted = d.params.Terms[i].Coef
		}
		d.columns = append(d.columns, media.Column{Cells: d.evaluator.Column(i), ByGeo: d.states[i].fitted})
	}
	for _, trial := range m.Trials {
		d.trials = append(d.trials, trial.NewEvaluator())
	}
	if !m.Local.Empty() {
		d.local, d.dLocal = baseline.NewLocal(m.Panel()), make([]float64, m.Local.To-m.Local.From)
	}
	if integral := p.newIntegral(); integral != nil {
		d.timeEffect = integratedTime{integral}
	} else {
		d.timeEffect = newSampledTime(p)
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
	*logDensity, d.at = num.NewLogSum(), append(d.at[:0], x...)
	for i := range d.states {
		d.states[i].apply(&p.Terms[i], x, logDensity)
	}
	d.bend.apply(&d.wall, m, p, logDensity)
	for i := range d.states {
		d.states[i].addPriors(&p.Terms[i], logDensity)
	}
	d.applyScales(x, logDensity)
	d.addPool(logDensity)
	d.applySigmas(x, logDensity)
	if !logDensity.Finite() {
		return math.Inf(-1)
	}
	d.subtractTerms()
	for _, trial := range d.trials {
		logDensity.Add(trial.LogLikelihood(p))
	}
	if d.tau != none {
		d.applyTau(x, logDensity)
	}
	d.subtractLevels(x, logDensity)
	for i, sigma := range p.Sigma {
		count, squares := d.sharing(i)
		logDensity.Add(-count*math.Log(sigma) - squares*d.given.Precisions[i]/2)
	}
	if d.local != nil {
		logDensity.Add(d.local.Evaluate(d.residuals, d.precisions, m.Local.Of(p.Scales)))
	}
	return logDensity.Total()
}

// sharing returns the number of training cells that have a σ, and the sum of their squared residuals.
func (d *density) sharing(sigma int) (count, squares float64) {
	if d.model.Sigmas == 1 {
		return floats.Sum(d.counts), floats.Sum(d.squares)
	}
	return d.counts[sigma], d.squares[sigma]
}

func (d *density) applyScales(x []float64, logDensity *num.LogSum) {
	clear(d.dParams.Scales)
	for i := range d.scales {
		s := &d.scales[i]
		d.params.Scales[s.index] = d.scaleLinks[i].apply(&s.link, x[s.at], logDensity)
		d.dParams.Scales[s.index] = addPrior(logDensity, s.prior, d.params.Scales[s.index])
	}
}

func (d *density) applySigmas(x []float64, logDensity *num.LogSum) {
	p := d.params
	for i := range d.sigmas {
		s := &d.sigmas[i]
		p.Sigma[i] = d.sigmaLinks[i].apply(&s.link, x[s.at], logDensity)
		d.dParams.Sigma[i] = addPrior(logDensity, s.prior, p.Sigma[i])
	}
	for i, sigma := range p.Sigma {
		d.given.Precisions[i] = 1 / (sigma * sigma)
	}
	for g := range d.precisions {
		d.precisions[g] = d.given.Precisions[min(g, len(p.Sigma)-1)]
	}
}

// subtractTerms derives the coefficients, and starts the residuals as y less every term.
func (d *density) subtractTerms() {
	m := d.model
	for i := range d.states {
		term, state := &d.params.Terms[i], &d.states[i]
		d.evaluator.TargetExposure(state.exposure, state.wholeExposure, i, term)
		if m.Terms[i].SetCoefficients(term, state.exposure); m.Terms[i].Allows {
			m.SetBiases(state.fitted, i, term, state.wholeExposure)
			floats.Add(state.fitted, term.Coef)
		}
	}
	d.evaluator.Workspace.Residual(d.residuals, m.Training, m.Y, d.columns, d.means, nil)
	for g, count := range d.counts {
		d.means[g] /= max(count, 1)
	}
}

func (d *density) applyTau(x []float64, logDensity *num.LogSum) {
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
			d.dParams.Tau[g] = addPrior(logDensity, &m.TauPrior, tau[g])
		}
	}
}

// subtractLevels settles the time effect, and takes τ and μ off the residuals.
func (d *density) subtractLevels(x []float64, logDensity *num.LogSum) {
	m, p, w := d.model, d.params, d.evaluator.Workspace
	w.PeriodSums(d.given.Sums, d.precisions, d.residuals)
	if m.Training == nil {
		floats.AddConst(-floats.Dot(d.precisions, p.Tau), d.given.Sums)
	} else {
		w.PeriodSums(p.Mu, floats.MulTo(d.scratch, d.precisions, p.Tau), m.Training)
		floats.Sub(d.given.Sums, p.Mu)
	}
	d.given.level = d.levels.level(d.means, p.Tau)
	d.given.Low = m.Wall(p).Low
	d.timeEffect.apply(p, x, &d.given, logDensity)
	w.Spread(d.dCell, p.Mu)
	w.Residual(d.residuals, m.Training, d.residuals, []media.Column{{Cells: d.dCell}, {ByGeo: p.Tau}}, d.sums, d.squares)
}

// backward fills grad with the gradient of the last forward.
func (d *density) backward(grad []float64) {
	if d.time.To > d.time.From {
		d.evaluator.Workspace.PeriodSums(d.dParams.Mu, d.precisions, d.residuals)
	}
	d.timeEffect.back(grad, &d.dGiven, d.dParams.Mu)
	d.backScales(grad)
	d.backSigmas(grad)
	d.backLevels(grad)
	for i := range d.model.Channels {
		d.dParams.Terms[i].ClearGradient()
	}
	for _, trial := range d.trials {
		trial.AddGradient(d.dParams, d.params)
	}
	for i := range d.states {
		d.backCoefficients(i)
		d.states[i].backPriors(&d.dParams.Terms[i])
	}
	d.bend.back(&d.wall, d.model, d.params, d.dParams)
	for i := range d.states {
		d.states[i].back(grad, &d.params.Terms[i], &d.dParams.Terms[i])
	}
}

// backScales also takes any local drift off the residuals, and adds its part of the gradient by the precisions.
func (d *density) backScales(grad []float64) {
	m, dScales := d.model, d.dParams.Scales
	floats.Add(m.TimeScales.Of(dScales), d.dGiven.Scales)
	if d.local != nil {
		d.local.Gradient(d.residuals, d.scratch, d.dLocal)
		floats.Add(m.Local.Of(dScales), d.dLocal)
		for g, dPrecision := range d.scratch {
			d.dGiven.Precisions[g%m.Sigmas] += dPrecision
		}
		d.evaluator.Workspace.GeoSums(d.sums, nil, d.residuals)
	}
	for i, s := range d.scales {
		grad[s.at] = d.scaleLinks[i].back(dScales[s.index])
	}
}

func (d *density) backSigmas(grad []float64) {
	for i := range d.sigmas {
		count, squares := d.sharing(i)
		d.dParams.Sigma[i] += ((squares-2*d.dGiven.Precisions[i])*d.given.Precisions[i] - count) / d.params.Sigma[i]
		grad[d.sigmas[i].at] = d.sigmaLinks[i].back(d.dParams.Sigma[i])
	}
}

// backLevels fills in the gradient by τ's coordinates, and sets dCell.
func (d *density) backLevels(grad []float64) {
	m, dGeo := d.model, d.scratch
	floats.ScaleTo(d.dMeans, d.dGiven.level, d.levels.mean)
	if d.tau != none {
		for g := range dGeo {
			if dGeo[g] = 0; !d.hasTau(g) {
				continue
			}
			dTau := d.dParams.Tau[g] + d.precisions[g]*d.sums[g] - d.dMeans[g]
			if m.Constraint != nil {
				dTau += d.dGiven.Low * m.Constraint.TauSlopes[g]
			}
			dGeo[g] = d.tauLinks[g].back(dTau)
		}
		d.levels.back(dGeo, d.dMeans, m.BaselineGeo)
		for g, value := range dGeo {
			if d.hasTau(g) {
				grad[d.rows[g]+d.tau] = value
			}
		}
	}
	for g, count := range d.counts {
		dGeo[g] = -d.dMeans[g] / max(count, 1)
	}
	d.evaluator.Workspace.Combine(d.dCell, m.Training, []media.Column{{Cells: d.residuals, ByGeo: d.precisions}, {ByGeo: dGeo}})
}

// backCoefficients completes the gradient by a term's parameters, without their priors. A channel's holds the trials' part.
func (d *density) backCoefficients(i int) {
	m, e := d.model, d.evaluator
	term, p, dp := &m.Terms[i], &d.params.Terms[i], &d.dParams.Terms[i]
	if i >= m.Channels {
		e.Workspace.GeoSums(dp.Coef, d.dCell, term.Cells)
		if m.Constraint != nil {
			floats.AddScaled(dp.Coef, d.dGiven.Low, m.Constraint.TermSlopes[i-m.Channels])
		}
		term.CoefficientGradient(p, dp, d.states[i].exposure, d.dExposure)
		return
	}
	dFitted := d.dFitted
	e.CoefGradient(dFitted, i, d.dCell)
	floats.Add(dp.Coef, dFitted)
	term.CoefficientGradient(p, dp, d.states[i].exposure, d.dExposure)
	if term.Contrast != nil {
		floats.Scale(-term.ContrastSign, d.dExposure)
		e.AddContrastGradient(dp, i, d.dExposure)
		floats.Scale(-1, d.dExposure)
	}
	upstream := media.Upstream{DCell: d.dCell, Coef: d.states[i].fitted}
	if term.Solved() || term.Allows {
		upstream.DSum = d.dExposure
	}
	if term.Allows {
		if m.BiasGradient(i, p, dp, dFitted, d.states[i].wholeExposure, d.dExposure, d.scratch); m.Constraint != nil {
			dp.Allowance += d.dGiven.Low * m.AllowanceSlope()
		}
	}
	e.AddShapeGradient(dp, i, upstream)
}

// invert sets x to the coordinates of p, which it spoils. means are p's mean residuals before τ and μ.
func (d *density) invert(x []float64, p *mmm.Params, means []float64) {
	d.bend.invert(&d.wall, d.model, p)
	for i := range d.states {
		d.states[i].invert(x, &p.Terms[i])
	}
	for _, s := range d.scales {
		x[s.at] = s.link.inverse(p.Scales[s.index])
	}
	for i, s := range d.sigmas {
		x[s.at] = s.link.inverse(p.Sigma[i])
	}
	level := d.levels.level(means, p.Tau)
	for i := range x[d.time.From:d.time.To] {
		x[d.time.From+i] = d.timeLink.inverse(p.Time[i]) - level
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
