//go:build !purego

package num

import "golang.org/x/sys/cpu"

var (
	hasVectorKernels = cpu.X86.HasAVX2 && cpu.X86.HasFMA
	hasWideKernels   = cpu.X86.HasAVX512F
)

// addScaledRows adds to rowBlock values of dst one or more rows, each times its factor, that start stride values
// apart. With a stride of −1 that is a convolution.
//
//go:noescape
func addScaledRows(dst, factors, first *float64, rows, stride int)

// dotFours is the loop of Dot over count values, a multiple of 4.
//
//go:noescape
func dotFours(a, b *float64, count int) (sum float64)

// gapProductBlocks is that of AddGapProducts, over a positive multiple of vectorBlock.
//
//go:noescape
func gapProductBlocks(dst, base, high, low, factor *float64, count int)

// negativeBlocks is that of AddNegatives.
//
//go:noescape
func negativeBlocks(dst, values *float64, count int, scale float64)

// interpolateFours is the loop of Interpolate over count values, a positive multiple of 4.
//
//go:noescape
func interpolateFours(dst, start, end *float64, count int, ofStart, ofEnd float64) (signs int)

// reflectCells is the loop of reflectRow over count cells, a positive multiple of 4.
//
//go:noescape
func reflectCells(cells, u, w, v, product *float64, count int, uRow, wRow, vRow float64) (sum float64)

// multiplyEightRows is MultiplyTile, and multiplyFourRows half of it.
//
//go:noescape
func multiplyEightRows(dst, a, b *float64, depth, aRowStep, aColumnStep, step int)

//go:noescape
func multiplyFourRows(dst, a, b *float64, depth, aRowStep, aColumnStep, step int)

// recurVectors is Recur on four vectors of four columns, from the row that it starts with. next is 1 or −1. The later
// vectors start at the columns given, and may overlap.
//
//go:noescape
func recurVectors(dst, src, own, carried *float64, rows, step, next, second, third, fourth int)

// recurOne is the same on one column.
//
//go:noescape
func recurOne(dst, src, own, carried *float64, rows, step, next int)

// columnDotsFour is ColumnDots on four columns.
//
//go:noescape
func columnDotsFour(dst, a, b *float64, rows, step int)
