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
	// explained is the same, as measures of fit take it.
	explained []float64
	meanDraw  *mmm.Params

	// incremental is by channel and treatment. By paid channel, inKPI is that in units of the KPI, and stepped that of
	// a marginal step more media.
	incremental, inKPI, stepped [][]float64
	// allowances is by paid channel.
	allowances [][]float64
}

// scenario is the model's own data, seen through the scope.
func (s *Scope) scenario(multipliers ...float64) *mmm.Scenario {
	scenario := s.Model.Observed()
	scenario.Weight, scenario.Multipliers = s.Weight, multipliers
	for i := range scenario.Inputs {
		scenario.Inputs[i].Followed = s.Model.Terms[i].Followed
	}
	return scenario
}

// simulate runs every draw through the model.
func (a *analyst) simulate(ctx context.Context, scope *Scope) (*outcomes, error) {
	m, n := a.model, a.draws.Len()
	o := &outcomes{
		scope: scope, expected: make([]float64, n), baseline: make([]float64, n),
		expectedByPeriod: table(m.T, n), baselineByPeriod: table(m.T, n), meanByCell: make([]float64, m.Cells()),
		incremental: table(m.Treated, n), stepped: table(m.Paid, n), allowances: table(m.Paid, n), meanDraw: a.draws.Mean(),
	}
	var kpiWeight media.Cells
	if o.inKPI = o.incremental[:m.Paid]; m.Data.HasRevenuePerKPI && scope.Outcome == Revenue {
		o.inKPI, kpiWeight = table(m.Paid, n), scope.in(KPI).Weight
	}
	sums := table(min(n, mmm.MaxBlocks), m.Cells())
	err := mmm.EachBlock(ctx, a.budget, n, scope.scenario(1+mmm.MarginalStep).NewEvaluator, func(e *mmm.Evaluator, block mmm.Block) error {
		var p mmm.Params
		byPeriod := make([]float64, m.T)
		total := func(cells media.Cells, into [][]float64, draw int) float64 {
			e.Workspace.PeriodSums(byPeriod, nil, cells)
			for t, sum := range byPeriod {
				into[t][draw] = sum
			}
			return floats.Sum(byPeriod)
		}
		return block.Each(func(draw int) {
			a.draws.View(draw, &p)
			prediction := e.Predict(&p)
			for i, effect := range prediction.Effects {
				o.incremental[i][draw] = effect
			}
			for i := range m.Paid {
				o.allowances[i][draw] = prediction.Allowances[i]
				if o.stepped[i][draw] = floats.Sum(prediction.Responses[i]); kpiWeight != nil {
					o.inKPI[i][draw] = e.EffectUnder(kpiWeight, i, &p.Terms[i])
				}
			}
			o.baseline[draw] = total(prediction.Baseline, o.baselineByPeriod, draw)
			o.expected[draw] = total(prediction.Expected, o.expectedByPeriod, draw)
			floats.Add(sums[block.Index], prediction.Expected)
		})
	})
	for _, sum := range sums {
		floats.AddScaled(o.meanByCell, 1/float64(n), sum)
	}
	o.explain()
	return o, err
}

// respond returns each paid channel's incremental outcome, by multiplier of its media and then by draw.
func (a *analyst) respond(ctx context.Context, multipliers []float64) ([][][]float64, error) {
	// multipliersPerPass bounds the scratch space, and the time between checks, of a long response curve.
	const multipliersPerPass = 32
	m := a.model
	responses := make([][][]float64, m.Paid)
	for i := range responses {
		responses[i] = table(len(multipliers), a.draws.Len())
	}
	for first := 0; first < len(multipliers); first += multipliersPerPass {
		scenario := a.scope.scenario(multipliers[first:min(first+multipliersPerPass, len(multipliers))]...)
		scenario.Whole, scenario.Inputs = false, scenario.Inputs[:m.Paid]
		err := a.draws.PredictEach(ctx, a.budget, scenario, func(draw int, prediction *mmm.Prediction) {
			for i, byGeo := range prediction.Responses {
				for j := range scenario.Multipliers {
					responses[i][first+j][draw] = floats.Sum(byGeo[j*m.G:][:m.G])
				}
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return responses, nil
}
