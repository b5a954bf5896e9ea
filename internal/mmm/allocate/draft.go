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
// geos, and runs from the window's first period for as long as outcomes count.
type draft struct {
	model *mmm.Model
	// geos are the model's geos that the grid holds.
	geos   []int
	grid   *media.Grid
	weight media.Cells
	window Window
	// periods are those of the grid that the window holds, and times their dates.
	periods []int
	times   []calendar.Date
	future  bool
	// first is the model's period in which the grid starts.
	first int
	// source is the period of the data that the window's first is, or copies.
	source int

	flights []flight
}

// noSource is the source of a draft from the caller's own table.
const noSource = -1

// flight is one paid channel of a draft.
type flight struct {
	term int
	name string
	spec media.Spec
	// x and frequency are by media cell of the draft, which has a whole adstock's worth of lag periods.
	x, frequency []float64
	// others is the media that are there whatever the plan and share its saturation, and history their series. Both
	// are nil if there are none.
	others  []float64
	history *media.Series
	// spendByCell is the draft's cost in each cell of its grid, spendByGeo in each of its geos, and spend in all.
	spendByCell, spendByGeo []float64
	spend                   float64
}

func newDraft(scope *analysis.Scope, periods []int, times []calendar.Date, tail int) *draft {
	d := &draft{model: scope.Model, geos: marked(scope.Geos), periods: periods, times: times}
	d.grid = media.NewGrid(len(d.geos), periods[len(periods)-1]+1+tail)
	d.window = Window{Start: times[0], End: times[len(times)-1], Periods: len(times), Grain: calendar.GrainOf(d.model.Data.Times), Geos: len(d.geos)}
	return d
}

// pastDraft is the selected periods as they were bought. A plan changes their media alone, and outcomes count until
// its carry-over has ended. In Meridian's accounts it scales the media of all periods, and only the selected ones count.
func pastDraft(scope *analysis.Scope, asMeridian bool) *draft {
	m, periods, tail := scope.Model, marked(scope.Periods), scope.Model.Window-1
	first, times := periods[0], make([]calendar.Date, len(periods))
	for i, t := range periods {
		periods[i], times[i] = t-first, m.Data.Times[t]
	}
	if asMeridian {
		tail = 0
	}
	d := newDraft(scope, periods, times, tail)
	d.first, d.source = first, first
	end := first + d.grid.T
	if d.weigh(scope.Outcome, m.Data.RevenuePerKPI[first*m.G:]); asMeridian {
		d.weight = d.grid.CellsOf(d.cut(scope.Weight, first, end))
	}
	for i, term := range m.Terms[:m.Paid] {
		from, to := m.Lag+first-d.lags(), m.Lag+end
		x, others := d.cut(term.Scaled, from, to), []float64(nil)
		if !asMeridian {
			x, others = d.takeWindow(x), x
		}
		d.addFlight(i, x, d.cut(term.Frequency, from, to), d.takeWindow(d.cut(term.Spend, first, end)), others)
	}
	return d
}

// futureDraft is a plan that follows the data. Outcomes count until its carry-over has ended.
func futureDraft(scope *analysis.Scope, future *dataset.Future, source int) *draft {
	m := scope.Model
	d := newDraft(scope, span(0, len(future.Times), 1), future.Times, m.Window-1)
	d.future, d.first, d.source = true, m.T, source
	d.weigh(scope.Outcome, future.RevenuePerKPI)
	for i, channel := range future.Channels[:m.Paid] {
		term := &m.Terms[i]
		x := d.cut(channel.Exposure, -d.lags(), d.grid.T)
		for cell := range x {
			x[cell] = x[cell] / m.Data.Population[d.geos[cell%len(d.geos)]] / term.Median
		}
		earlier := d.cut(term.Scaled, m.Lag+m.T-d.lags(), m.Lag+m.T+d.grid.T)
		d.addFlight(i, x, d.cut(channel.Frequency, -d.lags(), d.grid.T), d.cut(channel.Spend, 0, d.grid.T), earlier)
	}
	return d
}

// weigh sets what each cell is worth, from every geo's revenue per KPI. That of the last period goes on.
func (d *draft) weigh(outcome string, revenuePerKPI []float64) {
	m := d.model
	d.weight = d.grid.NewCells()
	for cell := range d.weight {
		t, g := cell/len(d.geos), d.geos[cell%len(d.geos)]
		d.weight[cell] = m.KPISD * m.Size[g]
		if outcome == analysis.Revenue {
			d.weight[cell] *= revenuePerKPI[min(t, len(revenuePerKPI)/m.G-1)*m.G+g]
		}
	}
}

// inGrid is values without any lag periods in front.
func (d *draft) inGrid(values []float64) []float64 {
	return values[max(len(values)-d.grid.G*d.grid.T, 0):]
}

// takeWindow moves the window's periods out of values, into a copy that is otherwise 0.
func (d *draft) takeWindow(values []float64) []float64 {
	taken, geos := make([]float64, len(values)), len(d.geos)
	for _, t := range d.periods {
		period := d.inGrid(values)[t*geos:][:geos]
		copy(d.inGrid(taken)[t*geos:], period)
		clear(period)
	}
	return taken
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

func (d *draft) addFlight(term int, x, frequency, spend, others []float64) {
	f := flight{
		term: term, name: d.model.Terms[term].Name, spec: d.model.Terms[term].Media.Spec(),
		x: x, frequency: frequency, spendByCell: spend, spendByGeo: make([]float64, len(d.geos)),
	}
	// The tail makes room for more lags than short data had, over which the decay would be spread anew.
	f.spec.MaxLag = d.lags()
	if f.sharesSaturation() && floats.Sum(others) > 0 {
		f.others, f.history = others, media.NewSeries(d.grid, f.spec, others, nil)
	}
	for cell, amount := range spend {
		f.spendByGeo[cell%len(d.geos)] += amount
	}
	f.spend = floats.Sum(f.spendByGeo)
	d.flights, d.window.Spend = append(d.flights, f), d.window.Spend+f.spend
}

// sharesSaturation reports whether the adstock saturates. If not, other media add to a plan's and change nothing of what it returns.
func (f flight) sharesSaturation() bool {
	return !f.spec.Linear && !f.spec.HillFirst && f.frequency == nil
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
	for period := range slices.Chunk(f.x, len(byGeo)) {
		floats.Mul(period, byGeo)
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
