package report

import (
	"fmt"

	"reachmix/internal/num"
	"reachmix/internal/report/chart"
	doc "reachmix/internal/report/document"
)

// contacts is a share of people for each number of contacts, from zero up.
type contacts struct {
	name             string
	exactly, atLeast []float64
	// openTail is set when the last share holds all greater numbers too.
	openTail bool
}

func contactsOf(name string, exactly []float64) contacts {
	return contacts{name: name, exactly: exactly, atLeast: num.TailSums(exactly)}
}

// from is the share with k contacts or more.
func (c contacts) from(k int) float64 {
	if k >= len(c.atLeast) {
		return 0
	}
	return c.atLeast[k]
}

// between is the share with first to last contacts.
func (c contacts) between(first, last int) (share float64) {
	for k := first; k <= last && k < len(c.exactly); k++ {
		share += c.exactly[k]
	}
	return share
}

// folded ends in an open row once nearly all of the people reached are in, if that is soon enough to show each row. A
// channel's heaviest users would else make ranges of the first few contacts, which matter most.
func (c contacts) folded() contacts {
	const nearlyAll = 0.9
	for _, last := range []int{10, 15, 20, 30} {
		if last < len(c.exactly)-1 && c.from(last) <= (1-nearlyAll)*c.from(1) {
			return contacts{name: c.name, exactly: append(c.exactly[:last:last], c.atLeast[last]), atLeast: c.atLeast[:last+1], openTail: true}
		}
	}
	return c
}

// bin is a range of contacts that a reader sees as one.
type bin struct{ first, last int }

// binsOf covers, in few enough bins to read, the contacts where nearly all of the people reached are.
func binsOf(all ...contacts) []bin {
	const (
		maxBins  = 30
		unseen   = 5e-4 // of those reached, at each end
		keepFrom = 10   // A short table shows even its tiny shares.
	)
	rows := 0
	for _, c := range all {
		rows = max(rows, len(c.exactly))
	}
	if rows <= 1 {
		return []bin{{0, 0}}
	}
	first, last := rows-1, min(rows-1, keepFrom)
	for _, c := range all {
		low, high := 1, len(c.exactly)-1
		for high > 1 && c.from(high) <= unseen*c.from(1) {
			high--
		}
		for low < high && c.from(low+1) > (1-unseen)*c.from(1) {
			low++
		}
		first, last = min(first, low), max(last, high)
	}
	if first < last/3 || last <= maxBins {
		first = 1
	}
	width := max(1, int(chart.RoundStep(float64(last-first+1)/maxBins)))
	var bins []bin
	for k := first - (first-1)%width; k <= last; k += width {
		bins = append(bins, bin{k, k + width - 1})
	}
	return bins
}

// holdsTail reports whether a bin ends in the open last row.
func (c contacts) holdsTail(b bin) bool { return c.openTail && b.last >= len(c.exactly)-1 }

func (c contacts) label(b bin) string {
	first := doc.Count.Show(float64(b.first))
	switch {
	case c.holdsTail(b):
		return first + "+"
	case b.first == b.last:
		return first
	}
	return first + "–" + doc.Count.Show(float64(b.last))
}

const zeroNotDrawn = "People with no contact are not drawn."

