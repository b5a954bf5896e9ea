package validate

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/data/dataset"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/num"
)

// Placebo is the fit of a channel that never ran: the largest untested one's media, backwards in time.
type Placebo struct {
	analysis.Verdict
	Copies string         `json:"copies"`
	ROI    analysis.Brief `json:"roi"`
	// Ratio divides its mean ROI by that of all paid media in the model itself.
	Ratio num.Float `json:"ratio"`
}

// mostPlacebo is the share of a real ROI that a placebo may be given. An ROI cannot be negative, so it always gets some.
// docs/review.md says how it was chosen.
const mostPlacebo = 0.4

func (j *Job) planPlacebo() {
	m := j.model
	var untested []dataset.Channel
	for i, channel := range m.Data.Channels[:m.Paid] {
		if !analysis.Tested(m, i) {
			untested = append(untested, channel)
		}
	}
	if untested == nil {
		j.Warnings.Add("refit_skipped", "there is no placebo: experiments have tested every channel, and a placebo would have none")
		return
	}
	source := slices.MaxFunc(untested, func(a, b dataset.Channel) int { return cmp.Compare(a.TotalSpend(), b.TotalSpend()) })
	name := "placebo"
	for slices.ContainsFunc(m.Terms, func(term mmm.Term) bool { return term.Name == name }) {
		name += "_"
	}
	j.refits = append(j.refits, refit{
		what: "with a placebo",
		state: func(*mmm.Spec) (*dataset.Data, error) {
			impressions := slices.Clone(source.Exposure)
			if source.Frequency != nil {
				floats.Mul(impressions, source.Frequency)
			}
			exposure := backwards(impressions, m.G)
			spend := slices.Clone(exposure[m.Data.Lag*m.G:])
			if total := floats.Sum(spend); total > 0 {
				floats.Scale(source.TotalSpend()/total, spend)
			}
			return m.Data.WithChannel(name, exposure, spend)
		},
		take: func(_ context.Context, _ *draws.Store, rois []Estimate) error {
			placebo, _ := find(rois, name)
			j.result.Placebo = &Placebo{Copies: source.Name, ROI: placebo.ROI, Ratio: placebo.ROI.Mean / num.Float(j.overallROI(j.fitted))}
			return nil
		},
	})
}

// overallROI is that of the model's paid channels together.
func (j *Job) overallROI(rois []Estimate) float64 {
	var earned, spend float64
	for i, term := range j.model.Terms[:j.model.Paid] {
		earned, spend = earned+float64(rois[i].ROI.Mean)*term.TotalSpend, spend+term.TotalSpend
	}
	return earned / spend
}

// backwards reverses the periods of a series. A symmetric plan is then its own twin, and a steady climb stays in step
// with itself, so the reversal is also turned round to where it is least like the original.
func backwards(cells []float64, geos int) (best []float64) {
	const turns = 12
	periods := len(cells) / geos
	totals := func(cells []float64) (sums []float64) {
		for period := range slices.Chunk(cells, geos) {
			sums = append(sums, floats.Sum(period))
		}
		return sums
	}
	original, least := totals(cells), math.Inf(1)
	for turn := range turns {
		turned := make([]float64, 0, len(cells))
		for t := range periods {
			from := (2*periods - 1 - t - turn*periods/turns) % periods
			turned = append(turned, cells[from*geos:][:geos]...)
		}
		if likeness := math.Abs(stat.Correlation(original, totals(turned), nil)); best == nil || likeness < least {
			best, least = turned, likeness
		}
	}
	return best
}

func (p *Placebo) judge() {
	if p != nil {
		p.Verdict = analysis.Found(analysis.PassIf(!(p.Ratio > mostPlacebo), analysis.NeedsReview),
			"Run an experiment on "+p.Copies+", or vary its spend more: these data would credit media that did nothing.",
			"A channel that never ran was given an ROI of %.3g, which is %.0f%% of that of the real ones.", p.ROI.Mean, 100*p.Ratio)
	}
}
