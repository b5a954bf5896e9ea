package service

import (
	"reachmix/internal/budget"
	"reachmix/internal/fault"
)

// Limits that the operator cannot change.
const (
	MaxNesting = 32
	// MaxJSONValues bounds the tree that the schema is checked on; bulk arrays never enter it.
	MaxJSONValues = 2_000_000
)

// Limits are those that the operator sets.
type Limits struct {
	Budgets         Budgets
	MixModelBudgets Budgets
	// MaxBodyBytes holds after unpacking; MaxDataBodyBytes replaces it on the routes that take mix-model data.
	MaxBodyBytes     int64
	MaxDataBodyBytes int64
}

// Budgets are what a request gets by default, and the most that it may ask for.
type Budgets struct {
	Default budget.Limits `json:"default"`
	Ceiling budget.Limits `json:"ceiling"`
}

// grant applies a request's options, which have passed the schema, to the defaults.
func (b Budgets) grant(options map[string]any) (budget.Limits, error) {
	limits := b.Default
	for _, name := range []string{budget.CellsOption, budget.WorkOption} {
		asked, given := options[name].(float64)
		if !given {
			continue
		}
		if ceiling := *b.Ceiling.Named(name); asked > ceiling {
			return limits, fault.Invalid("/options/"+name,
				"options.%s %g is above this service's ceiling of %g (%.0f); send a smaller job, or ask the operator to raise the ceiling",
				name, asked, ceiling, ceiling)
		}
		*limits.Named(name) = asked
	}
	return limits, nil
}
