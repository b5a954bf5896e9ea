package dataset

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/data/table"
	"reachmix/internal/num"
)

// This file reads the wide tables' columns, role by role.

// add keeps a column's longest series.
func (r *reader) add(name string, values []float64, from origin) {
	column := Column{Name: name, Values: values, origin: from}
	if at, taken := r.positions[name]; !taken {
		r.positions[name], r.columns = len(r.columns), append(r.columns, column)
	} else if len(values) > len(r.columns[at].Values) {
		r.columns[at] = column
	}
}

func (r *reader) has(name string) bool {
	_, taken := r.positions[name]
	return taken
}

func (r *reader) originOf(f found) origin {
	s := r.sourceOf(f)
	o, known := r.origins[s]
	if !known {
		o = s.origin()
		r.origins[s] = o
	}
	o.header = f.Name
	return o
}

// keep adds a found column's cells, in units, and returns the name that they go by.
func (r *reader) keep(f found, cells []float64) string {
	name := f.name
	if f.factor != 1 {
		floats.Scale(f.factor, cells)
		_, name = table.Multiplier(f.Name)
		name = unusedName(name, func(name string) bool { return r.mainTable.Find(name, "") != nil || r.has(name) })
	}
	r.add(name, cells, r.originOf(f))
	return name
}

func (r *reader) readOutcome() {
	s, kpi, price, lag := r.main, r.found.kpi, r.found.revenuePerKPI, r.axis.lag
	names := &r.roles.Columns
	byRow := s.numbers(kpi.Column, lag)
	cells := s.series(kpi.Column, byRow, summed, lag)
	names.KPI, names.RevenuePerKPI = r.keep(kpi, slices.Clone(cells)), ""
	switch constant := r.input.RevenuePerKPI; {
	case r.input.KPIType == Revenue && constant != 0:
		r.warnings.Add("ignored_input", "data.revenue_per_kpi is ignored, because the KPI is revenue already")
	case r.input.KPIType == Revenue && price.Column != nil && !r.found.isCovariate(price.Column):
		r.warnings.Add("ignored_input", "the column %q is ignored, because the KPI is revenue already", price.Name)
	case r.input.KPIType == Revenue:
	case constant != 0:
		names.RevenuePerKPI = unusedName(price.name, func(name string) bool { return r.find(name, "", false).Column != nil })
		r.add(names.RevenuePerKPI, slices.Repeat([]float64{constant}, len(cells)), origin{pointer: "/data/revenue_per_kpi"})
	case price.Column != nil:
		names.RevenuePerKPI = r.keep(price, r.readPrice(byRow, cells))
	}
}

// readPrice weighs the rows of a period by their KPI, so that its revenue is the sum of theirs.
func (r *reader) readPrice(kpiByRow, kpi []float64) []float64 {
	price, lag := r.found.revenuePerKPI, r.axis.lag
	s := r.sourceOf(price)
	byRow := s.numbers(price.Column, lag)
	means := s.series(price.Column, byRow, averaged, lag)
	if s != r.main || s.oneToOne {
		return means
	}
	const roundingError = 1e-14 // within which a constant price stays as it was given
	for i, revenue := range s.gather(price.Column, floats.MulTo(byRow, byRow, kpiByRow), summed, lag) {
		if weighed := revenue / kpi[i]; kpi[i] > 0 && revenue > 0 && math.Abs(weighed-means[i]) > roundingError*weighed {
			means[i] = weighed
		}
	}
	return means
}

