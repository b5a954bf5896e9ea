package dataset

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"reachmix/internal/data/table"
)

// Canonical writes the data back as a data block with a clean CSV table, which loads to exactly the same numbers. It
// does not depend on the order, the form or the unused columns of the table that was sent. Saved models and
// fingerprints rest on this text, so it must stay as it is.
func (d *Data) Canonical() *Input {
	input := &Input{KPIType: d.KPIType, Columns: d.roles.Columns.withDefaults(), Channels: d.roles.Channels}
	if d.National() {
		input.Columns.Geo, input.Columns.Population = "", ""
	}
	if !d.HasRevenuePerKPI {
		input.Columns.RevenuePerKPI = ""
	}
	columns := d.numberColumns(input)
	cells := len(d.MediaTimes) * len(d.Geos)

	text := make([]byte, 0, 10*cells*(2+len(columns)))
	text = appendQuoted(text, input.Columns.Time)
	if !d.National() {
		text = appendQuoted(append(text, ','), input.Columns.Geo)
	}
	for _, column := range columns {
		text = appendQuoted(append(text, ','), column.Name)
	}
	for t, time := range d.MediaTimes {
		date := "\n" + time.String()
		for g, geo := range d.Geos {
			if text = append(text, date...); !d.National() {
				text = appendQuoted(append(text, ','), geo)
			}
			for _, column := range columns {
				text = append(text, ',')
				if i := t*len(d.Geos) + g - (cells - len(column.Values)); i >= 0 {
					text = appendNumber(text, column.Values[i])
				}
			}
		}
	}
	input.CSV = string(append(text, '\n'))
	return input
}

// numberColumns has each column once, with its longest series.
func (d *Data) numberColumns(input *Input) []Series {
	var columns []Series
	positions := map[string]int{}
	add := func(name string, values []float64) {
		switch at, seen := positions[table.Clean(name)]; {
		case name == "":
		case !seen:
			positions[table.Clean(name)] = len(columns)
			columns = append(columns, Series{Name: name, Values: values})
		case len(values) > len(columns[at].Values):
			columns[at].Values = values
		}
	}
	add(input.Columns.KPI, d.KPI)
	add(input.Columns.RevenuePerKPI, d.RevenuePerKPI)
	for _, channel := range d.Channels {
		names := input.Channels[channel.Position]
		add(cmp.Or(names.Impressions, names.Reach), channel.Exposure)
		add(names.Frequency, channel.Frequency)
		add(names.Spend, channel.Spend)
	}
	for _, series := range slices.Concat(d.Controls, d.Treatments) {
		add(series.Name, series.Values)
	}
	// Last, because a column that is a control too must keep its cells, not their mean.
	add(input.Columns.Population, slices.Repeat(d.Population, len(d.Times)))
	return columns
}

func appendQuoted(text []byte, name string) []byte {
	return append(append(append(text, '"'), strings.ReplaceAll(name, `"`, `""`)...), '"')
}

// appendNumber writes the shortest exact form, but never three decimals: 1.234 could be read as thousands.
func appendNumber(text []byte, value float64) []byte {
	if whole := int64(value); math.Abs(value) < 1e15 && float64(whole) == value {
		return strconv.AppendInt(text, whole, 10)
	}
	start := len(text)
	format := byte('f')
	if size := math.Abs(value); size < 1e-6 || size >= 1e15 {
		format = 'e'
	}
	text = strconv.AppendFloat(text, value, format, -1, 64)
	if point := bytes.IndexByte(text[start:], '.'); point >= 0 && len(text)-start-point == 4 {
		text = append(text, '0')
	}
	return text
}
