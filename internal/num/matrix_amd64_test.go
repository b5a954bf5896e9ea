//go:build !purego

package num

import "testing"

func TestMultiplyTileWithoutWideVectors(t *testing.T) {
	had := hasWideKernels
	hasWideKernels = false
	defer func() { hasWideKernels = had }()
	TestMultiplyTileAgreesWithGonum(t)
}
