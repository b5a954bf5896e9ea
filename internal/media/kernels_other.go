package media

func vectorKernels() []*kernelSet { return nil }
