package num

import "gonum.org/v1/gonum/floats"

// A product is taken in tiles of this many rows and columns.
const (
	TileRows    = 8
	TileColumns = 8
)

// Matrix is a view of values: the one in row i and column j is at i·RowStep + j·ColumnStep.
type Matrix struct {
	Values              []float64
	RowStep, ColumnStep int
}

// MultiplyTile sets TileRows rows of TileColumns values of dst to a·b, where a has depth columns, at least one. The
// rows of dst and b start step values apart. It serves products too small for a library to be quick on.
func MultiplyTile(dst []float64, a Matrix, b []float64, depth, step int) {
	_, _, _ = dst[(TileRows-1)*step+TileColumns-1], a.Values[(TileRows-1)*a.RowStep+(depth-1)*a.ColumnStep], b[(depth-1)*step+TileColumns-1]
	if hasWideKernels {
		multiplyEightRows(&dst[0], &a.Values[0], &b[0], depth, a.RowStep, a.ColumnStep, step)
		return
	}
	if hasVectorKernels {
		multiplyFourRows(&dst[0], &a.Values[0], &b[0], depth, a.RowStep, a.ColumnStep, step)
		multiplyFourRows(&dst[4*step], &a.Values[4*a.RowStep], &b[0], depth, a.RowStep, a.ColumnStep, step)
		return
	}
	for i := range TileRows {
		var s0, s1, s2, s3, s4, s5, s6, s7 float64
		for k := range depth {
			factor, row := a.Values[i*a.RowStep+k*a.ColumnStep], (*[TileColumns]float64)(b[k*step:])
			s0, s1, s2, s3 = s0+factor*row[0], s1+factor*row[1], s2+factor*row[2], s3+factor*row[3]
			s4, s5, s6, s7 = s4+factor*row[4], s5+factor*row[5], s6+factor*row[6], s7+factor*row[7]
		}
		*(*[TileColumns]float64)(dst[i*step:]) = [...]float64{s0, s1, s2, s3, s4, s5, s6, s7}
	}
}

// Recur runs dst_t = own_t·src_t + carried_t·dst_t−1 down some columns of a table, or up it with dst_t+1 if step is
// negative. Rows start |step| values apart, and have width values. dst may be src.
func Recur(dst, src, own, carried []float64, width, step int) {
	rows, first, next := len(own), 0, 1
	if step < 0 {
		first, next = rows-1, -1
	}
	start, last := -min(step, 0)*first, max(step, -step)*(rows-1)+width-1
	_, _, _ = dst[last], src[last], carried[rows-1]
	column := 0
	for hasVectorKernels && width-column >= 4 {
		count := min(width-column, 16)
		if left := width - column - count; left > 0 && left < 4 {
			count -= 4
		}
		recurVectors(&dst[start+column], &src[start+column], &own[first], &carried[first], rows, step, next, min(4, count-4), min(8, count-4), count-4)
		column += count
	}
	switch rest := width - column; {
	case rest == 1 && hasVectorKernels:
		recurOne(&dst[start+column], &src[start+column], &own[first], &carried[first], rows, step, next)
	case rest == 1:
		value := 0.0
		for t, at := first, start+column; t != first+next*rows; t, at = t+next, at+step {
			value = own[t]*src[at] + carried[t]*value
			dst[at] = value
		}
	case rest > 1:
		at := start + column
		floats.ScaleTo(dst[at:][:rest], own[first], src[at:][:rest])
		for t := first + next; t != first+next*rows; t += next {
			before, a, b := dst[at:][:rest], own[t], carried[t]
			at += step
			in, out := src[at:][:rest], dst[at:][:rest]
			for i, value := range before {
				out[i] = a*in[i] + b*value
			}
		}
	}
}

// ColumnDots sets each value of dst to Σ a·b down one column of two tables, whose rows are as long as dst.
func ColumnDots(dst, a, b []float64) {
	width, rows, column := len(dst), len(a)/len(dst), 0
	b = b[:len(a)]
	if hasVectorKernels && rows > 0 && width >= 4 {
		for ; column < width; column += 4 {
			at := min(column, width-4) // the last block may go over part of the one before
			columnDotsFour(&dst[at], &a[at], &b[at], rows, width)
		}
		return
	}
	clear(dst)
	for start := 0; start < len(a); start += width {
		ofA, ofB := a[start:][:width], b[start:][:width]
		for i := range dst {
			dst[i] += ofA[i] * ofB[i]
		}
	}
}
