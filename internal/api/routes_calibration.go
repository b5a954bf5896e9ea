package api

import "reachmix/internal/calib"

func calibrationRoutes() []route {
	return []route{post("/v1/calibration/priors", calib.Priors).largeBody()}
}
