package budget

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync/atomic"
	"testing"

	"reachmix/internal/fault"
)

func overrunOf(t *testing.T, err error) fault.Overrun {
	t.Helper()
	refusal, ok := errors.AsType[*fault.Error](err)
	if !ok || refusal.Code != fault.BudgetExceeded {
		t.Fatalf("got %v, want budget_exceeded", err)
	}
	return *refusal.Overrun
}

func TestReserveAsksForEnough(t *testing.T) {
	limits := Limits{MaxTableCells: 10, MaxWork: 100}
	for cost, want := range map[Cost]fault.Overrun{
		{Cells: 10.5}:                {Budget: "max_table_cells", Required: 11, Limit: 10},
		{Work: 101}:                  {Budget: "max_work", Required: 101, Limit: 100},
		{Work: 101, WorstWork: 5000}: {Budget: "max_work", Required: 5000, Limit: 100},
		{Work: math.Inf(1)}:          {Budget: "max_work", Required: math.MaxFloat64, Limit: 100},
		{Work: math.NaN()}:           {Budget: "max_work", Required: math.MaxFloat64, Limit: 100},
	} {
		if got := overrunOf(t, New(limits, Alone{}).Reserve(t.Context(), cost)); got != want {
			t.Errorf("%+v: got %+v, want %+v", cost, got, want)
		}
	}
}

func TestSpendStopsASearchAndAsksForItsBound(t *testing.T) {
	b := New(Limits{MaxTableCells: 10, MaxWork: 100}, Alone{})
	if err := errors.Join(b.Reserve(t.Context(), Cost{Work: 10, WorstWork: 1e6}), b.Spend(t.Context(), 100)); err != nil {
		t.Fatal(err)
	}
	if got := overrunOf(t, b.Spend(t.Context(), 1)); got.Required != 1e6 {
		t.Errorf("got %+v", got)
	}
}

func TestSumPricesPartsThatItNoLongerAdmits(t *testing.T) {
	limits := Limits{MaxTableCells: 100, MaxWork: 100}
	sum := New(limits, Alone{}).Sum(0)
	for i := range 5 {
		part, _ := sum.Part(limits)
		if err := part.Reserve(t.Context(), Cost{Work: 40}); (err == nil) != (i < 2) {
			t.Errorf("part %d: %v", i, err)
		}
	}
	if got := overrunOf(t, sum.Settle()); got.Required != 2*5*40 {
		t.Errorf("got %+v", got)
	}
}

func TestParallelRunsEachTaskOnceAndReportsTheFirstFailure(t *testing.T) {
	b := Unlimited()
	runs, busy := make([]int, 1000), make([]atomic.Bool, b.Workers())
	err := b.Parallel(t.Context(), len(runs), func(worker, i int) error {
		if busy[worker].Swap(true) {
			t.Errorf("worker %d runs twice at once", worker)
		}
		defer busy[worker].Store(false)
		if runs[i]++; i >= 700 {
			return fmt.Errorf("task %d", i)
		}
		return nil
	})
	if err == nil || err.Error() != "task 700" {
		t.Errorf("got %v", err)
	}
	for i, count := range runs[:701] {
		if count != 1 {
			t.Fatalf("task %d ran %d times", i, count)
		}
	}
}

func TestParallelStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	err := Unlimited().Parallel(ctx, math.MaxInt32, func(_, _ int) error {
		cancel()
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestParallelBringsAPanicHome(t *testing.T) {
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.Contains(cause, "broken") {
			t.Errorf("recovered %s", cause)
		}
	}()
	_ = Unlimited().Parallel(t.Context(), 4, func(_, _ int) error { panic("broken") })
}

func TestARefusalAsksForNoMoreThanTheCeilingWhileThatMayDo(t *testing.T) {
	for _, c := range []struct {
		cost        Cost
		spend, want float64
	}{
		{Cost{Work: 20, WorstWork: 50}, 0, 50},
		{Cost{Work: 20, WorstWork: 5000}, 0, 100},
		{Cost{Work: 5, WorstWork: 5000}, 11, 100},
		{Cost{Work: 5}, 70, 100},
		{Cost{Work: 200, WorstWork: 5000}, 0, 5000},
	} {
		whole := New(Limits{MaxWork: 10}, Alone{}).Under(Limits{MaxWork: 100})
		for _, b := range []*Budget{whole, whole.Child(whole.Limits())} {
			refusal, _ := errors.AsType[*fault.Error](cmp.Or(b.Reserve(t.Context(), c.cost), b.Spend(t.Context(), c.spend)))
			if refusal == nil || refusal.Overrun.Required != c.want {
				t.Errorf("%+v: got %v", c, refusal)
			}
		}
	}
}
