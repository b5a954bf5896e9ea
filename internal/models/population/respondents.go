package population

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"reachmix/internal/budget"
	"reachmix/internal/models/plan"
)

// countHabit is a line's among respondents, whose kinds are the counts that were observed. A channel's volume buys each
// of them by chance; a vehicle's insertions fall in as many of its periods, whichever those are.
type countHabit struct {
	weights, counts []float64
	observed        float64
	periodic        bool
}

func (h *countHabit) shares() []float64  { return h.weights }
func (h *countHabit) inventory() float64 { return h.observed }

func (h *countHabit) mean(kind int, volume float64) float64 {
	return h.counts[kind] * volume / h.observed
}

func (h *countHabit) most(volume float64) float64 {
	if h.periodic || volume == 0 {
		return volume
	}
	return h.counts[len(h.counts)-1]
}

func (h *countHabit) contacts(dst []float64, kind int, volume float64) (reach float64) {
	count := h.counts[kind]
	if !h.periodic {
		return betaBinomial(dst, count, min(1, volume/h.observed), 0)
	}
	clear(dst)
	least, missed := max(0, volume+count-h.observed), h.observed-count
	logLeast := combin.LogGeneralizedBinomial(count, least) + combin.LogGeneralizedBinomial(missed, volume-least) - combin.LogGeneralizedBinomial(h.observed, volume)
	walk(dst[int(min(least, float64(len(dst)))):], logLeast, faded, func(step float64) float64 {
		x := least + step
		return max(0, count-x) * max(0, volume-x) / ((x + 1) * (missed - volume + x + 1))
	})
	switch {
	case count == 0 || volume == 0:
		return 0
	case least > 0:
		return 1
	}
	return -math.Expm1(logLeast)
}

// countRespondents makes each a class. It is nil if the panel has not seen enough to count these amounts.
func countRespondents(p *plan.Plan, survey *Survey, most []float64) *Population {
	people := &Population{weights: p.Panel.Weights}
	for i, counts := range p.Panel.Counts {
		h := &countHabit{counts: slices.Compact(slices.Sorted(slices.Values(counts))), observed: p.Observed(i), periodic: !p.Lines[i].IsChannel}
		h.weights = make([]float64, len(h.counts))
		kinds := make([]int32, len(counts))
		for person, count := range counts {
			kind, _ := slices.BinarySearch(h.counts, count)
			kinds[person] = int32(kind)
			h.weights[kind] += people.weights[person]
		}
		if given := &survey.Lines[i]; given.WeeklyPoints != nil {
			given.weekly = fitChannel(given.WeeklyPoints, 0)
		}
		people.lines = append(people.lines, survey.Lines[i].seated(h, seatingOfKinds(kinds, h.weights)))
		if most[i] > h.observed*(1+deliveryRounding) || people.Deliverable(i, most[i]) < most[i] {
			return nil
		}
	}
	return people
}

// observedDuplications are those of one insertion of a vehicle, and of all that was observed of a channel.
func observedDuplications(meter *budget.Meter, p *plan.Plan) []float64 {
	m, size := p.Size(), len(p.Panel.Weights)
	everyone, seen := &Population{weights: p.Panel.Weights, lines: make([]line, m)}, make([]float64, m*size)
	for i, counts := range p.Panel.Counts {
		periods := 1.0
		if !p.Lines[i].IsChannel {
			periods = p.Observed(i)
		}
		for person, count := range counts {
			seen[i*size+person] = min(1, count/periods)
		}
	}
	duplications := make([]float64, m*m)
	for j, shares := range everyone.overlaps(seen) {
		for i, share := range shares {
			duplications[i*m+j], duplications[j*m+i] = share, share
		}
		if !meter.Did(float64(j * size)) {
			break
		}
	}
	return duplications
}
