package mmm

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/data/calendar"
	"reachmix/internal/num"
)

// meanOver is each period's mean of the cells of a run of geos.
func (l *Layout) meanOver(geos Range, cells []float64) (series []float64) {
	for period := range slices.Chunk(cells, l.G) {
		series = append(series, stat.Mean(geos.Of(period), nil))
	}
	return series
}

// impressions is a channel's scaled series in one geo, by media period.
func (m *Model) impressions(channel, geo int) []float64 {
	term, one := &m.Terms[channel], Range{geo, geo + 1}
	series := m.meanOver(one, term.Scaled)
	if term.Frequency != nil {
		floats.Mul(series, m.meanOver(one, term.Frequency))
	}
	return series
}

// usualResponse gives media a middling carry-over and saturation, in place.
func usualResponse(series []float64, days int) []float64 {
	const weeklyDecay = 0.35
	decay, stock, usual := math.Pow(weeklyDecay, float64(days)/daysPerWeek), series[0], stat.Mean(series, series)
	for t, value := range series {
		stock = decay*stock + (1-decay)*value
		series[t] = saturate(stock, usual)
	}
	return series
}

// saturate is a middling curve, for media of that usual level.
func saturate(media, usual float64) float64 { return media / (media + 2*usual) }

// following is the correlation of residuals with the next, if it is above 0.
func following(residuals []float64) float64 {
	return max(num.Dot(residuals[1:], residuals)/num.Dot(residuals, residuals), 0)
}

// sampledGeos are a few, which show a pattern as well as all.
func (l *Layout) sampledGeos() (geos []int) {
	const most = 24
	for sample := range min(l.G, most) {
		geos = append(geos, sample*l.G/min(l.G, most))
	}
	return geos
}

// plainFit is least squares over the periods in which a run of geos all train, by Gram and Schmidt.
type plainFit struct {
	periods []int
	basis   [][]float64
}

// newPlainFit starts with a level, a trend, two harmonics of the year, any weekdays, the controls and the time effect's
// occasions, as far as those leave half of the periods free.
func (m *Model) newPlainFit(geos Range) *plainFit {
	fit := new(plainFit)
	for t := range m.T {
		if m.HeldOut == nil || !slices.Contains(m.HeldOut[t*m.G:][geos.From:geos.To], true) {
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
	addWaves(calendar.DaysPerYear, 2)
	var columns [][]float64
	for _, value := range ofDay {
		column := make([]float64, m.T)
		for t, date := range m.Data.Times {
			column[t] = value(float64(date - m.Data.Times[0]))
		}
		columns = append(columns, column)
	}
	for _, term := range m.Terms[m.Channels:] {
		columns = append(columns, m.meanOver(geos, term.Cells))
	}
	for _, column := range append(columns, m.Time.Occasions()...) {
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

// regress takes in some columns, and gives the series' slope on each with its precision under a noise of 1. Both are 0 for
// a column that add turns down.
func (f *plainFit) regress(series []float64, columns [][]float64) (slopes, precisions []float64) {
	slopes, precisions = make([]float64, len(columns)), make([]float64, len(columns))
	before := len(f.basis)
	var taken []int
	for i, column := range columns {
		if f.add(slices.Clone(column)); len(f.basis) > before+len(taken) {
			taken = append(taken, i)
		}
	}
	if taken == nil {
		return slopes, precisions
	}
	// Beyond the old basis the columns are Q·R, so the slopes are R⁻¹·Qᵀ·series, with the covariance R⁻¹·R⁻ᵀ.
	r, along := mat.NewTriDense(len(taken), mat.Upper, nil), make([]float64, len(taken))
	for row, direction := range f.basis[before:] {
		along[row] = num.Dot(direction, series)
		for at := row; at < len(taken); at++ {
			r.SetTri(row, at, num.Dot(direction, columns[taken[at]]))
		}
	}
	if r.InverseTri(r) != nil {
		return slopes, precisions
	}
	for at, i := range taken {
		row := mat.Row(nil, at, r)
		slopes[i], precisions[i] = num.Dot(row, along), 1/num.Dot(row, row)
	}
	return slopes, precisions
}

// left is the variance that the basis leaves of a series, which it spoils.
func (f *plainFit) left(series []float64) float64 {
	return f.clear(series) / float64(len(f.periods)-len(f.basis))
}
