// Package suggest proposes the roles of a table's columns in a mix model, from their headers and their numbers. It only
// proposes: people see each choice, with its reason, before anything is fitted.
package suggest

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"

	"reachmix/internal/data/calendar"
	"reachmix/internal/data/dataset"
	"reachmix/internal/data/table"
)

// maxColumns is more than any model has a use for, and bounds the work.
const maxColumns = 300

// Roles is a ready part of a request. At most one of Data, Media, Extra and Experiments is set.
type Roles struct {
	// Data is the block for a table with a KPI, Media an entry for an export, and Extra one for any other dated table.
	Data        *dataset.Input  `json:"data,omitzero"`
	Media       *dataset.Export `json:"media,omitzero"`
	Extra       *dataset.Extra  `json:"extra,omitzero"`
	Experiments *Experiments    `json:"experiments,omitzero"`
	Choices     []Choice        `json:"choices"`
}

// Choice is the role of one column, and why.
type Choice struct {
	Column string `json:"column"`
	// Role is a field of the block, or "none".
	Role    string `json:"role"`
	Channel string `json:"channel,omitzero"`
	Reason  string `json:"reason"`
	// Undecided marks a column that is left out only because nothing says what it holds.
	Undecided bool `json:"undecided,omitzero"`
}

// Unused is the role of a column that is left out.
const Unused = "none"

// column is a table's column while its role is being chosen.
type column struct {
	*table.Column
	Choice
	// text is the header's words.
	text, kind, currency string
	// decoded, if the header has a tag that was put into words, says why it was read so.
	decoded string
}

func (c *column) choose(role, reason string, args ...any) *column {
	c.Role, c.Reason = role, fmt.Sprintf(reason, args...)
	return c
}

// header is empty for no column.
func (c *column) header() string {
	if c == nil {
		return ""
	}
	return c.Name
}

// chooser is one table's columns, and the roles that they have been given so far.
type chooser struct {
	table   *table.Table
	columns []*column

	time, geo, kpi *column
	dates          []calendar.Date
	// cellOfRow is equal for rows of one date and geo.
	cellOfRow []int
}

func newChooser(t *table.Table) *chooser {
	c := &chooser{table: t}
	for _, from := range t.Columns[:min(len(t.Columns), maxColumns)] {
		if text, currency := plain(from.Name); from.Name != "" {
			c.columns = append(c.columns, &column{Column: from, Choice: Choice{Column: from.Name}, text: text, kind: from.Type(), currency: currency})
		}
	}
	return c
}

// For gives the roles, or nil for a table that has no time.
func For(t *table.Table) *Roles {
	c := newChooser(t)
	defer t.TakeFaults() // the inspection has reported them
	if !c.chooseAxes() {
		return nil
	}
	roles := c.chooseRest()
	roles.Choices = c.choices("its header does not say what it holds")
	return roles
}

// choices leaves out, for that reason, the columns that have no role.
func (c *chooser) choices(unknown string) (all []Choice) {
	for _, column := range c.columns {
		if column.Role == "" {
			column.choose(Unused, "%s", unknown).Undecided = column.kind == table.NumberType
		}
		all = append(all, column.Choice)
	}
	return all
}

// free lists the columns of a type that have no role yet, and whose header has some words, if given.
func (c *chooser) free(kind string, words *regexp.Regexp) []*column {
	return slices.DeleteFunc(slices.Clone(c.columns), func(column *column) bool {
		return column.Role != "" || column.kind != kind || words != nil && !words.MatchString(column.text)
	})
}

func first(columns []*column) *column {
	if len(columns) == 0 {
		return nil
	}
	return columns[0]
}

// counting is a column whose header says only that it counts periods: "Week no", but not "Auto Month".
func (c *chooser) counting(period *regexp.Regexp) *column {
	return first(slices.DeleteFunc(slices.Concat(c.free(table.NumberType, period), c.free(table.TextType, period)), func(k *column) bool {
		return k.kind == table.NumberType && without(without(without(k.text, period), period), counterWords) != ""
	}))
}

