// Package plan holds what the reach models share. A Request is checked once into a Plan, a Method computes on it, and
// the Result is built around the method's probabilities.
package plan

import (
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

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
	Vehicles           []Vehicle   `json:"vehicles"`
	Duplications       wire.Tensor `json:"duplications,omitzero"`
	ImputeDuplications string      `json:"impute_duplications,omitzero"`
	MaxContacts        *int        `json:"max_contacts,omitzero"`
	// MinContacts is the fewest contacts that count as effective reach. Zero means that none is asked for.
	MinContacts int `json:"min_contacts,omitzero"`

	Loyalty          *float64 `json:"loyalty,omitzero"`
	K                *float64 `json:"k,omitzero"`
	AggregationOrder *Order   `json:"aggregation_order,omitzero"`
	Tolerance        *float64 `json:"tolerance,omitzero"`

	// SheetWarnings come from reading uploaded tables.
	SheetWarnings fault.Warnings `json:"-"`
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

// Label names the vehicle at a position in messages.
func (r *Request) Label(vehicle int) string {
	if name := r.Vehicles[vehicle].Name; name != "" {
		return fmt.Sprintf("%.80s", name)
	}
	return fmt.Sprintf("vehicle %d", vehicle)
}

// PlanRequest is the plan itself, for a caller that holds a request with this one embedded.
func (r *Request) PlanRequest() *Request { return r }
