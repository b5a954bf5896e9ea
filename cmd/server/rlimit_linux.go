package main

import (
	"math"
	"os"
	"strconv"
	"strings"
	"syscall"
)

// addressShare of the addresses that are left may hold memory. The heap keeps the addresses of what it has freed, and a
// large table needs its own in one run.
const addressShare = 0.5

// memoryWithinRlimits is the most that `ulimit -v` and `ulimit -d` leave the process.
func memoryWithinRlimits() int64 {
	most := float64(math.MaxInt64 / 2)
	statm, _ := os.ReadFile("/proc/self/statm")
	pages := strings.Fields(string(statm))
	for resource, field := range map[int]int{syscall.RLIMIT_AS: 0, syscall.RLIMIT_DATA: 5} {
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) == nil && field < len(pages) {
			used, _ := strconv.ParseFloat(pages[field], 64)
			most = min(most, addressShare*(float64(limit.Cur)-used*float64(os.Getpagesize())))
		}
	}
	return int64(max(most, 1))
}
