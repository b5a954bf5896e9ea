package analysis

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/data/calendar"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/num"
)

// The limits of the signs of a wrong ROI. docs/review.md says how they were chosen.
const (
	leastESS      = 100
	mostDivergent = 0.01
	// The constraint binds in a draw that leaves the baseline under bindingShare of the outcome.
	bindingShare                 = 0.05
	oftenBinding, mostlyBinding  = 0.05, 0.5
	mostMediaShare               = 0.6
	mostPattern                  = 0.2
	mostHoldoutRatio, smallError = 2, 0.05
	leastCorrelation             = -0.8
	mostWidth                    = 2.3
	mostSensitivity              = 0.4
)

// gauge names the channels only if the check does not pass.
func gauge(verdict Verdict, value, limit float64, channels ...string) *Gauge {
	if verdict.Status == Pass {
		channels = nil
	}
	return &Gauge{verdict, num.Float(value), limit, channels}
}

// graded is the status of a figure that asks for review over one limit, and fails over another.
func graded(value, review, fail float64) Status {
	if value > fail {
		return Fail
	}
	return PassIf(value <= review, NeedsReview)
}

func (r *reviewer) checkData() *Gauge {
	var topics []string
	for _, finding := range r.record.Findings {
		if topic := fault.Topic(finding.Code); !slices.Contains(topics, topic) {
			topics = append(topics, topic)
		}
	}
	if topics == nil {
		return nil
	}
	return gauge(Found(NeedsReview, "Look into this first: "+r.record.Findings[0].Detail+".",
		"The input has faults that could change a decision (%s).", Enumerate(topics)), float64(len(r.record.Findings)), 0)
}

// byPeriod sums a value over each period's training cells. It is 0 for a period without any.
func byPeriod(m *mmm.Model, value func(cell int) float64) []float64 {
	sums := make([]float64, m.T)
	for t := range sums {
		for cell := t * m.G; cell < (t+1)*m.G; cell++ {
			if m.Trains(cell) {
				sums[t] += value(cell)
			}
		}
	}
	return sums
}

func (r *reviewer) checkDraws() *Gauge {
	least := float64(r.draws.Len())
	for _, e := range r.effects[:r.model.Paid] {
		if !e.fixed && e.ess < least {
			least = e.ess
		}
	}
	if divergent := float64(r.record.Divergences) / float64(r.draws.Len()); divergent > mostDivergent && least >= leastESS {
		return gauge(Found(NeedsReview, sampleLonger, "The sampler left its path in %.0f%% of the draws.", 100*divergent), least, leastESS)
	}
	return gauge(Found(PassIf(least >= leastESS, NeedsReview), "Fit again without sampling.draws, or with more.",
		"The draws are worth %.0f independent ones for the worst ROI, where it takes %d.", math.Floor(least), leastESS), least, leastESS)
}

func (r *reviewer) checkConstraint() *Gauge {
	if r.model.Constraint == nil {
		return nil
	}
	near := share(r.whole.baseline, func(outcome float64) bool { return outcome < bindingShare*r.model.TotalOutcome })
	status := graded(near, oftenBinding, mostlyBinding)
	if status != Pass {
		r.warnings.Add("baseline_constraint_binds",
			"%.0f%% of the draws leave the baseline under 5%% of the outcome: the priors credit media and treatments with more than the data hold. "+
				"Recalibrate those priors, with experiments if you have any; lifting the constraint would only hide this", 100*near)
	}
	return gauge(Found(status, lowerPriors, "In %.0f%% of the draws only its constraint keeps the baseline above zero.", 100*near), near, oftenBinding)
}

func (r *reviewer) checkMediaShare() *Gauge {
	part := floats.Sum(r.paid) / floats.Sum(r.whole.expected)
	return gauge(Found(PassIf(part <= mostMediaShare, NeedsReview), lowerPriors, "Paid media are credited with %.0f%% of the outcome.", 100*part), part, mostMediaShare)
}

