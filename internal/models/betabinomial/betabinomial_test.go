package betabinomial

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/combin"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/num/numtest"
)

func TestProbabilitiesEqualTheClosedForm(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		shape, n := concentrated(random.Float64(), math.Exp(10*random.Float64()-5)), random.IntN(60)
		alpha, beta := float64(shape.Alpha), float64(shape.Beta)
		probabilities := shape.Probabilities(n)
		for x, got := range probabilities {
			ways := combin.LogGeneralizedBinomial(float64(n), float64(x))
			if want := math.Exp(ways + mathext.Lbeta(alpha+float64(x), beta+float64(n-x)) - mathext.Lbeta(alpha, beta)); !(math.Abs(got/want-1) < 1e-10) {
				t.Fatalf("%+v: %d of %d has %v, want %v", shape, x, n, got, want)
			}
		}
		if n > 0 && (!numtest.Near(shape.SeesAll(n)/probabilities[n], 1, 1e-10) || !numtest.Near(shape.reach(n), floats.Sum(probabilities[1:]), 1e-13)) {
			t.Fatalf("%+v: the ends of %d insertions are %v and %v", shape, n, shape.reach(n), shape.SeesAll(n))
		}
	}
}

func TestFitReachRecoversTheShape(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		want, n := concentrated(0.001+0.3*random.Float64(), math.Exp(10*random.Float64()-6)), 2+random.IntN(40)
		request := &ReachRequest{Insertions: []int{n}, Audiences: []float64{want.Mean * 1e6}, Reach: 1e6 * (1 - want.Probabilities(n)[0]), Population: 1e6}
		fit, err := FitReach(context.Background(), budget.Unlimited(), request)
		if err != nil || !fit.Parameters.Converged || !(math.Abs(float64(fit.Parameters.Alpha/want.Alpha)-1) < 1e-8) {
			t.Fatalf("%+v: got %+v, %v; want %+v", request, fit, err, want)
		}
	}
}

func TestFitReachStaysInsideTheSchedule(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 300 {
		largest := 1e6 * (0.05 + 0.4*random.Float64())
		request := &ReachRequest{
			Insertions: []int{2 + random.IntN(3000), 1 + random.IntN(2)}, Audiences: []float64{largest, largest * random.Float64()},
			Reach: largest, Population: 1e6,
		}
		fit, err := FitReach(context.Background(), budget.Unlimited(), request)
		if err != nil || !fit.Parameters.Converged || !(fit.Reach.Fitted >= largest-1e-7) {
			t.Fatalf("%+v: got %+v, %v", request, fit, err)
		}
	}
}

func TestFitReachWarnsWhenCutShort(t *testing.T) {
	request := &ReachRequest{Insertions: []int{4, 3}, Audiences: []float64{20, 15}, Reach: 40, Population: 100, MaxIterations: 1}
	fit, err := FitReach(context.Background(), budget.Unlimited(), request)
	if err != nil || fit.Parameters.Iterations != 1 || fit.Parameters.Converged || !fit.Warnings.Has("not_converged") {
		t.Errorf("got %+v, %v", fit, err)
	}
}

// share is the plain twin of a walker.
func (r *EffectiveRequest) share(shape Shape, n int) float64 {
	probabilities := shape.Probabilities(n)
	if r.exact() {
		return probabilities[r.Frequency]
	}
	return floats.Sum(probabilities[r.Frequency:])
}

func TestWalkerReturnsFromBelowTheRangeOfFloats(t *testing.T) {
	for _, kind := range []string{"at_least", "exact"} {
		r := &EffectiveRequest{R1: 0.3, Frequency: 3000, Type: kind}
		w := r.walker(12)
		if got, want := w.shareAt(10_000), r.share(concentrated(0.3, math.Exp(12)), 10_000); !(math.Abs(got/want-1) < 1e-9) {
			t.Errorf("%s: got %v, want %v", kind, got, want)
		}
	}
}

func TestEffectiveReachBeatsAFineGrid(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for trial := range 40 {
		r := &EffectiveRequest{R1: 0.02 + 0.6*random.Float64(), TargetReach: 0.6 * random.Float64(), Frequency: 1 + random.IntN(4), Type: []string{"at_least", "exact"}[trial%2]}
		r.MaxInsertions = r.Frequency + random.IntN(10)
		fit, err := FitEffectiveReach(context.Background(), budget.Unlimited(), r)
		if err != nil {
			t.Fatal(err)
		}
		for _, candidate := range fit.Candidates {
			for logConcentration := -15.0; logConcentration < 15; logConcentration += 0.037 {
				if miss := math.Abs(r.share(concentrated(r.R1, math.Exp(logConcentration)), candidate.Insertions) - r.TargetReach); !(miss >= candidate.Error-1e-10) {
					t.Fatalf("%+v: %+v is beaten by %v at %v", r, candidate, miss, logConcentration)
				}
			}
			if candidate.Insertions < fit.Insertions && candidate.Error <= fit.Error {
				t.Fatalf("%+v: %d insertions would do, not %d", r, candidate.Insertions, fit.Insertions)
			}
		}
		row := fit.Distribution[r.Frequency]
		if want := []float64{row.CumulativeProbability, row.Probability}[trial%2]; !numtest.Near(fit.PredictedReach, want, 1e-12) {
			t.Fatalf("%+v: predicted %v, but the distribution has %v", r, fit.PredictedReach, want)
		}
	}
}

func TestHugeFitsAreRefusedUpFront(t *testing.T) {
	b := budget.New(budget.Limits{MaxTableCells: 1e7, MaxWork: 1e9}, budget.Alone{})
	_, byReach := FitReach(context.Background(), b, &ReachRequest{Insertions: []int{math.MaxInt, math.MaxInt}, Audiences: []float64{1, 1}, Reach: 2, Population: 9})
	_, byTarget := FitEffectiveReach(context.Background(), b, &EffectiveRequest{R1: 0.1, TargetReach: 0.5, Frequency: 2, MaxInsertions: 100_000})
	if fault.CodeOf(byReach) != fault.BudgetExceeded || fault.CodeOf(byTarget) != fault.BudgetExceeded {
		t.Errorf("got %v and %v", byReach, byTarget)
	}
}
