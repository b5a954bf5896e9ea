// Command gen writes the AVX-512 and AVX2 kernels of package media from one description.
// It is a module of its own so that the service does not depend on avo.
package main

import (
	"flag"
	"os"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/reg"
)

// instructionSet is what differs between the sets of kernels.
type instructionSet struct {
	suffix string
	lanes  int
	// together is how many of a step's vectors go through a formula side by side, as far as the registers allow.
	together int
	vector   func() reg.VecVirtual
}

// asm collects the instructions.
var asm = build.NewContext()

func main() {
	commandLine := flag.NewFlagSet("gen", flag.ExitOnError)
	flags := build.NewFlags(commandLine)
	_ = commandLine.Parse(os.Args[1:]) // exits on an error
	asm.ConstraintExpr("!purego")
	shared := constants{}
	for _, set := range []instructionSet{{"AVX512", 8, 4, asm.ZMM}, {"AVX2", 4, 2, asm.YMM}} {
		for _, kernel := range kernels {
			function(kernel.name+set.suffix, "func(p *struct{})", func() {
				kernel.emit(&emitter{instructionSet: set, constants: shared, pass: asm.Load(asm.Param("p"), asm.GP64())})
			})
		}
		function("exp"+set.suffix, "func(values []float64)", func() { exp(&emitter{instructionSet: set, constants: shared}) })
	}
	shared.write()
	// Main reports the errors.
	file, _ := asm.Result()
	file.Includes = append(file.Includes, "go_asm.h")
	os.Exit(build.Main(flags.Config(), asm))
}

func function(name, signature string, body func()) {
	asm.Function(name)
	asm.Attributes(attr.NOSPLIT)
	asm.SignatureExpr(signature)
	body()
	asm.VZEROUPPER()
	asm.RET()
}
