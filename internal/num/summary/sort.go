package summary

import (
	"math"
	"math/bits"
)

const (
	radixBits = 11
	radixSize = 1 << radixBits
	// shortRun is the longest run that insertion sorts faster than two radix passes.
	shortRun = 48
)

// keyed is a value's place in the input, under a key that orders as the value does.
type keyed struct {
	key   uint64
	index int
}

// orderKey maps floats to integers in the same order, with both zeros alike.
func orderKey(x float64) uint64 {
	raw := math.Float64bits(x + 0)
	return raw ^ (uint64(int64(raw)>>63) | 1<<63)
}

// sortKeyed sorts by the leading 22 bits in which the keys differ, which all but settles a few thousand draws,
// and then sorts each run that those bits leave tied. spare is as long as items.
func sortKeyed(items, spare []keyed) {
	if len(items) <= shortRun {
		insertionSort(items)
		return
	}
	least, greatest := items[0].key, items[0].key
	for _, item := range items {
		least, greatest = min(least, item.key), max(greatest, item.key)
	}
	if least == greatest {
		return
	}
	shift := uint(max(bits.Len64(greatest-least)-2*radixBits, 0)) & 63
	var low, high [radixSize]uint32
	for _, item := range items {
		digits := (item.key - least) >> shift
		low[digits%radixSize]++
		high[digits/radixSize%radixSize]++
	}
	var belowLow, belowHigh uint32
	for digit := range radixSize {
		low[digit], belowLow = belowLow, belowLow+low[digit]
		high[digit], belowHigh = belowHigh, belowHigh+high[digit]
	}
	for _, item := range items {
		next := &low[(item.key-least)>>shift%radixSize]
		spare[*next] = item
		*next++
	}
	for _, item := range spare {
		next := &high[(item.key-least)>>shift/radixSize%radixSize]
		items[*next] = item
		*next++
	}
	for i := 1; i < len(items); i++ {
		if items[i].key >= items[i-1].key {
			continue
		}
		digits := (items[i].key - least) >> shift
		from, to := i-1, i+1
		for from > 0 && (items[from-1].key-least)>>shift == digits {
			from--
		}
		for to < len(items) && (items[to].key-least)>>shift == digits {
			to++
		}
		sortKeyed(items[from:to], spare[from:to])
		i = to
	}
}

func insertionSort(items []keyed) {
	for i := 1; i < len(items); i++ {
		item, at := items[i], i
		for ; at > 0 && items[at-1].key > item.key; at-- {
			items[at] = items[at-1]
		}
		items[at] = item
	}
}
