package allocate

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/budget"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/allocate/solver"
)

const (
	// scheduleTolerance is the error allowed in the shapes that steer a schedule.
	scheduleTolerance = 1e-6
	// usualEvaluations is how often one climb computes its surface.
	usualEvaluations = 100
	// A search for other peaks computes it at most so often, and for about a second.
	mostHopping, hoppingWork = 4000, 1e9
	// leastMedia keeps a Hill curve off 0, where its slope may be infinite. Media are scaled to a median of 1.
	leastMedia = 1e-9
)

// scheduleSearch puts a request to an ascent. It serves the goals that no curve of each outlet can express: periods,
// whose carry-over shares one saturation, and caution, which ties every channel to the same bad draws.
type scheduleSearch struct {
	*exactSearch
	cells  *schedule
	ascent *solver.Ascent

	// These are by flight. idle is the blend's outcome with nothing bought.
	skeletons []*skeleton
	blends    [][]mmm.TermParams
	idle      []float64
	// width is that of caution's band.
	width float64
}

// gradientWork is that of one shape of a flight.
func (p *planner) gradientWork(f flight) float64 {
	const perCell = 1.5
	return 2*p.responsesWork(f, 1) + perCell*float64(len(f.x))
}

func (p *planner) scheduleCost(o *Optimization, maxima float64) (cost budget.Cost) {
	const copiesOfCells, copiesOfMedia = 20, 4
	steps, lanes := p.stepsAndLanes(o)
	for _, f := range p.flights {
		cost.Cells += copiesOfCells*float64(steps*lanes) + copiesOfMedia*float64(len(f.x)) + p.count*float64(len(p.geos)+blendCells)
		cost.Work += usualEvaluations * min(p.count, usualRank) * p.gradientWork(f)
		cost.WorstWork += (maxima*solver.MostSteps + mostHopping) * p.count * p.gradientWork(f)
	}
	return cost
}

// searchSchedule climbs from a plan to the best schedule.
func (e *exactSearch) searchSchedule(ctx context.Context, flights []flight, from plan) (*finding, error) {
	s := &scheduleSearch{exactSearch: e, cells: newSchedule(e.draft, flights, e.options)}
	found := &finding{bounds: e.closedBounds()}
	if err := s.start(ctx, found, s.cells.spread(from, s.cells.drafted)); err != nil {
		return nil, err
	}
	if err := s.prepare(ctx); err != nil {
		return nil, err
	}
	started := slices.Clone(s.ascent.Spends)
	if err := s.climb(ctx); err != nil {
		return nil, err
	}
	if s.needsSequel() && s.options.fixed() {
		if err := s.avoidLoss(ctx, started); err != nil {
			return nil, err
		}
	}
	if s.ascent.Rugged {
		s.setting.Warnings.Add("approximate_optimum", "S-shaped curves give the periods many good patterns of bursts; this plan is the best of those tried, and its reported outcomes are exact")
	}
	for i := range flights {
		spends := s.cells.of(s.ascent.Spends, i)
		found.plan = append(found.plan, s.cells.purchase(i, spends, onBounds(floats.Sum(spends), found.bounds[i])))
	}
	return found, nil
}

// onBounds takes the noise of a sum off an amount that has reached a bound.
func onBounds(amount float64, within solver.Limits) float64 {
	for _, end := range []float64{within.Lower, within.Upper} {
		if math.Abs(amount-end) <= budgetSlack*end {
			return end
		}
	}
	return within.Clamp(amount)
}

// prepare condenses the draws, and tells the ascent where S-shaped curves may give it several peaks.
func (s *scheduleSearch) prepare(ctx context.Context) error {
	var work float64
	for i, f := range s.cells.flights {
		s.budget.Progress("response curves", i, len(s.flights))
		skeleton, err := s.skeletonOf(ctx, f, scheduleTolerance, usualEvaluations*s.gradientWork(f))
		if err != nil {
			return err
		}
		s.skeletons, s.blends = append(s.skeletons, skeleton), append(s.blends, s.blend(f, skeleton, s.evenWeights()))
		idle, err := s.slopes(ctx, i, make([]float64, s.cells.size()), f.times(make([]float64, len(s.geos))))
		if s.idle = append(s.idle, idle); err != nil {
			return err
		}
		if s.options.ByPeriod && s.sShaped(f) {
			s.ascent.Peaked = append(s.ascent.Peaked, span(i*s.cells.size(), s.cells.size(), 1))
		}
		work += float64(len(s.blends[i])) * s.gradientWork(f)
		if s.options.Caution > 0 {
			work += 2 * s.blendWork(skeleton)
		}
	}
	s.ascent.Hopping = int(min(max(hoppingWork/work, usualEvaluations), mostHopping))
	return nil
}

