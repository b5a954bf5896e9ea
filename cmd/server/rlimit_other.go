//go:build !linux

package main

import "math"

func memoryWithinRlimits() int64 { return math.MaxInt64 }
