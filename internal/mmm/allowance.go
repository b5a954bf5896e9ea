package mmm

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/num"
	"reachmix/internal/num/dist"
)

// variation is what plain least squares, geo by geo, show of the training cells. Each figure is a variance over time,
// relative to the square of the series' mean.
type variation struct {
	// noise is what the calendar, the controls and the media leave of the KPI.
	noise float64
	// whole is that of each channel's impressions, and free what the calendar and the controls leave of it.
	whole, free []float64
}

// allowancePrior follows from the bias of a regression on x that leaves out demand d: cov(x, d)/var(x), a share of the
// outcome when both are relative to their means. Unseen demand is no larger than the noise suggests, and a channel that
// varies much more than that cannot have followed it closely.
func (v variation) allowancePrior(channel int) dist.Distribution {
	// The centre is the noise's variance times a channel's leverage, which is 12 where a tenth is its free variance.
	const usualFree, usualLeverage, power, leastFree, leastNoise, spread = 0.1, 12, 1.75, 0.02, 1e-8, 2
	leverage := usualLeverage * math.Pow(usualFree/max(v.free[channel], leastFree), power)
	return dist.LogNormal(rounded(math.Log(min(leverage*max(v.noise, leastNoise), 1))), spread)
}

// steadiness is near 1 for a channel that is always on at much the same level, and near 0 for one that runs in bursts.
func (v variation) steadiness(channel int) float64 {
	const halfSteady = 0.2
	ratio := v.whole[channel] / halfSteady
	return 1 / (1 + ratio*ratio)
}

func (m *Model) measureVariation() variation {
	// A few geos show it as well as all.
	const mostGeos = 24
	var noises []float64
	wholes, frees := make([][]float64, m.Channels), make([][]float64, m.Channels)
	for sample := range min(m.G, mostGeos) {
		geo := sample * m.G / min(m.G, mostGeos)
		fit := m.newPlainFit(geo)
		if len(fit.periods) < 2 {
			continue
		}
		for i, term := range m.Terms[:m.Channels] {
			if x := fit.take(term.impressions(geo, m.G)[m.Lag:]); relative(x) {
				wholes[i], frees[i] = append(wholes[i], stat.PopVariance(x, nil)), append(frees[i], fit.left(x))
			}
		}
		for _, term := range m.Terms[:m.Channels] {
			fit.add(fit.take(usualResponse(term.impressions(geo, m.G), m.Data.IntervalDays())[m.Lag:]))
		}
		if kpi := fit.take(ofGeo(m.Data.KPI, geo, m.G)); relative(kpi) {
			noises = append(noises, fit.left(kpi))
		}
	}
	// The median keeps a small, noisy geo from speaking for all.
	usual := func(values []float64) float64 {
		if slices.Sort(values); len(values) == 0 {
			return 1
		}
		return num.SortedQuantile(values, 0.5)
	}
	v := variation{noise: usual(noises)}
	for i := range m.Channels {
		v.whole, v.free = append(v.whole, usual(wholes[i])), append(v.free, usual(frees[i]))
	}
	return v
}

func ofGeo(cells []float64, geo, geos int) (series []float64) {
	for cell := geo; cell < len(cells); cell += geos {
		series = append(series, cells[cell])
	}
	return series
}

// impressions is a channel's scaled series in one geo, by media period.
func (t *Term) impressions(geo, geos int) []float64 {
	series := ofGeo(t.Scaled, geo, geos)
	if t.Frequency != nil {
		floats.Mul(series, ofGeo(t.Frequency, geo, geos))
	}
	return series
}

// relative divides a series by its mean, if that is above 0.
func relative(series []float64) bool {
	mean := stat.Mean(series, nil)
	floats.Scale(1/mean, series)
	return mean > 0 && num.Finite(floats.Dot(series, series))
}

// usualResponse gives media a middling carry-over and saturation, in place.
func usualResponse(series []float64, days int) []float64 {
	const weeklyDecay, halfSaturation = 0.35, 2
	decay, stock, usual := math.Pow(weeklyDecay, float64(days)/daysPerWeek), series[0], stat.Mean(series, series)
	for t, value := range series {
		stock = decay*stock + (1-decay)*value
		series[t] = stock / (stock + halfSaturation*usual)
	}
	return series
}

// plainFit is least squares over one geo's training periods, by Gram and Schmidt.
type plainFit struct {
	periods []int
	basis   [][]float64
}

// newPlainFit starts with a level, a trend, two harmonics of the year, any weekdays and the controls, as far as those
// leave half of the periods free.
func (m *Model) newPlainFit(geo int) *plainFit {
	fit := new(plainFit)
	for t := range m.T {
		if m.Trains(t*m.G + geo) {
			fit.periods = append(fit.periods, t)
		}
	}
	ofDay := []func(day float64) float64{func(float64) float64 { return 1 }, func(day float64) float64 { return day }}
	addWaves := func(days float64, harmonics int) {
		for k := range harmonics {
			speed := 2 * math.Pi * float64(k+1) / days
			ofDay = append(ofDay, func(day float64) float64 { return math.Sin(speed * day) }, func(day float64) float64 { return math.Cos(speed * day) })
		}
	}
	if m.Data.IntervalDays() == 1 {
		addWaves(daysPerWeek, 3)
	}
	addWaves(365.25, 2)
	var columns [][]float64
	for _, value := range ofDay {
		column := make([]float64, m.T)
		for t, date := range m.Data.Times {
			column[t] = value(float64(date - m.Data.Times[0]))
		}
		columns = append(columns, column)
	}
	for _, term := range m.Terms[m.Channels:] {
		columns = append(columns, ofGeo(term.Cells, geo, m.G))
	}
	for _, column := range columns {
		if 2*len(fit.basis) < len(fit.periods) {
			fit.add(fit.take(column))
		}
	}
	return fit
}

func (f *plainFit) take(byPeriod []float64) []float64 {
	taken := make([]float64, len(f.periods))
	for i, t := range f.periods {
		taken[i] = byPeriod[t]
	}
	return taken
}

// clear takes off a series all that the basis explains, and returns the sum of squares of the rest.
func (f *plainFit) clear(series []float64) float64 {
	for _, direction := range f.basis {
		floats.AddScaled(series, -num.Dot(direction, series), direction)
	}
	return num.Dot(series, series)
}

// add takes in a column, unless the basis already holds it or it would leave under a third of the periods free.
func (f *plainFit) add(column []float64) {
	const alreadyHeld = 1e-10
	if whole := num.Dot(column, column); 3*(len(f.basis)+1) <= 2*len(f.periods) {
		if rest := f.clear(column); rest > alreadyHeld*whole {
			floats.Scale(1/math.Sqrt(rest), column)
			f.basis = append(f.basis, column)
		}
	}
}

// left is the variance that the basis leaves of a series, which it spoils.
func (f *plainFit) left(series []float64) float64 {
	return f.clear(series) / float64(len(f.periods)-len(f.basis))
}
