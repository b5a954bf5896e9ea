package validate

import (
	"maps"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/baseline"
	"reachmix/internal/data/calendar"
	"reachmix/internal/data/dataset"
	"reachmix/internal/mmm"
)

// cutAt states the model as it could have been stated after its first periods.
func cutAt(m *mmm.Model, periods int, spec *mmm.Spec) (*dataset.Data, error) {
	head, err := m.Data.Head(periods)
	if err != nil {
		return nil, err
	}
	last := head.Times[periods-1]
	spec.Holdout = mmm.Holdout{
		Times: slices.DeleteFunc(slices.Clone(spec.Holdout.Times), func(date calendar.Date) bool { return date > last }),
		Cells: slices.DeleteFunc(slices.Clone(spec.Holdout.Cells), func(cell mmm.Cell) bool { return cell.Time > last }),
	}
	spec.Experiments = slices.DeleteFunc(slices.Clone(spec.Experiments), func(e mmm.Experiment) bool { return e.End > m.Data.Times[periods] })
	if knots := spec.Knots.Periods; len(knots) > 0 {
		spec.Knots = cutKnots(knots, periods)
	}
	for _, byChannel := range []*map[string][]mmm.DateRange{&spec.ROICalibrationPeriod, &spec.RFROICalibrationPeriod} {
		*byChannel = maps.Clone(*byChannel)
		maps.DeleteFunc(*byChannel, func(_ string, ranges []mmm.DateRange) bool {
			return !slices.ContainsFunc(ranges, func(dates mmm.DateRange) bool { return dates.Start <= last })
		})
	}
	return withoutIdle(head, spec)
}

// cutKnots ends on the last period if the knots went on past it.
func cutKnots(knots []int, periods int) baseline.KnotSpec {
	kept, _ := slices.BinarySearch(knots, periods-1)
	if kept == len(knots) {
		return baseline.KnotSpec{Periods: knots}
	}
	return baseline.KnotSpec{Periods: append(slices.Clone(knots[:kept]), periods-1)}
}

// withoutIdle leaves out the channels that have not yet run and the columns that have not yet changed.
func withoutIdle(data *dataset.Data, spec *mmm.Spec) (*dataset.Data, error) {
	var idle []string
	for _, channel := range data.Channels {
		if floats.Max(channel.Exposure) == 0 || channel.Kind.Paid() && channel.TotalSpend() == 0 {
			idle = append(idle, channel.Name)
		}
	}
	geos := len(data.Geos)
	for _, series := range slices.Concat(data.Controls, data.Treatments) {
		if slices.Equal(series.Values[geos:], series.Values[:len(series.Values)-geos]) {
			idle = append(idle, series.Name)
		}
	}
	if idle == nil {
		return data, nil
	}
	active := func(names []string) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(idle, name) })
	}
	omitPriors(spec, idle, func(string) bool { return true })
	spec.Decay, spec.Saturation = omit(spec.Decay, idle), omit(spec.Saturation, idle)
	spec.ControlPopulationScaling, spec.TreatmentPopulationScaling = active(spec.ControlPopulationScaling), active(spec.TreatmentPopulationScaling)
	spec.Drifting = active(spec.Drifting)
	spec.Experiments = slices.DeleteFunc(spec.Experiments, func(e mmm.Experiment) bool { return len(active(e.Channels)) < len(e.Channels) })
	for _, name := range idle {
		delete(spec.ROICalibrationPeriod, name)
		delete(spec.RFROICalibrationPeriod, name)
	}
	values := spec.BaselineValues.InOrder
	spec.BaselineValues.InOrder = nil
	for i, treatment := range data.Treatments {
		if !slices.Contains(idle, treatment.Name) {
			spec.BaselineValues.InOrder = append(spec.BaselineValues.InOrder, values[i])
		}
	}
	columns, roles := data.Columns()
	roles.Columns.Controls, roles.Columns.Treatments = active(roles.Columns.Controls), active(roles.Columns.Treatments)
	roles.Channels = slices.DeleteFunc(slices.Clone(roles.Channels), func(c dataset.ChannelColumns) bool { return slices.Contains(idle, c.Name) })
	return dataset.FromColumns(columns, roles)
}

// following is what the head's columns hold in the next periods of the whole data.
func following(whole, head *dataset.Data, periods int) *dataset.Future {
	geos, seen := len(whole.Geos), len(head.Times)
	// Every series ends with the last period, wherever it starts.
	next := func(series []float64) []float64 {
		if series == nil {
			return nil
		}
		return series[len(series)-(len(whole.Times)-seen)*geos:][:periods*geos]
	}
	future := &dataset.Future{Times: whole.Times[seen:][:periods], RevenuePerKPI: next(whole.RevenuePerKPI)}
	for _, c := range whole.Channels {
		if slices.ContainsFunc(head.Channels, func(kept dataset.Channel) bool { return kept.Name == c.Name }) {
			c.Exposure, c.Frequency, c.Spend = next(c.Exposure), next(c.Frequency), next(c.Spend)
			future.Channels = append(future.Channels, c)
		}
	}
	nextOf := func(all, kept []dataset.Series) (coming []dataset.Series) {
		for _, series := range all {
			if slices.ContainsFunc(kept, func(k dataset.Series) bool { return k.Name == series.Name }) {
				series.Values = next(series.Values)
				coming = append(coming, series)
			}
		}
		return coming
	}
	future.Controls, future.Treatments = nextOf(whole.Controls, head.Controls), nextOf(whole.Treatments, head.Treatments)
	return future
}
