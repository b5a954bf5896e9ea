package mmm

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/baseline"
	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/num/dist"
)

// Priors maps a parameter's name to its prior, for all its channels or by channel.
type Priors map[string]dist.ByName[dist.Distribution]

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
	case role == Allowance || role == Delay:
		return dist.Deterministic(0)
	case role == Level && !channel:
		return dist.Normal(0, 5)
	case role == Spread && channel:
		return dist.HalfNormal(1)
	default: // a channel's level, or ξ
		return dist.HalfNormal(5)
	}
}

func (l *Layout) setPriors() (err error) {
	noise := dist.HalfNormal(5)
	if l.standard() {
		noise = dist.Gamma(3, 6) // it keeps σ off 0, where the drift could stand in for it
	}
	if l.SigmaPrior, err = l.choosePrior(Sigma, "", noise, positive); err != nil {
		return err
	}
	l.TauPrior = dist.Deterministic(0)
	if !l.National() {
		if l.TauPrior, err = l.choosePrior(TauExclBaseline, "", dist.Normal(0, 5), AnyValue); err != nil {
			return err
		}
	}
	for i := range l.Terms[:l.Paid] {
		term := &l.Terms[i]
		_, given := l.Spec.Prior[term.ParameterName(Target)].Lookup(term.Name)
		term.Pooled = l.standard() && term.PriorType == ROI && !given
	}
	if err := l.setScales(); err != nil {
		return err
	}
	totalMedia, err := l.totalMediaPrior()
	if err != nil {
		return err
	}
	for i := range l.Terms {
		if err := l.setTermPriors(&l.Terms[i], totalMedia); err != nil {
			return err
		}
	}
	l.warnOfPriors()
	return nil
}

func (l *Layout) setScales() (err error) {
	add := func(wanted bool, scales []baseline.Scale) Range {
		from := len(l.Scales)
		if wanted {
			l.Scales = append(l.Scales, scales...)
		}
		return Range{from, len(l.Scales)}
	}
	l.TimeScales = add(true, l.time.Scales())
	l.Local = add(l.standard() && !l.National(), baseline.LocalScales(l.Data.IntervalDays()))
	l.Pool = add(slices.ContainsFunc(l.Terms, func(term Term) bool { return term.Pooled }), poolScales())
	for i := range l.Scales {
		if l.Scales[i].Prior, err = l.choosePrior(l.Scales[i].Name, "", l.Scales[i].Prior, l.ScaleSupport(i)); err != nil {
			return err
		}
	}
	return nil
}

func (l *Layout) setTermPriors(term *Term, totalMedia *dist.Distribution) (err error) {
	for role := range ScalarRoles {
		if !term.HasPrior(role) {
			continue
		}
		if role == Spread && l.National() {
			term.Priors[role] = dist.Deterministic(0)
			continue
		}
		fallback := term.defaultPrior(role)
		if prior, differs := l.standardPrior(term, role); differs && l.standard() {
			fallback = prior
		}
		if role == Target && term.Group.Paid() && totalMedia != nil {
			fallback = *totalMedia
		}
		if term.Priors[role], err = l.choosePrior(term.ParameterName(role), term.Name, fallback, term.Support(role)); err != nil {
			return err
		}
	}
	_, term.CustomPrior = l.Spec.Prior[term.ParameterName(Target)].Lookup(term.Name)
	return nil
}

// choosePrior returns the prior in force for a parameter of the term with that name.
func (l *Layout) choosePrior(parameter, name string, fallback dist.Distribution, allowed Support) (dist.Distribution, error) {
	given := l.Spec.Prior[parameter]
	prior, found := given.Lookup(name)
	if !found {
		if prior, found = l.Spec.DefaultPrior[parameter].Lookup(name); !found {
			return fallback, nil
		}
	}
	pointer, label := given.Pointer(fault.Pointer("spec", "prior", parameter), name), parameter
	if name != "" {
		label += " of " + name
	}
	prior = prior.Like(fallback)
	if err := prior.Check(pointer); err != nil {
		return prior, err
	}
	if low, high := prior.Support(); low < allowed.Low || high > allowed.High {
		return prior, fault.Invalid(pointer, "%s must be %s, but the prior %v runs from %g to %g; choose one that stays inside",
			label, allowed.Words, prior, low, high)
	}
	if prior.Fixed() && prior.Loc == allowed.notFixedAt {
		return prior, fault.Invalid(pointer, "%s cannot be fixed at %g; fix it at another value, or let it vary", label, prior.Loc)
	}
	return prior, nil
}

// GroupOfParameter maps each term parameter that some model has, in a role up to last, to its group.
func GroupOfParameter(last Role) map[string]Group {
	names := map[string]Group{}
	for _, group := range Groups {
		for _, priorType := range priorTypes(group) {
			term := Term{Group: group, PriorType: priorType, Allows: group.Channel(), Delays: group.Channel()}
			for role := Alpha; role <= last; role++ {
				if term.Has(role) {
					names[term.ParameterName(role)] = group
				}
			}
		}
	}
	return names
}

