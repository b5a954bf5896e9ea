package analysis

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/data/calendar"
	"reachmix/internal/mmm"
	"reachmix/internal/num"
)

// A channel seems to drift if a trend in its strength stands so many standard errors from none, and comes to this share of
// its effect from the first period to the last.
const driftErrors, leastDrift = 3.5, 0.5

// checkSteadiness regresses what the model misses on each steady channel's effect times the date. Whatever a change of
// trend, season or any channel's size would explain is taken out first, and so is the misses' own memory.
func (r *reviewer) checkSteadiness() *Gauge {
	m, o := r.model, r.whole
	if m.Spec.Preset == mmm.Meridian || len(m.Drifting) == m.Paid {
		return nil
	}
	actual := byPeriod(m, o.scope.actual)
	misses := floats.SubTo(make([]float64, m.T), actual, byPeriod(m, func(cell int) float64 { return o.explained[cell] }))
	memory := min(max(stat.Correlation(misses[1:], misses[:m.T-1], nil), 0), 0.95)
	var basis [][]float64
	// fresh is what a series has beyond its last period and the basis.
	fresh := func(value func(t int) float64) (series []float64) {
		for t := 1; t < m.T; t++ {
			if actual[t] != 0 && actual[t-1] != 0 {
				series = append(series, value(t)-memory*value(t-1))
			}
		}
		for _, direction := range basis {
			floats.AddScaled(series, -floats.Dot(direction, series), direction)
		}
		return series
	}
	explain := func(value func(t int) float64) {
		if series := fresh(value); floats.Norm(series, 2) > 0 {
			floats.Scale(1/floats.Norm(series, 2), series)
			basis = append(basis, series)
		}
	}
	age := func(t int) float64 { return float64(t)/float64(m.T-1) - 0.5 }
	for power := range 3 {
		explain(func(t int) float64 { return math.Pow(age(t), float64(power)) })
	}
	for wave := range 4 {
		explain(func(t int) float64 {
			return math.Sin(2*math.Pi*float64(1+wave/2)*float64(m.Data.Times[t])/calendar.DaysPerYear + float64(wave%2)*math.Pi/2)
		})
	}
	effects := r.fittedByPeriod()
	for _, effect := range effects {
		explain(func(t int) float64 { return effect[t] })
	}
	left := fresh(func(t int) float64 { return misses[t] })
	const leastFreedom = 24
	freedom := float64(len(left) - len(basis) - 1)
	if !(freedom >= leastFreedom) || !num.Finite(floats.Sum(left)) {
		return nil
	}
	var worst extreme
	var worstTrend float64
	for i, effect := range effects {
		x := fresh(func(t int) float64 { return effect[t] * age(t) })
		trend := floats.Dot(x, left) / floats.Dot(x, x)
		explained := trend * floats.Dot(x, left)
		if errors := math.Sqrt(freedom * explained / (floats.Dot(left, left) - explained)); !m.Terms[i].Drifts && math.Abs(trend) > leastDrift && errors > worst.value {
			worst, worstTrend = extreme{errors, m.Terms[i].Name}, trend
		}
	}
	if worst.value <= driftErrors {
		return gauge(Found(Pass, "", "No channel's strength shows a clear trend."), worst.value, driftErrors)
	}
	way := "weaker"
	if worstTrend > 0 {
		way = "stronger"
	}
	var names []string
	for _, name := range append(slices.Clone(m.Spec.Drifting), worst.name) {
		names = append(names, strconv.Quote(name))
	}
	return gauge(Found(NeedsReview, "Fit again with spec.drifting: ["+strings.Join(names, ", ")+"], so that plans use its latest strength.",
		"The same media of %s seem to have grown %s over time, where the model holds them steady.", worst.name, way), worst.value, driftErrors, worst.name)
}

// fittedByPeriod is what goes with each paid channel in the mean draw, its allowance included.
func (r *reviewer) fittedByPeriod() [][]float64 {
	m, mean := r.model, r.whole.meanDraw
	e, effects, coefficients := r.whole.scope.scenario().NewEvaluator(), table(m.Paid, m.T), make([]float64, m.G)
	e.Predict(mean)
	for i, effect := range effects {
		m.Terms[i].Biases(coefficients, &mean.Terms[i])
		floats.Add(coefficients, mean.Terms[i].Coef)
		e.ColumnByPeriod(effect, i, coefficients)
	}
	return effects
}
