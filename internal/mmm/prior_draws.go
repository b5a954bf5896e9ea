package mmm

import (
	"context"
	"math/rand/v2"

	"reachmix/internal/budget"
)

// priorStream sets the random streams of prior draws apart from those of a fit with the same seed.
const priorStream = 0x7072696f72

// DrawPrior returns one chain of independent draws from the prior, under the constraint if the model has it.
func (m *Model) DrawPrior(ctx context.Context, b *budget.Budget, count int, seed int64) (*Draws, error) {
	draws := newBlankDraws(m, 1, count)
	err := m.EachBlock(ctx, b, count, func(e *Evaluator, block Block) error {
		random, p := rand.New(rand.NewPCG(uint64(seed), priorStream+uint64(block.Index))), m.NewParams()
		return block.Each(func(draw int) {
			m.drawPrior(e, p, random)
			draws.set(draws.row(draw), p)
		})
	})
	return draws, err
}

func (m *Model) drawPrior(e *Evaluator, p *Params, random *rand.Rand) {
	for i := range m.Terms {
		term, values := &m.Terms[i], &p.Terms[i]
		for role := range scalarRoles {
			if term.HasPrior(role) {
				*values.Scalar(role) = term.Priors[role].Draw(random)
			}
		}
		if !m.National() {
			for g := range values.Dev {
				values.Dev[g] = random.NormFloat64()
			}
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
	if m.Constraint != nil {
		m.Constraint.Draw(p.Knots, m.Low(p), random)
		return
	}
	for k := range p.Knots {
		p.Knots[k] = m.KnotPrior.Draw(random)
	}
}

// DrawIdle draws the parameters that have no effect on the outcome. Their posterior is their prior.
func (m *Model) DrawIdle(p *Params, random *rand.Rand) {
	for i := range m.Channels {
		for role := range scalarRoles {
			if m.Terms[i].Idle(role) {
				*p.Terms[i].Scalar(role) = m.Terms[i].Priors[role].Draw(random)
			}
		}
	}
}

// PriorCost is the cost of that many prior draws.
func (m *Model) PriorCost(count int) budget.Cost {
	const perScalar, perValue = 150, 10
	size := float64(m.DrawSize())
	work := m.ForwardWork() + perScalar*float64(len(m.Terms)*int(scalarRoles)) + perValue*size
	return budget.Cost{Cells: float64(count) * size, Work: float64(count) * work}
}
