package allocate

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/budget"
	"reachmix/internal/mmm"
	"reachmix/internal/mmm/media"
	"reachmix/internal/num"
)

// A draw's response is its coefficients times a smooth function of two or three numbers: its shape. So a few dozen
// draws span the shapes of thousands, and only those few need a pass over the cells. They are found by Gaussian
// elimination on what every shape makes of some probe media: empirical interpolation (Barrault, Maday, Nguyen and
// Patera, 2004).
const (
	largestRank = 128
	// usualRank is for pricing, before the draws are known.
	usualRank = 48
	// eliminationWork is that of one draw, probe and pivot.
	eliminationWork = 0.4
)

// skeleton is a few draws, with the mix of their shapes that makes each draw's.
type skeleton struct {
	pivots []int
	// witnesses are a few other draws, among those that needed the most pivots, to check a result by.
	witnesses []int
	// mixes is by draw. It weighs the pivots in Newton's form: each less its own mix of the earlier ones.
	mixes [][]float64
}

type skeletonKey struct {
	term      int
	tolerance float64
}

func probesFor(rank int) int { return 3*rank/2 + 16 }

// affordableRank is the largest whose search takes a small part of the work for each draw that it could save.
func (p *planner) affordableRank(work float64) int {
	const leastUseful, leastSaving = 8, 4
	rank := int(min(largestRank, p.count/leastSaving, math.Sqrt(work/(leastSaving*eliminationWork))))
	if rank < leastUseful {
		return 0
	}
	return rank
}

// skeletonOf returns a flight's skeleton, for a caller with that much work to do on each draw. It is nil if every
// draw had better be computed.
func (p *planner) skeletonOf(ctx context.Context, f flight, tolerance, work float64) (*skeleton, error) {
	key, rank := skeletonKey{f.term, tolerance}, p.affordableRank(work)
	// A drifting channel's response has more to it than a shape.
	if known, tried := p.skeletons[key]; tried || rank == 0 || p.model.Terms[f.term].Drifts {
		return known, nil
	}
	rows, err := p.probe(ctx, f, probesFor(rank))
	if err != nil {
		return nil, err
	}
	meter := p.budget.Meter(ctx)
	s := eliminate(&meter, rows, tolerance, rank)
	if err = meter.Settle(); s != nil && err == nil {
		// The probes are not the flight, so the skeleton must pass on that too.
		const leeway = 30
		var values []media.Cells
		if values, err = p.pivotValues(ctx, f, p.scenario(f, []float64{0.3, 1, 3}), s, leeway*tolerance); values == nil {
			s = nil
		}
	}
	p.skeletons[key] = s
	return s, err
}

func (p *planner) meanSlope(f flight) (slope float64) {
	for draw := range p.draws.Len() {
		slope += p.draws.Term(draw, f.term).Slope
	}
	return slope / float64(p.draws.Len())
}

// probe is each draw's h in so many made-up cells, as a share of the largest. The cells have steady media, bursts and
// single periods at every lag, from far below half saturation to far above.
func (p *planner) probe(ctx context.Context, f flight, probes int) ([][]float64, error) {
	var logEC float64
	for draw := range p.draws.Len() {
		logEC += math.Log(max(p.draws.Term(draw, f.term).EC, smallestAmount)) / float64(p.draws.Len())
	}
	// A steep curve is flat, and so tells nothing, a short way from its middle.
	logRange := 1 + 4/max(p.meanSlope(f), 1)
	random, periods, grid := rand.New(rand.NewPCG(1, 1)), p.lags()+1, media.NewGrid(probes, 1)
	x := make([]float64, probes*periods)
	for probe := range probes {
		size, lit := math.Exp(logEC+logRange*(2*(float64(probe)+0.5)/float64(probes)-1)), float64(probe%3)/2
		for t := range periods {
			if t == probe/3%periods || random.Float64() < lit {
				x[t*probes+probe] = size * (0.5 + random.Float64())
			}
		}
	}
	var frequency []float64
	if f.frequency != nil {
		x, frequency = slices.Repeat([]float64{1}, len(x)), x
	}
	scenario := &mmm.Scenario{
		Model: p.model, Grid: grid, Multipliers: []float64{1},
		Inputs: []mmm.Input{{Term: f.term, Media: media.NewSeries(grid, f.spec, x, frequency)}},
	}
	rows := slices.Collect(slices.Chunk(make([]float64, p.draws.Len()*probes), probes))
	err := p.predictEach(ctx, scenario, len(rows), p.shapesOf(f, probes, func(draw int) int { return draw }),
		func(_, draw int, responses []float64) { copy(rows[draw], responses) })
	largest := slices.Repeat([]float64{smallestAmount}, probes)
	for _, row := range rows {
		for probe, h := range row {
			if h > largest[probe] {
				largest[probe] = h
			}
		}
	}
	for _, row := range rows {
		floats.Div(row, largest)
	}
	return rows, err
}

// eliminate takes the row with the most left in it as the next pivot, until every row is within tolerance. It uses
// the rows up, and returns nil if that needs more than most pivots.
func eliminate(meter *budget.Meter, rows [][]float64, tolerance float64, most int) *skeleton {
	s, probes := &skeleton{mixes: make([][]float64, len(rows))}, float64(len(rows[0]))
	open, pivot, values := make([]int, len(rows)), 0, make([]float64, len(rows[0]))
	for draw := range open {
		open[draw], s.mixes[draw] = draw, make([]float64, 0, min(most, usualRank))
	}
	for len(open) > 0 {
		copy(values, rows[pivot])
		column := 0
		for probe, value := range values {
			if math.Abs(value) > math.Abs(values[column]) {
				column = probe
			}
		}
		if len(s.pivots) == most || !(math.Abs(values[column]) > 0) || !meter.Spent(eliminationWork*probes*float64(len(open))) {
			return nil
		}
		s.pivots = append(s.pivots, pivot)
		left, largest := open[:0], 0.0
		for _, draw := range open {
			row := rows[draw]
			share := row[column] / values[column]
			floats.AddScaled(row, -share, values)
			s.mixes[draw] = append(s.mixes[draw], share)
			if size := num.Dot(row, row); !(size <= tolerance*tolerance*probes) {
				if left = append(left, draw); size > largest {
					pivot, largest = draw, size
				}
			}
		}
		open = left
	}
	s.findWitnesses()
	return s
}

// toNewton turns the pivots' own values into those that the mixes weigh.
func (s *skeleton) toNewton(values []media.Cells) {
	for j, pivot := range s.pivots {
		for i, share := range s.mixes[pivot][:j] {
			floats.AddScaled(values[j], -share, values[i])
		}
	}
}

// fromNewton turns a mix into weights on the pivots' own values.
func (s *skeleton) fromNewton(mix []float64) {
	for j, pivot := range slices.Backward(s.pivots) {
		floats.AddScaled(mix[:j], -mix[j], s.mixes[pivot][:j])
	}
}

func (s *skeleton) findWitnesses() {
	const count = 4
	var draws []int
	for draw := range s.mixes {
		if !slices.Contains(s.pivots, draw) {
			draws = append(draws, draw)
		}
	}
	slices.SortStableFunc(draws, func(a, b int) int { return len(s.mixes[b]) - len(s.mixes[a]) })
	s.witnesses = slices.Clone(draws[:count])
}
