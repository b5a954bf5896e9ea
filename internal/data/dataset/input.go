package dataset

import (
	"cmp"

	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/data/calendar"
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

func (s *Source) asPart(part string) table.Source {
	return table.Source{Part: part, Upload: s.upload, Inline: table.Inline{CSV: s.CSV, Rows: s.Rows}}
}

// Input is the data block of a request: the table of the KPI, any tables to join to it, and the roles of their columns.
type Input struct {
	Source
	KPIType  string           `json:"kpi_type"`
	Columns  Columns          `json:"columns,omitzero"`
	Channels []ChannelColumns `json:"channels,omitzero"`
	Media    []Export         `json:"media,omitzero"`
	Extra    []Extra          `json:"extra,omitzero"`

	// Period is "week" or "month", or empty for the KPI's own.
	Period    string      `json:"period,omitzero"`
	WeekStart string      `json:"week_start,omitzero"`
	Exclude   []DateRange `json:"exclude,omitzero"`

	// RevenuePerKPI, unless 0, stands for a column of that constant.
	RevenuePerKPI float64 `json:"revenue_per_kpi,omitzero"`
	Currency      string  `json:"currency,omitzero"`

	mediaParts, extraParts table.Upload
}

// AttachParts gives the block the parts data, media and extra.
func (in *Input) AttachParts(uploads table.Uploads) {
	in.Attach(uploads["data"])
	in.mediaParts, in.extraParts = uploads["media"], uploads["extra"]
}

// HasParts reports whether there is a file that only a data block could take.
func HasParts(uploads table.Uploads) bool {
	return uploads["data"].Content != nil || uploads["media"].Content != nil || uploads["extra"].Content != nil
}

// DateRange includes both its days. Without End it is one day.
type DateRange struct {
	Start calendar.Date  `json:"start"`
	End   *calendar.Date `json:"end,omitzero"`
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

	// Channel, with Spend and Impressions, says that the table is long: it is its own export, and repeats the KPI.
	Channel     string `json:"channel,omitzero"`
	Spend       string `json:"spend,omitzero"`
	Impressions string `json:"impressions,omitzero"`
}

// ChannelColumns names one channel and its columns. In a request, one without columns is a channel of the exports.
type ChannelColumns struct {
	Name        string `json:"name"`
	Spend       string `json:"spend,omitzero"`
	Impressions string `json:"impressions,omitzero"`
	Reach       string `json:"reach,omitzero"`
	Frequency   string `json:"frequency,omitzero"`
	Organic     bool   `json:"organic,omitzero"`
}

// Joined is what every table that is joined to the KPI's has.
type Joined struct {
	Source
	// Geos renames the table's geos to the KPI's. The rows of one that it renames to "" are left out.
	Geos map[string]string `json:"geos,omitzero"`
	// Options override those for all parts of the name.
	Options table.Options `json:"options,omitzero"`
}

// Export is a long table of media, as ad platforms give it.
type Export struct {
	Joined
	Columns ExportColumns `json:"columns,omitzero"`
	// Name is the channel of a table that has only one.
	Name string `json:"name,omitzero"`
	// Group maps the values of the column of channels, or patterns with *, to channels. "" leaves the rows out.
	Group   map[string]string `json:"group,omitzero"`
	Organic bool              `json:"organic,omitzero"`
}

// ExportColumns names an export's columns.
type ExportColumns struct {
	Time        string `json:"time,omitzero"`
	Geo         string `json:"geo,omitzero"`
	Channel     string `json:"channel,omitzero"`
	Spend       string `json:"spend,omitzero"`
	Impressions string `json:"impressions,omitzero"`
	Reach       string `json:"reach,omitzero"`
	Frequency   string `json:"frequency,omitzero"`
}

// Extra is a wide table of further columns. Any role may name them.
type Extra struct {
	Joined
	Columns ExtraColumns `json:"columns,omitzero"`
}

// ExtraColumns names an extra table's columns.
type ExtraColumns struct {
	Time string `json:"time,omitzero"`
	// End holds the last day of a row that stands for a range of days, such as a promotion.
	End        string   `json:"end,omitzero"`
	Geo        string   `json:"geo,omitzero"`
	Controls   []string `json:"controls,omitzero"`
	Treatments []string `json:"non_media_treatments,omitzero"`
}

// withOptions lays the table's own options over those of its upload.
func (j *Joined) withOptions(upload table.Upload) table.Upload {
	all, own := &upload.Options, j.Options
	all.Sheet, all.Encoding = cmp.Or(own.Sheet, all.Sheet), cmp.Or(own.Encoding, all.Encoding)
	all.Decimal, all.DateOrder = cmp.Or(own.Decimal, all.Decimal), cmp.Or(own.DateOrder, all.DateOrder)
	all.FirstDate = cmp.Or(own.FirstDate, all.FirstDate)
	return upload
}
