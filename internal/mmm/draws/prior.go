package draws

import (
	"context"
	"math/rand/v2"

	"reachmix/internal/budget"
	"reachmix/internal/mmm"
)

// priorStream sets the random streams of prior draws apart from those of a fit with the same seed.
const priorStream = 0x7072696f72

// FromPrior returns one chain of independent draws from the prior, under the constraint if the model has it.
func FromPrior(ctx context.Context, b *budget.Budget, m *mmm.Model, count int, seed int64) (*Store, error) {
	draws := newBlankStore(m, 1, count)
	err := mmm.EachBlock(ctx, b, count, m.Observed().NewEvaluator, func(e *mmm.Evaluator, block mmm.Block) error {
		random, p := rand.New(rand.NewPCG(uint64(seed), priorStream+uint64(block.Index))), m.NewParams()
		return block.Each(func(draw int) {
			drawPrior(m, e, p, random)
			draws.set(draws.row(draw), p)
		})
	})
	return draws, err
}

func drawPrior(m *mmm.Model, e *mmm.Evaluator, p *mmm.Params, random *rand.Rand) {
	for i, scale := range m.Scales {
		p.Scales[i] = scale.Prior.Draw(random)
	}
	for i := range m.Terms {
		term, values := &m.Terms[i], &p.Terms[i]
		for role := range mmm.ScalarRoles {
			if term.HasPrior(role) {
				*values.Scalar(role) = m.PriorOf(i, role, p).Draw(random)
			}
		}
		if !m.National() {
			for g := range values.Dev {
				values.Dev[g] = random.NormFloat64()
			}
		}
		for k := 0; term.Drifts && k < len(m.Changes); k++ {
			values.Change[k], _ = m.Changes[k].At(random.NormFloat64())
		}
		e.Derive(i, values)
	}
	for g := range p.Tau {
		if g != m.BaselineGeo {
			p.Tau[g] = m.TauPrior.Draw(random)
		}
	}
	for g := range p.Sigma {
		p.Sigma[g] = m.SigmaPrior.Draw(random)
	}
	m.Time.DrawPrior(p.Time, m.TimeScales.Of(p.Scales), m.Wall(p), random)
}

// DrawIdle draws the parameters that have no effect on the outcome. Their posterior is their prior.
func DrawIdle(m *mmm.Model, p *mmm.Params, random *rand.Rand) {
	for i := range m.Channels {
		for role := range mmm.ScalarRoles {
			if m.Terms[i].Idle(role) {
				*p.Terms[i].Scalar(role) = m.Terms[i].Priors[role].Draw(random)
			}
		}
	}
}

// PriorCost is the cost of that many prior draws.
func PriorCost(m *mmm.Model, count int) budget.Cost {
	const perScalar, perValue = 150, 10
	size := float64(Size(&m.Layout))
	work := m.ForwardWork() + perScalar*float64(len(m.Terms)*int(mmm.ScalarRoles)) + perValue*size
	return budget.Cost{Cells: float64(count) * size, Work: float64(count) * work}
}
