// Package plan holds what the reach models share. A Request is checked once into a Plan, a Method computes on it, and
// the Result is built around the method's probabilities.
package plan

import (
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/wire"
)

// Unit is how a request states shares of the population.
type Unit string

// The units. The empty Unit is Proportion.
const (
	Proportion Unit = "proportion"
	Percent    Unit = "percent"
	People     Unit = "people"
)

// Request is a plan as clients send it. It holds what any model or planning route reads; each ignores the rest.
type Request struct {
	Population         float64     `json:"population,omitzero" validate:"required_if=Unit people"`
	Unit               Unit        `json:"unit,omitzero"`
	Vehicles           []Vehicle   `json:"vehicles,omitzero"`
	Channels           []Channel   `json:"channels,omitzero"`
	Duplications       wire.Tensor `json:"duplications,omitzero"`
	ImputeDuplications string      `json:"impute_duplications,omitzero"`
	MaxContacts        *int        `json:"max_contacts,omitzero"`
	// MinContacts is the fewest contacts that count as effective reach. Zero means that none is asked for.
	MinContacts int `json:"min_contacts,omitzero"`

	Weeks        int           `json:"weeks,omitzero"`
	TargetGroups []TargetGroup `json:"target_groups,omitzero"`
	// Respondents is a table that package sheet reads into Panel.
	Respondents table.Inline `json:"respondents,omitzero" validate:"-"`
	Panel       *Panel       `json:"-" validate:"-"`

	Correlation      *float64 `json:"correlation,omitzero"`
	Loyalty          *float64 `json:"loyalty,omitzero"`
	K                *float64 `json:"k,omitzero"`
	AggregationOrder *Order   `json:"aggregation_order,omitzero"`
	Tolerance        *float64 `json:"tolerance,omitzero"`

	// SheetWarnings come from reading uploaded tables.
	SheetWarnings fault.Warnings `json:"-"`
	// InPercent has messages state shares with a percent sign, as the tables did.
	InPercent bool `json:"-"`
	// Restate, if set, puts a refusal in the terms of the tables.
	Restate func(error) error `json:"-"`
}

// Restated is a refusal of this request as its sender will understand it best.
func (r *Request) Restated(err error) error {
	if r.Restate == nil {
		return err
	}
	return r.Restate(err)
}

// Vehicle is a title, slot or site. R1, R2 and R3 are its reach after one, two and three insertions.
type Vehicle struct {
	Name       string   `json:"name,omitzero"`
	Insertions *int     `json:"insertions,omitzero"`
	R1         *float64 `json:"r1,omitzero"`
	R2         *float64 `json:"r2,omitzero"`
	R3         *float64 `json:"r3,omitzero"`

	Loyalty       *float64 `json:"loyalty,omitzero"`
	Cost          *float64 `json:"cost,omitzero"`
	MinInsertions *int     `json:"min_insertions,omitzero"`
	MaxInsertions *int     `json:"max_insertions,omitzero"`

	Curve []InsertionPoint `json:"curve,omitzero"`
	// Periods are the insertions that the respondents' counts are out of.
	Periods int `json:"periods,omitzero"`
	Terms
}

// InsertionPoint is a vehicle's reach after some insertions.
type InsertionPoint struct {
	Insertions int     `json:"insertions"`
	Reach      float64 `json:"reach"`
}

// Order is an aggregation order: the name of a rule, or else a list of positions.
type Order struct {
	Rule      string
	Positions []float64
}

// UnmarshalJSONFrom reads a string or a list.
func (o *Order) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() == '"' {
		return json.UnmarshalDecode(dec, &o.Rule)
	}
	return json.UnmarshalDecode(dec, &o.Positions)
}

// MarshalJSONTo writes the form that was read.
func (o *Order) MarshalJSONTo(enc *jsontext.Encoder) error {
	if o.Positions == nil {
		return json.MarshalEncode(enc, o.Rule)
	}
	return json.MarshalEncode(enc, o.Positions)
}

// Whole is the entire population in the request's unit: a share divided by it is a proportion.
func (r *Request) Whole() float64 {
	switch r.Unit {
	case Percent:
		return 100
	case People:
		return r.population()
	default:
		return 1
	}
}

func (r *Request) population() float64 {
	if r.Population == 0 {
		return 1
	}
	return r.Population
}

// Label names a line in messages. The vehicles come first, and then the channels.
func (r *Request) Label(line int) string {
	var name string
	kind := "vehicle"
	if line < len(r.Vehicles) {
		name = r.Vehicles[line].Name
	} else {
		line -= len(r.Vehicles)
		kind, name = "channel", r.Channels[line].Name
	}
	if name != "" {
		return fmt.Sprintf("%.80s", name)
	}
	return fmt.Sprintf("%s %d", kind, line)
}

// Size is the number of lines.
func (r *Request) Size() int { return len(r.Vehicles) + len(r.Channels) }

// PlanRequest is the plan itself, for a caller that holds a request with this one embedded.
func (r *Request) PlanRequest() *Request { return r }
