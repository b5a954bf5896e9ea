package api

func reachRoutes() []route {
	return nil
}
