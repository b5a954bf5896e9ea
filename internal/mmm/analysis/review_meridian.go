package analysis

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/mmm"
	"reachmix/internal/num"
)

// The checks that Meridian also has. Their limits are its own, but for the rank R-hat (Vehtari et al., 2021), R² and the shift.
const (
	maxRHat      = 1.2
	maxRankRHat  = 1.05
	hopelessRHat = 10

	safeNegativeBaseline   = 0.2
	failedNegativeBaseline = 0.8
	minPValue              = 0.05
	minRSquared            = 0.25
	consistentTail         = 0.01
	// mostUnmovedSpend is the share of spend whose ROIs may be no more than their priors.
	mostUnmovedSpend = 0.75
)

const (
	sampleLonger = "Fit again with more sampling.warmup and sampling.draws, or with fewer knots or firmer priors."
	lowerPriors  = "Check that no channel is really a cost of sales, add the controls that drive demand, and lower any high ROI priors."
	experiment   = "Add the results of experiments, or fit a longer history in which spend varies more."
)

func (r *reviewer) checkConvergence() ConvergenceCheck {
	check := ConvergenceCheck{MaxRHat: r.worst.figure()}
	if r.worst.name != "" {
		check.Parameter = new(r.worst.name)
	}
	switch rank := float64(r.report.Diagnostics.MaxRankRHat); {
	case check.Parameter == nil:
		check.Verdict = Found(NeedsReview, "Fit again with at least two chains.", "There are too few chains or draws to tell whether they agree.")
	case r.worst.value >= maxRHat:
		check.Verdict = Found(Fail, sampleLonger, "The chains disagree, with an R-hat of %.3f where it should be under %g.", r.worst.value, maxRHat)
	case rank >= maxRankRHat:
		check.Verdict = Found(NeedsReview, sampleLonger, "The chains have not settled, with a rank R-hat of %.3f where it should be under %g.", rank, maxRankRHat)
	default:
		check.Verdict = Found(Pass, "", "The chains agree: the largest R-hat is %.3f.", r.worst.value)
	}
	return check
}

func (r *reviewer) checkBaseline() *BaselineCheck {
	p := r.whole.negativeBaseline()
	status := PassIf(p < safeNegativeBaseline, NeedsReview)
	if p > failedNegativeBaseline {
		status = Fail
	}
	return &BaselineCheck{Found(status, lowerPriors, "The baseline is negative in %.0f%% of the draws.", 100*p), num.Float(p)}
}

// checkTotal is the chance that a total drawn from the model, noise included, lies as far from the mean as the actual one.
// Given a draw that total is normal, so no noise need be drawn. Held-out cells have a check of their own, and do not count.
func (r *reviewer) checkTotal() *PPPCheck {
	m, o := r.model, r.whole
	expected, squares := slices.Clone(o.expected), make([]float64, m.G)
	var actual, p float64
	for t := range m.T {
		first := t * m.G
		if m.HeldOut != nil && !slices.Contains(m.HeldOut[first:][:m.G], false) {
			floats.Sub(expected, o.expectedByPeriod[t])
			continue
		}
		for g, weight := range o.scope.Weight[first:][:m.G] {
			if cell := first + g; m.Trains(cell) {
				actual, squares[g] = actual+o.scope.actual(cell), squares[g]+weight*weight
			} else { // draws are kept by period only
				floats.AddConst(-o.meanByCell[cell], expected)
			}
		}
	}
	mean, noisy := stat.Mean(expected, nil), r.draws.Has(mmm.Sigma)
	gap := math.Abs(actual - mean)
	var params mmm.Params
	for draw, total := range expected {
		variance := 0.0
		if noisy {
			r.draws.View(draw, &params)
			for g, square := range squares {
				variance += square * params.SigmaOf(g) * params.SigmaOf(g)
			}
		}
		if scale := math.Sqrt(2 * variance); scale > 0 {
			p += (math.Erfc((gap-(total-mean))/scale) + math.Erfc((gap+(total-mean))/scale)) / 2
		} else if math.Abs(total-mean) >= gap {
			p++
		}
	}
	p /= float64(len(expected))
	if p >= minPValue {
		return &PPPCheck{Found(Pass, "", "The model's total outcome agrees with the actual one."), num.Float(p)}
	}
	return &PPPCheck{Found(Fail, "Look for a prior that is far from the scale of the data.",
		"The model's total outcome is %.1f%% off the actual one, which is more than chance explains.", 100*gap/math.Abs(actual)), num.Float(p)}
}

