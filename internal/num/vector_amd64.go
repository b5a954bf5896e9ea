//go:build !purego

package num

// Each count is a positive multiple of vectorBlock.

//go:noescape
func dotBlocks(a, b *float64, count int) (sum float64)

//go:noescape
func gapProductBlocks(dst, base, high, low, factor *float64, count int)

// combineBlock is CombineRows on one block, from one or more rows that start stride values apart.
//
//go:noescape
func combineBlock(dst, factors, first *float64, rows, stride int)
