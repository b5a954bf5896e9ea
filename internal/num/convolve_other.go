//go:build !amd64 || purego

package num

const hasConvolveKernel = false

func addConvolvedBlock(_, _, _ *float64, _ int) {
	panic("num: this processor has no convolution kernel")
}
