package dataset

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"reachmix/internal/data/calendar"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
)

// export is a long table of media.
type export struct {
	Export
	*source
	at                                  string
	channel, spend, exposure, frequency *table.Column
	// channels are the names that the rows belong to. The channel of a row that is left out is -1.
	channels     []string
	channelOfRow []int32
	keys         []string // of the channels, sorted
	// grouped are the keys of Group that some row matches.
	grouped map[string]bool
	// ofMain says that the rows are the KPI's own.
	ofMain bool
}

func (in *Input) hasExports() bool {
	return len(in.Media) > 0 || in.mediaParts.Content != nil || in.Columns.Channel != ""
}

func (r *reader) openExports() error {
	in := r.input
	described := in.Media
	if c := in.Columns; c.Channel != "" || c.Spend != "" || c.Impressions != "" {
		if len(described) > 0 || in.mediaParts.Content != nil || c.Channel == "" {
			return fault.Invalid("/data/columns/channel", "columns.channel, with columns.spend and columns.impressions, is for one long table alone; "+
				"describe a wide table in channels, and several tables in media, where an entry without a table reads the KPI's")
		}
		described = []Export{{Columns: ExportColumns{Channel: c.Channel, Spend: c.Spend, Impressions: c.Impressions}}}
	}
	entries := make([]*Joined, len(described))
	for i := range entries {
		entries[i] = &described[i].Joined
	}
	pairs, err := in.pair("media", entries, in.mediaParts)
	if err != nil {
		return err
	}
	for i, p := range pairs {
		e := &export{at: p.from.At}
		if p.entry >= 0 {
			e.Export = described[p.entry]
		}
		if in.Columns.Channel != "" {
			e.at, p.from.At, p.from.Part = "/data", "", "data"
		}
		for j, other := range r.exports {
			if sameTable(&p.from, &pairs[j].from) && other.Columns == e.Columns && maps.Equal(other.Group, e.Group) && maps.Equal(other.Geos, e.Geos) {
				return fault.Invalid(e.at, "tables %d and %d of media are the same, so their spend would count twice; send it once", j+1, i+1)
			}
		}
		if err := r.openExport(e, p); err != nil {
			return err
		}
		r.exports = append(r.exports, e)
	}
	r.warnOfUnusedGroups(pairs)
	return nil
}

// names gives each role the header that it is looked for under. An export whose spend is not named is taken to use the
// roles' own names throughout.
func (e *export) names() ExportColumns {
	c := e.Columns
	if c.Spend == "" && c.Reach == "" {
		c.Impressions = cmp.Or(c.Impressions, "impressions")
	}
	if !e.Organic {
		c.Spend = cmp.Or(c.Spend, "spend")
	}
	if e.Name == "" {
		c.Channel = cmp.Or(c.Channel, "channel")
	}
	return c
}

func (r *reader) openExport(e *export, p pairing) error {
	given, names, usual := e.Columns, e.names(), r.input.Columns.withDefaults()
	var f faults
	f.checkChannel(ChannelColumns{
		Name: cmp.Or(e.Name, given.Channel, "media"), Organic: e.Organic,
		Spend: names.Spend, Impressions: names.Impressions, Reach: names.Reach, Frequency: names.Frequency,
	}.measured(), e.at+"/columns")
	if e.Name != "" && given.Channel != "" {
		f.add(e.at+"/name", "a table of media has both a name and columns.channel; keep one")
	}
	if err := fault.Of(fault.InvalidRequest, f); err != nil {
		return err
	}
	from := p.from
	from.Expected = []string{names.Time, names.Geo, names.Channel, names.Spend, names.Impressions, names.Reach, names.Frequency, usual.Time, usual.Geo, "time", "geo"}
	from.Required, from.OnlyExpected = []string{cmp.Or(names.Spend, names.Impressions, names.Reach)}, true
	if p.borrowed && from.Options.Sheet == "" && r.mainTable.Find(from.Required[0], "") != nil {
		from.Options.Sheet, e.ofMain = r.mainTable.Sheet(), true
	}
	t, err := r.read(from)
	if err != nil {
		return err
	}
	column := func(name, field string, needed bool) *table.Column {
		if name != "" && needed {
			return t.Need(name, e.at+"/columns/"+field)
		}
		return t.Find(name, e.at+"/columns/"+field)
	}
	time, geo := r.findAxes(t, names.Time, names.Geo, e.at)
	if time == nil && names.Time == "" {
		t.Need(usual.Time, e.at+"/columns/time")
	}
	e.channel = column(names.Channel, "channel", given.Channel != "" || from.FileName == "" || e.Group != nil)
	e.spend, e.frequency = column(names.Spend, "spend", true), column(names.Frequency, "frequency", true)
	e.exposure = cmp.Or(column(names.Impressions, "impressions", given.Impressions != "" || e.Organic), column(names.Reach, "reach", true))
	if err := t.Refusal(fault.InvalidRequest); err != nil {
		if p.borrowed && !e.ofMain {
			t.Fault(e.at, "it has no table of its own, so the KPI's was read; give it csv or rows, or upload a part named media")
		}
		return t.Refusal(fault.InvalidRequest)
	}
	if e.source, err = newSource(t, time, geo, cmp.Or(e.spend, e.exposure), nil); err != nil {
		return err
	}
	e.readChannels(strings.TrimSuffix(from.FileName, path.Ext(from.FileName)))
	for _, name := range e.channels[:min(len(e.channels), maxChannels)] {
		e.keys = append(e.keys, table.Key(name))
	}
	slices.Sort(e.keys)
	return e.refusal()
}

