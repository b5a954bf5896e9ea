package mmm

import "math"

// SetCoefficients completes p: the level, if it is solved, and the coefficient of each geo. exposure is
// D_g = s·p_g·Σ_t u_gt·Δ_gt, and is not read when the level is sampled. A solved level makes Σ_g D_g·coef_g equal
// TargetScale times the target.
func (t *Term) SetCoefficients(p *TermParams, exposure []float64) {
	if t.LogNormal {
		t.setLogNormal(p, exposure)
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
	for g, dev := range p.Dev {
		p.Coef[g] = p.Level + p.Spread*dev
	}
}

func (t *Term) setLogNormal(p *TermParams, exposure []float64) {
	if !t.Solved() {
		for g, dev := range p.Dev {
			p.Coef[g] = math.Exp(p.Level + p.Spread*dev)
		}
		return
	}
	// Measuring from the largest exponent keeps a wide spread from overflowing.
	largest := math.Inf(-1)
	for _, dev := range p.Dev {
		largest = max(largest, p.Spread*dev)
	}
	var total float64
	for g, dev := range p.Dev {
		p.Coef[g] = math.Exp(p.Spread*dev - largest)
		total += exposure[g] * p.Coef[g]
	}
	scale := t.TargetScale * p.Target / total
	p.Level = math.Log(scale) - largest
	for g := range p.Coef {
		p.Coef[g] *= scale
	}
}

// CoefficientGradient runs SetCoefficients backwards. From grad.Coef, a gradient by the coefficients, it sets
// grad.Spread, grad.Dev and either grad.Level or, for a solved level, grad.Target and byExposure.
func (t *Term) CoefficientGradient(p, grad *TermParams, exposure, byExposure []float64) {
	// slope is the derivative of a geo's coefficient by level + spread·dev.
	slope := func(g int) float64 {
		if t.LogNormal {
			return p.Coef[g]
		}
		return 1
	}
	var byLevel float64
	for g, byCoef := range grad.Coef {
		byLevel += byCoef * slope(g)
	}
	var byOutcome float64
	if t.Solved() {
		var outcomePerLevel float64
		for g, d := range exposure {
			outcomePerLevel += d * slope(g)
		}
		if outcomePerLevel != 0 { // 0 for a channel whose target is fixed at 0
			byOutcome = byLevel / outcomePerLevel
		}
		grad.Target = byOutcome * t.TargetScale
	} else {
		grad.Level = byLevel
	}
	grad.Spread = 0
	for g, byCoef := range grad.Coef {
		if t.Solved() {
			byCoef -= byOutcome * exposure[g]
			byExposure[g] = -byOutcome * p.Coef[g]
		}
		grad.Dev[g] = byCoef * slope(g) * p.Spread
		grad.Spread += byCoef * slope(g) * p.Dev[g]
	}
}
