//go:build !purego

package media

import "golang.org/x/sys/cpu"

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
