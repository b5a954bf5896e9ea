package dataset

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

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

// Check is the second half of Load: it refuses numbers that are impossible, or that no model can learn from.
func (d *Data) Check() error { return d.refusal }

// Read is the first half of Load, for a caller whose own invalid fields are reported before impossible data. Only the
// names, periods and shapes can be trusted until Check passes. Memory is bounded by the table's own size, so the
// request's budgets are not charged.
func Read(ctx context.Context, b *budget.Budget, input *Input) (*Data, error) {
	t, err := input.read(ctx, b, "data", input.columnNames())
	if err != nil {
		return nil, err
	}
	input.checkRoles(t)
	columns := input.findColumns(t)
	if err := t.Refusal(fault.InvalidRequest); err != nil {
		return nil, err
	}
	p, err := newPanel(t, columns.time, columns.geo, nil)
	if err != nil {
		return nil, err
	}
	if err := p.findLag(columns.kpi); err != nil {
		return nil, err
	}
	d := &Data{
		Geos: p.geos, MediaTimes: p.times, Lag: p.lag, Times: p.times[p.lag:], KPIType: input.KPIType,
		roles: Input{KPIType: input.KPIType, Columns: input.Columns, Channels: input.Channels},
	}
	d.readSeries(p, columns)
	if err := p.refusal(fault.InvalidRequest); err != nil {
		return nil, err
	}
	d.warnOfSlips(p, columns)
	if d.refusal = d.checkPossible(p, columns); d.refusal == nil {
		d.refusal = d.checkInformative(t, columns)
	}
	return d, nil
}

func (d *Data) readSeries(p *panel, columns *roleColumns) {
	d.KPI = p.series(columns.kpi, false)
	d.readPopulation(p, columns.population)
	if d.HasRevenuePerKPI = columns.revenuePerKPI != nil && d.KPIType != Revenue; d.HasRevenuePerKPI {
		d.RevenuePerKPI = p.series(columns.revenuePerKPI, false)
	} else {
		d.RevenuePerKPI = slices.Repeat([]float64{1}, len(d.KPI))
		if columns.revenuePerKPI != nil {
			d.Warnings.Add("ignored_input", "the column %q is ignored, because the KPI is revenue already", columns.revenuePerKPI.Name)
		}
	}
	for _, channel := range columns.channels {
		d.Channels = append(d.Channels, channel.read(p))
	}
	for i, column := range columns.controls {
		d.Controls = append(d.Controls, Series{Name: d.roles.Columns.Controls[i], Values: p.series(column, false)})
	}
	for i, column := range columns.treatments {
		d.Treatments = append(d.Treatments, Series{Name: d.roles.Columns.Treatments[i], Values: p.series(column, false)})
	}
}

// readPopulation takes each geo's mean over its filled cells.
func (d *Data) readPopulation(p *panel, column *table.Column) {
	geos := len(d.Geos)
	d.Population = slices.Repeat([]float64{1}, geos)
	switch {
	case column == nil && geos > 1:
		p.table.Fault("/data/columns/population", "there are %d geos, but no column \"population\"; add one, or name it in columns.population", geos)
		return
	case column == nil:
		return
	case geos == 1:
		d.Warnings.Add("ignored_input", "the column %q is ignored, because a national model needs no population", column.Name)
		return
	}
	cells := p.numbers(column, false)
	if p.refusal(fault.InvalidRequest) != nil {
		return
	}
	for g, geo := range d.Geos {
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
		if d.Population[g] = first + sum/float64(filled); filled == 0 {
			p.table.Fault(p.table.Pointer(), "column %q is empty for the geo %.60q from %v on; give its population", column.Name, geo, d.Times[0])
		}
	}
}

// warnOfSlips names what is allowed, but more often a mistake in preparing the table than meant.
func (d *Data) warnOfSlips(p *panel, columns *roleColumns) {
	if g := slices.IndexFunc(d.Geos, table.IsTotalLabel); g >= 0 {
		d.Warnings.Add("suspect_data", "%q is modelled as a geo of its own; if it sums the others, delete its rows, or spend and outcome count twice", d.Geos[g])
	}
	const mostPlausibleFrequency = 1000
	for i, channel := range d.Channels {
		if channel.Frequency == nil {
			continue
		}
		if cell := floats.MaxIdx(channel.Frequency); channel.Frequency[cell] > mostPlausibleFrequency {
			d.Warnings.Add("suspect_data", "column %q has a frequency of %g for %s; check that it holds impressions per person reached, and is not swapped with reach",
				columns.channels[i].frequency.Name, channel.Frequency[cell], p.describe(cell))
		}
	}
}

// checkPossible refuses numbers that no market could produce.
func (d *Data) checkPossible(p *panel, columns *roleColumns) error {
	t := p.table
	if total := floats.Sum(d.KPI); total <= 0 {
		t.Fault(t.Pointer(), "the KPI in column %q totals %g; it must total more than 0", columns.kpi.Name, total)
	}
	if d.HasRevenuePerKPI {
		p.forbidNegative(columns.revenuePerKPI, d.RevenuePerKPI)
	}
	for i, channel := range columns.channels {
		channel.forbidNegative(p, &d.Channels[i])
	}
	for g, population := range d.Population {
		if population < 1/maxMagnitude {
			t.Fault(t.Pointer(), "column %q gives the geo %.60q a population of %g; it must be above 0", columns.population.Name, d.Geos[g], population)
		}
	}
	return t.Refusal(fault.ImpossibleData)
}

// checkInformative refuses data that leave the model nothing to learn from.
func (d *Data) checkInformative(t *table.Table, columns *roleColumns) error {
	if allZero(d.RevenuePerKPI) {
		t.Fault(t.Pointer(), "column %q is 0 everywhere, so the KPI has no value; correct it, or leave the column out", columns.revenuePerKPI.Name)
	}
	if d.constantPerPerson() {
		t.Fault(t.Pointer(), "the KPI in column %q is the same in every period and, per person, in every geo; there is nothing to explain", columns.kpi.Name)
	}
	for i, channel := range d.Channels {
		pointer := fault.Pointer("data", "channels", channel.Position)
		if allZero(channel.Exposure) {
			t.Fault(pointer, "the channel %.60q never ran: column %q is 0 everywhere; leave the channel out", channel.Name, columns.channels[i].exposure.Name)
		} else if channel.Kind.Paid() && allZero(channel.Spend) {
			t.Fault(pointer+"/spend", `the channel %.60q has no ROI: its spend in column %q totals 0; mark it "organic": true, without spend`,
				channel.Name, columns.channels[i].spend.Name)
		}
	}
	return t.Refusal(fault.ModelNotApplicable)
}

func allZero(values []float64) bool {
	return !slices.ContainsFunc(values, func(value float64) bool { return value != 0 })
}

func (d *Data) constantPerPerson() bool {
	const roundingError = 1e-14 // of the division by population
	first := d.KPI[0] / d.Population[0]
	for i, kpi := range d.KPI {
		if math.Abs(kpi/d.Population[i%len(d.Geos)]-first) > roundingError*math.Abs(first) {
			return false
		}
	}
	return true
}
