package saved

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"reachmix/internal/budget"
	"reachmix/internal/data/calendar"
	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
)

// This file is frozen. It reads version 1's table as that version wrote it, and shares no rule with the reader of
// users' tables: a header of time, geo (unless national) and the columns of numbers, then a row for each period and
// geo in the model's order, with ISO dates. A column is empty in the periods before its series starts.

// dataV1 is the manifest's data block.
type dataV1 struct {
	KPIType string `json:"kpi_type"`
	Columns struct {
		Time          string   `json:"time"`
		Geo           string   `json:"geo"`
		Population    string   `json:"population"`
		KPI           string   `json:"kpi"`
		RevenuePerKPI string   `json:"revenue_per_kpi"`
		Controls      []string `json:"controls"`
		Treatments    []string `json:"non_media_treatments"`
	} `json:"columns"`
	Channels []struct {
		Name        string `json:"name"`
		Spend       string `json:"spend"`
		Impressions string `json:"impressions"`
		Reach       string `json:"reach"`
		Frequency   string `json:"frequency"`
		Organic     bool   `json:"organic"`
	} `json:"channels"`
}

// tableV1 is the CSV text as numbers.
type tableV1 struct {
	geos      []string
	times     []calendar.Date
	positions map[string]int // of the series, by nameV1
	series    [][]float64
}

// read gives the data that the block and its table stand for, with the warnings that version 1 gave of them.
func (block *dataV1) read(ctx context.Context, b *budget.Budget, text string) (*dataset.Data, error) {
	t, err := readTableV1(text, block.Columns.Geo == "", func() error { return b.Check(ctx) })
	if err != nil {
		if ctx.Err() == nil && fault.CodeOf(err) == "" {
			err = damaged(err)
		}
		return nil, err
	}
	names := block.Columns
	roles := dataset.Roles{
		KPIType: block.KPIType, Geos: t.geos, Population: t.population(names.Population),
		MediaTimes: t.times, Lag: len(t.times) - len(t.column(names.KPI))/len(t.geos),
		Columns: dataset.Columns{
			Time: names.Time, Geo: names.Geo, Population: names.Population, KPI: names.KPI, RevenuePerKPI: names.RevenuePerKPI,
			Controls: names.Controls, Treatments: names.Treatments,
		},
	}
	used := slices.Concat([]string{names.KPI, names.RevenuePerKPI}, names.Controls, names.Treatments)
	for _, c := range block.Channels {
		used = append(used, c.Spend, c.Impressions, c.Reach, c.Frequency)
		roles.Channels = append(roles.Channels, dataset.ChannelColumns{
			Name: c.Name, Spend: c.Spend, Impressions: c.Impressions, Reach: c.Reach, Frequency: c.Frequency, Organic: c.Organic,
		})
	}
	var columns []dataset.Column
	for _, name := range slices.Compact(slices.Sorted(slices.Values(used))) {
		if name != "" {
			columns = append(columns, dataset.Column{Name: name, Values: t.column(name)})
		}
	}
	data, err := dataset.FromColumns(columns, roles)
	if err != nil {
		return nil, damaged(err)
	}
	data.Warnings = block.warnings(data)
	return data, nil
}

func readTableV1(text string, national bool, check func() error) (*tableV1, error) {
	// The CSV reader holds a row at many times its size, so it is not given one of nothing but commas.
	const mostColumns = 1 << 20
	for line := range strings.Lines(text) {
		if strings.Count(line, ",") > mostColumns {
			return nil, errors.New("a row of its table is too long")
		}
	}
	records := csv.NewReader(strings.NewReader(text))
	records.ReuseRecord = true
	header, err := records.Read()
	t, labels := &tableV1{positions: map[string]int{}}, 2
	if national {
		t.geos, labels = []string{"national_geo"}, 1
	}
	if err != nil || len(header) <= labels {
		return nil, errors.New("its table has no header")
	}
	t.series = make([][]float64, len(header)-labels)
	for i, name := range header[labels:] {
		t.positions[nameV1(name)] = i
	}
	for row := 0; ; row++ {
		record, err := records.Read()
		if errors.Is(err, io.EOF) && row > 0 && row == len(t.times)*len(t.geos) {
			return t, nil
		}
		if err == nil {
			err = errors.Join(t.addLabels(row, record[:labels]), t.addNumbers(record[labels:]))
		}
		if err != nil {
			return nil, fmt.Errorf("row %d of its table: %w", row+2, err)
		}
		if row%256 == 0 {
			if err := check(); err != nil {
				return nil, err
			}
		}
	}
}

