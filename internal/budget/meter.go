package budget

import "context"

// meterStep is the work between two looks at the budget: about a millisecond.
const meterStep = 1e6

// Meter runs one goroutine's long loops against a budget, without taking its lock at every turn. Its error is
// sticky, so a computation needs to look only where it would go on for long, and at its end.
type Meter struct {
	ctx    context.Context
	budget *Budget

	unchecked, unspent float64
	err                error
}

// Meter starts a meter on this budget.
func (b *Budget) Meter(ctx context.Context) Meter { return Meter{ctx: ctx, budget: b} }

// Did notes work that was reserved, and reports whether to go on.
func (m *Meter) Did(work float64) bool {
	if m.unchecked += work; m.unchecked >= meterStep {
		m.settle()
	}
	return m.err == nil
}

// Spent is Did for work that depends on the data, and so counts against the budget as it happens.
func (m *Meter) Spent(work float64) bool {
	m.unspent += work
	return m.Did(work)
}

// Settle reports to the budget what it has not heard of yet, and returns Err.
func (m *Meter) Settle() error {
	m.settle()
	return m.err
}

// Err is why the work must stop, or nil.
func (m *Meter) Err() error { return m.err }

func (m *Meter) settle() {
	if m.err == nil {
		m.err = m.budget.Spend(m.ctx, m.unspent)
	}
	m.unchecked, m.unspent = 0, 0
}
