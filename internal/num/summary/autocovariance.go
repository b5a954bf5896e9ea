package summary

import (
	"math/bits"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
)

// directLags is about where dot products have cost as much as one Fourier transform of all lags.
const directLags = 256

// autocovariance gives the mean autocovariance of centred series laid end to end. Chains that mix need a few lags,
// which are dot products; the rest come from a transform, so that a long stuck chain does not take quadratic time.
type autocovariance struct {
	series []float64
	length int

	transformed     bool
	fft             *fourier.FFT
	padded          []float64
	spectrum, power []complex128
}

// reset says that the series have changed.
func (a *autocovariance) reset() { a.transformed = false }

func (a *autocovariance) at(lag int) float64 {
	if lag >= directLags {
		if !a.transformed {
			a.transform()
		}
		return a.padded[lag] / float64(len(a.padded)) / float64(len(a.series))
	}
	sum := 0.0
	for from := 0; from < len(a.series); from += a.length {
		one := a.series[from : from+a.length]
		sum += floats.Dot(one[lag:], one[:a.length-lag])
	}
	return sum / float64(len(a.series))
}

func (a *autocovariance) transform() {
	if a.fft == nil {
		size := 2 << bits.Len(uint(a.length-1))
		a.fft, a.padded = fourier.NewFFT(size), make([]float64, size)
		a.spectrum, a.power = make([]complex128, size/2+1), make([]complex128, size/2+1)
	}
	clear(a.power)
	clear(a.padded)
	for from := 0; from < len(a.series); from += a.length {
		copy(a.padded, a.series[from:from+a.length])
		for i, c := range a.fft.Coefficients(a.spectrum, a.padded) {
			a.power[i] += complex(real(c)*real(c)+imag(c)*imag(c), 0)
		}
	}
	a.fft.Sequence(a.padded, a.power)
	a.transformed = true
}
