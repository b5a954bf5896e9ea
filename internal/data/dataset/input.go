package dataset

import (
	"context"

	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
)

// The kinds of KPI.
const (
	Revenue    = "revenue"
	NonRevenue = "non_revenue"
)

// Source is a table in a request: CSV text, a list of objects, or an uploaded file.
type Source struct {
	CSV  string         `json:"csv,omitzero"`
	Rows jsontext.Value `json:"rows,omitzero"`

	upload table.Upload
}

// Attach gives the source its part of the request: a file, reading options, both or neither.
func (s *Source) Attach(upload table.Upload) { s.upload = upload }

// HasTable reports whether any table was given.
func (s *Source) HasTable() bool { return s.CSV != "" || s.Rows != nil || s.upload.Content != nil }

func (s *Source) read(ctx context.Context, b *budget.Budget, part string, expected []string) (*table.Table, error) {
	return table.Read(ctx, b, table.Source{Part: part, Upload: s.upload, Inline: table.Inline{CSV: s.CSV, Rows: s.Rows}, Expected: expected})
}

// Input is the data block of a request: a table, and the roles of its columns.
type Input struct {
	Source
	KPIType  string           `json:"kpi_type"`
	Columns  Columns          `json:"columns,omitzero"`
	Channels []ChannelColumns `json:"channels"`
}

// Columns names the columns that belong to no channel. An empty name stands for the role's own.
type Columns struct {
	Time          string   `json:"time,omitzero"`
	Geo           string   `json:"geo,omitzero"`
	Population    string   `json:"population,omitzero"`
	KPI           string   `json:"kpi,omitzero"`
	RevenuePerKPI string   `json:"revenue_per_kpi,omitzero"`
	Controls      []string `json:"controls,omitzero"`
	Treatments    []string `json:"non_media_treatments,omitzero"`
}

// ChannelColumns names one channel and its columns.
type ChannelColumns struct {
	Name        string `json:"name"`
	Spend       string `json:"spend,omitzero"`
	Impressions string `json:"impressions,omitzero"`
	Reach       string `json:"reach,omitzero"`
	Frequency   string `json:"frequency,omitzero"`
	Organic     bool   `json:"organic,omitzero"`
}
