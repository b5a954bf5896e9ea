//go:build !purego

package num

import "golang.org/x/sys/cpu"

var hasVectorKernels = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// addConvolvedBlock adds Σₖ taps[k]·signal[i−k], over k < count, to dst[i] for each i < convolveBlock. Count is above 0.
//
//go:noescape
func addConvolvedBlock(dst, signal, taps *float64, count int)

// reflectCells is the loop of reflectRow over count cells, a positive multiple of 4.
//
//go:noescape
func reflectCells(cells, u, w, v, product *float64, count int, uRow, wRow, vRow float64) (sum float64)
