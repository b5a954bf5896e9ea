package dataset

import (
	"context"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/data/calendar"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
)

// Future is a draft plan for the periods that follow the data, over the same geos and laid out in the same way.
type Future struct {
	Times []calendar.Date
	// RevenuePerKPI continues each geo's last value if the draft has no such column.
	RevenuePerKPI []float64
	// Channels are the paid ones, in the order of Data.Channels, with every series over Times.
	Channels []Channel
}

// NextTimes are the n periods that follow the data.
func (d *Data) NextTimes(n int) []calendar.Date { return calendar.Following(d.MediaTimes, n) }

// LoadFuture reads a draft plan whose columns are named as the data's are.
func (d *Data) LoadFuture(ctx context.Context, b *budget.Budget, source *Source) (*Future, error) {
	names := d.roles.Columns.withDefaults()
	// Without the KPI and the controls among the names, a workbook's sheet of history is no better a match.
	expected := []string{names.Time, names.Geo}
	for _, channel := range d.roles.Channels {
		if !channel.Organic {
			expected = append(expected, channel.columnNames()...)
		}
	}
	t, err := source.read(ctx, b, "future", expected)
	if err != nil {
		return nil, err
	}
	time, geo := t.Need(names.Time, t.Pointer()), t.Find(names.Geo, t.Pointer())
	if geo == nil && !d.National() {
		t.Need(names.Geo, t.Pointer())
	}
	channels := findChannels(t, d.roles.Channels, false)
	var revenue *table.Column
	if d.HasRevenuePerKPI {
		revenue = t.Find(names.RevenuePerKPI, t.Pointer())
	}
	if err := t.Refusal(fault.InvalidRequest); err != nil {
		return nil, err
	}
	p, err := newPanel(t, time, geo, d.MediaTimes)
	if err != nil {
		return nil, err
	}
	if err := d.checkContinuedBy(p); err != nil {
		return nil, err
	}

	future := &Future{Times: p.times, RevenuePerKPI: p.series(revenue, false)}
	for _, channel := range channels {
		future.Channels = append(future.Channels, channel.read(p))
	}
	if err := p.refusal(fault.InvalidRequest); err != nil {
		return nil, err
	}
	p.forbidNegative(revenue, future.RevenuePerKPI)
	for i, channel := range channels {
		channel.forbidNegative(p, &future.Channels[i])
	}
	if err := p.refusal(fault.ImpossibleData); err != nil {
		return nil, err
	}
	if revenue == nil {
		future.RevenuePerKPI = slices.Repeat(d.RevenuePerKPI[len(d.KPI)-len(d.Geos):], len(p.times))
	}
	return future, nil
}

func (d *Data) checkContinuedBy(p *panel) error {
	t := p.table
	if !slices.Equal(p.geos, d.Geos) {
		for _, geo := range p.geos {
			if _, known := slices.BinarySearchFunc(d.Geos, geo, compareNaturally); !known && len(p.geos) > 1 {
				t.Fault(t.Pointer(), "the geo %.60q is not in the data, whose geos are %s", geo, table.List(d.Geos))
			}
		}
		t.Fault(t.Pointer(), "the draft has %d geos and the data have %d; give the rows of all of %s, with 0 where nothing is planned",
			len(p.geos), len(d.Geos), table.List(d.Geos))
	}
	if calendar.FirstUneven(slices.Concat(d.MediaTimes, p.times)) >= 0 {
		next := d.NextTimes(2)
		t.Fault(t.Pointer(), "the draft runs from %v to %v, but the data end on %v; its periods must be %v, %v and so on",
			p.times[0], p.times[len(p.times)-1], d.Times[len(d.Times)-1], next[0], next[1])
	}
	return t.Refusal(fault.InvalidRequest)
}
