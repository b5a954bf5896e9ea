// Package scheduler admits requests by their work and memory, and shares the processors between them.
package scheduler

import (
	"context"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
)

const (
	// lightWork and lightBytes bound the requests that run at once, without a lane or a core of their own.
	lightWork  = 2e6
	lightBytes = 4 << 20
	// longWork parts the lanes, so that fits cannot fill the queue in which plans wait.
	longWork = 1e9
	longRank = 2
	// turn is how long a request keeps a core that another one is waiting for.
	turn = 10 * time.Millisecond
)

// Capacity is what the machine offers to all requests together.
type Capacity struct {
	Cores       int
	MemoryBytes int64
	// Running and Queue count requests in each of the two lanes.
	Running   int
	Queue     int
	QueueWait time.Duration
	// OnLongWork, if set, hears when the long lane gets its first request and when it loses its last.
	OnLongWork func(running bool)
}

// Scheduler admits requests by their work and memory, and has the admitted ones take turns on the cores. At most
// Cores goroutines compute for them at any time, which leaves room for light requests and probes.
type Scheduler struct {
	capacity Capacity
	memory   memory
	lanes    [2]lane
	cores    cores

	longMu      sync.Mutex
	longRunning int
}

type lane struct {
	slots  *semaphore.Weighted
	queued atomic.Int64
}

// New returns an idle scheduler.
func New(capacity Capacity) *Scheduler {
	s := &Scheduler{
		capacity: capacity,
		memory:   memory{capacity: capacity.MemoryBytes, free: capacity.MemoryBytes},
		cores:    cores{free: capacity.Cores},
	}
	for i := range s.lanes {
		s.lanes[i].slots = semaphore.NewWeighted(int64(capacity.Running))
	}
	return s
}

// Queued is the number of requests waiting for admission.
func (s *Scheduler) Queued() int { return int(s.lanes[0].queued.Load() + s.lanes[1].queued.Load()) }

// countLong notes that a request of that rank has entered (1) or left (-1) its lane.
func (s *Scheduler) countLong(rank int32, change int) {
	if rank < longRank || s.capacity.OnLongWork == nil {
		return
	}
	s.longMu.Lock()
	defer s.longMu.Unlock()
	wasRunning := s.longRunning > 0
	if s.longRunning += change; wasRunning != (s.longRunning > 0) {
		s.capacity.OnLongWork(!wasRunning)
	}
}

// Ticket is one request's budget.Host. Close it when the reply is sent.
type Ticket struct {
	scheduler *Scheduler
	// OnProgress, if set before the work starts, receives the request's progress.
	OnProgress func(phase string, done, total int)

	rank      atomic.Int32 // 0 while light, then 1 + the lane's index
	tables    atomic.Int64 // bytes admitted for the computation
	buffers   int64        // bytes held for the body
	account   account
	writing   bool // holds a core but no lane
	turnStart atomic.Int64
	admission sync.Mutex
}

// Ticket starts a request as a light one.
func (s *Scheduler) Ticket() *Ticket { return &Ticket{scheduler: s} }

// Hold charges bytes of the request's body as they arrive. The client is mid-upload, so it waits only for memory that
// is on its way back.
func (t *Ticket) Hold(ctx context.Context, bytes int64) error {
	if err := t.fits(float64(bytes)); err != nil {
		return err
	}
	if memory := &t.scheduler.memory; !memory.tryAcquire(&t.account, bytes) && !memory.acquire(ctx, &t.account, bytes, 0) {
		return overloaded(ctx, memoryTaken)
	}
	t.buffers += bytes
	return nil
}

func (t *Ticket) fits(bytes float64) error {
	const mebibyte = 1 << 20
	if need, have := bytes+float64(t.buffers), float64(t.scheduler.capacity.MemoryBytes); need > have {
		return fault.New(fault.RequestTooLarge, "",
			"this request needs %.0f MiB or more, and the service has %.0f MiB for requests; send a smaller job, or give the service more memory",
			math.Ceil(need/mebibyte), math.Floor(have/mebibyte))
	}
	return nil
}

// Admit waits for a place in the lane that the cost calls for, for its memory, and then for a core.
func (t *Ticket) Admit(ctx context.Context, cost budget.Cost) error {
	bytes, rank := cost.Cells*budget.BytesPerCell, int32(1)
	if cost.Work <= lightWork && bytes <= lightBytes {
		return ctx.Err()
	}
	if cost.Work > longWork {
		rank = longRank
	}
	if bytes <= lightBytes { // the lanes bound these, and they pass when fits have taken all the memory
		bytes = 0
	}
	if rank <= t.rank.Load() && bytes <= float64(t.tables.Load()) {
		return ctx.Err()
	}
	if err := t.fits(bytes); err != nil {
		return err
	}
	// A request that grows keeps its core unless it has to wait: a batch grows with every item.
	onCore := !t.Light()
	stepAside := func() {
		if onCore {
			onCore = false
			t.scheduler.cores.give()
		}
	}
	if !t.admission.TryLock() {
		stepAside()
		t.admission.Lock()
	}
	err := t.grow(ctx, rank, int64(bytes), stepAside)
	t.admission.Unlock()
	if !onCore && !t.Light() {
		t.takeTurn()
	}
	return err
}

