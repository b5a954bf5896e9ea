package dataset

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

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
	// Channels, Controls and Treatments are in the order of the Data's, with every series over Times. The paid channels
	// are always there. Any other has nil series if the draft lacks its column.
	Channels   []Channel
	Controls   []Series
	Treatments []Series

	// Warnings tell of rows that were left out, and Unread of the faulty columns that are nil for that reason. Those
	// matter only to a caller who reads more than the paid channels.
	Warnings, Unread fault.Warnings
}

// NextTimes are the n periods that follow the data.
func (d *Data) NextTimes(n int) []calendar.Date { return calendar.Following(d.MediaTimes, n) }

// draft is the reading of a Future.
type draft struct {
	Future
	*source
	data *Data
}

// LoadFuture reads a draft plan whose columns are named as the data's are. Days are summed into the data's periods.
func (d *Data) LoadFuture(ctx context.Context, b *budget.Budget, given *Source) (*Future, error) {
	names := d.roles.Columns.withDefaults()
	// Without the KPI and the controls among the names, a workbook's sheet of history is no better a match.
	from := given.asPart("future")
	from.Expected = []string{names.Time, names.Geo}
	for _, channel := range d.roles.Channels {
		if !channel.Organic {
			from.Expected = append(from.Expected, channel.columnNames()...)
		}
	}
	t, err := table.Read(ctx, b, from)
	if err != nil {
		return nil, err
	}
	time, geo := t.Need(names.Time, t.Pointer()), t.Find(names.Geo, t.Pointer())
	if geo == nil && !d.National() {
		t.Need(names.Geo, t.Pointer())
	}
	channels := make([]channelColumns, len(d.Channels))
	for i, channel := range d.Channels {
		channels[i] = findChannel(d.roles.Channels[channel.Position], channel.Position, func(name, pointer string) found {
			// A long table gave a channel its "TV spend", which a draft may as well call "TV".
			if name == channel.Name+" spend" && t.Find(name, pointer) == nil && t.Find(channel.Name, pointer) != nil {
				name = channel.Name
			}
			return findInDraft(t, name, pointer, channel.Kind.Paid())
		})
	}
	if err := t.Refusal(fault.InvalidRequest); err != nil {
		return nil, err
	}
	f := &draft{data: d}
	if f.source, err = newSource(t, time, geo, channels[0].spend.Column, d.MediaTimes); err != nil {
		return nil, err
	}
	if err := f.continueData(); err != nil {
		return nil, err
	}
	if err := f.readSeries(channels); err != nil {
		return nil, err
	}
	return &f.Future, nil
}

// findInDraft also takes "TV (000)" for the column that the data have as "TV".
func findInDraft(t *table.Table, name, pointer string, needed bool) found {
	f := found{name: name, factor: 1}
	if name == "" {
		return f
	}
	f.Column = t.Find(name, pointer)
	for i := 0; f.Column == nil && i < len(t.Columns); i++ {
		if factor, bare := table.Multiplier(t.Columns[i].Name); factor != 1 && table.Key(bare) == table.Key(name) {
			f.Column, f.factor = t.Columns[i], factor
		}
	}
	if f.Column == nil && needed {
		t.Need(name, pointer)
	}
	return f
}

// continueData places the rows on the periods after the data's.
func (f *draft) continueData() error {
	d := f.data
	if err := f.checkPanel(noRepeats); err != nil {
		return err
	}
	if !slices.Equal(f.geos, d.Geos) {
		for _, geo := range f.geos {
			if !f.Full() && len(f.geos) > 1 && !slices.Contains(d.Geos, geo) {
				f.Fault(f.Pointer(), "the geo %.60q is not in the data, where the nearest are %s", geo, table.Nearest(geo, d.Geos))
			}
		}
		f.Fault(f.Pointer(), "the draft has %d geos and the data have %d; give the rows of all of %s, with 0 where nothing is planned",
			len(f.geos), len(d.Geos), table.List(d.Geos))
		return f.refusal()
	}
	a := &axis{geos: d.Geos, times: f.dates, grain: d.Grain()}
	start := a.grain.Span(d.Times[len(d.Times)-1]).End
	whole := len(wholePeriods(a.grain, start, f.days().End))
	switch {
	case calendar.FirstUneven(slices.Concat(d.MediaTimes, f.dates)) < 0:
		f.placeOnOwn(a)
	case f.grain == calendar.Daily && f.dates[0] == start && whole > 0:
		a.times = d.NextTimes(whole)
		f.placeByDate(a)
		warnOfUnfinished(&f.Warnings, calendar.Span{Start: a.from(0).End, End: f.days().End}, a.grain)
	default:
		next := d.NextTimes(2)
		f.Fault(f.Pointer(), "the draft runs from %v to %v, but the data end on %v; its periods must be %v, %v and so on",
			f.dates[0], f.dates[len(f.dates)-1], d.Times[len(d.Times)-1], next[0], next[1])
	}
	f.Times = a.times
	return f.refusal()
}

