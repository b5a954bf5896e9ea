package dataset

import (
	"cmp"
	"slices"

	"reachmix/internal/data/table"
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
	return []string{c.Spend, c.Impressions, c.Reach, c.Frequency}
}

// columnNames lists every name that the header may have.
func (in *Input) columnNames() []string {
	c := in.Columns.withDefaults()
	names := slices.Concat([]string{c.Time, c.Geo, c.Population, c.KPI, c.RevenuePerKPI}, c.Controls, c.Treatments)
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
	paid := false
	for i, c := range channels {
		pointer := fault.Pointer("data", "channels", i)
		claim(c.Name, pointer+"/name")
		paid = paid || !c.Organic
		if byImpressions := c.Impressions != ""; byImpressions == (c.Reach != "") || byImpressions == (c.Frequency != "") {
			f.add(pointer, "the channel %.60q needs either impressions, or both reach and frequency; "+
				"if spend is all there is, name its column for impressions too", c.Name)
		}
		if c.Organic && c.Spend != "" {
			f.add(pointer+"/spend", "the channel %.60q is organic but has spend; remove one of the two", c.Name)
		} else if !c.Organic && c.Spend == "" {
			f.add(pointer+"/spend", `the channel %.60q has no spend; name its column, or mark the channel "organic": true`, c.Name)
		}
	}
	if !paid {
		f.add("/data/channels", "there is no paid channel; at least one needs spend")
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

// roleColumns are a table's columns by role. Those that may be absent are nil.
type roleColumns struct {
	time, geo, population, kpi, revenuePerKPI *table.Column
	controls, treatments                      []*table.Column
	channels                                  []channelColumns // in the order of Data.Channels
}

type channelColumns struct {
	Channel
	exposure, frequency, spend *table.Column
}

func (in *Input) findColumns(t *table.Table) *roleColumns {
	names := in.Columns.withDefaults()
	find := func(name, field string, needed bool) *table.Column {
		if needed {
			return t.Need(name, "/data/columns/"+field)
		}
		return t.Find(name, "/data/columns/"+field)
	}
	c := &roleColumns{
		time:          find(names.Time, "time", true),
		geo:           find(names.Geo, "geo", in.Columns.Geo != ""),
		population:    find(names.Population, "population", in.Columns.Population != ""),
		kpi:           find(names.KPI, "kpi", true),
		revenuePerKPI: find(names.RevenuePerKPI, "revenue_per_kpi", in.Columns.RevenuePerKPI != ""),
		channels:      findChannels(t, in.Channels, true),
	}
	for i, name := range names.Controls {
		c.controls = append(c.controls, find(name, "controls"+fault.Pointer(i), true))
	}
	for i, name := range names.Treatments {
		c.treatments = append(c.treatments, find(name, "non_media_treatments"+fault.Pointer(i), true))
	}
	return c
}

func findChannels(t *table.Table, named []ChannelColumns, organicToo bool) []channelColumns {
	var channels []channelColumns
	for i, c := range named {
		if c.Organic && !organicToo {
			continue
		}
		need := func(name, field string) *table.Column {
			if name == "" {
				return nil
			}
			return t.Need(name, fault.Pointer("data", "channels", i, field))
		}
		channels = append(channels, channelColumns{
			Channel:   Channel{Name: c.Name, Kind: c.kind(), Position: i},
			exposure:  cmp.Or(need(c.Impressions, "impressions"), need(c.Reach, "reach")),
			frequency: need(c.Frequency, "frequency"),
			spend:     need(c.Spend, "spend"),
		})
	}
	slices.SortStableFunc(channels, func(a, b channelColumns) int { return cmp.Compare(a.Kind, b.Kind) })
	return channels
}

func (c channelColumns) read(p *panel) Channel {
	channel := c.Channel
	channel.Exposure = p.series(c.exposure, true)
	channel.Frequency = p.series(c.frequency, true)
	channel.Spend = p.series(c.spend, false)
	return channel
}

func (c channelColumns) forbidNegative(p *panel, channel *Channel) {
	p.forbidNegative(c.exposure, channel.Exposure)
	p.forbidNegative(c.frequency, channel.Frequency)
	p.forbidNegative(c.spend, channel.Spend)
}
