package api

func planningRoutes() []route {
	return nil
}
