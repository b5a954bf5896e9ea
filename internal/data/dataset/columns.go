package dataset

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"reachmix/internal/data/calendar"
	"reachmix/internal/fault"
)

// maxMagnitude is far above any count or sum of money, and keeps products and squares of cells finite.
const maxMagnitude = 1e30

// Column is a series of numbers that ends with the last period. With G geos it holds period t of geo g at t*G + g,
// counting from the first period of all, or from the first that has a KPI.
type Column struct {
	Name   string
	Values []float64

	origin origin
}

// Roles say what the cells of some columns stand for. They name columns exactly.
type Roles struct {
	KPIType  string `json:"kpi_type"`
	Currency string `json:"currency,omitzero"`

	Geos []string `json:"geos"`
	// Population has one value per geo.
	Population []float64 `json:"population"`
	// MediaTimes are all periods, of which the first Lag have no KPI.
	MediaTimes []calendar.Date `json:"media_times"`
	Lag        int             `json:"lag"`
	// DatesEnd says that a week is dated by its last day.
	DatesEnd bool `json:"dates_end,omitzero"`
	// Excluded are the periods that leave the likelihood.
	Excluded []calendar.Date `json:"excluded,omitzero"`

	// Of Columns, Time, Geo and Population are only the headers that tables use. An empty RevenuePerKPI is none.
	Columns Columns `json:"columns"`
	// Channels are in the request's order. One that is measured by its spend names that column for impressions too.
	Channels []ChannelColumns `json:"channels"`
	// Categories tell which controls were made from a column of text.
	Categories []Category `json:"categories,omitzero"`
}

// Category is a column of text that became one control for each of its Levels, named by Control.
type Category struct {
	Column string   `json:"column"`
	Levels []string `json:"levels"`
	// Reference is the text that has no control, as the others are measured against it. It is empty for events.
	Reference string `json:"reference,omitzero"`
}

// Control names the control of one level.
func (c *Category) Control(level string) string { return c.Column + ": " + level }

// FromColumns is the one entrance to a Data. It refuses only what has no shape of one: judging the numbers is left to
// Check and Findings. Stored models come in here, so its rules must never tighten. The Data keeps the slices.
func FromColumns(columns []Column, roles Roles) (*Data, error) {
	if err := fault.Of(fault.InvalidRequest, slices.Concat(roles.axisFaults(), roleFaults(roles.Columns, roles.Channels))); err != nil {
		return nil, err
	}
	a := &assembly{Data: &Data{
		Geos: roles.Geos, MediaTimes: roles.MediaTimes, Lag: roles.Lag, Times: roles.MediaTimes[roles.Lag:], Population: roles.Population,
		KPIType: roles.KPIType, Currency: roles.Currency, HasRevenuePerKPI: roles.Columns.RevenuePerKPI != "",
		roles: roles, columns: columns, positions: make(map[string]int, len(columns)),
	}}
	a.indexColumns()
	a.takeSeries()
	a.markExcluded()
	if err := fault.Of(fault.InvalidRequest, a.faults); err != nil {
		return nil, err
	}
	if !a.HasRevenuePerKPI {
		a.RevenuePerKPI = slices.Repeat([]float64{1}, len(a.KPI))
	}
	return a.Data, nil
}

// Columns is the inverse of FromColumns. The slices are the Data's own, and must not be changed.
func (d *Data) Columns() ([]Column, Roles) { return slices.Clone(d.columns), d.roles }

// Head is the data up to the nth period that has a KPI. It shares their series.
func (d *Data) Head(n int) (*Data, error) {
	columns, roles := d.Columns()
	n = max(0, min(n, len(d.Times)))
	for i, column := range columns {
		columns[i].Values = column.Values[:len(column.Values)-(len(d.Times)-n)*len(d.Geos)]
	}
	roles.MediaTimes = d.MediaTimes[:d.Lag+n]
	roles.Excluded = slices.DeleteFunc(slices.Clone(roles.Excluded), func(date calendar.Date) bool { return n == 0 || date > d.Times[n-1] })
	return FromColumns(columns, roles)
}

// WithChannel is the data with one more paid channel of impressions, which comes last of its Kind. Exposure is over
// MediaTimes, and spend over Times or MediaTimes.
func (d *Data) WithChannel(name string, exposure, spend []float64) (*Data, error) {
	columns, roles := d.Columns()
	add := func(header string, values []float64) string {
		header = unusedName(header, func(name string) bool { return d.column(name) != nil })
		columns = append(columns, Column{Name: header, Values: values})
		return header
	}
	channel := ChannelColumns{Name: name, Impressions: add(name+" impressions", exposure), Spend: add(name+" spend", spend)}
	roles.Channels = append(slices.Clip(roles.Channels), channel)
	return FromColumns(columns, roles)
}

