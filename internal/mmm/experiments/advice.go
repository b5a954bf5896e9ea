package experiments

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"reachmix/internal/num"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// A gain under this share of the budget is within the error of working it out.
const negligible = 1e-4

// advise sums a plan up. tried also has the tests that cost too much.
func (p *Planner) advise(plan *Plan, tried []Test, y *year) {
	if len(plan.Tests) > 0 && plan.Tests[0].Value > negligible*plan.Budget {
		best := &plan.Tests[0]
		plan.Worthwhile = true
		plan.Advice = fmt.Sprintf("The best test is to %s. That moves %s of spend. It should cost about %s in profit, and improve next year's budget by about %s. "+
			"It would measure the return to about ± %.2g, where the model expects %.2g.", best.Words(), plan.money(best.IncrementalSpend),
			plan.money(best.Cost), plan.money(best.Gain), best.ExpectedStandardError, best.ExpectedROI)
		if best.Power < 0.5 {
			plan.Advice += " The result will probably not be significant alone: enter it in the fit whatever it is."
		}
		return
	}
	if len(plan.Tests) == 0 {
		plan.Advice = p.whyNone(plan, tried)
		p.Warnings.Add("no_test_pays", "no test fits the limits")
		return
	}
	p.Warnings.Add("no_test_pays", "no test would improve next year's budget by more than it costs")
	channel, worth := p.mostToLearn(y)
	most := slices.MaxFunc(plan.Tests, func(a, b Test) int { return cmp.Compare(a.Gain, b.Gain) })
	switch {
	case most.Gain > negligible*plan.Budget:
		plan.Advice = fmt.Sprintf("No test pays for itself. It would teach most to %s, but that would cost about %s and improve next year's budget by about %s.",
			most.Words(), plan.money(most.Cost), plan.money(most.Gain))
	case worth > negligible*plan.Budget:
		plan.Advice = "No test pays for itself: sales swing too much for any of these to show enough."
	default:
		plan.Advice = "No test pays for itself: no result is likely to change next year's budget."
		return
	}
	if worth > negligible*plan.Budget {
		finer := "A platform's test between people"
		if p.model.National() {
			finer = "A test between regions or people"
		}
		plan.Advice += fmt.Sprintf(" Knowing the return of %.60s exactly would be worth about %s. %s may be precise enough.", channel, plan.money(worth), finer)
	}
}

func (p *Planner) whyNone(plan *Plan, tried []Test) string {
	switch {
	case p.lengths == nil:
		return fmt.Sprintf("These data cannot judge a test: each period is %d days, and a test lasts weeks. Fit weekly or monthly data.", p.model.Data.IntervalDays())
	case tried == nil:
		return "No test fits the limits. A channel can be tested only where it had spend in the last year: allow other channels or geos."
	}
	cheapest := slices.MinFunc(tried, func(a, b Test) int { return cmp.Compare(a.Cost, b.Cost) })
	return fmt.Sprintf("No test fits the limits. The cheapest is to %s, for about %s: allow a higher max_cost.", cheapest.Words(), plan.money(cheapest.Cost))
}

// mostToLearn is the channel whose ROI it would be worth most to know, of those that may be tested.
func (p *Planner) mostToLearn(y *year) (channel string, worth float64) {
	const sharp = 100 // errors in a standard deviation
	for _, term := range p.terms {
		scores := y.rois(term)
		floats.Scale(sharp/stat.PopStdDev(scores, nil), scores)
		if num.Finite(floats.Sum(scores)) {
			if own := y.sampleInformation(scores); own > worth {
				channel, worth = p.model.Terms[term].Name, own
			}
		}
	}
	return channel, worth
}

func (plan *Plan) money(amount float64) string {
	return strings.TrimSpace(rounded(amount) + " " + plan.Currency)
}

// rounded writes an amount to two digits, with its thousands apart.
func rounded(amount float64) string {
	if !(amount >= 100 && amount < 1e15) {
		return fmt.Sprintf("%.2g", amount)
	}
	unit := math.Pow10(int(math.Log10(amount)) - 1)
	text := fmt.Sprintf("%.0f", unit*math.Round(amount/unit))
	for at := len(text) - 3; at > 0; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}
