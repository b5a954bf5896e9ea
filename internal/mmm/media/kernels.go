package media

import (
	"fmt"
	"strings"
	"sync/atomic"
	"unsafe"
)

//go:generate go run -C gen .

// tap is one term of a kernel's weighted sum: weight·from[cell].
type tap struct {
	from   []float64
	weight float64
}

// The assembly steps through taps by this size.
var _ [3*unsafe.Sizeof(0) + 8]byte = [unsafe.Sizeof(tap{})]byte{}

// pass is the arguments and results of a kernel. The assembly reads it through go_asm.h and checks no bounds, so
// whoever sets a slice cuts it to the length that the kernel walks. The Go twins say what each kernel does.
type pass struct {
	cells int // a multiple of block
	taps  []tap

	in, out, weight   []float64
	hill, stock, logs []float64
	ec, logEC, slope  float64

	// convolveTwice sums the taps under these weights as well.
	secondWeights, secondOut []float64

	geos, periods        int
	ringPeriod, ringSize int
	factors              []float64 // rings end to end
	sums, squares        []float64 // rings that are added to

	recursion recursion

	// combine weighs the cells from weightFrom on, and skips a ring that is wanted for 0 geos.
	weightFrom, wantSums, wantSquares int

	// A backward kernel's sums, towards the gradients by α, by the logit of the Hill curve and by its slope.
	dRate, dLogit, dSlope float64
}

// kernelSet is every kernel, for one instruction set.
type kernelSet struct {
	name string
	// slowness is the time of a pass relative to AVX-512.
	slowness float64

	convolve, convolveTwice, saturate, odds, combine                    func(*pass)
	geoSums, periodSums, spread                                         func(*pass)
	forwardLinear, forwardHyperbolic, forwardPower                      func(*pass)
	backwardLinear, backwardHyperbolic, backwardPower, backwardSaturate func(*pass)
	forwardRecursive, backwardRecursive                                 func(*pass)

	// exp takes one or more whole lines.
	exp func(values []float64)
}

var (
	supported = append(vectorKernels(), &goKernels)
	inForce   = func() *atomic.Pointer[kernelSet] {
		var set atomic.Pointer[kernelSet]
		set.Store(supported[0])
		return &set
	}()
)

// KernelSets names the kernel sets that this processor runs, fastest first: avx512, avx2, neon, go. Their results differ
// in the last digits.
func KernelSets() []string {
	names := make([]string, len(supported))
	for i, set := range supported {
		names[i] = set.name
	}
	return names
}

// Kernels names the set that new workspaces use.
func Kernels() string { return inForce.Load().name }

// UseKernels makes new workspaces use the named set; the empty name is the fastest. It is for start-up and tests.
func UseKernels(name string) error {
	for _, set := range supported {
		if name == "" || name == set.name {
			inForce.Store(set)
			return nil
		}
	}
	return fmt.Errorf("this processor has no kernel set %q: choose from %s", name, strings.Join(KernelSets(), ", "))
}

// Exp replaces each value with its exponential, to about 2 ulp. A result below 1e-307 may come out as 0.
func Exp(values []float64) {
	whole := len(values) / line * line
	if whole > 0 {
		inForce.Load().exp(values[:whole])
	}
	expGo(values[whole:])
}
