package num

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

const (
	// vectorBlock is the number of values that the other kernels take at a time.
	vectorBlock = 16
	// rowBlock is the number of sums that addScaledRows keeps in registers.
	rowBlock = 32
)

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
	done := 0
	if hasVectorKernels && len(a) >= 8 {
		done = len(a) &^ 3
		sum = dotFours(&a[0], &b[0], done)
	}
	if !hasVectorKernels {
		// Four sums, so that no step waits for the one before.
		var s0, s1, s2, s3 float64
		for ; done+4 <= len(a); done += 4 {
			x, y := (*[4]float64)(a[done:]), (*[4]float64)(b[done:])
			s0, s1, s2, s3 = s0+x[0]*y[0], s1+x[1]*y[1], s2+x[2]*y[2], s3+x[3]*y[3]
		}
		sum = (s0 + s1) + (s2 + s3)
	}
	for i := done; i < len(a); i++ {
		sum += a[i] * b[i]
	}
	return sum
}

// RowLength rounds n up to a length that the kernels take without a remainder.
func RowLength(n int) int { return (n + rowBlock - 1) / rowBlock * rowBlock }

// CombineRows sets dst to the sum of the rows, each times its factor. The rows lie end to end, each as long as dst.
func CombineRows(dst, factors, rows []float64) {
	rows = rows[:len(factors)*len(dst)]
	if hasVectorKernels && len(factors) > 0 && len(dst) >= rowBlock {
		for start := 0; start < len(dst); start += rowBlock {
			at := min(start, len(dst)-rowBlock) // the last block may go over part of the one before
			clear(dst[at:][:rowBlock])
			addScaledRows(&dst[at], &factors[0], &rows[at], len(factors), len(dst))
		}
		return
	}
	clear(dst)
	for j, factor := range factors {
		floats.AddScaled(dst, factor, rows[j*len(dst):][:len(dst)])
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

// AddNegatives adds scale·min(0, valuesᵢ) to each dstᵢ.
func AddNegatives(dst []float64, scale float64, values []float64) {
	values = values[:len(dst)]
	done := wholeBlocks(len(dst))
	if done > 0 {
		negativeBlocks(&dst[0], &values[0], done, scale)
	}
	for i := done; i < len(dst); i++ {
		dst[i] += scale * min(0, values[i])
	}
}

// Interpolate sets each dstᵢ to (1 − fraction)·startᵢ + fraction·endᵢ, and reports whether any is negative or −0.
func Interpolate(dst, start, end []float64, fraction float64) (anyNegative bool) {
	start, end = start[:len(dst)], end[:len(dst)]
	if hasVectorKernels && len(dst) > 0 && len(dst)%4 == 0 {
		return interpolateFours(&dst[0], &start[0], &end[0], len(dst), 1-fraction, fraction) != 0
	}
	var signs uint64
	for i := range dst {
		dst[i] = (1-fraction)*start[i] + fraction*end[i]
		signs |= math.Float64bits(dst[i])
	}
	return signs>>63 == 1
}
