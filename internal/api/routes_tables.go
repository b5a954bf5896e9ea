package api

import "reachmix/internal/table"

func tableRoutes() []route {
	return []route{post("/v1/tables/inspect", table.Inspect).large()}
}
