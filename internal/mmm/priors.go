package mmm

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/num/dist"
)

// Priors maps a parameter's name to its prior, for all its channels or by channel.
type Priors map[string]dist.ByName[dist.Distribution]

// support is the values that a parameter may take.
type support struct {
	low, high float64
	// notFixedAt is an end that a prior may not sit on; NaN if there is none.
	notFixedAt float64
	words      string
}

var (
	anyValue    = support{math.Inf(-1), math.Inf(1), math.NaN(), "a finite number"}
	nonNegative = support{0, math.Inf(1), math.NaN(), "0 or more"}
	positive    = support{0, math.Inf(1), 0, "0 or more"}
	decayRate   = support{0, 1, 1, "from 0 to 1"}
	effectSize  = support{0, math.Inf(1), math.NaN(), "0 or more while spec.media_effects_dist is log_normal"}
)

func (t *Term) support(role Role) support {
	switch {
	case role == Alpha:
		return decayRate
	case role == EC || role == Slope:
		return positive
	case role == Spread:
		return nonNegative
	case role == Target && t.LogNormal:
		return effectSize
	default:
		return anyValue
	}
}

// defaultPrior is Meridian's.
func (t *Term) defaultPrior(role Role) dist.Distribution {
	channel, rf := t.Group.Channel(), t.Group.RF()
	switch {
	case role == Alpha:
		return dist.Uniform(0, 1)
	case role == EC && rf:
		return dist.ShiftedLogNormal(0.7, 0.4, 0.1)
	case role == EC:
		return dist.TruncatedNormal(0.8, 0.8, 0.1, 10)
	case role == Slope && rf:
		return dist.LogNormal(0.7, 0.4)
	case role == Slope:
		return dist.Deterministic(1)
	case role == Target && t.PriorType == ROI:
		return dist.LogNormal(0.2, 0.9)
	case role == Target && t.PriorType == MarginalROI:
		return dist.LogNormal(0, 0.5)
	case role == Target && channel:
		return dist.Beta(1, 99)
	case role == Target:
		return dist.TruncatedNormal(0, 0.1, -1, 1)
	case role == Level && !channel:
		return dist.Normal(0, 5)
	case role == Spread && channel:
		return dist.HalfNormal(1)
	default: // a channel's level, or ξ
		return dist.HalfNormal(5)
	}
}

func (m *Model) setPriors() (err error) {
	if err := m.checkPriorNames(); err != nil {
		return err
	}
	if m.KnotPrior, err = m.choosePrior(KnotValues, "", dist.Normal(0, 5), anyValue); err != nil {
		return err
	}
	if prior := m.KnotPrior; !m.Spec.AllowsNegativeAggregateBaseline && (prior.Family != dist.FamilyNormal || prior.Loc != 0) {
		return fault.Invalid("/spec/prior/knot_values",
			"the non-negative baseline needs a normal prior with loc 0 on knot_values, not %v; change it, or set allows_negative_aggregate_baseline: true", prior)
	}
	if m.SigmaPrior, err = m.choosePrior(Sigma, "", dist.HalfNormal(5), positive); err != nil {
		return err
	}
	m.TauPrior = dist.Deterministic(0)
	if !m.National() {
		if m.TauPrior, err = m.choosePrior(TauExclBaseline, "", dist.Normal(0, 5), anyValue); err != nil {
			return err
		}
	}
	totalMedia, err := m.totalMediaPrior()
	if err != nil {
		return err
	}
	for i := range m.Terms {
		if err := m.setTermPriors(&m.Terms[i], totalMedia); err != nil {
			return err
		}
	}
	m.warnOfPriors()
	return nil
}

