package dataset

import (
	"slices"

	"reachmix/internal/data/table"
	"reachmix/internal/fault"
)

// settleUnits heeds headers such as "Spend (000)". If all money is in the same unit, ROIs are right as it stands, and
// results stay in the unit that the user chose.
func (r *reader) settleUnits() {
	c := &r.found
	factor := func(f *found) float64 {
		factor, _ := table.Multiplier(f.Name)
		return factor
	}
	var money []*found
	var units []float64
	for i := range c.channels {
		if spend := &c.channels[i].spend; spend.Column != nil {
			money, units = append(money, spend), append(units, factor(spend))
		}
	}
	switch {
	case r.input.KPIType == Revenue, r.input.RevenuePerKPI != 0:
		money, units = append(money, &c.kpi), append(units, factor(&c.kpi))
	case c.revenuePerKPI.Column != nil:
		money, units = append(money, &c.kpi, &c.revenuePerKPI), append(units, factor(&c.kpi)*factor(&c.revenuePerKPI))
	}
	if len(r.exports) > 0 { // which are always summed in units
		units = append(units, 1)
	}
	if len(slices.Compact(units)) <= 1 {
		return
	}
	for _, f := range money {
		if f.factor = factor(f); f.factor != 1 {
			r.warnings.Add("unit_in_header", "the numbers in column %.60q are multiplied by %g, as its header says", f.Name, f.factor)
		}
	}
}

// checkCurrencies compares the codes in the headers of money. Exports are refused for two, as each platform bills in its
// own. One table was put together by someone, who may have converted its numbers and kept the header.
func (r *reader) checkCurrencies() error {
	money := []*table.Column{r.found.revenuePerKPI.Column}
	if r.input.KPIType == Revenue {
		money[0] = r.found.kpi.Column
	}
	for _, c := range r.found.channels {
		money = append(money, c.spend.Column)
	}
	for _, e := range r.exports {
		money = append(money, e.spend)
	}
	var first *table.Column
	var firstCode string
	for _, column := range slices.DeleteFunc(money, func(c *table.Column) bool { return c == nil }) {
		const detail = "column %.60q is in %s, but column %.60q is in %s, and nothing is converted; bring all money to one currency, and say so in the headers"
		switch code, _ := table.Currency(column.Name); {
		case code == "", code == firstCode:
		case first == nil:
			first, firstCode = column, code
		case len(r.exports) > 0:
			return fault.Invalid("/data/media", "data: "+detail, column.Name, code, first.Name, firstCode)
		default:
			r.warnings.Add("mixed_currencies", detail, column.Name, code, first.Name, firstCode)
			return nil
		}
	}
	return nil
}
