package dataset

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"reachmix/internal/data/calendar"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
)

// This file holds what exports and extra tables share: finding their table, their dates and their geos.

// maxJoined bounds the tables of one kind.
const maxJoined = 200

// pairing is one table, and the entry of the request that describes it.
type pairing struct {
	entry int // or -1, for a file that has none
	from  table.Source
	// borrowed says that the table is the KPI's, or in its workbook.
	borrowed bool
}

// pair gives the entries without a table the uploaded files, in order. One such entry describes any number of files. With
// no files, they read the file of the KPI.
func (in *Input) pair(part string, entries []*Joined, parts table.Upload) ([]pairing, error) {
	files := parts.Files()
	var pairs, waiting []pairing
	for i, entry := range entries {
		p := pairing{entry: i, from: entry.asPart(part)}
		p.from.At, p.from.Upload = fault.Pointer("data", part, i), entry.withOptions(table.Upload{Options: parts.Options})
		switch {
		case entry.HasTable():
			pairs = append(pairs, p)
		case files == nil:
			p.from.Inline, p.borrowed = in.asPart(part).Inline, true
			shared := in.upload.Options
			shared.Sheet = ""
			p.from.Upload = (&Joined{Options: p.from.Options}).withOptions(table.Upload{Content: in.upload.Content, Log: in.upload.Log, Options: shared})
			pairs = append(pairs, p)
		default:
			waiting = append(waiting, p)
		}
	}
	if len(waiting) > 1 && len(files) == 1 && waiting[0].from.Options.Sheet != "" { // sheets of one workbook
		files = slices.Repeat(files, len(waiting))
	}
	if len(waiting) > 1 && len(waiting) != len(files) {
		return nil, fault.Invalid(fault.Pointer("data", part), "data.%s has %d entries without a table, but there are %d parts named %[1]s; "+
			"give one entry for each part, in the same order, or one for all", part, len(waiting), len(files))
	}
	for i, file := range files {
		p := pairing{entry: -1, from: table.Source{Part: part, At: fault.Pointer("data", part, len(entries)+i), Upload: file}}
		if waiting != nil {
			p = waiting[min(i, len(waiting)-1)]
			p.from.Upload = entries[p.entry].withOptions(file)
		}
		pairs = append(pairs, p)
	}
	if len(pairs) > maxJoined {
		return nil, fault.Invalid(fault.Pointer("data", part), "there are %d tables of %s; send at most %d", len(pairs), part, maxJoined)
	}
	slices.SortStableFunc(pairs, func(a, b pairing) int { return cmp.Compare(uint(a.entry), uint(b.entry)) })
	return pairs, nil
}

// sameTable reports whether one file or text was sent twice.
func sameTable(a, b *table.Source) bool {
	return a.CSV == b.CSV && bytes.Equal(a.Rows, b.Rows) && bytes.Equal(a.Content, b.Content) && a.Options.Sheet == b.Options.Sheet
}

// findAxes finds a joined table's columns of time and geo. Unless they are named, they are called as in the KPI's
// table; failing that, the time is the first column of dates. Either may be nil.
func (r *reader) findAxes(t *table.Table, time, geo, at string) (timeColumn, geoColumn *table.Column) {
	usual := r.input.Columns.withDefaults()
	if time != "" {
		timeColumn = t.Need(time, at+"/columns/time")
	} else if timeColumn = cmp.Or(t.Find(usual.Time, at), t.Find("time", at)); timeColumn == nil {
		timeColumn = t.FirstOfType(table.DateType)
	}
	if geo != "" {
		return timeColumn, t.Need(geo, at+"/columns/geo")
	}
	return timeColumn, cmp.Or(t.Find(usual.Geo, at), t.Find("geo", at))
}

// matchGeos renumbers the rows' geos as the axis has them. For a national model they are its regions, and
// so all one, unless the country is itself among them.
func (s *source) matchGeos(a *axis, renamed map[string]string, at string) error {
	if s.geo == nil {
		return nil
	}
	geos, anyWillDo := a.geos, len(a.geos) == 1
	if anyWillDo && table.NewNames(s.geos).Find(a.country) != nil {
		geos, anyWillDo = []string{a.country}, false
	}
	known, from := table.NewNames(geos), slices.Sorted(maps.Keys(renamed))
	renamings, places := table.NewNames(from), make([]int32, len(s.geos))
	for i, name := range s.geos {
		if found := renamings.Find(name); found != nil {
			name = renamed[from[found[0]]]
		}
		switch found := known.Find(name); {
		case name == "":
			places[i] = -1
		case anyWillDo:
		case len(found) == 1:
			places[i] = int32(found[0])
		case !s.Full():
			s.Fault(at+"/geos", `the geo %.60q in column %.60q is not among the KPI's, of which the nearest are %s; `+
				`correct it, or rename it in geos, to "" if its rows are to be left out`, name, s.geo.Name, table.Nearest(name, geos))
		}
	}
	table.Renumber(s.geoOfRow, places)
	s.geos = a.geos
	return s.refusal()
}

// datesAreOn reports whether every date is one that the axis would give a period.
func (s *source) datesAreOn(a *axis) bool {
	return !slices.ContainsFunc(s.dates, func(date calendar.Date) bool {
		if a.grain.Months == 0 {
			return int(date-a.times[0])%a.grain.Days != 0
		}
		_, found := slices.BinarySearch(a.times, date)
		return !found && a.times[0] <= date && date <= a.times[len(a.times)-1]
	})
}
