package main

import (
	"math"
	"os"
	"runtime/debug"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

const (
	// heapShare leaves the rest of the memory to stacks, code and the kernel's buffers.
	heapShare = 0.9
	// requestShare of the heap is handed to requests; the rest is the collector's room to work.
	requestShare = 0.75
	// gcPercent is high because the live heap is a few megabytes, which the default would collect every hundred
	// requests. The heap limit takes over when fits make it large.
	gcPercent = 400
)

// tuneMemory sets the collector's limit, unless GOMEMLIMIT has, and returns the bytes that requests may hold.
func tuneMemory(available int64) int64 {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	if available <= 0 {
		found, _ := memlimit.ApplyFallback(memlimit.FromCgroup, memlimit.FromSystem)() // 0 when neither is known
		available = int64(min(found, math.MaxInt64))
	}
	if available > 0 && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(int64(heapShare * float64(available)))
	}
	return int64(requestShare * float64(debug.SetMemoryLimit(-1)))
}
