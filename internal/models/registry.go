// Package models is the registry of the ways to estimate a media plan's reach and contact distribution.
package models

import (
	"slices"

	"reachmix/internal/models/classical"
	"reachmix/internal/models/multivariate"
	"reachmix/internal/models/plan"
	"reachmix/internal/models/population"
)

// registry lists the models. Routes, the catalog, comparisons and the property tests all follow it.
var registry = slices.Concat([]*plan.Method{population.Default}, classical.Methods, multivariate.Methods)

// All returns the models in the registry's order.
func All() []*plan.Method { return slices.Clone(registry) }

// Named returns the model of that name, or nil.
func Named(name string) *plan.Method {
	for _, model := range registry {
		if model.Name == name {
			return model
		}
	}
	return nil
}
