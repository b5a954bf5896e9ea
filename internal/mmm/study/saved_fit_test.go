package study

import (
	"errors"
	"math"
	"os"
	"testing"

	"github.com/go-json-experiment/json"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/mmm/posterior"
	"reachmix/internal/mmm/simulate"
)

func TestTheExamplesModelIsAQuarterOfVersion1s(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	const version1 = 3_119_588
	spec, err := os.ReadFile("../../../examples/mmm-spec.json")
	check(t, err)
	csv, err := os.ReadFile("../../../examples/mmm-weekly.csv")
	check(t, err)
	request := decode[FitRequest](t, fields{"sampling": `{"draws": 500}`, "output": `{"saved_model": true}`})
	check(t, json.Unmarshal(spec, request))
	check(t, request.Attach(table.Uploads{"data": {Content: csv}}))
	fit, err := Fit(t.Context(), budget.Unlimited(), request)
	check(t, err)
	if size := len(fit.SavedModel); size > version1/4 {
		t.Errorf("the file has %d bytes", size)
	}
}

// readings are, by draw, the log likelihood and then each channel's effect.
func readings(t *testing.T, store *draws.Store) [][]float64 {
	m := store.Model()
	all, likelihood := make([][]float64, 1+m.Channels), m.NewLikelihood()
	e := m.Observed().NewEvaluator()
	var p mmm.Params
	for draw := range store.Len() {
		store.View(draw, &p)
		all[0] = append(all[0], likelihood.Log(&p))
		e.Predict(&p)
		for i, term := range m.Terms[:m.Channels] {
			effect := e.EffectUnder(m.Weight, i, &p.Terms[i])
			if all[1+i] = append(all[1+i], effect); term.Solved() && term.Contrast == nil {
				near(t, "the effect over its target", effect/term.TargetScale, p.Terms[i].Target, 1e-8)
			}
		}
		if wall := m.Wall(&p); wall.Constraint != nil && !(wall.Outcome(p.Time) >= 0) {
			t.Errorf("draw %d has a baseline of %v", draw, wall.Outcome(p.Time))
		}
		if prior := store.LogPrior()(&p); !(math.Abs(prior) < math.Inf(1)) {
			t.Errorf("draw %d has a log prior of %v", draw, prior)
		}
	}
	return all
}

func TestRoundingIsLostInTheMonteCarloError(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under emulation")
	}
	quiet := simulate.New(simulate.Options{Seed: 3, Geos: 6, Periods: 40, Media: 2, Controls: 1, Noise: 0.001})
	for name, request := range map[string]fields{
		"every kind":   {"data": everyKind(3).Data},
		"national":     {"data": small(1).Data},
		"little noise": {"data": quiet.Data},
		"meridian":     {"data": small(3).Data, "spec": `{"preset": "meridian"}`},
		"narrow prior": {"data": small(2).Data, "spec": `{"prior": {"alpha_m": {"family": "uniform", "low": 0.901, "high": 0.903}}}`},
		"at the wall":  {"data": small(1).Data, "spec": `{"preset": "meridian", "prior": {"roi_m": {"family": "lognormal", "loc": 5, "scale": 0.02}}}`},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, b := t.Context(), budget.Unlimited()
			s, err := decode[Design](t, request).open(ctx, b)
			check(t, err)
			store, _, err := posterior.Fit(ctx, b, s.Model, mmm.Sampling{Chains: 2, Draws: 100, Warmup: new(60)})
			check(t, err)
			before := readings(t, store)
			check(t, store.Round(ctx, b))
			for i, after := range readings(t, store) {
				mean, sd := stat.MeanStdDev(before[i], nil)
				shift, spread := math.Abs(stat.Mean(after, nil)-mean)/sd, math.Abs(stat.StdDev(after, nil)/sd-1)
				if limit := []float64{0.02, 0.001}[min(i, 1)]; !(shift <= limit && spread <= limit) {
					t.Errorf("reading %d: its mean moved by %.2g of its standard deviation, and that by %.2g", i, shift, spread)
				}
			}
		})
	}
}

func TestSuppliedDrawsAreSavedToTheLastDigit(t *testing.T) {
	request, prior := priorDraws(t)
	output := `{"draws": true, "saved_model": true}`
	file := must(t, Analyze, request.with(fields{"draws": prior.Draws, "output": output})).SavedModel
	if encode(t, must(t, Analyze, fields{"saved_model": file, "output": output}).Draws) != encode(t, prior.Draws) {
		t.Error("the draws changed")
	}
}

func TestAModelOpensUnderTheBudgetsThatItsFitJustMet(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow to emulate")
	}
	for _, geos := range []int{1, 30} {
		request := fields{"data": small(geos).Data, "sampling": `{"chains": 1, "draws": 300, "warmup": 10}`, "output": `{"saved_model": true}`}
		limits := budget.Limits{MaxTableCells: 1, MaxWork: 1}
		var fit *Result
		for fit == nil {
			var err error
			if fit, err = Fit(t.Context(), budget.New(limits, budget.Alone{}), decode[FitRequest](t, request)); err != nil {
				refusal, _ := errors.AsType[*fault.Error](err)
				if fault.CodeOf(err) != fault.BudgetExceeded {
					t.Fatal(err)
				}
				*limits.Named(refusal.Overrun.Budget) = refusal.Overrun.Required
			}
		}
		_, err := Analyze(t.Context(), budget.New(limits, budget.Alone{}), &AnalyzeRequest{Input: Input{SavedModel: fit.SavedModel}})
		check(t, err)
	}
}

func TestAPlanHasTheReviewOfItsFitWhetherKeptOrNot(t *testing.T) {
	greedy := `{"preset": "meridian", "prior": {"roi_m": {"family": "lognormal", "loc": 3.2, "scale": 0.05}}}`
	fit := must(t, Fit, fields{"data": small(1).Data, "spec": greedy, "sampling": quick, "output": `{"saved_model": true}`})
	if !fit.Warnings.Has("baseline_constraint_binds") {
		t.Fatal("the review warns of nothing, so this tests little")
	}
	planned := func(file []byte) *OptimizeResult {
		request := new(OptimizeRequest)
		request.SavedModel = file
		result, err := Optimize(t.Context(), budget.Unlimited(), request)
		check(t, err)
		return result
	}
	kept, marked := planned(fit.SavedModel), replaced(t, fit.SavedModel, `"summary":"`, `"summary":"Kept. `)
	if encode(t, kept.Review) != encode(t, fit.Review) || planned(marked).Review.Summary != "Kept. "+fit.Review.Summary {
		t.Errorf("the plan has the review %+v", kept.Review)
	}
	for name, file := range map[string][]byte{
		"another release": replaced(t, marked, `"release":"`, `"release":"0.`), "another form": replaced(t, marked, `"checks":{`, `"checks":1,"was":{`),
		"other channels": replaced(t, marked, `"evidence_reason":"`, `"evidence_reason":""},{"evidence_reason":"`),
	} {
		if encode(t, planned(file)) != encode(t, kept) {
			t.Errorf("a review of %s was not made again", name)
		}
	}
}
