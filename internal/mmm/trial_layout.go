package mmm

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/data/calendar"
	"reachmix/internal/fault"
	"reachmix/internal/mmm/media"
)

// Trial is an experiment as the model would run it. Goroutines may share it.
type Trial struct {
	Experiment
	// Terms are its channels.
	Terms []int
	// Level is its spend, over the usual spend of those channels and geos in as many days.
	Level float64
	// Thin says that the spend is so far under their average that the test may have covered only part of the market.
	Thin bool
	// LeftOut says that the data's likelihood lacks its periods.
	LeftOut bool
	// Outcome is about all that the tested part of the market sold meanwhile, in the unit of the result.
	Outcome float64

	window *window
	// scenario holds the test's geos, from its first period until its carry-over has ended. Each channel has two inputs:
	// the arm that spends more, and then the one that spends less.
	scenario *Scenario
	// counted and later turn a difference between the arms into an ROI: in the cells that the test is known to have
	// counted, and in the rest.
	counted, later media.Cells
	// slack is the relative error of carrying the result over to the model.
	slack float64
}

const (
	// The model's curve and lag are not the true ones, and a channel's strength varies from month to month.
	leastSlack = 0.075
	// seasonSlack is about the power of the KPI's level with which media may work, where the model has them work alike.
	seasonSlack = 0.55
	// yearlySlack is how far an ROI wanders in a year that the data do not show.
	yearlySlack = 0.25
	// Spend within this factor of the test's shows how the test's was laid out.
	sameSpend = 1.25
	thinSpend = 0.45
)

// Span is the days of a period, which may lie before the data or after them.
func (l *Layout) Span(period int) calendar.Span {
	return l.grain.Span(l.grain.Add(l.Data.Times[0], period))
}

// periodOf is the period that holds a day.
func (l *Layout) periodOf(day calendar.Date) int {
	period := int(float64(day-l.Span(0).Start) / l.grain.Length())
	for l.Span(period).Start > day {
		period--
	}
	for l.Span(period+1).Start <= day {
		period++
	}
	return period
}

// window is the geos and periods in which a test changed the spend.
type window struct {
	model *Model
	geos  []int
	first int
	// shares is the part of each period that it ran in.
	shares []float64
}

// purchase is media by geo, or by cell of a window, with their whole cost.
type purchase struct {
	x, frequency []float64
	spend        float64
}

// NewTrial lays out an experiment whose names and figures are sound. Refusals point into it.
func (m *Model) NewTrial(e Experiment) (*Trial, error) {
	w := window{model: m, first: m.periodOf(e.Start)}
	for g, name := range m.Data.Geos {
		if e.Geos == nil || slices.Contains(e.Geos, name) {
			w.geos = append(w.geos, g)
		}
	}
	for t := w.first; m.Span(t).Start < e.End; t++ {
		w.shares = append(w.shares, shareOf(m.Span(t), e.Start, e.End))
	}
	outside := max(m.Span(0).Start-e.End, e.Start-m.Span(m.T-1).End, 0)
	trial := &Trial{
		Experiment: e, window: &w, slack: floats.Norm([]float64{leastSlack, seasonSlack * w.season(), yearlySlack * math.Sqrt(float64(outside)/calendar.DaysPerYear)}, 2),
		scenario: &Scenario{Model: m, Grid: media.NewGrid(len(w.geos), len(w.shares)+m.Window-1), Geos: w.geos, First: w.first},
	}
	trial.LeftOut = w.first >= 0 && w.first < m.T && m.Excluded(w.first*m.G)
	var usual, seen []purchase
	var usualSpend, seenSpend, meanSpend float64
	for i, term := range m.Terms[:m.Paid] {
		if slices.Contains(e.Channels, term.Name) {
			trial.Terms, usual, seen = append(trial.Terms, i), append(usual, w.usual(&term)), append(seen, w.seen(&term))
			usualSpend, seenSpend = usualSpend+floats.Sum(w.shares)*usual[len(usual)-1].spend, seenSpend+seen[len(seen)-1].spend
			meanSpend += floats.Sum(w.shares) * usual[len(usual)-1].spend * m.onAir(&term)
		}
	}
	if trial.Coverage == 0 {
		trial.Coverage = min(e.Spend/usualSpend, 1)
	}
	spend := e.Spend / trial.Coverage
	bought, cost := seen, seenSpend
	if !(seenSpend > spend/sameSpend && seenSpend < spend*sameSpend) {
		trial.Thin = trial.Coverage == 1 && spend > 0 && spend < thinSpend*meanSpend
		bought, cost = nil, usualSpend
		for _, each := range usual {
			bought = append(bought, w.steady(each))
		}
	}
	most, least := max(e.Spend, e.Spend+e.Change)/trial.Coverage/cost, min(e.Spend, e.Spend+e.Change)/trial.Coverage/cost
	const farthest = 1e6
	if trial.Level = spend / cost; !(most < farthest && most-least > 1/farthest/farthest) {
		return nil, fault.NotApplicable("/spend", "the test of %.60q sets a spend of %g against %g, where %.3g is usual, which the model cannot price; check the units",
			e.Channels[0], e.Spend, e.Spend+e.Change, cost*trial.Coverage)
	}
	for i, term := range trial.Terms {
		for _, factor := range []float64{most, least} {
			trial.scenario.Inputs = append(trial.scenario.Inputs, Input{Term: term, Media: w.arm(&m.Terms[term], trial.scenario.Grid, usual[i], bought[i], factor)})
		}
	}
	if trial.weigh(&w); e.MeasuredUntil == nil {
		trial.widenForCarryOver()
	}
	return trial, trial.checkLift(&w)
}

