package solver

import (
	"math"
	"strconv"
	"strings"

	"reachmix/internal/budget"
)

// RungWork is the work of one rung.
const RungWork = 150

// GridStep is the power of ten that Meridian's search moves money in.
func GridStep(amount, gtol float64) float64 {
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

// RoundTo is the nearest multiple of step.
func RoundTo(step, amount float64) float64 { return math.RoundToEven(amount/step) * step }

// ladder is one channel's grid of spends, and how far the search has gone up it.
type ladder struct {
	lower, step float64
	outcomes    []float64
	steepest    []int

	// The channel is at rung at. Its best move is to rung to, for ratio more outcome per unit of money.
	at, to int
	ratio  float64
}

// Rungs counts the spends that the grid tries within limits.
func Rungs(within Limits, step float64) float64 {
	return math.Round((within.Upper-within.Lower)/step) + 1
}

func newLadder(meter *budget.Meter, c Curve, within Limits, step float64) (*ladder, error) {
	l := &ladder{lower: within.Lower, step: step, outcomes: make([]float64, int(Rungs(within, step)))}
	for rung := range l.outcomes {
		if !meter.Did(RungWork) {
			return nil, meter.Err()
		}
		l.outcomes[rung] = c.Value(l.spend(rung))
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

// Goal is when a search has spent enough: at a budget, or else at one of the two targets.
type Goal struct {
	Budget                float64
	TargetROI, TargetMROI *float64
}

// forbids reports whether a move of that ratio, to those totals, goes too far.
func (g Goal) forbids(ratio, spend, outcome float64) bool {
	switch {
	case g.TargetMROI != nil:
		return ratio < *g.TargetMROI
	case g.TargetROI != nil:
		return outcome/spend < *g.TargetROI && ratio < outcome/spend
	default:
		return spend > g.Budget
	}
}

// SearchGrid is Meridian's search: from the lower bounds, the move with the best ratio, until one goes too far.
func SearchGrid(meter *budget.Meter, curves []Curve, bounds []Limits, step float64, until Goal) ([]float64, error) {
	ladders, spends := make([]*ladder, len(curves)), make([]float64, len(curves))
	var spend, outcome float64
	for i, c := range curves {
		l, err := newLadder(meter, c, bounds[i], step)
		if err != nil {
			return nil, err
		}
		ladders[i], spend, outcome = l, spend+l.lower, outcome+l.outcomes[0]
	}
	for meter.Did(float64(len(ladders))) {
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
	return spends, meter.Err()
}
