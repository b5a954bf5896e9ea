package scheduler

import (
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"reachmix/internal/budget"
)

const mebibytes = 1 << 20

// upload takes memory as a large request does: its body piece by piece, then its table, then its draws. Whether it is
// answered or refused, it is a moment before it lets go.
func upload(t *testing.T, s *Scheduler, body, most int64, pause time.Duration) (answered bool) {
	ticket := s.Ticket()
	defer ticket.Close()
	defer time.Sleep(5 * time.Millisecond)
	for range 10 {
		if time.Sleep(pause); ticket.Hold(t.Context(), body/10) != nil {
			return false
		}
	}
	for _, bytes := range []int64{(most - body) / 3, most - body} {
		if time.Sleep(pause); ticket.Admit(t.Context(), budget.Cost{Cells: float64(bytes / budget.BytesPerCell), Work: fit.Work}) != nil {
			return false
		}
	}
	return true
}

func TestOfLargeRequestsThatComeTogetherOneAlwaysGoesThrough(t *testing.T) {
	for seed := range uint64(300) {
		synctest.Test(t, func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			s := New(Capacity{Cores: 8, MemoryBytes: 1000 * mebibytes, Running: 1 + random.IntN(8), Queue: random.IntN(4), QueueWait: 10 * time.Second})
			var answered atomic.Int64
			var clients sync.WaitGroup
			for range 2 + random.IntN(5) {
				body, most, pause := (100+random.Int64N(500))*mebibytes, (700+random.Int64N(300))*mebibytes, time.Duration(random.IntN(3))*time.Millisecond
				clients.Go(func() {
					if upload(t, s, body, most, pause) {
						answered.Add(1)
					}
				})
			}
			clients.Wait()
			if m := &s.memory; answered.Load() == 0 || m.free != m.capacity || m.leaving != 0 || m.refusals != 0 || m.favoured != nil {
				t.Errorf("seed %d: %d answered, and then %+v", seed, answered.Load(), m)
			}
		})
	}
}

func TestAnImpasseCostsNoWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, start := New(Capacity{Cores: 4, MemoryBytes: 1000 * mebibytes, Running: 4, Queue: 4, QueueWait: 10 * time.Second}), time.Now()
		var clients sync.WaitGroup
		for range 3 {
			clients.Go(func() { upload(t, s, 200*mebibytes, 950*mebibytes, time.Millisecond) })
		}
		if clients.Wait(); time.Since(start) > time.Second {
			t.Errorf("took %v", time.Since(start))
		}
	})
}

func TestClientsThatKeepRetryingDoNotShutEachOtherOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, start := New(Capacity{Cores: 8, MemoryBytes: 1000 * mebibytes, Running: 8, Queue: 8, QueueWait: 10 * time.Second}), time.Now()
		var clients sync.WaitGroup
		for i := range 5 {
			clients.Go(func() {
				for !upload(t, s, 200*mebibytes, 950*mebibytes, time.Duration(100+13*i)*time.Millisecond) {
					if time.Since(start) > time.Minute {
						t.Errorf("client %d never got through", i)
						return
					}
				}
			})
		}
		clients.Wait()
	})
}