// checkLift refuses a cut that surely lost far more than its geos ever sold in as many days.
func (t *Trial) checkLift(w *window) error {
	const errors, withCarryOver = 2, 2
	if t.Change > 0 || t.Estimate <= 0 {
		return nil
	}
	m, best := w.model, 0.0
	for period := range m.T {
		sold := 0.0
		for _, g := range w.geos {
			sold += t.worth(period*m.G+g) * m.Data.KPI[period*m.G+g] / m.KPISD / m.Size[g]
		}
		best = max(best, sold*t.Coverage*floats.Sum(w.shares))
	}
	if best > 0 && -t.Change*(t.Estimate-errors*t.StandardError) > withCarryOver*best {
		return fault.Invalid("", "the test of %.60q gives a return of %.3g, which means a lift of %.3g, where the best such stretch of the data sold %.3g in all; "+
			"point_estimate is the lift per unit of spend, and no percentage", t.Channels[0], t.Estimate, -t.Change*t.Estimate, best)
	}
	return nil
}

// worth is what a unit of Y in a cell counts as in the result.
func (t *Trial) worth(cell int) float64 {
	m := t.scenario.Model
	if t.RevenuePerKPI > 0 {
		return m.KPISD * m.Size[cell%m.G] * t.RevenuePerKPI
	}
	return m.Weight[cell]
}

func shareOf(period calendar.Span, start, end calendar.Date) float64 {
	return float64(period.Overlap(calendar.Span{Start: start, End: end})) / float64(period.Days())
}

// season is how far the window's KPI lies from the usual one of its geos, as a logarithm, or 0 if the data do not show that.
func (w *window) season() float64 {
	m := w.model
	var inside, all, insideCells, allCells float64
	for t := range m.T {
		for _, g := range w.geos {
			cell := t*m.G + g
			if m.Trains(cell) {
				all, allCells = all+m.Data.KPI[cell], allCells+1
			}
			if t >= w.first && t < w.first+len(w.shares) && (m.Trains(cell) || m.Excluded(cell)) {
				inside, insideCells = inside+m.Data.KPI[cell], insideCells+1
			}
		}
	}
	if !(inside > 0 && all > 0) {
		return 0
	}
	const farthest = 0.3 // past which a test would say next to nothing
	return min(math.Abs(math.Log(inside/insideCells/(all/allCells))), farthest)
}

// RunningSpend is a paid channel's spend in a period in which it runs, over the data's last year, by geo.
func (m *Model) RunningSpend(term int) []float64 {
	spends := make([]float64, m.G)
	w := window{model: m, first: m.T}
	for g := range spends {
		w.geos = append(w.geos, g)
	}
	periods := w.running(&m.Terms[term])
	for _, t := range periods {
		floats.AddScaled(spends, 1/float64(len(periods)), m.Terms[term].Spend[t*m.G:][:m.G])
	}
	return spends
}

// running lists the periods around the window, but outside it, in which the channel ran in its geos: those of a year, or
// else any. If there are none it takes the window's own, and then those in which it ran elsewhere.
func (w *window) running(term *Term) (periods []int) {
	m := w.model
	year := int(calendar.DaysPerYear/m.grain.Length()) + len(w.shares)
	from := max(min(w.first+(len(w.shares)-year)/2, m.T-year), 0)
	for attempt := 0; attempt < 3 && periods == nil; attempt++ {
		for t := range m.T {
			near, inside := t >= from && t < from+year, t >= w.first && t < w.first+len(w.shares)
			runs := slices.ContainsFunc(w.geos, func(g int) bool { return term.Spend[t*m.G+g] > 0 && term.Scaled[(m.Lag+t)*m.G+g] > 0 })
			if runs && (near || attempt > 0) && (!inside || attempt > 1) {
				periods = append(periods, t)
			}
		}
	}
	return periods
}

