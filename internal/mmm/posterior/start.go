package posterior

import (
	"math"
	"math/rand/v2"
	"slices"

	"reachmix/internal/dist"
	"reachmix/internal/mmm"
)

// What is usual on scaled data, where the default priors' medians are far too large.
const (
	guessedSigma  = 0.5
	guessedSpread = 0.1
	// guessedShare is the most of the outcome that the targets explain at the start.
	guessedShare = 0.8
)

// start proposes a point near the priors' medians. Each failed attempt draws from more of the priors.
func (d *density) start(x []float64, attempt int, rng *rand.Rand) {
	m, p := d.model, d.params
	reach := 1 - 0.6/float64(attempt+1)
	central := func(prior *dist.Distribution) float64 { return prior.Quantile(0.5 + reach*(rng.Float64()-0.5)) }
	near := func(prior *dist.Distribution, guess float64) float64 {
		if attempt%2 == 1 {
			return central(prior)
		}
		return plausible(prior, guess*math.Exp(rng.Float64()-0.5))
	}
	explained := 0.0
	for i := range d.terms {
		term, values := &m.Terms[i], &p.Terms[i]
		for _, s := range d.terms[i].scalars {
			switch {
			case s.role == mmm.Level:
				values.Level = near(s.prior, guessedSpread*rng.NormFloat64())
			case s.role == mmm.Spread && !term.LogNormal:
				values.Spread = near(s.prior, guessedSpread)
			default:
				*values.Scalar(s.role) = central(s.prior)
			}
		}
		if d.terms[i].dev != none {
			for g := range values.Dev {
				values.Dev[g] = rng.NormFloat64() / 4
			}
		}
		if i < m.Paid && term.Solved() {
			explained += term.TargetScale * values.Target / m.TotalOutcome
		}
	}
	for i := range m.Paid {
		if term := &m.Terms[i]; explained > guessedShare && term.Free(mmm.Target) {
			low, _ := term.Priors[mmm.Target].Support()
			if lower := p.Terms[i].Target * guessedShare / explained; lower > low {
				p.Terms[i].Target = lower
			}
		}
	}
	// The levels start at 0, which is where the residuals put them.
	clear(x)
	for i := range d.states {
		d.states[i].invert(x, &p.Terms[i])
	}
	for _, at := range d.sigmas {
		x[at] = d.sigmaLink.inverse(near(&m.SigmaPrior, guessedSigma))
	}
}

// plausible moves a value into the central 99% of a prior.
func plausible(prior *dist.Distribution, value float64) float64 {
	return min(max(value, prior.Quantile(0.005)), prior.Quantile(0.995))
}

// firstScales guesses each coordinate's standard deviation, for the first steps.
func (p *problem) firstScales() []float64 {
	const usual = 0.3
	m := p.model
	byGeo, overall := guessedSigma/math.Sqrt(float64(m.T)), 1/math.Sqrt(float64(m.Cells()))
	scales := slices.Repeat([]float64{1}, p.dim)
	for i, term := range p.terms {
		for _, s := range term.scalars {
			scale := usual
			switch {
			case s.role >= mmm.Target && !m.Terms[i].Group.Channel():
				scale = overall
			case s.role >= mmm.Level && !m.Terms[i].LogNormal:
				scale = effectUnit
			}
			scales[s.at] = min(scale, s.link.widthOf(s.prior))
		}
	}
	for _, at := range p.sigmas {
		scales[at] = min(overall*math.Sqrt(float64(m.Sigmas)), p.sigmaLink.widthOf(&m.SigmaPrior))
	}
	for g := range m.G {
		if p.hasTau(g) {
			scales[p.rows[g]+p.tau] = min(byGeo, p.tauLink.widthOf(&m.TauPrior))
		}
	}
	for at := p.knots.From; at < p.knots.To; at++ {
		scales[at] = min(overall*math.Sqrt(float64(len(m.Knots.Periods))), p.knotLink.widthOf(&m.KnotPrior))
	}
	return scales
}