// couldBe reports whether a table is long by this export's channels, as it is if it was sent for both.
func (e *export) couldBe(t *table.Table) bool {
	return e.ofMain || e.channel != nil && e.spend != nil && t.Find(e.channel.Name, "") != nil && t.Find(e.spend.Name, "") != nil
}

// readChannels gives each row its channel. A table that names none goes by its file's name.
func (e *export) readChannels(fileName string) {
	if e.channel == nil {
		e.channels, e.channelOfRow = []string{table.Clean(cmp.Or(e.Name, fileName))}, make([]int32, e.Rows)
		if e.Group != nil {
			e.Fault(e.at+"/group", "group maps the values of columns.channel, but the table goes by one name; keep one of group and name")
		}
		e.FaultSubtotals()
		return
	}
	var labels []string
	labels, e.channelOfRow = e.channel.Labels()
	if row := slices.Index(e.channelOfRow, -1); row >= 0 {
		e.channel.Fault(row, "the channel is empty; name it in every row, or delete the row if it is a total")
	}
	patterns := newPatterns(e.Group)
	e.grouped = map[string]bool{}
	for i, label := range labels {
		if key, matched := patterns.match(label); matched {
			labels[i], e.grouped[key] = table.Clean(e.Group[key]), true
		} else if table.IsTotalLabel(label) {
			e.channel.Fault(slices.Index(e.channelOfRow, int32(i)), `%q looks like the sum of the channels; delete its rows, or map it to "" in group`, label)
		}
		if i%256 == 0 && e.refusal() != nil {
			return
		}
	}
	var places []int32
	e.channels, places = mergeSpellings(labels, func(name string) bool { return name == "" })
	table.Renumber(e.channelOfRow, places)
	for row, channel := range e.channelOfRow {
		if channel < 0 {
			e.geoOfRow[row] = -1
		}
	}
	e.FaultSubtotals(e.channel, e.geo)
}

func (r *reader) warnOfUnusedGroups(pairs []pairing) {
	used := map[int]map[string]bool{}
	for i, e := range r.exports {
		entry := pairs[i].entry
		if used[entry] == nil {
			used[entry] = map[string]bool{}
		}
		maps.Copy(used[entry], e.grouped)
		if i+1 < len(pairs) && pairs[i+1].entry == entry {
			continue
		}
		unused := slices.DeleteFunc(slices.Sorted(maps.Keys(e.Group)), func(key string) bool { return used[entry][key] })
		if len(unused) > 0 {
			r.warnings.Add("ignored_input", "%s has no row for %s in group; check the spelling, as its channels are now %s",
				e.source.Name(), table.List(unused), table.List(e.channels))
		}
	}
}

// placeExports brings the exports to the axis, which first reaches back to where they start.
func (r *reader) placeExports() error {
	a := r.axis
	for _, e := range r.exports {
		if e.geo == nil && len(a.geos) > 1 {
			return fault.Invalid(e.at+"/columns/geo", "%s: the KPI has %d geos, but this table has no column of them; name it in columns.geo, "+
				"or sum the KPI over its geos for a national model", e.source.Name(), len(a.geos))
		}
		if len(a.geos) == 1 && e.geo != nil {
			e.FaultSubtotals(e.channel)
		}
		if err := e.matchGeos(a, e.Geos, e.at); err != nil {
			return err
		}
		switch own := calendar.SparseGrainOf(e.dates); {
		case e.ofMain:
			e.setGrain(r.main.grain)
		case e.datesAreOn(a) && (a.grain != calendar.Daily || len(e.dates) < 3):
			e.setGrain(a.grain)
		default:
			e.setGrain(own)
		}
	}
	for _, e := range r.exports {
		a.reachBack(e.days().Start)
	}
	for _, e := range r.exports {
		e.placeByDate(a)
		e.forbidSplit(cmp.Or(e.spend, e.exposure))
		r.checkCover(e)
		if err := e.refusal(); err != nil {
			return err
		}
	}
	return nil
}

// checkCover refuses an export that ends before the KPI does, unless another goes on with its channels. Zeros in its
// place would say that sales held up without it.
func (r *reader) checkCover(e *export) {
	days, needed := e.days(), r.axis.from(r.axis.lag)
	slack := calendar.Date(r.axis.grain.Length())
	continued, continues := false, false
	for _, other := range r.exports {
		if others := other.days(); others.Overlap(days) == 0 && e.sharesChannelWith(other) {
			continued = continued || days.End <= others.Start && others.Start < days.End+slack
			continues = continues || others.End <= days.Start
		}
	}
	if days.End < needed.End && !continued {
		e.Fault(e.Pointer(), "its rows end on %v, but the KPI runs until %v, and the days between cannot be taken for 0; export it again up to that day, "+
			"or cut the KPI short, or, if nothing ran, add a row of 0 for %v", days.End-1, needed.End-1, r.lastDateOf(e))
	}
	if days.Start >= needed.Start+slack && !continues {
		r.warnings.Add("late_export", "%s starts on %v, so %s count as 0 from %v until then; if they ran earlier, export those days too",
			e.source.Name(), days.Start, table.List(e.channels), needed.Start)
	}
}

// lastDateOf is the date that the export would give the KPI's last day.
func (r *reader) lastDateOf(e *export) calendar.Date {
	if e.grain == calendar.Daily {
		return r.axis.from(0).End - 1
	}
	return r.axis.times[len(r.axis.times)-1]
}

func (e *export) sharesChannelWith(other *export) bool {
	return slices.ContainsFunc(other.keys, func(key string) bool { _, found := slices.BinarySearch(e.keys, key); return found })
}
