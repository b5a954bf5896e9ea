package main

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// addressShare of the addresses that are left may hold memory. The heap keeps the addresses of what it has freed, and a
// large table needs its own in one run.
const addressShare = 0.5

// memoryWithinRlimits is the most that `ulimit -v` and `ulimit -d` leave the process.
func memoryWithinRlimits() int64 {
	most := float64(math.MaxInt64 / 2)
	for resource, used := range addressesInUse() {
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) == nil {
			most = min(most, addressShare*(float64(limit.Cur)-used))
		}
	}
	return int64(max(most, 1))
}

// addressesInUse gives the bytes that count against each limit. Go sets aside over a gigabyte as it starts.
func addressesInUse() map[int]float64 {
	var size, data, other float64
	statm, _ := os.ReadFile("/proc/self/statm") // without it, they stay 0
	_, _ = fmt.Sscan(string(statm), &size, &other, &other, &other, &other, &data)
	page := float64(os.Getpagesize())
	return map[int]float64{syscall.RLIMIT_AS: size * page, syscall.RLIMIT_DATA: data * page}
}
