package analysis

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/baseline"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/draws"
)

// Output chooses what a report holds beyond its usual parts.
type Output struct {
	ConfidenceLevel  float64         `json:"confidence_level,omitzero"`
	Draws            Choice[string]  `json:"draws,omitzero"`
	ResponseCurves   Choice[float64] `json:"response_curves,omitzero"`
	PriorPosterior   Choice[string]  `json:"prior_posterior,omitzero"`
	OptimalFrequency bool            `json:"optimal_frequency,omitzero"`
	LogDensity       bool            `json:"log_density,omitzero"`
	ScaledData       bool            `json:"scaled_data,omitzero"`
	Contributions    Grain           `json:"contributions,omitzero"`
	// Overview is for a whole report. It adds the contributions and a change, unless the request chose its own.
	Overview bool `json:"-"`
}

// Question is what a request asks of the selected cells.
type Question struct {
	Margin Margin `json:"margin,omitzero"`
	// Versus is the periods to compare them with.
	Versus *mmm.DateRange `json:"versus,omitzero"`
}

// Check refuses a question that the scope cannot answer.
func (q Question) Check(scope *Scope) error {
	return cmp.Or(q.Margin.Check(scope), checkVersus(scope, q.Versus))
}

// grain is that of the contributions, and empty for none. An overview takes the finest that a chart can show.
func (o *Output) grain(scope *Scope) Grain {
	const mostStretches = 60
	if o.Contributions != "" || !o.Overview {
		return o.Contributions
	}
	for _, grain := range []Grain{ByPeriod, ByMonth, ByQuarter} {
		if len(scope.stretches(grain)) <= mostStretches {
			return grain
		}
	}
	return ByYear
}

// Choice is false, true for the usual items, or a list of items.
type Choice[T any] struct {
	Usual bool
	List  []T
}

// Wanted reports whether anything was asked for.
func (c Choice[T]) Wanted() bool { return c.Usual || c.List != nil }

// UnmarshalJSONFrom reads a boolean or a list.
func (c *Choice[T]) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() == '[' {
		return json.UnmarshalDecode(dec, &c.List)
	}
	return json.UnmarshalDecode(dec, &c.Usual)
}

// multipliers are those of the response curves.
func (o *Output) multipliers() []float64 {
	if o.ResponseCurves.Usual {
		return []float64{0, 0.2, 0.4, 0.6, 0.8, 1, 1.2, 1.4, 1.6, 1.8, 2}
	}
	return o.ResponseCurves.List
}

// Check refuses the name of a parameter that the model lacks, unless it is only the preset that leaves it out.
func (o *Output) Check(m *mmm.Model) error {
	names := draws.ParameterNames(append(draws.Parameters(&m.Layout), draws.Parameter{Name: baseline.KnotValues}))
	if _, err := names.Mark("/output/draws", o.Draws.List); err != nil {
		return err
	}
	_, err := names.Mark("/output/prior_posterior", o.PriorPosterior.List)
	return err
}

// chosen lists the model's parameters that a checked choice names, or for which usual holds.
func chosen(m *mmm.Model, choice Choice[string], usual func(draws.Parameter) bool) (parameters []draws.Parameter) {
	named := map[string]bool{}
	for _, name := range choice.List {
		named[name] = true
	}
	for _, parameter := range draws.Parameters(&m.Layout) {
		if named[parameter.Name] || choice.Usual && usual(parameter) {
			parameters = append(parameters, parameter)
		}
	}
	return parameters
}

func (o *Output) exported(m *mmm.Model) []draws.Parameter {
	return chosen(m, o.Draws, func(draws.Parameter) bool { return true })
}

// compared is by default the knots and what each channel's or treatment's prior is stated on.
func (o *Output) compared(m *mmm.Model) []draws.Parameter {
	return chosen(m, o.PriorPosterior, func(p draws.Parameter) bool {
		if len(p.Terms) == 0 {
			return p.Name == baseline.KnotValues
		}
		return p.Terms[0].Group != mmm.Control && (p.Role == mmm.Target || p.Role == mmm.Level) && p.Terms[0].HasPrior(p.Role)
	})
}

// held drops the parameters that the draws lack, with a warning if the request named them.
func held(store *draws.Store, parameters []draws.Parameter, choice Choice[string], warnings *fault.Warnings) []draws.Parameter {
	kept := slices.DeleteFunc(parameters, func(p draws.Parameter) bool { return !store.Has(p.Name) })
	for _, name := range slices.Compact(slices.Sorted(slices.Values(choice.List))) {
		if !slices.ContainsFunc(kept, func(p draws.Parameter) bool { return p.Name == name }) {
			warnings.Add("ignored_input", "output names %s, which these draws do not hold", name)
		}
	}
	return kept
}
