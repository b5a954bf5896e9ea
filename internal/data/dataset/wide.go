package dataset

import (
	"context"
	"slices"

	"reachmix/internal/budget"
	"reachmix/internal/data/calendar"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
)

// Request is a data block alone.
type Request struct {
	Data *Input `json:"data"`
}

// Attach takes the block's files.
func (r *Request) Attach(uploads table.Uploads) error {
	r.Data.AttachParts(uploads)
	return nil
}

// Wide is the data as one table with a row for each period and geo: what the model sees, for people to check.
type Wide struct {
	// Data is the block that reads the table back.
	Data    *Input   `json:"data"`
	Columns []string `json:"columns"`
	// Rows have nil where a series has not yet started.
	Rows     [][]any        `json:"rows"`
	Totals   []Total        `json:"totals"`
	Warnings fault.Warnings `json:"warnings"`
}

// Total is the sum of the KPI, or of a channel's spend, over the periods with a KPI.
type Total struct {
	Column string  `json:"column"`
	Total  float64 `json:"total"`
}

// Join reads a data block and gives its one wide table. It does not judge the numbers: faulty ones are there to be seen.
func Join(ctx context.Context, b *budget.Budget, request *Request) (*Wide, error) {
	d, err := Read(ctx, b, request.Data)
	if err != nil {
		return nil, err
	}
	const cellsPerValue, workPerValue = 4, 150
	values := float64(len(d.columns)+3) * float64(len(d.MediaTimes)*len(d.Geos))
	if err := b.Reserve(ctx, budget.Cost{Cells: cellsPerValue * values, Work: workPerValue * values}); err != nil {
		return nil, err
	}
	return d.wide(), nil
}

func (d *Data) wide() *Wide {
	in := &Input{KPIType: d.KPIType, Currency: d.Currency, Columns: d.roles.Columns, Channels: d.roles.Channels}
	if d.roles.DatesEnd && d.IntervalDays() == calendar.Weekly.Days {
		in.WeekStart = (d.Times[0] + 1).Weekday().String()
	}
	for _, date := range d.roles.Excluded {
		in.Exclude = append(in.Exclude, DateRange{Start: date})
	}
	w, columns := &Wide{Data: in, Columns: []string{in.Columns.Time}, Warnings: d.Warnings}, slices.Clone(d.columns)
	if d.National() {
		in.Columns.Geo, in.Columns.Population = "", ""
	} else {
		w.Columns = append(w.Columns, in.Columns.Geo)
		in.Columns.Population = unusedName(in.Columns.Population, func(name string) bool { return d.column(name) != nil })
		columns = append(columns, Column{Name: in.Columns.Population, Values: slices.Repeat(d.Population, len(d.Times))})
	}
	labels, cells := len(w.Columns), len(d.MediaTimes)*len(d.Geos)
	for _, column := range columns {
		w.Columns = append(w.Columns, column.Name)
	}
	for cell := range cells {
		row := make([]any, len(w.Columns))
		row[labels-1] = d.Geos[cell%len(d.Geos)]
		row[0] = d.MediaTimes[cell/len(d.Geos)].String()
		for i, column := range columns {
			if at := cell - (cells - len(column.Values)); at >= 0 {
				row[labels+i] = column.Values[at]
			}
		}
		w.Rows = append(w.Rows, row)
	}
	w.Totals = []Total{{Column: in.Columns.KPI, Total: total(d.KPI)}}
	for _, channel := range d.paid() {
		w.Totals = append(w.Totals, Total{Column: in.Channels[channel.Position].Spend, Total: total(channel.Spend)})
	}
	return w
}

func total(values []float64) float64 {
	var all sum
	for _, value := range values {
		all.add(value)
	}
	return all.value()
}
