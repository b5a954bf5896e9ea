package dist

import (
	"fmt"
	"math"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/fault"
	"reachmix/internal/num"
)

// parameter is one number of a distribution under its JSON name.
type parameter struct {
	name     string
	value    float64
	positive bool
}

// parameters appends those of the family, in their written order; none for an unknown family.
func (d Distribution) parameters(list []parameter) []parameter {
	loc, scale := parameter{"loc", d.Loc, false}, parameter{"scale", d.Scale, true}
	low, high := parameter{"low", d.Low, false}, parameter{"high", d.High, false}
	switch d.Family {
	case FamilyNormal, FamilyLogNormal:
		if d.Shift != 0 {
			return append(list, loc, scale, parameter{"shift", d.Shift, false})
		}
		return append(list, loc, scale)
	case FamilyHalfNormal:
		return append(list, scale)
	case FamilyTruncatedNormal:
		return append(list, loc, scale, low, high)
	case FamilyGamma:
		return append(list, parameter{"concentration", d.Concentration, true}, parameter{"rate", d.Rate, true})
	case FamilyBeta:
		return append(list, parameter{"concentration1", d.Concentration1, true}, parameter{"concentration0", d.Concentration0, true})
	case FamilyUniform:
		return append(list, low, high)
	case FamilyDeterministic:
		return append(list, loc)
	}
	return list
}

const maxParameters = 4

// Check refuses parameters that make no distribution. pointer is where the distribution sits in the request.
func (d Distribution) Check(pointer string) error {
	if d.belief.form != byFamily {
		if err := d.belief.check(pointer); err != nil {
			return err
		}
	}
	parameters := d.parameters(make([]parameter, 0, maxParameters))
	if len(parameters) == 0 {
		return fault.Invalid(pointer+"/family", "family %q is unknown; use normal, lognormal, half_normal, "+
			"truncated_normal, gamma, beta, uniform or deterministic", d.Family)
	}
	for _, p := range parameters {
		if !num.Finite(p.value) {
			return fault.Invalid(pointer+"/"+p.name, "a %s distribution needs a finite %s", d.Family, p.name)
		}
		if p.positive && p.value <= 0 {
			return fault.Invalid(pointer+"/"+p.name, "%s: %s is %g and must be above 0", d, p.name, p.value)
		}
	}
	if (d.Family == FamilyUniform || d.Family == FamilyTruncatedNormal) && d.Low >= d.High {
		return fault.Invalid(pointer+"/high", "%s: high must be above low; for one fixed value use the family deterministic", d)
	}
	if !num.Finite(d.logConstant) {
		return fault.Invalid(pointer, "%s has a density too extreme to compute; use parameters of a more usual size", d)
	}
	return nil
}

// String writes the distribution for people, as in "lognormal(loc 0.2, scale 0.9)".
func (d Distribution) String() string {
	var parts []string
	for _, p := range d.parameters(nil) {
		parts = append(parts, fmt.Sprintf("%s %.4g", p.name, p.value))
	}
	return fmt.Sprintf("%s(%s)", d.Family, strings.Join(parts, ", "))
}

// MarshalJSONTo writes the family and its own parameters only, or a belief as it was stated.
func (d Distribution) MarshalJSONTo(enc *jsontext.Encoder) error {
	tokens := append(make([]jsontext.Token, 0, 4+2*maxParameters),
		jsontext.BeginObject, jsontext.String("family"), jsontext.String(string(d.Family)))
	parameters := d.parameters(make([]parameter, 0, maxParameters))
	if d.belief.form != byFamily {
		tokens, parameters = tokens[:1], d.belief.parameters()
	}
	for _, p := range parameters {
		tokens = append(tokens, jsontext.String(p.name), jsontext.Float(p.value))
	}
	for _, token := range append(tokens, jsontext.EndObject) {
		if err := enc.WriteToken(token); err != nil {
			return err
		}
	}
	return nil
}

// UnmarshalJSONFrom reads a distribution. What is missing or out of range is left for Check to refuse.
func (d *Distribution) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	type plain Distribution
	absent := math.NaN()
	read := struct {
		plain
		Mean float64 `json:"mean"`
		SD   float64 `json:"sd"`
	}{plain{Loc: absent, Scale: absent, Low: absent, High: absent,
		Concentration: absent, Rate: absent, Concentration1: absent, Concentration0: absent}, absent, absent}
	if err := json.UnmarshalDecode(dec, &read); err != nil {
		return err
	}
	switch read.Family {
	case "":
		if *d = (belief{byRange, read.Low, read.High}).distribution(); math.IsNaN(read.Low) && math.IsNaN(read.High) {
			*d = belief{byMoments, read.Mean, read.SD}.distribution()
		}
	case FamilyNormal:
		*d = Normal(read.Loc, read.Scale)
	case FamilyLogNormal:
		*d = ShiftedLogNormal(read.Loc, read.Scale, read.Shift)
	case FamilyHalfNormal:
		*d = HalfNormal(read.Scale)
	case FamilyTruncatedNormal:
		*d = TruncatedNormal(read.Loc, read.Scale, read.Low, read.High)
	case FamilyGamma:
		*d = Gamma(read.Concentration, read.Rate)
	case FamilyBeta:
		*d = Beta(read.Concentration1, read.Concentration0)
	case FamilyUniform:
		*d = Uniform(read.Low, read.High)
	case FamilyDeterministic:
		*d = Deterministic(read.Loc)
	default:
		*d = Distribution{Family: read.Family}
	}
	return nil
}
