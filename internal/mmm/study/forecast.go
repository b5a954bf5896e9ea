package study

import (
	"context"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/mmm/allocate"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/mmm/forecast"
)

// ForecastRequest asks for the outcome of a future.
type ForecastRequest struct {
	Basis
}

// ForecastResult is the reply to a ForecastRequest.
type ForecastResult struct {
	Backing
	forecast.Forecast
	Warnings fault.Warnings `json:"warnings"`
}

// Forecast predicts each period of a future.
func Forecast(ctx context.Context, b *budget.Budget, request *ForecastRequest) (*ForecastResult, error) {
	if request.Future == nil {
		return nil, fault.Invalid("/future", "a forecast needs the future's media; give future.csv, future.rows or a part named future, or future.periods to repeat last year's")
	}
	f, _, err := request.ground(ctx, b)
	if err != nil {
		return nil, err
	}
	if !f.hasNoise() {
		return nil, fault.Invalid("/draws/sigma", "the draws lack sigma, which a forecast's intervals need; add it")
	}
	future, err := request.Future.Load(ctx, b, f.Model)
	if err != nil {
		return nil, err
	}
	forecaster, err := forecast.New(f.Scope, future)
	if err != nil {
		return nil, err
	}
	result, backing, err := runPlans(ctx, b, f, &allocate.Job[forecast.Forecast]{
		Cost: forecaster.Cost(f.Count()),
		Run: func(ctx context.Context, store *draws.Store) (*forecast.Forecast, error) {
			return forecaster.Run(ctx, b, store, request.Output.ConfidenceLevel)
		},
	})
	if err != nil {
		return nil, err
	}
	return &ForecastResult{backing, *result, slices.Concat(f.Warnings, forecaster.Warnings)}, nil
}
