package mmm

import (
	"slices"

	"gonum.org/v1/gonum/stat"

	"reachmix/internal/fault"
)

// minVariation is the standard deviation under which a scaled column counts as flat.
const minVariation = 1e-4

// checkVariation refuses a column that the geo effects could stand in for exactly. The standard preset lets
// steady media pass, whose effect then rests on its prior.
func (m *Model) checkVariation() error {
	for i, term := range m.Terms {
		if m.standard() && i < m.Channels {
			continue
		}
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

// CheckKnotsAreInformed refuses knots that only periods outside the likelihood bear on. Their values would be drawn from
// the prior, and with them every figure of those periods. Meridian allows them, and a stored model is not held to this.
func (m *Model) CheckKnotsAreInformed() error {
	knots := m.Time.Knots()
	if !m.standard() || m.HeldOut == nil || knots == nil {
		return nil
	}
	cells, informed := make([]float64, m.T), make([]float64, len(knots))
	for cell, trains := range m.Training {
		cells[cell/m.G] += trains
	}
	m.Time.Collect(informed, cells)
	if k := slices.Index(informed, 0); k >= 0 {
		return fault.NotApplicable("/spec/knots",
			"spec.knots has a knot at period %d (%v) that only held-out or excluded periods inform, so the baseline there would be a guess; "+
				"leave spec.knots out, or keep the knots among the periods that train", knots[k], m.Data.Times[knots[k]])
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
