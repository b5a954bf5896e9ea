package posterior

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"reachmix/internal/mmm"
)

// levelShear measures each geo's τ from where the residuals put it, so that moving any other parameter carries τ
// along and leaves the geo's mean fit as it was. With r the geos' mean residuals before τ and μ, and a the coordinates:
//
//	τ_g = link(a_g + follow_g·(r_g − anchor·r_baseline + Σ common·a))
//
// The sum is the error of the baseline geo's mean, which every other geo shares. The Jacobian is constant.
type levelShear struct {
	// follow is the data's share, against the prior's, of what is known about a τ. It is 0 at the baseline geo.
	follow []float64
	anchor float64
	common []float64
	// mean weighs the geos' r − τ into the level that a sampled time effect's coefficients are measured from.
	mean []float64
}

// newLevelShear builds the shear for about that much information, training cells over σ², in each geo.
func newLevelShear(m *mmm.Model, information []float64) levelShear {
	s := levelShear{follow: make([]float64, m.G), common: make([]float64, m.G), mean: make([]float64, m.G)}
	tauPrecision, levelPrecision := priorPrecision(&m.TauPrior), float64(m.Blocks[0].Size)*priorPrecision(&m.Blocks[0].Prior)
	// held is what is known of the level without the other geos' means, and shared what those would add.
	held, shared, total := information[m.BaselineGeo]+levelPrecision, 0.0, 0.0
	for g, known := range information {
		total += known
		if g != m.BaselineGeo {
			s.follow[g] = known / (known + tauPrecision)
			held += (1 - s.follow[g]) * known
			shared += s.follow[g] * known
		}
	}
	s.anchor = information[m.BaselineGeo] / held
	for g, known := range information {
		s.mean[g] = known / (total + levelPrecision)
		if g != m.BaselineGeo {
			s.common[g] = known / held / (1 + math.Sqrt(1+shared/held))
		}
	}
	return s
}

// absorbed is the share of a change in a geo's mean that the levels take up.
func (s *levelShear) absorbed(geo, baseline int) float64 {
	if geo == baseline {
		return s.anchor
	}
	return s.follow[geo]
}

// level is the weighted mean of what τ leaves of the geos' mean residuals.
func (s *levelShear) level(means, tau []float64) float64 {
	return floats.Dot(s.mean, means) - floats.Dot(s.mean, tau)
}

// offset is what every geo's τ follows besides its own mean residual.
func (s *levelShear) offset(a, means []float64, baseline int) float64 {
	offset := -s.anchor * means[baseline]
	for g, weight := range s.common {
		offset += weight * a[g]
	}
	return offset
}

// back turns the gradient by the links' arguments into that by a, in place, and adds to the one by the means.
func (s *levelShear) back(dLinks, dMeans []float64, baseline int) {
	dOffset := 0.0
	for g, follow := range s.follow {
		dMeans[g] += follow * dLinks[g]
		dOffset += follow * dLinks[g]
	}
	dMeans[baseline] -= s.anchor * dOffset
	for g, weight := range s.common {
		dLinks[g] += weight * dOffset
	}
}

// invert turns the links' arguments into a, in place.
func (s *levelShear) invert(u, means []float64, baseline int) {
	feedback := 1.0
	for g, follow := range s.follow {
		u[g] -= follow * means[g]
		feedback += s.common[g] * follow
	}
	offset := s.offset(u, means, baseline) / feedback
	for g, follow := range s.follow {
		u[g] -= follow * offset
	}
}
