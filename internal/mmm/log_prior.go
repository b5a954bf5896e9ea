package mmm

import (
	"slices"

	"reachmix/internal/num"
	"reachmix/internal/num/dist"
)

// HasLogPrior reports whether the draws hold every sampled parameter that has an effect.
func (d *Draws) HasLogPrior() bool {
	m := d.model
	if !d.Has(Sigma) || !d.Has(KnotValues) && !m.KnotPrior.Fixed() {
		return false
	}
	return !slices.ContainsFunc(m.Terms, func(term Term) bool {
		for role := range scalarRoles {
			if term.Free(role) && !d.Has(term.ParameterName(role)) {
				return true
			}
		}
		return !m.National() && !d.Has(term.ParameterName(Dev))
	})
}

// LogPrior returns a function that sums the normalised log densities of the sampled parameters that the draws hold,
// on their own scales.
func (d *Draws) LogPrior() func(p *Params) float64 {
	m := d.model
	held := make([][Coef]bool, len(m.Terms))
	for i := range m.Terms {
		for role := range Coef {
			held[i][role] = (role == Dev || m.Terms[i].HasPrior(role)) && d.Has(m.Terms[i].ParameterName(role))
		}
	}
	return func(p *Params) float64 {
		total := logDensity(m.SigmaPrior, p.Sigma...) +
			logDensity(m.TauPrior, p.Tau[:m.BaselineGeo]...) + logDensity(m.TauPrior, p.Tau[m.BaselineGeo+1:]...)
		if m.Constraint != nil {
			total += m.Constraint.LogDensity(p.Knots, m.Low(p))
		} else {
			total += logDensity(m.KnotPrior, p.Knots...)
		}
		for i := range m.Terms {
			for role := range scalarRoles {
				if held[i][role] {
					total += logDensity(m.Terms[i].Priors[role], *p.Terms[i].Scalar(role))
				}
			}
			if held[i][Dev] {
				for _, dev := range p.Terms[i].Dev {
					total += num.NormalLogPDF(dev)
				}
			}
		}
		return total
	}
}

func logDensity(prior dist.Distribution, values ...float64) (total float64) {
	if prior.Fixed() {
		return 0
	}
	for _, value := range values {
		total += prior.LogDensity(value)
	}
	return total
}
