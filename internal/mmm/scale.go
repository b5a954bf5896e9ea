package mmm

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
	"reachmix/internal/mmm/media"
	"reachmix/internal/num"
)

const (
	// roundingNoise is the relative difference that dividing and summing can leave between equal values.
	roundingNoise = 1e-13
	// largestScale keeps squares, and sums of squares, of what the model works with finite.
	largestScale = 1e140
)

// scale standardises the KPI, controls and treatments, and puts media in units of its median per head.
func (m *Model) scale() (err error) {
	data := m.Data
	m.Grid = media.NewGrid(m.G, m.T)
	m.Size = m.geoSizes()
	m.Y = m.Grid.CellsOf(divided(data.KPI, m.Size))
	if m.KPIMean, m.KPISD, err = standardise(m.Y, m.informing(m.Y), "/data/columns/kpi", "the KPI per head"); err != nil {
		return err
	}
	m.Weight = m.Grid.NewCells()
	for cell, revenue := range data.RevenuePerKPI {
		m.Weight[cell] = m.KPISD * m.Size[cell%m.G] * revenue
	}
	m.TotalOutcome = data.TotalOutcome()
	if m.UsualOutcome = m.TotalOutcome; m.HeldOut != nil && (m.standard() || data.Excluded != nil) {
		outcomes := m.informing(floats.MulTo(make([]float64, m.Cells()), data.KPI, data.RevenuePerKPI))
		if usual := stat.Mean(outcomes, nil) * float64(m.Cells()); usual > 0 {
			m.UsualOutcome = usual
		}
	}
	if err := checkSize("/data/columns", "the KPI times its revenue", max(floats.Sum(m.Weight), math.Abs(m.TotalOutcome))); err != nil {
		return err
	}
	if m.HeldOut != nil {
		m.Training = m.Grid.NewCells()
		for cell := range m.Training {
			if m.Trains(cell) {
				m.Training[cell] = 1
			}
		}
	}
	for i := range data.Channels {
		if err := m.scaleChannel(i); err != nil {
			return err
		}
	}
	for i, series := range slices.Concat(data.Treatments, data.Controls) {
		if err := m.scaleRegressor(m.Channels+i, series.Values); err != nil {
			return err
		}
	}
	return nil
}

// informs reports whether a cell may inform the scaling. Meridian lets a holdout do so.
func (m *Model) informs(cell int) bool { return m.Trains(cell) || !m.standard() && !m.Excluded(cell) }

// informing returns the values of those cells, and of any lag periods before them.
func (m *Model) informing(values []float64) []float64 {
	if m.HeldOut == nil {
		return values
	}
	lagCells := len(values) - m.Cells()
	kept := slices.Clone(values[:lagCells])
	for cell, value := range values[lagCells:] {
		if m.informs(cell) {
			kept = append(kept, value)
		}
	}
	return kept
}

// geoSizes are the populations under Meridian. Otherwise they are the geos' mean KPIs, so that a season or a channel
// moves each by the same share; a geo without a positive mean gets the usual KPI per head.
func (m *Model) geoSizes() []float64 {
	population := m.Data.Population
	if !m.standard() || m.National() {
		return population
	}
	sums, cells := make([]float64, m.G), make([]float64, m.G)
	for cell, kpi := range m.Data.KPI {
		if m.informs(cell) {
			sums[cell%m.G] += kpi
			cells[cell%m.G]++
		}
	}
	perHead := floats.Sum(sums) / floats.Dot(cells, population)
	if !(perHead > 0) {
		return population
	}
	const least = 0.01 // of the usual
	for g := range sums {
		if sums[g] /= cells[g]; !(sums[g] > least*perHead*population[g]) {
			sums[g] = perHead * population[g]
		}
	}
	return sums
}

func divided(values, byGeo []float64) []float64 {
	quotients := make([]float64, len(values))
	for cell, value := range values {
		quotients[cell] = value / byGeo[cell%len(byGeo)]
	}
	return quotients
}

func isFlat(values []float64) bool {
	least, most := floats.Min(values), floats.Max(values)
	return num.Finite(most) && most-least <= roundingNoise*math.Abs(most)
}

func checkSize(pointer, what string, size float64) error {
	if size < largestScale && size > 1/largestScale {
		return nil
	}
	return fault.NotApplicable(pointer, "%s comes to %g, outside the range %g to %g that the model computes in; check for a stray value, or change the unit",
		what, size, 1/largestScale, largestScale)
}

