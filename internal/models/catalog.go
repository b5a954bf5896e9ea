package models

import "reachmix/internal/fault"

// About describes a model to someone choosing one.
type About struct {
	Title string `json:"title"`
	// Needs says which plans the model accepts.
	Needs   string `json:"needs"`
	Assumes string `json:"assumes"`
	Source  string `json:"source"`
	// Arguments are the model's own fields of the request.
	Arguments []string `json:"arguments"`
	// ReachOnly marks a formula that gives no contact distribution.
	ReachOnly bool `json:"reach_only"`
}

// Input is a part of the plan that a model reads.
type Input struct {
	Field string `json:"field"`
	When  string `json:"when"`
}

// Entry is one model of the catalog.
type Entry struct {
	Name string `json:"name"`
	Path string `json:"path"`
	About
	Inputs []Input `json:"inputs"`
}

// Listing is the catalog of models.
type Listing struct {
	Models   []Entry        `json:"models"`
	Warnings fault.Warnings `json:"warnings"`
}

// Catalog describes every model of the registry.
func Catalog() *Listing {
	when := [...]string{Required: "always", WhenRepeated: "repeated_vehicles", WhenInserted: "inserted_vehicles", Optional: "optional"}
	listing := &Listing{}
	for _, model := range registry {
		inputs := []Input{{"r1", when[Required]}, {"insertions", when[Optional]}}
		if use := model.Reads.R2; use != Ignored {
			inputs = append(inputs, Input{"r2", when[use]})
		}
		if model.Reads.R3 {
			inputs = append(inputs, Input{"r3", when[Optional]})
		}
		if use := model.Reads.Duplications; use != Ignored {
			inputs = append(inputs, Input{"duplications", when[use]})
		}
		listing.Models = append(listing.Models, Entry{Name: model.Name, Path: model.Path(), About: model.About, Inputs: inputs})
	}
	return listing
}
