package service

import (
	"context"
	"reflect"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
	"reachmix/internal/report/document"
	"reachmix/internal/service/contract"
)

// Operation is one thing that the service does, for requests of type Q. Its schema, its examples and the files that it
// takes are in openapi.yaml, under the same path.
type Operation[Q, R any] struct {
	Path   string
	Traits Traits
	Run    func(context.Context, *budget.Budget, *Q) (R, error)
	// Describe gives the document from which every format but JSON is written.
	Describe func(*Q, R) *document.Document
	// Expand, if set, turns on the outputs that a whole document shows, before Run.
	Expand func(*Q)
}

// Traits set an operation apart from the usual.
type Traits uint

// The traits.
const (
	// MixModelBudgets replace the ordinary budgets.
	MixModelBudgets Traits = 1 << iota
	// LargeBody gives room for mix-model data.
	LargeBody
	// Solitary cannot be part of a batch.
	Solitary
	// Search improves its answer with the work that is left, so a batch shares that work out.
	Search
	// ManyJobs has the ceilings for its default budgets.
	ManyJobs

	mixModel = MixModelBudgets | LargeBody
)

// Has reports whether a trait is among these.
func (t Traits) Has(trait Traits) bool { return t&trait != 0 }

// Endpoint is an Operation whose types are set aside, with its limits and its part of the contract.
type Endpoint struct {
	Path            string
	Traits          Traits
	Request, Result reflect.Type
	Budgets         Budgets
	MaxBodyBytes    int64

	// Run takes a request that Decode gave.
	Run func(ctx context.Context, b *budget.Budget, request any) (any, error)
	// Describe is nil if the result has no document.
	Describe func(request, result any) *document.Document
	Expand   func(request any)
	// WithSheets gives the result as JSON has it, once workbooks were read.
	WithSheets func(result any, sheets table.Log) any

	schema *contract.Schema
	parts  contract.Parts
}

// row is an Operation of any types.
type row interface{ endpoint() *Endpoint }

func (o Operation[Q, R]) endpoint() *Endpoint {
	e := &Endpoint{
		Path: o.Path, Traits: o.Traits, Request: reflect.TypeFor[Q](), Result: reflect.TypeFor[R](),
		Run: func(ctx context.Context, b *budget.Budget, request any) (any, error) {
			return o.Run(ctx, b, request.(*Q))
		},
		WithSheets: func(result any, sheets table.Log) any { return withSheets[R]{result.(R), sheets} },
		Expand: func(request any) {
			if o.Expand != nil {
				o.Expand(request.(*Q))
			}
		},
	}
	if o.Describe != nil {
		e.Describe = func(request, result any) *document.Document { return o.Describe(request.(*Q), result.(R)) }
	}
	return e
}