// usual is a period's media while the channel runs. Geos that never had any get as much per head as the rest.
func (w *window) usual(term *Term) purchase {
	m, periods := w.model, w.running(term)
	p := purchase{x: make([]float64, len(w.geos))}
	if term.Frequency != nil {
		p.frequency = slices.Repeat([]float64{max(floats.Dot(term.Frequency, term.Scaled)/floats.Sum(term.Scaled), 1)}, len(w.geos))
	}
	for i, g := range w.geos {
		var reach, impressions float64
		for _, t := range periods {
			cell := (m.Lag+t)*m.G + g
			reach, p.spend = reach+term.Scaled[cell], p.spend+term.Spend[t*m.G+g]/float64(len(periods))
			if term.Frequency != nil {
				impressions += term.Scaled[cell] * term.Frequency[cell]
			}
		}
		if p.x[i] = reach / float64(max(len(periods), 1)); impressions > 0 {
			p.frequency[i] = impressions / reach
		}
	}
	if periods == nil {
		units := 0.0
		for cell, x := range term.Scaled[m.Lag*m.G:] {
			units += x * m.Data.Population[cell%m.G]
		}
		for i, g := range w.geos {
			p.x[i], p.spend = 1, p.spend+term.TotalSpend*m.Data.Population[g]/units
		}
	}
	return p
}

// steady spreads a period's media over the window.
func (w *window) steady(period purchase) purchase {
	p := purchase{frequency: slices.Repeat(period.frequency, len(w.shares))}
	for _, share := range w.shares {
		p.x = append(p.x, floats.ScaleTo(make([]float64, len(w.geos)), share, period.x)...)
	}
	return p
}

// seen is the media that the data show in the window. It costs nothing unless they show all of it.
func (w *window) seen(term *Term) (p purchase) {
	m := w.model
	if w.first < 0 || w.first+len(w.shares) > m.T {
		return p
	}
	for i, share := range w.shares {
		for _, g := range w.geos {
			cell := (w.first+i)*m.G + g
			p.x, p.spend = append(p.x, share*term.Scaled[m.Lag*m.G+cell]), p.spend+share*term.Spend[cell]
			if term.Frequency != nil {
				p.frequency = append(p.frequency, term.Frequency[m.Lag*m.G+cell])
			}
		}
	}
	return p
}

// onAir is the share of the periods in which a paid channel has spend.
func (m *Model) onAir(term *Term) (share float64) {
	for period := range slices.Chunk(term.Spend, m.G) {
		if floats.Sum(period) > 0 {
			share += 1 / float64(m.T)
		}
	}
	return share
}

// arm is a multiple of the test's media, amid those of the data. Periods that the data lack have the usual media, as
// often as the channel is on.
func (w *window) arm(term *Term, grid *media.Grid, usual, bought purchase, factor float64) *media.Series {
	m, lags, geos := w.model, w.model.Window-1, len(w.geos)
	x := slices.Repeat(floats.ScaleTo(make([]float64, geos), m.onAir(term), usual.x), lags+grid.T)
	var frequency []float64
	if usual.frequency != nil {
		frequency = slices.Repeat(usual.frequency, lags+grid.T)
	}
	for cell := range x {
		t, inTest := w.first-lags+cell/geos, cell-lags*geos
		if at := (m.Lag+t)*m.G + w.geos[cell%geos]; t >= -m.Lag && t < m.T {
			if x[cell] = term.Scaled[at]; frequency != nil {
				frequency[cell] = term.Frequency[at]
			}
		}
		if inTest >= 0 && inTest < len(bought.x) {
			if x[cell] = (1-w.shares[inTest/geos])*x[cell] + factor*bought.x[inTest]; frequency != nil {
				frequency[cell] = bought.frequency[inTest]
			}
		}
	}
	return media.NewSeries(grid, term.Media.Spec(), x, frequency)
}

func (t *Trial) weigh(w *window) {
	m, grid := w.model, t.scenario.Grid
	t.counted, t.later = grid.NewCells(), grid.NewCells()
	for cell := range t.counted {
		period, g := cell/grid.G, w.geos[cell%grid.G]
		nearest := min(max(w.first+period, 0), m.T-1)*m.G + g
		weight, share := t.worth(nearest), 0.0
		if period < len(w.shares) {
			share = 1
			t.Outcome += w.shares[period] * t.Coverage * weight * m.Data.KPI[nearest] / m.KPISD / m.Size[g]
		} else if t.MeasuredUntil != nil {
			share = shareOf(m.Span(w.first+period), t.Start, *t.MeasuredUntil)
		}
		weight *= t.Coverage / math.Abs(t.Change)
		t.counted[cell], t.later[cell] = share*weight, (1-share)*weight
	}
}
