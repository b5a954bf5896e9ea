package counts

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-json-experiment/json"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/num"
	"reachmix/internal/num/numtest"
	"reachmix/internal/wire"
)

func defaultBudget() *budget.Budget {
	return budget.New(budget.Limits{MaxTableCells: 1e7, MaxWork: 1e9}, budget.Alone{})
}

func logProbability(mean, size, x float64) float64 {
	return num.LogGamma(size+x) - num.LogGamma(size) - num.LogGamma(x+1) - size*math.Log1p(mean/size) + x*math.Log(mean/(mean+size))
}

func TestTableEqualsTheClosedForms(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		mean, size, opportunities := math.Exp(10*random.Float64()-3), math.Exp(10*random.Float64()-3), 1+random.IntN(200)
		result, err := NegativeBinomial(context.Background(), defaultBudget(), &Request{MeanContacts: mean, Size: &size, Opportunities: &opportunities})
		if err != nil {
			t.Fatal(err)
		}
		atLeast := func(x int) float64 { return mathext.RegIncBeta(float64(x), size, mean/(mean+size)) }
		check := func(what string, got, want float64) {
			if !numtest.Near(got, want, 1e-8*want+1e-280) {
				t.Fatalf("mean %v, size %v: %s is %v, want %v", mean, size, what, got, want)
			}
		}
		last := result.Diagnostics.ReportMax
		row := result.Distribution[random.IntN(last)]
		check("a level", row.Probability, math.Exp(logProbability(mean, size, float64(row.Contacts))))
		check("the open tail", result.Distribution[last].Probability, atLeast(last))
		check("reach", result.Reach.Probability, atLeast(1))
		check("the share above the opportunities", float64(result.Diagnostics.ProbabilityAboveOpportunities), atLeast(opportunities+1))
		if !(atLeast(last+1) <= 0.001) || last > 10 && atLeast(last) <= 0.001 {
			t.Fatalf("mean %v, size %v: %d is not the quantile", mean, size, last)
		}
	}
}

func TestExtremeProcessesGetAnAnswerOrARefusal(t *testing.T) {
	extremes := []float64{5e-324, 1e-300, 1e-9, 2, 1e12, 1e300}
	for _, mean := range extremes {
		for _, size := range extremes {
			for _, request := range []Request{{}, {ReportMax: new(5)}, {ReportMax: new(5), Opportunities: new(math.MaxInt)}} {
				request.MeanContacts, request.Size = mean, &size
				b := budget.New(budget.Limits{MaxTableCells: 1e5, MaxWork: 1e7}, budget.Alone{})
				result, err := NegativeBinomial(context.Background(), b, &request)
				if err == nil {
					_, err = json.Marshal(result)
				}
				if err != nil && fault.CodeOf(err) == "" {
					t.Errorf("mean %v, size %v: %v", mean, size, err)
				}
			}
		}
	}
}

func sampleOf(counts ...float64) *FitRequest {
	return &FitRequest{Counts: wire.Tensor{Shape: []int{len(counts)}, Values: counts}}
}

func TestFitIsAtThePeakOfThePlainLikelihood(t *testing.T) {
	source := rand.NewPCG(3, 4)
	for _, size := range []float64{0.05, 0.7, 4, 30} {
		counts := make([]float64, 5000)
		for i := range counts {
			counts[i] = distuv.Poisson{Lambda: distuv.Gamma{Alpha: size, Beta: size / 6, Src: source}.Rand(), Src: source}.Rand()
		}
		fit, err := Fit(context.Background(), defaultBudget(), sampleOf(counts...))
		if err != nil {
			t.Fatal(err)
		}
		found, interval := float64(fit.Estimates.Size), fit.Estimates.SizeInterval
		plain := func(step float64) (sum float64) {
			for _, x := range counts {
				sum += logProbability(fit.Estimates.MeanContacts, found*math.Exp(step), x)
			}
			return sum
		}
		const step = 0.003
		slope, information := (plain(step)-plain(-step))/(2*step), (2*plain(0)-plain(step)-plain(-step))/(step*step)
		halfWidth := math.Log(float64(interval.Upper/interval.Lower)) / 2
		if !numtest.Near(plain(0), fit.Diagnostics.LogLikelihood, 1e-7) || !numtest.Near(slope/information, 0, 1e-5) || !numtest.Near(halfWidth*math.Sqrt(information), 1.96, 1e-3) {
			t.Errorf("size %v: %+v, with slope %v and information %v", size, fit.Estimates, slope, information)
		}
		if !numtest.Near(math.Log(found/size), 0, 2*halfWidth) {
			t.Errorf("size %v is far outside %+v", size, interval)
		}
	}
}

func TestVarianceAtTheMeanIsPoisson(t *testing.T) {
	// The variance is 1 with divisor n, and 2 with n − 1.
	fit, err := Fit(context.Background(), defaultBudget(), sampleOf(0, 2))
	if err != nil || !fit.Diagnostics.PoissonBoundary || !fit.Diagnostics.Converged || fit.FittedDistribution.FitType != "poisson_limit" {
		t.Errorf("got %+v, %v", fit, err)
	}
}

func TestFitAsksForEnoughForItsLongTable(t *testing.T) {
	limits := budget.Limits{MaxTableCells: 1, MaxWork: 1}
	for _, limit := range []*float64{&limits.MaxTableCells, &limits.MaxWork, nil} {
		_, err := Fit(context.Background(), budget.New(limits, budget.Alone{}), sampleOf(0, 0, 0, 90))
		refusal, refused := errors.AsType[*fault.Error](err)
		if refused != (limit != nil) {
			t.Fatalf("with %+v: %v", limits, err)
		} else if refused {
			*limit = refusal.Overrun.Required
		}
	}
}
