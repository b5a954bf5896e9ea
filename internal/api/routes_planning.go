package api

import "reachmix/internal/planning"

const schedulePath = "/v1/plans/optimize"

func planningRoutes() []route {
	return []route{
		post("/v1/plans/compare", planning.Compare),
		post("/v1/plans/curve", planning.Curve),
		post(schedulePath, planning.Optimize),
	}
}