// readPopulation takes each geo's mean over its filled cells.
func (r *reader) readPopulation() {
	f, geos, lag := r.found.population, len(r.axis.geos), r.axis.lag
	r.roles.Population = slices.Repeat([]float64{1}, geos)
	switch {
	case f.Column == nil && geos > 1:
		r.main.Fault("/data/columns/population", "there are %d geos, but no column \"population\"; add one, here or in an extra table, or name it in columns.population", geos)
		return
	case f.Column == nil, geos == 1 && r.found.isCovariate(f.Column):
		return
	case geos == 1:
		r.warnings.Add("ignored_input", "the column %q is ignored, because a national model needs no population", f.Name)
		return
	}
	s := r.sourceOf(f)
	cells := s.gather(f.Column, s.numbers(f.Column, lag), averaged, lag)
	if s.refusal() != nil {
		return
	}
	for g, geo := range r.axis.geos {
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
		if r.roles.Population[g] = first + sum/float64(filled); filled == 0 {
			s.ColumnFault(f.Name, "is empty for the geo %.60q from %v on; give its population", geo, r.axis.times[lag])
		}
	}
}

func (r *reader) readChannels() {
	for _, columns := range r.found.channels {
		c := &r.roles.Channels[columns.position]
		exposure, frequency, spend := columns.read(r.sourceOf, r.axis.lag)
		if spend != nil {
			r.warnIfEmpty(columns.spend, spend)
		}
		if columns.exposure.Column == columns.spend.Column && c.Reach == "" {
			c.Spend = r.keep(columns.spend, exposure)
			c.Impressions = c.Spend
			continue
		}
		r.keep(columns.exposure, exposure)
		if frequency != nil {
			r.keep(columns.frequency, frequency)
		}
		if spend != nil {
			c.Spend = r.keep(columns.spend, spend)
		}
	}
}

// warnIfEmpty tells of a spend that is 0 only because its column holds nothing, as when a formula or an export failed.
func (r *reader) warnIfEmpty(f found, spend []float64) {
	s := r.sourceOf(f)
	if slices.ContainsFunc(spend, func(x float64) bool { return x != 0 }) || s.refusal() != nil {
		return
	}
	if !slices.ContainsFunc(s.numbers(f.Column, r.axis.lag), num.Finite) {
		r.warnings.Add("empty_cells", "%s: column %.60q is empty in every row, and counts as 0; fill it in, or leave its channel out", s.Name(), f.Name)
	}
}

// read gives a channel's series: spend from the first period with a KPI, and the others from the first of all.
func (c channelColumns) read(sourceOf func(found) *source, lag int) (exposure, frequency, spend []float64) {
	type role struct {
		found
		how   rule
		from  int
		cells *[]float64
	}
	roles := []role{{c.exposure, summed, 0, &exposure}}
	if c.frequency.Column != nil {
		roles = []role{{c.exposure, single, 0, &exposure}, {c.frequency, single, 0, &frequency}}
	}
	if c.spend.Column != nil && c.spend.Column != c.exposure.Column {
		roles = append(roles, role{c.spend, summed, lag, &spend})
	}
	byRow, together := make([][]float64, len(roles)), map[*source][][]float64{}
	for i, role := range roles {
		s := sourceOf(role.found)
		byRow[i] = s.numbers(role.Column, role.from)
		together[s] = append(together[s], byRow[i])
	}
	for s, columns := range together {
		s.zeroOutsideActivity(columns...)
	}
	for i, role := range roles {
		*role.cells = sourceOf(role.found).series(role.Column, byRow[i], role.how, role.from)
	}
	if c.spend.Column == c.exposure.Column {
		spend = slices.Clone(exposure[lag*len(sourceOf(c.spend).axis.geos):])
	}
	return exposure, frequency, spend
}

// readCovariates returns the names of the controls or treatments, of which a column of text may give several.
func (r *reader) readCovariates(columns []found) (names []string, err error) {
	for _, f := range columns {
		s, lag := r.sourceOf(f), r.axis.lag
		if f.Column != s.time && f.Column != s.geo && holdsWords(f.Column) {
			levels, err := r.readCategory(f)
			if err != nil {
				return nil, err
			}
			names = append(names, levels...)
			continue
		}
		if byRow := s.numbers(f.Column, lag); s.gaps != nil && s.gaps.meanZero(byRow) {
			r.keep(f, s.shareOfDays(byRow, lag))
		} else {
			r.keep(f, s.series(f.Column, byRow, averaged, lag))
		}
		names = append(names, f.name)
	}
	return names, nil
}
