package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Avo knows only x86. So the NEON kernels are its code for vectors of two lanes, with registers allocated, put into
// arm64 one instruction at a time.

// Registers that avo's never map to.
const (
	addressRegister, wordRegister, tableRegister = "R19", "R20", "R21"
	spareVector                                  = 31
)

// unnamed holds the encodings, for two doubles, of the instructions that Go's assembler has no name for.
var unnamed = map[string]struct {
	name string
	bits uint32
}{
	"VADDPD": {"FADD", 0x4e60d400}, "VSUBPD": {"FSUB", 0x4ee0d400}, "VMULPD": {"FMUL", 0x6e60dc00},
	"VDIVPD": {"FDIV", 0x6e60fc00}, "VMAXPD": {"FMAX", 0x4e60f400}, "VMINPD": {"FMIN", 0x4ee0f400},
}

// named holds the forms of the other vector instructions with two sources and a result.
var named = map[string]string{
	"VFMADD231PD": "VFMLA V%d.D2, V%d.D2, V%d.D2", "VPADDQ": "VADD V%d.D2, V%d.D2, V%d.D2", "VADDSD": "FADDD F%d, F%d, F%d",
	"VANDPD": "VAND V%d.B16, V%d.B16, V%d.B16", "VORPD": "VORR V%d.B16, V%d.B16, V%d.B16", "VXORPD": "VEOR V%d.B16, V%d.B16, V%d.B16",
	"VUNPCKHPD": "VZIP2 V%d.D2, V%d.D2, V%d.D2",
}

// translator writes arm64 assembly.
type translator struct {
	strings.Builder
	// indexed is what addressRegister holds.
	indexed string
	// places is where each constant is in their table, by its symbol.
	places map[string]int
}

func toNEON(file *ir.File, used constants) []byte {
	t := translator{places: map[string]int{}}
	t.WriteString(generated + "#include \"textflag.h\"\n#include \"go_asm.h\"\n")
	for i, bits := range slices.Sorted(maps.Keys(used)) {
		t.places[used[bits].Symbol.Name] = 16 * i
		fmt.Fprintf(&t, "\nDATA constants<>+%d(SB)/8, $%#[3]x\nDATA constants<>+%[2]d(SB)/8, $%#[3]x", 16*i, 16*i+8, bits)
	}
	fmt.Fprintf(&t, "\nGLOBL constants<>(SB), RODATA|NOPTR, $%d\n", 16*len(used))
	for _, function := range file.Functions() {
		fmt.Fprintf(&t, "\nTEXT ·%s(SB), NOSPLIT, $0-%d\n", function.Name, function.ArgumentBytes())
		t.line("MOVD $constants<>(SB), %s", tableRegister)
		for _, node := range function.Nodes {
			switch node := node.(type) {
			case ir.Label:
				t.indexed = ""
				fmt.Fprintf(&t, "\n%s:\n", node)
			case *ir.Instruction:
				if !t.vectorInstruction(node.Opcode, node.Operands) {
					t.wordInstruction(node.Opcode, node.Operands)
					t.indexed = ""
				}
			}
		}
	}
	return []byte(t.String())
}

func (t *translator) line(format string, arguments ...any) {
	fmt.Fprintf(t, "\t"+format+"\n", arguments...)
}

func number(register operand.Op) int {
	return int(reg.ToPhysical(register.(reg.Register)).PhysicalIndex())
}

// address has no index, which arm64 cannot take together with an offset.
func (t *translator) address(of operand.Op) string {
	m := of.(operand.Mem)
	if m.Symbol.Static {
		return fmt.Sprintf("%d(%s)", t.places[m.Symbol.Name], tableRegister)
	}
	if m.Base.Kind() == reg.KindPseudo {
		return m.Asm()
	}
	base := fmt.Sprint("R", number(m.Base))
	if m.Index != nil {
		if sum := fmt.Sprintf("R%d<<3, %s", number(m.Index), base); sum != t.indexed {
			t.line("ADD %s, %s", sum, addressRegister)
			t.indexed = sum
		}
		base = addressRegister
	}
	if m.Symbol.Name != "" {
		return fmt.Sprintf("(%s+%d)(%s)", m.Symbol.Name, m.Disp, base)
	}
	return fmt.Sprintf("%d(%s)", m.Disp, base)
}

