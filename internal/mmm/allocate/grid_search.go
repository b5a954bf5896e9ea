package allocate

import (
	"cmp"
	"context"
	"math"
	"strconv"
	"strings"

	"reachmix/internal/budget"
)

// gridTolerance keeps a curve's error out of the 8 decimals that the search compares ratios to.
const gridTolerance = 1e-12

// smallestGridBudget is the budget below which the least step, 1, is over 1% of it, as with spend given in millions.
const smallestGridBudget = 100

func (p *planner) newGridSearch(o *Optimization) *search {
	s := &search{step: gridStep(o.amount(p.draft), cmp.Or(o.Gtol, defaultGtol)), cost: p.curvesCost(usualMultipliers)}
	var bounds []limits
	for i, amount := range o.initialAmounts(p.draft) {
		s.initial = append(s.initial, purchase{flight: p.flights[i], amount: roundTo(s.step, amount)})
		within := o.relativeLimits(p.flights[i].name, s.initial[i].amount)
		bounds = append(bounds, limits{roundTo(s.step, within.lower), roundTo(s.step, within.upper)})

		const workPerRung = 150
		work := rungs(bounds[i], s.step) * float64(workPerRung+len(p.flights))
		s.cost.Cells += 2 * rungs(bounds[i], s.step)
		s.cost.Work, s.cost.WorstWork = s.cost.Work+work, s.cost.WorstWork+work
	}
	s.run = func(ctx context.Context, flights []flight) (best plan, _ []limits, err error) {
		curves := make([]curve, len(flights))
		for i, f := range flights {
			p.budget.Progress("response curves", i, len(flights))
			multipliers := limits{max(bounds[i].lower, s.step) / f.spend, bounds[i].upper / f.spend}
			whole, err := p.curves(ctx, f, curveOrder{multipliers: multipliers, tolerance: gridTolerance})
			if err != nil {
				return nil, nil, err
			}
			curves[i] = whole[0]
		}
		amounts, err := searchGrid(ctx, p.budget, curves, bounds, s.step, goal{s.initial.total(), o.TargetROI, o.TargetMROI})
		for i, amount := range amounts {
			best = append(best, purchase{flight: flights[i], amount: amount})
		}
		return best, bounds, err
	}
	return s
}

// gridStep is the power of ten that Meridian's search moves money in.
func gridStep(amount, gtol float64) float64 {
	if amount*gtol < 1 {
		return 1
	}
	return math.Pow10(decimalExponent(amount*gtol) + 1)
}

// decimalExponent is ⌊log₁₀ x⌋. math.Log10 falls just short at some powers of ten.
func decimalExponent(x float64) int {
	_, digits, _ := strings.Cut(strconv.FormatFloat(x, 'e', 14, 64), "e")
	exponent, _ := strconv.Atoi(digits)
	return exponent
}

func roundTo(step, amount float64) float64 { return math.RoundToEven(amount/step) * step }

// ladder is one channel's grid of spends, and how far the search has gone up it.
type ladder struct {
	lower, step float64
	outcomes    []float64
	steepest    []int

	// The channel is at rung at. Its best move is to rung to, for ratio more outcome per unit of money.
	at, to int
	ratio  float64
}

func rungs(within limits, step float64) float64 {
	return math.Round((within.upper-within.lower)/step) + 1
}

func newLadder(ctx context.Context, b *budget.Budget, c curve, within limits, step float64) (*ladder, error) {
	l := &ladder{lower: within.lower, step: step, outcomes: make([]float64, int(rungs(within, step)))}
	for rung := range l.outcomes {
		if err := checkEvery(ctx, b, rung); err != nil {
			return nil, err
		}
		l.outcomes[rung] = c.value(l.spend(rung))
	}
	l.steepest = hullSuccessors(l.outcomes, l.spend)
	l.findMove()
	return l, nil
}

func (l *ladder) spend(rung int) float64 { return l.lower + float64(rung)*l.step }

// findMove picks the lowest rung whose ratio, rounded to 8 decimals, is the greatest. The hull gives that ratio
// without a look at every rung above, which makes the whole search linear.
func (l *ladder) findMove() {
	if l.to = l.at; l.at == len(l.steepest) {
		return
	}
	ratio := func(rung int) float64 {
		return math.RoundToEven((l.outcomes[rung]-l.outcomes[l.at])/(l.spend(rung)-l.spend(l.at))*1e8) / 1e8
	}
	greatest := ratio(l.steepest[l.at])
	for l.to++; ratio(l.to) < greatest; {
		l.to++
	}
	l.ratio = ratio(l.to)
}

// goal is when a search has spent enough: at a budget, or else at one of the two targets.
type goal struct {
	budget                float64
	targetROI, targetMROI *float64
}

// forbids reports whether a move of that ratio, to those totals, goes too far.
func (g goal) forbids(ratio, spend, outcome float64) bool {
	switch {
	case g.targetMROI != nil:
		return ratio < *g.targetMROI
	case g.targetROI != nil:
		return outcome/spend < *g.targetROI && ratio < outcome/spend
	default:
		return spend > g.budget
	}
}

// searchGrid is Meridian's search: from the lower bounds, the move with the best ratio, until one goes too far.
func searchGrid(ctx context.Context, b *budget.Budget, curves []curve, bounds []limits, step float64, until goal) ([]float64, error) {
	ladders, spends := make([]*ladder, len(curves)), make([]float64, len(curves))
	var spend, outcome float64
	for i, c := range curves {
		l, err := newLadder(ctx, b, c, bounds[i], step)
		if err != nil {
			return nil, err
		}
		ladders[i], spend, outcome = l, spend+l.lower, outcome+l.outcomes[0]
	}
	for moves := 0; ; moves++ {
		if err := checkEvery(ctx, b, moves); err != nil {
			return nil, err
		}
		var best *ladder
		for _, l := range ladders {
			if l.to > l.at && (best == nil || l.ratio > best.ratio || l.ratio == best.ratio && l.to < best.to) {
				best = l
			}
		}
		if best == nil {
			break
		}
		spend += best.spend(best.to) - best.spend(best.at)
		outcome += best.outcomes[best.to] - best.outcomes[best.at]
		if until.forbids(best.ratio, spend, outcome) {
			break
		}
		best.at = best.to
		best.findMove()
	}
	for i, l := range ladders {
		spends[i] = l.spend(l.at)
	}
	return spends, nil
}

func checkEvery(ctx context.Context, b *budget.Budget, count int) error {
	const interval = 4096
	if count%interval != 0 {
		return nil
	}
	return b.Check(ctx)
}
