package api

func allocationRoutes() []route {
	return nil
}
