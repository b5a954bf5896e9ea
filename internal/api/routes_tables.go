package api

func tableRoutes() []route {
	return nil
}
