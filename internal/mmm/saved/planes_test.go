package saved

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/klauspost/compress/zstd"

	"reachmix/internal/budget"
	"reachmix/internal/wire"
)

func comesBack(t *testing.T, tensor wire.Tensor) {
	t.Helper()
	want := slices.Clone(tensor.Values)
	var packed bytes.Buffer
	packer, _ := zstd.NewWriter(&packed, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(windowBytes))
	if err := errors.Join(writePlanes(t.Context(), budget.Unlimited(), packer, tensor), packer.Close()); err != nil {
		t.Fatal(err)
	}
	source, _ := newChunks(packed.Bytes())
	defer source.Close()
	got := wire.NewTensor(tensor.Shape...)
	if err := readPlanes(t.Context(), budget.Unlimited(), source, got); err != nil {
		t.Fatal(err)
	}
	for i, value := range got.Values {
		if value != want[i] && !(math.IsNaN(value) && math.IsNaN(want[i])) {
			t.Fatalf("%v came back as %v", want[i], value)
		}
	}
}

func FuzzPlanes(f *testing.F) {
	awkward := []float64{0, 1, -0.75, 0.1, 1 << 61, -(1 << 62), math.MaxFloat64, 5e-324, 1.5e-323, 3e-308, math.Inf(-1), math.NaN()}
	for _, a := range awkward {
		for _, b := range awkward {
			f.Add(a, b, -a)
		}
	}
	f.Fuzz(func(t *testing.T, a, b, c float64) {
		comesBack(t, wire.Tensor{Shape: []int{1, 3, 2}, Values: []float64{a, c, b, c, a, b}})
	})
}

func TestPlanesLongerThanAChunkComeBack(t *testing.T) {
	tensor, random := wire.NewTensor(2, valuesPerChunk, 3), rand.New(rand.NewPCG(1, 2))
	for i := range tensor.Values {
		tensor.Values[i] = math.Ldexp(math.Round(3000*random.NormFloat64()), -7*(i%3))
	}
	comesBack(t, tensor)
}
