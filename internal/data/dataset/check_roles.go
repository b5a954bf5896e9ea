package dataset

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/data/table"
	"reachmix/internal/fault"
)

// This file finds columns that say the same as others.

func (s *screen) checkSharedSpend() {
	users := map[string]string{}
	for _, c := range s.paid() {
		spend := s.spendOf(c)
		if other, taken := users[spend.pointer()+spend.header()]; taken {
			s.refuse(fault.InvalidRequest, "shared_spend", fault.Pointer("data", "channels", c.Position, "spend"),
				"the channels %.60q and %.60q both have their spend in column %.60q, so that money would count twice; split the column, or keep one channel",
				other, c.Name, spend.header())
		}
		users[spend.pointer()+spend.header()] = c.Name
	}
}

// checkRestatedKPI finds a result that is entered as a cause: orders beside revenue, or the cost of goods as a channel. It
// looks at the changes from period to period, as a trend or a season that two series share proves nothing.
func (s *screen) checkRestatedKPI() {
	const near, inStep, tooClose, fewestChanges = 0.8, 0.95, 0.99, 12
	kpi, header := s.changes(s.KPI), s.column(s.roles.Columns.KPI).header()
	check := func(code string, column *Column, control bool, advice string) {
		values := column.Values[len(column.Values)-len(s.KPI):]
		if slices.Equal(values, s.KPI) {
			s.refuse(fault.ModelNotApplicable, code, column.pointer(), "column %.60q is the KPI itself, so it would explain all of it; %s", column.header(), advice)
			return
		}
		changes := s.changes(values)
		r := stat.Correlation(changes, kpi, nil)
		if len(kpi) < fewestChanges || 2*len(positive(values)) <= len(values) || !(r > near) {
			return
		}
		// A good measure of demand is a proper control, and can come as close as 0.98.
		var answers, leavesMedia bool
		if control {
			answers, leavesMedia = s.tryAgainstMedia(changes, kpi, r)
		}
		const detail = "column %.60q rises and falls with the KPI in column %.60q (correlation %.3f), so it may be a result of the sales and not a cause; if so, %s"
		if r > tooClose || answers || r > inStep && !leavesMedia {
			s.add(Serious, code, column.pointer(), detail, column.header(), header, r, advice)
		} else if r > inStep {
			s.tell(code, column.pointer(), detail, column.header(), header, r, advice)
		}
	}
	for _, series := range s.covariates() {
		check("control_restates_kpi", s.column(series.Name), true, "leave it out, as it takes the media's effect away")
	}
	for _, c := range s.Channels {
		check("channel_restates_kpi", cmp.Or(s.spendOf(c), s.exposureOf(c)), false, "leave the channel out, as it is credited with sales that it did not cause")
	}
}

// changes are those of a series from each period that counts to the next, with the geos on one scale.
func (s *screen) changes(values []float64) []float64 {
	values = s.bySize(s.kept(values))
	return floats.SubTo(make([]float64, len(values)-len(s.Geos)), values[len(s.Geos):], values[:len(values)-len(s.Geos)])
}

// tryAgainstMedia holds the changes of a control and of the KPI against each channel's. A result of the sales answers to a
// channel's starts and stops as the KPI does, which demand does not. And a proper control leaves some channel to show in the rest.
func (s *screen) tryAgainstMedia(control, kpi []float64, together float64) (answers, leavesMedia bool) {
	const mostAnswer, standardErrors = 0.5, 3.5
	chance := standardErrors / math.Sqrt(float64(len(kpi)))
	correlations := func(series []float64) (withKPI, withControl float64) {
		changes := s.changes(series)
		return stat.Correlation(changes, kpi, nil), stat.Correlation(changes, control, nil)
	}
	for _, c := range s.Channels {
		running := make([]float64, len(c.Exposure))
		for cell, exposure := range c.Exposure {
			if exposure > 0 {
				running[cell] = s.size[cell%len(s.size)]
			}
		}
		withKPI, withControl := correlations(running)
		answers = answers || withKPI > chance && withControl > mostAnswer*withKPI
		withKPI, withControl = correlations(c.Exposure)
		leavesMedia = leavesMedia || withKPI-together*withControl > chance*math.Sqrt((1-together*together)*(1-withControl*withControl))
	}
	return answers, leavesMedia
}

// regressor is a series within its geos, with a mean of 0 in each and a length of 1.
type regressor struct {
	name    string
	column  *Column
	channel bool
	values  []float64
}

