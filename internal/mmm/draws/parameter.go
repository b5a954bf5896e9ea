package draws

import (
	"reachmix/internal/baseline"
	"reachmix/internal/mmm"
)

// Parameter is a named array of a draw, such as beta_gm.
type Parameter struct {
	Name string
	// Shape holds the axes after chain and draw.
	Shape []int
	// Elements lists its values, the last axis fastest.
	Elements []Element
	// Terms are those that it belongs to, in the role Role. It is empty for b, μ, τ, σ and θ.
	Terms []mmm.Term
	Role  mmm.Role
	// Block is set for a part of b.
	Block *baseline.Block
}

// Reported leaves out what others show: μ and the drift, which the baseline over time does, the deviations, which the
// coefficients do, the bias, which the allowance does, and θ, which the strength over time does.
func (p Parameter) Reported() bool {
	return p.Name != mmm.MuT && p.Name != mmm.StrengthChange && p.Role != mmm.Dev && p.Role != mmm.Bias && (p.Block == nil || !p.Block.Residual)
}

// Element is one number of a draw. An index is -1 where the parameter has no such axis.
type Element struct {
	Term, Geo int
	// Offset is its place in a stored draw. Elements with equal offsets are the same number.
	Offset int
}

// Parameters lists every parameter of the model, sampled, fixed or derived.
func Parameters(m *mmm.Layout) []Parameter {
	l := layoutOf(m)
	var time, mu, tau, tauExcl, sigma []Element
	for k := range l.mu {
		time = append(time, Element{Term: -1, Geo: -1, Offset: k})
	}
	for t := range m.T {
		mu = append(mu, Element{Term: -1, Geo: -1, Offset: l.mu + t})
	}
	for g := range m.G {
		tau = append(tau, Element{Term: -1, Geo: g, Offset: l.tau + g})
		sigma = append(sigma, Element{Term: -1, Geo: g, Offset: l.sigma + g})
		if g != m.BaselineGeo {
			tauExcl = append(tauExcl, tau[g])
		}
	}
	vector := func(name string, elements []Element) Parameter {
		return Parameter{Name: name, Shape: []int{len(elements)}, Elements: elements}
	}
	var parameters []Parameter
	for i, block := range m.Blocks {
		parameter := vector(block.Name, time[:block.Size])
		parameter.Block, time = &m.Blocks[i], time[block.Size:]
		parameters = append(parameters, parameter)
	}
	noise := vector(mmm.Sigma, sigma)
	if m.Sigmas == 1 {
		noise = Parameter{Name: mmm.Sigma, Elements: []Element{{Term: -1, Geo: -1, Offset: l.sigma}}}
	}
	parameters = append(parameters, vector(mmm.MuT, mu), vector(mmm.TauExclBaseline, tauExcl), vector(mmm.TauG, tau), noise)
	for i, scale := range m.Scales {
		parameters = append(parameters, Parameter{Name: scale.Name, Elements: []Element{{Term: -1, Geo: -1, Offset: l.scales + i}}})
	}
	for _, group := range mmm.Groups {
		first, terms := m.Group(group)
		for role := mmm.Alpha; role <= mmm.Coef && len(terms) > 0; role++ {
			if terms[0].Has(role) {
				parameters = append(parameters, termParameter(m, first, terms, role))
			}
		}
	}
	if m.Drifting != nil {
		change := Parameter{Name: mmm.StrengthChange, Shape: []int{len(m.Changes), len(m.Drifting)}}
		for k := range m.Changes {
			for _, term := range m.Drifting {
				change.Elements = append(change.Elements, Element{Term: term, Geo: -1, Offset: l.changeOffset(term) + k})
			}
		}
		parameters = append(parameters, change)
	}
	return parameters
}

func termParameter(m *mmm.Layout, first int, terms []mmm.Term, role mmm.Role) Parameter {
	l := layoutOf(m)
	parameter := Parameter{Name: terms[0].ParameterName(role), Shape: []int{len(terms)}, Terms: terms, Role: role}
	if role < mmm.ScalarRoles {
		for i := range terms {
			parameter.Elements = append(parameter.Elements, Element{Term: first + i, Geo: -1, Offset: l.offset(first+i, role)})
		}
		return parameter
	}
	parameter.Shape = []int{m.G, len(terms)}
	for g := range m.G {
		for i := range terms {
			parameter.Elements = append(parameter.Elements, Element{Term: first + i, Geo: g, Offset: l.offset(first+i, role) + g})
		}
	}
	return parameter
}

// idleParameters names what a national model has no use for, and so neither samples nor reports.
func idleParameters(m *mmm.Layout) map[string]bool {
	idle := map[string]bool{}
	if m.National() {
		idle[mmm.TauExclBaseline] = true
		for i := range m.Terms {
			idle[m.Terms[i].ParameterName(mmm.Dev)] = true
		}
	}
	return idle
}

// ParameterNames indexes the names of parameters.
func ParameterNames(parameters []Parameter) mmm.Names {
	names := make([]string, len(parameters))
	for i, parameter := range parameters {
		names[i] = parameter.Name
	}
	return mmm.NewNames("parameter", names)
}