func (c *chooser) chooseAxes() bool {
	var dateOfRow []int32
	if c.time = first(c.free(table.DateType, nil)); c.time != nil {
		c.time.choose("time", "it is the first column of dates")
		c.dates, dateOfRow = c.time.Dates(nil)
	} else if c.time = cmp.Or(c.counting(weekWords), c.counting(timeWords), c.counting(yearWords)); c.time != nil {
		c.time.choose("time", "its header names the time, and no column holds full dates")
		dateOfRow = c.numberedPeriods()
	} else {
		return false
	}
	for _, column := range c.free(table.NumberType, nil) {
		if countsTime.MatchString(column.text) {
			column.choose(Unused, "it only counts the time, which the dates give")
		}
	}
	c.cellOfRow = make([]int, len(dateOfRow))
	for row, date := range dateOfRow {
		c.cellOfRow[row] = int(date)
	}
	for _, candidate := range slices.Concat(c.free(table.TextType, geoWords), c.free(table.NumberType, geoWords)) {
		geos, geoOfRow := candidate.Labels()
		if isCode := candidate.kind == table.NumberType; isCode && (without(candidate.text, geoWords) != "" || 2*len(geos) > c.table.Rows) {
			continue
		}
		c.geo = candidate.choose("geo", "its header names a region, and it holds %d of them", len(geos))
		for row, geo := range geoOfRow {
			c.cellOfRow[row] = c.cellOfRow[row]*(len(geos)+1) + int(geo)
		}
		break
	}
	return true
}

// numberedPeriods is equal for rows of one period, whose year may be in another column.
func (c *chooser) numberedPeriods() []int32 {
	labels, periodOfRow := c.time.Labels()
	years, yearOfRow := c.time.Years()
	for row, year := range yearOfRow {
		periodOfRow[row] += year * int32(len(labels))
	}
	for _, column := range c.columns {
		if column.Column == years {
			column.choose(Unused, "it is read as the year of %.60q", c.time.Name)
		}
	}
	return periodOfRow
}

func (c *chooser) chooseRest() *Roles {
	price := first(c.free(table.NumberType, priceWords))
	if price != nil {
		price.choose(Unused, "the KPI is money already")
	}
	kpiType := c.chooseKPI()
	c.decodeTags(kpiType)
	spends := c.chooseSpends(kpiType)
	export := c.chooseExport(spends)
	if export != nil && c.kpi != nil && !c.isRepeated(c.kpi) {
		c.kpi.choose(Unused, "it differs between the rows of one date, so it is what a platform credits to itself, not the business's whole result")
		c.kpi = nil
	}
	switch {
	case export != nil && c.kpi == nil:
		return &Roles{Media: export}
	case c.kpi == nil && len(spends) == 0:
		controls, treatments := c.chooseCovariates(true)
		return &Roles{Extra: &dataset.Extra{Columns: dataset.ExtraColumns{
			Time: c.time.Name, Geo: c.geo.header(), End: c.chooseEnd(), Controls: controls, Treatments: treatments,
		}}}
	}
	in := &dataset.Input{KPIType: kpiType, Columns: dataset.Columns{Time: c.time.Name, Geo: c.geo.header(), KPI: c.kpi.header()}}
	if export != nil {
		in.Columns.Channel, in.Columns.Spend, in.Columns.Impressions = export.Columns.Channel, export.Columns.Spend, export.Columns.Impressions
	} else {
		in.Channels = c.chooseChannels(spends)
	}
	if price != nil && kpiType == dataset.NonRevenue {
		in.Columns.RevenuePerKPI = price.choose("revenue_per_kpi", "its header names the value of one unit of the KPI").Name
	}
	if people := first(c.free(table.NumberType, populationWords)); people != nil && c.geo != nil {
		in.Columns.Population = people.choose("population", "its header names the size of each region").Name
	}
	in.Columns.Controls, in.Columns.Treatments = c.chooseCovariates(false)
	c.chooseSettings(in)
	return &Roles{Data: in}
}

