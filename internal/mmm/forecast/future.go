package forecast

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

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
	untested := m.UntestedChannels()
	var far []string
	var carried carriedNames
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
				past := untested[i]
				usual, frequency := m.UsualMedia(past.Exposure, past.Frequency, len(m.Data.MediaTimes)-m.Window)
				channel.Exposure, channel.Frequency = slices.Repeat(usual, grid.T), slices.Repeat(frequency, grid.T)
				carried.add(term.Name, fmt.Sprintf("at the mean of the last %d periods", m.Window))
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
				var how string
				values, how = carryForward(known[i-m.Channels].Values, m.Data.Times[0], m.G, m.Data.IntervalDays(), grid.T)
				carried.add(term.Name, how)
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
		f.Warnings.Add("carried_forward", "the forecast has no figures for some columns, and its intervals leave out their changes: it takes %v; "+
			"add the columns to a future table if you know better", carried)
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
