// Package budget bounds the memory and work of one request, and shares the processors between requests.
package budget

import (
	"context"
	"fmt"
	"math"
	"sync"
	"sync/atomic"

	"reachmix/internal/fault"
)

// Limits are a request's two budgets. A unit of work is about a nanosecond of one core.
type Limits struct {
	MaxTableCells float64 `json:"max_table_cells"`
	MaxWork       float64 `json:"max_work"`
}

// The budgets' names, in a request's options and in a refusal.
const (
	CellsOption = "max_table_cells"
	WorkOption  = "max_work"
)

// Named returns the budget with one of those names.
func (l *Limits) Named(option string) *float64 {
	if option == CellsOption {
		return &l.MaxTableCells
	}
	return &l.MaxWork
}

// Budget accounts for one request. Its methods are safe for concurrent use.
type Budget struct {
	limits  Limits
	ceiling Limits
	host    Host
	share   float64 // of the work, as Left counts it
	parent  *Budget // of a Child
	part    *part   // of a Sum

	stepping atomic.Bool // during InSteps

	mu       sync.Mutex
	reserved Cost
	spent    float64
	children float64 // their work
	inputs   *Sum
}

// New returns a budget that runs on host.
func New(limits Limits, host Host) *Budget {
	return &Budget{limits: limits, ceiling: noLimits(), host: host, share: limits.MaxWork}
}

// Under tells a new budget the most that its request could have asked for, so that its refusals ask for what can be had.
func (b *Budget) Under(ceiling Limits) *Budget {
	b.ceiling = ceiling
	return b
}

func noLimits() Limits { return Limits{MaxTableCells: math.Inf(1), MaxWork: math.Inf(1)} }

// Unlimited returns a budget that refuses nothing and uses every core.
func Unlimited() *Budget { return New(noLimits(), Alone{}) }

// Child returns a fresh budget for one part of this request, on the same host. Its work shows in this budget's Work,
// but counts against its own limits alone.
func (b *Budget) Child(limits Limits) *Budget {
	child := New(limits, b.host).Under(b.ceiling)
	child.parent, child.part = b, b.part
	return child
}

// Input returns a budget for reading one file or table, which has limits of its own and so is held to none here. It waits
// for its turn, and for its memory beside that of the request's other inputs.
func (b *Budget) Input() *Budget {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.inputs == nil {
		b.inputs = b.Child(noLimits()).Sum(0)
	}
	input, _ := b.inputs.Part(noLimits())
	return input
}

// count applies a change to the accounts, and tells the parents of the work that it adds.
func (b *Budget) count(change func()) {
	b.mu.Lock()
	before := b.work()
	change()
	added := b.work() - before
	b.mu.Unlock()
	if b.parent != nil && added > 0 {
		b.parent.count(func() { b.parent.children += added })
	}
}

// Host returns the machine that the request runs on.
func (b *Budget) Host() Host { return b.host }

// Limits returns the budgets in force.
func (b *Budget) Limits() Limits { return b.limits }

// Reserve declares the cost of the whole request and waits for its admission. Calls do not add up: the largest
// counts. Make one call where possible, so that the figure a refusal asks for is enough when sent back.
func (b *Budget) Reserve(ctx context.Context, cost Cost) error {
	if err := b.allow(cost); err != nil {
		return err
	}
	return b.host.Admit(ctx, cost)
}

// allow holds a cost to the limits, and counts it.
func (b *Budget) allow(cost Cost) error {
	if !(cost.Cells <= b.limits.MaxTableCells) {
		return b.overrun(CellsOption, cost.Cells, cost.Cells)
	}
	if !(cost.Work <= b.limits.MaxWork) {
		return b.overrun(WorkOption, cost.Work, max(cost.Work, cost.WorstWork))
	}
	b.count(func() { b.reserved = b.reserved.atLeast(cost) })
	return nil
}

// Spend counts work that depends on the data, from zero and apart from what was reserved, and refuses once the
// count passes max_work. It is also a Check.
func (b *Budget) Spend(ctx context.Context, work float64) error {
	var spent float64
	var reserved Cost
	b.count(func() {
		b.spent += work
		spent, reserved = b.spent, b.reserved
	})
	if spent > b.limits.MaxWork {
		required := reserved.WorstWork
		if required < spent {
			required = 2 * spent
		}
		return b.overrun(WorkOption, spent, required)
	}
	if spent > reserved.Work {
		if err := b.host.Admit(ctx, Cost{Cells: reserved.Cells, Work: spent}); err != nil {
			return err
		}
	}
	return b.Check(ctx)
}

// Left is the work that a search may plan on. Spend will accept at least that.
func (b *Budget) Left() float64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.share - b.spent
}

// Work is the larger of the work reserved and the work counted, plus that of the children.
func (b *Budget) Work() float64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.work()
}

func (b *Budget) work() float64 { return max(b.reserved.Work, b.spent) + b.children }

// Check ends a cancelled computation and lets other requests have their turn. Long loops call it, or Spend, at
// least every 10 ms, and never while holding a lock.
func (b *Budget) Check(ctx context.Context) error { return b.host.Yield(ctx) }

// Progress tells a listening client how far a phase has come.
func (b *Budget) Progress(phase string, done, total int) {
	if !b.stepping.Load() {
		b.host.Progress(phase, done, total)
	}
}

// overrun refuses a request that is known to need least, and for which required will do. The second is a bound, often
// far above the need, so where only it is past the ceiling, the ceiling is worth a try.
func (b *Budget) overrun(name string, least, required float64) error {
	if math.IsNaN(required) || required > math.MaxFloat64 {
		required = math.MaxFloat64
	}
	required = math.Ceil(required)
	limit, ceiling := *b.limits.Named(name), *b.ceiling.Named(name)
	detail := fmt.Sprintf("this request needs up to %v of %s and has %v; raise options.%s, or send a smaller job",
		required, name, limit, name)
	switch {
	case required <= ceiling:
	case least <= ceiling:
		required = ceiling
		detail = fmt.Sprintf("this request needs at least %v of %s and has %v; raise options.%s to this service's ceiling of %v, or send a smaller job",
			math.Ceil(least), name, limit, name, ceiling)
	default:
		detail += fmt.Sprintf(" (this service's ceiling is %g)", ceiling)
	}
	if b.part != nil && required <= ceiling {
		b.part.outgrew(name, limit, required)
	}
	return &fault.Error{
		Code:    fault.BudgetExceeded,
		Detail:  detail,
		Fields:  []fault.Field{{Pointer: "/options/" + name, Detail: detail}},
		Overrun: &fault.Overrun{Budget: name, Required: required, Limit: limit},
	}
}
