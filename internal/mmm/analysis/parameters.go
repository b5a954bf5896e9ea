package analysis

import (
	"context"
	"math"
	"slices"

	"reachmix/internal/baseline"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/num"
)

// extreme keeps the largest value seen, skipping undefined ones, and whose it was.
type extreme struct {
	value float64
	name  string
}

func (e *extreme) see(value float64, name string) {
	if !math.IsNaN(value) && (e.name == "" || value > e.value) {
		e.value, e.name = value, name
	}
}

func (e extreme) figure() num.Float {
	if e.name == "" {
		return num.Null()
	}
	return num.Float(e.value)
}

func labelsOf(m *mmm.Model, parameter draws.Parameter, i int) (labels Labels) {
	element := parameter.Elements[i]
	if element.Term >= 0 {
		labels.Channel = m.Terms[element.Term].Name
	}
	if element.Geo >= 0 {
		labels.Geo = m.Data.Geos[element.Geo]
	}
	if parameter.Name == baseline.KnotValues {
		labels.Knot = &i
	} else if parameter.Block != nil && parameter.Block.Labels != nil {
		labels.Name = parameter.Block.Labels[i]
	}
	return labels
}

// summarizeParameters also finds the convergence figures, which cover the same numbers.
func (a *analyst) summarizeParameters(ctx context.Context) error {
	m := a.model
	parameters := slices.DeleteFunc(a.draws.Parameters(), func(p draws.Parameter) bool { return !p.Reported() })
	trend := a.trendElements()
	elements := slices.Clone(trend)
	for _, parameter := range parameters {
		elements = append(elements, parameter.Elements...)
	}
	slices.SortFunc(elements, func(x, y draws.Element) int { return x.Offset - y.Offset })
	elements = slices.CompactFunc(elements, func(x, y draws.Element) bool { return x.Offset == y.Offset })

	summaries, rankRHats := make([]Summary, draws.Size(&m.Layout)), make([]float64, draws.Size(&m.Layout))
	err := a.summarizeEach(ctx, len(elements), func(s *Summarizer, i int) {
		a.draws.Column(s.column, elements[i])
		figures := s.diagnoser.Diagnose(s.column)
		summaries[elements[i].Offset], rankRHats[elements[i].Offset] = s.summary(figures), figures.RankRHat
	})
	if err != nil {
		return err
	}

	var rankRHat, lackOfESS extreme
	a.report.Parameters = map[string][]ParameterSummary{}
	for _, parameter := range parameters {
		list := make([]ParameterSummary, len(parameter.Elements))
		for i, element := range parameter.Elements {
			list[i] = ParameterSummary{Labels: labelsOf(m, parameter, i), Summary: summaries[element.Offset]}
			if element.Term < 0 || !m.Terms[element.Term].Idle(parameter.Role) {
				a.worst.see(float64(list[i].RHat), parameter.Name)
				rankRHat.see(rankRHats[element.Offset], parameter.Name)
				lackOfESS.see(-float64(list[i].ESS), parameter.Name)
			}
		}
		a.report.Parameters[parameter.Name] = list
	}
	a.report.Diagnostics = Diagnostics{
		Chains: a.draws.Chains(), Draws: a.draws.PerChain(),
		MaxRHat: a.worst.figure(), MaxRankRHat: rankRHat.figure(), MinESS: -lackOfESS.figure(),
	}
	a.warnIfUnconverged(a.worst, rankRHat)
	for _, element := range trend {
		a.worst.see(float64(summaries[element.Offset].RHat), mmm.MuT)
	}
	return nil
}

// trendElements lists the periods of μ that the review must look at: those between knots, or all if the draws lack
// those. Elsewhere μ is a reported coefficient.
func (a *analyst) trendElements() (elements []draws.Element) {
	knots := a.model.Time.Knots()
	if a.report.Distribution == Prior || knots == nil {
		return nil
	}
	parameters := draws.Parameters(&a.model.Layout)
	mu := parameters[slices.IndexFunc(parameters, func(p draws.Parameter) bool { return p.Name == mmm.MuT })]
	for t, element := range mu.Elements {
		if next, atKnot := slices.BinarySearch(knots, t); !atKnot && next > 0 && next < len(knots) || !a.draws.Has(baseline.KnotValues) {
			elements = append(elements, element)
		}
	}
	return elements
}

func (a *analyst) warnIfUnconverged(rHat, rankRHat extreme) {
	const advice = "the chains have not converged, so do not act on these figures: %s is %.3f for %s, and should be under %g. " +
		"Fit again with more sampling.warmup and sampling.draws, or with fewer knots or firmer priors"
	switch {
	case a.report.Distribution == Prior:
	case rankRHat.value >= maxRankRHat:
		a.warnings.Add("not_converged", advice, "the rank R-hat", rankRHat.value, rankRHat.name, maxRankRHat)
	case rHat.value >= maxRHat:
		a.warnings.Add("not_converged", advice, "R-hat", rHat.value, rHat.name, maxRHat)
	}
}

const (
	// comparisonDraws is the number of prior draws behind a comparison.
	comparisonDraws = 1000
	percentiles     = 99
)

// comparePriors sets each parameter's prior beside its posterior. The prior is drawn, not read from its
// distribution, so that it is right for derived parameters and for knots under the constraint.
func (a *analyst) comparePriors(ctx context.Context) (err error) {
	if !a.output.PriorPosterior.Wanted() {
		return nil
	}
	comparisons, elements := []Comparison{}, []draws.Element(nil)
	for _, parameter := range held(a.draws, a.output.compared(a.model), a.output.PriorPosterior, &a.warnings) {
		for i, element := range parameter.Elements {
			comparison := Comparison{Parameter: parameter.Name, Labels: labelsOf(a.model, parameter, i)}
			if parameter.Name == mmm.MuT {
				comparison.Time = a.report.Model.Times[i]
			}
			comparisons, elements = append(comparisons, comparison), append(elements, element)
		}
	}
	a.report.PriorPosterior = comparisons
	prior := a.draws
	if a.report.Distribution != Prior {
		if prior, err = draws.FromPrior(ctx, a.budget, a.model, comparisonDraws, 0); err != nil {
			return err
		}
	}
	ofPrior, ofPosterior := NewSummarizer(prior, 0), a.summarizer(0)
	for i, element := range elements {
		if err := a.budget.Check(ctx); err != nil {
			return err
		}
		comparisons[i].Prior = ofPrior.percentiles(prior, element)
		if prior != a.draws {
			comparisons[i].Posterior = ofPosterior.percentiles(a.draws, element)
		}
	}
	return nil
}

func (s *Summarizer) percentiles(store *draws.Store, element draws.Element) []num.Float {
	store.Column(s.column, element)
	figures, values := s.diagnoser.Describe(s.column), make([]num.Float, percentiles)
	for i := range values {
		values[i] = num.Float(figures.Quantile(float64(i+1) / (percentiles + 1)))
	}
	return values
}
