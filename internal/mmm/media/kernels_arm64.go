//go:build !purego

package media

func vectorKernels() []*kernelSet { return []*kernelSet{&neonKernels} }
