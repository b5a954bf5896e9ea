package posterior

import (
	"math"
	"math/rand/v2"
	"testing"

	"reachmix/internal/num/numtest"

	"gonum.org/v1/gonum/stat"
)

// A jump must leave any density of the coordinate as it is: here a standard normal, under each kind of link.
func TestMirrorKeepsTheDensity(t *testing.T) {
	const starts = 50000
	for _, l := range []link{
		{kind: exponential, low: 0.1, high: math.Inf(1)}, {kind: probit, low: 0.1, high: 10}, {kind: softClamp, low: 0.1, high: 10, unit: 0.5},
	} {
		jump, rng := (&scalar{link: l}).mirror(1.5), rand.New(rand.NewPCG(3, 4))
		moves := make([]float64, starts)
		for i := range moves {
			from := rng.NormFloat64()
			x := []float64{from}
			if logRatio := jump(x, rng); rng.Float64() < math.Exp(logRatio+(from*from-x[0]*x[0])/2) {
				moves[i] = x[0] - from
			}
		}
		if mean, sd := stat.MeanStdDev(moves, nil); sd < 0.3 || !numtest.Near(mean, 0, 4*sd/math.Sqrt(starts)) {
			t.Errorf("%+v: moves have a mean of %.3f and an sd of %.3f", l, mean, sd)
		}
	}
}
