package budget

import (
	"context"
	"sync"
)

// Sum holds independent parts of a request to one budget between them.
type Sum struct {
	whole    *Budget
	searches int

	mu    sync.Mutex
	total Cost
	// held is the cells in memory: those of the parts still running, and what the others have left behind.
	held float64
	// shutOut is what the parts need that were over the whole's limits by themselves.
	shutOut Limits
}

// Sum starts an empty sum under this budget. Searches counts the parts that will use up to half of what is Left to
// improve their answers; each is shown an equal share, so that together they fit.
func (b *Budget) Sum(searches int) *Sum { return &Sum{whole: b, searches: searches} }

// Part returns the budget of one part, and what to call when its tables are let go. Once the sum is over, parts are still priced but no longer admitted, so
// that the refusal can ask for enough.
func (s *Sum) Part(limits Limits) (b *Budget, end func()) {
	host := &part{Host: s.whole.host, sum: s}
	b = New(limits, host).Under(s.whole.ceiling)
	b.part = host
	b.share = min(limits.MaxWork, s.whole.limits.MaxWork/float64(max(1, s.searches)))
	return b, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.held -= host.cost.Cells
	}
}

// Add counts a cost that belongs to no part.
func (s *Sum) Add(ctx context.Context, cost Cost) error { return (&part{sum: s}).Admit(ctx, cost) }

// Keep waits for the memory of that many more bytes, which outlive their part. They count against no budget, since
// they are known only afterwards. It is also a Check.
func (s *Sum) Keep(ctx context.Context, bytes int) error {
	s.mu.Lock()
	s.held += float64(bytes) / BytesPerCell
	held := s.held
	s.mu.Unlock()
	if err := s.whole.host.Admit(ctx, Cost{Cells: held}); err != nil {
		return err
	}
	return s.whole.Check(ctx)
}

// Settle is the verdict on the sum, once every part has ended. A larger budget would let in the parts that were over it
// by themselves, so a refusal asks for enough to cover them too.
func (s *Sum) Settle() error {
	total := s.total
	if total.Cells > s.whole.limits.MaxTableCells {
		total.Cells += s.shutOut.MaxTableCells
	}
	// Searches take half of any budget that is asked for, and a part that was stopped has not priced its later steps.
	total.WorstWork = 2 * (total.WorstWork + s.shutOut.MaxWork)
	return s.whole.allow(total)
}

type part struct {
	Host
	sum  *Sum
	cost Cost
}

func (p *part) outgrew(option string, limit, required float64) {
	s := p.sum
	s.mu.Lock()
	defer s.mu.Unlock()
	if limit == *s.whole.limits.Named(option) {
		*s.shutOut.Named(option) += required
	}
}

func (p *part) Admit(ctx context.Context, cost Cost) error {
	cost.WorstWork = max(cost.WorstWork, cost.Work)
	s := p.sum
	s.mu.Lock()
	grown := p.cost.atLeast(cost)
	s.total.Cells += grown.Cells - p.cost.Cells
	s.held += grown.Cells - p.cost.Cells
	s.total.Work += grown.Work - p.cost.Work
	s.total.WorstWork += grown.WorstWork - p.cost.WorstWork
	p.cost = grown
	total, held := s.total, s.held
	s.mu.Unlock()
	if err := s.whole.allow(total); err != nil {
		return err
	}
	return s.whole.host.Admit(ctx, Cost{Cells: held, Work: total.Work})
}
