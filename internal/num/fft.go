package num

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
)

// longestSegment keeps each transform to a few milliseconds, and in the processor's cache.
const longestSegment = 1 << 15

// segmentLength is the power of two into which both lists are cut.
func segmentLength(a, b float64) float64 {
	return min(math.Exp2(math.Ceil(math.Log2(max(min(a, b), 1)))), longestSegment)
}

func transformWork(segment float64) float64 { return 3 * segment * math.Log2(4*segment) }

// FFTConvolutionWork prices AddConvolutionByFFT, in nanoseconds.
func FFTConvolutionWork(a, b float64) float64 {
	segment := segmentLength(a, b)
	inA, inB := math.Ceil(a/segment), math.Ceil(b/segment)
	return 2*(inA+inB)*(200+transformWork(segment)) + inA*inB*segment
}

// AddConvolutionByFFT is Convolver.Add for two long lists without negative values, by overlapping and adding the
// products of their segments. Every sum is off by about 1e-16 of the largest near it. Proceed is told of each piece
// of work, and once it returns false the result means nothing.
func AddConvolutionByFFT(dst, a, b []float64, proceed func(work float64) bool) {
	dst = dst[:len(a)+len(b)-1]
	segment := int(segmentLength(float64(len(a)), float64(len(b))))
	padded, transform, work := make([]float64, 2*segment), fourier.NewFFT(2*segment), transformWork(float64(segment))
	spectra := func(list []float64) (all [][]complex128) {
		for part := range slices.Chunk(list, segment) {
			if !proceed(work) {
				break
			}
			clear(padded[copy(padded, part):])
			all = append(all, transform.Coefficients(nil, padded))
		}
		return all
	}
	ofA, ofB := spectra(a), spectra(b)
	sum, product := make([]complex128, segment+1), make([]complex128, segment+1)
	for k := 0; k < len(ofA)+len(ofB)-1 && proceed(work); k++ {
		clear(sum)
		for i := max(0, k-len(ofB)+1); i <= min(k, len(ofA)-1) && proceed(float64(segment)); i++ {
			cmplxs.Add(sum, cmplxs.MulTo(product, ofA[i], ofB[k-i]))
		}
		sums, part := transform.Sequence(padded, sum), dst[k*segment:]
		noise := 4 * Epsilon * floats.Max(sums)
		for i, value := range sums[:min(len(sums), len(part))] {
			if value > noise {
				part[i] += value / float64(len(padded))
			}
		}
	}
}
