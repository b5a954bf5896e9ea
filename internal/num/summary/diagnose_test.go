package summary

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"reachmix/internal/num/numtest"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat"
)

func autoregressive(rng *rand.Rand, chains, draws int, rho float64) []float64 {
	values := make([]float64, chains*draws)
	for i := range values {
		values[i] = rng.NormFloat64()
		if i%draws > 0 {
			values[i] = rho*values[i-1] + math.Sqrt(1-rho*rho)*values[i]
		}
	}
	return values
}

// plainRankFigures follows the published definitions with no shortcut.
func plainRankFigures(values []float64, draws int) (rHat, ess float64) {
	n := draws / 2
	var kept []float64
	for chain := range slices.Chunk(values, draws) {
		kept = append(append(kept, chain[:n]...), chain[draws-n:]...)
	}
	scores := make([]float64, len(kept))
	for i, x := range kept {
		rank := 0.5
		for _, y := range kept {
			if y < x {
				rank++
			} else if y == x {
				rank += 0.5
			}
		}
		scores[i] = mathext.NormalQuantile((rank - 3.0/8) / (float64(len(kept)) + 0.25))
	}
	covariance := make([]float64, n)
	var means []float64
	for half := range slices.Chunk(scores, n) {
		mean := stat.Mean(half, nil)
		means = append(means, mean)
		for lag := range n {
			for i := lag; i < n; i++ {
				covariance[lag] += (half[i] - mean) * (half[i-lag] - mean) / float64(len(kept))
			}
		}
	}
	within, total := covariance[0]*float64(n)/float64(n-1), covariance[0]+stat.Variance(means, nil)
	rho := []float64{1}
	for _, c := range covariance[1:] {
		rho = append(rho, 1-(within-c)/total)
	}
	var pairs []float64
	for j := 0; rho[2*j]+rho[2*j+1] > 0 && 2*j+1 < n-3; j++ {
		pairs = append(pairs, rho[2*j]+rho[2*j+1])
	}
	tau := -1.0
	for j := range pairs {
		tau += 2 * slices.Min(pairs[:j+1])
	}
	if last := 2 * len(pairs); rho[last] >= 0 || rho[last]+rho[last+1] >= 0 {
		tau += rho[last]
	}
	size := float64(len(kept))
	return math.Sqrt(total / within), size / max(tau, 1/math.Log10(size))
}

func TestDiagnoseMatchesTheDefinitions(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	shapes := map[string]func(i int, x float64) float64{
		"normal":     func(_ int, x float64) float64 { return x },
		"ties":       func(_ int, x float64) float64 { return math.Round(2 * x) },
		"heavy tail": func(_ int, x float64) float64 { return math.Exp(30 * x) },
		"drift":      func(i int, x float64) float64 { return x + float64(i)/100 },
		"outlier":    func(i int, x float64) float64 { return (1e9 + x) * math.Copysign(1, float64(i-1)) },
	}
	for name, shape := range shapes {
		for _, size := range [][2]int{{1, 5}, {2, 4}, {3, 101}, {2, 1200}} {
			d := NewDiagnoser(size[0], size[1])
			for _, rho := range []float64{-0.6, 0.3, 0.9} {
				values := autoregressive(rng, size[0], size[1], rho)
				for i, x := range values {
					values[i] = shape(i, x)
				}
				got := d.Diagnose(values)
				rHat, ess := plainRankFigures(values, size[1])
				// Halves that hold one value only, as five tied draws can leave, define neither figure.
				if undefined := math.IsNaN(rHat); undefined && !(math.IsNaN(got.RankRHat) && math.IsNaN(got.ESS)) ||
					!undefined && !(numtest.Near(got.RankRHat/rHat, 1, 1e-9) && numtest.Near(got.ESS/ess, 1, 1e-9)) {
					t.Errorf("%s %v rho %v: R-hat %v, ESS %v; want %v, %v", name, size, rho, got.RankRHat, got.ESS, rHat, ess)
				}
				if !slices.Equal(got.Sorted, slices.Sorted(slices.Values(values))) {
					t.Errorf("%s %v rho %v: not sorted", name, size, rho)
				}
			}
		}
	}
}

func TestESSOfAnAutoregression(t *testing.T) {
	const rho = 0.5
	got := NewDiagnoser(4, 10000).Diagnose(autoregressive(rand.New(rand.NewPCG(3, 4)), 4, 10000, rho))
	if want := 40000 * (1 - rho) / (1 + rho); !numtest.Near(got.ESS/want, 1, 0.08) {
		t.Errorf("ESS %v, want about %v", got.ESS, want)
	}
}

func TestFiguresByHand(t *testing.T) {
	got := NewDiagnoser(2, 4).Diagnose([]float64{4, 2, 3, 1, 3, 4, 5, 6})
	// Within 5/3 and between 2 give 1.5·(1.25 + 2)·0.6 − 3/8.
	for name, pair := range map[string][2]float64{
		"r_hat": {got.RHat, 2.55}, "mean": {got.Mean, 3.5}, "sd": {got.SD, math.Sqrt(18.0 / 7)},
		"median": {got.Quantile(0.5), 3.5}, "5%": {got.Quantile(0.05), 1.35}, "top": {got.Quantile(1), 6},
	} {
		if !(math.Abs(pair[0]-pair[1]) < 1e-12) {
			t.Errorf("%s is %v, want %v", name, pair[0], pair[1])
		}
	}
}

func TestUndefinedFigures(t *testing.T) {
	if got := NewDiagnoser(1, 4).Diagnose([]float64{0.1, 0.1, 0.1, 0.1}); got.Mean != 0.1 || got.SD != 0 || !math.IsNaN(got.ESS) {
		t.Errorf("a constant gives %+v", got)
	}
	if got := NewDiagnoser(1, 4).Diagnose([]float64{1, 2, math.Inf(1), 3}); !math.IsNaN(got.Mean) || !math.IsNaN(got.Quantile(0.5)) {
		t.Errorf("an infinite draw gives %+v", got)
	}
	if got := NewDiagnoser(2, 3).Diagnose([]float64{1, 2, 3, 4, 5, 6}); !math.IsNaN(got.ESS) || !math.IsNaN(got.RHat) {
		t.Errorf("short chains give %+v", got)
	}
	if got := NewDiagnoser(1, 4).Diagnose([]float64{1, 3, 2, 4}); math.IsNaN(got.ESS) || !math.IsNaN(got.RHat) {
		t.Errorf("one chain gives %+v", got)
	}
}

func TestDiagnoseAllocatesNothing(t *testing.T) {
	d, values := NewDiagnoser(4, 500), autoregressive(rand.New(rand.NewPCG(5, 6)), 4, 500, 0.5)
	if allocations := testing.AllocsPerRun(5, func() { d.Diagnose(values) }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkDiagnose(b *testing.B) {
	const columns = 64
	d, values := NewDiagnoser(4, 500), autoregressive(rand.New(rand.NewPCG(5, 6)), 4*columns, 500, 0.5)
	for i := 0; b.Loop(); i++ {
		d.Diagnose(values[i%columns*2000:][:2000])
	}
}
