package mmm

import "reachmix/internal/num/dist"

// Role is the part that a parameter plays in a term.
type Role int

// The roles. The first six are single numbers; the last two have a value per geo.
const (
	Alpha  Role = iota // adstock decay
	EC                 // half-saturation point
	Slope              // Hill exponent
	Target             // the ROI, marginal ROI or contribution that the prior type names
	Level              // β or γ, the centre of the geos' coefficients
	Spread             // η or ξ
	Dev                // standardised deviations from the level
	Coef               // β_g or γ_g

	scalarRoles = Dev
)

// Params is one draw of every parameter, sampled and derived.
type Params struct {
	Knots []float64    // b, by knot
	Mu    []float64    // μ, by period
	Tau   []float64    // τ, by geo
	Sigma []float64    // one value, or one per geo
	Terms []TermParams // as Model.Terms
}

// TermParams is one draw of a term's parameters. Those that the term lacks are 0.
type TermParams struct {
	Alpha, EC, Slope      float64
	Target, Level, Spread float64
	Dev, Coef             []float64
}

// Scalar points at the number in a role below Dev.
func (p *TermParams) Scalar(role Role) *float64 {
	return [scalarRoles]*float64{&p.Alpha, &p.EC, &p.Slope, &p.Target, &p.Level, &p.Spread}[role]
}

// SigmaOf is the noise of a geo.
func (p *Params) SigmaOf(geo int) float64 { return p.Sigma[min(geo, len(p.Sigma)-1)] }

// NewParams returns a draw whose fixed parameters are set and whose others are 0.
func (m *Model) NewParams() *Params {
	p := new(Params)
	m.layout().view(make([]float64, m.layout().width), p)
	for i := range m.Terms {
		for role := range scalarRoles {
			if prior := m.Terms[i].Priors[role]; prior.Fixed() {
				*p.Terms[i].Scalar(role) = prior.Loc
			}
		}
	}
	fillIfFixed(p.Knots, m.KnotPrior)
	fillIfFixed(p.Tau, m.TauPrior)
	fillIfFixed(p.Sigma, m.SigmaPrior)
	p.Tau[m.BaselineGeo] = 0
	return p
}

// Clone returns a copy of a draw that shares nothing with it.
func (m *Model) Clone(p *Params) *Params {
	l, clone := m.layout(), new(Params)
	row := make([]float64, l.width)
	l.store(row, p)
	l.view(row, clone)
	return clone
}

func fillIfFixed(values []float64, prior dist.Distribution) {
	if prior.Fixed() {
		for i := range values {
			values[i] = prior.Loc
		}
	}
}

// layout places a draw in one flat row: knots, μ, τ, σ, then each term's scalars, deviations and coefficients.
type layout struct {
	mu, tau, sigma, terms int // where each block starts
	geos, termWidth       int
	width                 int
}

func (m *Model) layout() layout {
	l := layout{mu: len(m.Knots.Periods), geos: m.G, termWidth: int(scalarRoles) + 2*m.G}
	l.tau = l.mu + m.T
	l.sigma = l.tau + m.G
	l.terms = l.sigma + m.Sigmas
	l.width = l.terms + len(m.Terms)*l.termWidth
	return l
}

// DrawSize is the number of values that one stored draw takes.
func (m *Model) DrawSize() int { return m.layout().width }

// offset is where a term's parameter starts.
func (l layout) offset(term int, role Role) int {
	start := l.terms + term*l.termWidth
	if role == Coef {
		return start + int(Dev) + l.geos
	}
	return start + int(role)
}

func (l layout) term(row []float64, term int) TermParams {
	v := row[l.terms+term*l.termWidth:][:l.termWidth]
	return TermParams{
		Alpha: v[Alpha], EC: v[EC], Slope: v[Slope], Target: v[Target], Level: v[Level], Spread: v[Spread],
		Dev: v[Dev:][:l.geos], Coef: v[int(Dev)+l.geos:],
	}
}

func (l layout) view(row []float64, p *Params) {
	p.Knots, p.Mu, p.Tau, p.Sigma = row[:l.mu], row[l.mu:l.tau], row[l.tau:l.sigma], row[l.sigma:l.terms]
	p.Terms = p.Terms[:0]
	for term := range (l.width - l.terms) / l.termWidth {
		p.Terms = append(p.Terms, l.term(row, term))
	}
}

func (l layout) store(row []float64, p *Params) {
	copy(row, p.Knots)
	copy(row[l.mu:], p.Mu)
	copy(row[l.tau:], p.Tau)
	copy(row[l.sigma:], p.Sigma)
	for i := range p.Terms {
		term := &p.Terms[i]
		for role := range scalarRoles {
			row[l.offset(i, role)] = *term.Scalar(role)
		}
		copy(row[l.offset(i, Dev):], term.Dev)
		copy(row[l.offset(i, Coef):], term.Coef)
	}
}
