package budget

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Workers bounds the worker numbers that Parallel hands out, for sizing scratch space. Ask after Reserve.
func (b *Budget) Workers() int { return b.host.Cores() }

// Parallel runs task for 0 to n-1 on the cores that the request may use, and is the only way engines start
// goroutines. Tasks start in order and must not wait for each other. No two run at once with the same worker number.
// It returns the error of the lowest failing task, and a task's panic resumes on the caller's goroutine.
func (b *Budget) Parallel(ctx context.Context, n int, task func(worker, index int) error) error {
	var (
		next     atomic.Int64
		mu       sync.Mutex
		failure  error
		failedAt = n
	)
	runNext := func(worker int) bool {
		index := int(next.Add(1)) - 1
		if index >= n {
			return false
		}
		err := b.Check(ctx)
		if err == nil {
			err = task(worker, index)
		}
		if err != nil {
			next.Store(int64(n))
			mu.Lock()
			if index < failedAt {
				failure, failedAt = err, index
			}
			mu.Unlock()
		}
		return true
	}
	// A light request is not worth a second goroutine, but its tasks may make it heavy, as a batch's do.
	for {
		if workers := min(n-int(next.Load()), b.Workers()); workers > 1 && !b.host.Light() {
			b.host.Fork(workers, func(worker int) {
				for more := true; more; {
					more = runNext(worker)
				}
			})
		}
		if !runNext(0) {
			return failure
		}
	}
}

func fork(n int, work func(worker int)) {
	var (
		running sync.WaitGroup
		crash   atomic.Pointer[string]
	)
	for worker := range n {
		running.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					crash.CompareAndSwap(nil, new(fmt.Sprintf("%v\n%s", cause, debug.Stack())))
				}
			}()
			work(worker)
		})
	}
	running.Wait()
	if cause := crash.Load(); cause != nil {
		panic(*cause)
	}
}