// WithKPI is the data with other values of the KPI, over Times.
func (d *Data) WithKPI(kpi []float64) (*Data, error) {
	columns, roles := d.Columns()
	columns[d.positions[roles.Columns.KPI]].Values = kpi
	return FromColumns(columns, roles)
}

// unusedName numbers a name that is taken.
func unusedName(name string, taken func(string) bool) string {
	free := name
	for n := 2; taken(free); n++ {
		free = fmt.Sprintf("%s (%d)", name, n)
	}
	return free
}

// column is nil if there is none of that name.
func (d *Data) column(name string) *Column {
	if at, found := d.positions[name]; found {
		return &d.columns[at]
	}
	return nil
}

// faults collects the faulty fields of a data block.
type faults []fault.Field

func (f *faults) add(pointer, format string, args ...any) {
	if len(*f) <= fault.MaxFields {
		*f = append(*f, fault.Field{Pointer: pointer, Detail: "data: " + fmt.Sprintf(format, args...)})
	}
}

func outOfRange(value float64) bool { return !(math.Abs(value) <= maxMagnitude) }

func (r *Roles) axisFaults() (f faults) {
	if r.KPIType != Revenue && r.KPIType != NonRevenue {
		f.add("/data/kpi_type", "kpi_type is %.60q; it must be %q or %q", r.KPIType, Revenue, NonRevenue)
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(r.Geos))); len(distinct) != len(r.Geos) || len(r.Geos) == 0 {
		f.add("/data", "there must be at least one geo, and no geo twice")
	}
	if len(r.Population) != len(r.Geos) || slices.ContainsFunc(r.Population, outOfRange) {
		f.add("/data", "each geo must have one population, of at most %g", maxMagnitude)
	}
	if r.Lag < 0 || len(r.MediaTimes)-r.Lag < 2 {
		f.add("/data", "a model needs a KPI in at least 2 periods")
	}
	for i := 1; i < len(r.MediaTimes); i++ {
		if r.MediaTimes[i] <= r.MediaTimes[i-1] {
			f.add("/data", "the periods must ascend, but %v follows %v", r.MediaTimes[i], r.MediaTimes[i-1])
		}
	}
	return f
}

// assembly is a Data while it takes its series from the columns.
type assembly struct {
	*Data
	faults
}

func (a *assembly) indexColumns() {
	for i, column := range a.columns {
		switch cells := len(column.Values); {
		case a.column(column.Name) != nil:
			a.add("/data", "two columns are called %.60q", column.Name)
		case cells != len(a.Times)*len(a.Geos) && cells != len(a.MediaTimes)*len(a.Geos):
			a.add("/data", "column %.60q has %d values for %d geos and %d periods", column.Name, cells, len(a.Geos), len(a.Times))
		case slices.ContainsFunc(column.Values, outOfRange):
			a.add("/data", "column %.60q has a value past the limit of ±%g; use a larger unit", column.Name, maxMagnitude)
		}
		a.positions[column.Name] = i
	}
}

// series is the end of a column that covers those periods.
func (a *assembly) series(name string, periods []calendar.Date) []float64 {
	column, cells := a.column(name), len(periods)*len(a.Geos)
	if column == nil || len(column.Values) < cells {
		a.add("/data", "there is no column %.60q with values from %v on", name, periods[0])
		return nil
	}
	return column.Values[len(column.Values)-cells:]
}

// optional is nil for a role that names no column.
func (a *assembly) optional(name string, periods []calendar.Date) []float64 {
	if name == "" {
		return nil
	}
	return a.series(name, periods)
}

func (a *assembly) takeSeries() {
	names := a.roles.Columns
	a.KPI, a.RevenuePerKPI = a.series(names.KPI, a.Times), a.optional(names.RevenuePerKPI, a.Times)
	for i, c := range a.roles.Channels {
		a.Channels = append(a.Channels, Channel{
			Name: c.Name, Kind: c.kind(), Position: i,
			Exposure: a.series(c.exposure(), a.MediaTimes), Frequency: a.optional(c.Frequency, a.MediaTimes), Spend: a.optional(c.Spend, a.Times),
		})
	}
	slices.SortStableFunc(a.Channels, func(one, other Channel) int { return cmp.Compare(one.Kind, other.Kind) })
	for _, name := range names.Controls {
		a.Controls = append(a.Controls, Series{Name: name, Values: a.series(name, a.Times)})
	}
	for _, name := range names.Treatments {
		a.Treatments = append(a.Treatments, Series{Name: name, Values: a.series(name, a.Times)})
	}
}

func (a *assembly) markExcluded() {
	if len(a.roles.Excluded) == 0 {
		return
	}
	a.Excluded = make([]bool, len(a.Times))
	for _, date := range a.roles.Excluded {
		if period, found := slices.BinarySearch(a.Times, date); found {
			a.Excluded[period] = true
		} else {
			a.add("/data/exclude", "%v is no period with a KPI", date)
		}
	}
}
