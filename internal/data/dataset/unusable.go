package dataset

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/fault"
)

func (d *Data) unusable() Findings {
	if found := d.impossible(); len(found) > 0 {
		return found
	}
	return d.uninformative()
}

// impossible finds numbers that no market could produce.
func (d *Data) impossible() (f Findings) {
	names := d.roles.Columns
	if total, kpi := floats.Sum(d.KPI), d.column(names.KPI); total <= 0 {
		f.refuse(fault.ImpossibleData, "kpi_not_positive", kpi.pointer(), "the KPI in column %.60q totals %g; it must total more than 0", kpi.header(), total)
	}
	unsigned := []string{names.RevenuePerKPI}
	for _, channel := range d.Channels {
		c := d.roles.Channels[channel.Position]
		unsigned = append(unsigned, c.exposure(), c.Frequency, c.Spend)
	}
	seen := map[string]bool{"": true}
	for _, name := range unsigned {
		if seen[name] {
			continue
		}
		seen[name] = true
		column := d.column(name)
		for i, value := range column.Values {
			if value < 0 && len(f) <= fault.MaxFields {
				place, pointer := d.locate(column, i)
				f.refuse(fault.ImpossibleData, "negative_value", pointer, "%s: %g %s", place, value, negativeAdvice)
			}
		}
	}
	for g, population := range d.Population {
		if population < 1/maxMagnitude && len(f) <= fault.MaxFields {
			f.refuse(fault.ImpossibleData, "population_not_positive", d.column(names.KPI).pointer(),
				"column %.60q gives the geo %.60q a population of %g; it must be above 0", names.Population, d.Geos[g], population)
		}
	}
	return f
}

const negativeAdvice = "is negative; it must be 0 or more, so take a refund or correction off the period that it belongs to"

// uninformative finds data that leave the model nothing to learn from.
func (d *Data) uninformative() (f Findings) {
	const refusal = fault.ModelNotApplicable
	if revenue := d.column(d.roles.Columns.RevenuePerKPI); allZero(d.RevenuePerKPI) {
		f.refuse(refusal, "kpi_without_value", revenue.pointer(),
			"column %.60q is 0 everywhere, so the KPI has no value; correct it, or leave the column out", revenue.header())
	}
	if kpi := d.column(d.roles.Columns.KPI); d.constantPerPerson() {
		f.refuse(refusal, "constant_kpi", kpi.pointer(),
			"the KPI in column %.60q is the same in every period and, per person, in every geo; there is nothing to explain", kpi.header())
	}
	for _, channel := range d.Channels {
		c, pointer := d.roles.Channels[channel.Position], fault.Pointer("data", "channels", channel.Position)
		if allZero(channel.Exposure) {
			f.refuse(refusal, "channel_never_ran", pointer,
				"the channel %.60q never ran: column %.60q is 0 everywhere; leave the channel out", channel.Name, d.column(c.exposure()).header())
		} else if channel.Kind.Paid() && allZero(channel.Spend) {
			f.refuse(refusal, "channel_without_spend", pointer+"/spend",
				`the channel %.60q has no ROI: its spend in column %.60q totals 0; mark it "organic": true, without spend`, channel.Name, d.column(c.Spend).header())
		}
	}
	return f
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
