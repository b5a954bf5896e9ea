//go:build !purego

#include "textflag.h"

#define CLEAR_SUMS \
	VXORPD Y0, Y0, Y0; \
	VXORPD Y1, Y1, Y1; \
	VXORPD Y2, Y2, Y2; \
	VXORPD Y3, Y3, Y3

#define DOT(offset, sum) \
	VMOVUPD offset(SI)(AX*8), Y4; \
	VFMADD231PD offset(DI)(AX*8), Y4, sum

// func dotBlocks(a, b *float64, count int) (sum float64)
TEXT ·dotBlocks(SB), NOSPLIT, $0-32
	MOVQ a+0(FP), SI
	MOVQ b+8(FP), DI
	MOVQ count+16(FP), CX
	XORQ AX, AX
	CLEAR_SUMS

block:
	DOT(0, Y0)
	DOT(32, Y1)
	DOT(64, Y2)
	DOT(96, Y3)
	ADDQ $16, AX
	CMPQ AX, CX
	JLT  block
	VADDPD Y1, Y0, Y0
	VADDPD Y3, Y2, Y2
	VADDPD Y2, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPD X1, X0, X0
	VHADDPD X0, X0, X0
	VMOVSD X0, sum+24(FP)
	VZEROUPPER
	RET

#define GAP_PRODUCT(offset) \
	VMOVUPD offset(SI)(AX*8), Y0; \
	VMOVUPD offset(R8)(AX*8), Y1; \
	VSUBPD offset(R9)(AX*8), Y1, Y1; \
	VFMADD231PD offset(R10)(AX*8), Y1, Y0; \
	VMOVUPD Y0, offset(DI)(AX*8)

// func gapProductBlocks(dst, base, high, low, factor *float64, count int)
TEXT ·gapProductBlocks(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), DI
	MOVQ base+8(FP), SI
	MOVQ high+16(FP), R8
	MOVQ low+24(FP), R9
	MOVQ factor+32(FP), R10
	MOVQ count+40(FP), CX
	XORQ AX, AX

block:
	GAP_PRODUCT(0)
	GAP_PRODUCT(32)
	GAP_PRODUCT(64)
	GAP_PRODUCT(96)
	ADDQ $16, AX
	CMPQ AX, CX
	JLT  block
	VZEROUPPER
	RET

// func combineBlock(dst, factors, first *float64, rows, stride int)
TEXT ·combineBlock(SB), NOSPLIT, $0-40
	MOVQ dst+0(FP), DI
	MOVQ factors+8(FP), DX
	MOVQ first+16(FP), SI
	MOVQ rows+24(FP), CX
	MOVQ stride+32(FP), BX
	CLEAR_SUMS

row:
	VBROADCASTSD (DX), Y4
	VFMADD231PD 0(SI), Y4, Y0
	VFMADD231PD 32(SI), Y4, Y1
	VFMADD231PD 64(SI), Y4, Y2
	VFMADD231PD 96(SI), Y4, Y3
	ADDQ $8, DX
	LEAQ (SI)(BX*8), SI
	DECQ CX
	JNZ  row
	VMOVUPD Y0, 0(DI)
	VMOVUPD Y1, 32(DI)
	VMOVUPD Y2, 64(DI)
	VMOVUPD Y3, 96(DI)
	VZEROUPPER
	RET
