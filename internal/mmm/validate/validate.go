// Package validate tests a fitted mix model by fitting it again: on less data, with a channel that does nothing, under
// other assumptions, and on sales into which known effects were planted.
package validate

import (
	"cmp"
	"context"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/mmm/posterior"
	"reachmix/internal/num"
)

// Test names one kind of refit.
type Test string

// The tests.
const (
	BacktestTest    Test = "backtest"
	PlaceboTest     Test = "placebo"
	SensitivityTest Test = "sensitivity"
	RecoveryTest    Test = "recovery"
)

// Settings is a request's validation block. A zero was left out.
type Settings struct {
	Tests   []Test `json:"tests,omitzero"`
	Origins int    `json:"origins,omitzero"`
	Horizon int    `json:"horizon,omitzero"`
	Seed    int64  `json:"seed,omitzero"`
}

// Validation is what the refits showed. A test that was not asked for, or that the model does not allow, is nil.
type Validation struct {
	// Status, HealthScore and Summary take in the fit's own review.
	Status          analysis.Status `json:"status"`
	HealthScore     num.Float       `json:"health_score"`
	Summary         string          `json:"summary"`
	Outcome         string          `json:"outcome"`
	ConfidenceLevel float64         `json:"confidence_level"`
	Channels        []Channel       `json:"channels"`
	Backtest        *Backtest       `json:"backtest,omitzero"`
	Placebo         *Placebo        `json:"placebo,omitzero"`
	Sensitivity     *Sensitivity    `json:"sensitivity,omitzero"`
	Recovery        *Recovery       `json:"recovery,omitzero"`
	Refits          int             `json:"refits"`
}

// Checks lists the verdicts of the tests that ran.
func (v *Validation) Checks() (checks []analysis.NamedVerdict) {
	add := func(title string, verdict analysis.Verdict) {
		checks = append(checks, analysis.NamedVerdict{Title: title, Verdict: verdict})
	}
	if v.Sensitivity != nil {
		add("Other assumptions", v.Sensitivity.Verdict)
	}
	if v.Placebo != nil {
		add("Placebo", v.Placebo.Verdict)
	}
	if v.Recovery != nil {
		add("Planted ROIs", v.Recovery.Verdict)
	}
	if v.Backtest != nil {
		add("Forecasts", v.Backtest.Verdict)
	}
	return checks
}

// Estimate is a paid channel's ROI in one fit.
type Estimate struct {
	Name string         `json:"name"`
	ROI  analysis.Brief `json:"roi"`
}

// Job is a validation that has been checked and can be priced. It runs once.
type Job struct {
	Warnings fault.Warnings

	model    *mmm.Model
	settings Settings
	refits   []refit

	// The rest is set by Run.
	budget *budget.Budget
	draws  *draws.Store
	// drawn is each paid channel's ROI in the model's own draws, and fitted its summary.
	drawn  [][]float64
	fitted []Estimate
	result Validation
	// hopeless is set if the model fails its review or a long refit does not converge. Another would only take time.
	hopeless bool
	// rough names the refits that did not converge.
	rough []string
}

// New plans the refits. Intervals hold that level, or the default for 0.
func New(m *mmm.Model, settings Settings, level float64) (*Job, error) {
	j := &Job{model: m, settings: settings}
	j.result.Outcome, j.result.ConfidenceLevel = analysis.Whole(m).Outcome, cmp.Or(level, analysis.DefaultConfidenceLevel)
	wanted := func(test Test) bool { return settings.Tests == nil || slices.Contains(settings.Tests, test) }
	if wanted(BacktestTest) {
		if err := j.planBacktest(); err != nil {
			return nil, err
		}
	}
	if wanted(PlaceboTest) {
		j.planPlacebo()
	}
	if wanted(SensitivityTest) {
		j.planVariants()
	}
	if wanted(RecoveryTest) {
		j.planRecovery()
	}
	return j, nil
}

// Cost is that of Run on count draws.
func (j *Job) Cost(count float64) budget.Cost {
	// A refit has its own data and model, and may have one more channel and a dearer baseline.
	const room, copies = 1.5, 8
	m, refits := j.model, float64(len(j.refits))
	first, second := j.tries()
	one, longer := posterior.Cost(m, first), posterior.Cost(m, second)
	return budget.Cost{
		Cells:     room*longer.Cells + copies*float64(len(m.Terms)*m.Cells()) + count*float64(m.Paid+2),
		Work:      room*(refits*one.Work+longer.Work) + count*m.ForwardWork(),
		WorstWork: room * (refits*one.WorstWork + longer.WorstWork),
	}
}

// Run takes the model's own draws and their review. The caller has reserved Cost.
func (j *Job) Run(ctx context.Context, b *budget.Budget, store *draws.Store, review *analysis.Review) (_ *Validation, err error) {
	j.budget, j.draws, j.hopeless = b, store, review.Status == analysis.Fail
	if j.drawn, err = j.drawROIs(ctx, store); err != nil {
		return nil, err
	}
	j.fitted, _ = j.estimate(store, j.drawn)
	if err := b.InSteps("refits", len(j.refits), func(i int) error { return j.run(ctx, j.refits[i]) }); err != nil {
		return nil, err
	}
	if j.rough != nil {
		j.Warnings.Add("not_converged", "the chains disagree on an ROI in the fit %s, so those figures are rough; another validation.seed may do better",
			analysis.Enumerate(slices.Compact(j.rough)))
	}
	v := &j.result
	for i, estimate := range j.fitted {
		v.Channels = append(v.Channels, newChannel(estimate, j.model.Terms[i].TotalSpend, review.Channels[i].Grade))
		v.Channels[i].tested = analysis.Tested(j.model, i)
	}
	v.Backtest.judge(v.Channels, v.ConfidenceLevel)
	v.Placebo.judge()
	v.Sensitivity.judge(v.Channels)
	v.Recovery.judge(v.Channels)
	standings := make([]analysis.Standing, len(v.Channels))
	for i := range v.Channels {
		channel := &v.Channels[i]
		channel.regrade(v.Placebo)
		standings[i] = analysis.Standing{Name: channel.Name, Spend: channel.Spend, Evidence: channel.Evidence}
	}
	v.Status, v.HealthScore, v.Summary = analysis.Conclude(append(review.Checks.List(), v.Checks()...), standings)
	v.HealthScore = min(v.HealthScore, review.HealthScore)
	return v, nil
}