func (m *Model) setTermPriors(term *Term, totalMedia *dist.Distribution) (err error) {
	for role := range scalarRoles {
		if !term.HasPrior(role) {
			continue
		}
		if role == Spread && m.National() {
			term.Priors[role] = dist.Deterministic(0)
			continue
		}
		fallback := term.defaultPrior(role)
		if role == Target && term.Group.Paid() && totalMedia != nil {
			fallback = *totalMedia
		}
		if term.Priors[role], err = m.choosePrior(term.ParameterName(role), term.Name, fallback, term.support(role)); err != nil {
			return err
		}
	}
	_, term.CustomPrior = m.Spec.Prior[term.ParameterName(Target)].Lookup(term.Name)
	return nil
}

// choosePrior returns the prior in force for a parameter of the term with that name.
func (m *Model) choosePrior(parameter, name string, fallback dist.Distribution, allowed support) (dist.Distribution, error) {
	given := m.Spec.Prior[parameter]
	prior, found := given.Lookup(name)
	if !found {
		if prior, found = m.Spec.DefaultPrior[parameter].Lookup(name); !found {
			return fallback, nil
		}
	}
	pointer, label := given.Pointer(fault.Pointer("spec", "prior", parameter), name), parameter
	if name != "" {
		label += " of " + name
	}
	if err := prior.Check(pointer); err != nil {
		return prior, err
	}
	if low, high := prior.Support(); low < allowed.low || high > allowed.high {
		return prior, fault.Invalid(pointer, "%s must be %s, but the prior %v runs from %g to %g; choose one that stays inside",
			label, allowed.words, prior, low, high)
	}
	if prior.Fixed() && prior.Loc == allowed.notFixedAt {
		return prior, fault.Invalid(pointer, "%s cannot be fixed at %g; fix it at another value, or let it vary", label, prior.Loc)
	}
	return prior, nil
}

// groupOfParameter maps each term parameter that some model has, in a role up to last, to its group.
func groupOfParameter(last Role) map[string]Group {
	names := map[string]Group{}
	for _, group := range groups {
		for _, priorType := range priorTypes(group) {
			term := Term{Group: group, PriorType: priorType}
			for role := Alpha; role <= last; role++ {
				if term.HasPrior(role) || role >= Dev {
					names[term.ParameterName(role)] = group
				}
			}
		}
	}
	return names
}

func (m *Model) checkPriorNames() error {
	groupOf := groupOfParameter(Spread)
	settable := NewNames("settable parameter", append(slices.Sorted(maps.Keys(groupOf)), KnotValues, TauExclBaseline, Sigma))
	for _, parameter := range slices.Sorted(maps.Keys(m.Spec.Prior)) {
		pointer, given := fault.Pointer("spec", "prior", parameter), m.Spec.Prior[parameter]
		if _, err := settable.Find(pointer, parameter); err != nil {
			return err
		}
		group, byName := groupOf[parameter]
		if !byName && given.All == nil {
			return fault.Invalid(pointer, "%s takes one distribution, such as {\"family\": \"normal\", \"loc\": 0, \"scale\": 5}, not one per name", parameter)
		}
		if err := m.groupNames(group).CheckKeys(pointer, given.Names()); err != nil {
			return err
		}
		if err := given.Each(pointer, dist.Distribution.Check); err != nil {
			return err
		}
	}
	return nil
}

// lacksRevenue reports whether outcomes are not in money, which the default ROI priors assume.
func (m *Model) lacksRevenue() bool {
	return m.Data.KPIType != dataset.Revenue && !m.Data.HasRevenuePerKPI
}

// setsGroupTarget reports whether the spec has a prior on the target of any channel in a term's group.
func (m *Model) setsGroupTarget(term Term) bool {
	given := m.Spec.Prior[term.ParameterName(Target)]
	return given.All != nil || len(given.Named) > 0
}

func (m *Model) hasTotalMediaPrior() bool {
	return m.lacksRevenue() && !slices.ContainsFunc(m.Terms[:m.Paid], func(term Term) bool {
		return term.PriorType != ROI || m.setsGroupTarget(term)
	})
}

