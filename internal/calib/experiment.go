package calib

import (
	"math"
	"slices"
	"strings"

	"reachmix/internal/data/calendar"
	"reachmix/internal/fault"
	"reachmix/internal/num"
)

// measurement is an experiment in whichever form it came: an estimate in its own KPI, and what it covered.
type measurement struct {
	Estimate
	// change is what the test added to spend.
	spend, change float64
	start, end    calendar.Date
}

// field is an optional part of an experiment.
type field struct {
	name  string
	given bool
}

// tested lists the experiment's channels.
func (e *Experiment) tested() []string {
	if e.Channels != nil {
		return e.Channels
	}
	return []string{e.Channel}
}

// measure reads the experiment. Refusals point into it.
func (e *Experiment) measure() (measurement, error) {
	m, err := e.readForm()
	if err != nil {
		return m, err
	}
	size, more := m.spend, e.Direction == "more"
	switch given := e.IncrementalSpend; {
	case given == nil && more:
		return m, fault.Invalid("/incremental_spend", "incremental_spend is required in a test that spends more; give what it added")
	case given != nil && *given < 0 && more:
		return m, fault.Invalid("/incremental_spend", `incremental_spend is %g, a cut, but direction is "more"; give it as a positive number, or leave direction out`, *given)
	case m.spend == 0 && !more:
		return m, fault.Invalid("/spend", `spend is 0, so the test had nothing to cut; give the usual spend, or set direction to "more"`)
	case given != nil:
		size = math.Abs(*given)
	}
	if m.change = -size; more {
		m.change = size
	}
	return m, nil
}

// readForm reads the one form that the result is in.
func (e *Experiment) readForm() (m measurement, err error) {
	if e.IncrementalSpend != nil && *e.IncrementalSpend == 0 {
		return m, fault.Invalid("/incremental_spend", "incremental_spend is 0; give the difference in spend that the test made")
	}
	estimate := []field{{"point_estimate", e.PointEstimate != nil}, {"standard_error", e.StandardError != nil}}
	lift := []field{
		{"lift", e.Lift != nil}, {"lift_interval", e.LiftInterval != nil},
		{"confidence_level", e.ConfidenceLevel != nil},
	}
	coverage := []field{{"spend", e.Spend != nil}, {"start", e.Start != nil}, {"end", e.End != nil}}

	if e.GeoX != nil {
		if extra := those(true, estimate, lift, coverage); extra != nil {
			return m, fault.Invalid("/"+extra[0], "geox already holds the result, the spend and the dates; leave out %s",
				strings.Join(extra, ", "))
		}
		return e.GeoX.measure(e.Cell)
	}
	if e.Cell != nil {
		return m, fault.Invalid("/cell", "cell chooses among the cells of geox, which is not given; leave it out")
	}
	form, asLift := estimate, those(true, lift) != nil
	if asLift {
		if extra := those(true, estimate); extra != nil {
			return m, fault.Invalid("/"+extra[0], "give either %s or %s, not both",
				strings.Join(extra, " and "), strings.Join(those(true, lift), ", "))
		}
		form = slices.Concat(lift, []field{{"incremental_spend", e.IncrementalSpend != nil}})
	}
	if missing := those(false, form, coverage); missing != nil {
		fields := make([]fault.Field, len(missing))
		for i, name := range missing {
			fields[i] = fault.Field{Pointer: "/" + name, Detail: name + " is required"}
		}
		return m, fault.Of(fault.InvalidRequest, fields)
	}

	m = measurement{spend: *e.Spend, start: *e.Start, end: *e.End}
	if asLift {
		m.Estimate, err = e.liftPerSpend()
	} else {
		m.Estimate = Estimate{PointEstimate: *e.PointEstimate, StandardError: *e.StandardError}
	}
	return m, err
}

// those names the fields that are given, or those that are not.
func those(given bool, groups ...[]field) (names []string) {
	for _, group := range groups {
		for _, f := range group {
			if f.given == given {
				names = append(names, f.name)
			}
		}
	}
	return names
}

// liftPerSpend reads the interval as a normal one. A cut may be given as it was seen: a negative lift for a negative
// incremental spend.
func (e *Experiment) liftPerSpend() (Estimate, error) {
	lift, lower, upper := *e.Lift, e.LiftInterval.Lower, e.LiftInterval.Upper
	if lower >= upper {
		return Estimate{}, fault.Invalid("/lift_interval", "lift_interval runs from %g to %g; lower must be below upper", lower, upper)
	}
	if lift < lower || lift > upper {
		return Estimate{}, fault.Invalid("/lift", "lift %g is outside its interval, %g to %g; give both in units of the KPI, "+
			"not as percentages", lift, lower, upper)
	}
	z := -num.NormalQuantile((1 - *e.ConfidenceLevel) / 2)
	return Estimate{PointEstimate: lift / *e.IncrementalSpend, StandardError: (upper - lower) / (2 * z * math.Abs(*e.IncrementalSpend))}, nil
}