func (t *tableV1) addLabels(row int, labels []string) error {
	date, err := calendar.Parse(labels[0])
	if err != nil {
		return err
	}
	if row == 0 || date != t.times[len(t.times)-1] {
		t.times = append(t.times, date)
	}
	if len(labels) > 1 && len(t.times) == 1 {
		t.geos = append(t.geos, strings.Clone(labels[1]))
	}
	if row/len(t.geos) != len(t.times)-1 || len(labels) > 1 && labels[1] != t.geos[row%len(t.geos)] {
		return errors.New("it is out of order")
	}
	return nil
}

func (t *tableV1) addNumbers(cells []string) error {
	for i, cell := range cells {
		if cell == "" && t.series[i] == nil {
			continue
		}
		value, err := strconv.ParseFloat(cell, 64)
		if err != nil {
			return err
		}
		t.series[i] = append(t.series[i], value)
	}
	return nil
}

// column is nil if there is none of that name.
func (t *tableV1) column(name string) []float64 {
	if at, found := t.positions[nameV1(name)]; found {
		return t.series[at]
	}
	return nil
}

// population averages the differences from each geo's first cell, in this order, since the fingerprint has every bit.
func (t *tableV1) population(name string) []float64 {
	if len(t.geos) == 1 {
		return []float64{1}
	}
	cells, geos := t.column(name), len(t.geos)
	// The KPI is the first series, and the population counts only in its periods.
	if len(cells) < len(t.series[0]) || len(t.series[0]) < geos {
		return nil
	}
	cells = cells[len(cells)-len(t.series[0]):]
	population := make([]float64, geos)
	for g := range population {
		sum := 0.0
		for i := g; i < len(cells); i += geos {
			sum += cells[i] - cells[g]
		}
		population[g] = cells[g] + sum/float64(len(cells)/geos)
	}
	return population
}

// nameV1 is equal for the names that shared one column.
func nameV1(name string) string {
	return norm.NFC.String(strings.Join(strings.FieldsFunc(name, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || r == '\u200b' || r == '\ufeff'
	}), " "))
}

const totalLabelsV1 = "total totals grand_total subtotal sum average summe gesamt gesamtergebnis totale totaal total_général total_general " +
	"suma итого 合计 总计 合計 합계"

// warnings are those that version 1 did not store, because it found them again in the table.
func (block *dataV1) warnings(d *dataset.Data) (warnings fault.Warnings) {
	totals := strings.Fields(totalLabelsV1)
	if g := slices.IndexFunc(d.Geos, func(geo string) bool {
		return slices.Contains(totals, strings.ReplaceAll(strings.ToLower(nameV1(strings.TrimSuffix(geo, ":"))), " ", "_"))
	}); g >= 0 {
		warnings.Add("suspect_data", "%q is modelled as a geo of its own; if it sums the others, delete its rows, or spend and outcome count twice", d.Geos[g])
	}
	const mostPlausibleFrequency = 1000
	for _, channel := range d.Channels {
		if channel.Frequency == nil || slices.Max(channel.Frequency) <= mostPlausibleFrequency {
			continue
		}
		cell := slices.Index(channel.Frequency, slices.Max(channel.Frequency))
		place := d.MediaTimes[cell/len(d.Geos)].String()
		if !d.National() {
			place = fmt.Sprintf("%.60q on %s", d.Geos[cell%len(d.Geos)], place)
		}
		warnings.Add("suspect_data", "column %q has a frequency of %g for %s; check that it holds impressions per person reached, and is not swapped with reach",
			nameV1(block.Channels[channel.Position].Frequency), channel.Frequency[cell], place)
	}
	return warnings
}
