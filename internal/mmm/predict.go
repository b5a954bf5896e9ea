package mmm

import (
	"gonum.org/v1/gonum/floats"

	"reachmix/internal/mmm/media"
)

// Shape is what a channel's transform takes of a draw.
func (p *TermParams) Shape() media.Shape {
	return media.Shape{Alpha: p.Alpha, EC: p.EC, Slope: p.Slope, Delay: p.Delay}
}

// Prediction is one draw's outcomes in a scenario.
type Prediction struct {
	// Responses holds, by input, a paid channel's incremental outcome at each multiplier and then in each geo.
	Responses [][]float64

	// The rest is set if the scenario is Whole.

	// Effects holds the incremental outcome of each channel and treatment.
	Effects []float64
	// Allowances holds what follows each channel without being caused by it. It is part of the baseline.
	Allowances []float64
	// Baseline is each cell's outcome without the effect of media, and with treatments at their baseline values. Expected has all.
	Baseline, Expected media.Cells
}

// Evaluator runs the forward model in one scenario, on one goroutine.
type Evaluator struct {
	*Scenario
	Workspace *media.Workspace
	// Transforms is by input, and nil for one that is no channel.
	Transforms []*media.Transform

	prediction Prediction
	// followed is by input, and made on first use.
	followed []*media.Transform
	// histories is by input, contrasts by term and made on first use, and lifts by input.
	histories, contrasts        []*media.Transform
	lifts                       [][]float64
	byGeo, other, whole, biases []float64
	masked, periodWeights       []float64
	scaled                      media.Cells
	columns                     []media.Column
	// drifts is by input, and nil for a steady one.
	drifts []*drift
}

// NewEvaluator returns an evaluator with its own scratch space.
func (s *Scenario) NewEvaluator() *Evaluator {
	inputs, geos := len(s.Inputs), s.Grid.G
	e := &Evaluator{
		Scenario: s, Workspace: s.Grid.NewWorkspace(), Transforms: make([]*media.Transform, inputs),
		drifts: make([]*drift, inputs), histories: make([]*media.Transform, inputs), contrasts: make([]*media.Transform, inputs), lifts: make([][]float64, inputs),
		byGeo: make([]float64, geos), other: make([]float64, geos), whole: make([]float64, geos),
		prediction: Prediction{Responses: make([][]float64, inputs)},
	}
	for i, input := range s.Inputs {
		term := &s.Model.Terms[input.Term]
		if input.Media != nil {
			e.Transforms[i] = e.Workspace.NewTransform(input.Media)
		}
		if term.Drifts {
			e.drifts[i] = s.newDrift()
		}
		if input.History != nil {
			e.histories[i] = e.Workspace.NewTransform(input.History)
		}
		if term.Group == Treatment {
			e.lifts[i] = term.lift(input.Cells, s.Weight, geos)
		}
		if term.Group.Paid() {
			e.prediction.Responses[i] = make([]float64, len(s.Multipliers)*geos)
		}
	}
	return e
}

// Predict returns a draw's outcomes, which are valid until the next call.
func (e *Evaluator) Predict(p *Params) *Prediction {
	if e.Whole {
		e.predictCells(p)
	}
	for i, input := range e.Inputs {
		if len(e.prediction.Responses[i]) > 0 {
			e.respond(i, &p.Terms[input.Term])
		}
	}
	return &e.prediction
}

// exposure sets dst to what a term's coefficients multiply in its incremental outcome: D_g = Σ_t weight·h, or a
// treatment's lift. It leaves a channel's Column set.
func (e *Evaluator) exposure(dst []float64, input int, p *TermParams) {
	if transform := e.Transforms[input]; transform != nil {
		transform.Forward(p.Shape(), e.weightOf(input, p), dst)
		if d := e.drifts[input]; d != nil {
			e.product(d.column, transform.H, d.strength)
		}
	} else {
		copy(dst, e.lifts[input])
	}
}

func (e *Evaluator) predictCells(p *Params) {
	m, w, out := e.Model, e.Workspace, &e.prediction
	if out.Effects == nil {
		out.Effects, out.Baseline, out.Expected = make([]float64, m.Treated), e.Grid.NewCells(), e.Grid.NewCells()
		out.Allowances = make([]float64, m.Channels)
		e.scaled, e.biases = e.Grid.NewCells(), make([]float64, m.Channels*m.G)
	}
	for i := range m.Treated {
		e.exposure(e.byGeo, i, &p.Terms[i])
		out.Effects[i] = floats.Dot(p.Terms[i].Coef, e.byGeo)
		if m.Terms[i].Allows {
			m.Terms[i].Biases(e.biases[i*m.G:][:m.G], &p.Terms[i])
			out.Allowances[i] = floats.Dot(e.biases[i*m.G:][:m.G], e.byGeo)
		}
	}

	e.setLevels(p)
	level, atBaseline := e.byGeo, e.other
	w.Spread(e.scaled, p.Mu)
	columns := e.withTerms(p, level, m.Treated, len(m.Terms))
	for i := range m.Channels {
		if m.Terms[i].Allows {
			columns = append(columns, media.Column{Cells: e.AllowanceColumn(i, &p.Terms[i]), ByGeo: e.biases[i*m.G:][:m.G]})
		}
	}
	e.columns = columns
	w.Combine(e.scaled, nil, columns)
	w.Combine(out.Baseline, e.Weight, e.withTerms(p, nil, 0, 0))
	floats.Scale(-1, atBaseline)
	w.Combine(out.Expected, e.Weight, e.withTerms(p, atBaseline, 0, m.Treated))
}