// checkRevenuePriors refuses a group that would have a default prior about revenue when there is none.
func (m *Model) checkRevenuePriors() error {
	for _, term := range m.Terms[:m.Paid] {
		parameter := term.ParameterName(Target)
		if _, given := m.Spec.Prior[parameter].Lookup(term.Name); given || term.PriorType != ROI && term.PriorType != MarginalROI {
			continue
		}
		if !m.setsGroupTarget(term) {
			return fault.Invalid(fault.Pointer("spec", "prior", parameter),
				"the default prior on %s is about revenue, and this KPI has none; set spec.prior.%[1]s in KPI units per unit of spend, or give data.columns.revenue_per_kpi", parameter)
		}
		m.Warnings.Add("revenue_prior_on_kpi",
			"%s keeps the default prior on %s, which is about revenue, but this KPI has none; give it a prior in KPI units per unit of spend", term.Name, parameter)
	}
	return nil
}

// totalMediaPrior returns the ROI prior that replaces the default when outcomes are not in money, or nil. It expects
// paid media to make 40% ± 20% of the KPI.
func (m *Model) totalMediaPrior() (*dist.Distribution, error) {
	if !m.lacksRevenue() {
		return nil, nil
	}
	if !m.hasTotalMediaPrior() {
		return nil, m.checkRevenuePriors()
	}
	paid := m.Terms[:m.Paid]
	const share, shareSD = 0.4, 0.2
	spends := make([]float64, len(paid))
	for i := range paid {
		spends[i] = paid[i].TotalSpend
	}
	mean := share * floats.Sum(m.Data.KPI) / floats.Sum(spends)
	variation := shareSD / share * floats.Sum(spends) / floats.Norm(spends, 2)
	variance := math.Log1p(variation * variation)
	m.Warnings.Add("total_media_contribution_prior",
		"the KPI has no revenue, so the ROI priors expect paid media to make 40%% ± 20%% of it; give data.columns.revenue_per_kpi or your own ROI priors to change that")
	return new(dist.LogNormal(math.Log(mean)-variance/2, math.Sqrt(variance))), nil
}

func (m *Model) warnOfPriors() {
	inForce, groupOf := m.Priors(), groupOfParameter(Spread)
	for _, parameter := range slices.Sorted(maps.Keys(m.Spec.Prior)) {
		group, ofTerm := groupOf[parameter]
		if m.National() && (parameter == TauExclBaseline || ofTerm && parameter == parameterName(group, "", Spread)) {
			m.Warnings.Add("ignored_input", "the prior on %s is ignored: a national model has no differences between geos", parameter)
		} else if inForce[parameter].IsZero() {
			m.Warnings.Add("ignored_input", "the prior on %s is ignored: the model's channels and prior types do not use it", parameter)
		}
	}
	for _, term := range m.Terms[:m.Channels] {
		if !term.Group.RF() && term.Priors[Slope] != dist.Deterministic(1) {
			m.Warnings.Add("non_concave_hill",
				"%s is not fixed at 1, so the response of %s may be S-shaped: chains can be slow to agree, and a budget can have several optima",
				term.ParameterName(Slope), term.Name)
			return
		}
	}
}

// Priors lists the priors in force, as one distribution wherever all names share it.
func (m *Model) Priors() Priors {
	priors := Priors{KnotValues: dist.ForAll(m.KnotPrior), TauExclBaseline: dist.ForAll(m.TauPrior), Sigma: dist.ForAll(m.SigmaPrior)}
	for _, group := range groups {
		_, terms := m.group(group)
		for role := range scalarRoles {
			if len(terms) == 0 || !terms[0].HasPrior(role) {
				continue
			}
			prior := dist.ForAll(terms[0].Priors[role])
			if slices.ContainsFunc(terms, func(term Term) bool { return term.Priors[role] != *prior.All }) {
				prior = dist.ByName[dist.Distribution]{Named: map[string]dist.Distribution{}}
				for _, term := range terms {
					prior.Named[term.Name] = term.Priors[role]
				}
			}
			priors[terms[0].ParameterName(role)] = prior
		}
	}
	return priors
}
