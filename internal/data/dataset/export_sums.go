package dataset

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"reachmix/internal/data/table"
	"reachmix/internal/fault"
)

// maxChannels is the most that a request may list, and so the most that its exports may hold.
const maxChannels = 1000

// longChannel is a channel of the exports, summed over the axis.
type longChannel struct {
	name                       string
	first                      *export // that has it
	spend, exposure, frequency []sum
	// unmeasured is an export in which the channel has spend, but no impressions at all.
	unmeasured *export
	rows       []int32 // of a channel of reach
}

// sumExports adds the exports' channels to the roles: where channels lists one by name, or else after those.
func (r *reader) sumExports() error {
	channels, placesOf, err := r.listLongChannels()
	if err != nil {
		return err
	}
	if err := r.admitCells(len(r.columns) + 3*len(channels)); err != nil {
		return err
	}
	for i, e := range r.exports {
		e.addTo(channels, placesOf[i], &r.warnings)
		if err := e.refusal(); err != nil {
			return err
		}
	}
	names := make([]string, len(channels))
	for i, c := range channels {
		names[i] = c.name
	}
	r.warnOfLikeNames(names)
	index, listed := table.NewNames(names), make([]bool, len(channels))
	for i, c := range r.input.Channels {
		if len(c.columnNames()) > 0 || len(r.exports) == 0 {
			continue
		}
		found := index.Find(c.Name)
		if found == nil {
			return fault.Invalid(fault.Pointer("data", "channels", i), "data: the channel %.60q has no columns, and is in no table of media; "+
				"the nearest there are %s", c.Name, table.Nearest(c.Name, names))
		}
		listed[found[0]], r.roles.Channels[i] = true, r.keepLong(channels[found[0]], c.Name, c.Organic)
	}
	for i, c := range channels {
		switch {
		case listed[i]:
		case !c.ranFrom(r.axis.lag * len(r.axis.geos)):
			r.warnings.Add("ignored_input", "the channel %.60q of %s is left out, because it has no spend from %v", c.name, c.first.source.Name(), r.axis.from(r.axis.lag))
		default:
			r.roles.Channels = append(r.roles.Channels, r.keepLong(c, c.name, false))
		}
	}
	return nil
}

// warnOfLikeNames tells of channels that only punctuation sets apart. They stay apart, as "C" and "C++" should.
func (r *reader) warnOfLikeNames(names []string) {
	firstOf := map[string]string{}
	for _, name := range names {
		letters := strings.Map(func(r rune) rune {
			if unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) {
				return r
			}
			return -1
		}, table.Key(name))
		if first, seen := firstOf[letters]; seen {
			r.warnings.Add("similar_names", "%.60q and %.60q count as two channels; if they are one, map the second to the first in group", first, name)
		} else {
			firstOf[letters] = name
		}
	}
}

// listLongChannels orders the channels by table, and within one by name, so that the order of rows does not matter.
func (r *reader) listLongChannels() (channels []*longChannel, placesOf [][]int, err error) {
	placeOfKey := map[string]int{}
	for _, e := range r.exports {
		places := make([]int, len(e.channels))
		for i, name := range e.channels {
			place, known := placeOfKey[table.Key(name)]
			if !known {
				place, placeOfKey[table.Key(name)] = len(channels), len(channels)
				channels = append(channels, &longChannel{name: name, first: e})
			}
			if first := channels[place].first; first.Organic != e.Organic || (first.frequency == nil) != (e.frequency == nil) {
				return nil, nil, fault.Invalid(e.at, "%s: the channel %.60q is of another kind in %s; give it another name in one of them",
					e.source.Name(), name, first.source.Name())
			}
			if places[i] = place; len(channels) > maxChannels {
				return nil, nil, fault.Invalid(e.at+"/group", "%s: there are over %d channels, such as %s; map campaigns to a few channels in group, "+
					`as in {"Brand*": "Brand search"}, or give the table one name`, e.source.Name(), maxChannels, table.List(e.channels[:min(3, len(e.channels))]))
			}
		}
		placesOf = append(placesOf, places)
	}
	return channels, placesOf, nil
}

