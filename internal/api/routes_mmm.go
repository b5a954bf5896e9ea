package api

import "reachmix/internal/mmm/study"

func mixModelRoutes() []route {
	return []route{
		post("/v1/mmm/prior", study.Prior).large(),
		post("/v1/mmm/fit", study.Fit).large(),
		post("/v1/mmm/analyze", study.Analyze).large(),
	}
}