func (r *reviewer) checkFit(fit Fit) *FitCheck {
	if verdict, found := r.findLoneMiss(); found {
		return &FitCheck{verdict, fit.National}
	}
	const advice = "Check that the KPI's rows match their dates, and add the controls or events that move it."
	rSquared := float64(fit.National.RSquared)
	if fit.Train != nil {
		rSquared = float64(fit.Train.National.RSquared)
	}
	if !(rSquared > 0) {
		return &FitCheck{Found(NeedsReview, advice, "The model explains none of the KPI's movement."), fit.National}
	}
	return &FitCheck{Found(PassIf(rSquared >= minRSquared, NeedsReview), advice, "The model explains %.0f%% of the KPI's movement.", 100*rSquared), fit.National}
}

// findLoneMiss looks for one period that outweighs all others in the likelihood, as a dropped digit or a one-off sale
// does. It pulls the ROI of whatever ran then, while R² stays fair. The checks on the data cannot tell it from a peak that the
// model accounts for.
func (r *reviewer) findLoneMiss() (_ Verdict, found bool) {
	const leastPeriods, mostShare, leastMiss = 24, 0.5, 0.1
	m, o := r.model, r.whole
	actual, expected := byPeriod(m, o.scope.actual), byPeriod(m, func(cell int) float64 { return o.explained[cell] })
	squares, periods := make([]float64, m.T), 0
	for t := range squares {
		if squares[t] = (actual[t] - expected[t]) * (actual[t] - expected[t]); expected[t] != 0 {
			periods++
		}
	}
	t := floats.MaxIdx(squares)
	if periods < leastPeriods || !(squares[t] > mostShare*floats.Sum(squares)) || !(math.Abs(actual[t]-expected[t]) > leastMiss*math.Abs(expected[t])) {
		return Verdict{}, false
	}
	side := "above"
	if actual[t] < expected[t] {
		side = "below"
	}
	advice := fmt.Sprintf(`Correct that figure if it is mistyped, give a real event a control of its own, or add {"start": "%v"} to data.exclude.`, m.Data.Times[t])
	return Found(NeedsReview, advice,
		"The outcome of %v is far %s what the model expects, and pulls the ROIs more than any other.", m.Data.Times[t], side), true
}

// freeROIs lists the channels whose prior is on their ROI, and which data could move.
func (r *reviewer) freeROIs() (channels []int) {
	for i, term := range r.model.Terms[:r.model.Paid] {
		if term.PriorType == mmm.ROI && r.effects[i].values != nil {
			channels = append(channels, i)
		}
	}
	return channels
}

func (r *reviewer) checkShift() *ShiftCheck {
	var (
		check   ShiftCheck
		unmoved []string
		spend   float64
	)
	for _, i := range r.freeROIs() {
		term, moved := &r.model.Terms[i], r.effects[i].moved()
		if check.Channels = append(check.Channels, ChannelShift{term.Name, PassIf(moved, NeedsReview)}); !moved {
			unmoved, spend = append(unmoved, term.Name), spend+term.TotalSpend
		}
	}
	switch share := spend / r.spend(); {
	case check.Channels == nil:
		return nil
	case unmoved == nil:
		check.Verdict = Found(Pass, "", "The data moved every ROI from its prior.")
	default:
		check.Verdict = Found(PassIf(share <= mostUnmovedSpend, NeedsReview), experiment,
			"The data add little to the prior on %s, with %.0f%% of the spend.", roisOf(unmoved), 100*share)
	}
	return &check
}

func (r *reviewer) spend() (total float64) {
	for _, term := range r.model.Terms[:r.model.Paid] {
		total += term.TotalSpend
	}
	return total
}

func (r *reviewer) checkConsistency() *ConsistencyCheck {
	var (
		check     ConsistencyCheck
		outside   []string
		anyCustom bool
	)
	for _, i := range r.freeROIs() {
		term := &r.model.Terms[i]
		prior, mean := term.Priors[mmm.Target], stat.Mean(r.effects[i].values, nil)
		low, high := prior.Quantile(consistentTail), prior.Quantile(1-consistentTail)
		status := PassIf(mean >= low && mean <= high, NeedsReview)
		if anyCustom = anyCustom || term.CustomPrior; status != Pass {
			outside = append(outside, term.Name)
		}
		check.Channels = append(check.Channels, ChannelConsistency{term.Name, status, num.Float(low), num.Float(high), num.Float(mean)})
	}
	switch {
	case r.record.Experiments != nil:
		check.Verdict = *r.record.Experiments
	case !anyCustom:
		return nil
	case outside == nil:
		check.Verdict = Found(Pass, "", "Every ROI lies where its prior allows.")
	default:
		check.Verdict = Found(NeedsReview, "Check the prior's unit, and whether that spend follows demand.", "The data contradict the prior on %s.", roisOf(outside))
	}
	return &check
}
