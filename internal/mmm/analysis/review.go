package analysis

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"reachmix/internal/mmm"
	"reachmix/internal/num"
	"reachmix/internal/num/dist"
)

// Thresholds of the review are Meridian's; that of the rank R-hat follows Vehtari et al. (2021).
const (
	maxRHat      = 1.2
	maxRankRHat  = 1.05
	hopelessRHat = 10

	safeNegativeBaseline   = 0.2
	failedNegativeBaseline = 0.8
	minPValue              = 0.05
	shiftZ                 = 1.645
	consistentTail         = 0.01

	// The constraint binds when over bindingShare of the draws leave the baseline under that share of the outcome.
	bindingShare = 0.05
)

// health is a weighted mean of scores from 0 to 100.
type health struct{ sum, weight float64 }

func (h *health) add(weight, score float64) { h.sum, h.weight = h.sum+weight*score, h.weight+weight }

func verdict(passes bool, otherwise Status) Status {
	if passes {
		return Pass
	}
	return otherwise
}

func (a *analyst) review(ctx context.Context) (err error) {
	if a.report.Distribution == Prior {
		return nil
	}
	a.warnIfBinding()
	review := &Review{Status: Fail}
	a.report.Review = review
	checks := &review.Checks
	checks.Convergence = ConvergenceCheck{Status: verdict(a.worst.value < maxRHat, Fail), MaxRHat: a.worst.figure()}
	if a.worst.name != "" {
		checks.Convergence.Parameter = new(a.worst.name)
	}
	if a.worst.value >= hopelessRHat {
		return nil
	}
	o := a.outcomes
	if scope := a.scope.in(defaultOutcome(a.model)); scope != a.scope {
		if o, err = a.simulate(ctx, scope); err != nil {
			return err
		}
	}
	var h health
	checks.Baseline = o.checkBaseline(&h)
	checks.BayesianPPP = o.checkTotal(&h)
	checks.GoodnessOfFit = o.checkFit(&h)
	checks.PriorPosteriorShift, checks.ROIConsistency = a.checkROIs(&h)
	review.HealthScore = num.Float(h.sum / h.weight)
	review.Status = verdict(!slices.Contains([]Status{checks.Convergence.Status, checks.Baseline.Status, checks.BayesianPPP.Status}, Fail), Fail)
	return nil
}

func (o *outcomes) checkBaseline(h *health) *BaselineCheck {
	p := o.negativeBaseline()
	h.add(0.3, 100*(1-min(max((p-safeNegativeBaseline)/(failedNegativeBaseline-safeNegativeBaseline), 0), 1)))
	status := verdict(p < safeNegativeBaseline, NeedsReview)
	if p > failedNegativeBaseline {
		status = Fail
	}
	return &BaselineCheck{Status: status, NegativeBaselineProbability: num.Float(p)}
}

func (o *outcomes) checkTotal(h *health) *PPPCheck {
	var actual, score float64
	for t := range o.scope.Periods {
		actual += o.scope.ActualIn(t)
	}
	mean := stat.Mean(o.expected, nil)
	p := share(o.expected, func(expected float64) bool { return math.Abs(expected-mean) >= math.Abs(actual-mean) })
	if p > minPValue {
		score = 100
	}
	h.add(0.3, score)
	return &PPPCheck{Status: verdict(p >= minPValue, Fail), PValue: num.Float(p)}
}

func (o *outcomes) checkFit(h *health) *FitCheck {
	fit := o.fit()
	h.add(0.1, 100*num.Logistic(15*(float64(fit.National.RSquared)-0.5)))
	poor := slices.ContainsFunc([]*Accuracies{&fit.Accuracies, fit.Train, fit.Test}, func(set *Accuracies) bool {
		return set != nil && set.National.RSquared <= 0
	})
	return &FitCheck{Status: verdict(!poor, NeedsReview), Accuracy: fit.National}
}

// checkROIs compares the draws of each ROI parameter with its prior.
func (a *analyst) checkROIs(h *health) (*ShiftCheck, *ConsistencyCheck) {
	var (
		shift               ShiftCheck
		consistency         ConsistencyCheck
		shifted, consistent float64
		anyCustom           bool
	)
	values := a.summarizer(0).column
	for _, parameter := range a.draws.Parameters() {
		if parameter.Role != mmm.Target || parameter.Terms[0].PriorType != mmm.ROI {
			continue
		}
		for i, term := range parameter.Terms {
			if term.Priors[mmm.Target].Fixed() {
				continue // no data could move it
			}
			a.draws.Column(values, parameter.Elements[i])
			prior, mean := term.Priors[mmm.Target], float64(a.report.Parameters[parameter.Name][i].Mean)
			low, high := prior.Quantile(consistentTail), prior.Quantile(1-consistentTail)
			moved, inside := hasShifted(values, prior), mean >= low && mean <= high
			if moved {
				shifted++
			}
			if inside {
				consistent++
			}
			anyCustom = anyCustom || term.CustomPrior
			shift.Channels = append(shift.Channels, ChannelShift{Name: term.Name, Status: verdict(moved, NeedsReview)})
			consistency.Channels = append(consistency.Channels, ChannelConsistency{
				Name: term.Name, Status: verdict(inside, NeedsReview), PriorLo: num.Float(low), PriorHi: num.Float(high), PosteriorMean: num.Float(mean),
			})
		}
	}
	channels := float64(len(shift.Channels))
	judge := func(passing float64) Status {
		h.add(0.15, 100*math.Pow(passing/channels, 0.4))
		return verdict(passing == channels, NeedsReview)
	}
	if channels == 0 {
		return nil, nil
	}
	if shift.Status = judge(shifted); !anyCustom {
		return &shift, nil
	}
	consistency.Status = judge(consistent)
	return &shift, &consistency
}

// hasShifted tests the draws' mean and quartiles against the prior's, one-sided at 5%.
func hasShifted(values []float64, prior dist.Distribution) bool {
	n := float64(len(values))
	mean, sd := stat.MeanStdDev(values, nil)
	if math.Abs(mean-prior.Mean()) > shiftZ*sd/math.Sqrt(n) {
		return true
	}
	return slices.ContainsFunc([]float64{0.25, 0.5, 0.75}, func(q float64) bool {
		quantile := prior.Quantile(q)
		below := share(values, func(value float64) bool { return value < quantile })
		return math.Abs(below-q) > shiftZ*math.Sqrt(below*(1-below)/n)
	})
}

func (a *analyst) warnIfBinding() {
	m, baselines := a.model, a.summarizer(0).column
	if m.Constraint == nil {
		return
	}
	var p mmm.Params
	for draw := range baselines {
		a.draws.View(draw, &p)
		baselines[draw] = m.Wall(&p).Outcome(p.Time)
	}
	if near := share(baselines, func(outcome float64) bool { return outcome < bindingShare*m.TotalOutcome }); near > bindingShare {
		a.warnings.Add("baseline_constraint_binds",
			"%.0f%% of the draws leave the baseline under 5%% of the outcome: the priors credit media and treatments with more than the data hold. "+
				"Recalibrate those priors, with experiments if you have any; lifting the constraint would only hide this", 100*near)
	}
}