func (l *Layout) checkPriorNames() error {
	groupOf := GroupOfParameter(Allowance)
	settable := NewNames("settable parameter", append(slices.Sorted(maps.Keys(groupOf)), append([]string{TauExclBaseline, Sigma, PoolMean, PoolSpread}, baseline.Settable...)...))
	for _, parameter := range slices.Sorted(maps.Keys(l.Spec.Prior)) {
		pointer, given := fault.Pointer("spec", "prior", parameter), l.Spec.Prior[parameter]
		if _, err := settable.Find(pointer, parameter); err != nil {
			return err
		}
		group, byName := groupOf[parameter]
		if !byName && given.All == nil {
			return fault.Invalid(pointer, "%s takes one distribution, such as {\"family\": \"normal\", \"loc\": 0, \"scale\": 5}, not one per name", parameter)
		}
		if err := l.groupNames(group).CheckKeys(pointer, given.Names()); err != nil {
			return err
		}
		if err := given.Each(pointer, dist.Distribution.Check); err != nil {
			return err
		}
	}
	return nil
}

// lacksRevenue reports whether outcomes are not in money, which the default ROI priors assume.
func (l *Layout) lacksRevenue() bool {
	return l.Data.KPIType != dataset.Revenue && !l.Data.HasRevenuePerKPI
}

// setsGroupTarget reports whether the spec has a prior on the target of any channel in a term's group.
func (l *Layout) setsGroupTarget(term Term) bool {
	given := l.Spec.Prior[term.ParameterName(Target)]
	return given.All != nil || len(given.Named) > 0
}

func (l *Layout) hasTotalMediaPrior() bool {
	return l.lacksRevenue() && !l.standard() && !slices.ContainsFunc(l.Terms[:l.Paid], func(term Term) bool {
		return term.PriorType != ROI || l.setsGroupTarget(term)
	})
}

// checkRevenuePriors refuses a group that would have a default prior about revenue when there is none.
func (l *Layout) checkRevenuePriors() error {
	for _, term := range l.Terms[:l.Paid] {
		parameter := term.ParameterName(Target)
		if _, given := l.Spec.Prior[parameter].Lookup(term.Name); given || term.Pooled || term.PriorType != ROI && term.PriorType != MarginalROI {
			continue
		}
		if !l.setsGroupTarget(term) {
			return fault.Invalid(fault.Pointer("spec", "prior", parameter),
				"the default prior on %s is about revenue, and this KPI has none; set spec.prior.%[1]s in KPI units per unit of spend, or give data.columns.revenue_per_kpi", parameter)
		}
		l.Warnings.Add("revenue_prior_on_kpi",
			"%s keeps the default prior on %s, which is about revenue, but this KPI has none; give it a prior in KPI units per unit of spend", term.Name, parameter)
	}
	return nil
}

// totalMediaPrior returns the ROI prior that replaces the default when outcomes are not in money, or nil. It expects
// paid media to make 40% ± 20% of the KPI.
func (l *Layout) totalMediaPrior() (*dist.Distribution, error) {
	if !l.lacksRevenue() {
		return nil, nil
	}
	if !l.hasTotalMediaPrior() {
		return nil, l.checkRevenuePriors()
	}
	paid := l.Terms[:l.Paid]
	const share, shareSD = 0.4, 0.2
	spends := make([]float64, len(paid))
	for i := range paid {
		spends[i] = paid[i].TotalSpend
	}
	mean := share * floats.Sum(l.Data.KPI) / floats.Sum(spends)
	variation := shareSD / share * floats.Sum(spends) / floats.Norm(spends, 2)
	variance := math.Log1p(variation * variation)
	l.Warnings.Add("total_media_contribution_prior",
		"the KPI has no revenue, so the ROI priors expect paid media to make 40%% ± 20%% of it; give data.columns.revenue_per_kpi or your own ROI priors to change that")
	return new(dist.LogNormal(math.Log(mean)-variance/2, math.Sqrt(variance))), nil
}

func (l *Layout) warnOfPriors() {
	inForce, groupOf := l.Priors(), GroupOfParameter(Allowance)
	for _, parameter := range slices.Sorted(maps.Keys(l.Spec.Prior)) {
		group, ofTerm := groupOf[parameter]
		if l.National() && (parameter == TauExclBaseline || ofTerm && parameter == parameterName(group, "", Spread)) {
			l.Warnings.Add("ignored_input", "the prior on %s is ignored: a national model has no differences between geos", parameter)
		} else if inForce[parameter].IsZero() {
			l.Warnings.Add("ignored_input", "the prior on %s is ignored: the model's channels and prior types do not use it", parameter)
		}
	}
	for _, term := range l.Terms[:l.Channels] {
		if !term.Group.RF() && term.Priors[Slope] != dist.Deterministic(1) {
			l.Warnings.Add("non_concave_hill",
				"%s is not fixed at 1, so the response of %s may be S-shaped: chains can be slow to agree, and a budget can have several optima",
				term.ParameterName(Slope), term.Name)
			return
		}
	}
}

// Priors lists the priors in force, as one distribution wherever all names share it.
func (l *Layout) Priors() Priors {
	priors := Priors{TauExclBaseline: dist.ForAll(l.TauPrior), Sigma: dist.ForAll(l.SigmaPrior)}
	for _, block := range l.Blocks {
		if slices.Contains(baseline.Settable, block.Name) {
			priors[block.Name] = dist.ForAll(block.Prior)
		}
	}
	for _, scale := range l.Scales {
		priors[scale.Name] = dist.ForAll(scale.Prior)
	}
	for _, group := range Groups {
		_, terms := l.Group(group)
		for role := range ScalarRoles {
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
