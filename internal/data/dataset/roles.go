package dataset

import (
	"cmp"
	"slices"

	"reachmix/internal/fault"
)

// withDefaults names each role's column, whether or not the table has it.
func (c Columns) withDefaults() Columns {
	c.Time = cmp.Or(c.Time, "time")
	c.Geo = cmp.Or(c.Geo, "geo")
	c.Population = cmp.Or(c.Population, "population")
	c.KPI = cmp.Or(c.KPI, "kpi")
	c.RevenuePerKPI = cmp.Or(c.RevenuePerKPI, "revenue_per_kpi")
	return c
}

func (c *ChannelColumns) kind() Kind {
	switch rf := c.Impressions == ""; {
	case c.Organic && rf:
		return OrganicRF
	case c.Organic:
		return OrganicMedia
	case rf:
		return RF
	}
	return Media
}

func (c *ChannelColumns) exposure() string { return cmp.Or(c.Impressions, c.Reach) }

func (c *ChannelColumns) columnNames() []string {
	return slices.DeleteFunc([]string{c.Spend, c.Impressions, c.Reach, c.Frequency}, func(name string) bool { return name == "" })
}

// measured lets spend stand for the exposure of a channel that has no other.
func (c ChannelColumns) measured() ChannelColumns {
	if c.Impressions == "" && c.Reach == "" && c.Frequency == "" {
		c.Impressions = c.Spend
	}
	return c
}

// columnNames lists every name that the header may have.
func (in *Input) columnNames() []string {
	c := in.Columns.withDefaults()
	names := slices.Concat([]string{c.Time, c.Geo, c.Population, c.KPI, c.RevenuePerKPI, c.Channel, c.Spend, c.Impressions}, c.Controls, c.Treatments)
	for _, channel := range in.Channels {
		names = append(names, channel.columnNames()...)
	}
	return names
}

// roleFaults are those of the roles that need no look at the numbers.
func roleFaults(columns Columns, channels []ChannelColumns) (f faults) {
	taken := map[string]bool{}
	claim := func(name, pointer string) {
		if taken[name] {
			f.add(pointer, "the name %.60q is used twice; each channel, treatment and control needs its own", name)
		}
		taken[name] = true
	}
	for i, c := range channels {
		claim(c.Name, fault.Pointer("data", "channels", i, "name"))
		f.checkChannel(c, fault.Pointer("data", "channels", i))
	}
	if !slices.ContainsFunc(channels, func(c ChannelColumns) bool { return !c.Organic }) {
		f.add("/data/channels", "there is no paid channel; at least one needs spend, in channels or in a table of media")
	}
	for i, name := range columns.Treatments {
		claim(name, fault.Pointer("data", "columns", "non_media_treatments", i))
	}
	// A control may share a channel's name, as no result lists the two together.
	for _, c := range channels {
		delete(taken, c.Name)
	}
	for i, name := range columns.Controls {
		claim(name, fault.Pointer("data", "columns", "controls", i))
	}
	return f
}

func (f *faults) checkChannel(c ChannelColumns, pointer string) {
	byImpressions := c.Impressions != ""
	if (byImpressions == (c.Reach != "") || byImpressions == (c.Frequency != "")) && (c.Organic || len(c.columnNames()) > 0) {
		f.add(pointer, "the channel %.60q needs either impressions, or both reach and frequency, or else spend alone", c.Name)
	}
	if c.Organic && c.Spend != "" {
		f.add(pointer+"/spend", "the channel %.60q is organic but has spend; remove one of the two", c.Name)
	} else if !c.Organic && c.Spend == "" {
		f.add(pointer+"/spend", `the channel %.60q has no spend; name its column, or mark the channel "organic": true`, c.Name)
	}
}
