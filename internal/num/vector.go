package num

// vectorBlock is the number of values that the kernels of this file take at a time.
const vectorBlock = 16

// wholeBlocks is how many of n values the kernels take. The plain loops that follow them do the rest, or all.
func wholeBlocks(n int) int {
	if !hasVectorKernels {
		return 0
	}
	return n / vectorBlock * vectorBlock
}

// Dot is Σ aᵢbᵢ over a. It is several times faster than gonum's, whose vectors are half as wide and not fused.
func Dot(a, b []float64) (sum float64) {
	b = b[:len(a)]
	done := wholeBlocks(len(a))
	if done > 0 {
		sum = dotBlocks(&a[0], &b[0], done)
	}
	for i := done; i < len(a); i++ {
		sum += a[i] * b[i]
	}
	return sum
}

// CombineRows sets dst to the sum of the rows, each times its factor. The rows lie end to end, each as long as dst.
func CombineRows(dst, factors, rows []float64) {
	rows = rows[:len(factors)*len(dst)]
	done := 0
	if len(factors) > 0 {
		done = wholeBlocks(len(dst))
	}
	for i := 0; i < done; i += vectorBlock {
		combineBlock(&dst[i], &factors[0], &rows[i], len(factors), len(dst))
	}
	if rest := dst[done:]; len(rest) > 0 {
		clear(rest)
		for j, factor := range factors {
			for i, value := range rows[j*len(dst)+done:][:len(rest)] {
				rest[i] += factor * value
			}
		}
	}
}

// AddGapProducts sets each dstᵢ to baseᵢ + (highᵢ − lowᵢ)·factorᵢ. Dst may be base.
func AddGapProducts(dst, base, high, low, factor []float64) {
	base, high, low, factor = base[:len(dst)], high[:len(dst)], low[:len(dst)], factor[:len(dst)]
	done := wholeBlocks(len(dst))
	if done > 0 {
		gapProductBlocks(&dst[0], &base[0], &high[0], &low[0], &factor[0], done)
	}
	for i := done; i < len(dst); i++ {
		dst[i] = base[i] + (high[i]-low[i])*factor[i]
	}
}
