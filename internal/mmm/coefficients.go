package mmm

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/mmm/media"
)

// SetCoefficients completes p: the level, if it is solved, and the coefficient of each geo. exposure is
// D_g = s·p_g·Σ_t u_gt·Δ_gt, and is not read when the level is sampled. A solved level makes Σ_g D_g·coef_g equal
// TargetScale times the target.
func (t *Term) SetCoefficients(p *TermParams, exposure []float64) {
	if t.LogNormal && t.Solved() {
		t.solveLogNormal(p, exposure)
		return
	}
	if t.Solved() {
		var total, tilted float64
		for g, dev := range p.Dev {
			total += exposure[g]
			tilted += exposure[g] * dev
		}
		p.Level = (t.TargetScale*p.Target - p.Spread*tilted) / total
	}
	t.SpreadLevel(p)
}

// SpreadLevel sets the coefficient of each geo from the level as it stands. Saved models rest on it.
func (t *Term) SpreadLevel(p *TermParams) { t.spreadAround(p.Level, p) }

func (t *Term) spreadAround(level float64, p *TermParams) {
	for g, dev := range p.Dev {
		p.Coef[g] = level + p.Spread*dev
	}
	if t.LogNormal {
		media.Exp(p.Coef)
	}
}

func (t *Term) solveLogNormal(p *TermParams, exposure []float64) {
	// Measuring from the largest exponent keeps a wide spread from overflowing.
	shift := -p.Spread * floats.Max(p.Dev)
	t.spreadAround(shift, p)
	scale := t.TargetScale * p.Target / floats.Dot(exposure, p.Coef)
	p.Level = math.Log(scale) + shift
	floats.Scale(scale, p.Coef)
}

// CoefficientGradient runs SetCoefficients backwards. From grad.Coef, a gradient by the coefficients, it sets
// grad.Spread, grad.Dev and either grad.Level or, for a solved level, grad.Target and dExposure.
func (t *Term) CoefficientGradient(p, grad *TermParams, exposure, dExposure []float64) {
	// dEach becomes the gradient by each geo's level + spread·dev.
	dEach := grad.Dev
	dLevel, outcomePerLevel := floats.Sum(grad.Coef), floats.Sum(exposure)
	if t.LogNormal {
		dLevel, outcomePerLevel = floats.Dot(grad.Coef, p.Coef), floats.Dot(exposure, p.Coef)
	}
	var dOutcome float64
	if !t.Solved() {
		grad.Level = dLevel
	} else if outcomePerLevel != 0 { // 0 for a channel whose target is fixed at 0
		dOutcome = dLevel / outcomePerLevel
	}
	grad.Target = dOutcome * t.TargetScale
	floats.ScaleTo(dExposure, -dOutcome, p.Coef)
	floats.AddScaledTo(dEach, grad.Coef, -dOutcome, exposure)
	if t.LogNormal {
		floats.Mul(dEach, p.Coef)
	}
	grad.Spread = floats.Dot(dEach, p.Dev)
	floats.Scale(p.Spread, dEach)
}

// biasShape sets dst to how a channel's allowance differs between geos. It does so as the effect does, so that the
// data cannot tell the two apart by that.
func (t *Term) biasShape(dst []float64, p *TermParams) {
	if !t.LogNormal {
		for g := range dst {
			dst[g] = 1
		}
		return
	}
	media.Exp(floats.ScaleTo(dst, p.Spread, p.Dev))
}

// Biases sets dst to what a channel's allowance adds to each geo's coefficient in the fit.
func (t *Term) Biases(dst []float64, p *TermParams) {
	t.biasShape(dst, p)
	floats.Scale(p.BiasScale, dst)
}

// SetBiases does the same after setting p's BiasScale, so that the biases times the channel's whole exposure come to
// its allowance.
func (m *Model) SetBiases(dst []float64, term int, p *TermParams, exposure []float64) {
	m.Terms[term].biasShape(dst, p)
	p.BiasScale = 0
	if outcome := floats.Dot(dst, exposure); outcome > 0 {
		p.BiasScale = p.Allowance * m.UsualOutcome / outcome
	}
	floats.Scale(p.BiasScale, dst)
}

// BiasGradient runs SetBiases backwards, after CoefficientGradient, from dBiases, the gradient by them. It
// sets grad.Allowance, and adds to grad.Spread, grad.Dev and dExposure. It spoils scratch.
func (m *Model) BiasGradient(term int, p, grad *TermParams, dBiases, exposure, dExposure, scratch []float64) {
	t, shape := &m.Terms[term], scratch
	t.biasShape(shape, p)
	outcome := floats.Dot(shape, exposure)
	if grad.Allowance = 0; !(outcome > 0) {
		return
	}
	dOutcome := floats.Dot(dBiases, shape) / outcome
	grad.Allowance = dOutcome * m.UsualOutcome
	floats.AddScaled(dExposure, -dOutcome*p.BiasScale, shape)
	for g := 0; t.LogNormal && g < len(shape); g++ {
		dExponent := p.BiasScale * shape[g] * (dBiases[g] - dOutcome*exposure[g])
		grad.Spread += dExponent * p.Dev[g]
		grad.Dev[g] += dExponent * p.Spread
	}
}
