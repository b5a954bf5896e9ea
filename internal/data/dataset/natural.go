package dataset

import (
	"cmp"
	"strings"
)

// compareNaturally orders runs of digits as numbers and all else by code point, so that Geo2 comes before Geo10.
// Names that differ only in leading zeros are ordered as text.
func compareNaturally(first, second string) int {
	a, b := first, second
	for a != "" && b != "" {
		numberA, restA := cutNumber(a)
		numberB, restB := cutNumber(b)
		var order int
		if len(restA) < len(a) && len(restB) < len(b) {
			order, a, b = cmp.Or(cmp.Compare(len(numberA), len(numberB)), cmp.Compare(numberA, numberB)), restA, restB
		} else {
			order, a, b = cmp.Compare(a[0], b[0]), a[1:], b[1:] // UTF-8 sorts as its code points do
		}
		if order != 0 {
			return order
		}
	}
	return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(first, second))
}

// cutNumber splits off the leading digits, without their leading zeros.
func cutNumber(text string) (number, rest string) {
	end := 0
	for end < len(text) && '0' <= text[end] && text[end] <= '9' {
		end++
	}
	return strings.TrimLeft(text[:end], "0"), text[end:]
}
