package posterior

import (
	"math/rand/v2"

	"reachmix/internal/baseline"
	"reachmix/internal/mmm"
	"reachmix/internal/num"
)

// evidence is what the rest of a draw tells the time effect, or a gradient by that.
type evidence struct {
	baseline.Evidence
	// level is about the mean of y − terms − τ.
	level float64
}

// timeHandling is a way of dealing with the time effect's coefficients.
type timeHandling interface {
	// apply sets p.Mu to where the likelihood is evaluated, and adds the coefficients' part of the log density.
	apply(p *mmm.Params, x []float64, given *evidence, logDensity *num.LogSum)
	// back fills the gradient by any coordinates of its own, from dMu, and sets d to its part of the gradient.
	back(grad []float64, d *evidence, dMu []float64)
	// draw sets p.Time, given the last apply.
	draw(p *mmm.Params, rng *rand.Rand)
}

// integratedTime has no coordinates.
type integratedTime struct{ baseline.Integral }

func (t integratedTime) apply(p *mmm.Params, _ []float64, given *evidence, logDensity *num.LogSum) {
	logDensity.Add(t.Evaluate(p.Mu, &given.Evidence))
}

func (t integratedTime) back(_ []float64, d *evidence, _ []float64) { t.Gradient(&d.Evidence) }

func (t integratedTime) draw(p *mmm.Params, rng *rand.Rand) { t.Draw(p.Time, rng) }

// sampledTime gives each coefficient a coordinate, measured from the level of the residuals. It serves priors that
// are not normal, which the constraint does not allow.
type sampledTime struct {
	*problem
	links      []linked
	dPrior, dB []float64
}

func newSampledTime(p *problem) *sampledTime {
	count := p.time.To - p.time.From
	return &sampledTime{problem: p, links: make([]linked, count), dPrior: make([]float64, count), dB: make([]float64, count)}
}

func (t *sampledTime) apply(p *mmm.Params, x []float64, given *evidence, logDensity *num.LogSum) {
	for i, u := range x[t.time.From:t.time.To] {
		p.Time[i] = t.links[i].apply(&t.timeLink, u+given.level, logDensity)
		t.dPrior[i] = addPrior(logDensity, t.timePrior, p.Time[i])
	}
	t.model.Time.Apply(p.Mu, p.Time)
}

func (t *sampledTime) back(grad []float64, d *evidence, dMu []float64) {
	clear(d.Precisions)
	if d.level = 0; len(t.links) > 0 {
		t.model.Time.Collect(t.dB, dMu)
	}
	for i, link := range t.links {
		grad[t.time.From+i] = link.back(t.dB[i] + t.dPrior[i])
		d.level += grad[t.time.From+i]
	}
}

func (*sampledTime) draw(*mmm.Params, *rand.Rand) {}