// setLevels puts in other what the treatments add at their baseline values, and in byGeo each geo's whole level, in
// units of the scaled KPI measured from a KPI of 0.
func (e *Evaluator) setLevels(p *Params) {
	m := e.Model
	clear(e.other)
	for i := m.Channels; i < m.Treated; i++ {
		floats.AddScaled(e.other, m.Terms[i].ScaledBaseline, p.Terms[i].Coef)
	}
	floats.AddConst(m.KPIMean/m.KPISD, floats.AddTo(e.byGeo, p.Tau, e.other))
}

// withTerms lists the scaled cells so far, any level by geo, and a run of terms.
func (e *Evaluator) withTerms(p *Params, level []float64, first, end int) []media.Column {
	e.columns = append(e.columns[:0], media.Column{Cells: e.scaled})
	if level != nil {
		e.columns = append(e.columns, media.Column{ByGeo: level})
	}
	for i := first; i < end; i++ {
		e.columns = append(e.columns, media.Column{Cells: e.Column(i), ByGeo: p.Terms[i].Coef})
	}
	return e.columns
}

func (e *Evaluator) respond(input int, p *TermParams) {
	responses, weight := e.prediction.Responses[input], e.weightOf(input, p)
	if history := e.histories[input]; history != nil {
		e.Transforms[input].AddedResponses(history, p.Shape(), weight, e.Multipliers, responses)
	} else {
		e.Transforms[input].Responses(p.Shape(), weight, e.Multipliers, responses)
	}
	coefficients := p.Coef
	if e.Geos != nil {
		coefficients = e.byGeo
		for i, g := range e.Geos {
			coefficients[i] = p.Coef[g]
		}
	}
	for start := 0; start < len(responses); start += len(coefficients) {
		floats.Mul(responses[start:][:len(coefficients)], coefficients)
	}
}

// Column is what an input's coefficients multiply: h as last predicted, times any drifting strength, or the scaled
// control or treatment.
func (e *Evaluator) Column(input int) media.Cells {
	if d := e.drifts[input]; d != nil {
		return d.column
	}
	if transform := e.Transforms[input]; transform != nil {
		return transform.H
	}
	return e.Inputs[input].Cells
}

// AllowanceColumn is what an input's biases multiply, after its Column is set.
func (e *Evaluator) AllowanceColumn(input int, p *TermParams) media.Cells {
	series := e.Inputs[input].Followed
	if series == nil {
		return e.Column(input)
	}
	if e.followed == nil {
		e.followed = make([]*media.Transform, len(e.Inputs))
	}
	if e.followed[input] == nil {
		e.followed[input] = e.Workspace.NewTransform(series)
	}
	transform := e.followed[input]
	transform.Forward(p.Shape(), nil, nil)
	if d := e.drifts[input]; d != nil {
		e.product(transform.H, transform.H, d.strength)
	}
	return transform.H
}

// EffectUnder is a channel's incremental outcome in the last prediction, had the cells been worth another weight.
func (e *Evaluator) EffectUnder(weight media.Cells, channel int, p *TermParams) float64 {
	e.Workspace.GeoSums(e.byGeo, weight, e.Column(channel))
	return floats.Dot(p.Coef, e.byGeo)
}

// TargetExposure sets dst to the D_g that a term's target is about, in the observed scenario: its exposure, less that
// of any contrast. whole is set to the exposure itself; it may be dst if there is no contrast.
func (e *Evaluator) TargetExposure(dst, whole []float64, term int, p *TermParams) {
	e.exposure(whole, term, p)
	copy(dst, whole)
	if contrast := e.contrast(term); contrast != nil {
		contrast.Forward(p.Shape(), e.weightOf(term, p), e.other)
		floats.Sub(dst, e.other)
		floats.Scale(e.Model.Terms[term].ContrastSign, dst)
	}
}

// contrast is the transform of a term's Contrast, or nil.
func (e *Evaluator) contrast(term int) *media.Transform {
	if series := e.Model.Terms[term].Contrast; series != nil && e.contrasts[term] == nil {
		e.contrasts[term] = e.Workspace.NewTransform(series)
	}
	return e.contrasts[term]
}

// scratch is cells that any call may overwrite.
func (e *Evaluator) scratch() media.Cells {
	if e.scaled == nil {
		e.scaled = e.Grid.NewCells()
	}
	return e.scaled
}

// Derive sets a term's coefficients, its bias's scale, and its level if that is solved, from its other parameters.
func (e *Evaluator) Derive(term int, p *TermParams) {
	t := &e.Model.Terms[term]
	if t.Solved() || t.Allows {
		e.TargetExposure(e.byGeo, e.whole, term, p)
	}
	if t.Allows {
		e.Model.SetBiases(e.other, term, p, e.whole)
	}
	t.SetCoefficients(p, e.byGeo)
}
