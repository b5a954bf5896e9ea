package scheduler

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
)

var (
	plan = budget.Cost{Work: 1e8}
	fit  = budget.Cost{Work: 1e11}
)

func smallMachine() *Scheduler {
	return New(Capacity{Cores: 4, MemoryBytes: 1 << 30, Running: 1, Queue: 1, QueueWait: time.Second})
}

func admitted(t *testing.T, s *Scheduler, cost budget.Cost) *Ticket {
	t.Helper()
	ticket := s.Ticket()
	if err := ticket.Admit(t.Context(), cost); err != nil {
		t.Fatal(err)
	}
	return ticket
}

func TestAFullLaneQueuesThenRefusesAndStarvesNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := smallMachine()
		running := admitted(t, s, fit)
		second := make(chan error)
		go func() { second <- s.Ticket().Admit(t.Context(), fit) }()
		synctest.Wait()
		if err := s.Ticket().Admit(t.Context(), fit); fault.CodeOf(err) != fault.Overloaded || s.Queued() != 1 {
			t.Errorf("the third fit got %v, with %d queued", err, s.Queued())
		}
		admitted(t, s, plan).Close()
		admitted(t, s, budget.Cost{Work: 1e4}).Close()
		running.Close()
		if err := <-second; err != nil {
			t.Errorf("the queued fit got %v", err)
		}
	})
}

func TestAWaitEndsWithTheQueuesPatienceOrTheClients(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := smallMachine()
		defer admitted(t, s, fit).Close()
		if err := s.Ticket().Admit(t.Context(), fit); fault.CodeOf(err) != fault.Overloaded {
			t.Errorf("got %v", err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if err := s.Ticket().Admit(ctx, fit); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	})
}

func TestMemoryIsSharedAndGivenBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := smallMachine()
		if err := s.Ticket().Admit(t.Context(), budget.Cost{Cells: 1e9}); fault.CodeOf(err) != fault.RequestTooLarge {
			t.Errorf("more than the machine has got %v", err)
		}
		large := admitted(t, s, budget.Cost{Cells: 4e7})
		if err := s.Ticket().Hold(t.Context(), 200<<20); fault.CodeOf(err) != fault.Overloaded {
			t.Errorf("a body beside it got %v", err)
		}
		large.Close()
		if err := s.Ticket().Hold(t.Context(), 1<<30); err != nil {
			t.Errorf("afterwards a body got %v", err)
		}
	})
}

func TestRequestsTakeTurnsOnTheCores(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(Capacity{Cores: 2, MemoryBytes: 1 << 30, Running: 8, Queue: 8, QueueWait: time.Hour})
		var computing, started, finished atomic.Int64
		var requests sync.WaitGroup
		for range 6 {
			requests.Go(func() {
				ticket := admitted(t, s, plan)
				defer ticket.Close()
				if started.Add(1); finished.Load() > 0 {
					t.Error("a request had no turn until another had finished")
				}
				b := budget.New(budget.Limits{MaxTableCells: 1, MaxWork: 1e12}, ticket)
				err := b.Parallel(t.Context(), 200, func(_, _ int) error {
					if computing.Add(1) > 2 {
						t.Error("more goroutines compute than there are cores")
					}
					time.Sleep(time.Millisecond)
					computing.Add(-1)
					return b.Spend(t.Context(), 1e7) // moves to the long lane half way
				})
				if finished.Add(1); err != nil {
					t.Error(err)
				}
			})
		}
		requests.Wait()
		if s.cores.free != 2 || !s.lanes[0].slots.TryAcquire(8) || !s.lanes[1].slots.TryAcquire(8) || s.memory.free != 1<<30 {
			t.Error("something was not given back")
		}
	})
}

func TestAFitThatWaitsForMemoryHoldsUpNothingThatFits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(Capacity{Cores: 4, MemoryBytes: 1 << 30, Running: 4, Queue: 4, QueueWait: time.Second})
		large := budget.Cost{Cells: 3e7, Work: fit.Work}
		running, second := admitted(t, s, large), make(chan error)
		go func() { second <- s.Ticket().Admit(t.Context(), large) }()
		synctest.Wait()
		start := time.Now()
		admitted(t, s, budget.Cost{Cells: 1e6, Work: plan.Work}).Close()
		if err := s.Ticket().Hold(t.Context(), 1<<20); err != nil || time.Since(start) > 0 {
			t.Errorf("an upload got %v, and a plan waited %v", err, time.Since(start))
		}
		running.Close()
		if err := <-second; err != nil {
			t.Errorf("the queued fit got %v", err)
		}
	})
}

