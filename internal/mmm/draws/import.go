package draws

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"reachmix/internal/baseline"
	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/num"
	"reachmix/internal/wire"
)

// Import is a set of draws whose names and shapes suit a model.
type Import struct {
	Chains, PerChain int
	Warnings         fault.Warnings

	m *mmm.Layout
	// model is nil while a layout's draws are only being checked.
	model    *mmm.Model
	set      *Set
	supplied []Parameter
	absent   map[string]bool
	// derived lists the terms whose level or coefficients must be worked out.
	derived []int
}

// PlanImport checks all of a set but its values, which need not be there until Run. Pointers start at /draws.
func PlanImport(m *mmm.Model, set *Set) (*Import, error) {
	if set.Fingerprint != "" && !m.Matches(set.Fingerprint) {
		return nil, fault.Invalid("/draws/fingerprint", otherModel)
	}
	im := &Import{m: &m.Layout, model: m, set: set}
	return im, im.plan()
}

const otherModel = "these draws were made from other data, another spec or other experiments; send exactly those of the fit, or its saved model, or fit again"

// Refuse finds the fault, if any, in draws for a layout that could not be built because of refusal.
func Refuse(m mmm.Layout, set *Set, refusal error) error {
	if set.Fingerprint != "" {
		return fault.Invalid("/draws/fingerprint", otherModel+". No fit accepts what was sent: %v", refusal)
	}
	m.Blocks = slices.Clone(m.Blocks)
	for i, block := range m.Blocks {
		if shape := set.Tensors[block.Name].Shape; block.Size == 0 && len(shape) == 3 {
			m.Blocks[i].Size = shape[2] // its coefficients were never chosen, so any number will do
		}
	}
	im := &Import{m: &m, set: set}
	err := im.plan()
	for i := 0; err == nil && i < len(im.supplied); i++ {
		err = im.checkValues(im.supplied[i])
	}
	return err
}

func (im *Import) plan() error {
	m := im.m
	im.absent = map[string]bool{mmm.TauExclBaseline: m.National(), mmm.Sigma: !im.has(mmm.Sigma) && !m.SigmaPrior.Fixed()}
	if err := im.checkShapes(); err != nil {
		return err
	}
	for _, block := range m.Blocks {
		switch {
		case im.has(block.Name):
		case block.Name == baseline.KnotValues && im.has(mmm.MuT):
			im.absent[block.Name] = true
		case block.Name == baseline.KnotValues && !block.Prior.Fixed():
			return missing(block.Name, "or mu_t")
		case !block.Prior.Fixed():
			return missing(block.Name, "as the fit gave it")
		}
	}
	for _, scale := range m.Scales {
		if !im.has(scale.Name) && !scale.Prior.Fixed() {
			return missing(scale.Name, "or fix it with a deterministic prior")
		}
	}
	if m.Drifting != nil && !im.has(mmm.StrengthChange) {
		return missing(mmm.StrengthChange, "or leave out spec.drifting")
	}
	if !im.has(mmm.TauG) && !im.has(mmm.TauExclBaseline) && !m.TauPrior.Fixed() {
		return missing(mmm.TauG, "or tau_g_excl_baseline")
	}
	for _, group := range mmm.Groups {
		if first, terms := m.Group(group); len(terms) > 0 {
			if err := im.planGroup(first, terms); err != nil {
				return err
			}
		}
	}
	return nil
}

func missing(name, alternative string) error {
	return fault.Invalid(fault.Pointer("draws", name), "the draws lack %s, which this model needs; add it, %s", name, alternative)
}

func (im *Import) has(name string) bool {
	_, ok := im.set.Tensors[name]
	return ok
}

// Has reports whether the draws will hold the parameter of that name.
func (im *Import) Has(name string) bool { return !im.absent[name] }

