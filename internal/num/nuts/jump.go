package nuts

import (
	"math"
	"math/rand/v2"

	"reachmix/internal/num"
)

// Jump changes x into a Metropolis-Hastings proposal, for a move that paths would rarely make. It returns the log of
// the ratio of the proposal densities, backward over forward, or −Inf to propose nothing.
type Jump func(x []float64, rng *rand.Rand) float64

func (in *integrator) jump(at *point, jumps []Jump, rng *rand.Rand) {
	proposal := &in.next.point
	for _, jump := range jumps {
		copy(proposal.x, at.x)
		logRatio := jump(proposal.x, rng)
		if !num.Finite(logRatio) {
			continue
		}
		in.evaluate(proposal)
		if proposal.usable() && rng.Float64() < math.Exp(proposal.logDensity-at.logDensity+logRatio) {
			at.set(proposal)
		}
	}
}
