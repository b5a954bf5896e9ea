package models

import (
	"context"
	"errors"
	"testing"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
)

func withInsertions(request *plan.Request, insertions ...int) *plan.Request {
	for i, n := range insertions {
		*request.Vehicles[i].Insertions = n
	}
	return request
}

func TestDefaultBudgetsHoldTheLargestPlansOfMediaPlanR(t *testing.T) {
	alike := func(vehicles, insertions int) *plan.Request {
		return uniformPlan(vehicles, insertions, 0.01, 0.2, 0.01)
	}
	for _, c := range []struct {
		model   *plan.Method
		request *plan.Request
	}{
		{csd, alike(1000, 99)}, {msad, alike(1000, 99)}, {csd, alike(2, 3160)}, {csd, withInsertions(alike(2, 4), 1_999_000)},
		{csd, withInsertions(alike(2, 1), 4_999_999)}, {csd, alike(2000, 49)}, {msad, alike(3000, 55)}, {csd, alike(100, 316)}, {csd, alike(3, 2235)},
		{csd, withInsertions(alike(300, 9), 990_000)}, {canex, withInsertions(alike(2, 1), 999_999)}, {canex, withInsertions(alike(11, 1), 1952)},
		{canex, alike(13, 2)}, {canex, alike(3, 124)}, {cbd, alike(6, 1000)}, {mbd, alike(6, 6000)},
		{cbd, alike(12, 59)}, {cbd, alike(2, 15_800)}, {cbd, withInsertions(alike(12, 1), 10_000)},
		{mbd, alike(12, 490)}, {mbd, alike(2, 31_000)}, {mbd, withInsertions(alike(12, 1), 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 160_000)},
		{canex, alike(20, 1)}, {canex, alike(2, 1413)}, {canex, alike(1, 1_999_999)},
	} {
		p, err := c.request.Plan(c.model.Reads)
		if err != nil {
			t.Fatal(err)
		}
		cost := c.model.Price(p)
		if !(cost.Cells <= defaultLimits.MaxTableCells && cost.Work <= defaultLimits.MaxWork && (c.model != canex || cost.WorstWork <= defaultLimits.MaxWork)) {
			t.Errorf("%s on %d vehicles and %g insertions costs %+v", c.model.Name, p.Size(), p.TotalInsertions(), cost)
		}
	}
}

func TestCanexSearchStopsAtItsBudgetAndAsksForEnough(t *testing.T) {
	request := uniformPlan(9, 4, 0.1, 0.2, -0.03)
	limits := budget.Limits{MaxTableCells: 1e7, MaxWork: 1e5}
	b := budget.New(limits, budget.Alone{})
	_, err := canex.Estimate(context.Background(), b, request)
	refusal, refused := errors.AsType[*fault.Error](err)
	if !refused || refusal.Overrun == nil || b.Work() <= limits.MaxWork || b.Work() > limits.MaxWork+2*1e6 {
		t.Fatalf("after %g of work: %v", b.Work(), err)
	}
	limits.MaxWork = refusal.Overrun.Required
	if _, err := canex.Estimate(context.Background(), budget.New(limits, budget.Alone{}), request); err != nil {
		t.Error(err)
	}
}

// impatient is a host whose client leaves once the request is admitted.
type impatient struct{ budget.Alone }

func (impatient) Yield(context.Context) error { return context.Canceled }

func TestLongComputationsCanBeCancelled(t *testing.T) {
	for model, request := range map[*plan.Method]*plan.Request{
		sainsbury:           uniformPlan(4, 100_000, 0.3, 0, 0),
		hofmansAccumulation: uniformPlan(1, 100_000, 0.1, 0.3, 0),
		canex:               uniformPlan(12, 6, 0.1, 0.2, -0.03),
		csd:                 uniformPlan(400, 2, 0.001, 0.2, 0.001),
		msad:                uniformPlan(20, 2000, 0.0001, 0.2, 0.001),
		cbd:                 uniformPlan(100, 20, 0.001, 0.2, 0.001),
		mbd:                 uniformPlan(14, 40, 0.02, 0.2, 0.05),
	} {
		if _, err := model.Estimate(context.Background(), budget.New(defaultLimits, impatient{}), request); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", model.Name, err)
		}
	}
}
