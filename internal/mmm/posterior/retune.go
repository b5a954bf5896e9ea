package posterior

import (
	"slices"

	"reachmix/internal/mmm"
	"reachmix/internal/num/dist"
)

// mostStrength leaves a bent total some speed however thin the wall is.
const mostStrength = 0.99

// observation is a warm-up draw in the model's own terms, which no change of coordinates alters.
type observation struct {
	params *mmm.Params
	means  []float64
}

// retune fits the changes of variables to some draws, and rewrites those in the new coordinates. It stops when
// check fails. What it learns decides how well the chains move, never where to.
func (d *density) retune(draws [][]float64, check func() error) error {
	m := d.model
	seen, surveys := make([]observation, len(draws)), make([]*survey, len(m.Terms))
	for term := range surveys {
		surveys[term] = newSurvey(d, term, len(draws))
	}
	grad, sigmas := make([]float64, d.dim), make([]float64, m.G)
	sigmaTraces, scaleTraces := make([]trace, len(d.sigmas)), make([]trace, len(d.scales))
	share, wallWidth := 1/float64(len(draws)), 0.0
	for i, x := range draws {
		if err := check(); err != nil {
			return err
		}
		d.LogDensity(x, grad)
		seen[i] = observation{d.params.Clone(), slices.Clone(d.means)}
		for _, s := range surveys {
			s.add()
		}
		for j := range sigmaTraces {
			sigmaTraces[j].add(d.params.Sigma[j], d.dParams.Sigma[j])
		}
		for j, s := range d.scales {
			scaleTraces[j].add(d.params.Scales[s.index], d.dParams.Scales[s.index])
		}
		for g := range sigmas {
			sigmas[g] += share * d.params.SigmaOf(g)
		}
		if integral, ok := d.timeEffect.(integratedTime); ok && m.Constraint != nil {
			_, sd := integral.Clearance()
			wallWidth += share * sd * m.Constraint.OutcomeScale / m.UsualOutcome
		}
	}
	d.retuneSigmas(sigmaTraces)
	for j, seen := range scaleTraces {
		d.scales[j].link = d.scales[j].link.fitted(seen)
	}
	d.levels = newLevelShear(m, d.information(sigmas))
	if len(d.wall.bent) > 0 && wallWidth > 0 {
		d.wall.strength = min(max(1-wallWidth/wallReach, 0), mostStrength)
	}
	for _, s := range surveys {
		if err := check(); err != nil {
			return err
		}
		s.retuneLinks()
		s.retuneCentring()
	}
	for i, x := range draws {
		if err := check(); err != nil {
			return err
		}
		d.invert(x, seen[i].params, seen[i].means)
	}
	return nil
}

// retuneSigmas fits the links of the geos' own σ, which trade off through the time effect and may each be near 0. A single σ
// keeps the logarithm, and so do those that a lognormal prior holds off 0: they gain nothing from another link, under
// which a falling σ more easily overshoots to where rounding swamps the gradient.
func (p *problem) retuneSigmas(traces []trace) {
	if len(traces) < 2 || p.model.SigmaPrior.Family == dist.FamilyLogNormal {
		return
	}
	for i, seen := range traces {
		p.sigmas[i].link = p.sigmas[i].link.fitted(seen)
	}
}
