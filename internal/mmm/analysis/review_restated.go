package analysis

import (
	"math"
	"slices"

	"reachmix/internal/mmm"
	"reachmix/internal/num"
)

// The shares of the variance of the outcome's changes that dividing it by a channel's spend takes away.
const restating, surelyRestating, copying = 0.5, 0.9, 0.99

// CopiesOutcome reports whether a channel's spend is so nearly a fixed share of the outcome that every fit fails its review.
func CopiesOutcome(m *mmm.Model) bool { return restatement(Whole(m)).value > copying }

// restatement looks for spend that is a fixed share of the outcome, such as a commission. Media that work move it
// by a small part of their own change, so dividing by their spend makes it less steady, not more.
func restatement(whole *Scope) (worst extreme) {
	const leastChanges = 8
	m := whole.Model
	outcomes := byPeriod(m, whole.actual)
	for _, term := range m.Terms[:m.Paid] {
		spends := byPeriod(m, func(cell int) float64 { return term.Spend[cell] })
		var changes, all, left float64
		for t := 1; t < len(spends); t++ {
			change, ofSpend := math.Log(outcomes[t]/outcomes[t-1]), math.Log(spends[t]/spends[t-1])
			if num.Finite(change + ofSpend) {
				changes, all, left = changes+1, all+change*change, left+(change-ofSpend)*(change-ofSpend)
			}
		}
		if changes >= max(leastChanges, float64(len(spends))/2) && all > 0 {
			worst.see(max(1-left/all, 0), term.Name)
		}
	}
	return worst
}

func (r *reviewer) checkRestatement() *Gauge {
	worst := restatement(r.whole.scope)
	if worst.value <= restating {
		return gauge(Found(Pass, "", "No channel's spend is a fixed share of the outcome."), worst.value, restating)
	}
	// Paid search can do the same and still be a channel. The model is lost only if it takes the column for the cause,
	// or if the column leaves nothing for the others to explain.
	credited := r.effects[slices.IndexFunc(r.effects, func(e effect) bool { return e.name == worst.name })].mean / r.model.TotalOutcome
	status := NeedsReview
	if worst.value > copying || worst.value > surelyRestating && credited > mostMediaShare {
		status = Fail
	}
	return gauge(Found(status, "Take it out of the channels if it is a commission or a cost of sales, and else test it with an experiment.",
		"The spend of %s rises and falls in proportion to the outcome, so it may be sales that cause it.", worst.name), worst.value, restating, worst.name)
}