// checkResiduals asks how much of what the model misses could have been foreseen: from a trend, the time of year and the
// period before. Media take the credit for whatever of that they happen to follow, and intervals come out too narrow.
func (r *reviewer) checkResiduals() *Gauge {
	const (
		columns, leastPeriods = 8, 24
		// A pattern counts from three deviations of a chance one, and from this share of the outcome.
		chanceDeviations, negligible = 3, 0.005
	)
	m, o := r.model, r.whole
	actual := byPeriod(m, o.scope.actual)
	misses := floats.SubTo(make([]float64, m.T), actual, byPeriod(m, func(cell int) float64 { return o.meanByCell[cell] }))
	var rows, targets []float64
	for t := 1; t < m.T; t++ {
		if actual[t] != 0 {
			age, year := float64(t)/float64(m.T), 2*math.Pi*float64(m.Data.Times[t]-m.Data.Times[0])/calendar.DaysPerYear
			rows = append(rows, 1, age, age*age, math.Sin(year), math.Cos(year), math.Sin(2*year), math.Cos(2*year), misses[t-1])
			targets = append(targets, misses[t])
		}
	}
	n := float64(len(targets))
	if n < leastPeriods {
		return nil
	}
	design := mat.NewDense(len(targets), columns, rows)
	foreseen := explainedShare(design, targets)
	// A baseline that follows the KPI closely leaves misses that alternate, which is no season.
	if stat.Covariance(mat.Col(nil, columns-1, design), targets, nil) < 0 {
		foreseen = explainedShare(design.Slice(0, len(targets), 0, columns-1), targets)
	}
	limit := max(mostPattern, (columns-1+chanceDeviations*math.Sqrt(2*(columns-1)))/n)
	if m.Spec.EnableAKS {
		return gauge(Found(NeedsReview, "Fit again with the standard preset and without enable_aks, or compare the two with /v1/mmm/validate.",
			"The knots were picked from these same sales, which hides what the model misses and makes its intervals too narrow."), foreseen, limit)
	}
	if foreseen <= limit || math.Sqrt(foreseen*stat.PopVariance(targets, nil)) < negligible*math.Abs(stat.Mean(actual, nil)) {
		return gauge(Found(Pass, "", "No season or trend of any size is left in what the model misses."), foreseen, limit)
	}
	advice := "Add the controls or events behind those swings, and fit again."
	if m.Time.Knots() != nil {
		advice = "Fit again with the standard preset and no knots, whose baseline has a season and a trend."
	}
	return gauge(Found(NeedsReview, advice, "A season, a trend or slow swings make up %.0f%% of what the model misses, and media may be taking the credit for them.", 100*foreseen), foreseen, limit)
}

// explainedShare is the R² of least squares, on columns that may depend on each other.
func explainedShare(design mat.Matrix, targets []float64) float64 {
	var qr mat.QR
	qr.Factorize(design)
	var coefficients, fitted mat.VecDense
	_ = qr.SolveVecTo(&coefficients, false, mat.NewVecDense(len(targets), targets)) // it only warns of a poor condition
	fitted.MulVec(design, &coefficients)
	if share := stat.RSquaredFrom(fitted.RawVector().Data, targets, nil); share > 0 {
		return share
	}
	return 0
}

func checkHoldout(fit Fit) *Gauge {
	if fit.Test == nil || !num.Finite(float64(fit.Test.National.WMAPE)) {
		return nil
	}
	test, train := float64(fit.Test.National.WMAPE), float64(fit.Train.National.WMAPE)
	limit := max(mostHoldoutRatio*train, smallError)
	return gauge(Found(PassIf(test <= limit, NeedsReview), "Look for what changed in the held-out periods, and give it to the model as a control or an event.",
		"The model misses held-out data by %.1f%%, against %.1f%% for the data that it saw.", 100*test, 100*train), test, limit)
}

// checkSeparation finds the two channels that trade their credit most from draw to draw. If each is known closely all
// the same, that does no harm.
func (r *reviewer) checkSeparation() *Gauge {
	m := r.model
	if m.Paid < 2 {
		return nil
	}
	centred := table(m.Paid, r.draws.Len())
	for i, values := range centred {
		floats.AddTo(values, r.whole.incremental[i], r.whole.allowances[i])
		floats.AddConst(-stat.Mean(values, nil), values)
		floats.Scale(1/floats.Norm(values, 2), values)
	}
	least, pair := 0.0, []string(nil)
	for i, first := range r.effects[:m.Paid] {
		for j, second := range r.effects[:i] {
			if first.fixed || second.fixed || max(first.width(), second.width()) <= measuredWidth {
				continue
			}
			if correlation := num.Dot(centred[i], centred[j]); correlation < least {
				least, pair = correlation, []string{m.Terms[j].Name, m.Terms[i].Name}
			}
		}
	}
	if least >= leastCorrelation {
		return gauge(Found(Pass, "", "No two channels stand in for each other."), least, leastCorrelation)
	}
	return gauge(Found(NeedsReview, "Join them into one channel, or vary one without the other for a while.",
		"The model cannot tell %s from %s, and knows only their sum.", pair[0], pair[1]), least, leastCorrelation, pair...)
}

func (r *reviewer) checkWidth() *Gauge {
	paid := r.effects[:r.model.Paid]
	var spans, means float64
	for _, e := range paid {
		spans, means = spans+e.high-e.low, means+math.Abs(e.mean)
	}
	widest := slices.MaxFunc(paid, func(a, b effect) int { return cmp.Compare(a.high-a.low, b.high-b.low) })
	width := 0.0
	if spans != 0 {
		width = spans / means
	}
	return gauge(Found(PassIf(width <= mostWidth, NeedsReview), "Run an experiment on "+widest.name+", which holds the most doubt, or fit a longer history.",
		"The likely ranges of the ROIs are %.1f times as wide as the ROIs themselves.", width), width, mostWidth, widest.name)
}

func (r *reviewer) checkSensitivity() *Gauge {
	if !slices.ContainsFunc(r.effects[:r.model.Paid], func(e effect) bool { return e.values != nil }) {
		return nil
	}
	sensitivity := r.sensitivityOf(r.paid)
	return gauge(Found(PassIf(!(sensitivity > mostSensitivity), NeedsReview), experiment,
		"Priors that expected 10%% more of media would raise their estimated effect by %.1f%%.", 10*max(sensitivity, 0)), sensitivity, mostSensitivity)
}