// addTo sums the rows into their channels, which are at places.
func (e *export) addTo(channels []*longChannel, places []int, warnings *fault.Warnings) {
	cells := len(e.axis.times) * len(e.geos)
	add := func(column *table.Column, sumsOf func(*longChannel) *[]sum) (values []float64, active []stretch) {
		active = noStretches(len(places))
		if column == nil {
			return nil, active
		}
		values = e.numbers(column, 0)
		factor, _ := table.Multiplier(column.Name)
		for _, p := range e.pieces {
			if value, channel := values[p.row], e.channelOfRow[p.row]; math.Abs(value) > 0 {
				sums := sumsOf(channels[places[channel]])
				if *sums == nil {
					*sums = make([]sum, cells)
				}
				(*sums)[p.cell].add(float64(factor * value))
				active[channel].take(e.dateOfRow[p.row])
			}
		}
		return values, active
	}
	spend, spent := add(e.spend, func(c *longChannel) *[]sum { return &c.spend })
	exposure, measured := add(e.exposure, func(c *longChannel) *[]sum { return &c.exposure })
	add(e.frequency, func(c *longChannel) *[]sum { return &c.frequency })
	if spend != nil && e.refusal() == nil {
		e.checkEmptyCells(spend, exposure, spent, measured, warnings)
	}
	for i, place := range places {
		if spent[i].last >= 0 && measured[i].last < 0 {
			channels[place].unmeasured = e
		}
	}
	if e.frequency == nil {
		return
	}
	for _, p := range e.pieces {
		c := channels[places[e.channelOfRow[p.row]]]
		if c.rows == nil {
			c.rows = make([]int32, cells)
		}
		if c.rows[p.cell]++; c.rows[p.cell] > 1 {
			e.Fault(e.Pointer(), noSumOfReach, e.exposure.Name, describeCell(e.geos, e.axis.times, int(p.cell)))
			return
		}
	}
}

// checkEmptyCells lets an empty spend be 0 outside its channel's activity, or where the row shows that nothing ran.
func (e *export) checkEmptyCells(spend, exposure []float64, spent, measured []stretch, warnings *fault.Warnings) {
	unmeasured, example := 0, 0
	for _, p := range e.pieces {
		row, channel := int(p.row), e.channelOfRow[p.row]
		if math.IsNaN(spend[row]) && spent[channel].holds(e.dateOfRow[row]) && (exposure == nil || exposure[row] > 0) && e.spend.Text(row) != "--" {
			e.spend.Fault(row, "the cell is empty while %.60q was running; give its value, or 0 if there was none", e.channels[channel])
		}
		if spend[row] > 0 && measured[channel].last >= 0 && math.IsNaN(exposure[row]) {
			unmeasured, example = unmeasured+1, row
		}
	}
	if unmeasured > 0 {
		warnings.Add("empty_cells", "%s: column %.60q is empty in %d rows with spend, such as row %d, and counts as 0 there; "+
			"fill them in, or leave the column out to measure the channels by spend", e.source.Name(), e.exposure.Name, unmeasured, e.RowNumber(example))
	}
}

func (c *longChannel) ranFrom(cell int) bool {
	sums := c.spend
	if c.first.Organic {
		sums = c.exposure
	}
	return sums != nil && slices.ContainsFunc(sums[cell:], func(s sum) bool { return s.value() != 0 })
}

// keepLong adds a channel's columns, which are named after it.
func (r *reader) keepLong(c *longChannel, name string, organic bool) ChannelColumns {
	keep := func(role string, sums []sum, from int) string {
		values := make([]float64, (len(r.axis.times)-from)*len(r.axis.geos))
		for i := 0; sums != nil && i < len(values); i++ {
			values[i] = sums[from*len(r.axis.geos)+i].value()
		}
		header := unusedName(name+" "+role, r.has)
		r.add(header, values, origin{pointer: c.first.Pointer()})
		return header
	}
	columns := ChannelColumns{Name: name, Organic: organic || c.first.Organic}
	bySpend := !columns.Organic && c.first.frequency == nil && (c.exposure == nil || c.unmeasured != nil)
	switch {
	case bySpend:
		columns.Spend = keep("spend", c.spend, 0)
		if c.exposure != nil || c.first.exposure != nil {
			r.warnings.Add("measured_by_spend", "the channel %.60q is measured by its spend, because some or all of that has no impressions", name)
		}
		return columns.measured()
	case c.first.frequency != nil:
		columns.Reach, columns.Frequency = keep("reach", c.exposure, 0), keep("frequency", c.frequency, 0)
	default:
		columns.Impressions = keep("impressions", c.exposure, 0)
	}
	if !columns.Organic {
		columns.Spend = keep("spend", c.spend, r.axis.lag)
	}
	return columns
}
