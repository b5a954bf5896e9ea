//go:build !(amd64 || arm64) || purego

package media

func vectorKernels() []*kernelSet { return nil }
