package validate

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
)

// leastWeighed is the number of equal draws that weighted ones must be worth (Kish, 1965), which is about what a refit gives.
const leastWeighed = 150

// reweigh finds the ROIs of a model that differs from the fitted one in its paid channels' priors alone. Its posterior is the
// fitted one times the ratio of the priors, so the draws at hand serve, unless a few of them would carry all the weight.
func (j *Job) reweigh(other *mmm.Model) (rois []Estimate, served bool) {
	var p mmm.Params
	weights := make([]float64, j.draws.Len())
	for draw := range weights {
		j.draws.View(draw, &p)
		weights[draw] = logPaidPrior(other, &p) - logPaidPrior(j.model, &p)
	}
	total := floats.LogSumExp(weights)
	for draw, logWeight := range weights {
		weights[draw] = math.Exp(logWeight - total)
	}
	if !(1/floats.Dot(weights, weights) >= leastWeighed) {
		return nil, false
	}
	summarizer := analysis.NewSummarizer(j.draws, j.result.ConfidenceLevel)
	for i, values := range j.drawn {
		rois = append(rois, Estimate{j.model.Terms[i].Name, summarizer.Brief(resample(values, weights))})
	}
	return rois, true
}

// logPaidPrior is the log prior of the paid channels' targets and allowances, and of their pool.
func logPaidPrior(m *mmm.Model, p *mmm.Params) (total float64) {
	for i := range m.Paid {
		for _, role := range []mmm.Role{mmm.Target, mmm.Allowance} {
			if m.Terms[i].Free(role) {
				total += m.PriorOf(i, role, p).LogDensity(*p.Terms[i].Scalar(role))
			}
		}
	}
	if !m.Pool.Empty() && !m.Scales[m.Pool.From].Prior.Fixed() {
		total += m.Scales[m.Pool.From].Prior.LogDensity(p.Scales[m.Pool.From])
	}
	return total
}

// resample repeats each value in proportion to its weight, at even steps through the weights, which sum to 1.
func resample(values, weights []float64) []float64 {
	taken, from, passed := make([]float64, len(values)), 0, weights[0]
	for i := range taken {
		for ; passed < (float64(i)+0.5)/float64(len(taken)) && from+1 < len(values); passed += weights[from] {
			from++
		}
		taken[i] = values[from]
	}
	return taken
}
