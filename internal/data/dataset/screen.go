package dataset

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// screen is the data while they are judged. Each threshold is set so that real sales, and the series of five simulators
// that are not ours, raise nothing Serious by chance.
type screen struct {
	*Data
	Findings
	// cells are those of the periods that are not excluded.
	cells []int
	// size is each geo's usual KPI against the mean geo's. It is what populations stand for, and is right when they are not.
	size []float64
}

// Screen judges data that are about to be fitted, and returns them without any unfinished periods. A stored model is never
// held to it.
func (d *Data) Screen() (*Data, Findings) {
	if found := d.unusable(); len(found) > 0 {
		return d, found
	}
	s := new(screen)
	s.Data, s.Findings = d.withoutUnfinished()
	for cell := range s.KPI {
		if s.Excluded == nil || !s.Excluded[cell/len(s.Geos)] {
			s.cells = append(s.cells, cell)
		}
	}
	s.measureGeos()
	for _, check := range []func(){
		s.checkSharedSpend, s.checkRestatedKPI, s.checkGeos, s.checkScale, s.checkCosts, s.checkFrequencies, s.checkUnits,
		s.checkOutliers, s.checkGaps, s.checkFirstPeriod, s.checkLastPeriod, s.checkCollinearity, s.checkVariation, s.checkLength,
	} {
		check()
	}
	return s.Data, s.worstFirst()
}

// Findings are those of Screen.
func (d *Data) Findings() Findings {
	_, found := d.Screen()
	return found
}

func (s *screen) measureGeos() {
	geos := len(s.Geos)
	s.size = make([]float64, geos)
	own := make([]float64, len(s.cells)/geos)
	for g := range geos {
		for t := range own {
			own[t] = s.KPI[s.cells[t*geos+g]]
		}
		s.size[g] = ranked(own).quantile(0.5)
	}
	if !(floats.Min(s.size) > 1/maxMagnitude) {
		copy(s.size, s.Population)
	}
	floats.Scale(float64(geos)/floats.Sum(s.size), s.size)
}

// kept is a series in the cells that count. It may be over Times or MediaTimes.
func (s *screen) kept(values []float64) []float64 {
	values = values[len(values)-len(s.KPI):]
	kept := make([]float64, len(s.cells))
	for i, cell := range s.cells {
		kept[i] = values[cell]
	}
	return kept
}

// bySize puts the geos of a series on one scale, in place.
func (s *screen) bySize(values []float64) []float64 {
	if !s.National() {
		for i := range values {
			values[i] /= s.size[i%len(s.size)]
		}
	}
	return values
}

// spendOf and exposureOf are a channel's columns.
func (d *Data) spendOf(c Channel) *Column { return d.column(d.roles.Channels[c.Position].Spend) }

func (d *Data) exposureOf(c Channel) *Column {
	return d.column(d.roles.Channels[c.Position].exposure())
}

func (d *Data) covariates() []Series { return slices.Concat(d.Treatments, d.Controls) }

// byPeriod sums a series over the geos.
func (d *Data) byPeriod(values []float64) []float64 {
	sums := make([]float64, len(values)/len(d.Geos))
	for cell, value := range values {
		sums[cell/len(d.Geos)] += value
	}
	return sums
}

// ranking is sorted values.
type ranking []float64

// ranked takes at most a few thousand, evenly, which is enough for any quantile that is asked for.
func ranked(values []float64) ranking {
	const most = 4096
	taken := make(ranking, min(len(values), most))
	for i := range taken {
		taken[i] = values[i*len(values)/len(taken)]
	}
	slices.Sort(taken)
	return taken
}

// quantile rounds down to a value, so a high one is never the largest. It is NaN for no values.
func (s ranking) quantile(p float64) float64 {
	if len(s) == 0 {
		return math.NaN()
	}
	return s[int(p*float64(len(s)-1))]
}

func positive(values []float64) []float64 {
	return slices.DeleteFunc(slices.Clone(values), func(value float64) bool { return !(value > 0) })
}
