package dataset

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/num"
)

// checkGeos finds national figures among the regional ones.
func (s *screen) checkGeos() {
	if s.National() {
		return
	}
	if kpi := s.column(s.roles.Columns.KPI); s.repeatsAcrossGeos(s.KPI) {
		s.refuse(fault.ModelNotApplicable, "kpi_repeated_across_geos", kpi.pointer(), "column %.60q is the same in every geo, so it is the national figure, "+
			"and would count %d times; give each geo its own, or sum the media for a national model", kpi.header(), len(s.Geos))
		return
	}
	const unequal = 1.1
	for _, c := range s.paid() {
		if s.repeatsAcrossGeos(c.Spend) && (floats.Max(s.Population) > unequal*floats.Min(s.Population) || !s.repeatsAcrossGeos(c.Exposure)) {
			s.add(Serious, "spend_repeated_across_geos", s.spendOf(c).pointer(), "column %.60q is the same in every geo; if it is the national spend, "+
				"it counts %d times and the ROI of %.60q is that much too low, so share it out among the geos", s.spendOf(c).header(), len(s.Geos), c.Name)
		}
	}
	for _, c := range s.Channels {
		if s.SharedByPopulation(c) {
			s.tell("national_media", s.exposureOf(c).pointer(), "%.60q is the same per head in every geo, as national media are when they are shared out by "+
				"population, so the geos add nothing to what its changes over time show, and anything national that moves with it can pass for its effect; "+
				"give it the exposure that each geo really had, or test it in some geos", c.Name)
		}
	}
	s.checkTotalGeo()
}

// SharedByPopulation reports whether a channel's exposure per head differs between geos by no more than rounding.
func (d *Data) SharedByPopulation(c Channel) bool {
	const rounding = 0.01
	perHead := make([]float64, len(d.Geos))
	alike := func(values, divisors []float64) bool {
		var spread, level float64
		for period := range slices.Chunk(values, len(d.Geos)) {
			mean, sd := stat.PopMeanStdDev(floats.DivTo(perHead, period, divisors), nil)
			spread, level = spread+sd, level+mean
		}
		return spread < rounding*level
	}
	return !d.National() && alike(c.Exposure, d.Population) && (c.Frequency == nil || alike(c.Frequency, slices.Repeat([]float64{1}, len(d.Geos))))
}

// repeatsAcrossGeos reports whether all geos have the same value in nearly all periods that have any.
func (s *screen) repeatsAcrossGeos(values []float64) bool {
	const nearlyAll, fewest = 0.9, 3
	active, same := 0, 0
	for period := range slices.Chunk(values, len(s.Geos)) {
		if !allZero(period) {
			if active++; floats.Min(period) == floats.Max(period) {
				same++
			}
		}
	}
	return active >= fewest && float64(same) >= nearlyAll*float64(active)
}

// checkTotalGeo compares the largest geo with the sum of the others. A total may also hold sales of no region, so it need
// not match exactly.
func (s *screen) checkTotalGeo() {
	const exact, closeInKPI, near, nearInSpend = 1e-3, 0.02, 0.1, 0.1
	geos, largest := len(s.Geos), floats.MaxIdx(s.size)
	mismatch := func(values []float64) float64 {
		off, all := 0.0, 0.0
		for period := range slices.Chunk(values, geos) {
			off, all = off+math.Abs(2*period[largest]-floats.Sum(period)), all+math.Abs(period[largest])
		}
		return off / all
	}
	spend := make([]float64, len(s.KPI))
	for _, c := range s.paid() {
		floats.Add(spend, c.Spend)
	}
	const advice = "or spend and outcome count twice"
	switch kpi, name := mismatch(s.KPI), s.Geos[largest]; {
	case geos > 2 && kpi < exact && !(mismatch(spend) > exact && mismatch(s.Population) > exact):
		s.refuse(fault.ModelNotApplicable, "total_geo", "/data", "the geo %.60q is the sum of the others; delete its rows, %s", name, advice)
	case geos > 2 && kpi < near && mismatch(spend) < nearInSpend && (kpi < closeInKPI || s.sharesNoise(largest)):
		s.add(Serious, "total_geo", "/data", "the geo %.60q is within %.1f%% of the sum of the others; if it is their total, delete its rows, %s", name, 100*kpi, advice)
	default:
		if g := slices.IndexFunc(s.Geos, table.IsTotalLabel); g >= 0 {
			s.add(Serious, "suspect_data", "/data", "%.60q is modelled as a geo of its own; if it sums the others, delete its rows, %s", s.Geos[g], advice)
		}
	}
}

// sharesNoise tells a total from a geo that happens to be half of the market. A total has the others' own ups and downs, so
// it keeps far closer step with their sum than the next largest does with the rest.
func (s *screen) sharesNoise(largest int) bool {
	const closer = 0.5
	sizes := slices.Clone(s.size)
	sizes[largest] = 0
	next := floats.MaxIdx(sizes)
	var ofLargest, ofNext []float64
	for period := range slices.Chunk(s.KPI, len(s.Geos)) {
		others := floats.Sum(period) - period[largest]
		if first, second := math.Log(period[largest]/others), math.Log(period[next]/(others-period[next])); num.Finite(first + second) {
			ofLargest, ofNext = append(ofLargest, first), append(ofNext, second)
		}
	}
	return !(stat.StdDev(ofLargest, nil) > closer*stat.StdDev(ofNext, nil))
}
