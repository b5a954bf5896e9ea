package dataset

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/data/calendar"
	"reachmix/internal/fault"
)

// Examination is what the data show before any model is fitted to them.
type Examination struct {
	// Status is FAIL if a fit would be refused, REVIEW if a finding could change a decision, and else PASS.
	Status   string          `json:"status"`
	Findings Findings        `json:"findings"`
	Geos     []string        `json:"geos"`
	Times    []calendar.Date `json:"times"`
	Excluded []calendar.Date `json:"excluded"`
	Series   []National      `json:"series"`
	Warnings fault.Warnings  `json:"warnings"`
}

// National is one column over Times: summed over the geos if it is an amount, and else averaged.
type National struct {
	Column  string    `json:"column"`
	Role    string    `json:"role"`
	Channel string    `json:"channel,omitzero"`
	Values  []float64 `json:"values"`
}

// Examine reads a data block and lists its findings. Numbers that a fit would refuse are findings here.
func Examine(ctx context.Context, b *budget.Budget, request *Request) (*Examination, error) {
	d, err := Read(ctx, b, request.Data)
	if err != nil {
		return nil, err
	}
	if err := b.Reserve(ctx, d.screenCost()); err != nil {
		return nil, err
	}
	d, found := d.Screen()
	e := &Examination{Status: "PASS", Findings: found, Geos: d.Geos, Times: d.Times, Excluded: d.roles.Excluded, Warnings: d.Warnings}
	if found.Has(Refused) {
		e.Status = "FAIL"
	} else if found.Has(Serious) {
		e.Status = "REVIEW"
	}
	add := func(name, role, channel string, amount bool) {
		if column := d.column(name); column != nil {
			values := d.byPeriod(column.Values[len(column.Values)-len(d.KPI):])
			if !amount {
				floats.Scale(1/float64(len(d.Geos)), values)
			}
			e.Series = append(e.Series, National{Column: name, Role: role, Channel: channel, Values: values})
		}
	}
	names := d.roles.Columns
	add(names.KPI, "kpi", "", true)
	add(names.RevenuePerKPI, "revenue_per_kpi", "", false)
	for _, c := range d.roles.Channels {
		if add(c.Spend, "spend", c.Name, true); c.Impressions != c.Spend {
			add(c.Impressions, "impressions", c.Name, true)
		}
		add(c.Reach, "reach", c.Name, true)
		add(c.Frequency, "frequency", c.Name, false)
	}
	for _, name := range names.Treatments {
		add(name, "non_media_treatments", "", false)
	}
	for _, name := range names.Controls {
		add(name, "controls", "", false)
	}
	return e, b.Check(ctx)
}

func (d *Data) screenCost() budget.Cost {
	const workPerValue, mostProducts = 150, 2e8
	series := float64(1 + 2*len(d.Channels) + len(d.Controls) + len(d.Treatments))
	values := series * float64(len(d.MediaTimes)*len(d.Geos))
	return budget.Cost{Cells: values, Work: workPerValue*values + min(series*values, mostProducts)}
}
