//go:build !purego

#include "textflag.h"

// func addScaledRows(dst, factors, first *float64, rows, stride int)
TEXT ·addScaledRows(SB), NOSPLIT, $0-40
	MOVQ dst+0(FP), DI
	MOVQ factors+8(FP), DX
	MOVQ first+16(FP), SI
	MOVQ rows+24(FP), CX
	MOVQ stride+32(FP), BX
	SHLQ $3, BX
	VMOVUPD 0(DI), Y0
	VMOVUPD 32(DI), Y1
	VMOVUPD 64(DI), Y2
	VMOVUPD 96(DI), Y3
	VMOVUPD 128(DI), Y4
	VMOVUPD 160(DI), Y5
	VMOVUPD 192(DI), Y6
	VMOVUPD 224(DI), Y7

row:
	VBROADCASTSD (DX), Y8
	VFMADD231PD 0(SI), Y8, Y0
	VFMADD231PD 32(SI), Y8, Y1
	VFMADD231PD 64(SI), Y8, Y2
	VFMADD231PD 96(SI), Y8, Y3
	VFMADD231PD 128(SI), Y8, Y4
	VFMADD231PD 160(SI), Y8, Y5
	VFMADD231PD 192(SI), Y8, Y6
	VFMADD231PD 224(SI), Y8, Y7
	ADDQ $8, DX
	ADDQ BX, SI
	DECQ CX
	JNZ row

	VMOVUPD Y0, 0(DI)
	VMOVUPD Y1, 32(DI)
	VMOVUPD Y2, 64(DI)
	VMOVUPD Y3, 96(DI)
	VMOVUPD Y4, 128(DI)
	VMOVUPD Y5, 160(DI)
	VMOVUPD Y6, 192(DI)
	VMOVUPD Y7, 224(DI)
	VZEROUPPER
	RET

// func reflectCells(cells, u, w, v, product *float64, count int, uRow, wRow, vRow float64) (sum float64)
TEXT ·reflectCells(SB), NOSPLIT, $0-80
	MOVQ cells+0(FP), DI
	MOVQ u+8(FP), R8
	MOVQ w+16(FP), R9
	MOVQ v+24(FP), R10
	MOVQ product+32(FP), R11
	MOVQ count+40(FP), CX
	VBROADCASTSD uRow+48(FP), Y1
	VBROADCASTSD wRow+56(FP), Y2
	VBROADCASTSD vRow+64(FP), Y3
	VXORPD Y0, Y0, Y0
	XORQ AX, AX

four:
	VMOVUPD (DI)(AX*8), Y4
	VFNMADD231PD (R9)(AX*8), Y1, Y4
	VFNMADD231PD (R8)(AX*8), Y2, Y4
	VMOVUPD Y4, (DI)(AX*8)
	VMULPD (R10)(AX*8), Y4, Y5
	VADDPD Y5, Y0, Y0
	VFMADD213PD (R11)(AX*8), Y3, Y4
	VMOVUPD Y4, (R11)(AX*8)
	ADDQ $4, AX
	CMPQ AX, CX
	JLT four

	VEXTRACTF128 $1, Y0, X1
	VADDPD X1, X0, X0
	VHADDPD X0, X0, X0
	VZEROUPPER
	MOVSD X0, sum+72(FP)
	RET

#define DOT(offset, sum) \
	VMOVUPD offset(SI)(AX*8), Y4; \
	VFMADD231PD offset(DI)(AX*8), Y4, sum

// func dotFours(a, b *float64, count int) (sum float64)
TEXT ·dotFours(SB), NOSPLIT, $0-32
	MOVQ a+0(FP), SI
	MOVQ b+8(FP), DI
	MOVQ count+16(FP), CX
	XORQ AX, AX
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	VXORPD Y2, Y2, Y2
	VXORPD Y3, Y3, Y3

	// Single vectors, until whole blocks are left.
	MOVQ CX, DX
	ANDQ $15, DX
	JZ   blocks

four:
	DOT(0, Y3)
	ADDQ $4, AX
	CMPQ AX, DX
	JLT  four

blocks:
	CMPQ AX, CX
	JGE  done

block:
	DOT(0, Y0)
	DOT(32, Y1)
	DOT(64, Y2)
	DOT(96, Y3)
	ADDQ $16, AX
	CMPQ AX, CX
	JLT  block

done:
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

#define NEGATIVE(offset) \
	VMINPD offset(SI)(AX*8), Y0, Y2; \
	VFMADD213PD offset(DI)(AX*8), Y1, Y2; \
	VMOVUPD Y2, offset(DI)(AX*8)

// func negativeBlocks(dst, values *float64, count int, scale float64)
TEXT ·negativeBlocks(SB), NOSPLIT, $0-32
	MOVQ dst+0(FP), DI
	MOVQ values+8(FP), SI
	MOVQ count+16(FP), CX
	VBROADCASTSD scale+24(FP), Y1
	VXORPD Y0, Y0, Y0
	XORQ AX, AX

block:
	NEGATIVE(0)
	NEGATIVE(32)
	NEGATIVE(64)
	NEGATIVE(96)
	ADDQ $16, AX
	CMPQ AX, CX
	JLT  block
	VZEROUPPER
	RET

// func interpolateFours(dst, start, end *float64, count int, ofStart, ofEnd float64) (signs int)
TEXT ·interpolateFours(SB), NOSPLIT, $0-56
	MOVQ dst+0(FP), DI
	MOVQ start+8(FP), SI
	MOVQ end+16(FP), DX
	MOVQ count+24(FP), CX
	VBROADCASTSD ofStart+32(FP), Y1
	VBROADCASTSD ofEnd+40(FP), Y2
	VXORPD Y0, Y0, Y0
	XORQ AX, AX

four:
	VMULPD (SI)(AX*8), Y1, Y3
	VFMADD231PD (DX)(AX*8), Y2, Y3
	VMOVUPD Y3, (DI)(AX*8)
	VORPD Y3, Y0, Y0
	ADDQ $4, AX
	CMPQ AX, CX
	JLT four

	VMOVMSKPD Y0, AX
	MOVQ AX, signs+48(FP)
	VZEROUPPER
	RET
