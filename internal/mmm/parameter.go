package mmm

// Names of the parameters that belong to no term.
const (
	KnotValues      = "knot_values"
	MuT             = "mu_t"
	TauG            = "tau_g"
	TauExclBaseline = "tau_g_excl_baseline"
	Sigma           = "sigma"
)

// Parameter is a named array of a draw, such as beta_gm.
type Parameter struct {
	Name string
	// Shape holds the axes after chain and draw.
	Shape []int
	// Elements lists its values, the last axis fastest.
	Elements []Element
	// Terms are those that it belongs to, in the role Role. It is empty for knots, μ, τ and σ.
	Terms []Term
	Role  Role
}

// Element is one number of a draw. An index is -1 where the parameter has no such axis.
type Element struct {
	Term, Geo, Knot int
	// Offset is its place in a stored draw. Elements with equal offsets are the same number.
	Offset int
}

// Parameters lists every parameter of the model, sampled, fixed or derived.
func (m *Model) Parameters() []Parameter {
	l := m.layout()
	var knots, mu, tau, tauExcl, sigma []Element
	for k := range m.Knots.Periods {
		knots = append(knots, Element{Term: -1, Geo: -1, Knot: k, Offset: k})
	}
	for t := range m.T {
		mu = append(mu, Element{Term: -1, Geo: -1, Knot: -1, Offset: l.mu + t})
	}
	for g := range m.G {
		tau = append(tau, Element{Term: -1, Geo: g, Knot: -1, Offset: l.tau + g})
		sigma = append(sigma, Element{Term: -1, Geo: g, Knot: -1, Offset: l.sigma + g})
		if g != m.BaselineGeo {
			tauExcl = append(tauExcl, tau[g])
		}
	}
	vector := func(name string, elements []Element) Parameter {
		return Parameter{Name: name, Shape: []int{len(elements)}, Elements: elements}
	}
	parameters := []Parameter{
		vector(KnotValues, knots), vector(MuT, mu), vector(TauExclBaseline, tauExcl), vector(TauG, tau), vector(Sigma, sigma),
	}
	if m.Sigmas == 1 {
		parameters[4] = Parameter{Name: Sigma, Elements: []Element{{Term: -1, Geo: -1, Knot: -1, Offset: l.sigma}}}
	}
	for _, group := range groups {
		first, terms := m.group(group)
		for role := Alpha; role <= Coef && len(terms) > 0; role++ {
			if role >= Level || terms[0].HasPrior(role) {
				parameters = append(parameters, m.termParameter(first, terms, role))
			}
		}
	}
	return parameters
}

func (m *Model) termParameter(first int, terms []Term, role Role) Parameter {
	l := m.layout()
	parameter := Parameter{Name: terms[0].ParameterName(role), Shape: []int{len(terms)}, Terms: terms, Role: role}
	if role < scalarRoles {
		for i := range terms {
			parameter.Elements = append(parameter.Elements, Element{Term: first + i, Geo: -1, Knot: -1, Offset: l.offset(first+i, role)})
		}
		return parameter
	}
	parameter.Shape = []int{m.G, len(terms)}
	for g := range m.G {
		for i := range terms {
			parameter.Elements = append(parameter.Elements, Element{Term: first + i, Geo: g, Knot: -1, Offset: l.offset(first+i, role) + g})
		}
	}
	return parameter
}

// idleParameters names what a national model has no use for, and so neither samples nor reports.
func (m *Model) idleParameters() map[string]bool {
	idle := map[string]bool{}
	if m.National() {
		idle[TauExclBaseline] = true
		for i := range m.Terms {
			idle[m.Terms[i].ParameterName(Dev)] = true
		}
	}
	return idle
}

// ParameterNames indexes the names of parameters.
func ParameterNames(parameters []Parameter) Names {
	names := make([]string, len(parameters))
	for i, parameter := range parameters {
		names[i] = parameter.Name
	}
	return NewNames("parameter", names)
}
