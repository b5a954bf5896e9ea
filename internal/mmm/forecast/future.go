package forecast

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/data/dataset"
	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/media"
)

const (
	// largestInput keeps a forecast finite, in units of the scaled data.
	largestInput = 1e100
	// Past these an input is far from all that the model has seen: in the data's most, and in standard deviations.
	farMedia, farRegressor = 1.2, 3
)

// layOut sets the scenario: the data's media, followed by the future's.
func (f *Forecaster) layOut(scope *analysis.Scope, future *dataset.Future) error {
	m := scope.Model
	grid := media.NewGrid(m.G, len(future.Times))
	f.scenario = &mmm.Scenario{Model: m, Grid: grid, First: m.T, Weight: grid.NewCells(), Whole: true}
	for cell := range f.scenario.Weight {
		if g := cell % m.G; scope.Geos[g] {
			if f.scenario.Weight[cell] = m.KPISD * m.Size[g]; scope.Outcome == analysis.Revenue {
				f.scenario.Weight[cell] *= future.RevenuePerKPI[cell]
			}
		}
	}
	known, coming := slices.Concat(m.Data.Treatments, m.Data.Controls), slices.Concat(future.Treatments, future.Controls)
	var carried, far []string
	for i := range m.Terms {
		term, input := &m.Terms[i], mmm.Input{Term: i}
		var scaled []float64
		var beyond bool
		if i < m.Channels {
			var channel dataset.Channel
			if i < len(future.Channels) {
				channel = future.Channels[i]
			}
			if channel.Exposure == nil {
				past := m.Data.Channels[i]
				channel.Exposure, channel.Frequency = recentMean(past.Exposure, m, grid.T), recentMean(past.Frequency, m, grid.T)
				carried = append(carried, fmt.Sprintf("%s at its mean over the last %d periods", term.Name, m.Window))
			}
			scaled = m.ScaleMedia(i, channel.Exposure)
			lags := (m.Window - 1) * m.G
			input.Media = media.NewSeries(grid, term.Media.Spec(), after(term.Scaled, lags, scaled), after(term.Frequency, lags, channel.Frequency))
			beyond = floats.Max(scaled) > farMedia*floats.Max(term.Scaled)
		} else {
			var values []float64
			if at := i - m.Channels; at < len(coming) {
				values = coming[at].Values
			}
			if values == nil {
				last, how := lastValues(known[i-m.Channels].Values, m.G)
				values, carried = slices.Repeat(last, grid.T), append(carried, term.Name+" "+how)
			}
			scaled = m.ScaleRegressor(i, values)
			input.Cells = grid.CellsOf(scaled)
			beyond = floats.Max(scaled) > floats.Max(term.Scaled)+farRegressor || floats.Min(scaled) < floats.Min(term.Scaled)-farRegressor
		}
		if size := floats.Norm(scaled, math.Inf(1)); !(size*max(floats.Max(f.scenario.Weight), 1) < largestInput) {
			return fault.NotApplicable("/future", "%s comes to %.3g times its usual size in the future, too much to compute with; check for a stray value", term.Name, size)
		}
		if f.scenario.Inputs = append(f.scenario.Inputs, input); beyond {
			far = append(far, term.Name)
		}
	}
	f.Warnings = slices.Concat(future.Warnings, future.Unread)
	if carried != nil {
		f.Warnings.Add("carried_forward", "the future has no column for these, so the forecast holds them still and its intervals leave out their changes: %s; add the columns to a future table if you know better",
			fault.List(carried, 40, func(text string) string { return text }))
	}
	if far != nil {
		f.Warnings.Add("extrapolation", "the future takes %s well past anything in the data; the model has not seen what that does", table.List(far))
	}
	return nil
}

// after puts the last lag cells of a series, or zeros for those that it lacks, in front of what follows.
func after(past []float64, lags int, following []float64) []float64 {
	if past == nil {
		return nil
	}
	return slices.Concat(make([]float64, max(lags-len(past), 0)), past[max(len(past)-lags, 0):], following)
}

// recentMean repeats each geo's mean over the last window.
func recentMean(values []float64, m *mmm.Model, periods int) []float64 {
	if values == nil {
		return nil
	}
	mean := make([]float64, m.G)
	for period := range slices.Chunk(values[len(values)-m.Window*m.G:], m.G) {
		floats.AddScaled(mean, 1/float64(m.Window), period)
	}
	return slices.Repeat(mean, periods)
}

// lastValues is the last period of a series. A flag that is mostly off marks events, which do not go on for ever.
func lastValues(values []float64, geos int) (last []float64, how string) {
	const rare = 0.25
	if !slices.ContainsFunc(values, func(value float64) bool { return value != 0 && value != 1 }) && stat.Mean(values, nil) < rare {
		return make([]float64, geos), "at 0"
	}
	return values[len(values)-geos:], "at its last value"
}
