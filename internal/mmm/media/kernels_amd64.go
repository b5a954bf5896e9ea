//go:build !purego

package media

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

//go:generate go run -C gen . -out ../kernels_amd64.s

// The assembly steps through taps by this size.
var _ [32]byte = [unsafe.Sizeof(tap{})]byte{}

func vectorKernels() []*kernelSet {
	var sets []*kernelSet
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VL {
		sets = append(sets, &avx512Kernels)
	}
	return append(sets, &avx2Kernels)
}

var avx512Kernels = kernelSet{
	name: "avx512", slowness: 1, exp: expAVX512,
	convolve: convolveAVX512, saturate: saturateAVX512, odds: oddsAVX512, combine: combineAVX512,
	geoSums: geoSumsAVX512, periodSums: periodSumsAVX512, spread: spreadAVX512,
	forwardLinear: forwardLinearAVX512, forwardHyperbolic: forwardHyperbolicAVX512, forwardPower: forwardPowerAVX512,
	backwardLinear: backwardLinearAVX512, backwardHyperbolic: backwardHyperbolicAVX512,
	backwardPower: backwardPowerAVX512, backwardSaturate: backwardSaturateAVX512,
	forwardRecursive: forwardRecursiveAVX512, backwardRecursive: backwardRecursiveAVX512,
}

func convolveAVX512(p *pass)
func saturateAVX512(p *pass)
func oddsAVX512(p *pass)
func combineAVX512(p *pass)
func geoSumsAVX512(p *pass)
func periodSumsAVX512(p *pass)
func spreadAVX512(p *pass)
func forwardLinearAVX512(p *pass)
func forwardHyperbolicAVX512(p *pass)
func forwardPowerAVX512(p *pass)
func backwardLinearAVX512(p *pass)
func backwardHyperbolicAVX512(p *pass)
func backwardPowerAVX512(p *pass)
func backwardSaturateAVX512(p *pass)
func forwardRecursiveAVX512(p *pass)
func backwardRecursiveAVX512(p *pass)
func expAVX512(values []float64)

var avx2Kernels = kernelSet{
	name: "avx2", slowness: 2, exp: expAVX2,
	convolve: convolveAVX2, saturate: saturateAVX2, odds: oddsAVX2, combine: combineAVX2,
	geoSums: geoSumsAVX2, periodSums: periodSumsAVX2, spread: spreadAVX2,
	forwardLinear: forwardLinearAVX2, forwardHyperbolic: forwardHyperbolicAVX2, forwardPower: forwardPowerAVX2,
	backwardLinear: backwardLinearAVX2, backwardHyperbolic: backwardHyperbolicAVX2,
	backwardPower: backwardPowerAVX2, backwardSaturate: backwardSaturateAVX2,
	forwardRecursive: forwardRecursiveAVX2, backwardRecursive: backwardRecursiveAVX2,
}

func convolveAVX2(p *pass)
func saturateAVX2(p *pass)
func oddsAVX2(p *pass)
func combineAVX2(p *pass)
func geoSumsAVX2(p *pass)
func periodSumsAVX2(p *pass)
func spreadAVX2(p *pass)
func forwardLinearAVX2(p *pass)
func forwardHyperbolicAVX2(p *pass)
func forwardPowerAVX2(p *pass)
func backwardLinearAVX2(p *pass)
func backwardHyperbolicAVX2(p *pass)
func backwardPowerAVX2(p *pass)
func backwardSaturateAVX2(p *pass)
func forwardRecursiveAVX2(p *pass)
func backwardRecursiveAVX2(p *pass)
func expAVX2(values []float64)
