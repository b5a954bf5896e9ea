package models

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
	"reachmix/internal/models/population"
)

// forEveryAnswer runs check on each model's answers to the same seeded plans, of which it must accept some.
func forEveryAnswer(t *testing.T, check func(t *testing.T, model *plan.Method, request *plan.Request, result *plan.Result)) {
	for _, model := range registry {
		t.Run(model.Name, func(t *testing.T) {
			random, answered := rand.New(rand.NewPCG(1, 2)), 0
			for trial := range 90 {
				request := randomPlan(random, []int{1, 2 + random.IntN(5), 2 + random.IntN(5)}[trial%3], []int{9, 1, 6}[trial%3])
				result, err := estimate(model, request)
				if err == nil {
					answered++
					check(t, model, request, result)
				} else if fault.CodeOf(err) != fault.ModelNotApplicable {
					t.Fatalf("the figures of a real population were refused: %v", err)
				}
			}
			if answered < 10 {
				t.Errorf("only %d plans were answered", answered)
			}
		})
	}
}

func checkDistribution(t *testing.T, model *plan.Method, result *plan.Result) {
	t.Helper()
	levels := result.Distribution.Probability
	if result.Distribution.IsZero() != model.About.ReachOnly {
		t.Fatalf("ReachOnly is %v, and the distribution has %d rows", model.About.ReachOnly, len(levels))
	}
	if reach := result.Reach.Probability; !(reach >= 0 && reach <= 1) {
		t.Fatalf("reach is %v", reach)
	}
	if levels != nil && !(slices.Min(levels) >= 0 && math.Abs(floats.Sum(levels)-1) < 1e-9) {
		t.Fatalf("%v is no distribution", levels)
	}
}

func TestResultsAreConsistent(t *testing.T) {
	forEveryAnswer(t, func(t *testing.T, model *plan.Method, request *plan.Request, result *plan.Result) {
		checkDistribution(t, model, result)
		assertClose(t, "GRP", []float64{result.Reach.Percent * float64(result.AverageFrequency)}, []float64{result.GRP}, 1e-10)
		if levels := result.Distribution.Probability; levels != nil {
			assertClose(t, "reach", []float64{result.Reach.Probability}, []float64{1 - levels[0]}, 1e-12)
			if want := len(newTwin(request).total()); len(levels) != want {
				t.Fatalf("%d rows, want %d", len(levels), want)
			}
		}
	})
}

func TestReachIsInsideItsLogicalBounds(t *testing.T) {
	forEveryAnswer(t, func(t *testing.T, model *plan.Method, request *plan.Request, result *plan.Result) {
		p, _ := request.Plan(model.Reads)
		reach := result.Reach.Probability
		if !(reach <= result.GRP/100+1e-12) {
			t.Errorf("reach %v is above the contacts, %v", reach, result.GRP/100)
		}
		averages := model == binomial || model == metheringham
		if below := reach < p.LargestAudience()-1e-9; averages && below != result.Warnings.Has("reach_out_of_range") {
			t.Errorf("reach %v, largest audience %v, warnings %v", reach, p.LargestAudience(), result.Warnings)
		} else if !averages && reach < p.LargestAudience()-0.001 {
			t.Errorf("reach %v is below the largest audience, %v", reach, p.LargestAudience())
		}
	})
}

func inUnit(request *plan.Request, unit plan.Unit, whole float64) *plan.Request {
	scaled := &plan.Request{Population: 3e6, Unit: unit, Duplications: request.Duplications}
	for _, v := range request.Vehicles {
		scaled.Vehicles = append(scaled.Vehicles, plan.Vehicle{Insertions: v.Insertions, R1: new(*v.R1 * whole), R2: new(*v.R2 * whole), R3: new(*v.R3 * whole)})
	}
	scaled.Duplications.Values = slices.Clone(request.Duplications.Values)
	floats.Scale(whole, scaled.Duplications.Values)
	return scaled
}

func TestUnitsAgree(t *testing.T) {
	forEveryAnswer(t, func(t *testing.T, model *plan.Method, request *plan.Request, want *plan.Result) {
		for unit, whole := range map[plan.Unit]float64{plan.Percent: 100, plan.People: 3e6} {
			got := mustEstimate(t, model, inUnit(request, unit, whole))
			tolerance := 1e-6
			if model == population.Default { // whose steps toward the duplications can take another turn
				tolerance = 1e-4
			}
			assertClose(t, string(unit), []float64{got.Reach.People / 3e6}, []float64{want.Reach.Probability}, tolerance)
			assertClose(t, string(unit), got.Distribution.Probability, want.Distribution.Probability, tolerance)
		}
	})
}

