package analysis

import (
	"fmt"
	"slices"
	"strings"

	"reachmix/internal/num"
)

// Status is the verdict of a check.
type Status string

// The verdicts.
const (
	Pass        Status = "PASS"
	NeedsReview Status = "REVIEW"
	Fail        Status = "FAIL"
)

func (s Status) rank() int { return slices.Index([]Status{Pass, NeedsReview, Fail}, s) }

// Review judges a model as a whole, whatever is selected of it.
type Review struct {
	Status      Status    `json:"status"`
	HealthScore num.Float `json:"health_score"`
	Summary     string    `json:"summary"`
	Checks      Checks    `json:"checks"`
	// Channels follows the model's channels and treatments.
	Channels []ChannelEvidence `json:"channels"`
}

// Verdict is what every check says.
type Verdict struct {
	Status  Status `json:"status"`
	Finding string `json:"finding"`
	// Advice is empty for a check that passes.
	Advice string `json:"advice,omitzero"`
}

// Found is the verdict of a check. Its finding and its advice are each one sentence that starts with a plain word.
func Found(status Status, advice, finding string, args ...any) Verdict {
	if status == Pass {
		advice = ""
	}
	return Verdict{Status: status, Finding: fmt.Sprintf(finding, args...), Advice: advice}
}

// clause is the finding as part of a longer sentence.
func (v Verdict) clause() string {
	return strings.ToLower(v.Finding[:1]) + strings.TrimSuffix(v.Finding[1:], ".")
}

// Gauge is a check that holds one figure to a limit.
type Gauge struct {
	Verdict
	Value num.Float `json:"value"`
	Limit float64   `json:"limit"`
	// Channels are those at fault, if the check does not pass and can tell.
	Channels []string `json:"channels,omitzero"`
}

// Checks holds the checks that apply. Chains far apart leave only Convergence, and RestatedKPI if it fails.
type Checks struct {
	Convergence         ConvergenceCheck  `json:"convergence"`
	Baseline            *BaselineCheck    `json:"baseline,omitzero"`
	BayesianPPP         *PPPCheck         `json:"bayesian_ppp,omitzero"`
	GoodnessOfFit       *FitCheck         `json:"goodness_of_fit,omitzero"`
	PriorPosteriorShift *ShiftCheck       `json:"prior_posterior_shift,omitzero"`
	ROIConsistency      *ConsistencyCheck `json:"roi_consistency,omitzero"`

	Data               *Gauge `json:"data,omitzero"`
	RestatedKPI        *Gauge `json:"restated_kpi,omitzero"`
	Draws              *Gauge `json:"draws,omitzero"`
	SecondMode         *Gauge `json:"second_mode,omitzero"`
	BaselineConstraint *Gauge `json:"baseline_constraint,omitzero"`
	MediaShare         *Gauge `json:"media_share,omitzero"`
	Residuals          *Gauge `json:"residuals,omitzero"`
	Steadiness         *Gauge `json:"steadiness,omitzero"`
	Holdout            *Gauge `json:"holdout,omitzero"`
	Separation         *Gauge `json:"separation,omitzero"`
	IntervalWidth      *Gauge `json:"interval_width,omitzero"`
	PriorSensitivity   *Gauge `json:"prior_sensitivity,omitzero"`
}

// NamedVerdict is a check under its title.
type NamedVerdict struct {
	Title string
	Verdict
	// OfInput marks a check that points to a mistake in the data, after which the ROIs need not even be roughly right.
	OfInput bool
}

// List gives the checks that apply, causes before their symptoms.
func (c *Checks) List() (list []NamedVerdict) {
	gauge := func(title string, g *Gauge) {
		if g != nil {
			list = append(list, NamedVerdict{Title: title, Verdict: g.Verdict})
		}
	}
	gauge("A channel that restates the KPI", c.RestatedKPI)
	gauge("The data", c.Data)
	for i := range list {
		list[i].OfInput = true
	}
	gauge("A second solution", c.SecondMode)
	list = append(list, NamedVerdict{Title: "Convergence", Verdict: c.Convergence.Verdict})
	gauge("Enough draws", c.Draws)
	if c.Baseline != nil {
		list = append(list, NamedVerdict{Title: "Baseline", Verdict: c.Baseline.Verdict})
	}
	gauge("Baseline at its limit", c.BaselineConstraint)
	if c.BayesianPPP != nil {
		list = append(list, NamedVerdict{Title: "Total outcome", Verdict: c.BayesianPPP.Verdict})
	}
	if c.GoodnessOfFit != nil {
		list = append(list, NamedVerdict{Title: "Fit", Verdict: c.GoodnessOfFit.Verdict, OfInput: true})
	}
	gauge("Season or trend left over", c.Residuals)
	gauge("A channel’s strength over time", c.Steadiness)
	gauge("Held-out data", c.Holdout)
	gauge("Media’s share", c.MediaShare)
	if c.ROIConsistency != nil {
		list = append(list, NamedVerdict{Title: "Agreement with priors", Verdict: c.ROIConsistency.Verdict})
	}
	gauge("Telling channels apart", c.Separation)
	gauge("Width of the intervals", c.IntervalWidth)
	gauge("Sensitivity to the prior", c.PriorSensitivity)
	if c.PriorPosteriorShift != nil {
		list = append(list, NamedVerdict{Title: "Learning from data", Verdict: c.PriorPosteriorShift.Verdict})
	}
	return list
}

// ConvergenceCheck names the parameter whose chains agree least.
type ConvergenceCheck struct {
	Verdict
	MaxRHat   num.Float `json:"max_r_hat"`
	Parameter *string   `json:"parameter"`
}

// BaselineCheck judges the chance of a negative baseline.
type BaselineCheck struct {
	Verdict
	NegativeBaselineProbability num.Float `json:"negative_baseline_probability"`
}

// PPPCheck is the posterior predictive p-value of the total outcome.
type PPPCheck struct {
	Verdict
	PValue num.Float `json:"p_value"`
}

// FitCheck judges the fit of the outcome summed over geos.
type FitCheck struct {
	Verdict
	Accuracy
}

// ShiftCheck tells whether the data moved each ROI from its prior.
type ShiftCheck struct {
	Verdict
	Channels []ChannelShift `json:"channels"`
}

// ChannelShift is one channel of a ShiftCheck.
type ChannelShift struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
}

// ConsistencyCheck tells whether each mean ROI lies where its prior expected.
type ConsistencyCheck struct {
	Verdict
	Channels []ChannelConsistency `json:"channels"`
}

// ChannelConsistency is one channel of a ConsistencyCheck.
type ChannelConsistency struct {
	Name          string    `json:"name"`
	Status        Status    `json:"status"`
	PriorLo       num.Float `json:"prior_lo"`
	PriorHi       num.Float `json:"prior_hi"`
	PosteriorMean num.Float `json:"posterior_mean"`
}