// regressors leaves out constant series. The work of comparing them is bounded by taking fewer periods of many.
func (s *screen) regressors() (all []regressor) {
	const most, mostProducts = 200, 2e8
	geos, count := len(s.Geos), min(most, len(s.Channels)+len(s.Controls)+len(s.Treatments))
	periods := len(s.cells) / geos
	taken := min(periods, max(count, int(mostProducts/float64(count*count*geos)), 26))
	add := func(name string, column *Column, channel bool) {
		if len(all) == most {
			return
		}
		kept := s.kept(column.Values)
		if channel {
			s.bySize(kept)
		}
		size, values := floats.Norm(kept, 2), make([]float64, taken*geos)
		for g := range geos {
			own := values[g*taken:][:taken]
			for t := range own {
				own[t] = kept[t*periods/taken*geos+g]
			}
			floats.AddConst(-stat.Mean(own, nil), own)
		}
		if length := floats.Norm(values, 2); length > 1e-9*size {
			floats.Scale(1/length, values)
			all = append(all, regressor{name: name, column: column, channel: channel, values: values})
		}
	}
	for _, c := range s.Channels {
		add(c.Name, s.exposureOf(c), true)
	}
	for _, series := range s.covariates() {
		add(series.Name, s.column(series.Name), false)
	}
	return all
}

// checkCollinearity finds pairs that move together, and then channels that several others add up to.
func (s *screen) checkCollinearity() {
	const alike, inseparable, fewestCells = 0.9, 0.97, 12
	all := s.regressors()
	if len(all) < 2 || len(all[0].values) < fewestCells {
		return
	}
	correlations, paired := mat.NewSymDense(len(all), nil), make([]bool, len(all))
	for i, one := range all {
		for j := i; j < len(all); j++ {
			r := floats.Dot(one.values, all[j].values)
			if correlations.SetSym(i, j, r); i == j || math.Abs(r) < alike {
				continue
			}
			severity, code := Minor, "collinear_controls"
			if one.channel { // which come first
				if code = "collinear_channels"; math.Abs(r) >= inseparable {
					severity, paired[i], paired[j] = Serious, true, true
				}
			}
			s.add(severity, code, all[j].column.pointer(), "%.60q and %.60q move together (correlation %.3f), so the data can hardly tell their effects apart; "+
				"join them, leave one out, or vary them apart in future", one.name, all[j].name, r)
		}
	}
	if len(all[0].values) > 2*len(all)+fewestCells {
		s.checkInflation(all, correlations, paired)
	}
}

// checkInflation reads the variance inflation factors off the diagonal of the inverse of the correlations.
func (s *screen) checkInflation(all []regressor, correlations *mat.SymDense, skipped []bool) {
	const ridge, inseparable, leastWeight = 1e-8, 50, 0.15
	for i := range all {
		correlations.SetSym(i, i, 1+ridge)
	}
	var factor mat.Cholesky
	var inverse mat.SymDense
	if !factor.Factorize(correlations) || factor.InverseTo(&inverse) != nil {
		return
	}
	for {
		worst := -1
		for i, r := range all {
			if r.channel && !skipped[i] && inverse.At(i, i) > inseparable && (worst < 0 || inverse.At(i, i) > inverse.At(worst, worst)) {
				worst = i
			}
		}
		if worst < 0 {
			return
		}
		var others []string
		for j := range all {
			if weight := inverse.At(worst, j) / inverse.At(worst, worst); math.Abs(weight) > leastWeight {
				if skipped[j] = true; j != worst {
					others = append(others, all[j].name)
				}
			}
		}
		s.add(Serious, "collinear_channels", all[worst].column.pointer(), "%.60q is almost a weighted sum of %s (variance inflation %.3g), so the data cannot "+
			"tell their effects apart; if it is their total, leave it out", all[worst].name, cmp.Or(table.List(others), "many other columns"), inverse.At(worst, worst))
	}
}

// checkVariation tells of channels whose ROI the data can say little about.
func (s *screen) checkVariation() {
	const steady, fewestActive = 0.1, 4
	for _, c := range s.Channels {
		column := s.exposureOf(c)
		totals := s.byPeriod(s.kept(c.Exposure))
		mean, sd := stat.PopMeanStdDev(totals, nil)
		switch active := len(positive(totals)); {
		case active < fewestActive && active < len(totals):
			s.add(Minor, "little_variation", column.pointer(), "%.60q ran in only %d periods, so its effect rests on whatever else happened in them; "+
				"join it to a like channel, or give it a prior", c.Name, active)
		case sd < steady*mean && s.National():
			s.add(Minor, "little_variation", column.pointer(), "%.60q varies by only %.1f%% over time, so its ROI will be mostly its prior; "+
				"vary its spend, or run an experiment", c.Name, 100*sd/mean)
		}
	}
}

func (s *screen) checkLength() {
	const fewestPeriods, fewestPerEffect, ample = 13, 4, 10
	periods, effects := len(s.cells)/len(s.Geos), len(s.Channels)+len(s.Controls)+len(s.Treatments)+len(s.Geos)
	perEffect := float64(len(s.cells)) / float64(effects)
	if periods >= fewestPeriods && perEffect >= ample {
		return
	}
	severity, advice := Minor, "send more periods"
	if periods < fewestPeriods || perEffect < fewestPerEffect {
		severity = Serious
	}
	if s.National() {
		advice += " or split them by region"
	}
	s.add(severity, "too_little_data", "/data", "there are %d figures of the KPI, in %d periods, for %d effects, so the priors will decide much of the answer; "+
		"%s, or use fewer channels and controls", len(s.cells), periods, effects, advice)
}
