package analysis

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/budget"
	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/num"
)

// Record is what a review needs to know of a fit that its model and draws do not show.
type Record struct {
	// Findings are the Serious ones of the data.
	Findings    dataset.Findings
	Divergences int
	// Experiments is what is wrong with the fit's experiments, if anything is.
	Experiments *Verdict
	// Kept is what KeepReview wrote of these draws, if anything.
	Kept jsontext.Value
}

// Judge returns the review that Analyze would give, and what it would warn of in the draws, for a caller that acts on
// them without a report. The caller has reserved ReviewCost.
func Judge(ctx context.Context, b *budget.Budget, draws *draws.Store, record Record) (*Review, fault.Warnings, error) {
	a := newAnalyst(b, Supplied, draws, Whole(draws.Model()), &Output{})
	a.record = record
	if err := a.summarizeParameters(ctx); err != nil {
		return nil, nil, err
	}
	if kept, usable := readKept(record.Kept, a.model); usable {
		return kept.Review, append(a.warnings, kept.Warnings...), nil
	}
	err := a.review(ctx)
	return a.report.Review, a.warnings, err
}

// reviewer judges a model over all its cells, in its own unit.
type reviewer struct {
	*analyst
	whole *outcomes
	// effects is by channel and treatment, and paid the sum of the paid ones in each draw.
	effects []effect
	paid    []float64
	// scores is by draw: see scorePriors.
	scores []float64
	checks Checks
}

func (a *analyst) review(ctx context.Context) (err error) {
	if a.report.Distribution == Prior {
		for i := range a.report.Channels {
			a.report.Channels[i].Grade = Grade{FromPrior, "Nothing has been fitted."}
		}
		return nil
	}
	r, warned := &reviewer{analyst: a, whole: a.outcomes}, len(a.warnings)
	if r.whole == nil || !a.scope.isWhole() {
		if r.whole, err = a.simulate(ctx, Whole(a.model)); err != nil {
			return err
		}
	}
	if err := r.measureEffects(ctx); err != nil {
		return err
	}
	r.runChecks()
	review := &Review{Checks: r.checks, Channels: r.weighEvidence()}
	review.Status, review.HealthScore, review.Summary = Conclude(r.checks.List(), r.standings(review.Channels))
	if a.worst.value >= hopelessRHat {
		review.HealthScore = 0
	}
	a.report.Review, a.report.reviewWarnings = review, slices.Clone(a.warnings[warned:])
	for i := range a.report.Channels {
		a.report.Channels[i].Grade = review.Channels[i].Grade
	}
	return nil
}

func (r *reviewer) runChecks() {
	c := &r.checks
	restated := r.checkRestatement()
	if c.Convergence = r.checkConvergence(); r.worst.value >= hopelessRHat {
		if restated.Status == Fail { // the cause, which longer sampling would not mend
			c.RestatedKPI = restated
		}
		return
	}
	fit := r.whole.fit()
	c.Baseline, c.BayesianPPP, c.GoodnessOfFit = r.checkBaseline(), r.checkTotal(), r.checkFit(fit)
	c.PriorPosteriorShift, c.ROIConsistency = r.checkShift(), r.checkConsistency()
	c.Data, c.RestatedKPI, c.Draws, c.SecondMode = r.checkData(), restated, r.checkDraws(), r.checkModes()
	c.BaselineConstraint, c.MediaShare, c.Residuals, c.Holdout = r.checkConstraint(), r.checkMediaShare(), r.checkResiduals(), checkHoldout(fit)
	c.Steadiness = r.checkSteadiness()
	c.Separation, c.IntervalWidth, c.PriorSensitivity = r.checkSeparation(), r.checkWidth(), r.checkSensitivity()
}

// PassIf is Pass, or else the other status.
func PassIf(passes bool, otherwise Status) Status {
	if passes {
		return Pass
	}
	return otherwise
}

// Standing is a paid channel as a conclusion sees it.
type Standing struct {
	Name     string
	Spend    float64
	Evidence Evidence
}

func (r *reviewer) standings(channels []ChannelEvidence) (paid []Standing) {
	for i, term := range r.model.Terms[:r.model.Paid] {
		paid = append(paid, Standing{term.Name, term.TotalSpend, channels[i].Evidence})
	}
	return paid
}

// Conclude gives the worst status of some checks, a score in that status's own range, and two sentences: what can be
// relied on, and what to do next. Of equally bad checks the first speaks.
func Conclude(checks []NamedVerdict, paid []Standing) (_ Status, score num.Float, summary string) {
	worst := slices.MaxFunc(checks, func(a, b NamedVerdict) int { return a.Status.rank() - b.Status.rank() })
	var others, spend, measuredSpend float64
	for _, check := range checks {
		if check.Status != Pass && check != worst {
			others++
		}
	}
	var measured []string
	var toTest *Standing
	for i, channel := range paid {
		if spend += channel.Spend; channel.Evidence == Measured {
			measured, measuredSpend = append(measured, channel.Name), measuredSpend+channel.Spend
		} else if toTest == nil || channel.Spend > toTest.Spend {
			toTest = &paid[i]
		}
	}
	switch {
	case worst.Status == Fail:
		return Fail, num.Float(max(30-5*others, 0)), fmt.Sprintf("Do not rely on this model: %s. %s", worst.clause(), worst.Advice)
	case worst.Status == NeedsReview && measured == nil && worst.OfInput:
		summary = fmt.Sprintf("Do not act on the ROIs yet: %s. %s", worst.clause(), worst.Advice)
	case worst.Status == NeedsReview && measured == nil:
		summary = fmt.Sprintf("Take every ROI as a rough guide: %s. %s", worst.clause(), worst.Advice)
	case worst.Status == NeedsReview:
		summary = fmt.Sprintf("The data pin down %s, but %s. %s", roisOf(measured), worst.clause(), worst.Advice)
	case toTest == nil:
		summary = "The data pin down every ROI, and every check passes. Plan with it in steps, and fit again as new data arrive."
	default:
		reliable := "Media’s total effect can be relied on within its interval, but no single ROI is pinned down."
		if measured != nil {
			reliable = fmt.Sprintf("Media’s total effect and %s can be relied on; the rest depend on assumptions.", roisOf(measured))
		} else if len(paid) == 1 {
			reliable = "The ROI can be relied on only within its interval, as it depends on assumptions."
		}
		summary = fmt.Sprintf("%s Before moving much money to or from %s, test it with an experiment or a pause.", reliable, toTest.Name)
	}
	if worst.Status == NeedsReview {
		return NeedsReview, num.Float(max(70-6*others, 40)), summary
	}
	return Pass, num.Float(math.Round(80 + 20*measuredSpend/spend)), summary
}

func roisOf(names []string) string {
	if len(names) == 1 {
		return "the ROI of " + names[0]
	}
	return "the ROIs of " + Enumerate(names)
}

// Enumerate lists a few names for a sentence, and counts the rest.
func Enumerate(names []string) (text string) {
	const most = 5
	if len(names) > most {
		names = append(slices.Clone(names[:most-1]), fmt.Sprintf("%d others", len(names)-most+1))
	}
	for i, name := range names {
		switch {
		case i == 0:
			text = name
		case i < len(names)-1:
			text += ", " + name
		default:
			text += " and " + name
		}
	}
	return text
}
