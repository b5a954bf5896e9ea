package api

import "reachmix/internal/mmm/allocate"

func allocationRoutes() []route {
	return []route{
		post("/v1/mmm/optimize", allocate.Optimize).large(),
		post("/v1/mmm/scenarios", allocate.Scenarios).large(),
	}
}
