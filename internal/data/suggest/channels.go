package suggest

import (
	"cmp"
	"regexp"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/data/dataset"
	"reachmix/internal/data/table"
)

// chooseSpends finds the columns of money that buys advertising, and gives each its channel's name.
func (c *chooser) chooseSpends(kpiType string) (spends []*column) {
	for _, column := range c.free(table.NumberType, spendWords) {
		switch {
		case notOursWords.MatchString(column.text):
		case ratioWords.MatchString(column.text):
			column.choose(Unused, "it is a price or a ratio, not an amount spent")
		case otherCostWords.MatchString(column.text):
			column.choose(Unused, "it is a cost that buys no advertising; as a channel it would be credited with the sales that cause it")
		default:
			column.Channel, spends = without(column.text, spendWords), append(spends, column.choose("spend", "%s", cmp.Or(column.decoded, "its header names money spent")))
		}
	}
	for _, bare := range c.free(table.NumberType, mediumWords) {
		isNamed := func(spend *column) bool { return table.Key(spend.Channel) == table.Key(bare.text) }
		switch {
		case slices.ContainsFunc(spends, isNamed), namesAMeasure(bare.text), organicWords.MatchString(bare.text), controlWords.MatchString(bare.text), c.isFlag(bare):
		case c.exceedsSales(floats.Sum(c.filled(bare)), kpiType):
			bare.choose(Unused, "its header names a medium and no measure, and it is too large beside the sales to be spend")
		default:
			bare.Channel, spends = bare.text, append(spends, bare.choose("spend", "its header names a medium and no measure, so it is taken for spend"))
		}
	}
	return c.withoutSums(spends)
}

// exceedsSales reports whether an amount is more than anyone spends for the table's revenue.
func (c *chooser) exceedsSales(amount float64, kpiType string) bool {
	const mostSpendPerSale = 3
	if c.kpi == nil || kpiType != dataset.Revenue {
		return false
	}
	unit, _ := table.Multiplier(c.kpi.Name)
	return amount > mostSpendPerSale*unit*floats.Sum(c.filled(c.kpi))
}

func namesAMeasure(text string) bool {
	return slices.ContainsFunc(slices.Concat(exposureWords, []*regexp.Regexp{reachWords, frequencyWords, ratioWords, revenueWords, countWords}),
		func(words *regexp.Regexp) bool { return words.MatchString(text) })
}

// withoutSums drops a total of the others, under any name, and a cost that only follows the KPI.
func (c *chooser) withoutSums(spends []*column) []*column {
	if len(spends) < 2 {
		return spends
	}
	drop := func(spend *column, reason string) bool {
		spend.choose(Unused, "%s", reason).Channel = ""
		return true
	}
	const inStep, fewestRows = 0.995, 12
	var kpi []float64
	if c.kpi != nil && c.table.Rows >= fewestRows && c.geo == nil {
		kpi = c.filled(c.kpi)
	}
	all := make([]float64, c.table.Rows)
	spends = slices.DeleteFunc(spends, func(spend *column) bool {
		values := c.filled(spend)
		switch {
		case totalWords.MatchString(spend.Channel) && isGeneral(without(spend.Channel, totalWords)):
			return drop(spend, "it is the total of the channels, which would count twice")
		case kpi != nil && stat.Correlation(values, kpi, nil) > inStep:
			return drop(spend, "it moves in step with the KPI, so it is a cost of the sales and not their cause")
		}
		floats.Add(all, values)
		return false
	})
	const rounding = 0.005
	floats.Scale(0.5, all)
	return slices.DeleteFunc(spends, func(spend *column) bool {
		return len(spends) > 2 && floats.Distance(c.filled(spend), all, 1) < rounding*floats.Norm(all, 1) &&
			drop(spend, "it is the sum of the other channels, which would count twice")
	})
}

var generalWords = words("media, marketing, ads?, advertising, paid, channels")

func isGeneral(name string) bool { return without(without(name, generalWords), generalWords) == "" }

// measure is the free column of a channel whose header has some words.
func (c *chooser) measure(channel string, words *regexp.Regexp) *column {
	for _, column := range c.free(table.NumberType, words) {
		if table.Key(without(column.text, words)) == table.Key(channel) && !ratioWords.MatchString(column.text) {
			return column
		}
	}
	return nil
}

