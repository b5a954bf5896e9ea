package mmm

import (
	"reachmix/internal/mmm/media"
	"reachmix/internal/num/dist"
)

// Group is a kind of term. Its value is the suffix of its parameters' names.
type Group string

// The groups, in the order of Model.Terms.
const (
	PaidMedia    Group = "m"
	PaidRF       Group = "rf"
	OrganicMedia Group = "om"
	OrganicRF    Group = "orf"
	Treatment    Group = "n"
	Control      Group = "c"
)

// Groups lists them.
var Groups = []Group{PaidMedia, PaidRF, OrganicMedia, OrganicRF, Treatment, Control}

// Paid reports whether the group's channels have spend.
func (g Group) Paid() bool { return g == PaidMedia || g == PaidRF }

// RF reports whether the group's channels are given as reach and frequency.
func (g Group) RF() bool { return g == PaidRF || g == OrganicRF }

// Channel reports whether the group's terms go through adstock and saturation.
func (g Group) Channel() bool { return g != Treatment && g != Control }

func (g Group) noun() string {
	return map[Group]string{
		PaidMedia: "paid impressions channel", PaidRF: "paid reach-and-frequency channel",
		OrganicMedia: "organic impressions channel", OrganicRF: "organic reach-and-frequency channel",
		Treatment: "non-media treatment", Control: "control",
	}[g]
}

// PriorType is the quantity that a term's prior is stated on.
type PriorType string

// The prior types. Under Coefficient the level is sampled; under the others it is solved from the target.
const (
	ROI          PriorType = "roi"
	MarginalROI  PriorType = "mroi"
	Contribution PriorType = "contribution"
	Coefficient  PriorType = "coefficient"
)

// MarginalStep is the relative rise in media that a marginal ROI is measured over.
const MarginalStep = 0.01

// Term is a channel, a non-media treatment or a control: a column of the regression with a coefficient per geo.
type Term struct {
	Name      string
	Group     Group
	PriorType PriorType
	// LogNormal makes the coefficients exp(level + spread·dev), not level + spread·dev.
	LogNormal bool
	// Allows gives a channel an allowance for media that follow demand.
	Allows bool
	// Delays lets its effect build up, or peak and leave a long tail, where the decay alone would not.
	Delays bool
	// Tested says that an experiment in the likelihood changed its spend, and Drifts that its strength moves over time.
	Tested, Drifts bool
	// Pooled draws its ROI from the pool; its own prior then only sums that up.
	Pooled bool
	// Priors holds a prior, by role, for each scalar that is not derived; the others are zero.
	Priors [ScalarRoles]dist.Distribution
	// CustomPrior reports whether the request set the prior of the target.
	CustomPrior bool

	// The rest is set by Build.

	// Confounding, unless nil, replaces the prior of a tested channel's allowance.
	Confounding *TwoPiece
	// TargetScale times the target is the incremental outcome that the coefficients must produce.
	TargetScale float64

	// Media is a channel's scaled series and its transform h.
	Media *media.Series
	// Followed is Media without the changes of the tests whose periods are left out of the fit, or nil.
	Followed *media.Series
	// Contrast is the counterfactual series of a marginal-ROI prior or a calibration period, else nil. The target is
	// then about Δ = ContrastSign·(h − h of Contrast), not about h.
	Contrast     *media.Series
	ContrastSign float64
	// CalibrationPeriod marks the media periods that the ROI prior is about. It is nil for all.
	CalibrationPeriod []bool
	// Saturates is false for a channel whose ec and slope have no effect.
	Saturates bool
	// Median divides a channel's media per head.
	Median float64
	// Scaled holds x of a channel by media cell, and z or n of a control or treatment by cell.
	Scaled []float64
	// Frequency is set for a reach-and-frequency channel, by media cell.
	Frequency []float64
	// Spend is set for a paid channel, by cell.
	Spend      []float64
	TotalSpend float64

	// Cells is Scaled of a control or treatment, for the kernels.
	Cells media.Cells
	// PerHead divides a control or treatment by population first.
	PerHead bool
	// Mean and SD standardise a control or treatment.
	Mean, SD float64
	// BaselineValue is the value of a treatment in the baseline, and ScaledBaseline its scaled form n⁰.
	BaselineValue, ScaledBaseline float64
}

// Solved reports whether the level follows from the target.
func (t *Term) Solved() bool { return t.PriorType != Coefficient }

// HasPrior reports whether the term has a scalar in that role that is not derived.
func (t *Term) HasPrior(role Role) bool {
	switch role {
	case Alpha, EC, Slope:
		return t.Group.Channel()
	case Target:
		return t.Solved()
	case Level:
		return !t.Solved()
	case Delay:
		return t.Delays
	case Allowance:
		return t.Allows
	default:
		return role == Spread
	}
}

// Has reports whether the term has a parameter in that role, derived or not.
func (t *Term) Has(role Role) bool {
	return t.HasPrior(role) || role == Level || role == Bias && t.Allows || role >= Dev
}

// Idle reports whether the scalar in that role has no effect on the outcome.
func (t *Term) Idle(role Role) bool { return (role == EC || role == Slope) && !t.Saturates }

// Free reports whether a sampler needs a coordinate for the scalar in that role.
func (t *Term) Free(role Role) bool {
	return t.HasPrior(role) && !t.Priors[role].Fixed() && !t.Idle(role)
}

// ParameterName is the name of the term's parameter in a role, such as roi_m or beta_gm_dev.
func (t *Term) ParameterName(role Role) string { return parameterName(t.Group, t.PriorType, role) }

func parameterName(group Group, priorType PriorType, role Role) string {
	level, spread := "gamma_", "xi_"
	if group.Channel() {
		level, spread = "beta_", "eta_"
	}
	suffix := string(group)
	return [...]string{
		Alpha: "alpha_" + suffix, EC: "ec_" + suffix, Slope: "slope_" + suffix, Delay: "delay_" + suffix,
		Target: string(priorType) + "_" + suffix, Level: level + suffix, Spread: spread + suffix,
		Allowance: "allowance_" + suffix, Bias: level + "allowance_" + suffix,
		Dev: level + "g" + suffix + "_dev", Coef: level + "g" + suffix,
	}[role]
}
