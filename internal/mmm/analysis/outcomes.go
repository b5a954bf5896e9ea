package analysis

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/mmm"
	"reachmix/internal/mmm/media"
)

// outcomes is the forward model summed over a scope. Each innermost list has a value per draw.
type outcomes struct {
	scope *Scope

	expected, baseline                 []float64
	expectedByPeriod, baselineByPeriod [][]float64
	// meanByCell is the mean over draws of each cell's expected outcome.
	meanByCell []float64

	// incremental is R(1) by channel and treatment, and inKPI that of each paid channel in units of the KPI.
	incremental, inKPI [][]float64
	// responses is R(k) by paid channel, then multiplier.
	responses   [][][]float64
	multipliers []float64
	kpiWeight   media.Cells // nil when it would be the scope's own
}

// simulate runs every draw through the model, at its own media and at each multiple of them.
func (a *analyst) simulate(ctx context.Context, scope *Scope, multipliers []float64) (*outcomes, error) {
	m, n := a.model, a.draws.Len()
	o := &outcomes{
		scope: scope, expected: make([]float64, n), baseline: make([]float64, n),
		expectedByPeriod: table(m.T, n), baselineByPeriod: table(m.T, n), meanByCell: make([]float64, m.Cells()),
		incremental: table(m.Treated, n), multipliers: multipliers,
	}
	o.inKPI = o.incremental[:m.Paid]
	if m.Data.HasRevenuePerKPI && scope.Outcome == Revenue {
		o.inKPI, o.kpiWeight = table(m.Paid, n), scope.in(KPI).Weight
	}
	for range m.Paid {
		o.responses = append(o.responses, table(len(multipliers), n))
	}
	var sums [mmm.MaxBlocks]media.Cells
	err := m.EachBlock(ctx, a.budget, n, func(e *mmm.Evaluator, block mmm.Block) error {
		s := newSimulator(o, e, block)
		sums[block.Index] = s.sum
		return block.Each(func(draw int) {
			a.draws.View(draw, &s.params)
			s.run(draw)
		})
	})
	if err != nil {
		return nil, err
	}
	for _, sum := range sums[:min(n, mmm.MaxBlocks)] {
		floats.AddScaled(o.meanByCell, 1/float64(n), sum)
	}
	return o, nil
}

// multipliersPerPass bounds the scratch space, and the time between checks, of a long response curve.
const multipliersPerPass = 32

// simulator fills outcomes for one block of draws.
type simulator struct {
	*outcomes
	e      *mmm.Evaluator
	block  mmm.Block
	params mmm.Params

	cells, weighted, sum             media.Cells
	columns                          []media.Column
	byGeo, level, byPeriod, byFactor []float64
	// lifts is Σ_t weight·(n − n⁰) by treatment and geo.
	lifts [][]float64
}

func newSimulator(o *outcomes, e *mmm.Evaluator, block mmm.Block) *simulator {
	m := o.scope.Model
	s := &simulator{
		outcomes: o, e: e, block: block, cells: m.Grid.NewCells(), weighted: m.Grid.NewCells(), sum: m.Grid.NewCells(),
		byGeo: make([]float64, m.G), level: make([]float64, m.G), byPeriod: make([]float64, m.T),
		byFactor: make([]float64, multipliersPerPass*m.G), lifts: table(m.Treated-m.Channels, m.G),
	}
	for i, lift := range s.lifts {
		term := &m.Terms[m.Channels+i]
		for cell, value := range term.Cells {
			lift[cell%m.G] += o.scope.Weight[cell] * (value - term.ScaledBaseline)
		}
	}
	return s
}

func (s *simulator) run(draw int) {
	m, w, p := s.scope.Model, s.e.Workspace, &s.params
	for i := range m.Channels {
		s.runChannel(draw, i)
	}
	for i, lift := range s.lifts {
		s.incremental[m.Channels+i][draw] = floats.Dot(p.Terms[m.Channels+i].Coef, lift)
	}

	// The level by geo is in units of the scaled KPI, measured from a KPI of 0.
	copy(s.level, p.Tau)
	floats.AddConst(m.KPIMean/m.KPISD, s.level)
	for i := m.Channels; i < m.Treated; i++ {
		floats.AddScaled(s.level, m.Terms[i].ScaledBaseline, p.Terms[i].Coef)
	}
	w.Spread(s.cells, p.Mu)
	s.columns = append(s.columns[:0], media.Column{Cells: s.cells}, media.Column{ByGeo: s.level})
	s.addColumns(m.Treated, len(m.Terms))
	w.Combine(s.cells, nil, s.columns)
	s.baseline[draw] = s.total(s.baselineByPeriod, draw)

	clear(s.level)
	for i := m.Channels; i < m.Treated; i++ {
		floats.AddScaled(s.level, -m.Terms[i].ScaledBaseline, p.Terms[i].Coef)
	}
	s.columns = append(s.columns[:0], media.Column{Cells: s.cells}, media.Column{ByGeo: s.level})
	s.addColumns(0, m.Treated)
	w.Combine(s.cells, nil, s.columns)
	s.expected[draw] = s.total(s.expectedByPeriod, draw)
	floats.Add(s.sum, s.weighted)
}

func (s *simulator) addColumns(first, end int) {
	for i := first; i < end; i++ {
		s.columns = append(s.columns, media.Column{Cells: s.e.Column(i), ByGeo: s.params.Terms[i].Coef})
	}
}

// total turns the cells into outcomes, records their sums by period and returns the sum of all.
func (s *simulator) total(byPeriod [][]float64, draw int) float64 {
	s.columns = append(s.columns[:0], media.Column{Cells: s.cells})
	s.e.Workspace.Combine(s.weighted, s.scope.Weight, s.columns)
	s.e.Workspace.PeriodSums(s.byPeriod, nil, s.weighted)
	for t, sum := range s.byPeriod {
		byPeriod[t][draw] = sum
	}
	return floats.Sum(s.byPeriod)
}

func (s *simulator) runChannel(draw, i int) {
	m, p, transform := s.scope.Model, &s.params.Terms[i], s.e.Transforms[i]
	transform.Forward(p.Shape(), s.scope.Weight, s.byGeo)
	whole := floats.Dot(p.Coef, s.byGeo)
	s.incremental[i][draw] = whole
	if i >= m.Paid {
		return
	}
	if s.kpiWeight != nil {
		s.e.Workspace.GeoSums(s.byGeo, s.kpiWeight, transform.H)
		s.inKPI[i][draw] = floats.Dot(p.Coef, s.byGeo)
	}
	if m.Terms[i].Media.Proportional() {
		for j, k := range s.multipliers {
			s.responses[i][j][draw] = k * whole
		}
		return
	}
	for first := 0; first < len(s.multipliers); first += multipliersPerPass {
		if first > 0 && s.block.Check() != nil {
			return // the block's own check then reports it
		}
		multipliers := s.multipliers[first:min(first+multipliersPerPass, len(s.multipliers))]
		transform.Responses(p.Shape(), s.scope.Weight, multipliers, s.byFactor)
		for j := range multipliers {
			s.responses[i][first+j][draw] = floats.Dot(p.Coef, s.byFactor[j*m.G:][:m.G])
		}
	}
}
