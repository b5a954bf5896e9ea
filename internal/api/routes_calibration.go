package api

func calibrationRoutes() []route {
	return nil
}
