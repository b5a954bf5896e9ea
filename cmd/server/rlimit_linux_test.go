package main

import (
	"runtime/debug"
	"syscall"
	"testing"
)

func TestRequestsAreGrantedNoMoreThanUlimitLeaves(t *testing.T) {
	t.Setenv("GOMEMLIMIT", "")
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))
	const left = 2 << 30
	for resource, used := range addressesInUse() {
		var before syscall.Rlimit
		if err := syscall.Getrlimit(resource, &before); err != nil {
			t.Fatal(err)
		}
		if err := syscall.Setrlimit(resource, &syscall.Rlimit{Cur: uint64(used) + left, Max: before.Max}); err != nil {
			t.Skip(err)
		}
		for _, stated := range []int64{0, 64 << 30} {
			if granted := tuneMemory(stated); granted <= 0 || granted > left/2 {
				t.Errorf("limit %d with -memory-bytes %d: %d bytes are granted of the %d left", resource, stated, granted, int64(left))
			}
		}
		if err := syscall.Setrlimit(resource, &before); err != nil {
			t.Fatal(err)
		}
	}
}
