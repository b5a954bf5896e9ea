package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

const (
	// heapShare leaves the rest of the memory to stacks, code and the kernel's buffers.
	heapShare = 0.9
	// requestShare of the heap is handed to requests; the rest is the collector's room to work.
	requestShare = 0.75
)

// ballast is never touched, so it takes no memory. The idle heap is a few megabytes, which the collector would
// otherwise go through every hundred requests; a higher GOGC would multiply a fit's heap as well.
var ballast = make([]byte, 12<<20)

// tuneMemory sets the collector's limit, unless GOMEMLIMIT has, and returns the bytes that requests may hold.
func tuneMemory(available int64) int64 {
	runtime.KeepAlive(ballast)
	if available <= 0 {
		found, _ := memlimit.ApplyFallback(memlimit.FromCgroup, memlimit.FromSystem)() // 0 when neither is known
		available = int64(min(found, math.MaxInt64))
	}
	if available <= 0 || available > memoryWithinRlimits() {
		available = memoryWithinRlimits()
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(int64(heapShare * float64(available)))
	}
	return int64(requestShare * float64(debug.SetMemoryLimit(-1)))
}
