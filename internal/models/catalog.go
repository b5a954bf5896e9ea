package models

import (
	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
)

// Input is a part of the plan that a model reads.
type Input struct {
	Field string `json:"field"`
	When  string `json:"when"`
}

// Entry is one model of the catalog.
type Entry struct {
	Name string `json:"name"`
	Path string `json:"path"`
	plan.About
	Inputs []Input `json:"inputs"`
}

// Listing is the catalog of models.
type Listing struct {
	Models   []Entry        `json:"models"`
	Warnings fault.Warnings `json:"warnings"`
}

// Catalog describes every model of the registry.
func Catalog() *Listing {
	when := [...]string{plan.Required: "always", plan.WhenRepeated: "repeated_vehicles", plan.WhenInserted: "inserted_vehicles", plan.Optional: "optional"}
	listing := &Listing{}
	for _, model := range registry {
		inputs := []Input{{"r1", when[plan.Required]}, {"insertions", when[plan.Optional]}}
		if use := model.Reads.R2; use != plan.Ignored {
			inputs = append(inputs, Input{"r2", when[use]})
		}
		if model.Reads.R3 {
			inputs = append(inputs, Input{"r3", when[plan.Optional]})
		}
		if use := model.Reads.Duplications; use != plan.Ignored {
			inputs = append(inputs, Input{"duplications", when[use]})
		}
		listing.Models = append(listing.Models, Entry{Name: model.Name, Path: model.Path(), About: model.About, Inputs: inputs})
	}
	return listing
}
