package allocate

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/data/calendar"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/mmm/allocate/solver"
)

// PeriodBounds limits the spend in each of a run of periods: that of one channel, or of all together.
type PeriodBounds struct {
	Channel string         `json:"channel,omitzero"`
	Start   *calendar.Date `json:"start,omitzero"`
	End     *calendar.Date `json:"end,omitzero"`
	Lower   *float64       `json:"lower,omitzero"`
	Upper   *float64       `json:"upper,omitzero"`
}

// periodRule is what a request says of one period's spend. A nil end is left to the default.
type periodRule struct{ lower, upper *float64 }

func (r periodRule) limits() solver.Limits {
	return solver.Limits{Lower: valueOr(r.lower, 0), Upper: valueOr(r.upper, math.Inf(1))}
}

// periodRules is by flight, with all channels together last, and then by period. Later bounds replace earlier ones.
func (d *draft) periodRules(all []PeriodBounds) ([][]periodRule, error) {
	rules := slices.Collect(slices.Chunk(make([]periodRule, (len(d.flights)+1)*len(d.times)), len(d.times)))
	for i, bounds := range all {
		pointer, covered := fault.Pointer("optimization", "period_bounds", i), false
		own := rules[len(d.flights)]
		if bounds.Channel != "" {
			own = rules[slices.IndexFunc(d.flights, func(f flight) bool { return f.name == bounds.Channel })]
		}
		for t, date := range d.times {
			if date < valueOr(bounds.Start, date) || date > valueOr(bounds.End, date) {
				continue
			}
			own[t], covered = periodRule{cmp.Or(bounds.Lower, own[t].lower), cmp.Or(bounds.Upper, own[t].upper)}, true
			if within := own[t].limits(); within.Lower > within.Upper {
				return nil, fault.Invalid(pointer, "period_bounds leave %s on %v a lower bound of %s above an upper one of %s; change either",
					cmp.Or(bounds.Channel, "all channels"), date, money(within.Lower), money(within.Upper))
			}
		}
		if !covered {
			return nil, fault.Invalid(pointer, "these period_bounds hold no period of the plan, whose periods are dated from %v to %v; change start or end", d.window.Start, d.window.End)
		}
	}
	return rules, nil
}

// level is the default range of a cell, or of a group of cells: what the data have seen.
type level struct {
	seen solver.Limits
	// limits are the polytope's own.
	limits *solver.Limits
	cells  []int
	flight int
}

func (l level) spend(spends []float64) (sum float64) {
	for _, cell := range l.cells {
		sum += spends[cell]
	}
	return sum
}

// start sets up the ascent at the allowed spends nearest to those wanted, and notes the limits of each period.
func (s *scheduleSearch) start(ctx context.Context, found *finding, wanted []float64) error {
	polytope := s.polytope(found.bounds)
	s.ascent = solver.NewAscent(polytope, new(s.budget.Meter(ctx)))
	if unmet, err := s.ascent.Start(wanted); err != nil || unmet != nil {
		return cmp.Or(err, s.refuseSchedule(unmet))
	}
	if !s.options.ByPeriod {
		return nil
	}
	err := s.keepToLevels(s.levels(polytope))
	for _, channel := range polytope.Partitions[0] {
		var limits []solver.Limits
		for _, period := range channel.Parts {
			limits = append(limits, solver.Limits{Lower: period.Lower, Upper: min(period.Upper, max(channel.Upper, period.Lower))})
		}
		found.byPeriod = append(found.byPeriod, limits)
	}
	return err
}

