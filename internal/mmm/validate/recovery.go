package validate

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"reachmix/internal/data/dataset"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/num"
)

// Recovery tells whether the model finds ROIs that were planted on the data's own spend.
type Recovery struct {
	analysis.Verdict
	// Error is Σ spend·|ROI − planted| over Σ spend·planted; a channel that experiments have tested does not count as
	// missed. Coverage is the share of intervals that hold what was planted.
	Error    num.Float `json:"error"`
	Coverage num.Float `json:"coverage"`
	Rounds   []Round   `json:"rounds"`
}

// Round is one fit of planted sales.
type Round struct {
	Channels []Planting `json:"channels"`
}

// Planting is an estimate beside the truth.
type Planting struct {
	Estimate
	Planted float64 `json:"planted"`
}

// Rounds come in pairs. A pair shares a draw, and so a baseline and its noise; what is planted high in one is low in the other.
const (
	recoveryRounds        = 4
	plantedLow, plantedUp = 0.5, 1.5
)

func (j *Job) planRecovery() {
	for round := range recoveryRounds {
		var planted []float64
		j.refits = append(j.refits, refit{
			what: "on planted ROIs",
			state: func(spec *mmm.Spec) (*dataset.Data, error) {
				// Experiments measured the real ROIs, not these.
				spec.Experiments = nil
				omitPriors(spec, spec.Origin.Calibrated, func(parameter string) bool { return strings.HasPrefix(parameter, string(mmm.ROI)) })
				planted = j.plantedROIs(round)
				return j.plant(planted, (round/2+1)*j.draws.Len()/(recoveryRounds/2)-1)
			},
			take: func(_ context.Context, _ *draws.Store, rois []Estimate) error {
				var found Round
				for i, estimate := range rois {
					found.Channels = append(found.Channels, Planting{estimate, planted[i]})
				}
				recovery := cmp.Or(j.result.Recovery, new(Recovery))
				recovery.Rounds = append(recovery.Rounds, found)
				j.result.Recovery = recovery
				return nil
			},
		})
	}
}

// plantedROIs lie about each channel's own, or about half of the overall one if that is more: half of nothing would test
// nothing. Neighbours go opposite ways in the first pair, and those two apart in the second.
func (j *Job) plantedROIs(round int) []float64 {
	rois, least := make([]float64, len(j.fitted)), math.Abs(j.overallROI(j.fitted))/2
	for i, estimate := range j.fitted {
		factor := plantedLow
		if (i>>(round/2)+round)%2 == 0 {
			factor = plantedUp
		}
		rois[i] = factor * max(float64(estimate.ROI.Mean), least)
	}
	return rois
}

// plant swaps one draw's paid effects for multiples of them that have those ROIs. All else in the sales stays as it was:
// the real baseline and the real noise, and whatever follows the spend without being caused by it.
func (j *Job) plant(rois []float64, draw int) (*dataset.Data, error) {
	m, e := j.model, j.model.Observed().NewEvaluator()
	var p mmm.Params
	j.draws.View(draw, &p)
	effects, kpi := e.Predict(&p).Effects, slices.Clone(m.Data.KPI)
	for i := range rois {
		if effects[i] == 0 {
			rois[i] = 0
			continue
		}
		more, column := rois[i]*m.Terms[i].TotalSpend/effects[i]-1, e.Column(i)
		for cell := range kpi {
			kpi[cell] += more * p.Terms[i].Coef[cell%m.G] * column[cell] * m.KPISD * m.Size[cell%m.G]
		}
	}
	for cell := range kpi {
		kpi[cell] = max(kpi[cell], min(m.Data.KPI[cell], 0))
	}
	return m.Data.WithKPI(kpi)
}

func (r *Recovery) judge(channels []Channel) {
	const mostError = 0.45
	if r == nil {
		return
	}
	var missed, earned, covered float64
	for i := range channels {
		var planted, found []float64
		for _, round := range r.Rounds {
			c := round.Channels[i]
			planted, found = append(planted, c.Planted), append(found, float64(c.ROI.Mean))
			if earned += channels[i].Spend * c.Planted; !channels[i].tested {
				missed += channels[i].Spend * math.Abs(float64(c.ROI.Mean)-c.Planted)
			}
			if float64(c.ROI.CILo) <= c.Planted && c.Planted <= float64(c.ROI.CIHi) {
				covered++
			}
		}
		channels[i].Recovered = num.Float(stat.Covariance(planted, found, nil) / stat.Variance(planted, nil))
	}
	r.Error, r.Coverage = num.Float(missed/earned), num.Float(covered/float64(len(channels)*len(r.Rounds)))
	r.Verdict = analysis.Found(analysis.PassIf(!(r.Error > mostError), analysis.NeedsReview),
		"Vary each channel's spend more, or pause it in some weeks or geos, so that its effect can show.",
		"Known ROIs that were planted on this spend were missed by %.0f%% on average.", 100*r.Error)
}
