package wire

import (
	"math"
	"math/rand/v2"
	"testing"

	"reachmix/internal/num"

	"github.com/go-json-experiment/json/jsontext"
)

func checkFloatText(t testing.TB, x float64) {
	var ours, library [40]byte
	want := []byte("null")
	if num.Finite(x) {
		want = jsontext.AppendFloat(library[:0], x, 64)
	}
	if got := AppendFloat(ours[:0], x); string(got) != string(want) {
		t.Fatalf("%x is written %s, want %s", x, string(got), string(want))
	}
}

func TestFloatsAreWrittenAsTheLibraryWritesThem(t *testing.T) {
	around := func(x float64) {
		for _, y := range []float64{x, -x, math.Nextafter(x, 0), math.Nextafter(x, math.Inf(1))} {
			checkFloatText(t, y)
		}
	}
	around(math.NaN())
	for power := -1075; power <= 1024; power++ {
		around(math.Ldexp(1, power))
		around(math.Pow10(power))
		around(math.Float64frombits(uint64(power + 1075)))
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		checkFloatText(t, math.Float64frombits(random.Uint64()))
		checkFloatText(t, random.Float64()*math.Pow10(random.IntN(40)-15))
		checkFloatText(t, float64(random.IntN(100_000))/math.Pow10(random.IntN(12)))
		checkFloatText(t, math.Ldexp(float64(random.Uint64()>>random.IntN(64)), random.IntN(60)-40))
	}
}

func FuzzAppendFloat(f *testing.F) {
	f.Add(0.1)
	f.Fuzz(func(t *testing.T, x float64) { checkFloatText(t, x) })
}

func BenchmarkAppendFloat(b *testing.B) {
	values := make([]float64, 1<<14)
	for i := range values {
		values[i] = math.Exp(-20 * rand.Float64())
	}
	for name, write := range map[string]func([]byte, float64) []byte{
		"ours":    AppendFloat,
		"library": func(text []byte, x float64) []byte { return jsontext.AppendFloat(text, x, 64) },
	} {
		b.Run(name, func(b *testing.B) {
			text := make([]byte, 0, 40)
			for i := 0; b.Loop(); i++ {
				write(text, values[i%len(values)])
			}
		})
	}
}
