package experiments

import (
	"cmp"
	"math"
	"slices"

	"reachmix/internal/data/calendar"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"

	"gonum.org/v1/gonum/floats"
)

// This file chooses the tests that are worth valuing.

// longestUsual is the most weeks that are tried unless weeks names more.
const longestUsual = 26

// chooseLengths leaves none if the data's periods are too long for any usual test, and no other was asked for.
func (p *Planner) chooseLengths() error {
	weeks, most, days := p.options.Weeks, p.options.MaxWeeks, p.model.Data.IntervalDays()
	if weeks == nil {
		if weeks = []int{2, 4, 6, 8, 13}; most > 0 && most <= longestUsual {
			weeks = append(weeks, most)
		}
	}
	for _, length := range weeks {
		periods := int(math.Round(float64(length*daysPerWeek) / float64(days)))
		if periods > 0 && (most == 0 || p.weeksOf(periods) <= most) && 3*periods <= p.model.T {
			p.lengths = append(p.lengths, periods)
		}
	}
	slices.Sort(p.lengths)
	if p.lengths = slices.Compact(p.lengths); len(p.lengths) > 0 || p.options.Weeks == nil && p.coarse() {
		return nil
	}
	pointer := "/weeks"
	if p.options.Weeks == nil && most > 0 {
		pointer = "/max_weeks"
	}
	return fault.Invalid(pointer, "no length of test is left: these data can judge tests from one period, of %d days, to a third of their %d periods; "+
		"change weeks or max_weeks", days, p.model.T)
}

// coarse reports whether a period is far longer than a test.
func (p *Planner) coarse() bool { return p.model.Data.IntervalDays() > longestUsual*daysPerWeek }

// lengthsOf are those at which a channel can be tested. One that runs in bursts is not kept on, or off, for longer than it
// ran in the last year, unless that is asked for. One that has stopped has no part in next year's budget.
func (p *Planner) lengthsOf(term int) []int {
	m, ran := p.model, 0
	for period := range slices.Chunk(m.Terms[term].Spend[max(m.T-m.Data.PeriodsPerYear(), 0)*m.G:], m.G) {
		if floats.Sum(period) > 0 {
			ran++
		}
	}
	if ran == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.lengths), func(periods int) bool { return p.options.Weeks == nil && periods > max(ran, p.lengths[0]) })
}

func (p *Planner) weeksOf(periods int) int {
	return max(int(math.Round(float64(periods*p.model.Data.IntervalDays())/daysPerWeek)), 1)
}

// chooseRegions takes every second, fourth and eighth geo in order of size, so that each set resembles its controls.
// Picking the geos that happened to track best would promise too small an error.
func (p *Planner) chooseRegions() error {
	m := p.model
	if m.National() {
		if p.regions = [][]int{nil}; p.options.Geos != nil {
			return fault.Invalid("/geos", "geos limits where tests may run, but the model is national; leave it out")
		}
		return nil
	}
	allowed, err := mmm.NewNames("geo", m.Data.Geos).Mark("/geos", p.options.Geos)
	if err != nil {
		return err
	}
	var geos []int
	for g, is := range allowed {
		if is || p.options.Geos == nil {
			geos = append(geos, g)
		}
	}
	slices.SortStableFunc(geos, func(a, b int) int { return cmp.Compare(m.Size[b], m.Size[a]) })
	for _, pick := range []struct{ first, stride int }{{0, 1}, {0, 2}, {1, 2}, {2, 4}, {4, 8}} {
		var region []int
		for i := min(pick.first, len(geos)-1); i < len(geos); i += pick.stride {
			region = append(region, geos[i])
		}
		slices.Sort(region)
		if len(region) < m.G && !slices.ContainsFunc(p.regions, func(other []int) bool { return slices.Equal(other, region) }) {
			p.regions = append(p.regions, region)
		}
	}
	return nil
}

// design lays out a test that follows the data, at the channel's usual spend. The trial is nil where it has none.
func (p *Planner) design(term int, design Design, region []int, periods int, running []float64) (Test, *mmm.Trial) {
	m := p.model
	test := Test{Channel: m.Terms[term].Name, Design: design, Weeks: p.weeksOf(periods), Direction: less}
	for g, spend := range running {
		if region == nil || slices.Contains(region, g) {
			test.Spend += float64(periods) * spend
		}
	}
	for _, g := range region {
		test.Geos = append(test.Geos, m.Data.Geos[g])
	}
	change := -test.Spend
	if design == SpendMore {
		change, test.Direction = p.options.Increase*test.Spend, more
	}
	test.IncrementalSpend = math.Abs(change)
	span := calendar.Span{Start: m.Span(m.T).Start, End: m.Span(m.T + periods).Start}
	experiment := mmm.Experiment{
		Channels: []string{test.Channel}, Geos: test.Geos, Start: span.Start, End: span.End, MeasuredUntil: &span.End,
		Spend: test.Spend, Change: change, Coverage: 1,
	}
	if p.scope.Outcome == analysis.KPI {
		experiment.RevenuePerKPI = 1
	}
	trial, _ := m.NewTrial(experiment) // it refuses only a spend that it cannot price
	return test, trial
}
