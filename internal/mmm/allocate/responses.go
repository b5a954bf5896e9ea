package allocate

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/mmm"
	"reachmix/internal/mmm/media"
	"reachmix/internal/num"
)

// visitor is shown an item's outcomes, by multiplier and then by geo. Items are visited in order within each of
// mmm.MaxBlocks blocks, and blocks in parallel.
type visitor func(block, item int, outcomes []float64)

// scenario is a flight at some multiples of its media.
func (d *draft) scenario(f flight, multipliers []float64) *mmm.Scenario {
	return &mmm.Scenario{
		Model: d.model, Grid: d.grid, First: d.first, Weight: d.weight, Multipliers: multipliers,
		Inputs: []mmm.Input{{Term: f.term, Media: media.NewSeries(d.grid, f.spec, f.x, f.frequency), History: f.history}},
	}
}

// responsesWork estimates one draw's responses from the model's own series, which differs only in its size.
func (p *planner) responsesWork(f flight, multipliers int) float64 {
	series := p.model.Terms[f.term].Media
	if f.history == nil {
		return series.ResponsesWork(p.grid, multipliers)
	}
	return series.ResponsesWork(p.grid, multipliers) + series.ResponsesWork(p.grid, 1)
}

// predictEach runs the scenario of one channel on so many sets of its parameters.
func (p *planner) predictEach(ctx context.Context, s *mmm.Scenario, count int, item func(int) mmm.TermParams, visit visitor) error {
	input := s.Inputs[0]
	work := input.Media.ResponsesWork(s.Grid, len(s.Multipliers))
	return mmm.EachBlock(ctx, p.budget, count, s.NewEvaluator, func(e *mmm.Evaluator, block mmm.Block) error {
		params, meter := mmm.Params{Terms: make([]mmm.TermParams, input.Term+1)}, p.budget.Meter(ctx)
		for i := block.First; i < block.End && meter.Spent(work); i++ {
			params.Terms[input.Term] = item(i)
			visit(block.Index, i, e.Predict(&params).Responses[0])
		}
		return meter.Settle()
	})
}

// shapesOf gives some draws' parameters with a coefficient of 1 in so many geos.
func (p *planner) shapesOf(f flight, geos int, draw func(item int) int) func(int) mmm.TermParams {
	ones := slices.Repeat([]float64{1}, geos)
	return func(item int) mmm.TermParams {
		params := p.draws.Term(draw(item), f.term)
		params.Coef = ones
		return params
	}
}

// drawVisitor is shown a draw's coefficients by geo, and what they multiply, by multiplier and then by geo. Different
// draws are visited at the same time.
type drawVisitor func(draw int, coefficients, responses []float64)

// respond visits every draw's responses to a flight. It goes through the skeleton, unless that is nil or misses the
// exact responses of its witnesses by more than a tolerance above 0.
func (p *planner) respond(ctx context.Context, f flight, s *skeleton, tolerance float64, multipliers []float64, visit drawVisitor) error {
	scenario, geos := p.scenario(f, multipliers), len(p.geos)
	scratch := make([]float64, mmm.MaxBlocks*geos)
	weigh := func(block, draw int, responses []float64) {
		visit(draw, p.coefficients(scratch[block*geos:][:geos], draw, f), responses)
	}
	if s != nil {
		if values, err := p.pivotValues(ctx, f, scenario, s, tolerance); err != nil {
			return err
		} else if values != nil {
			return p.mixEach(ctx, s, values, weigh)
		}
	}
	return p.predictEach(ctx, scenario, p.draws.Len(), p.shapesOf(f, geos, func(draw int) int { return draw }), weigh)
}

// pivotValues are the responses that a skeleton's mixes weigh, or nil if they miss those of its witnesses.
func (p *planner) pivotValues(ctx context.Context, f flight, scenario *mmm.Scenario, s *skeleton, tolerance float64) ([]media.Cells, error) {
	geos, computed := len(p.geos), slices.Concat(s.pivots, s.witnesses)
	grid, values := media.NewGrid(geos, len(scenario.Multipliers)), make([]media.Cells, len(computed))
	err := p.predictEach(ctx, scenario, len(computed), p.shapesOf(f, geos, func(i int) int { return computed[i] }),
		func(_, i int, responses []float64) { values[i] = grid.CellsOf(responses) })
	if err != nil {
		return nil, err
	}
	s.toNewton(values)
	// Sums over many periods are smoother than the probes, and need fewer pivots.
	const negligible = 0.01
	rank, size := len(s.pivots), floats.Norm(values[0], 1)
	for rank > 1 && floats.Norm(values[rank-1], 1) < negligible*tolerance*size {
		rank--
	}
	workspace, estimate := grid.NewWorkspace(), grid.NewCells()
	for i := len(s.pivots); i < len(computed); i++ {
		workspace.WeightedSum(estimate, values[:rank], s.mixes[computed[i]])
		if tolerance > 0 && !(floats.Distance(estimate, values[i], 1) <= tolerance*floats.Norm(values[i], 1)) {
			return nil, nil
		}
	}
	return values[:rank], nil
}

