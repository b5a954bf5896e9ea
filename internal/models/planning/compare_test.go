package planning

import (
	"slices"
	"testing"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/models"
	"reachmix/internal/models/plan"
	"reachmix/internal/num"
	"reachmix/internal/num/numtest"
	"reachmix/internal/wire"
)

func compared(t *testing.T, b *budget.Budget, request *CompareRequest) (*Comparison, map[string]ModelAnswer) {
	t.Helper()
	comparison, err := Compare(t.Context(), b, request)
	if err != nil {
		t.Fatal(err)
	}
	byName := map[string]ModelAnswer{}
	for _, answer := range comparison.Results {
		byName[answer.Model] = answer
	}
	return comparison, byName
}

// Two single insertions of 0.3 and 0.2 that share 0.08 give 0.58, 0.34, 0.08; independent ones 0.56, 0.38, 0.06.
func TestCompareScoresEveryModel(t *testing.T) {
	request := &CompareRequest{Request: twoVehicles(), Observed: []float64{0.58, 0.34, 0.08, 0}}
	request.MaxContacts = new(1)
	comparison, answers := compared(t, usualBudget(), request)
	if len(answers) != len(models.All()) || answers["beta-binomial"].Error == nil {
		t.Errorf("got %+v", answers)
	}
	if got := float64(answers["sainsbury"].Evaluation.DistributionError); !numtest.Near(got, 0.06/0.42, 1e-12) {
		t.Errorf("Sainsbury's distribution error is %v", got)
	}
	if got := answers["default"]; !(got.Evaluation.DistributionError <= 1e-4) || !got.Distribution.OpenTail {
		t.Errorf("the default model gives %+v", got)
	}
	if got := answers["agostini"].Evaluation; got.ReachAbsoluteError == 0 || num.Finite(float64(got.DistributionError)) {
		t.Errorf("a formula without a distribution scores %+v", got)
	}
	if lower, upper := comparison.Spread.Lower.Probability, comparison.Spread.Upper.Probability; !(lower <= 0.42+1e-4) || !numtest.Near(upper, 0.44, 1e-12) {
		t.Errorf("the spread is %v to %v", lower, upper)
	}
}

func TestCompareAtTwoContacts(t *testing.T) {
	_, answers := compared(t, usualBudget(), &CompareRequest{Request: needing(2, twoVehicles())})
	if got := answers["sainsbury"].Reach.Probability; !numtest.Near(got, 0.06, 1e-12) || answers["agostini"].Error.Code != fault.ModelNotApplicable {
		t.Errorf("got %+v", answers)
	}
}

func TestCompareSurvivesEveryRefusal(t *testing.T) {
	poor := budget.New(budget.Limits{MaxTableCells: 1e7, MaxWork: 1}, budget.Alone{})
	comparison, answers := compared(t, poor, &CompareRequest{Request: twoVehicles()})
	if comparison.Spread != nil || !comparison.Warnings.Has("no_model_answered") || answers["default"].Error.Code != fault.BudgetExceeded {
		t.Errorf("got %+v", comparison)
	}
}

func TestCompareRefusesItsOwnBadFields(t *testing.T) {
	for _, request := range []CompareRequest{{Models: []string{"best"}}, {Observed: []float64{0.3, 0.1}}, {Observed: []float64{1, 0}}} {
		request.Request = twoVehicles()
		if _, err := Compare(t.Context(), usualBudget(), &request); fault.CodeOf(err) != fault.InvalidRequest {
			t.Errorf("%v %v: got %v", request.Models, request.Observed, err)
		}
	}
}

func TestCompareIgnoresAVehicleThatIsNotBought(t *testing.T) {
	_, want := compared(t, usualBudget(), &CompareRequest{Request: twoVehicles()})
	listed := twoVehicles()
	listed.Vehicles = slices.Insert(listed.Vehicles, 1, plan.Vehicle{R1: new(0.1), Insertions: new(0)})
	listed.Duplications = wire.Tensor{Shape: []int{3, 3}, Values: []float64{0, 0.03, 0.08, 0.03, 0, 0.02, 0.08, 0.02, 0}}
	_, got := compared(t, usualBudget(), &CompareRequest{Request: listed})
	for name, answer := range want {
		if answer.Reach != nil && (got[name].Reach == nil || !numtest.Near(got[name].Reach.Probability, answer.Reach.Probability, 1e-4)) {
			t.Errorf("%s gives %+v, and %+v without the vehicle", name, got[name], answer.Reach)
		}
	}
}
