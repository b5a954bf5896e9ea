package population

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"reachmix/internal/budget"
)

// A reach range multiplies and divides the odds of an assumed loyalty by a factor, and moves the latent correlation of
// an unknown pair by a step.
const (
	loyaltyDoubt       = 2
	singleLoyaltyDoubt = 4
	correlationDoubt   = 0.3
)

// notableRounding is how far the last digit of r2 may move a vehicle's reach without a word.
const notableRounding = 0.02

// others are the populations in which all that is in doubt about a schedule is moved toward more reach, and toward
// less. There are none where everything was measured.
func (f *DefaultFit) others(ctx context.Context, b *budget.Budget, amounts []float64) (others []*Population, err error) {
	a := &f.assumed
	if f.counted {
		return nil, nil
	}
	doubts := map[int][2]Line{} // toward more reach, and less
	for _, i := range a.withoutR2 {
		doubts[i] = a.loyaltyDoubts(i, amounts[i])
	}
	for i, line := range a.survey.Lines {
		if span, matters := a.roundingDoubts(i, amounts[i]); matters {
			doubts[i] = span
		} else if line.IsChannel && line.Audience > 0 && len(line.Points) < 2 {
			doubts[i] = shapeDoubts(line, amounts[i])
		}
	}
	if len(doubts) == 0 && a.unknownPairs() == 0 {
		return nil, nil
	}
	for side, direction := range []float64{-1, 1} {
		survey := *a.survey
		survey.Lines, survey.UnknownShift = slices.Clone(survey.Lines), direction*correlationDoubt
		refit := a.unknownPairs() > 0
		for i, span := range doubts {
			survey.Lines[i], refit = span[side], refit || !span[side].IsChannel
		}
		if !refit { // a channel's other curve has the same kinds of people, who can keep their seats
			other := &Population{weights: f.weights, lines: slices.Clone(f.lines), positions: f.positions}
			for i, span := range doubts {
				other.lines[i] = span[side].seated(span[side].habit, f.lines[i].seats)
			}
			others = append(others, other)
			continue
		}
		other, err := Fit(ctx, b, &survey)
		if err != nil {
			return nil, err
		}
		others = append(others, other)
	}
	return others, nil
}

func withLoyalties(line Line, least, most float64) [2]Line {
	line.habit = nil
	span := [2]Line{line, line}
	span[0].Loyalty, span[1].Loyalty = clamp(least, 0, 1), clamp(most, 0, 1)
	return span
}

func (a *assumptions) loyaltyDoubts(i int, insertions float64) [2]Line {
	line := a.survey.Lines[i]
	moved := func(factor float64) float64 { return line.Loyalty * factor / (1 - line.Loyalty + line.Loyalty*factor) }
	if a.unfitForSpots(i, insertions) {
		return withLoyalties(line, line.Audience/a.doubt, moved(a.doubt))
	}
	return withLoyalties(line, moved(1/a.doubt), moved(a.doubt))
}

// unfitForSpots finds a loyalty as low as television's on many spots whose rating is far lower still.
func (a *assumptions) unfitForSpots(i int, insertions float64) bool {
	const likeTelevision, farAbove = 0.05, 3
	line := &a.survey.Lines[i]
	return line.Loyalty <= likeTelevision && line.Loyalty > farAbove*line.Audience && insertions*line.Loyalty > 1
}

// roundingDoubts moves a measured r2 by half of its last digit, where that moves the vehicle's own reach notably.
func (a *assumptions) roundingDoubts(i int, insertions float64) (span [2]Line, matters bool) {
	line, p := a.survey.Lines[i], a.plan
	if !line.Measured || line.Points != nil || insertions <= 2 || p.Panel != nil {
		return span, false
	}
	// Surveys publish a tenth of a percent at least, and 4 may have been 4.0.
	const coarsest = 0.001
	given := &p.Request.Vehicles[i]
	step := min(coarsest, min(lastDigit(*given.R1), lastDigit(*given.R2))/p.Request.Whole())
	loyalty, half := loyaltyOfR2(p, i), step/2/(line.Audience*(1-line.Audience))
	span = withLoyalties(line, loyalty-half, max(0, loyalty)+half)
	// The Beta-Binomial is near enough to tell whether it matters.
	reach := func(loyalty float64) float64 {
		return betaBinomial(make([]float64, 1), insertions, line.Audience, min(loyalty, mostStickiness))
	}
	return span, max(reach(span[0].Loyalty)-reach(line.Loyalty), reach(line.Loyalty)-reach(span[1].Loyalty)) > notableRounding
}

// lastDigit is the value of a number's last digit that is not 0.
func lastDigit(x float64) float64 {
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', -1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	return math.Pow10(power - max(0, len(digits)-len("1.")))
}

// shapeDoubts bends a curve about its one point. Heavier users mean more reach beyond the point, and less before it.
func shapeDoubts(line Line, amount float64) (span [2]Line) {
	toMore := -shapeDoubt
	if len(line.Points) == 1 && amount > line.Points[0].Amount {
		toMore = shapeDoubt
	}
	for side, change := range []float64{toMore, -toMore} {
		span[side] = line
		span[side].habit = line.habit.(*rateHabit).bent(line.Points, line.MaxReach, change)
	}
	return span
}