// mixEach multiplies the draws' mixes by the pivots' values, a tile of draws at a time.
func (p *planner) mixEach(ctx context.Context, s *skeleton, values []media.Cells, visit visitor) error {
	const cellsPerCall, rows = 16, num.TileRows
	rank, size := len(values), len(values[0])
	width := (size + num.TileColumns - 1) / num.TileColumns * num.TileColumns
	table, work := make([]float64, rank*width), mixingWork*float64(rows*rank*(size+cellsPerCall))
	for i, row := range values {
		copy(table[i*width:], row)
	}
	type scratch struct{ mixes, responses []float64 }
	newScratch := func() *scratch { return &scratch{make([]float64, rows*rank), make([]float64, rows*width)} }
	return mmm.EachBlock(ctx, p.budget, p.draws.Len(), newScratch, func(own *scratch, block mmm.Block) error {
		meter := p.budget.Meter(ctx)
		for first := block.First; first < block.End && meter.Spent(work); first += rows {
			mixes, depth := s.mixes[first:min(first+rows, block.End)], 1
			clear(own.mixes)
			for i, mix := range mixes {
				depth = max(depth, copy(own.mixes[i*rank:][:rank], mix))
			}
			for j := 0; j < width; j += num.TileColumns {
				num.MultiplyTile(own.responses[j:], num.Matrix{Values: own.mixes, RowStep: rank, ColumnStep: 1}, table[j:], depth, width)
			}
			for i := range mixes {
				visit(block.Index, first+i, own.responses[i*width:][:size])
			}
		}
		return meter.Settle()
	})
}

// mixingWork is that of one pivot in one outcome.
const mixingWork = 0.08

// coefficients are a draw's, in the draft's geos. They must not be written to.
func (p *planner) coefficients(scratch []float64, draw int, f flight) []float64 {
	all := p.draws.Term(draw, f.term).Coef
	if len(all) == len(p.geos) {
		return all
	}
	for i, g := range p.geos {
		scratch[i] = all[g]
	}
	return scratch
}

// blend returns parameters, over the draft's geos, whose outcomes add up to the weighted sum of the draws'.
func (p *planner) blend(f flight, s *skeleton, weights []float64) (blend []mmm.TermParams) {
	geos := len(p.geos)
	scratch := make([]float64, geos)
	if s == nil {
		scaled := make([]float64, len(weights)*geos)
		for draw, weight := range weights {
			if params := p.draws.Term(draw, f.term); weight != 0 {
				params.Coef = floats.ScaleTo(scaled[draw*geos:][:geos], weight, p.coefficients(scratch, draw, f))
				blend = append(blend, params)
			}
		}
		return blend
	}
	byGeo := slices.Collect(slices.Chunk(make([]float64, geos*len(s.pivots)), len(s.pivots)))
	for draw, weight := range weights {
		if mix := s.mixes[draw]; weight != 0 {
			for g, coefficient := range p.coefficients(scratch, draw, f) {
				floats.AddScaled(byGeo[g][:len(mix)], weight*coefficient, mix)
			}
		}
	}
	for _, pivot := range s.pivots {
		params := p.draws.Term(pivot, f.term)
		params.Coef = make([]float64, geos)
		blend = append(blend, params)
	}
	for g, mix := range byGeo {
		s.fromNewton(mix)
		for j, coefficient := range mix {
			blend[j].Coef[g] = coefficient
		}
	}
	return blend
}

// blendWork estimates that of blend.
func (p *planner) blendWork(s *skeleton) float64 {
	const perDraw, perGeo, perPivot = 50, 3, 0.25
	inGeo := float64(perGeo)
	if s != nil {
		inGeo += perPivot * float64(len(s.pivots))
	}
	return p.count * (perDraw + inGeo*float64(len(p.geos)))
}

// evenWeights make a blend the mean.
func (p *planner) evenWeights() []float64 {
	return slices.Repeat([]float64{1 / float64(p.draws.Len())}, p.draws.Len())
}