// contactChart draws one distribution, or two side by side, next to the reach at each number of contacts.
func contactChart(all ...contacts) (chart.Chart, string) {
	bins := binsOf(all...)
	share := chart.Axis{Label: "Share of people", Unit: chart.Share, Zero: true}
	exactly := chart.Panel{Title: "Exactly this many contacts", X: chart.Axis{Label: "Contacts", Unit: chart.Whole}, Y: share}
	atLeast := chart.Panel{Title: "This many or more (k+ reach)", X: exactly.X, Y: share}
	if width := bins[0].last - bins[0].first + 1; width > 1 {
		exactly.Title = "In ranges of " + doc.Counted(width, "contact")
	}
	note := zeroNotDrawn
	for i, c := range all {
		color := []chart.Color{chart.Blue, chart.Orange}[i]
		exactly.Series = append(exactly.Series, chart.Series{
			Name: c.name, Mark: chart.Bars, Color: color,
			X: doc.Collect(bins, func(b bin) float64 { return float64(b.first+b.last) / 2 }),
			Y: doc.Collect(bins, func(b bin) float64 { return c.between(b.first, b.last) }),
		})
		atLeast.Series = append(atLeast.Series, chart.Series{
			Mark: []chart.Mark{chart.Line, chart.Dashed}[i], Color: color,
			X: doc.Collect(bins, func(b bin) float64 { return float64(b.first) }),
			Y: doc.Collect(bins, func(b bin) float64 { return c.from(b.first) }),
		})
	}
	if last := bins[len(bins)-1]; all[0].holdsTail(last) {
		note += fmt.Sprintf(" The last bar holds everyone with %s contacts.", all[0].label(last))
	}
	if len(all) == 1 {
		atLeast.Series[0].Mark = chart.Area
	}
	if bins[0].first == 0 {
		note = ""
	}
	return chart.Chart{exactly, atLeast}, note
}

// sections show a distribution to readers in bins, and hold every row of it for files. A population of 1 is none.
func (c contacts) sections(population float64) []doc.Section {
	drawn, note := contactChart(c)
	digest := doc.Tabulate("", fromZero(binsOf(c)), []doc.Column{
		doc.Col("", "Contacts", doc.Text), doc.Col("", "Share", doc.Share), doc.Col("", titleIf(population != 1, "People"), doc.Amount),
		doc.Col("", "k+ reach", doc.Share), doc.Col("", titleIf(population != 1, "k+ people"), doc.Amount),
	}, func(b bin) []any {
		share := c.between(b.first, b.last)
		return []any{c.label(b), share, share * population, c.from(b.first), c.from(b.first) * population}
	})
	full := &doc.Table{Name: "Distribution", Place: doc.FilesOnly, Rows: len(c.exactly), Columns: []doc.Column{
		doc.Col("contacts", "Contacts", doc.Count), doc.Col("probability", "Share", doc.Share),
		doc.Col("people", "People", doc.Amount).When(population != 1),
		doc.Col("cumulative_probability", "Share with this many or more", doc.Share),
		doc.Col("cumulative_people", "People with this many or more", doc.Amount).When(population != 1),
	}}
	if c.openTail {
		full.Columns = append(full.Columns, doc.Col("open_tail", "Holds all greater numbers too", doc.Text))
	}
	full.Row = func(k int) []any {
		row := []any{k, c.exactly[k], c.exactly[k] * population, c.atLeast[k], c.atLeast[k] * population, k == full.Rows-1}
		return row[:len(full.Columns)]
	}
	return []doc.Section{{Title: "How often people are reached", Note: note, Chart: drawn, Table: digest.In(doc.Digest)}, {Table: full}}
}

// pairSection sets two distributions side by side, for readers.
func pairSection(title string, a, b contacts) doc.Section {
	drawn, note := contactChart(a, b)
	return doc.Section{Title: title, Note: note, Chart: drawn, Table: doc.Tabulate("", fromZero(binsOf(a, b)), []doc.Column{
		doc.Col("", "Contacts", doc.Text), doc.Col("", a.name, doc.Share), doc.Col("", b.name, doc.Share),
		doc.Col("", a.name+" k+ reach", doc.Share), doc.Col("", b.name+" k+ reach", doc.Share),
	}, func(r bin) []any {
		return []any{a.label(r), a.between(r.first, r.last), b.between(r.first, r.last), a.from(r.first), b.from(r.first)}
	}).In(doc.Digest)}
}

// fromZero adds the people with no contact to a table's bins.
func fromZero(bins []bin) []bin {
	if bins[0].first == 0 {
		return bins
	}
	return append([]bin{{0, 0}}, bins...)
}
