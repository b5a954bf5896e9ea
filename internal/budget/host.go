package budget

import (
	"context"
	"runtime"
)

// BytesPerCell is the memory that a host sets aside for a cell: it covers a table and its working copies.
const BytesPerCell = 24

// Host is the machine as one request sees it.
type Host interface {
	// Admit waits until a request of that cost may run.
	Admit(ctx context.Context, cost Cost) error
	// Yield gives waiting requests a turn, and returns the context's error.
	Yield(ctx context.Context) error
	// Cores is the most goroutines that the request should compute on.
	Cores() int
	// Light reports whether the request is, so far, too small for a core of its own.
	Light() bool
	// Fork runs work(0) to work(n-1) side by side, for a request that is not light, and waits for them all.
	Fork(n int, work func(worker int))
	// Progress receives the request's progress.
	Progress(phase string, done, total int)
}

// Alone is the host of a request that has the machine to itself.
type Alone struct{}

// Admit admits everything.
func (Alone) Admit(ctx context.Context, _ Cost) error { return ctx.Err() }

// Yield has nobody to wait for.
func (Alone) Yield(ctx context.Context) error { return ctx.Err() }

// Cores is all of them.
func (Alone) Cores() int { return runtime.GOMAXPROCS(0) }

// Light is never so: the cores are idle.
func (Alone) Light() bool { return false }

// Fork starts a goroutine for each worker.
func (Alone) Fork(n int, work func(worker int)) { fork(n, work) }

// Progress is dropped.
func (Alone) Progress(string, int, int) {}
