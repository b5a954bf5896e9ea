package calib

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"reachmix/internal/data/calendar"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
)

// GeoX is the part of a GeoX analysis result that calibration reads.
type GeoX struct {
	Results map[string]GeoXCell `json:"results"`
	Config  struct {
		Start  string `json:"analysis_start_date"`
		End    string `json:"analysis_end_date"`
		Design struct {
			Config struct {
				Granularity string `json:"time_granularity"`
			} `json:"design_config"`
		} `json:"design"`
	} `json:"analysis_config"`
}

// GeoXCell is the result of one treatment cell.
type GeoXCell struct {
	ICPD struct {
		PointEstimate     *float64 `json:"point_estimate"`
		StandardDeviation *float64 `json:"standard_deviation"`
	} `json:"icpd"`
	Metrics struct {
		UsualSpend *float64 `json:"estimated_bau_spend"`
	} `json:"descriptive_metrics"`
}

// measure reads the named cell, or the only one. Refusals point into the experiment.
func (g *GeoX) measure(chosen *string) (m measurement, err error) {
	name, err := g.cellName(chosen)
	if err != nil {
		return m, err
	}
	cell := g.Results[name]
	for _, field := range []struct {
		path     string
		value    *float64
		positive bool
	}{
		{"icpd/point_estimate", cell.ICPD.PointEstimate, false},
		{"icpd/standard_deviation", cell.ICPD.StandardDeviation, true},
		{"descriptive_metrics/estimated_bau_spend", cell.Metrics.UsualSpend, true},
	} {
		pointer := fault.Pointer("geox", "results", name) + "/" + field.path
		if field.value == nil {
			return m, fault.Invalid(pointer, "the GeoX cell %.60q has no %s; run the analysis with spend data", name, field.path)
		}
		if field.positive && *field.value <= 0 {
			return m, fault.Invalid(pointer, "%s is %g in the GeoX cell %.60q, and must be above 0", field.path, *field.value, name)
		}
	}
	m.Estimate = Estimate{PointEstimate: *cell.ICPD.PointEstimate, StandardError: *cell.ICPD.StandardDeviation}
	m.spend = *cell.Metrics.UsualSpend
	m.start, m.end, err = g.window()
	return m, err
}

func (g *GeoX) cellName(chosen *string) (string, error) {
	names := slices.Sorted(maps.Keys(g.Results))
	switch {
	case len(names) == 0:
		return "", fault.Invalid("/geox/results", "geox has no cell in its results; send the whole analysis result")
	case chosen == nil && len(names) > 1:
		return "", fault.Invalid("/cell", "geox has several cells; set cell to one of %s", table.List(names))
	case chosen == nil:
		return names[0], nil
	case !slices.Contains(names, *chosen):
		return "", fault.Invalid("/cell", "geox has no cell %.60q; its cells are %s", *chosen, table.List(names))
	}
	return *chosen, nil
}

func (g *GeoX) window() (start, end calendar.Date, err error) {
	if start, err = writtenDate("analysis_start_date", g.Config.Start); err != nil {
		return 0, 0, err
	}
	if end, err = writtenDate("analysis_end_date", g.Config.End); err != nil {
		return 0, 0, err
	}
	granularity := cmp.Or(g.Config.Design.Config.Granularity, "daily")
	switch strings.ToLower(granularity) {
	case "daily":
		return start, end, nil
	case "weekly": // a week is dated by its first day
		return start, end + 6, nil
	}
	return 0, 0, fault.Invalid("/geox/analysis_config/design/design_config/time_granularity",
		"time_granularity is %.60q, and must be daily or weekly", granularity)
}

// writtenDate reads a date, or the date of a timestamp whatever its zone.
func writtenDate(field, text string) (calendar.Date, error) {
	pointer := "/geox/analysis_config/" + field
	if text == "" {
		return 0, fault.Invalid(pointer, "geox has no analysis_config.%s; send the whole analysis result", field)
	}
	if length := len(time.DateOnly); strings.IndexAny(text, "Tt ") == length {
		text = text[:length]
	}
	date, err := calendar.Parse(text)
	if err != nil {
		return 0, fault.Invalid(pointer, "%s: %v", field, err)
	}
	return date, nil
}
