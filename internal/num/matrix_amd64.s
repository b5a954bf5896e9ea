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

// func multiplyFourRows(dst, a, b *float64, depth, aRowStep, aColumnStep, step int)
TEXT ·multiplyFourRows(SB), NOSPLIT, $0-56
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

// func multiplyEightRows(dst, a, b *float64, depth, aRowStep, aColumnStep, step int)
TEXT ·multiplyEightRows(SB), NOSPLIT, $0-56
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
	LEAQ (AX)(R8*4), DX
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	VXORPD Y2, Y2, Y2
	VXORPD Y3, Y3, Y3
	VXORPD Y4, Y4, Y4
	VXORPD Y5, Y5, Y5
	VXORPD Y6, Y6, Y6
	VXORPD Y7, Y7, Y7

deeper:
	VMOVUPD (SI), Z8
	VFMADD231PD.BCST (AX), Z8, Z0
	VFMADD231PD.BCST (AX)(R8*1), Z8, Z1
	VFMADD231PD.BCST (AX)(R8*2), Z8, Z2
	VFMADD231PD.BCST (AX)(R10*1), Z8, Z3
	VFMADD231PD.BCST (DX), Z8, Z4
	VFMADD231PD.BCST (DX)(R8*1), Z8, Z5
	VFMADD231PD.BCST (DX)(R8*2), Z8, Z6
	VFMADD231PD.BCST (DX)(R10*1), Z8, Z7
	ADDQ R9, AX
	ADDQ R9, DX
	ADDQ BX, SI
	DECQ CX
	JNZ deeper

	LEAQ (BX)(BX*2), R10
	LEAQ (DI)(BX*4), DX
	VMOVUPD Z0, (DI)
	VMOVUPD Z1, (DI)(BX*1)
	VMOVUPD Z2, (DI)(BX*2)
	VMOVUPD Z3, (DI)(R10*1)
	VMOVUPD Z4, (DX)
	VMOVUPD Z5, (DX)(BX*1)
	VMOVUPD Z6, (DX)(BX*2)
	VMOVUPD Z7, (DX)(R10*1)
	VZEROUPPER
	RET

#define CARRY(from, value) \
	VMULPD      from, Y4, Y6; \
	VFMADD213PD Y6, Y5, value

#define NEXT_ROW \
	ADDQ BX, DI; \
	ADDQ BX, SI; \
	ADDQ DX, R8; \
	ADDQ DX, R9; \
	DECQ CX

// func recurVectors(dst, src, own, carried *float64, rows, step, next, second, third, fourth int)
TEXT ·recurVectors(SB), NOSPLIT, $0-80
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ own+16(FP), R8
	MOVQ carried+24(FP), R9
	MOVQ rows+32(FP), CX
	MOVQ step+40(FP), BX
	MOVQ next+48(FP), DX
	MOVQ second+56(FP), R10
	MOVQ third+64(FP), R11
	MOVQ fourth+72(FP), R12
	SHLQ $3, BX
	SHLQ $3, DX
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	VXORPD Y2, Y2, Y2
	VXORPD Y3, Y3, Y3

	// All loads come before any store, as dst may be src.
row:
	VBROADCASTSD (R8), Y4
	VBROADCASTSD (R9), Y5
	CARRY((SI), Y0)
	CARRY((SI)(R10*8), Y1)
	CARRY((SI)(R11*8), Y2)
	CARRY((SI)(R12*8), Y3)
	VMOVUPD Y0, (DI)
	VMOVUPD Y1, (DI)(R10*8)
	VMOVUPD Y2, (DI)(R11*8)
	VMOVUPD Y3, (DI)(R12*8)
	NEXT_ROW
	JNZ row
	VZEROUPPER
	RET

// func recurOne(dst, src, own, carried *float64, rows, step, next int)
TEXT ·recurOne(SB), NOSPLIT, $0-56
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ own+16(FP), R8
	MOVQ carried+24(FP), R9
	MOVQ rows+32(FP), CX
	MOVQ step+40(FP), BX
	MOVQ next+48(FP), DX
	SHLQ $3, BX
	SHLQ $3, DX
	VXORPD X0, X0, X0

	// Two rows at a time, of which the second does not wait for the first: it is a₂ + c₂·a₁ + c₂·c₁·value.
pair:
	VMOVSD (SI), X1
	VMULSD (R8), X1, X1
	VMOVSD (R9), X2
	VMOVAPD X1, X3
	VFMADD231SD X0, X2, X3
	VMOVSD X3, (DI)
	NEXT_ROW
	JZ done
	VMOVSD (SI), X4
	VMULSD (R8), X4, X4
	VFMADD231SD (R9), X1, X4
	VMULSD (R9), X2, X2
	VFMADD213SD X4, X2, X0
	VMOVSD X0, (DI)
	NEXT_ROW
	JNZ pair

done:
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
