package counts

import (
	"math"

	"reachmix/internal/fault"
	"reachmix/internal/wire"
)

// tally is a checked sample. Small counts, which are nearly all, are binned in the one pass that checks them; the
// others wait until the budget has accepted a histogram as long as the largest.
type tally struct {
	small          [256]int
	large          []float64
	largest, total float64
}

func (r *FitRequest) tally() (*tally, error) {
	counts, t := r.Counts.Values, &tally{}
	if len(counts) < 2 || !r.Counts.HasShape(len(counts)) {
		return nil, fault.Invalid("/counts"+r.Counts.Ragged, "counts must be a flat list of at least two numbers, one for each person")
	}
	for person, count := range counts {
		if bin := uint8(int(count)); float64(bin) == count {
			t.small[bin]++
			continue
		}
		if !(count >= 0 && count == math.Trunc(count)) {
			return nil, fault.Invalid(fault.Pointer("counts", person), "the count %s must be a whole number, 0 or more", wire.AppendFloat(nil, count))
		}
		t.large, t.largest, t.total = append(t.large, count), max(t.largest, count), t.total+count
	}
	for count, people := range t.small {
		if people > 0 {
			t.largest, t.total = max(t.largest, float64(count)), t.total+float64(count*people)
		}
	}
	if t.largest == 0 {
		return nil, fault.NotApplicable("/counts", "every count is 0, so there is nothing to fit; send a sample in which someone has a contact")
	}
	return t, nil
}

// histogram counts the people with 0, 1, 2… contacts, up to the largest.
func (t *tally) histogram() []int {
	histogram := make([]int, int(t.largest)+1)
	copy(histogram, t.small[:])
	for _, count := range t.large {
		histogram[int(count)]++
	}
	return histogram
}
