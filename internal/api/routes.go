package api

import (
	"reachmix/internal/calib"
	"reachmix/internal/data/table"
	"reachmix/internal/mmm/allocate"
	"reachmix/internal/mmm/study"
	"reachmix/internal/models"
	"reachmix/internal/models/betabinomial"
	"reachmix/internal/models/counts"
	"reachmix/internal/models/evaluation"
	"reachmix/internal/models/planning"
)

// Paths that a batch treats apart.
const (
	batchPath    = "/v1/batch"
	fitPath      = "/v1/mmm/fit"
	schedulePath = "/v1/plans/optimize"
)

func (s *Server) engineRoutes() []route {
	return append(exampleRoutes(), post("/v1/tables/inspect", table.Inspect).large(), post(batchPath, s.batch))
}

// exampleRoutes are in the order in which the first page offers their examples.
func exampleRoutes() []route {
	routes := []route{
		post("/v1/plans/compare", planning.Compare),
		post("/v1/plans/curve", planning.Curve),
		post(schedulePath, planning.Optimize),
		post("/v1/mmm/prior", study.Prior).large(),
		post(fitPath, study.Fit).large(),
		post("/v1/mmm/analyze", study.Analyze).large(),
		post("/v1/mmm/optimize", allocate.Optimize).large(),
		post("/v1/mmm/scenarios", allocate.Scenarios).large(),
		post("/v1/calibration/priors", calib.Priors).largeBody(),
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
