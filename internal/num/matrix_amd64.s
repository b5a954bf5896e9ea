//go:build !purego

#include "textflag.h"

#define ADD_ROW(factor, low, high) \
	VBROADCASTSD factor, Y10;   \
	VFMADD231PD  Y8, Y10, low;  \
	VFMADD231PD  Y9, Y10, high

#define STORE_ROW(low, high) \
	VMOVUPD low, 0(DI);   \
	VMOVUPD high, 32(DI); \
	ADDQ    BX, DI

// func multiplyTile(dst, a, b *float64, depth, aRowStep, aColumnStep, step int)
TEXT ·multiplyTile(SB), NOSPLIT, $0-56
	MOVQ dst+0(FP), DI
	MOVQ a+8(FP), AX
	MOVQ b+16(FP), SI
	MOVQ depth+24(FP), CX
	MOVQ aRowStep+32(FP), R8
	MOVQ aColumnStep+40(FP), R9
	MOVQ step+48(FP), BX
	SHLQ $3, R8
	SHLQ $3, R9
	SHLQ $3, BX
	LEAQ (R8)(R8*2), R10
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	VXORPD Y2, Y2, Y2
	VXORPD Y3, Y3, Y3
	VXORPD Y4, Y4, Y4
	VXORPD Y5, Y5, Y5
	VXORPD Y6, Y6, Y6
	VXORPD Y7, Y7, Y7

deeper:
	VMOVUPD 0(SI), Y8
	VMOVUPD 32(SI), Y9
	ADD_ROW((AX), Y0, Y1)
	ADD_ROW((AX)(R8*1), Y2, Y3)
	ADD_ROW((AX)(R8*2), Y4, Y5)
	ADD_ROW((AX)(R10*1), Y6, Y7)
	ADDQ R9, AX
	ADDQ BX, SI
	DECQ CX
	JNZ deeper

	STORE_ROW(Y0, Y1)
	STORE_ROW(Y2, Y3)
	STORE_ROW(Y4, Y5)
	STORE_ROW(Y6, Y7)
	VZEROUPPER
	RET

#define CARRY(offset, value) \
	VMULPD      offset(SI), Y4, Y6; \
	VFMADD213PD Y6, Y5, value;      \
	VMOVUPD     value, offset(DI)

#define NEXT_ROW \
	ADDQ BX, DI; \
	ADDQ BX, SI; \
	ADDQ DX, R8; \
	ADDQ DX, R9; \
	DECQ CX

// func recurSixteen(dst, src, own, carried *float64, rows, step, next int)
TEXT ·recurSixteen(SB), NOSPLIT, $0-56
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ own+16(FP), R8
	MOVQ carried+24(FP), R9
	MOVQ rows+32(FP), CX
	MOVQ step+40(FP), BX
	MOVQ next+48(FP), DX
	SHLQ $3, BX
	SHLQ $3, DX
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	VXORPD Y2, Y2, Y2
	VXORPD Y3, Y3, Y3

row:
	VBROADCASTSD (R8), Y4
	VBROADCASTSD (R9), Y5
	CARRY(0, Y0)
	CARRY(32, Y1)
	CARRY(64, Y2)
	CARRY(96, Y3)
	NEXT_ROW
	JNZ row
	VZEROUPPER
	RET

// func recurFour(dst, src, own, carried *float64, rows, step, next int)
TEXT ·recurFour(SB), NOSPLIT, $0-56
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ own+16(FP), R8
	MOVQ carried+24(FP), R9
	MOVQ rows+32(FP), CX
	MOVQ step+40(FP), BX
	MOVQ next+48(FP), DX
	SHLQ $3, BX
	SHLQ $3, DX
	VXORPD Y0, Y0, Y0

row:
	VBROADCASTSD (R8), Y4
	VBROADCASTSD (R9), Y5
	CARRY(0, Y0)
	NEXT_ROW
	JNZ row
	VZEROUPPER
	RET

#define ADD_PRODUCT(sum) \
	VMOVUPD     (SI)(AX*1), Y4;      \
	VFMADD231PD (DX)(AX*1), Y4, sum; \
	ADDQ        BX, AX;              \
	DECQ        CX

// func columnDotsFour(dst, a, b *float64, rows, step int)
TEXT ·columnDotsFour(SB), NOSPLIT, $0-40
	MOVQ dst+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), DX
	MOVQ rows+24(FP), CX
	MOVQ step+32(FP), BX
	SHLQ $3, BX
	XORQ AX, AX
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	VXORPD Y2, Y2, Y2
	VXORPD Y3, Y3, Y3

	// Four sums in turn, so that no row waits for the one before.
rows:
	ADD_PRODUCT(Y0)
	JZ done
	ADD_PRODUCT(Y1)
	JZ done
	ADD_PRODUCT(Y2)
	JZ done
	ADD_PRODUCT(Y3)
	JNZ rows

done:
	VADDPD Y1, Y0, Y0
	VADDPD Y3, Y2, Y2
	VADDPD Y2, Y0, Y0
	VMOVUPD Y0, (DI)
	VZEROUPPER
	RET
