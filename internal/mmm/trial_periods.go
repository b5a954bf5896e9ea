package mmm

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/data/calendar"
	"reachmix/internal/data/dataset"
)

// WithoutTested excludes the periods in which the data show an experiment's own change of spend. Their sales are what the
// result was worked out from, and would count twice. Nor did that spend follow demand, as an allowance has all spend do:
// to explain why so little was lost in the dark, a fit would straighten the channel's curve.
//
// Draws come back with the table as it was sent, so what this leaves out must stay the same in later releases.
func WithoutTested(data *dataset.Data, spec *Spec) *dataset.Data {
	// Knots need every period, and too many experiments are refused.
	if spec.EnableAKS || spec.Knots.Count != nil || spec.Knots.Periods != nil || len(spec.Experiments) > mostExperiments {
		return data
	}
	spans := spansOf(data)
	var tests [][]int
	for _, e := range spec.Experiments {
		if e.showsIn(data, spans) {
			tests = append(tests, e.periods(spans))
		}
	}
	// The shortest go first, whatever the order of the request.
	slices.SortFunc(tests, func(a, b []int) int { return cmp.Or(len(a)-len(b), slices.Compare(a, b)) })
	var left []int
	for _, periods := range tests {
		if more := slices.Compact(slices.Sorted(slices.Values(slices.Concat(left, periods)))); canSpare(data, more) {
			left = more
		}
	}
	var dates []calendar.Date
	for _, t := range left {
		if !slices.Contains(spec.Holdout.Times, data.Times[t]) {
			dates = append(dates, data.Times[t])
		}
	}
	return data.Without(dates)
}

func spansOf(data *dataset.Data) []calendar.Span {
	spans, grain := make([]calendar.Span, len(data.Times)), data.Grain()
	for t, date := range data.Times {
		spans[t] = grain.Span(date)
	}
	return spans
}

// periods are those that it ran in, and those that lie wholly in the week after, which has most of its carry-over.
func (e *Experiment) periods(spans []calendar.Span) (periods []int) {
	for t, span := range spans {
		if span.End > e.Start && (span.Start < e.End || span.End <= e.End+daysPerWeek) {
			periods = append(periods, t)
		}
	}
	return periods
}

// showsIn reports whether the data's spend is that of the changed arm, and lies outside what is usual for it.
func (e *Experiment) showsIn(data *dataset.Data, spans []calendar.Span) bool {
	const leastChange, rare = 0.2, 0.1
	var outside []float64
	var seen, touched, inside, days float64
	for t, spend := range e.spendByPeriod(data) {
		if share := shareOf(spans[t], e.Start, e.End); share > 0 {
			seen, touched, inside, days = seen+spend, touched+1, inside+share, days+share*float64(spans[t].Days())
		} else {
			outside = append(outside, spend)
		}
	}
	if inside == 0 || outside == nil {
		return false
	}
	// Of a test that goes past the data, this is the part that they hold.
	part, mean := days/float64(e.End-e.Start), stat.Mean(outside, nil)
	unchanged, change := mean*inside, part*e.Change
	if e.Coverage > 0 {
		unchanged = part * e.Spend / e.Coverage
	}
	asFar := floats.Count(func(spend float64) bool { return (spend-seen/touched)*change >= 0 }, outside)
	shown := (seen - mean*(touched-inside) - unchanged) / change
	return math.Abs(shown-1) < 0.5 && math.Abs(change) > leastChange*unchanged && float64(asFar) < rare*float64(len(outside))
}

// spendByPeriod sums its channels and geos.
func (e *Experiment) spendByPeriod(data *dataset.Data) []float64 {
	spends, geos := make([]float64, len(data.Times)), len(data.Geos)
	tested := make(map[string]bool, len(e.Geos))
	for _, geo := range e.Geos {
		tested[geo] = true
	}
	for _, channel := range data.Channels {
		if !channel.Kind.Paid() || !slices.Contains(e.Channels, channel.Name) {
			continue
		}
		for g, geo := range data.Geos {
			for t := 0; t < len(spends) && (e.Geos == nil || tested[geo]); t++ {
				spends[t] += channel.Spend[t*geos+g]
			}
		}
	}
	return spends
}

// canSpare reports whether a fit can do without some periods: a quarter at most, with under half of any channel's media.
func canSpare(data *dataset.Data, periods []int) bool {
	geos := len(data.Geos)
	return 4*len(periods) <= len(data.Times) && !slices.ContainsFunc(data.Channels, func(channel dataset.Channel) bool {
		exposure, lost := channel.Exposure[data.Lag*geos:], 0.0
		for _, t := range periods {
			lost += floats.Sum(exposure[t*geos:][:geos])
		}
		return 2*lost > floats.Sum(exposure)
	})
}
