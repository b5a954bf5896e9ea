package dist

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/integrate/quad"

	"github.com/go-json-experiment/json"
	"gonum.org/v1/gonum/stat/distuv"

	"reachmix/internal/fault"
	"reachmix/internal/num/numtest"
)

var ordinary = []Distribution{
	Normal(-1, 2), LogNormal(0.2, 0.9), ShiftedLogNormal(0.7, 0.4, -1), HalfNormal(5), TruncatedNormal(0.8, 0.8, 0.1, 10),
	TruncatedNormal(-30, 1, 0, 2), TruncatedNormal(9, 1, -1, 1), Gamma(0.7, 3), Gamma(1, 2), Gamma(5.2, 2), Gamma(3e5, 1e5),
	Beta(1, 99), Beta(2.5, 1.5), Beta(2e5, 7e5), Beta(3, 1e9), Uniform(-1, 3),
}

func TestDensityMatchesGonum(t *testing.T) {
	for d, reference := range map[Distribution]distuv.LogProber{
		Normal(-1, 2): distuv.Normal{Mu: -1, Sigma: 2}, LogNormal(0.2, 0.9): distuv.LogNormal{Mu: 0.2, Sigma: 0.9},
		Gamma(0.7, 3): distuv.Gamma{Alpha: 0.7, Beta: 3}, Gamma(150, 200): distuv.Gamma{Alpha: 150, Beta: 200},
		Beta(2.5, 1.5): distuv.Beta{Alpha: 2.5, Beta: 1.5}, Uniform(-1, 3): distuv.Uniform{Min: -1, Max: 3},
	} {
		for _, x := range []float64{0.01, 0.6, 0.99} {
			if got, want := d.LogDensity(x), reference.LogProb(x); !numtest.Near(got, want, 1e-10) {
				t.Errorf("%v at %g: %v, want %v", d, x, got, want)
			}
		}
	}
}

func TestDensityCDFQuantileAndSlopeAgree(t *testing.T) {
	for _, d := range ordinary {
		density := func(x float64) float64 { return math.Exp(d.LogDensity(x)) }
		for _, p := range []float64{0.05, 0.3, 0.6, 0.89} {
			x, next := d.Quantile(p), d.Quantile(p+0.1)
			if got := d.CDF(x); !(math.Abs(got-p) < 1e-6) {
				t.Errorf("%v: CDF(Quantile(%g)) = %v", d, p, got)
			}
			if got := quad.Fixed(density, x, next, 48, nil, 0); !(math.Abs(got-0.1) < 1e-5) {
				t.Errorf("%v: the tenth after quantile %g has mass %v", d, p, got)
			}
			step := (next - x) * 1e-4
			_, slope := d.LogDensitySlope(x)
			if want := (d.LogDensity(x+step) - d.LogDensity(x-step)) / (2 * step); !(math.Abs(slope-want)*(next-x) < 1e-5) {
				t.Errorf("%v: slope at %g is %v, want %v", d, x, slope, want)
			}
		}
		if low, high := d.Support(); !math.IsInf(d.LogDensity(low-1), -1) || high < math.Inf(1) && !math.IsInf(d.LogDensity(high+1), -1) {
			t.Errorf("%v has density outside its support", d)
		}
	}
}

func TestDrawsFollowTheDistribution(t *testing.T) {
	const n = 4000
	random := rand.New(rand.NewPCG(2, 3))
	for _, d := range ordinary {
		mean, sd := d.Moments()
		draws := make([]float64, n)
		var first, second, distance float64
		for i := range draws {
			draws[i] = d.Draw(random)
			z := (draws[i] - mean) / sd
			first, second = first+z/n, second+z*z/n
		}
		slices.Sort(draws)
		for i, x := range draws {
			distance = max(distance, math.Abs(d.CDF(x)-float64(i)/n))
		}
		if !(distance < 2/math.Sqrt(n) && math.Abs(first) < 0.06 && math.Abs(second-1) < 0.3) {
			t.Errorf("%v: Kolmogorov distance %.3f, standardised moments %.3f and %.3f", d, distance, first, second)
		}
	}
}

func TestGammaQuantileAtEveryShape(t *testing.T) {
	for k := 0.03; k < 1e14; k *= 1.7 {
		for _, p := range []float64{1e-8, 0.001, 0.05, 0.5, 0.95, 0.999, 1 - 1e-8} {
			if got := Gamma(k, 1).CDF(Gamma(k, 1).Quantile(p)); !(math.Abs(got-p) < 1e-6*min(p, 1-p)) {
				t.Errorf("shape %g: CDF(Quantile(%g)) = %v", k, p, got)
			}
		}
	}
}

