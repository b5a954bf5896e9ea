package experiments

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/budget"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/num"
)

// Channel is what the model knows of a paid channel, with the reasons to doubt that.
type Channel struct {
	Name string `json:"name"`
	// Spend and ROI are those of the last year's media, at the latest strength.
	Spend  float64        `json:"spend"`
	ROI    analysis.Brief `json:"roi"`
	Tested bool           `json:"tested"`
	Hints  []Hint         `json:"hints"`
}

// Hint is a reason to test a channel that the value of a test may not show, since that takes the model at its word.
type Hint struct {
	Code   string `json:"code"`
	Detail string `json:"detail"`
}

// hints has the kinds of Google Meridian's recommendations: an ROI that is implausible, one that is vague, and a risk of bias.
func (p *Planner) hints(ctx context.Context, b *budget.Budget, store *draws.Store, y *year) ([]Channel, error) {
	const highROI, lowROI, wideInterval, leastSpendShare, muchAllowed, tail = 10, 0.3, 1.5, 0.05, 0.25, 0.05
	m, money := p.model, p.scope.Outcome == analysis.Revenue
	channels := make([]Channel, m.Paid)
	for i, term := range m.Terms[:m.Paid] {
		if err := b.Check(ctx); err != nil {
			return nil, err
		}
		rois := y.rois(i)
		slices.Sort(rois)
		mean, low, high := stat.Mean(rois, nil), num.SortedQuantile(rois, tail), num.SortedQuantile(rois, 1-tail)
		c := &channels[i]
		*c = Channel{Name: term.Name, Spend: y.spends[i], Tested: term.Tested, ROI: analysis.Brief{Mean: num.Float(mean), CILo: num.Float(low), CIHi: num.Float(high)}}
		hint := func(holds bool, code, format string, args ...any) {
			if holds && y.spends[i] > 0 {
				c.Hints = append(c.Hints, Hint{code, fmt.Sprintf(format, args...)})
			}
		}
		hint(money && !term.Tested && mean > highROI, "high_roi", "An ROI of %.3g is rare. The channel may stand in for something that the model lacks.", mean)
		hint(money && !term.Tested && high < lowROI, "low_roi", "An ROI under %.2g is rare. The model may miss an effect that comes late, or through another channel.", high)
		share := y.spends[i] / floats.Sum(y.spends)
		hint(high-low > wideInterval*mean && share > leastSpendShare, "wide_interval", "It takes %.0f%% of the spend, and its ROI may be anything from %.2g to %.2g.", 100*share, low, high)
		allowed := allowedShare(store, i)
		hint(!term.Tested && allowed > muchAllowed, "follows_demand", "Its spend varies little or with demand, so %.0f%% of what goes with it is put down to demand by assumption.", 100*allowed)
	}
	return channels, nil
}

// allowedShare is the part of a channel's mean fitted coefficient that is its bias.
func allowedShare(store *draws.Store, term int) float64 {
	m := store.Model()
	var bias, effect float64
	biases := make([]float64, m.G)
	for draw := range store.Len() {
		p := store.Term(draw, term)
		m.Terms[term].Biases(biases, &p)
		bias, effect = bias+floats.Dot(biases, m.Size), effect+floats.Dot(p.Coef, m.Size)
	}
	return bias / (bias + effect)
}
