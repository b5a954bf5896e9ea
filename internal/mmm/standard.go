package mmm

import (
	"math"
	"slices"

	"reachmix/internal/baseline"
	"reachmix/internal/num"
	"reachmix/internal/num/dist"
)

// The defaults in which the standard preset differs from Meridian's. docs/standard-model.md gives the reasons.

// The parameters of the pool that ROIs without a prior of their own are drawn from.
const (
	PoolMean   = "roi_pool_mean"
	PoolSpread = "roi_pool_spread"
)

const daysPerWeek = 7

func (l *Layout) standard() bool { return l.Spec.Preset == Standard }

// standardPrior returns the default of a term's parameter, if it is not Meridian's.
func (l *Layout) standardPrior(t *Term, role Role) (prior dist.Distribution, differs bool) {
	switch channel := t.Group.Channel(); {
	case role == EC && !t.Group.RF():
		return dist.LogNormal(1.15, 1), true
	case role == Target && channel && t.PriorType == Contribution:
		// Meridian's 1% would leave most of a real effect to the allowance. Five or more channels make about a fifth.
		return dist.Beta(1, float64(5*max(l.Channels, 5))), true
	case role == Spread && t.LogNormal:
		return dist.LogNormal(-1.4, 0.6), true
	case role == Spread:
		return dist.HalfNormal(0.15), true
	case role == Level && !channel:
		// Together they may explain all of the KPI's variance, however many they are.
		return dist.Normal(0, rounded(1/math.Sqrt(float64(len(l.Terms)-l.Channels)))), true
	}
	return prior, false
}

func poolScales() []baseline.Scale {
	return []baseline.Scale{
		{Name: PoolMean, Prior: dist.LogNormal(0, 1)}, // until fitPriors
		{Name: PoolSpread, Prior: dist.LogNormal(0.1, 0.15)},
	}
}

// PriorOf is the prior of a term's parameter, given the scales of a draw.
func (l *Layout) PriorOf(term int, role Role, p *Params) Prior {
	if confounding := l.Terms[term].Confounding; role == Allowance && confounding != nil {
		return confounding
	}
	if role != Target || !l.Terms[term].Pooled {
		return l.Terms[term].Priors[role]
	}
	mean, spread := p.Scales[l.Pool.From], p.Scales[l.Pool.From+1]
	return dist.Gamma(1/(spread*spread), 1/(spread*spread*mean))
}

// fitPriors sets the defaults that depend on the data's numbers.
func (m *Model) fitPriors() (err error) {
	if !m.standard() {
		return nil
	}
	seen, days := m.measureVariation(), float64(min(m.Data.IntervalDays(), 31))
	for i := range m.Terms[:m.Channels] {
		term, steadiness := &m.Terms[i], seen.steadiness(i)
		between := func(inBursts, steady float64) float64 { return inBursts + steadiness*(steady-inBursts) }
		// Media that are always on mostly catch demand that is there, and so work sooner. This is about a weekly beta to
		// the power days/7.
		decay := dist.Beta(rounded(between(1.5, 1)*daysPerWeek/days), rounded(between(1.4, 2.6)))
		for role, fallback := range map[Role]dist.Distribution{Alpha: decay, Allowance: seen.allowancePrior(i)} {
			if term.Priors[role], err = m.choosePrior(term.ParameterName(role), term.Name, fallback, term.Support(role)); err != nil {
				return err
			}
		}
	}
	if m.Pool.Empty() {
		return nil
	}
	m.Scales = slices.Clone(m.Scales)
	mean, spread := &m.Scales[m.Pool.From].Prior, m.Scales[m.Pool.From+1].Prior
	if *mean, err = m.choosePrior(PoolMean, "", m.poolMeanPrior(), positive); err != nil {
		return err
	}
	// The lognormal with about the quantiles of an ROI from the pool. It is what a reply states.
	within := math.Log1p(math.Pow(spread.Quantile(0.5), 2))
	between := math.Log(mean.Quantile(oneSigma)/mean.Quantile(1-oneSigma)) / 2
	centre := math.Log(mean.Quantile(0.5)) - within/2
	for i := range m.Terms[:m.Paid] {
		if m.Terms[i].Pooled {
			m.Terms[i].Priors[Target] = dist.LogNormal(rounded(centre), rounded(math.Sqrt(between*between+within)))
		}
	}
	return nil
}

// oneSigma is Φ(1).
const oneSigma = 0.841

// poolMeanPrior is centred between an ROI of 1 and that at which paid media make a fifth of the outcome. A KPI that is
// not money has only the second.
func (m *Model) poolMeanPrior() dist.Distribution {
	const usualShare = 0.2
	spend := 0.0
	for _, term := range m.Terms[:m.Paid] {
		spend += term.TotalSpend
	}
	atUsualShare := math.Log(usualShare * m.UsualOutcome / spend)
	if m.lacksRevenue() {
		return dist.LogNormal(rounded(atUsualShare), 0.8)
	}
	return dist.LogNormal(rounded(atUsualShare/2+0.05), 0.65)
}

// rounded keeps three digits, so that a default is the same on every processor.
func rounded(x float64) float64 { return num.Significant(x, 3) }
