package plan

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/fault"
)

// MostWeeks is three years.
const MostWeeks = 156

// readWeeks takes the count from the request, or else from a flighting.
func (p *Plan) readWeeks() error {
	r := p.Request
	if p.Weeks = r.Weeks; p.Weeks == 0 {
		for i := range r.Vehicles {
			p.Weeks = max(p.Weeks, len(r.Vehicles[i].Flighting))
		}
		for i := range r.Channels {
			p.Weeks = max(p.Weeks, len(r.Channels[i].Flighting))
		}
	}
	if p.Weeks < 0 || p.Weeks > MostWeeks {
		return fault.Invalid("/weeks", "the plan has %d weeks; it may have 1 to %d", p.Weeks, MostWeeks)
	}
	return nil
}

// readFlight takes any weights, but not fractions that were meant to add up to 1 and do not.
func (r *lineReader) readFlight(i int, given []float64) []float64 {
	const shareRounding = 0.02
	sum := floats.Sum(given)
	switch {
	case given == nil:
	case len(given) != r.Weeks || len(given) == 0:
		r.refuse(&r.invalid, i, at("flighting"), "flighting has %d values, and the plan has %d weeks; give one for each week, with 0 for a pause", len(given), r.Weeks)
	case !(slices.Min(given) >= 0 && sum <= MostMoney):
		r.refuse(&r.invalid, i, at("flighting"), "flighting runs from %.10g to %.10g; each week needs 0 or more, up to %g in all", slices.Min(given), slices.Max(given), MostMoney)
	case sum == 0 && i >= len(r.Insertions):
		r.refuse(&r.invalid, i, at("flighting"), "flighting is 0 in every week; give the weeks in which it runs a share")
	case sum == 0:
	case slices.Max(given) < 1 && math.Abs(sum-1) > shareRounding && i >= len(r.Insertions):
		r.refuse(&r.invalid, i, at("flighting"), "the shares of flighting add up to %.6g; make that 1, or give whole weights", sum)
	default:
		shares := make([]float64, len(given))
		for week, weight := range given {
			shares[week] = weight / sum
		}
		return shares
	}
	return r.evenFlight
}

// countFlighted holds a vehicle's weekly insertions to its total, or makes the total of them.
func (r *lineReader) countFlighted(i int, vehicle *Vehicle) {
	sum := floats.Sum(vehicle.Flighting)
	switch {
	case vehicle.Flighting == nil || !(sum >= 0 && sum <= MostMoney):
	case slices.ContainsFunc(vehicle.Flighting, func(n float64) bool { return n != math.Trunc(n) }):
		r.refuse(&r.invalid, i, at("flighting"), "a vehicle's flighting is its insertions in each week, so it needs whole numbers")
	case vehicle.Insertions == nil:
		r.Insertions[i] = int(sum)
	case sum != float64(*vehicle.Insertions):
		r.refuse(&r.invalid, i, at("flighting"), "flighting has %.0f insertions, and insertions is %d; make them agree, or leave insertions out", sum, *vehicle.Insertions)
	}
}

// Weekly spreads an amount over the weeks by the line's flighting. Insertions go by Sainte-Laguë's rule, under which
// one more never takes any from a week.
func (l *Line) Weekly(amount float64) []float64 {
	weekly := floats.ScaleTo(make([]float64, len(l.Flight)), amount, l.Flight)
	if l.IsChannel {
		return weekly
	}
	for week, share := range l.Flight {
		weekly[week] = math.Floor(share * max(0, amount-float64(len(weekly))/2))
	}
	// Ties go to the weeks in the order of their reversed bits, which keeps a few insertions apart.
	const tie = 1e-12
	for range int(min(amount-floats.Sum(weekly), 2*float64(len(weekly)))) {
		next, claim := 0, 0.0
		for week, share := range l.Flight {
			own := share / (weekly[week] + 0.5)
			if own > claim*(1+tie) || own >= claim*(1-tie) && bits.Reverse8(uint8(week)) < bits.Reverse8(uint8(next)) {
				next, claim = week, own
			}
		}
		weekly[next]++
	}
	return weekly
}