func (im *Import) checkShapes() error {
	parameters, groupOf := Parameters(im.m), mmm.GroupOfParameter(mmm.Coef)
	known := ParameterNames(parameters)
	for _, name := range slices.Sorted(maps.Keys(im.set.Tensors)) {
		if _, err := known.Find(fault.Pointer("draws", name), name); err != nil {
			if _, terms := im.m.Group(groupOf[name]); len(terms) == 0 {
				if im.set.Fingerprint == "" && im.m.Spec.Preset == mmm.Meridian {
					return fault.Invalid(fault.Pointer("draws", name), "%v. Draws without a fingerprint are taken to be of the meridian preset, unless spec.preset says otherwise", err)
				}
				return err
			}
			im.Warnings.Add("ignored_input", "the draws of %s are ignored: the model's prior types do not use it", name)
		}
	}
	for _, parameter := range parameters {
		tensor, given := im.set.Tensors[parameter.Name]
		if !given {
			continue
		}
		pointer := fault.Pointer("draws", parameter.Name)
		if tensor.Ragged != "" {
			return fault.Invalid(pointer+tensor.Ragged, "%s%s differs in length from the lists beside it; every chain and draw needs the same shape",
				pointer, tensor.Ragged)
		}
		if im.Chains == 0 {
			if len(tensor.Shape) < 2 || tensor.Shape[0] < 1 || tensor.Shape[1] < 1 {
				return fault.Invalid(pointer, "%s has the shape %v; it needs a list of chains, each a list of at least one draw", parameter.Name, tensor.Shape)
			}
			im.Chains, im.PerChain = tensor.Shape[0], tensor.Shape[1]
		}
		if want := append([]int{im.Chains, im.PerChain}, parameter.Shape...); !tensor.HasShape(want...) {
			return fault.Invalid(pointer, "%s has the shape %v; this model needs %v: chains, draws, then its own axes", parameter.Name, tensor.Shape, want)
		}
		im.supplied = append(im.supplied, parameter)
	}
	if im.Chains == 0 {
		return fault.Invalid("/draws", "draws holds no parameter; send the draws of a fit made with output.draws: true")
	}
	return nil
}

func (im *Import) planGroup(first int, terms []mmm.Term) error {
	name := terms[0].ParameterName
	every := func(holds func(term *mmm.Term) bool) bool {
		return !slices.ContainsFunc(terms, func(term mmm.Term) bool { return !holds(&term) })
	}
	lacking := ""
	for role := range mmm.ScalarRoles {
		if !terms[0].HasPrior(role) || im.has(name(role)) || every(func(t *mmm.Term) bool { return t.Priors[role].Fixed() }) {
			continue
		}
		im.absent[name(role)] = true
		switch {
		case role >= mmm.Target && role != mmm.Allowance:
			lacking = name(role)
		case role == mmm.Alpha && im.m.Window == 1, every(func(t *mmm.Term) bool { return !t.Free(role) }):
		default:
			return missing(name(role), "or fix it with a deterministic prior")
		}
	}
	im.absent[name(mmm.Dev)] = !im.has(name(mmm.Dev))
	noSpread := im.m.National() || !im.has(name(mmm.Spread)) && every(func(t *mmm.Term) bool { return t.Priors[mmm.Spread].Fixed() && t.Priors[mmm.Spread].Loc == 0 })
	if lacking == "" && im.absent[name(mmm.Dev)] && !noSpread {
		lacking = name(mmm.Dev)
	}
	needsLevel := terms[0].Solved() && !im.has(name(mmm.Level))
	needsBias := terms[0].Allows && !im.has(name(mmm.Bias))
	switch {
	case im.set.Solved && (lacking != "" || needsLevel || needsBias):
		return missing(cmp.Or(lacking, name(mmm.Level)), "as the fit gave it")
	case lacking != "" && !im.has(name(mmm.Coef)):
		return missing(lacking, fmt.Sprintf("or give %s itself", name(mmm.Coef)))
	case lacking != "" && terms[0].Allows:
		return missing(lacking, "as the allowance follows from it")
	case lacking != "":
		im.absent[name(mmm.Level)] = im.absent[name(mmm.Level)] || needsLevel
	case needsLevel || needsBias || !im.has(name(mmm.Coef)) && !im.set.Solved:
		for i := range terms {
			im.derived = append(im.derived, first+i)
		}
	}
	return nil
}

// Cost is that of Run, with the set's own memory.
func (im *Import) Cost() budget.Cost {
	const perValue = 8
	count, size := float64(im.Chains)*float64(im.PerChain), float64(Size(im.m))
	work := perValue * size
	if len(im.derived) > 0 {
		work += im.model.ForwardWork()
	}
	return budget.Cost{Cells: count * size, Work: count * work}
}