func (f *draft) readSeries(channels []channelColumns) error {
	d := f.data
	paid := len(d.paid())
	for i, columns := range channels[:paid] {
		f.Channels = append(f.Channels, f.readChannel(d.Channels[i], columns))
	}
	revenue := findInDraft(f.Table, d.roles.Columns.RevenuePerKPI, f.Pointer(), false)
	if revenue.Column != nil {
		f.RevenuePerKPI = f.readMean(revenue)
	} else {
		f.RevenuePerKPI = slices.Repeat(d.RevenuePerKPI[len(d.KPI)-len(d.Geos):], len(f.Times))
	}
	if err := f.refusal(); err != nil {
		return err
	}
	f.forbidNegative(revenue, f.RevenuePerKPI)
	for i, columns := range channels[:paid] {
		f.forbidNegativeMedia(columns, &f.Channels[i])
	}
	if err := f.Refusal(fault.ImpossibleData); err != nil {
		return err
	}
	for i, columns := range channels[paid:] {
		f.Channels = append(f.Channels, f.readOrganic(d.Channels[paid+i], columns))
	}
	f.Controls, f.Treatments = f.readCovariates(d.Controls), f.readCovariates(d.Treatments)
	return f.refusal()
}

func (f *draft) readChannel(channel Channel, columns channelColumns) Channel {
	channel.Exposure, channel.Frequency, channel.Spend = columns.read(func(found) *source { return f.source }, 0)
	floats.Scale(columns.exposure.factor, channel.Exposure)
	floats.Scale(columns.spend.factor, channel.Spend)
	return channel
}

func (f *draft) readMean(column found) []float64 {
	cells := f.series(column.Column, f.numbers(column.Column, 0), averaged, 0)
	floats.Scale(column.factor, cells)
	return cells
}

func (f *draft) forbidNegativeMedia(columns channelColumns, channel *Channel) {
	if columns.exposure.Column != columns.spend.Column {
		f.forbidNegative(columns.exposure, channel.Exposure)
	}
	f.forbidNegative(columns.frequency, channel.Frequency)
	f.forbidNegative(columns.spend, channel.Spend)
}

func (f *draft) forbidNegative(column found, cells []float64) {
	for _, p := range f.pieces {
		if column.Column != nil && cells[p.cell] < 0 {
			column.Fault(int(p.row), "%g %s", cells[p.cell], negativeAdvice)
		}
	}
}

// readable reports whether the last optional column had no fault. A draft often keeps such a column of the data's,
// empty or half filled, and a budget has no use for it.
func (f *draft) readable() bool {
	faults := f.TakeFaults()
	if len(faults) > 0 {
		f.Unread.Add("ignored_input", "%s; the column is not read", faults[0].Detail)
	}
	return len(faults) == 0
}

func isFilled(column found) bool { return column.Column != nil && column.Type() != table.EmptyType }

func (f *draft) readOrganic(channel Channel, columns channelColumns) Channel {
	channel.Exposure, channel.Frequency = nil, nil
	if !isFilled(columns.exposure) || channel.Kind == OrganicRF && !isFilled(columns.frequency) {
		return channel
	}
	read := f.readChannel(channel, columns)
	if f.forbidNegativeMedia(columns, &read); f.readable() {
		return read
	}
	return channel
}

func (f *draft) readCovariates(past []Series) []Series {
	coded := map[string][]float64{}
	for _, category := range f.data.roles.Categories {
		if len(category.Levels) > 0 && slices.ContainsFunc(past, func(s Series) bool { return s.Name == category.Control(category.Levels[0]) }) {
			f.readCategory(category, coded)
		}
	}
	var all []Series
	for _, series := range past {
		values := coded[series.Name]
		if column := findInDraft(f.Table, series.Name, f.Pointer(), false); isFilled(column) {
			values = f.readMean(column)
		}
		if !f.readable() {
			values = nil
		}
		all = append(all, Series{Name: series.Name, Values: values})
	}
	return all
}

// readCategory codes a column of text as the data's was. If their events were single days of longer periods, an event
// that the draft gives a whole period counts for as many days as it did on average.
func (f *draft) readCategory(category Category, coded map[string][]float64) {
	column := f.Find(category.Column, f.Pointer())
	if column == nil || column.Type() == table.EmptyType && category.Reference != "" {
		return
	}
	levels, levelOfRow := levelsOf(column)
	known, places := table.NewNames(category.Levels), make([]int32, len(levels))
	for i, level := range levels {
		if found := known.Find(level); found != nil {
			places[i] = int32(found[0])
		} else if places[i] = -1; table.Key(level) != table.Key(category.Reference) && len(f.Unread) < fault.MaxFields {
			f.Unread.Add("ignored_input", "future: %.60q in column %.60q never occurs in the data, so it has no effect; the nearest there are %s",
				level, column.Name, table.Nearest(level, category.Levels))
		}
	}
	table.Renumber(levelOfRow, places)
	for level, name := range category.Levels {
		cells := f.indicator(column, levelOfRow, level, 0)
		if past := f.data.column(category.Control(name)); f.oneToOne && category.Reference == "" && past != nil {
			floats.Scale(meanAboveZero(past.Values), cells)
		}
		coded[category.Control(name)] = cells
	}
}

func meanAboveZero(values []float64) float64 {
	return floats.Sum(values) / math.Max(1, float64(floats.Count(func(value float64) bool { return value > 0 }, values)))
}
