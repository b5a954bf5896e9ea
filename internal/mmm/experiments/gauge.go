package experiments

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/budget"
	"reachmix/internal/data/dataset"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/draws"
	"reachmix/internal/mmm/forecast"
)

// The ways of measuring a lift.
const (
	AgainstForecast = "against_forecast"
	AgainstControls = "against_control_geos"
)

// gauge is a way of measuring a lift.
type gauge interface {
	name() string
	cost(draws float64) budget.Cost
	prepare(ctx context.Context, b *budget.Budget, store *draws.Store) (liftError, error)
}

// liftError is the standard error of the lift that a test finds in some geos, over the periods that follow the data.
type liftError func(geos []int, periods int) float64

// forecastGauge has no control: it sets the outcome against the model's forecast.
type forecastGauge struct {
	*forecast.Forecaster
	// usual is the mean outcome of a period of the data.
	usual float64
}

// forecastShortfall is how much more a forecast's total misses by than it expects to, in simulated markets.
const forecastShortfall = 1.2

func newForecastGauge(scope *analysis.Scope, periods int) (gauge, error) {
	m := scope.Model
	future := &dataset.Future{Times: m.Data.NextTimes(periods), RevenuePerKPI: slices.Repeat(m.Data.RevenuePerKPI[m.Cells()-m.G:], periods)}
	forecaster, err := forecast.New(scope, future)
	usual := 0.0
	for t := range m.T {
		usual += scope.ActualIn(t) / float64(m.T)
	}
	return forecastGauge{forecaster, usual}, err
}

func (forecastGauge) name() string { return AgainstForecast }

func (g forecastGauge) cost(draws float64) budget.Cost { return g.Cost(draws) }

func (g forecastGauge) prepare(ctx context.Context, b *budget.Budget, store *draws.Store) (liftError, error) {
	paths, err := g.Draw(ctx, b, store)
	if err != nil {
		return nil, err
	}
	errors, total := make([]float64, len(paths.Outcome)), make([]float64, store.Len())
	for t, outcomes := range paths.Outcome {
		floats.Add(total, outcomes)
		// The model's noise is the same at every level, but real sales swing more when they are higher.
		mean, sd := stat.MeanStdDev(total, nil)
		errors[t] = forecastShortfall * sd * min(max(mean/float64(t+1)/g.usual, 1), 2)
	}
	return func(_ []int, periods int) float64 { return errors[periods-1] }, nil
}

// controlGauge sets the tested geos against the others, scaled as the two stood in the weeks before. Its error is the one
// that this would have made in each stretch of the data, when no test ran.
type controlGauge struct {
	scope *analysis.Scope
	// kept are the periods that are not excluded, as those of an earlier test are. The gauge closes the gaps between them.
	kept []int
	// before is the number of them that set the scale.
	before int
	// sums is by kept period and geo: the outcome of all earlier ones.
	sums [][]float64
	// variances is by length and geo: that of its own swings, relative to the whole market's outcome.
	variances map[int][]float64
}

func newControlGauge(scope *analysis.Scope) gauge {
	const daysBefore = 91
	m := scope.Model
	var kept []int
	for t := range m.T {
		if !m.Excluded(t * m.G) {
			kept = append(kept, t)
		}
	}
	return &controlGauge{scope: scope, kept: kept, before: max(min(daysBefore/m.Data.IntervalDays(), len(kept)/3), 1), variances: map[int][]float64{}}
}

func (*controlGauge) name() string { return AgainstControls }

func (g *controlGauge) cost(float64) budget.Cost {
	const perCell = 200
	cells := float64(g.scope.Model.Cells())
	return budget.Cost{Cells: 2 * cells, Work: perCell * cells}
}

func (g *controlGauge) prepare(context.Context, *budget.Budget, *draws.Store) (liftError, error) {
	m := g.scope.Model
	g.sums = [][]float64{make([]float64, m.G)}
	for i, t := range g.kept {
		next := slices.Clone(g.sums[i])
		for geo := range next {
			cell := t*m.G + geo
			next[geo] += g.scope.Weight[cell] / m.KPISD / m.Size[geo] * m.Data.KPI[cell]
		}
		g.sums = append(g.sums, next)
	}
	return g.liftError, nil
}

// between is each geo's outcome from one kept period up to another.
func (g *controlGauge) between(from, to int) []float64 {
	return floats.SubTo(make([]float64, len(g.sums[0])), g.sums[to], g.sums[from])
}

// liftError takes the geos' own swings as independent, which needs far fewer stretches than the set's own errors would.
func (g *controlGauge) liftError(geos []int, periods int) float64 {
	if g.variances[periods] == nil {
		g.variances[periods] = g.swings(periods)
	}
	sizes, variances := g.between(len(g.kept)-g.before, len(g.kept)), g.variances[periods]
	var size, variance float64
	for _, geo := range geos {
		size, variance = size+sizes[geo], variance+variances[geo]
	}
	whole := floats.Sum(sizes)
	scale := size / (whole - size)
	return math.Sqrt(variance+scale*scale*(floats.Sum(variances)-variance)) * g.coming(periods)
}

// coming is the whole market's outcome in the periods after the data: the latest level, moved as it was a year before.
func (g *controlGauge) coming(periods int) float64 {
	m := g.scope.Model
	// level is the mean of the kept periods in a stretch of the data, and NaN if it has none.
	level := func(from, to int) float64 {
		first, _ := slices.BinarySearch(g.kept, from)
		end, _ := slices.BinarySearch(g.kept, to)
		return floats.Sum(g.between(first, end)) / float64(end-first)
	}
	from, to, year := g.kept[len(g.kept)-g.before], g.kept[len(g.kept)-1]+1, m.Data.PeriodsPerYear()
	rise := 1.0
	if from >= year && periods <= year {
		if before, after := level(from-year, to-year), level(m.T-year, m.T-year+periods); before > 0 && after > 0 {
			rise = after / before
		}
	}
	return float64(periods) * level(from, to) * rise
}

func (g *controlGauge) swings(periods int) []float64 {
	m := g.scope.Model
	variances, stretches := make([]float64, m.G), 0.0
	for start := g.before; start+periods <= len(g.kept); start++ {
		was, is := g.between(start-g.before, start), g.between(start, start+periods)
		wholeWas, wholeIs := floats.Sum(was), floats.Sum(is)
		if !(wholeWas > 0 && wholeIs > 0) {
			continue
		}
		for geo := range variances {
			// A geo's swing also moves the whole, which hides its own share of it.
			share := was[geo] / wholeWas
			swing := is[geo]/wholeIs - share
			variances[geo] += swing * swing / max(1-share, 0.01)
		}
		stretches++
	}
	floats.Scale(1/stretches, variances)
	return variances
}
