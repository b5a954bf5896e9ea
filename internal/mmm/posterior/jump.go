package posterior

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"

	"reachmix/internal/mmm"
	"reachmix/internal/num/nuts"
)

// jumpNoise is the standard deviation of ln ec about its mirror image.
const jumpNoise = 0.5

// jumps lists the moves between modes that no path would cross. A Hill curve is flat around the usual media both when
// ec is far below them and when it is far above. If the prior holds a channel's coefficient higher than the data like,
// each is a mode, so ln ec is mirrored about the usual media. A solved coefficient shrinks instead, and needs no jump.
func (p *problem) jumps() []nuts.Jump {
	var jumps []nuts.Jump
	for i := range p.model.Channels {
		term, layout := &p.model.Terms[i], &p.terms[i]
		for j := range layout.scalars {
			if s := &layout.scalars[j]; s.role == mmm.EC && !term.Solved() {
				jumps = append(jumps, s.mirror(usualMedia(term)))
			}
		}
	}
	return jumps
}

// usualMedia is the mean of what a channel's Hill curve is applied to.
func usualMedia(term *mmm.Term) float64 {
	if term.Frequency != nil {
		return stat.Mean(term.Frequency, term.Scaled)
	}
	return stat.Mean(term.Scaled, nil)
}

// mirror is symmetric in the scalar's logarithm, so its ratio is that of the coordinate's slopes by the logarithm.
func (s *scalar) mirror(about float64) nuts.Jump {
	return func(x []float64, rng *rand.Rand) float64 {
		from, fromSlope, _ := s.link.at(x[s.at])
		to := about * about / from * math.Exp(jumpNoise*rng.NormFloat64())
		if !(to > s.link.low && to < s.link.high) {
			return math.Inf(-1)
		}
		x[s.at] = s.link.inverse(to)
		_, toSlope, _ := s.link.at(x[s.at])
		return math.Log(to / toSlope * fromSlope / from)
	}
}
