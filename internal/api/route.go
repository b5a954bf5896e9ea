package api

import (
	"context"
	"reflect"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"reachmix/internal/budget"
)

// route ties a POST path to an engine.
type route struct {
	path            string
	request, result reflect.Type
	run             func(ctx context.Context, b *budget.Budget, request any) (any, error)
	mixModel        bool // has the mix model's budgets
	takesData       bool // has the larger body limit

	schema *jsonschema.Schema // from the contract, at start
}

func post[Request, Result any](path string, engine func(context.Context, *budget.Budget, *Request) (Result, error)) route {
	return route{
		path:    path,
		request: reflect.TypeFor[Request](),
		result:  reflect.TypeFor[Result](),
		run: func(ctx context.Context, b *budget.Budget, request any) (any, error) {
			return engine(ctx, b, request.(*Request))
		},
	}
}

// large gives a route the mix model's budgets and body limit.
func (r route) large() route {
	r.mixModel = true
	return r.largeBody()
}

// largeBody gives a route room for mix-model data.
func (r route) largeBody() route {
	r.takesData = true
	return r
}

func (r *route) budgets(config *Config) Budgets {
	if r.mixModel {
		return config.MixModelBudgets
	}
	return config.Budgets
}

func (r *route) bodyLimit(config *Config) int64 {
	if r.takesData {
		return config.MaxDataBodyBytes
	}
	return config.MaxBodyBytes
}
