package dataset

import (
	"context"
	"math"
	"slices"
	"strings"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
)

// Load reads the data block and applies every rule that needs no model.
func Load(ctx context.Context, b *budget.Budget, input *Input) (*Data, error) {
	d, err := Read(ctx, b, input)
	if err == nil {
		err = d.Check()
	}
	if err != nil {
		return nil, err
	}
	return d, nil
}

// Read is Load without Check, for a caller whose own invalid fields are reported before impossible data. Memory is
// bounded by the table's own size, so the request's budgets are not charged.
func Read(ctx context.Context, b *budget.Budget, input *Input) (*Data, error) {
	t, err := input.read(ctx, b, "data", input.columnNames())
	if err != nil {
		return nil, err
	}
	if err := fault.Of(fault.InvalidRequest, roleFaults(input.Columns, input.Channels)); err != nil {
		return nil, err
	}
	found := input.findColumns(t)
	if err := t.Refusal(fault.InvalidRequest); err != nil {
		return nil, err
	}
	p, err := newPanel(t, found.time, found.geo, nil)
	if err != nil {
		return nil, err
	}
	if err := p.findLag(found.kpi); err != nil {
		return nil, err
	}
	r := &reader{panel: p, origin: p.origin(), positions: map[string]int{}, Roles: Roles{
		KPIType: input.KPIType, Geos: p.geos, MediaTimes: p.times, Lag: p.lag, Columns: input.Columns.withDefaults(), Channels: input.Channels,
	}}
	r.readSeries(found)
	if err := p.refusal(fault.InvalidRequest); err != nil {
		return nil, err
	}
	d, err := FromColumns(r.columns, r.Roles)
	if err != nil {
		return nil, err
	}
	d.Warnings = append(r.warnings, d.slips().Warnings()...)
	return d, nil
}

// reader gathers a table's columns for FromColumns.
type reader struct {
	Roles
	panel     *panel
	origin    origin
	columns   []Column
	positions map[string]int
	warnings  fault.Warnings
}

func (r *reader) take(name string, from *table.Column, withLag bool) {
	if from == nil {
		return
	}
	column := Column{Name: name, Values: r.panel.series(from, withLag), origin: r.origin}
	column.origin.header = strings.Clone(from.Name)
	if at, taken := r.positions[name]; !taken {
		r.positions[name], r.columns = len(r.columns), append(r.columns, column)
	} else if withLag {
		r.columns[at] = column
	}
}

func (r *reader) readSeries(found *roleColumns) {
	r.take(r.Columns.KPI, found.kpi, false)
	r.readPopulation(found)
	if found.revenuePerKPI != nil && r.KPIType != Revenue {
		r.take(r.Columns.RevenuePerKPI, found.revenuePerKPI, false)
	} else {
		r.Columns.RevenuePerKPI = ""
		if found.revenuePerKPI != nil && !found.isCovariate(found.revenuePerKPI) {
			r.warnings.Add("ignored_input", "the column %q is ignored, because the KPI is revenue already", found.revenuePerKPI.Name)
		}
	}
	for _, channel := range found.channels {
		names := r.Channels[channel.Position]
		r.take(names.exposure(), channel.exposure, true)
		r.take(names.Frequency, channel.frequency, true)
		r.take(names.Spend, channel.spend, false)
	}
	for i, column := range found.controls {
		r.take(r.Columns.Controls[i], column, false)
	}
	for i, column := range found.treatments {
		r.take(r.Columns.Treatments[i], column, false)
	}
}

func (c *roleColumns) isCovariate(column *table.Column) bool {
	return slices.Contains(c.controls, column) || slices.Contains(c.treatments, column)
}

// readPopulation takes each geo's mean over its filled cells.
func (r *reader) readPopulation(found *roleColumns) {
	p, column := r.panel, found.population
	geos := len(r.Geos)
	r.Population = slices.Repeat([]float64{1}, geos)
	switch {
	case column == nil && geos > 1:
		p.table.Fault("/data/columns/population", "there are %d geos, but no column \"population\"; add one, or name it in columns.population", geos)
		return
	case column == nil, geos == 1 && found.isCovariate(column):
		return
	case geos == 1:
		r.warnings.Add("ignored_input", "the column %q is ignored, because a national model needs no population", column.Name)
		return
	}
	cells := p.numbers(column, false)
	if p.refusal(fault.InvalidRequest) != nil {
		return
	}
	for g, geo := range r.Geos {
		// Averaging the differences from one cell keeps a constant population exact.
		first, sum, filled := 0.0, 0.0, 0
		for i := g; i < len(cells); i += geos {
			if !math.IsNaN(cells[i]) {
				if filled++; filled == 1 {
					first = cells[i]
				}
				sum += cells[i] - first
			}
		}
		if r.Population[g] = first + sum/float64(filled); filled == 0 {
			p.table.Fault(p.table.Pointer(), "column %q is empty for the geo %.60q from %v on; give its population", column.Name, geo, p.times[p.lag])
		}
	}
}
