package api

import (
	"reachmix/internal/models"
	"reachmix/internal/models/betabinomial"
	"reachmix/internal/models/counts"
	"reachmix/internal/models/evaluation"
)

func reachRoutes() []route {
	routes := []route{
		post("/v1/counts/nbd", counts.NegativeBinomial),
		post("/v1/fit/nbd", counts.Fit),
		post("/v1/fit/reach", betabinomial.FitReach),
		post("/v1/fit/effective-reach", betabinomial.FitEffectiveReach),
		post("/v1/evaluate", evaluation.Evaluate),
	}
	for _, model := range models.All() {
		routes = append(routes, post(model.Path(), model.Estimate))
	}
	return routes
}
