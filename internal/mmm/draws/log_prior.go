package draws

import (
	"slices"

	"reachmix/internal/mmm"
	"reachmix/internal/num"
	"reachmix/internal/num/dist"
)

// HasLogPrior reports whether the draws hold every sampled parameter that has an effect.
func (d *Store) HasLogPrior() bool {
	m := d.model
	if !d.Has(mmm.Sigma) || !d.Has(m.Blocks[0].Name) && !m.Blocks[0].Prior.Fixed() {
		return false
	}
	return !slices.ContainsFunc(m.Terms, func(term mmm.Term) bool {
		for role := range mmm.ScalarRoles {
			if term.Free(role) && !d.Has(term.ParameterName(role)) {
				return true
			}
		}
		return !m.National() && !d.Has(term.ParameterName(mmm.Dev))
	})
}

// LogPrior returns a function that sums the normalised log densities of the sampled parameters that the draws hold,
// on their own scales.
func (d *Store) LogPrior() func(p *mmm.Params) float64 {
	m := d.model
	held := make([][mmm.Coef]bool, len(m.Terms))
	for i := range m.Terms {
		for role := range mmm.Coef {
			held[i][role] = (role == mmm.Dev || m.Terms[i].HasPrior(role)) && d.Has(m.Terms[i].ParameterName(role))
		}
	}
	return func(p *mmm.Params) float64 {
		total := logDensity(m.SigmaPrior, p.Sigma...) +
			logDensity(m.TauPrior, p.Tau[:m.BaselineGeo]...) + logDensity(m.TauPrior, p.Tau[m.BaselineGeo+1:]...)
		total += m.Time.LogPrior(p.Time, m.TimeScales.Of(p.Scales), m.Wall(p))
		for i, scale := range m.Scales {
			total += logDensity(scale.Prior, p.Scales[i])
		}
		for i := range m.Terms {
			for role := range mmm.ScalarRoles {
				if held[i][role] && !m.Terms[i].Priors[role].Fixed() {
					total += m.PriorOf(i, role, p).LogDensity(*p.Terms[i].Scalar(role))
				}
			}
			if held[i][mmm.Dev] {
				for _, dev := range p.Terms[i].Dev {
					total += num.NormalLogPDF(dev)
				}
			}
		}
		for _, i := range m.Drifting {
			for k, prior := range m.Changes {
				total += prior.LogDensity(p.Terms[i].Change[k])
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