// standardise scales values in place, so that a sample of them has mean 0 and standard deviation 1. If the sample is
// flat, all of them are taken.
func standardise(values, sample []float64, pointer, what string) (mean, sd float64, err error) {
	if isFlat(values) {
		return 0, 0, fault.NotApplicable(pointer, "%s is %g in every cell, so it tells the model nothing; correct it or leave it out", what, floats.Max(values))
	}
	if isFlat(sample) {
		sample = values
	}
	for _, each := range [][]float64{values, sample} {
		if err := checkSize(pointer, "the range of "+what, floats.Max(each)-floats.Min(each)); err != nil {
			return 0, 0, err
		}
	}
	mean, sd = stat.PopMeanStdDev(sample, nil)
	for i, value := range values {
		values[i] = (value - mean) / sd
	}
	return mean, sd, nil
}

func (m *Model) scaleChannel(i int) error {
	term, channel := &m.Terms[i], &m.Data.Channels[i]
	perHead := divided(channel.Exposure, m.Data.Population)
	idle := func(value float64) bool { return value == 0 }
	active := slices.DeleteFunc(slices.Clone(m.informing(perHead)), idle)
	if len(active) == 0 {
		active = slices.DeleteFunc(slices.Clone(perHead), idle)
	}
	term.Scaled, term.Frequency = m.withAssumedPast(perHead, channel.Frequency)
	if len(active) > 0 {
		slices.Sort(active)
		term.Median = num.SortedQuantile(active, 0.5)
	}
	for cell := range term.Scaled {
		term.Scaled[cell] /= term.Median
	}
	sizes := []float64{term.Median, floats.Max(term.Scaled)}
	if term.Frequency != nil {
		sizes = append(sizes, max(floats.Max(term.Frequency), 1))
	}
	if term.Group.Paid() {
		sizes = append(sizes, term.TotalSpend)
	}
	for _, size := range sizes {
		if err := checkSize(m.pointerTo(i), "the media or spend of "+term.Name, size); err != nil {
			return err
		}
	}
	m.layOutMedia(term)
	return nil
}

// layOutMedia sets a channel's series from its scaled media and its priors.
func (m *Model) layOutMedia(term *Term) {
	term.Media = media.NewSeries(m.Grid, media.Spec{
		Decay: m.Spec.Decay.Or(term.Name, dataset.Geometric), MaxLag: m.Window - 1,
		Linear: !term.Saturates, HillFirst: m.Spec.HillBeforeAdstock, FixedSlope: term.Priors[Slope].Fixed(), Delays: term.Free(Delay),
	}, term.Scaled, term.Frequency)
}

func (m *Model) scaleRegressor(i int, values []float64) (err error) {
	term := &m.Terms[i]
	if term.PerHead {
		values = divided(values, m.Data.Population)
	}
	term.Cells = m.Grid.CellsOf(values)
	term.Scaled = term.Cells
	if term.Mean, term.SD, err = standardise(term.Cells, m.informing(values), m.pointerTo(i), term.Name); err != nil || term.Group == Control {
		return err
	}
	given := m.Spec.BaselineValues.ByName.Or(term.Name, BaselineValue{Extreme: "min"})
	if inOrder := m.Spec.BaselineValues.InOrder; inOrder != nil {
		given = inOrder[i-m.Channels]
	}
	switch given.Extreme {
	case "min":
		term.BaselineValue = floats.Min(values)
	case "max":
		term.BaselineValue = floats.Max(values)
	default:
		term.BaselineValue = given.Number
	}
	term.ScaledBaseline = (term.BaselineValue - term.Mean) / term.SD
	return checkSize("/spec/non_media_baseline_values", "the scaled baseline value of "+term.Name, max(math.Abs(term.ScaledBaseline), 1))
}

// ScaleMedia puts other impressions or reach of a channel, over all geos, in the model's units.
func (m *Model) ScaleMedia(channel int, values []float64) []float64 {
	scaled := divided(values, m.Data.Population)
	floats.Scale(1/m.Terms[channel].Median, scaled)
	return scaled
}

// ScaleRegressor does the same for a control or treatment.
func (m *Model) ScaleRegressor(term int, values []float64) []float64 {
	t, scaled := &m.Terms[term], slices.Clone(values)
	if t.PerHead {
		scaled = divided(values, m.Data.Population)
	}
	floats.AddConst(-t.Mean, scaled)
	floats.Scale(1/t.SD, scaled)
	return scaled
}

// pointerTo is where the request names a term.
func (m *Model) pointerTo(term int) string {
	switch {
	case term < m.Channels:
		return fault.Pointer("data", "channels", m.Data.Channels[term].Position)
	case term < m.Treated:
		return fault.Pointer("data", "columns", "non_media_treatments", term-m.Channels)
	default:
		return fault.Pointer("data", "columns", "controls", term-m.Treated)
	}
}
