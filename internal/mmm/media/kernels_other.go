//go:build !amd64 || purego

package media

func vectorKernels() []*kernelSet { return nil }
