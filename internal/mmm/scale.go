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
	// minVariation is the standard deviation under which a scaled column counts as flat.
	minVariation = 1e-4
	// roundingNoise is the relative difference that dividing and summing can leave between equal values.
	roundingNoise = 1e-13
	// largestScale keeps squares, and sums of squares, of what the model works with finite.
	largestScale = 1e140
)

// scale standardises the KPI, controls and treatments, and puts media in units of its median per head.
func (m *Model) scale() (err error) {
	data := m.Data
	m.Grid = media.NewGrid(m.G, m.T)
	m.Size = data.Population
	m.Y = m.Grid.CellsOf(m.perHead(data.KPI))
	if m.KPIMean, m.KPISD, err = standardise(m.Y, "/data/columns/kpi", "the KPI per head"); err != nil {
		return err
	}
	m.Weight = m.Grid.NewCells()
	for cell, revenue := range data.RevenuePerKPI {
		m.Weight[cell] = m.KPISD * m.Size[cell%m.G] * revenue
	}
	m.TotalOutcome = data.TotalOutcome()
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

func (m *Model) perHead(values []float64) []float64 {
	divided := make([]float64, len(values))
	for cell, value := range values {
		divided[cell] = value / m.Data.Population[cell%m.G]
	}
	return divided
}

func checkSize(pointer, what string, size float64) error {
	if size < largestScale && size > 1/largestScale {
		return nil
	}
	return fault.NotApplicable(pointer, "%s comes to %g, outside the range %g to %g that the model computes in; check for a stray value, or change the unit",
		what, size, 1/largestScale, largestScale)
}

// standardise gives values mean 0 and standard deviation 1, in place.
func standardise(values []float64, pointer, what string) (mean, sd float64, err error) {
	least, most := floats.Min(values), floats.Max(values)
	if num.Finite(most) && most-least <= roundingNoise*math.Abs(most) {
		return 0, 0, fault.NotApplicable(pointer, "%s is %g in every cell, so it tells the model nothing; correct it or leave it out", what, most)
	}
	if err := checkSize(pointer, "the range of "+what, most-least); err != nil {
		return 0, 0, err
	}
	mean, sd = stat.PopMeanStdDev(values, nil)
	for i, value := range values {
		values[i] = (value - mean) / sd
	}
	return mean, sd, nil
}

func (m *Model) scaleChannel(i int) error {
	term, channel := &m.Terms[i], &m.Data.Channels[i]
	term.Scaled, term.Frequency = m.perHead(channel.Exposure), channel.Frequency
	active := slices.DeleteFunc(slices.Clone(term.Scaled), func(value float64) bool { return value == 0 })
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
	term.Media = media.NewSeries(m.Grid, media.Spec{
		Decay: m.Spec.Decay.Or(term.Name, dataset.Geometric), MaxLag: m.Window - 1,
		Linear: !term.Saturates, HillFirst: m.Spec.HillBeforeAdstock, FixedSlope: term.Priors[Slope].Fixed(),
	}, term.Scaled, term.Frequency)
	return nil
}

func (m *Model) scaleRegressor(i int, values []float64) (err error) {
	term := &m.Terms[i]
	if term.PerHead {
		values = m.perHead(values)
	}
	term.Cells = m.Grid.CellsOf(values)
	term.Scaled = term.Cells
	if term.Mean, term.SD, err = standardise(term.Cells, m.pointerTo(i), term.Name); err != nil || term.Group == Control {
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

// checkVariation refuses a column that the geo effects could stand in for exactly.
func (m *Model) checkVariation() error {
	for i, term := range m.Terms {
		if !varies(term.Scaled, m.G, 1, len(term.Scaled)/m.G, m.G) {
			return fault.NotApplicable(m.pointerTo(i),
				"%s does not vary over time in any geo, so its effect cannot be told from the baseline; leave it out", term.Name)
		}
	}
	return nil
}

// checkApartFromTime refuses a column that a knot in every period could stand in for exactly.
func (m *Model) checkApartFromTime() error {
	if m.National() || len(m.Time.Knots()) < m.T {
		return nil
	}
	for i, term := range m.Terms {
		if !varies(term.Scaled, len(term.Scaled)/m.G, m.G, m.G, 1) {
			return fault.NotApplicable(m.pointerTo(i),
				"%s does not vary across geos in any period, so with a knot in each of the %d periods its effect cannot be told from time; set spec.knots to fewer knots",
				term.Name, m.T)
		}
	}
	return nil
}

// varies reports whether any of a number of lines is not flat. Lines start lineStep apart, and their values step apart.
func varies(values []float64, lines, lineStep, length, step int) bool {
	line := make([]float64, length)
	for i := range lines {
		for j := range line {
			line[j] = values[i*lineStep+j*step]
		}
		if length > 1 && stat.PopStdDev(line, nil) >= minVariation {
			return true
		}
	}
	return false
}