// polytope has the request's own limits: by channel and its periods, then by geo and by period if it sets any.
func (s *scheduleSearch) polytope(channels []solver.Limits) *solver.Polytope {
	cells, open := s.cells, Bounds{}.limits()
	p := &solver.Polytope{Total: open, Partitions: make([][]*solver.Group, 1)}
	if amount := s.options.amount(s.draft); s.options.fixed() {
		p.Total = solver.Limits{Lower: amount, Upper: amount}
	}
	for i, f := range cells.flights {
		channel := &solver.Group{Limits: channels[i], Name: f.name}
		size := max(channels[i].Clamp(s.initial[i]), smallestMultiplier*channels[i].Upper, smallestAmount)
		for step := range cells.steps {
			period := &solver.Group{Limits: s.rules[i][step].limits(), Name: fmt.Sprintf("%s on %v", f.name, s.times[step]), Cells: span(len(p.Cells), cells.lanes, 1)}
			channel.Parts = append(channel.Parts, period)
			for lane := range cells.lanes {
				within, share := solver.Limits{}, 1/float64(cells.lanes)
				if cells.priced(i, lane) {
					within = open
				}
				if cells.byGeo && f.spendByGeo[lane] > 0 {
					share = f.spendByGeo[lane] / f.spend
				}
				p.Cells, p.Scale = append(p.Cells, within), append(p.Scale, size*share/float64(cells.steps))
			}
		}
		p.Partitions[0] = append(p.Partitions[0], channel)
	}
	var geos, periods []*solver.Group
	for lane, within := range s.geoLimits() {
		geos = append(geos, &solver.Group{Limits: within, Name: s.geoName(lane), Cells: span(lane, len(s.flights)*cells.steps, cells.lanes)})
	}
	for step := range cells.steps {
		period := &solver.Group{Limits: s.rules[len(s.flights)][step].limits(), Name: fmt.Sprintf("all channels on %v", s.times[step])}
		for _, channel := range p.Partitions[0] {
			period.Cells = append(period.Cells, channel.Parts[step].Cells...)
		}
		periods = append(periods, period)
	}
	for _, groups := range [][]*solver.Group{geos, periods} {
		if slices.ContainsFunc(groups, func(g *solver.Group) bool { return g.Limits != open }) {
			p.Partitions = append(p.Partitions, groups)
		}
	}
	return p
}

func (s *scheduleSearch) refuseSchedule(unmet *solver.Group) error {
	pointer := "/optimization/period_bounds"
	if s.options.PeriodBounds == nil {
		pointer = "/optimization/geo_bounds"
	}
	allowed := func(rules []periodRule) string { return inWords(sumOfRules(rules)) }
	if all, amount := sumOfRules(s.rules[len(s.flights)]), s.options.amount(s.draft); s.options.fixed() && all.Clamp(amount) != amount {
		return fault.Impossible(pointer, "no plan meets every bound: the budget is %s, and the period_bounds on all channels allow %s in all; widen them, or change the budget", money(amount), inWords(all))
	}
	for i, f := range s.flights {
		// A channel that cannot meet its own limits is the cause, whichever group the search gave up on.
		if own := sumOfRules(s.rules[i]); own.Upper < s.bounds[i].Lower || own.Lower > s.bounds[i].Upper {
			unmet = &solver.Group{Name: f.name, Limits: s.bounds[i]}
			break
		}
	}
	if i := slices.IndexFunc(s.flights, func(f flight) bool { return f.name == unmet.Name }); i >= 0 {
		return fault.Impossible(pointer, "no plan meets every bound: %s must spend %s, and its period_bounds allow %s; widen either, or the bounds on all channels or on geos%s",
			unmet.Name, inWords(unmet.Limits), allowed(s.rules[i]), s.unpricedNote())
	}
	return fault.Impossible(pointer, "no plan meets every bound: %s cannot be brought within %s, where the channels' bounds allow %s in all and the periods' %s; widen them, or change the budget%s",
		cmp.Or(unmet.Name, "the total"), inWords(unmet.Limits), inWords(solver.SumOf(s.bounds)), allowed(s.rules[len(s.flights)]), s.unpricedNote())
}

func sumOfRules(rules []periodRule) (sum solver.Limits) {
	for _, rule := range rules {
		sum = solver.SumOf([]solver.Limits{sum, rule.limits()})
	}
	return sum
}

// levels lists the default ranges: those of each channel's periods and, by geo, of their cells. An end that the
// request gives replaces the default, in that period's geos too.
func (s *scheduleSearch) levels(p *solver.Polytope) (levels []level) {
	for i, channel := range p.Partitions[0] {
		whole, byGeo := s.cells.seen(i)
		for step, period := range channel.Parts {
			add := func(seen solver.Limits, limits *solver.Limits, cells []int) {
				l := level{limits: limits, cells: cells, flight: i}
				rule, drafted := s.rules[i][step], l.spend(s.cells.drafted)
				l.seen = solver.Limits{Lower: min(seen.Lower, drafted), Upper: max(seen.Upper, drafted)}
				if rule.lower != nil {
					l.seen.Lower = 0
				}
				if rule.upper != nil {
					l.seen.Upper = math.Inf(1)
				}
				l.seen = solver.Limits{Lower: limits.Clamp(l.seen.Lower), Upper: limits.Clamp(l.seen.Upper)}
				levels = append(levels, l)
			}
			add(whole[step], &period.Limits, period.Cells)
			for lane, cell := range period.Cells {
				if byGeo != nil {
					add(byGeo[step*s.cells.lanes+lane], &p.Cells[cell], period.Cells[lane:lane+1])
				}
			}
		}
	}
	return levels
}

