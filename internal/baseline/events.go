package baseline

import (
	"maps"
	"slices"
	"strings"

	"github.com/rickar/cal/v2"
	"github.com/rickar/cal/v2/aa"
	"github.com/rickar/cal/v2/us"

	"reachmix/internal/data/calendar"
	"reachmix/internal/fault"
	"reachmix/internal/num/dist"
)

// Event is something that moves the KPI by the same amount whenever it happens.
type Event struct {
	Name  string          `json:"name"`
	Dates []calendar.Date `json:"dates"`
	// Days is how long it lasts from each date; 0 stands for 1.
	Days int `json:"days,omitzero"`
}

// occasion is an event as a column sees it.
type occasion struct {
	name string
	days int
	// starts lists, in order, at least those that begin within a span.
	starts func(within span) []calendar.Date
}

// overlap is how many times the occasion happens in a period.
func (o *occasion) overlap(period span) (times float64) {
	covered := period.from
	for _, start := range o.starts(span{period.from - calendar.Date(o.days), period.to}) {
		if from, to := max(start, covered), min(start+calendar.Date(o.days), period.to); to > from {
			times, covered = times+float64(to-from), to
		}
	}
	return times / float64(min(o.days, int(period.to-period.from)))
}

// around is the days that start at an offset from a holiday.
func around(name string, holiday *cal.Holiday, offset, days int) occasion {
	return occasion{name: name, days: days, starts: func(within span) (starts []calendar.Date) {
		for year := within.from.Time().Year() - 1; year <= within.to.Time().Year()+1; year++ {
			if day, _ := holiday.Calc(year); !day.IsZero() {
				starts = append(starts, calendar.Of(day)+calendar.Date(offset))
			}
		}
		return starts
	}}
}

// peaks are the times at which many kinds of sales jump, in many countries. Where they do not, their scale goes to 0.
func peaks() []occasion {
	return []occasion{
		around("Black Friday", us.ThanksgivingDay, 1, 4),
		around("before Black Friday", us.ThanksgivingDay, -6, 7),
		around("mid December", aa.ChristmasDay, -14, 7),
		around("week before Christmas", aa.ChristmasDay, -7, 7),
		around("Christmas", aa.ChristmasDay, 0, 7),
		around("week before Easter", aa.Easter, -6, 7),
	}
}

// Calendars are the codes of the countries whose holidays are known.
func Calendars() []string { return slices.Sorted(maps.Keys(countries)) }

// occasions lists the events, and the holidays. The peaks are for periods short enough to show them.
func (o *Options) occasions(days float64) (occasions []occasion, err error) {
	const longestPeriod = 14
	if days <= longestPeriod {
		occasions = peaks()
	}
	if o.Holidays != "" {
		holidays, known := countries[strings.ToUpper(o.Holidays)]
		if !known {
			return nil, fault.Invalid("/spec/holidays", "spec.holidays is %.40q; use one of %s, or list the dates in spec.events",
				o.Holidays, strings.Join(Calendars(), ", "))
		}
		for _, holiday := range holidays {
			occasions = append(occasions, around(holiday.Name, holiday, 0, 1))
		}
	}
	named := map[string]bool{}
	for i, event := range o.Events {
		if named[event.Name] {
			return nil, fault.Invalid(fault.Pointer("spec", "events", i, "name"), "two events are called %.60q; list all their dates in one, or rename one", event.Name)
		}
		named[event.Name] = true
		dates := slices.Sorted(slices.Values(event.Dates))
		occasions = append(occasions, occasion{name: event.Name, days: max(event.Days, 1), starts: func(within span) []calendar.Date {
			first, _ := slices.BinarySearch(dates, within.from)
			end, _ := slices.BinarySearch(dates, within.to)
			return dates[first:end]
		}})
	}
	return occasions, nil
}

// addEvents leaves out those that never happen in the data.
func (d *structureDesign) addEvents(days float64) error {
	occasions, err := d.options.occasions(days)
	if err != nil {
		return err
	}
	var columns []column
	var labels []string
	scale := len(d.scales)
	for _, o := range occasions {
		if slices.ContainsFunc(d.periods, func(period span) bool { return o.overlap(period) > 0 }) {
			columns, labels = append(columns, column{at: o.overlap, sd: 1, scale: scale}), append(labels, o.name)
		}
	}
	if columns != nil {
		d.addScale(Scale{Name: "events_scale", Prior: dist.HalfNormal(1)})
		d.addBlock(eventsBlock, "events", labels, columns...)
	}
	return nil
}

func (s *structure) Occasions() (rows [][]float64) {
	if at := slices.IndexFunc(s.blocks, func(b Block) bool { return b.Name == eventsBlock }); at >= 0 {
		times := len(s.periods)
		rows = slices.Collect(slices.Chunk(s.rows[Size(s.blocks[:at])*times:Size(s.blocks[:at+1])*times], times))
		slices.Reverse(rows)
	}
	return rows
}

// UnseenEvents names the events that an effect with those blocks left out, since they never happen in its data.
func (o *Options) UnseenEvents(blocks []Block) (names []string) {
	for _, event := range o.Events {
		if !slices.ContainsFunc(blocks, func(b Block) bool { return b.Name == eventsBlock && slices.Contains(b.Labels, event.Name) }) {
			names = append(names, event.Name)
		}
	}
	return names
}
