package api

import "reachmix/internal/planning"

func planningRoutes() []route {
	return []route{
		post("/v1/plans/compare", planning.Compare),
		post("/v1/plans/curve", planning.Curve),
		post("/v1/plans/optimize", planning.Optimize),
	}
}
