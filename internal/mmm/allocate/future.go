package allocate

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/data/calendar"
	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/num/dist"
)

// Future is a draft for the periods after the data: a table, or a number of periods bought as in the past.
type Future struct {
	dataset.Source
	Periods    int                  `json:"periods,omitzero"`
	Like       *calendar.Date       `json:"like,omitzero"`
	CostChange dist.ByName[float64] `json:"cost_change,omitzero"`
}

// Load reads the table, or copies the past.
func (f *Future) Load(ctx context.Context, b *budget.Budget, m *mmm.Model) (*dataset.Future, error) {
	switch {
	case !f.HasTable() && f.Periods == 0:
		return nil, fault.Invalid("/future", "future holds no draft; give csv, rows or a file, or else periods")
	case !f.HasTable():
		return f.repeatPast(m)
	case f.Periods != 0 || f.Like != nil || !f.CostChange.IsZero():
		return nil, fault.Invalid("/future", "future has a table, which gives its own periods and costs; leave out periods, like and cost_change, or the table")
	default:
		return m.Data.LoadFuture(ctx, b, &f.Source)
	}
}

// repeatPast copies past periods' media, revenue per KPI and, at the new prices, spend.
func (f *Future) repeatPast(m *mmm.Model) (*dataset.Future, error) {
	data := m.Data
	if err := paidNames(&m.Layout).CheckKeys("/future/cost_change", f.CostChange.Names()); err != nil {
		return nil, err
	}
	first, err := f.firstCopied(data)
	if err != nil {
		return nil, err
	}
	if left := m.T - first; f.Periods > left {
		return nil, fault.Invalid("/future/periods", "future.periods is %d, but the data have only %d periods to copy from %v on; plan fewer, set future.like to an earlier date, or send the draft as a table",
			f.Periods, left, data.Times[first])
	}
	copied := func(values []float64, lag int) []float64 {
		if values == nil {
			return nil
		}
		return slices.Clone(values[(lag+first)*m.G:][:f.Periods*m.G])
	}
	future := &dataset.Future{Times: data.NextTimes(f.Periods), RevenuePerKPI: copied(data.RevenuePerKPI, 0)}
	for _, channel := range m.UntestedChannels()[:m.Paid] {
		channel.Exposure, channel.Frequency = copied(channel.Exposure, data.Lag), copied(channel.Frequency, data.Lag)
		channel.Spend = copied(channel.Spend, 0)
		floats.Scale(f.CostChange.Or(channel.Name, 1), channel.Spend)
		future.Channels = append(future.Channels, channel)
	}
	return future, nil
}

// source is the draft's, for a future that has loaded.
func (f *Future) source(data *dataset.Data) int {
	if first, err := f.firstCopied(data); err == nil && !f.HasTable() {
		return first
	}
	return noSource
}

// firstCopied is the period of like, or else the one nearest to a year before the future starts.
func (f *Future) firstCopied(data *dataset.Data) (int, error) {
	if f.Like != nil {
		return mmm.FindPeriod(data, "/future/like", *f.Like)
	}
	start := data.NextTimes(1)[0]
	yearBefore := start.AddMonths(-12)
	distance := func(period int) int { return int(max(data.Times[period]-yearBefore, yearBefore-data.Times[period])) }
	nearest := 0
	for period := range data.Times {
		if distance(period) < distance(nearest) {
			nearest = period
		}
	}
	if data.Times[0] > yearBefore && 2*distance(0) > data.IntervalDays() {
		return 0, fault.Invalid("/future/periods", "the future starts on %v, but the data start on %v, less than a year before; set future.like to the first period to copy, or send the draft as a table",
			start, data.Times[0])
	}
	return nearest, nil
}