// chooseKPI prefers money to counts, and then the header that says least besides.
func (c *chooser) chooseKPI() (kpiType string) {
	candidates := slices.DeleteFunc(c.free(table.NumberType, nil), func(k *column) bool {
		return !revenueWords.MatchString(k.text) && !countWords.MatchString(k.text) || notOursWords.MatchString(k.text) || ratioWords.MatchString(k.text) ||
			spendWords.MatchString(k.text) || controlWords.MatchString(k.text) || treatmentWords.MatchString(k.text)
	})
	rank := func(k *column) int {
		rest := len(without(without(without(k.text, revenueWords), countWords), totalWords))
		if countWords.MatchString(k.text) {
			return 1000 + rest
		}
		return rest
	}
	if len(candidates) == 0 {
		return dataset.Revenue
	}
	c.kpi = slices.MinFunc(candidates, func(a, b *column) int { return rank(a) - rank(b) })
	for _, other := range candidates {
		other.choose(Unused, "it is another result beside %.60q; as a control it would take the media's effect away", c.kpi.Name)
	}
	if countWords.MatchString(c.kpi.text) {
		c.kpi.choose("kpi", "its header names a result that is counted, so the KPI is not revenue")
		return dataset.NonRevenue
	}
	c.kpi.choose("kpi", "its header names sales, which are taken to be money")
	return dataset.Revenue
}

func (c *chooser) numbers(of *column) []float64 {
	values := make([]float64, c.table.Rows)
	of.Numbers(values, c.table.InOrder())
	return values
}

// isRepeated reports whether the rows of each date and geo have the same value.
func (c *chooser) isRepeated(of *column) bool {
	seen := map[int]float64{}
	for row, value := range c.numbers(of) {
		if before, known := seen[c.cellOfRow[row]]; known && (before < value || before > value) {
			return false
		}
		seen[c.cellOfRow[row]] = value
	}
	return true
}

// filled has 0 for an empty cell.
func (c *chooser) filled(of *column) []float64 {
	values := c.numbers(of)
	for row, value := range values {
		if math.IsNaN(value) {
			values[row] = 0
		}
	}
	return values
}

// rowsPerFlag keeps a dummy for every period from being suggested, which would leave the media nothing to explain.
const rowsPerFlag = 4

func (c *chooser) isFlag(of *column) bool {
	if top := of.Text(0); of.kind != table.NumberType || top == "" || len(top) > len("false") { // which spares reading most columns
		return false
	}
	values := c.numbers(of)
	return slices.Contains(values, 0) && slices.Contains(values, 1) && !slices.ContainsFunc(values, func(x float64) bool { return x != 0 && x != 1 })
}

// chooseCovariates goes by the headers or, in a table that has nothing else to offer, takes all.
func (c *chooser) chooseCovariates(all bool) (controls, treatments []string) {
	for _, column := range c.columns {
		switch {
		case column.Role != "" || column.kind != table.NumberType && column.kind != table.TextType:
		case treatmentWords.MatchString(column.text) && !notOursWords.MatchString(column.text):
			treatments = append(treatments, column.choose("non_media_treatments", "its header names a lever of your own other than media").Name)
		case controlWords.MatchString(column.text):
			controls = append(controls, column.choose("controls", "its header names an outside influence").Name)
		case c.isFlag(column) && !mediumWords.MatchString(column.text) && len(controls) < c.table.Rows/rowsPerFlag:
			controls = append(controls, column.choose("controls", "it holds only 0 and 1, so it marks events or seasons").Name)
		case all:
			controls = append(controls, column.choose("controls", "the table has neither a KPI nor spend, so it is one of outside influences").Name)
		}
	}
	return controls, treatments
}

func (c *chooser) chooseEnd() string {
	if end := first(c.free(table.DateType, nil)); end != nil {
		return end.choose("end", "it is the second column of dates, so each row is a range of days").Name
	}
	return ""
}

func (c *chooser) chooseSettings(in *dataset.Input) {
	const fewestDays = 26 * 7
	byReach := slices.ContainsFunc(in.Channels, func(channel dataset.ChannelColumns) bool { return channel.Reach != "" })
	if len(c.dates) >= fewestDays && calendar.GrainOf(c.dates) == calendar.Daily && !byReach {
		in.Period = "week"
		c.time.Reason += "; its days are summed into weeks, which evens out the days of the week"
	}
	for _, column := range c.columns {
		if column.Role == "kpi" || column.Role == "spend" {
			in.Currency = cmp.Or(in.Currency, column.currency)
		}
	}
}
