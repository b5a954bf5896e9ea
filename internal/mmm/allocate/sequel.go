package allocate

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/mmm/media"
)

// sequel keeps a window's end from drawing money. In a plan's accounts the last periods carry over into whatever
// followed, which after the data is nothing, so they seem to earn the most. But the next plan will fill those periods.
// So spend is timed as if each channel went on at the plan's own mean level, while the accounts still say how much each
// channel and geo is worth: the search climbs the outcome with that sequel, tilted to touch the accounts' where it stands.
type sequel struct {
	// cells is the schedule with the sequel among its flights' other media.
	cells *schedule
	// tilt, by cell, and lift are what the accounts add to each unit of spend, and to the whole.
	tilt []float64
	lift float64
	// stiffness is, by lane of each flight, the charge for the square of a step in spend from one period to the next.
	stiffness []float64
}

// needsSequel reports whether what follows the window changes what its periods earn.
func (s *scheduleSearch) needsSequel() bool {
	return s.options.ByPeriod && valueOr(s.options.MediaContinue, true) && s.lags() > 0 && slices.ContainsFunc(s.flights, flight.sharesSaturation)
}

// pursueWithSequel pursues the goal until the plan is the one that its sequel was made for.
func (s *scheduleSearch) pursueWithSequel(ctx context.Context) error {
	const mostRounds = 12
	settled := 1e-3
	if s.options.TargetROI != nil {
		settled = 1e-5 // as the reported ROI must meet it
	}
	for range mostRounds {
		before := slices.Clone(s.ascent.Spends)
		q, err := s.sequelOf(ctx, s.ascent.Spends)
		if err != nil {
			return err
		}
		s.ascent.Surface = func(gradient, spends []float64) (float64, error) {
			value, err := s.surface(ctx, q.cells, gradient, spends)
			floats.Add(gradient, q.tilt)
			return value - q.roughness(gradient, spends) + floats.Dot(q.tilt, spends) + q.lift, err
		}
		if err := s.pursueGoal(s.ascent); err != nil {
			return err
		}
		if floats.Distance(before, s.ascent.Spends, 1) <= settled*s.ascent.Total() {
			break
		}
	}
	return nil
}

func (s *scheduleSearch) sequelOf(ctx context.Context, spends []float64) (*sequel, error) {
	cells := *s.cells
	cells.flights = slices.Clone(cells.flights)
	for i, f := range cells.flights {
		if f.sharesSaturation() {
			cells.flights[i] = s.continued(f, s.cells.buy(i, s.cells.of(spends, i), 0).x)
		}
	}
	q, withSequel := &sequel{cells: &cells, tilt: make([]float64, len(spends))}, make([]float64, len(spends))
	accounted, err := s.surface(ctx, s.cells, q.tilt, spends)
	if err != nil {
		return nil, err
	}
	q.stiffness = s.stiffness(q.tilt, spends)
	value, err := s.surface(ctx, q.cells, withSequel, spends)
	value -= q.roughness(withSequel, spends)
	floats.Sub(q.tilt, withSequel)
	floats.Mul(q.tilt, spends)
	added, spent := cells.byLane(q.tilt), cells.byLane(spends)
	for cell := range q.tilt {
		q.tilt[cell] = added[cells.laneOf(cell)] / max(spent[cells.laneOf(cell)], math.SmallestNonzeroFloat64)
	}
	q.lift = accounted - value - floats.Dot(q.tilt, spends)
	return q, err
}

// stiffness is that of the channels whose effect builds up. Their neighbouring periods nearly stand in for each other,
// so the best timing rings: it swings between bursts and dark periods for a gain that no data could show.
func (s *scheduleSearch) stiffness(gradient, spends []float64) []float64 {
	// A step as large as a period's usual spend is charged this share of what that spend earns at the margin.
	const share = 0.02
	earned := s.cells.byLane(floats.MulTo(make([]float64, len(spends)), gradient, spends))
	spent, usual := s.cells.byLane(spends), s.cells.byLane(s.ascent.Scale)
	stiffness := make([]float64, len(spent))
	for lane := range stiffness {
		if f := s.cells.flights[lane/s.cells.lanes]; s.model.Terms[f.term].Delayed() && !s.sShaped(f) && earned[lane] > 0 {
			stiffness[lane] = share * earned[lane] / spent[lane] * float64(s.cells.steps) / max(spent[lane], usual[lane])
		}
	}
	return stiffness
}

// roughness returns the charge for the steps in some spends, and takes its slopes off a gradient.
func (q *sequel) roughness(gradient, spends []float64) (charge float64) {
	for cell := range spends {
		if before := cell - q.cells.lanes; cell%q.cells.size() >= q.cells.lanes {
			step := spends[cell] - spends[before]
			pull := q.stiffness[q.cells.laneOf(cell)] * step
			charge, gradient[cell], gradient[before] = charge+pull*step, gradient[cell]-2*pull, gradient[before]+2*pull
		}
	}
	return charge
}

// continued is a flight whose window is followed by the mean of the media x, in which the nth period counts n times.
func (d *draft) continued(f flight, x []float64) flight {
	geos, others := len(d.geos), make([]float64, len(f.x))
	copy(others, f.others)
	level := make([]float64, geos)
	for step, t := range d.periods {
		floats.AddScaled(level, float64(2*(step+1))/float64(len(d.periods)*(len(d.periods)+1)), d.inGrid(x)[t*geos:][:geos])
	}
	for period := range slices.Chunk(others[len(others)-d.lags()*geos:], geos) {
		copy(period, level)
	}
	f.others, f.history = others, media.NewSeries(d.grid, f.spec, others, nil)
	return f
}

// avoidLoss keeps a reply's gain from being a loss. If the accounts put the spends that the search started from above
// those it found, as they may when a short draft ends heavily, it goes back to the best point between the two.
func (s *scheduleSearch) avoidLoss(ctx context.Context, started []float64) error {
	const points = 8
	found, gradient, between := slices.Clone(s.ascent.Spends), make([]float64, len(started)), make([]float64, len(started))
	best, err := s.surface(ctx, s.cells, gradient, found)
	for step := 0.0; step < points && err == nil; step++ {
		for cell, spend := range started {
			between[cell] = spend + step/points*(found[cell]-spend)
		}
		var value float64
		if value, err = s.surface(ctx, s.cells, gradient, between); value > best {
			best = value
			copy(s.ascent.Spends, between)
		} else if step == 0 {
			break
		}
	}
	return err
}
