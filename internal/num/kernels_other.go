//go:build !amd64 || purego

package num

const hasVectorKernels = false

func addConvolvedBlock(_, _, _ *float64, _ int) { panic("num: no vector kernels on this processor") }

func reflectCells(_, _, _, _, _ *float64, _ int, _, _, _ float64) float64 {
	panic("num: no vector kernels on this processor")
}
