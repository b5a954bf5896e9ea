package posterior

func tune(name string, value float64) float64 { return value }
