package posterior

import (
	"math"
	"math/rand/v2"
	"slices"

	"reachmix/internal/mmm"
	"reachmix/internal/num"
	"reachmix/internal/num/dist"
)

// What is usual on scaled data. A vague prior's median is far from it, and so are those of the default spreads and σ.
const (
	guessedSigma  = 0.5
	guessedEffect = 0.1
	guessedSpread = 0.5 // of a logarithm
	guessedShape  = 1
	// guessedShare is the most of the outcome that the targets explain at the start.
	guessedShare = 0.8
)

// start proposes a point that is usual for scaled data and that the priors allow. If that has no density, every
// second attempt draws from the priors alone.
func (d *density) start(x []float64, attempt int, rng *rand.Rand) {
	m, p := d.model, d.params
	central := func(prior *dist.Distribution) float64 { return prior.Quantile(0.3 + 0.4*rng.Float64()) }
	near := func(prior *dist.Distribution, guess float64) float64 {
		if attempt%2 == 1 {
			return prior.Draw(rng)
		}
		return plausible(prior, guess*math.Exp(rng.Float64()-0.5))
	}
	for i := range d.terms {
		term, values := &m.Terms[i], &p.Terms[i]
		for _, s := range d.terms[i].scalars {
			value := values.Scalar(s.role)
			switch {
			case s.role == mmm.Allowance && term.Confounding != nil:
				*value = term.Confounding.Below * rng.Float64()
			case s.role == mmm.Alpha || s.role == mmm.Delay || s.role == mmm.Target || s.role == mmm.Allowance:
				*value = central(s.prior)
			case s.role == mmm.Level:
				*value = near(s.prior, guessedEffect*rng.NormFloat64())
			case s.role == mmm.Spread && term.LogNormal:
				*value = near(s.prior, guessedSpread)
			case s.role == mmm.Spread:
				*value = near(s.prior, guessedEffect)
			default:
				*value = near(s.prior, guessedShape)
			}
		}
		for k := 0; term.Drifts && k < len(m.Changes); k++ {
			values.Change[k], _ = m.Changes[k].At(rng.NormFloat64() / 4)
		}
		if d.terms[i].dev != none {
			for g := range values.Dev {
				values.Dev[g] = rng.NormFloat64() / 4
			}
		}
	}
	d.limitTargets()
	for _, s := range d.scales {
		p.Scales[s.index] = central(s.prior)
	}
	for i := range d.sigmas {
		p.Sigma[i] = near(&m.SigmaPrior, guessedSigma)
	}
	d.subtractTerms()
	for g := range p.Tau {
		if d.hasTau(g) {
			p.Tau[g] = plausible(&m.TauPrior, d.means[g]-d.means[m.BaselineGeo])
		}
	}
	if d.time.To > d.time.From {
		level := plausible(d.timePrior, d.levels.level(d.means, p.Tau))
		for k := range p.Time {
			p.Time[k] = level
		}
	}
	d.invert(x, p, d.means)
}

// limitTargets scales down targets that would explain more than guessedShare, as far as their supports allow.
func (d *density) limitTargets() {
	m, terms := d.model, d.params.Terms
	explained := 0.0
	for i := range m.Treated {
		explained += math.Abs(m.Terms[i].TargetScale * terms[i].Target / m.UsualOutcome)
	}
	for i := range m.Treated {
		if term := &m.Terms[i]; explained > guessedShare && term.Free(mmm.Target) {
			if lower := terms[i].Target * guessedShare / explained; num.Finite(term.Priors[mmm.Target].LogDensity(lower)) {
				terms[i].Target = lower
			}
		}
	}
}

// plausible is the value if the prior's density there is not far below that at its median, and otherwise the
// nearest value in the prior's central 99%.
func plausible(prior *dist.Distribution, value float64) float64 {
	const farBelow = 4
	if low, _ := prior.Support(); low == 0 {
		value = math.Abs(value)
	}
	if prior.LogDensity(value) > prior.LogDensity(prior.Quantile(0.5))-farBelow {
		return value
	}
	return min(max(value, prior.Quantile(0.005)), prior.Quantile(0.995))
}

// firstScales guesses each coordinate's standard deviation, for the first steps.
func (p *problem) firstScales() []float64 {
	const usual = 0.3
	m := p.model
	byGeo, overall := guessedSigma/math.Sqrt(float64(m.T)), 1/math.Sqrt(float64(m.Cells()))
	scales := slices.Repeat([]float64{1}, p.dim)
	for i, term := range p.terms {
		for k := 0; term.change != none && k < len(m.Changes); k++ {
			scales[term.change+k] = 2 * usual
		}
		for j, s := range term.scalars {
			scale := usual
			switch {
			case s.role == mmm.Allowance && term.confounding != nil:
				scales[s.at] = min(2*term.confounding.Below, outcomeUnit)
				continue
			case j == term.causal:
				scales[s.at] = usual
				continue
			case s.role == mmm.Allowance && s.link.kind == exponential:
			case s.role >= mmm.Target && !m.Terms[i].Group.Channel():
				scale = overall
			case s.role >= mmm.Level && !m.Terms[i].LogNormal:
				scale = effectUnit
			case s.role == mmm.Target && s.link.kind == softClamp:
				scale = s.link.unit
			}
			scales[s.at] = min(scale, s.link.widthOf(s.prior))
		}
	}
	for _, s := range p.scales {
		scales[s.at] = usual * s.link.widthOf(s.prior)
		if s.link.kind == softClamp {
			scales[s.at] = min(scales[s.at], effectUnit)
		}
	}
	for _, s := range p.sigmas {
		scales[s.at] = min(overall*math.Sqrt(float64(m.Sigmas)), s.link.widthOf(s.prior))
	}
	for g := range m.G {
		if p.hasTau(g) {
			scales[p.rows[g]+p.tau] = min(byGeo, p.tauLink.widthOf(&m.TauPrior))
		}
	}
	for at := p.time.From; at < p.time.To; at++ {
		scales[at] = min(overall*math.Sqrt(float64(p.time.To-p.time.From)), p.timeLink.widthOf(p.timePrior))
	}
	return scales
}
