package api

func mixModelRoutes() []route {
	return nil
}
