package mmm

import (
	"slices"

	"reachmix/internal/baseline"
	"reachmix/internal/num/dist"
)

// Role is the part that a parameter plays in a term.
type Role int

// The roles. The first nine are single numbers; the last two have a value per geo.
const (
	Alpha     Role = iota // adstock decay
	EC                    // half-saturation point
	Slope                 // Hill exponent
	Delay                 // the logarithm of the lag's gamma shape: 0 is the plain decay
	Target                // the ROI, marginal ROI or contribution that the prior type names
	Level                 // β or γ, the centre of the geos' coefficients
	Spread                // η or ξ
	Allowance             // δ, the share of the outcome that follows the channel and is not caused by it
	Bias                  // the scale of what the allowance adds to the coefficients in the fit: see Term.Biases
	Dev                   // standardised deviations from the level
	Coef                  // β_g or γ_g: the causal effect

	// ScalarRoles counts the single numbers.
	ScalarRoles = Dev
)

// Names of the parameters that belong neither to a term nor to the time effect.
const (
	MuT             = "mu_t"
	TauG            = "tau_g"
	TauExclBaseline = "tau_g_excl_baseline"
	Sigma           = "sigma"
)

// Params is one draw of every parameter, sampled and derived.
type Params struct {
	Time   []float64    // b, the coefficients of the time effect
	Mu     []float64    // μ, by period
	Tau    []float64    // τ, by geo
	Sigma  []float64    // one value, or one per geo
	Scales []float64    // as Layout.Scales
	Terms  []TermParams // as Model.Terms
}

// TermParams is one draw of a term's parameters. Those that the term lacks are 0.
type TermParams struct {
	Alpha, EC, Slope, Delay float64
	Target, Level, Spread   float64
	Allowance, BiasScale    float64
	Dev, Coef               []float64
	// Change is θ, which moves a drifting channel's strength.
	Change []float64
}

// Scalar points at the number in a role below Dev.
func (p *TermParams) Scalar(role Role) *float64 {
	return [ScalarRoles]*float64{&p.Alpha, &p.EC, &p.Slope, &p.Delay, &p.Target, &p.Level, &p.Spread, &p.Allowance, &p.BiasScale}[role]
}

// SigmaOf is the noise of a geo.
func (p *Params) SigmaOf(geo int) float64 { return p.Sigma[min(geo, len(p.Sigma)-1)] }

// NewParams returns a draw whose fixed parameters are set and whose others are 0.
func (m *Model) NewParams() *Params {
	p := &Params{
		Time: make([]float64, baseline.Size(m.Blocks)), Mu: make([]float64, m.T), Tau: make([]float64, m.G), Sigma: make([]float64, m.Sigmas),
		Scales: make([]float64, len(m.Scales)), Terms: make([]TermParams, len(m.Terms)),
	}
	for i := range m.Terms {
		p.Terms[i].Dev, p.Terms[i].Coef = make([]float64, m.G), make([]float64, m.G)
		p.Terms[i].Change = make([]float64, len(m.Changes))
		for role := range ScalarRoles {
			if prior := m.Terms[i].Priors[role]; prior.Fixed() {
				*p.Terms[i].Scalar(role) = prior.Loc
			}
		}
	}
	fillIfFixed(p.Time, m.Blocks[0].Prior)
	fillIfFixed(p.Tau, m.TauPrior)
	fillIfFixed(p.Sigma, m.SigmaPrior)
	for i, scale := range m.Scales {
		fillIfFixed(p.Scales[i:i+1], scale.Prior)
	}
	p.Tau[m.BaselineGeo] = 0
	return p
}

// Clone returns a copy of a draw that shares nothing with it.
func (p *Params) Clone() *Params {
	clone := &Params{
		Time: slices.Clone(p.Time), Mu: slices.Clone(p.Mu), Tau: slices.Clone(p.Tau), Sigma: slices.Clone(p.Sigma),
		Scales: slices.Clone(p.Scales), Terms: slices.Clone(p.Terms),
	}
	for i, term := range p.Terms {
		clone.Terms[i].Dev, clone.Terms[i].Coef = slices.Clone(term.Dev), slices.Clone(term.Coef)
		clone.Terms[i].Change = slices.Clone(term.Change)
	}
	return clone
}

func fillIfFixed(values []float64, prior dist.Distribution) {
	if prior.Fixed() {
		for i := range values {
			values[i] = prior.Loc
		}
	}
}
