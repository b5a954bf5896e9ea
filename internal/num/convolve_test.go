package num

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func randomList(random *rand.Rand, n int) []float64 {
	list := make([]float64, n)
	for i := range list {
		list[i] = random.Float64()
	}
	return list
}

func TestConvolutionsEqualThePlainLoop(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var convolver Convolver
	for range 500 {
		a, b := randomList(random, 1+random.IntN(150)), randomList(random, 1+random.IntN(1+random.IntN(150)))
		want := randomList(random, len(a)+len(b)+40) // the spare end must stay as it is
		direct, transformed := slices.Clone(want), slices.Clone(want)
		addConvolution(want, a, b)
		convolver.Add(direct, a, b)
		AddConvolutionByFFT(transformed, a, b, func(float64) bool { return true })
		if !floats.EqualApprox(direct, want, 1e-13) || !floats.EqualApprox(transformed, want, 1e-12) {
			t.Fatalf("lengths %d and %d: got\n%v and\n%v, want\n%v", len(a), len(b), direct, transformed, want)
		}
	}
}

func TestConvolverAllocatesOnlyOnce(t *testing.T) {
	var convolver Convolver
	a, b, dst := make([]float64, 100), make([]float64, 10), make([]float64, 109)
	if allocations := testing.AllocsPerRun(10, func() { convolver.Add(dst, a, b) }); allocations > 0 {
		t.Errorf("%v allocations a call", allocations)
	}
}