// vector returns the register of a source, which it loads if it is in memory.
func (t *translator) vector(source operand.Op) int {
	if operand.IsMem(source) {
		t.move(source, spareVector)
		return spareVector
	}
	if number(source) == spareVector {
		panic("a kernel needs too many vector registers")
	}
	return number(source)
}

func (t *translator) move(source operand.Op, to int) {
	if operand.IsMem(source) {
		t.line("FMOVQ %s, F%d", t.address(source), to)
	} else {
		t.line("VMOV V%d.B16, V%d.B16", t.vector(source), to)
	}
}

func (t *translator) vectorInstruction(opcode string, o []operand.Op) (is bool) {
	switch raw, isUnnamed := unnamed[opcode]; {
	case isUnnamed:
		b, a, result := t.vector(o[0]), t.vector(o[1]), t.vector(o[2])
		t.line("WORD $%#08x // %s V%d.D2, V%d.D2, V%d.D2", raw.bits|uint32(b<<16|a<<5|result), raw.name, b, a, result)
	case named[opcode] != "":
		t.line(named[opcode], t.vector(o[0]), t.vector(o[1]), t.vector(o[2]))
	case opcode == "VFMADD213PD":
		t.move(o[0], spareVector)
		t.line(named["VFMADD231PD"], t.vector(o[1]), t.vector(o[2]), spareVector)
		t.line("VMOV V%d.B16, V%d.B16", spareVector, t.vector(o[2]))
	case opcode == "VMOVUPD" && operand.IsMem(o[1]):
		t.line("FMOVQ F%d, %s", t.vector(o[0]), t.address(o[1]))
	case opcode == "VMOVUPD":
		t.move(o[0], t.vector(o[1]))
	case opcode == "VMOVSD":
		t.line("FMOVD F%d, %s", t.vector(o[0]), t.address(o[1]))
	case opcode == "VMOVDDUP":
		t.line("FMOVD %s, F%d", t.address(o[0]), t.vector(o[1]))
		t.line("VDUP V%d.D[0], V%[1]d.D2", t.vector(o[1]))
	case opcode == "VPSLLQ":
		t.line("VSHL %s, V%d.D2, V%d.D2", o[0].Asm(), t.vector(o[1]), t.vector(o[2]))
	case opcode == "VPSRLQ":
		t.line("VUSHR %s, V%d.D2, V%d.D2", o[0].Asm(), t.vector(o[1]), t.vector(o[2]))
	case opcode == "PREFETCHT1":
		t.line("PRFM %s, PLDL2KEEP", t.address(o[0]))
	default:
		return opcode == "VZEROUPPER"
	}
	return true
}

// word returns an integer source, which it loads if it is in memory.
func (t *translator) word(source operand.Op) string {
	switch source.(type) {
	case operand.Mem:
		t.line("MOVD %s, %s", t.address(source), wordRegister)
		return wordRegister
	case reg.Register:
		return fmt.Sprint("R", number(source))
	}
	return source.Asm()
}

// wordInstruction relies on no kernel testing the flags of anything but a comparison or a subtraction.
func (t *translator) wordInstruction(opcode string, o []operand.Op) {
	switch opcode {
	case "MOVQ":
		if operand.IsMem(o[0]) {
			t.line("MOVD %s, %s", t.address(o[0]), t.word(o[1]))
		} else {
			t.line("MOVD %s, %s", t.word(o[0]), t.word(o[1]))
		}
	case "XORQ", "ADDQ", "SUBQ", "SHLQ":
		t.line("%s %s, %s", map[string]string{"XORQ": "EOR", "ADDQ": "ADD", "SUBQ": "SUBS", "SHLQ": "LSL"}[opcode], t.word(o[0]), t.word(o[1]))
	case "LEAQ":
		t.line("MOVD $%s, %s", t.address(o[0]), t.word(o[1]))
	case "CMPQ":
		t.line("CMP %s, %s", t.word(o[1]), t.word(o[0]))
	case "CMOVQCS":
		t.line("CSEL LO, %s, %s, %[2]s", t.word(o[0]), t.word(o[1]))
	case "CMOVQCC":
		t.line("CSEL HS, %s, %s, %[2]s", t.word(o[0]), t.word(o[1]))
	case "JB":
		t.line("BLO %s", o[0].Asm())
	case "JAE":
		t.line("BHS %s", o[0].Asm())
	case "RET":
		t.line("RET")
	default:
		panic("no translation of " + opcode)
	}
}