func TestAGrowingBatchIsQuickBesideManyFits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(Capacity{Cores: 2, MemoryBytes: 1 << 30, Running: 8, Queue: 8, QueueWait: time.Second})
		ctx, stop := context.WithCancel(t.Context())
		var fits sync.WaitGroup
		for range 8 {
			fits.Go(func() {
				ticket := admitted(t, s, fit)
				defer ticket.Close()
				_ = budget.New(budget.Limits{}, ticket).Parallel(ctx, 1e9, func(_, _ int) error {
					time.Sleep(time.Millisecond)
					return nil
				})
			})
		}
		time.Sleep(time.Second)
		start := time.Now()
		batch := admitted(t, s, plan)
		for item := range 100 {
			if err := batch.Admit(ctx, budget.Cost{Cells: 1e6 + float64(item), Work: plan.Work}); err != nil {
				t.Error(err)
			}
		}
		if waited := time.Since(start); waited > 3*turn {
			t.Errorf("waited %v", waited)
		}
		batch.Close()
		stop()
		fits.Wait()
	})
}

func TestALightRequestSpreadsOverTheCoresOnceItIsHeavy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ticket, start := smallMachine().Ticket(), time.Now()
		defer ticket.Close()
		err := budget.New(budget.Limits{}, ticket).Parallel(t.Context(), 9, func(_, _ int) error {
			defer time.Sleep(time.Second)
			return ticket.Admit(t.Context(), plan)
		})
		if took := time.Since(start); err != nil || took != 3*time.Second {
			t.Errorf("nine tasks of a second on four cores took %v, with %v", took, err)
		}
	})
}

func TestRefusedCancelledAndGrowingRequestsGiveEverythingBack(t *testing.T) {
	s := New(Capacity{Cores: 3, MemoryBytes: 1 << 30, Running: 3, Queue: 3, QueueWait: time.Millisecond})
	costs := []budget.Cost{{}, plan, fit, {Cells: 1e6}, {Cells: 2e7, Work: plan.Work}, {Cells: 3e7, Work: fit.Work}, {Cells: 1e9}}
	var clients sync.WaitGroup
	for seed := range uint64(16) {
		clients.Go(func() {
			random := rand.New(rand.NewPCG(seed, 0))
			for range 100 {
				ctx, cancel := context.WithTimeout(t.Context(), time.Duration(random.IntN(3000))*time.Microsecond)
				ticket, order := s.Ticket(), random.Perm(len(costs))
				b := budget.New(budget.Limits{}, ticket)
				_ = ticket.Hold(t.Context(), 1<<20)
				_ = b.Parallel(ctx, 3, func(_, i int) error {
					return b.Parallel(ctx, 2, func(_, j int) error { return ticket.Admit(ctx, costs[order[2*i+j]]) })
				})
				if order[0]%2 == 0 {
					ticket.Aside(func() {})
				}
				ticket.Close()
				cancel()
			}
		})
	}
	clients.Wait()
	if s.cores.free != 3 || s.memory.free != 1<<30 || s.Queued() != 0 || !s.lanes[0].slots.TryAcquire(3) || !s.lanes[1].slots.TryAcquire(3) {
		t.Errorf("%d cores and %d bytes are free, or a place was kept", s.cores.free, s.memory.free)
	}
}

func TestTheLongLaneTellsWhenItIsInUse(t *testing.T) {
	var heard []bool
	s := New(Capacity{Cores: 4, MemoryBytes: 1 << 30, Running: 2, OnLongWork: func(running bool) { heard = append(heard, running) }})
	admitted(t, s, plan).Close()
	first, second := admitted(t, s, fit), admitted(t, s, fit)
	first.Close()
	if !slices.Equal(heard, []bool{true}) {
		t.Errorf("with one fit left: %v", heard)
	}
	second.Close()
	if !slices.Equal(heard, []bool{true, false}) {
		t.Errorf("at the end: %v", heard)
	}
}
