package allocate

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/mmm/allocate/solver"
)

const (
	// budgetFactor is how far from the draft's cost, either way, a budget may be without a warning.
	budgetFactor = 2
	// mediaFactor is how many times the most in the data a period's media may be without a warning.
	mediaFactor = 1.2

	// Beyond these, sums and products would leave the range of a float64 or lose their digits.
	smallestAmount, largestAmount = solver.SmallestAmount, 1e100
	largestMultiplier             = 1e30
)

// checkSizes refuses a future whose numbers are too large to compute with. Those of the past are checked already.
func (d *draft) checkSizes() error {
	for _, f := range d.flights {
		if size := floats.Max(slices.Concat(f.x, f.frequency, d.weight, []float64{f.spend})); size > largestAmount {
			return fault.NotApplicable("/future", "the media, spend or revenue per KPI drafted for %s come to %g, above the %g that plans are computed up to; check for a stray value",
				f.name, size, largestAmount)
		}
	}
	return nil
}

func checkMultiplier(f flight, multiplier float64) error {
	if multiplier <= largestMultiplier {
		return nil
	}
	return fault.NotApplicable("", "the plan may put %.3g times the drafted spend into %s, and at most %g times can be computed; check the unit of its spend, or lower its bounds",
		multiplier, f.name, largestMultiplier)
}

// warnOfBudget tells of a total that suggests a window other than the one that the caller had in mind.
func (p *planner) warnOfBudget(what string, total float64) {
	if w := p.window; total < w.Spend/budgetFactor || total > w.Spend*budgetFactor {
		p.setting.Warnings.Add("extrapolation", "%s is %s, spread over %d periods from %v to %v that cost %s as drafted; if it is meant for other periods, choose them with future, or with selection.start and selection.end",
			what, money(total), w.Periods, w.Start, w.End, money(w.Spend))
	}
}

// warnOfPurchase tells of one that the data say little or nothing about, and reports whether it did. Its amount may
// be off by rounding.
func (p *planner) warnOfPurchase(what string, pu purchase, rounding float64) bool {
	before := len(p.setting.Warnings)
	if unpriced := pu.unpriced(); unpriced > 0 {
		p.setting.Warnings.Add("no_drafted_spend", "%s spends %s on %s where the window has no spend to give it a price and a flighting, so that money counts as returning nothing; draft some there with future, or choose other periods",
			what, money(unpriced), pu.name)
	}
	// A past window holds the data's own peak, which the default constraints pass by design, up to twice.
	if p.future || pu.byGeo != nil || pu.flighted || pu.amount-rounding > budgetFactor*pu.spend {
		p.warnOfMedia(what, pu)
	}
	return len(p.setting.Warnings) > before
}

// unpriced is the part of the amount that goes where nothing was drafted.
func (pu purchase) unpriced() (amount float64) {
	if pu.spend == 0 {
		return pu.amount
	}
	for g, inGeo := range pu.byGeo {
		if pu.spendByGeo[g] == 0 {
			amount += inGeo
		}
	}
	return amount
}

// warnOfMedia compares a purchase's busiest period with the data's: over all geos together, and failing that in each
// geo, per head, since geos share one curve.
func (p *planner) warnOfMedia(what string, pu purchase) {
	term, all := &p.model.Terms[pu.term], p.model.Lag+p.model.T
	planned := impressions(pu.times(pu.multipliers()).x, pu.frequency)[p.lags()*len(p.geos):]
	seen := impressions(term.Scaled, term.Frequency)
	if ratio := p.busiestPeriod(planned) / p.busiestPeriod(p.cut(seen, 0, all)); ratio > mediaFactor {
		p.setting.Warnings.Add("extrapolation", "%s gives %s %.3g times as much media in one period as any period of the data; the model has not seen what that returns",
			what, pu.name, ratio)
		return
	}
	var crowded []string
	for g, most := 0, floats.Max(seen); g < len(p.geos); g++ {
		for cell := g; cell < len(planned); cell += len(p.geos) {
			if planned[cell] > mediaFactor*most {
				crowded = append(crowded, p.geoName(g))
				break
			}
		}
	}
	if crowded != nil {
		p.setting.Warnings.Add("extrapolation", "%s gives %s, in %s, over %g times as much media per head in one period as any geo had in the data; the model has not seen what that returns",
			what, pu.name, table.List(crowded), mediaFactor)
	}
}

func impressions(x, frequency []float64) []float64 {
	if frequency == nil {
		return x
	}
	return floats.MulTo(make([]float64, len(x)), x, frequency)
}

// busiestPeriod is the largest total, over the draft's geos, of a period's media per head.
func (d *draft) busiestPeriod(perHead []float64) (most float64) {
	population := d.cut(d.model.Data.Population, 0, 1)
	for period := range slices.Chunk(perHead, len(d.geos)) {
		most = max(most, floats.Dot(period, population))
	}
	return most
}

// money words an amount in full, without the noise in its last digits.
func money(amount float64) string { return fmt.Sprintf("%.11g", amount) }
