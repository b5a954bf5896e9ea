package allocate

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/data/calendar"
	"reachmix/internal/data/dataset"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/mmm/media"
)

// draft is the media that plans scale: those of past periods, or of future ones. Its grid holds only the selected
// geos, and only the periods in which outcomes count.
type draft struct {
	model *mmm.Model
	// geos are the model's geos that the grid holds.
	geos   []int
	grid   *media.Grid
	weight media.Cells
	window Window
	future bool

	flights []flight
}

// flight is one paid channel of a draft.
type flight struct {
	term int
	name string
	spec media.Spec
	// x and frequency are by media cell of the draft, which has a whole adstock's worth of lag periods.
	x, frequency []float64
	// history is the media that are there whatever the plan, or nil.
	history *media.Series
	// spendByGeo is the draft's cost in each of its geos, and spend their sum.
	spendByGeo []float64
	spend      float64
}

func newDraft(scope *analysis.Scope, periods int, times []calendar.Date) *draft {
	d := &draft{model: scope.Model, geos: marked(scope.Geos)}
	d.grid = media.NewGrid(len(d.geos), periods)
	d.window = Window{Start: times[0], End: times[len(times)-1], Periods: len(times)}
	return d
}

// pastDraft is the selected periods as they were bought. A multiplier scales the media before and between them too.
func pastDraft(scope *analysis.Scope) *draft {
	m, periods := scope.Model, marked(scope.Periods)
	first, end := periods[0], periods[len(periods)-1]+1
	times := make([]calendar.Date, len(periods))
	for i, t := range periods {
		times[i] = m.Data.Times[t]
	}
	d := newDraft(scope, end-first, times)
	d.weight = d.grid.CellsOf(d.cut(scope.Weight, first, end))
	for i, term := range m.Terms[:m.Paid] {
		spend := d.cut(term.Spend, first, end)
		for cell := range spend {
			if !scope.Periods[first+cell/len(d.geos)] {
				spend[cell] = 0
			}
		}
		from, to := m.Lag+first-d.lags(), m.Lag+end
		d.addFlight(i, d.cut(term.Scaled, from, to), d.cut(term.Frequency, from, to), spend, nil)
	}
	return d
}

// futureDraft is a plan that follows the data. Outcomes count until its carry-over has ended.
func futureDraft(scope *analysis.Scope, future *dataset.Future) *draft {
	m, periods := scope.Model, len(future.Times)
	d := newDraft(scope, periods+m.Window-1, future.Times)
	d.future, d.weight = true, d.grid.NewCells()
	for cell := range d.weight {
		t, g := cell/len(d.geos), d.geos[cell%len(d.geos)]
		d.weight[cell] = m.KPISD * m.Size[g]
		if scope.Outcome == analysis.Revenue {
			d.weight[cell] *= future.RevenuePerKPI[min(t, periods-1)*m.G+g]
		}
	}
	for i, channel := range future.Channels[:m.Paid] {
		term := &m.Terms[i]
		x := d.cut(channel.Exposure, -d.lags(), d.grid.T)
		for cell := range x {
			x[cell] = x[cell] / m.Data.Population[d.geos[cell%len(d.geos)]] / term.Median
		}
		from, to := m.Lag+m.T-d.lags(), m.Lag+m.T+d.grid.T
		history := media.NewSeries(d.grid, term.Media.Spec(), d.cut(term.Scaled, from, to), d.cut(term.Frequency, from, to))
		d.addFlight(i, x, d.cut(channel.Frequency, -d.lags(), d.grid.T), d.cut(channel.Spend, 0, periods), history)
	}
	return d
}

func (d *draft) lags() int { return d.model.Window - 1 }

// cut copies the draft's geos, over some periods, from values that hold all geos. Periods that they lack are 0.
func (d *draft) cut(values []float64, from, to int) []float64 {
	if values == nil {
		return nil
	}
	all, part := d.model.G, make([]float64, (to-from)*len(d.geos))
	for t := max(from, 0); t < min(to, len(values)/all); t++ {
		for i, g := range d.geos {
			part[(t-from)*len(d.geos)+i] = values[t*all+g]
		}
	}
	return part
}

func (d *draft) addFlight(term int, x, frequency, spend []float64, history *media.Series) {
	f := flight{
		term: term, name: d.model.Terms[term].Name, spec: d.model.Terms[term].Media.Spec(),
		x: x, frequency: frequency, history: history, spendByGeo: make([]float64, len(d.geos)),
	}
	for cell, amount := range spend {
		f.spendByGeo[cell%len(d.geos)] += amount
	}
	f.spend = floats.Sum(f.spendByGeo)
	d.flights, d.window.Spend = append(d.flights, f), d.window.Spend+f.spend
}

func (d *draft) geoName(geo int) string { return d.model.Data.Geos[d.geos[geo]] }

func paidNames(m *mmm.Layout) mmm.Names { return mmm.TermNames("paid channel", m.Terms[:m.Paid]) }

func (d *draft) geoNames() mmm.Names {
	names := make([]string, len(d.geos))
	for g := range names {
		names[g] = d.geoName(g)
	}
	if len(names) < d.model.G {
		return mmm.NewNames("selected geo", names)
	}
	return mmm.NewNames("geo", names)
}

// atFrequency is the same impressions at one frequency in every cell.
func (f flight) atFrequency(frequency float64) flight {
	f.x = floats.MulTo(make([]float64, len(f.x)), f.x, f.frequency)
	floats.Scale(1/frequency, f.x)
	f.frequency = slices.Repeat([]float64{frequency}, len(f.x))
	return f
}

// times is the flight with each geo's media multiplied.
func (f flight) times(byGeo []float64) flight {
	f.x = slices.Clone(f.x)
	for cell := range f.x {
		f.x[cell] *= byGeo[cell%len(byGeo)]
	}
	return f
}

func marked(marks []bool) (positions []int) {
	for i, mark := range marks {
		if mark {
			positions = append(positions, i)
		}
	}
	return positions
}
