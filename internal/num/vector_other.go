//go:build !amd64 || purego

package num

const noKernels = "num: no vector kernels on this processor"

func dotBlocks(_, _ *float64, _ int) float64 { panic(noKernels) }

func gapProductBlocks(_, _, _, _, _ *float64, _ int) { panic(noKernels) }

func combineBlock(_, _, _ *float64, _, _ int) { panic(noKernels) }
