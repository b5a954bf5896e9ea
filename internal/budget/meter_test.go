package budget

import (
	"errors"
	"testing"

	"reachmix/internal/fault"
)

func TestChildrenReportTheirWorkUpward(t *testing.T) {
	whole := New(Limits{MaxWork: 10}, Alone{})
	child := whole.Child(Limits{MaxWork: 100})
	err := errors.Join(
		whole.Spend(t.Context(), 5), child.Reserve(t.Context(), Cost{Work: 30}), child.Spend(t.Context(), 40),
		child.Child(child.Limits()).Spend(t.Context(), 7), whole.Spend(t.Context(), 5),
	)
	if err != nil || child.Work() != 47 || whole.Work() != 57 {
		t.Errorf("child %g, whole %g, %v", child.Work(), whole.Work(), err)
	}
}

func TestMeterStopsSoonAfterItsBudgetAndStaysStopped(t *testing.T) {
	b := New(Limits{MaxWork: 5 * meterStep}, Alone{})
	meter, done := b.Meter(t.Context()), 0.0
	if !meter.Did(100*meterStep) || b.Work() != 0 {
		t.Fatalf("reserved work was counted: %g", b.Work())
	}
	for meter.Spent(1000) {
		done += 1000
	}
	if !(done >= 5*meterStep && done <= 6*meterStep) || meter.Did(1) || fault.CodeOf(meter.Settle()) != fault.BudgetExceeded {
		t.Errorf("stopped after %g with %v", done, meter.Err())
	}
}
