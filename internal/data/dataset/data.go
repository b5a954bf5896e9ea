// Package dataset checks the mix model's table once, into flat series that calibration and the model trust, and
// holds the decay weights that they share.
package dataset

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/data/calendar"
	"reachmix/internal/fault"
)

// nationalGeo names the one geo of a national model.
const nationalGeo = "national_geo"

// Kind is a group of channels.
type Kind int

// The groups, in the order that channels are kept in.
const (
	Media Kind = iota
	RF
	OrganicMedia
	OrganicRF
)

// Paid reports whether the group's channels have spend.
func (k Kind) Paid() bool { return k == Media || k == RF }

// Suffix ends the names of the group's parameters, as in roi_m.
func (k Kind) Suffix() string { return [...]string{"m", "rf", "om", "orf"}[k] }

// String is the group's name in replies.
func (k Kind) String() string { return [...]string{"media", "rf", "organic_media", "organic_rf"}[k] }

// Data is a table in the shape that models need. Only its names, periods and shapes can be trusted until Check passes.
// With G geos, a series holds period t of geo g at t*G + g. It is never changed.
type Data struct {
	// Geos are in natural order.
	Geos []string
	// MediaTimes are all periods: the Lag periods that only feed the adstock, then Times.
	MediaTimes []calendar.Date
	Lag        int
	// Times are the periods that have a KPI.
	Times []calendar.Date
	// Population has one value per geo, and is 1 in a national model.
	Population []float64

	// Excluded marks those of Times that leave the likelihood, while their media still carry over. It is nil for none.
	Excluded []bool

	// Currency is that of spend and revenue, if the request names it.
	Currency string

	KPIType string
	KPI     []float64
	// RevenuePerKPI is all ones unless HasRevenuePerKPI.
	RevenuePerKPI    []float64
	HasRevenuePerKPI bool

	// Channels are ordered by Kind, then as in the request.
	Channels   []Channel
	Controls   []Series
	Treatments []Series

	// Warnings tell what the reading of the tables left out or assumed.
	Warnings fault.Warnings

	keepsAll  bool // the request says that no period is to be left out
	roles     Roles
	columns   []Column
	positions map[string]int // of the columns, by name
}

// Channel is one channel's raw series.
type Channel struct {
	Name string
	Kind Kind
	// Position is the channel's place in the request, for pointing at it.
	Position int
	// Exposure is impressions or reach, over MediaTimes.
	Exposure []float64
	// Frequency is over MediaTimes, and nil for a channel of impressions.
	Frequency []float64
	// Spend is over Times, and nil for an organic channel.
	Spend []float64
}

// TotalSpend sums spend over geos and periods.
func (c *Channel) TotalSpend() float64 { return floats.Sum(c.Spend) }

// Series is a control or a non-media treatment, over Times.
type Series struct {
	Name   string
	Values []float64
}

// paid are the channels that have spend, which come first.
func (d *Data) paid() []Channel {
	if first := slices.IndexFunc(d.Channels, func(c Channel) bool { return !c.Kind.Paid() }); first >= 0 {
		return d.Channels[:first]
	}
	return d.Channels
}

// Grain says which days each date stands for.
func (d *Data) Grain() calendar.Grain {
	grain := calendar.GrainOf(d.MediaTimes)
	grain.Ends = d.roles.DatesEnd
	return grain
}

// National reports whether there is one geo.
func (d *Data) National() bool { return len(d.Geos) == 1 }

// TotalOutcome sums KPI times revenue per KPI over all cells.
func (d *Data) TotalOutcome() float64 { return floats.Dot(d.KPI, d.RevenuePerKPI) }

// PeriodsPerYear is how many of the KPI's periods make a year: at least one.
func (d *Data) PeriodsPerYear() int {
	return max(int(math.Round(calendar.DaysPerYear/float64(d.IntervalDays()))), 1)
}

// IntervalDays is the mean gap between the KPI's periods, rounded.
func (d *Data) IntervalDays() int {
	gaps := len(d.Times) - 1
	return int(math.Round(float64(d.Times[gaps]-d.Times[0]) / float64(gaps)))
}
