package models

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-json-experiment/json"

	"reachmix/internal/budget"
	"reachmix/internal/models/plan"
	"reachmix/internal/num/numtest"
	"reachmix/internal/wire"
)

var (
	sainsbury, binomial, betaBinomial, metheringham = Named("sainsbury"), Named("binomial"), Named("beta-binomial"), Named("metheringham")
	agostini, hbbd                                  = Named("agostini"), Named("hbbd")
	hofmansDuplication, hofmansAccumulation         = Named("hofmans-duplication"), Named("hofmans-accumulation")
	canex, csd, msad, cbd, mbd                      = Named("canex"), Named("csd"), Named("msad"), Named("cbd"), Named("mbd")
)

var defaultLimits = budget.Limits{MaxTableCells: 1e7, MaxWork: 1e9}

func estimate(model *plan.Method, request *plan.Request) (*plan.Result, error) {
	return model.Estimate(context.Background(), budget.New(defaultLimits, budget.Alone{}), request)
}

func mustEstimate(t testing.TB, model *plan.Method, request *plan.Request) *plan.Result {
	t.Helper()
	result, err := estimate(model, request)
	if err != nil {
		t.Fatalf("%s: %v", model.Name, err)
	}
	return result
}

func parse(t testing.TB, text string) *plan.Request {
	t.Helper()
	var request plan.Request
	if err := json.Unmarshal([]byte(text), &request); err != nil {
		t.Fatal(err)
	}
	return &request
}

// randomPlan measures a simulated population of a few classes, so its figures are always possible. Tastes make
// correlations of both signs, and some vehicles sit at a limit of the Beta-Binomial.
func randomPlan(random *rand.Rand, vehicles, mostInsertions int) *plan.Request {
	const classes = 12
	appetite, taste := make([]float64, classes), random.Float64()
	for c := range appetite {
		appetite[c] = random.Float64()
	}
	request := &plan.Request{Duplications: wire.NewTensor(vehicles, vehicles)}
	chances := make([][classes]float64, vehicles)
	moment := func(vehicles ...int) (mean float64) {
		for c := range classes {
			product := 1.0 / classes
			for _, i := range vehicles {
				product *= chances[i][c]
			}
			mean += product
		}
		return mean
	}
	for i := range chances {
		size, kind := 0.3+0.6*random.Float64(), random.IntN(12)
		for c := range classes {
			switch kind {
			case 0:
				chances[i][c] = size / 3
			case 1:
				chances[i][c] = float64(c % 4 / 3)
			default:
				chances[i][c] = size * math.Pow((1-taste)*appetite[c]+taste*random.Float64(), 3)
			}
		}
		once, twice, thrice := moment(i), moment(i, i), moment(i, i, i)
		request.Vehicles = append(request.Vehicles, plan.Vehicle{
			Insertions: new(1 + random.IntN(mostInsertions)),
			R1:         &once, R2: new(2*once - twice), R3: new(max(3*once-3*twice+thrice, 2*once-twice)),
		})
		for j := range i {
			request.Duplications.Values[i*vehicles+j], request.Duplications.Values[j*vehicles+i] = moment(i, j), moment(i, j)
		}
	}
	return request
}

// uniformPlan has vehicles alike, with that loyalty and that correlation between any two.
func uniformPlan(vehicles, insertions int, r1, loyalty, correlation float64) *plan.Request {
	overlap := func(correlation float64) float64 { return r1*r1 + correlation*r1*(1-r1) }
	request := &plan.Request{Duplications: wire.NewTensor(vehicles, vehicles)}
	for range vehicles {
		request.Vehicles = append(request.Vehicles, plan.Vehicle{Insertions: new(insertions), R1: new(r1), R2: new(2*r1 - overlap(loyalty))})
	}
	for cell := range request.Duplications.Values {
		request.Duplications.Values[cell] = overlap(correlation)
	}
	return request
}

func assertClose(t testing.TB, what string, got, want []float64, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: %d values, want %d", what, len(got), len(want))
	}
	for i := range want {
		if !numtest.Near(got[i], want[i], tolerance) {
			t.Fatalf("%s: value %d is %v, want %v", what, i, got[i], want[i])
		}
	}
}
