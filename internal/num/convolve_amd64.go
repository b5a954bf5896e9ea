//go:build !purego

package num

import "golang.org/x/sys/cpu"

var hasConvolveKernel = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// addConvolvedBlock adds Σₖ taps[k]·signal[i−k], over k < count, to dst[i] for each i < convolveBlock. Count is above 0.
//
//go:noescape
func addConvolvedBlock(dst, signal, taps *float64, count int)