func (c *chooser) chooseImpressions(channel string) string {
	for _, words := range exposureWords {
		if column := c.measure(channel, words); column != nil {
			column.Channel = channel
			return column.choose("impressions", "%s", cmp.Or(column.decoded, "its header names the channel's exposure")).Name
		}
	}
	return ""
}

// chooseExposure takes reach with frequency where a channel has both, as they say more than impressions.
func (c *chooser) chooseExposure(name string) dataset.ChannelColumns {
	reach, frequency := c.measure(name, reachWords), c.measure(name, frequencyWords)
	if reach == nil || frequency == nil {
		return dataset.ChannelColumns{Name: name, Impressions: c.chooseImpressions(name)}
	}
	reach.Channel, frequency.Channel = name, name
	reach.choose("reach", "the channel has both reach and frequency")
	frequency.choose("frequency", "the channel has both reach and frequency")
	return dataset.ChannelColumns{Name: name, Reach: reach.Name, Frequency: frequency.Name}
}

func (c *chooser) chooseChannels(spends []*column) (channels []dataset.ChannelColumns) {
	has := func(name string) bool {
		return slices.ContainsFunc(channels, func(other dataset.ChannelColumns) bool { return table.Key(other.Name) == table.Key(name) })
	}
	for _, spend := range spends {
		if has(cmp.Or(spend.Channel, "Media")) {
			spend.choose(Unused, "the channel %.60q has its spend already", spend.Channel).Channel = ""
			continue
		}
		channel := c.chooseExposure(spend.Channel)
		channel.Name, channel.Spend = cmp.Or(spend.Channel, "Media"), spend.Name
		spend.Channel, channels = channel.Name, append(channels, channel)
	}
	for _, words := range append(slices.Clone(exposureWords), reachWords, frequencyWords) {
		for _, column := range c.free(table.NumberType, words) {
			switch name := without(column.text, words); {
			case column.Role != "", controlWords.MatchString(column.text):
			case has(cmp.Or(name, "Media")):
				column.choose(Unused, "the channel %.60q has a better measure of its exposure", name)
			case organicWords.MatchString(name), column.decoded != "":
				if channel := c.chooseExposure(name); channel.Impressions != "" || channel.Reach != "" {
					channel.Organic = true
					channels = append(channels, channel)
					column.Reason += "; no spend goes with it, so the channel is unpaid"
				}
			default:
				column.choose(Unused, "no column of spend has its channel's name; give it to its channel, or add it as an organic one")
			}
		}
	}
	for _, bare := range c.free(table.NumberType, ownedWords) {
		if without(bare.text, ownedWords) == "" && !has(bare.text) && !c.isFlag(bare) {
			bare.choose("impressions", "its header names a medium of your own and no measure, so it is taken for unpaid exposure").Channel = bare.text
			channels = append(channels, dataset.ChannelColumns{Name: bare.text, Impressions: bare.Name, Organic: true})
		}
	}
	return channels
}

// chooseExport is nil unless the table is long, or is one channel's without a KPI.
func (c *chooser) chooseExport(spends []*column) *dataset.Export {
	if len(spends) != 1 {
		return nil
	}
	spend := spends[0]
	channel := cmp.Or(first(c.free(table.TextType, channelWords)), first(c.free(table.TextType, campaignWords)))
	if channel == nil && c.kpi != nil {
		return nil
	}
	export := &dataset.Export{Columns: dataset.ExportColumns{
		Time: c.time.Name, Geo: c.geo.header(), Spend: spend.Name, Impressions: c.chooseImpressions(spend.Channel),
	}}
	const mostChannels = 12
	if channel != nil {
		if labels, _ := channel.Labels(); len(labels) <= mostChannels || channelWords.MatchString(channel.text) {
			export.Columns.Channel = channel.choose("channel", "its header names the channel of each row, and it holds %d of them", len(labels)).Name
			spend.Channel = ""
			return export
		}
		channel.choose(Unused, "it holds too many campaigns for each to be a channel, so they are summed; to split them, make it the name of the channel, and group the campaigns")
	}
	export.Name = cmp.Or(spend.Channel, "Media")
	return export
}