// Run checks the values and derives what the set leaves out.
func (im *Import) Run(ctx context.Context, b *budget.Budget) (*Store, error) {
	m := im.model
	draws := newBlankStore(m, im.Chains, im.PerChain)
	draws.absent, draws.solved = im.absent, im.set.Solved
	fixed := make([]float64, draws.layout.width)
	draws.layout.store(fixed, m.NewParams())
	for draw := range draws.Len() {
		copy(draws.row(draw), fixed)
	}
	for _, parameter := range im.supplied {
		if err := b.Check(ctx); err != nil {
			return nil, err
		}
		if err := im.checkValues(parameter); err != nil {
			return nil, err
		}
		im.place(draws, parameter)
	}
	err := mmm.EachBlock(ctx, b, draws.Len(), m.Observed().NewEvaluator, func(e *mmm.Evaluator, block mmm.Block) error {
		var p mmm.Params
		unwanted := make([]float64, m.G)
		return block.Each(func(draw int) {
			draws.View(draw, &p)
			if im.absent[baseline.KnotValues] {
				// The constraint is stated on knots, and μ passes through them.
				for k, t := range m.Time.Knots() {
					p.Time[k] = p.Mu[t]
				}
			} else {
				m.Time.Apply(p.Mu, p.Time)
			}
			for i := 0; im.set.Solved && i < len(p.Terms); i++ {
				m.Terms[i].SpreadLevel(&p.Terms[i])
			}
			for _, i := range im.derived {
				term := &p.Terms[i]
				if im.has(m.Terms[i].ParameterName(mmm.Coef)) {
					term.Coef = unwanted
				}
				e.Derive(i, term)
				draws.row(draw)[draws.layout.offset(i, mmm.Level)] = term.Level
				draws.row(draw)[draws.layout.offset(i, mmm.Bias)] = term.BiasScale
			}
		})
	})
	return draws, err
}

// checkValues refuses a value outside its parameter's support.
func (im *Import) checkValues(parameter Parameter) error {
	allowed := mmm.AnyValue
	switch {
	case parameter.Name == mmm.Sigma:
		allowed = mmm.NonNegative
	case len(parameter.Terms) == 0:
		if i := slices.IndexFunc(im.m.Scales, func(scale baseline.Scale) bool { return scale.Name == parameter.Name }); i >= 0 {
			allowed = im.m.ScaleSupport(i)
		}
	case parameter.Role == mmm.Level && parameter.Terms[0].Solved() && !im.set.Solved:
		return nil // a target of 0 puts a log-normal level at −∞, which a reply writes as null
	default:
		allowed = parameter.Terms[0].Support(parameter.Role)
	}
	tensor := im.set.Tensors[parameter.Name]
	for i, value := range tensor.Values {
		if parameter.Role == mmm.Allowance {
			allowed = parameter.Terms[i%len(parameter.Terms)].Support(mmm.Allowance) // a tested channel's may be negative
		}
		if parameter.Role == mmm.Level && parameter.Terms[i%len(parameter.Terms)].LogNormal && math.IsInf(value, -1) {
			continue
		}
		if !num.Finite(value) || value < allowed.Low || value > allowed.High {
			pointer := fault.Pointer("draws", parameter.Name) + pointerInto(tensor.Shape, i)
			return fault.Invalid(pointer, "%s is %s; %s must be %s", pointer, wire.AppendFloat(nil, value), parameter.Name, allowed.Words)
		}
	}
	return nil
}

func (im *Import) place(draws *Store, parameter Parameter) {
	values, size := im.set.Tensors[parameter.Name].Values, len(parameter.Elements)
	for draw := range draws.Len() {
		row := draws.row(draw)
		for i, value := range values[draw*size:][:size] {
			row[parameter.Elements[i].Offset] = value
		}
	}
}

func pointerInto(shape []int, index int) (pointer string) {
	for _, length := range slices.Backward(shape) {
		pointer, index = fault.Pointer(index%length)+pointer, index/length
	}
	return pointer
}
