package population

import (
	"encoding/binary"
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

// respondents is a panel as a population, in which those with the same counts are one class.
type respondents struct {
	*Population
	classOf []int32
}

// countRespondents is nil if the panel has not seen enough to count these amounts.
func countRespondents(p *plan.Plan, survey *Survey, most []float64) *respondents {
	panel := p.Panel
	r := &respondents{Population: &Population{}, classOf: make([]int32, len(panel.Weights))}
	var examples []int // a respondent of each class
	var key []byte
	classes := map[string]int32{}
	for person := range panel.Weights {
		key = key[:0]
		for _, counts := range panel.Counts {
			key = binary.AppendUvarint(key, uint64(counts[person]))
		}
		class, known := classes[string(key)]
		if !known {
			class, examples = int32(len(examples)), append(examples, person)
			classes[string(key)] = class
		}
		r.classOf[person] = class
	}
	r.weights = make([]float64, len(examples))
	r.weights = r.weightsOf(panel)
	for i, counts := range panel.Counts {
		h := &countHabit{observed: p.Observed(i), periodic: !p.Lines[i].IsChannel}
		for _, person := range examples {
			h.counts = append(h.counts, counts[person])
		}
		slices.Sort(h.counts)
		h.counts = slices.Compact(h.counts)
		h.weights = make([]float64, len(h.counts))
		kinds := make([]int32, len(examples))
		for class, person := range examples {
			kind, _ := slices.BinarySearch(h.counts, counts[person])
			kinds[class] = int32(kind)
			h.weights[kind] += r.weights[class]
		}
		if given := &survey.Lines[i]; given.WeeklyPoints != nil {
			given.weekly = fitChannel(given.WeeklyPoints, 0)
		}
		r.lines = append(r.lines, survey.Lines[i].seated(h, seatingOfKinds(kinds, h.weights)))
		if most[i] > h.observed*(1+deliveryRounding) || !h.periodic && r.MeanContacts(i, most[i]) < most[i]*(1-deliveryRounding) {
			return nil
		}
	}
	return r
}

// weightsOf are the classes' in the whole panel, or in a part of it.
func (r *respondents) weightsOf(panel *plan.Panel) []float64 {
	weights := make([]float64, len(r.weights))
	for person, class := range r.classOf {
		weights[class] += panel.Weights[person]
	}
	return weights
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
