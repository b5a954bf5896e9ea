package draws

import (
	"reachmix/internal/baseline"
	"reachmix/internal/mmm"
)

// layout places a draw in one flat row: b, μ, τ, σ, the scales, then each term's scalars, deviations and
// coefficients, and its θ if any term drifts.
type layout struct {
	mu, tau, sigma, scales, terms int // where each block starts
	geos, termWidth               int
	width                         int
}

func layoutOf(m *mmm.Layout) layout {
	l := layout{mu: baseline.Size(m.Blocks), geos: m.G, termWidth: int(mmm.ScalarRoles) + 2*m.G + len(m.Changes)}
	l.tau = l.mu + m.T
	l.sigma = l.tau + m.G
	l.scales = l.sigma + m.Sigmas
	l.terms = l.scales + len(m.Scales)
	l.width = l.terms + len(m.Terms)*l.termWidth
	return l
}

// Size is the number of values that one stored draw takes.
func Size(m *mmm.Layout) int { return layoutOf(m).width }

// offset is where a term's parameter starts.
func (l layout) offset(term int, role mmm.Role) int {
	start := l.terms + term*l.termWidth
	if role == mmm.Coef {
		return start + int(mmm.Dev) + l.geos
	}
	return start + int(role)
}

func (l layout) changeOffset(term int) int { return l.offset(term, mmm.Coef) + l.geos }

func (l layout) term(row []float64, term int) mmm.TermParams {
	v := row[l.terms+term*l.termWidth:][:l.termWidth]
	return mmm.TermParams{
		Alpha: v[mmm.Alpha], EC: v[mmm.EC], Slope: v[mmm.Slope], Delay: v[mmm.Delay],
		Target: v[mmm.Target], Level: v[mmm.Level], Spread: v[mmm.Spread], Allowance: v[mmm.Allowance], BiasScale: v[mmm.Bias],
		Dev: v[mmm.Dev:][:l.geos], Coef: v[int(mmm.Dev)+l.geos:][:l.geos], Change: v[int(mmm.Dev)+2*l.geos:],
	}
}

func (l layout) view(row []float64, p *mmm.Params) {
	p.Time, p.Mu, p.Tau, p.Sigma = row[:l.mu], row[l.mu:l.tau], row[l.tau:l.sigma], row[l.sigma:l.scales]
	p.Scales = row[l.scales:l.terms]
	p.Terms = p.Terms[:0]
	for term := range (l.width - l.terms) / l.termWidth {
		p.Terms = append(p.Terms, l.term(row, term))
	}
}

func (l layout) store(row []float64, p *mmm.Params) {
	copy(row, p.Time)
	copy(row[l.mu:], p.Mu)
	copy(row[l.tau:], p.Tau)
	copy(row[l.sigma:], p.Sigma)
	copy(row[l.scales:], p.Scales)
	for i := range p.Terms {
		term := &p.Terms[i]
		for role := range mmm.ScalarRoles {
			row[l.offset(i, role)] = *term.Scalar(role)
		}
		copy(row[l.offset(i, mmm.Dev):], term.Dev)
		copy(row[l.offset(i, mmm.Coef):], term.Coef)
		copy(row[l.changeOffset(i):], term.Change)
	}
}