// keepToLevels narrows the polytope to the levels. The caller never chose them, so where they rule out the caller's
// own limits they give way, as little as will do.
func (s *scheduleSearch) keepToLevels(levels []level) error {
	ascent, asked := s.ascent, make([]solver.Limits, len(levels))
	for i, l := range levels {
		asked[i], *l.limits = *l.limits, l.seen
	}
	if met, err := ascent.Try(ascent.Spends); met || err != nil {
		return err
	}
	for i, l := range levels {
		*l.limits = asked[i]
	}
	ascent.Surface = func(gradient, spends []float64) (penalty float64, _ error) {
		clear(gradient)
		for _, l := range levels {
			spend, scale := l.spend(spends), l.spend(ascent.Scale)
			excess := spend - l.seen.Clamp(spend)
			penalty -= excess * excess / (2 * scale)
			for _, cell := range l.cells {
				gradient[cell] -= excess / scale
			}
		}
		return penalty, nil
	}
	const slack, noticeable = 1e-9, 1e-3
	if err := ascent.Climb(0, slack); err != nil {
		return err
	}
	var moved []string
	for _, l := range levels {
		spend, name := l.spend(ascent.Spends), s.flights[l.flight].name
		if math.Abs(spend-l.seen.Clamp(spend)) > noticeable*l.spend(ascent.Scale) && !slices.Contains(moved, name) {
			moved = append(moved, name)
		}
		*l.limits = solver.Limits{Lower: min(l.seen.Lower, spend), Upper: max(l.seen.Upper, spend)}
	}
	if moved != nil {
		s.setting.Warnings.Add("default_bounds_moved", "the budget and the bounds cannot be met with each period of %s within the levels that the data have seen, so those gave way as little as would do; the reply's bounds give each period's range",
			table.List(moved))
	}
	return nil
}

// seen is the spends at which a flight stays between the least and the most that a period of the data had, both in
// money and in media: by step for all geos together and, if money moves between geos, by cell.
func (s *schedule) seen(flight int) (whole, byGeo []solver.Limits) {
	f, geos := s.flights[flight], len(s.geos)
	past := s.historyOf(f)
	perMoney := impressions(s.yields[flight], s.inGrid(f.frequency))
	drafted := s.of(s.drafted, flight)
	// over is the range of each step, for a run of geos that share its money in these parts.
	over := func(first, end int, part func(step, g int) float64) (steps []solver.Limits) {
		spend, media := past.in(first, end)
		inMoney, inMedia := solver.Limits{Lower: floats.Min(spend), Upper: floats.Max(spend)}, solver.Limits{Lower: floats.Min(media), Upper: floats.Max(media)}
		for step, t := range s.periods {
			var yield float64
			for g := first; g < end; g++ {
				yield += part(step, g) * perMoney[t*geos+g] * past.populations[g]
			}
			within := inMoney
			if yield > 0 {
				within = solver.Limits{Lower: inMoney.Clamp(inMedia.Lower / yield), Upper: inMoney.Clamp(inMedia.Upper / yield)}
			}
			steps = append(steps, within)
		}
		return steps
	}
	all := func(_, _ int) float64 { return 1 }
	if !s.byGeo {
		return over(0, geos, all), nil
	}
	byGeo = make([]solver.Limits, s.size())
	for g := range geos {
		for step, within := range over(g, g+1, all) {
			byGeo[step*geos+g] = within
		}
	}
	return over(0, geos, func(step, g int) float64 {
		if inPeriod := drafted[step*geos:][:geos]; floats.Sum(inPeriod) > 0 {
			return inPeriod[g] / floats.Sum(inPeriod)
		}
		return f.spendByGeo[g] / f.spend
	}), byGeo
}
