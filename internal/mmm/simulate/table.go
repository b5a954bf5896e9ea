package simulate

import (
	"math"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Block is the data block of a mix-model request.
type Block struct {
	KPIType  string           `json:"kpi_type"`
	Columns  Columns          `json:"columns"`
	Channels []ChannelColumns `json:"channels"`
	CSV      string           `json:"csv,omitzero"`
}

// Columns names the columns that belong to no channel.
type Columns struct {
	Time          string   `json:"time"`
	Geo           string   `json:"geo,omitzero"`
	Population    string   `json:"population,omitzero"`
	KPI           string   `json:"kpi"`
	RevenuePerKPI string   `json:"revenue_per_kpi,omitzero"`
	Controls      []string `json:"controls,omitzero"`
	Treatments    []string `json:"non_media_treatments,omitzero"`
}

// ChannelColumns names one channel's columns.
type ChannelColumns struct {
	Name        string `json:"name"`
	Spend       string `json:"spend,omitzero"`
	Impressions string `json:"impressions,omitzero"`
	Reach       string `json:"reach,omitzero"`
	Frequency   string `json:"frequency,omitzero"`
	Organic     bool   `json:"organic,omitzero"`
}

// JSON is the block as a request carries it.
func (b Block) JSON() jsontext.Value {
	text, err := json.Marshal(b)
	if err != nil {
		panic(err) // the block holds only strings of our own
	}
	return text
}

type column struct {
	name      string
	values    grid
	inLagRows bool
}

func (w *world) writeTable() {
	data := &w.set.Data
	data.KPIType, data.Columns.Time, data.Columns.KPI = "revenue", "week", "revenue"
	if w.Daily {
		data.Columns.Time = "day"
	}
	var columns []column
	header := data.Columns.Time
	if w.Geos > 1 {
		data.Columns.Geo, data.Columns.Population = "region", "population"
		header += ",region"
		columns = append(columns, column{"population", w.fill(func(g, _ int) float64 { return w.population[g] }), true})
	}
	if w.NonRevenue {
		data.KPIType, data.Columns.KPI, data.Columns.RevenuePerKPI = "non_revenue", "orders", "order_value"
		columns = append(columns, column{name: "order_value", values: w.price})
	}
	columns = append(columns, column{name: data.Columns.KPI, values: w.fill(func(g, t int) float64 { return math.Round(w.kpi[g][t]) })})
	columns = append(columns, w.columns...)
	for _, c := range columns {
		header += "," + c.name
	}

	text := []byte(header + "\n")
	for t, date := range w.dates {
		if t >= w.Lag {
			w.set.Times = append(w.set.Times, date.Format(time.DateOnly))
		}
		for g := range w.Geos {
			text = date.AppendFormat(text, time.DateOnly)
			if w.Geos > 1 {
				text = append(append(text, ','), w.geoName(g)...)
			}
			for _, c := range columns {
				text = append(text, ',')
				if t >= w.Lag || c.inLagRows {
					text = strconv.AppendFloat(text, c.values[g][t], 'f', -1, 64)
				}
			}
			text = append(text, '\n')
		}
	}
	data.CSV = string(text)
	w.set.Truth.BaselineOutcome = math.Round(w.set.Truth.BaselineOutcome)
}

func (w *world) geoName(geo int) string {
	if names := []string{"Central", "East", "North", "South", "West"}; w.Geos <= len(names) {
		return names[geo]
	}
	return "Geo" + strconv.Itoa(geo+1)
}
