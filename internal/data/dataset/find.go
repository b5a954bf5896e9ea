package dataset

import (
	"slices"

	"reachmix/internal/data/table"
	"reachmix/internal/fault"
)

// found is a column of the KPI's table or of an extra one. Its Column is nil for a role that has none.
type found struct {
	*table.Column
	// name is the role's spelling of it.
	name  string
	extra *extra
	// factor turns its numbers into units.
	factor float64
}

// roleColumns are the wide tables' columns by role.
type roleColumns struct {
	time, geo                      *table.Column
	population, kpi, revenuePerKPI found
	controls, treatments           []found
	channels                       []channelColumns
}

type channelColumns struct {
	position                   int
	exposure, frequency, spend found
}

func (r *reader) sourceOf(f found) *source {
	if f.extra != nil {
		return f.extra.source
	}
	return r.main
}

// find looks in the KPI's table, and then in the extra ones.
func (r *reader) find(name, pointer string, needed bool) found {
	f := found{name: name, factor: 1}
	if name == "" {
		return f
	}
	t := r.mainTable
	if f.Column = t.Find(name, pointer); f.Column != nil {
		return f
	}
	for _, e := range r.extras {
		if column := e.table.Find(name, pointer); column != nil && f.Column != nil {
			t.Fault(pointer, "both %s and %s have a column %.60q; rename one", f.extra.table.Name(), e.table.Name(), name)
		} else if column != nil {
			f.Column, f.extra, e.used = column, e, true
		}
	}
	if f.Column == nil && needed {
		t.Need(name, pointer)
		for _, e := range r.extras {
			e.table.Need(name, pointer)
		}
	}
	return f
}

func (r *reader) findRoles() error {
	in, names, t := r.input, r.input.Columns.withDefaults(), r.mainTable
	const at = "/data/columns/"
	c := &r.found
	if c.time, c.geo = t.Need(names.Time, at+"time"), t.Find(names.Geo, at+"geo"); c.geo == nil && in.Columns.Geo != "" {
		t.Need(names.Geo, at+"geo")
	}
	c.population = r.find(names.Population, at+"population", in.Columns.Population != "")
	c.kpi = found{Column: t.Need(names.KPI, at+"kpi"), name: names.KPI, factor: 1}
	c.revenuePerKPI = r.find(names.RevenuePerKPI, at+"revenue_per_kpi", in.Columns.RevenuePerKPI != "")
	var f faults
	if in.RevenuePerKPI != 0 && in.Columns.RevenuePerKPI != "" {
		f.add("/data/revenue_per_kpi", "revenue_per_kpi is given both as a constant and as a column; keep one")
	}
	for i, channel := range in.Channels {
		if len(channel.columnNames()) == 0 && in.hasExports() {
			continue
		}
		f.checkChannel(channel.measured(), fault.Pointer("data", "channels", i))
		c.channels = append(c.channels, findChannel(channel, i, func(name, pointer string) found { return r.find(name, pointer, true) }))
	}
	for i, name := range names.Controls {
		c.controls = append(c.controls, r.find(name, at+"controls"+fault.Pointer(i), true))
	}
	for i, name := range names.Treatments {
		c.treatments = append(c.treatments, r.find(name, at+"non_media_treatments"+fault.Pointer(i), true))
	}
	for _, e := range r.extras {
		r.findOwnRoles(e)
	}
	f = append(f, t.TakeFaults()...)
	for _, e := range r.extras {
		f = append(f, e.table.TakeFaults()...)
	}
	return fault.Of(fault.InvalidRequest, f)
}

func findChannel(c ChannelColumns, position int, find func(name, pointer string) found) channelColumns {
	at := fault.Pointer("data", "channels", position) + "/"
	columns := channelColumns{position: position, frequency: find(c.Frequency, at+"frequency"), spend: find(c.Spend, at+"spend")}
	switch {
	case c.Reach != "":
		columns.exposure = find(c.Reach, at+"reach")
	case c.Impressions != "" && c.Impressions != c.Spend:
		columns.exposure = find(c.Impressions, at+"impressions")
	default:
		columns.exposure = columns.spend
	}
	return columns
}

func (c *roleColumns) isCovariate(column *table.Column) bool {
	return slices.ContainsFunc(slices.Concat(c.controls, c.treatments), func(f found) bool { return f.Column == column })
}

// count is that of the different names that the numbers go by.
func (c *roleColumns) count() int {
	all := slices.Concat([]found{c.kpi, c.revenuePerKPI}, c.controls, c.treatments)
	for _, channel := range c.channels {
		all = append(all, channel.exposure, channel.frequency, channel.spend)
	}
	names := map[string]bool{}
	for _, f := range all {
		if f.Column != nil {
			names[f.name] = true
		}
	}
	return len(names)
}