func TestExtremeParametersAreRefusedOrAnswered(t *testing.T) {
	sizes := []float64{5e-324, 1e-300, 1e-9, 1, 1e9, 0x1p63, 1e300, math.MaxFloat64}
	for _, a := range sizes {
		for _, b := range sizes {
			for _, d := range []Distribution{
				Normal(a, b), LogNormal(-a, b), HalfNormal(a), Gamma(a, b), Beta(a, b), Uniform(-a, b),
				TruncatedNormal(-a, b, 0, 1), TruncatedNormal(a, 1, -b, b),
			} {
				if d.Check("") != nil {
					continue
				}
				low, high := d.Support()
				for _, p := range []float64{1e-16, 0.05, 0.5, 1 - 1e-16} {
					x := d.Quantile(p)
					if share := d.CDF(x); !(x >= low && x <= high && share >= 0 && share <= 1) {
						t.Errorf("%v: quantile %g is %v, with CDF %v", d, p, x, share)
					}
				}
			}
		}
	}
}

func TestJSONRoundTrip(t *testing.T) {
	for _, d := range append(ordinary, Deterministic(0)) {
		text, err := json.Marshal(d)
		var read Distribution
		if err := errors.Join(err, json.Unmarshal(text, &read), read.Check("")); err != nil || read != d {
			t.Errorf("%s comes back as %v (%v)", text, read, err)
		}
	}
	if text, _ := json.Marshal(Normal(0, 5)); string(text) != `{"family":"normal","loc":0,"scale":5}` {
		t.Errorf("got %s", text)
	}
}

func TestCheckPointsAtTheFault(t *testing.T) {
	for text, want := range map[string]string{
		`{"family":"weibull"}`:                           "/p/family",
		`{"family":"normal","scale":1}`:                  "/p/loc",
		`{"family":"gamma","concentration":2,"rate":0}`:  "/p/rate",
		`{"family":"uniform","low":1,"high":1}`:          "/p/high",
		`{"family":"uniform","low":-1e308,"high":1e308}`: "/p",
	} {
		var d Distribution
		if err := json.Unmarshal([]byte(text), &d); err != nil {
			t.Fatal(err)
		}
		if refusal, ok := errors.AsType[*fault.Error](d.Check("/p")); !ok || refusal.Fields[0].Pointer != want {
			t.Errorf("%s: got %+v, want a refusal at %s", text, refusal, want)
		}
	}
}

func TestByNameReadsBothForms(t *testing.T) {
	const one = `{"family":"half_normal","scale":2}`
	for text, want := range map[string][2]Distribution{
		one:                      {HalfNormal(2), HalfNormal(2)},
		`{"TV":` + one + `}`:     {HalfNormal(2), Deterministic(7)},
		`{"family":` + one + `}`: {Deterministic(7), HalfNormal(2)},
		`{}`:                     {Deterministic(7), Deterministic(7)},
	} {
		var priors ByName[Distribution]
		err := json.Unmarshal([]byte(text), &priors)
		written, _ := json.Marshal(priors)
		got := [2]Distribution{priors.Or("TV", Deterministic(7)), priors.Or("family", Deterministic(7))}
		if err != nil || got != want || string(written) != text {
			t.Errorf("%s: got %v, written as %s (%v)", text, got, written, err)
		}
	}
	var decays ByName[string]
	if err := json.Unmarshal([]byte(`{"family":"binomial"}`), &decays); err != nil || decays.Or("TV", "") != "" {
		t.Errorf("a channel called family was read as %+v (%v)", decays, err)
	}
}

// As its concentrations vanish, a beta becomes a coin that gives 1 with chance a/(a + b).
func TestASubnormalBetaIsACoin(t *testing.T) {
	const tiny = math.SmallestNonzeroFloat64
	for _, c := range []struct{ a, b, want float64 }{{tiny, tiny, 0.5}, {3 * tiny, tiny, 0.25}, {tiny, 1, 1}, {2, tiny, 0}} {
		for _, x := range []float64{1e-300, 0.3, 0.999} {
			if got := Beta(c.a, c.b).CDF(x); !numtest.Near(got, c.want, 1e-15) {
				t.Errorf("Beta(%g, %g) has CDF %v at %g, want %g", c.a, c.b, got, x, c.want)
			}
		}
	}
}