func TestRequiredBudgetIsAccepted(t *testing.T) {
	forEveryAnswer(t, func(t *testing.T, model *plan.Method, request *plan.Request, _ *plan.Result) {
		limits := budget.Limits{MaxTableCells: 1, MaxWork: 1}
		for _, limit := range []*float64{&limits.MaxTableCells, &limits.MaxWork, nil} {
			_, err := model.Estimate(context.Background(), budget.New(limits, budget.Alone{}), request)
			refusal, refused := errors.AsType[*fault.Error](err)
			if refused != (limit != nil) {
				t.Fatalf("with %+v: %v", limits, err)
			} else if refused {
				*limit = refusal.Overrun.Required
			}
		}
	})
}

func TestExtremePlansGetAnAnswerOrARefusal(t *testing.T) {
	audiences := []float64{0, 5e-324, 1e-300, 1e-160, 1e-15, 0.5, 1 - 1e-16, 1}
	for _, model := range registry {
		t.Run(model.Name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(5, 5))
			pick := func(values ...float64) float64 { return values[random.IntN(len(values))] }
			for range 400 {
				m := 1 + random.IntN(3)
				request := uniformPlan(m, 1, 0.1, 0, 0)
				request.Tolerance = new(pick(1e-300, 1e-9, 1e300))
				for i, v := range request.Vehicles {
					*v.Insertions, *v.R1 = int(pick(0, 1, 1, 1, 1, 2, 2, 40, 40, 1<<62)), pick(audiences...)
					*v.R2 = min(1, *v.R1*pick(1, 1.5-*v.R1/2, 2-*v.R1, 2))
					for j, other := range request.Vehicles[:i] {
						least, most := plan.DuplicationBounds(*v.R1, *other.R1)
						request.Duplications.Values[j*m+i], request.Duplications.Values[i*m+j] = pick(least, most, *v.R1**other.R1, min(1, 2*most)), math.NaN()
					}
				}
				result, err := estimate(model, request)
				if err == nil {
					checkDistribution(t, model, result)
					_, err = json.Marshal(result)
				}
				if err != nil && fault.CodeOf(err) == "" {
					text, _ := json.Marshal(request)
					t.Fatalf("%s: %v", text, err)
				}
			}
		})
	}
}

func TestDegeneratePlansReduceToTheSimplerModel(t *testing.T) {
	oneVehicle, independent := uniformPlan(1, 7, 0.2, 0.3, 0), uniformPlan(3, 4, 0.1, 0, 0)
	for _, c := range []struct {
		name    string
		request *plan.Request
		simpler *plan.Method
		models  []*plan.Method
	}{
		{"one vehicle", oneVehicle, betaBinomial, []*plan.Method{metheringham, canex}},
		{"independent insertions", independent, binomial, []*plan.Method{sainsbury, metheringham, canex, csd, cbd, mbd}},
		{"no loyalty", uniformPlan(1, 7, 0.2, 0, 0), binomial, []*plan.Method{betaBinomial}},
		{"independent vehicles", uniformPlan(4, 3, 0.1, 0.3, 0), canex, []*plan.Method{csd, cbd, mbd}},
		{"two single insertions", uniformPlan(2, 1, 0.3, 0.3, 0.2), canex, []*plan.Method{metheringham, hofmansDuplication, hbbd, csd, msad, cbd, mbd}},
		{"single insertions", uniformPlan(5, 1, 0.1, 0.3, 0.1), hofmansDuplication, []*plan.Method{hbbd, msad}},
	} {
		want := mustEstimate(t, c.simpler, c.request)
		for _, model := range c.models {
			got, what := mustEstimate(t, model, c.request), c.name+", "+model.Name
			assertClose(t, what, []float64{got.Reach.Probability}, []float64{want.Reach.Probability}, 1e-12)
			if !model.About.ReachOnly && !c.simpler.About.ReachOnly {
				assertClose(t, what, got.Distribution.Probability, want.Distribution.Probability, 1e-12)
			}
		}
	}
	asVehicles, asInsertions := uniformPlan(7, 1, 0.2, 0.3, 0.3), oneVehicle
	assertClose(t, "Hofmans' two formulas", []float64{mustEstimate(t, hofmansDuplication, asVehicles).Reach.Probability},
		[]float64{mustEstimate(t, hofmansAccumulation, asInsertions).Reach.Probability}, 1e-12)
}

func TestCatalogDescribesEveryModel(t *testing.T) {
	for i, entry := range Catalog().Models {
		if Named(entry.Name) != registry[i] || slices.Contains([]string{entry.Title, entry.Needs, entry.Assumes, entry.Source}, "") {
			t.Errorf("%+v is incomplete, or its name is taken", entry)
		}
	}
}
