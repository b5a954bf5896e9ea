//go:build !amd64 || purego

package num

const (
	hasVectorKernels = false
	hasWideKernels   = false
	noKernels        = "num: no vector kernels on this processor"
)

func addScaledRows(_, _, _ *float64, _, _ int) { panic(noKernels) }

func dotFours(_, _ *float64, _ int) float64 { panic(noKernels) }

func gapProductBlocks(_, _, _, _, _ *float64, _ int) { panic(noKernels) }

func negativeBlocks(_, _ *float64, _ int, _ float64) { panic(noKernels) }

func interpolateFours(_, _, _ *float64, _ int, _, _ float64) int { panic(noKernels) }

func reflectCells(_, _, _, _, _ *float64, _ int, _, _, _ float64) float64 { panic(noKernels) }

func multiplyEightRows(_, _, _ *float64, _, _, _, _ int) { panic(noKernels) }

func multiplyFourRows(_, _, _ *float64, _, _, _, _ int) { panic(noKernels) }

func recurVectors(_, _, _, _ *float64, _, _, _, _, _, _ int) { panic(noKernels) }

func recurOne(_, _, _, _ *float64, _, _, _ int) { panic(noKernels) }

func columnDotsFour(_, _, _ *float64, _, _ int) { panic(noKernels) }