// sShaped reports whether a flight's mean response can rise faster than its spend.
func (p *planner) sShaped(f flight) bool {
	return f.spend > 0 && !p.model.Terms[f.term].Media.Proportional() && p.meanSlope(f) > 1
}

func (s *scheduleSearch) climb(ctx context.Context) error {
	pursue := s.pursueWithSequel
	if !s.needsSequel() {
		s.ascent.Surface = func(gradient, spends []float64) (float64, error) { return s.surface(ctx, s.cells, gradient, spends) }
		pursue = func(context.Context) error { return s.pursueGoal(s.ascent) }
	}
	if s.options.Caution == 0 {
		return pursue(ctx)
	}
	// A flexible search may start from no spend, which has no spread to measure.
	usual := make([]flight, len(s.flights))
	for i := range usual {
		usual[i] = s.cells.buy(i, s.cells.of(s.ascent.Scale, i), 0)
	}
	outcomes, err := s.outcomes(ctx, usual)
	const leastSpread = 1e-6
	spread := max(stat.PopStdDev(outcomes, nil), leastSpread*floats.Norm(outcomes, math.Inf(1)), smallestAmount)
	for _, width := range bandWidths(len(outcomes)) {
		if s.width = width * spread; err == nil {
			err = pursue(ctx)
		}
	}
	return err
}

// surface is the outcome that the search is after, with its gradient by the spends.
func (s *scheduleSearch) surface(ctx context.Context, cells *schedule, gradient, spends []float64) (float64, error) {
	stretch, caution := s.stretch(), s.options.Caution
	spends = floats.ScaleTo(make([]float64, len(spends)), stretch, spends)
	bought, means := make([]flight, len(s.flights)), make([]float64, len(s.flights))
	for i := range bought {
		bought[i] = cells.buy(i, cells.of(spends, i), leastMedia)
	}
	var value float64
	var weights []float64
	if caution > 0 {
		outcomes, err := s.outcomes(ctx, bought)
		if err != nil {
			return 0, err
		}
		weights = make([]float64, len(outcomes))
		value = cautious(weights, outcomes, caution, s.width)
	}
	err := s.budget.Parallel(ctx, len(bought), func(_, i int) (err error) {
		if weights != nil {
			if err := s.budget.Spend(ctx, s.blendWork(s.skeletons[i])); err != nil {
				return err
			}
			s.blends[i] = s.blend(bought[i], s.skeletons[i], weights)
		}
		means[i], err = s.slopes(ctx, i, s.cells.of(gradient, i), bought[i])
		return err
	})
	if caution == 0 {
		value = floats.Sum(means) - floats.Sum(s.idle)
	}
	return value / stretch, err
}

// outcomes is what some flights add together, in each draw.
func (s *scheduleSearch) outcomes(ctx context.Context, flights []flight) ([]float64, error) {
	outcomes := make([]float64, s.draws.Len())
	for i, f := range flights {
		// To leave the skeleton part way would put a step in the surface.
		err := s.respond(ctx, f, s.skeletons[i], 0, []float64{1}, func(draw int, coefficients, responses []float64) {
			outcomes[draw] += floats.Dot(coefficients, responses)
		})
		if err != nil {
			return nil, err
		}
	}
	return outcomes, nil
}

// slopes returns the blend's outcome of a flight together with its history, and sets its gradient by the spends.
func (s *scheduleSearch) slopes(ctx context.Context, flight int, gradient []float64, f flight) (outcome float64, err error) {
	if f.history != nil {
		f.x, f.history = floats.AddTo(make([]float64, len(f.x)), f.x, f.others), nil
	}
	e, byMedia := s.scenario(f, nil).NewEvaluator(), s.grid.NewCells()
	meter, work := s.budget.Meter(ctx), s.gradientWork(f)
	for j := 0; j < len(s.blends[flight]) && meter.Spent(work); j++ {
		outcome += e.AddMediaGradient(byMedia, 0, &s.blends[flight][j])
	}
	clear(gradient)
	yields := s.cells.yields[flight]
	s.cells.eachCell(func(cell, at int) { gradient[at] += yields[cell] * byMedia[cell] })
	return outcome, meter.Settle()
}

// span lists count positions, stride apart.
func span(first, count, stride int) []int {
	positions := make([]int, count)
	for i := range positions {
		positions[i] = first + i*stride
	}
	return positions
}
