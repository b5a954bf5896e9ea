package mmm

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/fault"
)

// setTargets works out, for each term with a solved level, what its target is a multiple of and what it is about.
func (m *Model) setTargets() error {
	for i := range m.Terms[:m.Treated] {
		term := &m.Terms[i]
		switch term.PriorType {
		case Contribution:
			term.TargetScale = m.UsualOutcome
		case MarginalROI:
			term.TargetScale = term.TotalSpend
			// An outcome in proportion to the media has a marginal ROI equal to its ROI.
			if !term.Media.Proportional() {
				term.TargetScale *= MarginalStep
				term.Contrast, term.ContrastSign = term.Media.Scaled(1+MarginalStep), -1
			}
		case ROI:
			term.TargetScale = term.TotalSpend
			if err := m.narrowToCalibrationPeriod(term); err != nil {
				return err
			}
		}
	}
	return m.checkTargets()
}

func (m *Model) narrowToCalibrationPeriod(term *Term) error {
	pointer, byChannel := m.Spec.calibrationPeriods(term.Group)
	ranges, given := byChannel[term.Name]
	if !given {
		return nil
	}
	// Counting the ranges that open and close keeps many long ones cheap.
	assumed, opened := m.Lag-m.Data.Lag, make([]int, m.Lag+m.T+1)
	for _, dates := range ranges {
		first, _ := slices.BinarySearch(m.Data.MediaTimes, dates.Start)
		after, _ := slices.BinarySearch(m.Data.MediaTimes, dates.End+1)
		opened[assumed+first]++
		opened[assumed+after]--
	}
	term.CalibrationPeriod, term.TargetScale = make([]bool, m.Lag+m.T), 0
	open := 0
	for t := range term.CalibrationPeriod {
		open += opened[t]
		if term.CalibrationPeriod[t] = open > 0; open > 0 && t >= m.Lag {
			term.TargetScale += floats.Sum(term.Spend[(t-m.Lag)*m.G:][:m.G])
		}
	}
	if term.TargetScale == 0 {
		return fault.NotApplicable(pointer+fault.Pointer(term.Name),
			"%s has no spend in its calibration period, so it has no ROI there; choose dates between %v and %v when it ran, or mark the channel organic",
			term.Name, m.Data.Times[0], m.Data.Times[m.T-1])
	}
	term.Contrast, term.ContrastSign = term.Media.Without(term.CalibrationPeriod), 1
	return nil
}

// checkTargets refuses a target that no coefficient could meet.
func (m *Model) checkTargets() error {
	for i := range m.Terms[:m.Treated] {
		term := &m.Terms[i]
		switch {
		case !term.Solved():
		case term.TargetScale <= 0:
			return fault.NotApplicable(m.pointerTo(i),
				"%s has a contribution prior, but the outcome totals %g; use the prior type coefficient", term.Name, m.TotalOutcome)
		case term.Group == Treatment && math.Abs(floats.Sum(term.lift(term.Cells, m.Weight, m.G))) <= roundingNoise*floats.Sum(m.Weight):
			return fault.NotApplicable("/spec/non_media_baseline_values",
				"the baseline value %g of %s equals its mean, so it can contribute nothing in total; choose another value, or the prior type coefficient",
				term.BaselineValue, term.Name)
		case term.Group.Channel() && !m.reachesOutcome(term):
			return fault.NotApplicable(m.pointerTo(i),
				"none of the media that the prior of %s is about reaches a period with an outcome; check its columns, spec.max_lag and any calibration period",
				term.Name)
		}
	}
	return nil
}

// reachesOutcome reports whether any media that the target is about fall within an adstock window of a cell with weight.
func (m *Model) reachesOutcome(term *Term) bool {
	lastActive := slices.Repeat([]int{-m.Window}, m.G)
	for cell, x := range term.Scaled {
		t, g := cell/m.G, cell%m.G
		if x > 0 && (term.Frequency == nil || term.Frequency[cell] > 0) && (term.CalibrationPeriod == nil || term.CalibrationPeriod[t]) {
			lastActive[g] = t
		}
		if t >= m.Lag && t-lastActive[g] < m.Window && m.Weight[cell-m.Lag*m.G] > 0 {
			return true
		}
	}
	return false
}
