package calib

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/stat"

	"reachmix/internal/data/calendar"
	"reachmix/internal/data/dataset"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
)

// subject is a mix model reduced to checked totals.
type subject struct {
	Span
	nonRevenue bool
	// outcome is that of the whole data, or 0 if only their totals are known.
	outcome float64
	// channels are the paid ones in the reply's order, with only their name, type and spend.
	channels []Channel
	position map[string]int
	organic  []string
}

func newSubject(start, end calendar.Date, intervalDays int, kpiType string, channels []Channel) *subject {
	m := &subject{
		Span:       Span{Start: start, End: end, IntervalDays: intervalDays, Days: int(end-start) + intervalDays},
		nonRevenue: kpiType == dataset.NonRevenue,
		channels:   channels,
		position:   make(map[string]int, len(channels)),
	}
	for i := range channels {
		m.position[channels[i].Name] = i
	}
	return m
}

func subjectOfTotals(totals *Totals) (*subject, error) {
	if totals.Start > totals.End {
		return nil, fault.Invalid("/totals/start", "totals.start %s is after totals.end %s; give the dates of the "+
			"first and the last period", totals.Start, totals.End)
	}
	seen := make(map[string]bool, len(totals.Channels))
	for i, channel := range totals.Channels {
		if seen[channel.Name] {
			return nil, fault.Invalid(fault.Pointer("totals", "channels", i, "name"),
				"two channels are called %.60q; give each its own name", channel.Name)
		}
		seen[channel.Name] = true
	}
	channels := make([]Channel, 0, len(totals.Channels))
	for _, kind := range []dataset.Kind{dataset.Media, dataset.RF} {
		for _, channel := range totals.Channels {
			if cmp.Or(channel.Type, dataset.Media.String()) == kind.String() {
				channels = append(channels, Channel{Name: channel.Name, Type: kind.String(), Spend: channel.Spend})
			}
		}
	}
	m := newSubject(totals.Start, totals.End, cmp.Or(totals.IntervalDays, defaultIntervalDays), totals.KPIType, channels)
	m.RevenuePerKPI = totals.RevenuePerKPI
	return m, nil
}

func subjectOfData(data *dataset.Data) *subject {
	var paid []Channel
	var organic []string
	for _, channel := range data.Channels {
		if channel.Kind.Paid() {
			paid = append(paid, Channel{Name: channel.Name, Type: channel.Kind.String(), Spend: channel.TotalSpend()})
		} else {
			organic = append(organic, channel.Name)
		}
	}
	m := newSubject(data.Times[0], data.Times[len(data.Times)-1], data.IntervalDays(), data.KPIType, paid)
	m.organic, m.outcome = organic, data.TotalOutcome()
	if data.HasRevenuePerKPI {
		m.RevenuePerKPI = stat.Mean(data.RevenuePerKPI, nil)
	}
	return m
}

func (m *subject) lacksRevenue() bool { return m.nonRevenue && m.RevenuePerKPI == 0 }

// checkNames refuses a key of the object at pointer that is not a paid channel.
func (m *subject) checkNames(pointer string, names []string) error {
	for _, name := range names {
		if _, ok := m.position[name]; !ok {
			return m.notPaid(pointer+fault.Pointer(name), name)
		}
	}
	return nil
}

func (m *subject) notPaid(pointer, name string) error {
	names := make([]string, len(m.channels))
	for i := range m.channels {
		names[i] = m.channels[i].Name
	}
	if slices.Contains(m.organic, name) {
		return fault.Invalid(pointer, "%.60q is organic, so it has no ROI; the paid channels are %s", name, table.List(names))
	}
	return fault.Invalid(pointer, "there is no channel %.60q; the paid channels are %s", name, table.List(names))
}
