package forecast

import (
	"fmt"
	"slices"
	"strings"

	"reachmix/internal/data/calendar"
	"reachmix/internal/fault"

	"github.com/rickar/cal/v2/aa"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// This file stands in for the columns that a future lacks.

// carriedNames are the columns that were stood in for, by how.
type carriedNames []carriedGroup

type carriedGroup struct {
	how   string
	names []string
}

func (c *carriedNames) add(name, how string) {
	at := slices.IndexFunc(*c, func(group carriedGroup) bool { return group.how == how })
	if at < 0 {
		at, *c = len(*c), append(*c, carriedGroup{how: how})
	}
	(*c)[at].names = append((*c)[at].names, name)
}

func (c carriedNames) String() string {
	groups := make([]string, len(c))
	for i, group := range c {
		groups[i] = fault.List(group.names, 6, func(name string) string { return fmt.Sprintf("%.60q", name) }) + " " + group.how
	}
	return strings.Join(groups, ", and ")
}

// carryForward continues a series at its last level. A flag that came back each year comes back again, and any other
// that is mostly off marks events, which do not go on for ever.
func carryForward(values []float64, first calendar.Date, geos, intervalDays, periods int) (coming []float64, how string) {
	const rare = 0.25
	isFlag := marksEvents(values)
	if isFlag {
		if coming = followEaster(values, first, geos, intervalDays, periods); coming != nil {
			return coming, "as at the last Easter"
		}
	}
	year := calendar.SeasonalLag(intervalDays)
	switch {
	case isFlag && isYearly(values, geos, year, 8/intervalDays):
		return slices.Repeat(values[len(values)-year*geos:], periods/year+1)[:periods*geos], "as a year before"
	case isFlag && stat.Mean(values, nil) < rare:
		return make([]float64, periods*geos), "at 0"
	}
	return slices.Repeat(values[len(values)-geos:], periods), "at the last value"
}

// marksEvents reports whether a series is of 0 and 1, or is mostly 0 and else the share of a period that an event took.
func marksEvents(values []float64) bool {
	off, on := floats.Count(func(x float64) bool { return x == 0 }, values), floats.Count(func(x float64) bool { return x == 1 }, values)
	return off+on == len(values) || 2*off > len(values) && floats.Min(values) == 0 && floats.Max(values) <= 1
}

// isYearly reports whether a flag nearly always went on again a year after it went on, and a year before, give or take
// some periods. A step that stays on does so only once.
func isYearly(flag []float64, geos, year, slack int) bool {
	const fewestPeriods, mostly = 4, 0.75
	periods := len(flag) / geos
	isOn := func(t int) bool { return floats.Max(flag[t*geos:][:geos]) > 0 }
	starts := func(t int) bool { return 0 < t && t < periods && isOn(t) && !isOn(t-1) }
	var asked, found float64
	for t := range periods {
		for _, then := range []int{t - year, t + year} {
			if !starts(t) {
				break
			}
			again := false
			for near := then - slack; near <= then+slack; near++ {
				again = again || starts(near)
			}
			if again {
				found++
			}
			if again || slack < then && then+slack < periods {
				asked++
			}
		}
	}
	return year >= fewestPeriods && periods >= year && found > 0 && found >= mostly*asked
}

// followEaster continues a flag of days or weeks that was always on at the same distance from Easter, and is nil for any
// other. Easters are 50, 51, 54 or 55 weeks apart, so a flag that keeps its date is never taken for one.
func followEaster(flag []float64, first calendar.Date, geos, intervalDays, periods int) []float64 {
	if intervalDays != 1 && intervalDays != 7 {
		return nil
	}
	easter := func(year int) calendar.Date {
		day, _ := aa.Easter.Calc(year)
		return calendar.Of(day)
	}
	all, known, repeated := slices.Clone(flag), len(flag)/geos, false
	at := func(t int) []float64 { return all[t*geos:][:geos] }
	for t := range known + periods {
		year := (first + calendar.Date(t*intervalDays)).Time().Year()
		switch then := t - int(easter(year)-easter(year-1))/intervalDays; {
		case then < 0 && t >= known:
			return nil
		case t >= known:
			all = append(all, at(then)...)
		case then >= 0:
			isOn := floats.Max(at(t)) > 0
			if isOn != (floats.Max(at(then)) > 0) {
				return nil
			}
			repeated = repeated || isOn
		}
	}
	if !repeated || floats.Min(flag) > 0 {
		return nil
	}
	return all[len(flag):]
}