func (t *Ticket) grow(ctx context.Context, rank int32, bytes int64, beforeWaiting func()) error {
	s, held := t.scheduler, t.rank.Load()
	lane := &s.lanes[max(rank, held)-1]
	// wait has no patience if the queue is full.
	wait := func(acquire func(patience time.Duration) bool) bool {
		defer lane.queued.Add(-1)
		beforeWaiting()
		if lane.queued.Add(1) > int64(s.capacity.Queue) {
			return acquire(0)
		}
		return acquire(s.capacity.QueueWait)
	}
	if rank > held {
		if !lane.slots.TryAcquire(1) && !wait(func(patience time.Duration) bool { return t.enter(ctx, lane, patience) }) {
			return overloaded(ctx, "every place for a request of this size is taken")
		}
		if held > 0 {
			s.lanes[held-1].slots.Release(1)
		}
		t.rank.Store(rank)
		s.countLong(rank, 1)
	}
	if more := bytes - t.tables.Load(); more > 0 {
		if !s.memory.tryAcquire(&t.account, more) &&
			!wait(func(patience time.Duration) bool { return s.memory.acquire(ctx, &t.account, more, patience) }) {
			return overloaded(ctx, memoryTaken)
		}
		t.tables.Store(bytes)
	}
	return nil
}

// enter waits for a place in a lane, and reports whether it got one.
func (t *Ticket) enter(ctx context.Context, lane *lane, patience time.Duration) bool {
	for ; ctx.Err() == nil; patience = turn {
		waiting, cancel := context.WithTimeout(ctx, patience)
		err := lane.slots.Acquire(waiting, 1)
		cancel()
		if err == nil || t.scheduler.memory.giveUp(&t.account) {
			return err == nil
		}
	}
	return false
}

const memoryTaken = "its memory is taken by other requests"

// overloaded is why a wait failed, unless the request itself has ended.
func overloaded(ctx context.Context, reason string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return fault.New(fault.Overloaded, "", "the service is busy: %s; send the request again shortly", reason)
}

func (t *Ticket) takeTurn() {
	t.scheduler.cores.take(int(t.rank.Load()) - 1)
	t.turnStart.Store(time.Now().UnixNano())
}

// Yield passes the core on if the request has had its turn and another is waiting.
func (t *Ticket) Yield(ctx context.Context) error {
	if err := ctx.Err(); err != nil || t.Light() || !t.scheduler.cores.wanted() {
		return err
	}
	if time.Since(time.Unix(0, t.turnStart.Load())).Abs() >= turn {
		t.scheduler.cores.give()
		t.takeTurn()
	}
	return ctx.Err()
}

// Cores is the scheduler's.
func (t *Ticket) Cores() int { return t.scheduler.capacity.Cores }

// Light holds until the request is admitted to a lane.
func (t *Ticket) Light() bool { return t.rank.Load() == 0 }

// Fork gives each worker a core of its own.
func (t *Ticket) Fork(n int, work func(worker int)) {
	defer t.takeTurn()
	budget.Alone{}.Fork(n, func(worker int) {
		if worker > 0 { // the first inherits the caller's core
			t.takeTurn()
		}
		defer t.scheduler.cores.give()
		work(worker)
	})
}

// Progress goes to OnProgress.
func (t *Ticket) Progress(phase string, done, total int) {
	if t.OnProgress != nil {
		t.OnProgress(phase, done, total)
	}
}

// Rest gives up the core and the lane but keeps the memory, for the time that the client takes to read the reply.
func (t *Ticket) Rest() {
	if t.writing {
		t.writing = false
		t.scheduler.cores.give()
	}
	if rank := t.rank.Swap(0); rank > 0 {
		t.scheduler.cores.give()
		t.scheduler.lanes[rank-1].slots.Release(1)
		t.scheduler.countLong(rank, -1)
	}
}

// Aside rests while the client reads one piece of the reply, and then takes a core for writing the next.
func (t *Ticket) Aside(wait func()) {
	t.Rest()
	wait()
	t.scheduler.cores.take(0)
	t.writing = true
}

// Close gives everything back.
func (t *Ticket) Close() {
	t.Rest()
	if t.account != (account{}) {
		t.tables.Store(0)
		t.buffers = 0
		t.scheduler.memory.release(&t.account)
	}
}
