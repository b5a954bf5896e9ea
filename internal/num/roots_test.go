package num

import (
	"math"
	"testing"

	"reachmix/internal/num/numtest"
)

func TestRoot(t *testing.T) {
	for name, c := range map[string]struct {
		f            func(float64) float64
		lo, hi, want float64
		calls        int
	}{
		"smooth":   {math.Cos, 0, 3, math.Pi / 2, 10},
		"steep":    {func(x float64) float64 { return math.Exp(x) - 2 }, -700, 800, math.Ln2, 25},
		"flat":     {func(x float64) float64 { return math.Pow(x-1, 9) }, 0, 5, 1, 60},
		"a step":   {func(x float64) float64 { return math.Copysign(1, x-0.3) }, 0, 1, 0.3, 60},
		"infinite": {math.Log, 0, 7, 1, 15},
		"at end":   {math.Sin, 0, 1, 0, 2},
	} {
		calls := 0
		got, ok := Root(func(x float64) float64 { calls++; return c.f(x) }, c.lo, c.hi, 1e-12)
		if !ok || !numtest.Near(got, c.want, 1e-12) || calls > c.calls {
			t.Errorf("%s: got %v (%v) in %d calls, want %v in %d", name, got, ok, calls, c.want, c.calls)
		}
	}
	if got, ok := Root(math.Exp, 1, 2, 0); ok || got != 1 {
		t.Errorf("without a sign change: got %v (%v), want the nearer end and false", got, ok)
	}
}

func TestMinimize(t *testing.T) {
	for name, c := range map[string]struct {
		f            func(float64) float64
		lo, hi, want float64
		calls        int
	}{
		"smooth": {math.Cos, 0, 5, math.Pi, 15},
		"skewed": {func(x float64) float64 { return x - 3*math.Log(x) }, 0, 100, 3, 25},
		"a kink": {func(x float64) float64 { return math.Abs(x - 0.7) }, -4, 1, 0.7, 45},
		"at end": {math.Exp, 1, 2, 1, 45},
	} {
		calls := 0
		got, value := Minimize(func(x float64) float64 { calls++; return c.f(x) }, c.lo, c.hi, 1e-8)
		if !numtest.Near(got, c.want, 2e-7) || value != c.f(got) || calls > c.calls {
			t.Errorf("%s: got %v in %d calls, want %v in %d", name, got, calls, c.want, c.calls)
		}
	}
}

func TestPanelsIntegrate(t *testing.T) {
	var polynomial, normal float64
	for x, weight := range Panels(0, 1, 1) {
		polynomial += weight * 24 * math.Pow(x, 23)
	}
	for x, weight := range Panels(-9, 9, 6) {
		normal += weight * NormalPDF(x)
	}
	if !numtest.Near(polynomial, 1, 1e-14) || !numtest.Near(normal, 1, 1e-13) {
		t.Errorf("a polynomial of degree 23 integrates to %v and the normal density to %v, want 1", polynomial, normal)
	}
}

func TestIntegrateExpGivesANormalsMass(t *testing.T) {
	got := IntegrateExp(func(x float64) float64 { return -x*x/2 - math.Log(2*math.Pi)/2 }, -1, 1)
	if want := math.Erf(1 / math.Sqrt2); !numtest.Near(got, want, 1e-14) {
		t.Errorf("got %v, want %v", got, want)
	}
}
