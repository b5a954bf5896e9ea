package posterior

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/mmm"
	"reachmix/internal/num"
)

const (
	// leastPrecision keeps a centring defined where the data say nothing.
	leastPrecision = 1e-30
	// A centring's precision is this range's share of what the data would say were all else known.
	leastShare, mostShare = 0.02, 1.5
	// mostStrength leaves a bent total some speed however thin the wall is.
	mostStrength = 0.99
)

// observation is a warm-up draw in the model's own terms, which no change of coordinates alters.
type observation struct {
	params *mmm.Params
	means  []float64
}

// retune fits the changes of variables to some draws, and rewrites those in the new coordinates. spend is called
// before each gradient. What it learns decides how well the chains move, never where to.
func (d *density) retune(draws [][]float64, spend func() error) error {
	m := d.model
	seen, surveys := make([]observation, len(draws)), make([]survey, len(m.Terms))
	grad, sigmas := make([]float64, d.dim), make([]float64, m.G)
	share, wallWidth := 1/float64(len(draws)), 0.0
	for i, x := range draws {
		if err := spend(); err != nil {
			return err
		}
		d.LogDensity(x, grad)
		seen[i] = observation{m.Clone(d.params), slices.Clone(d.means)}
		for term := range surveys {
			surveys[term].add(d, term, share)
		}
		for g := range sigmas {
			sigmas[g] += share * d.params.SigmaOf(g)
		}
		if knots, ok := d.timeEffect.(*integratedKnots); ok && m.Constraint != nil {
			wallWidth += share * knots.sd * m.Constraint.OutcomeScale / m.TotalOutcome
		}
	}
	d.levels = newLevelShear(m, d.information(sigmas))
	if len(d.wall.bent) > 0 && wallWidth > 0 && tune("wall", 1) > 0 {
		d.wall.strength = min(max(1-wallWidth/wallReach, 0), mostStrength)
	}
	for term := range surveys {
		d.terms[term].retuneLinks(seen, term)
		d.terms[term].retuneCentring(&m.Terms[term], &surveys[term])
	}
	for i, x := range draws {
		d.invert(x, seen[i].params, seen[i].means)
	}
	return nil
}

// retuneLinks fits each soft clamp's unit to the posterior's width, so that it bends only where an end is in reach.
func (l *termLayout) retuneLinks(seen []observation, term int) {
	values := make([]float64, len(seen))
	for i := range l.scalars {
		s := &l.scalars[i]
		for j, draw := range seen {
			values[j] = *draw.params.Terms[term].Scalar(s.role)
		}
		if sd := stat.StdDev(values, nil); s.link.kind == softClamp && sd > 0 && tune("unit", 0.7) > 0 {
			s.link = clampFor(s.prior, tune("unit", 0.7)*sd)
		}
	}
}

// survey holds one term's means over draws. δ is spread·stretch·dev, less its weighted mean for the moments, and the
// score is the gradient by δ of all but dev's prior.
type survey struct {
	// By geo: δ, the score, the information about δ if all else were known, and each geo's share of the target.
	delta, score, information, targetShare []float64
	// By geo: δ less its weighted mean, its square, and its product with the score.
	centred, squared, crossed []float64
	// effect is spread·dev, by geo.
	effect []float64
	// size is the target or sampled level; sizePerLevel its derivative by the level; and stretch the
	// centring's factor.
	size, sizePerLevel, stretch float64
}

func (s *survey) add(d *density, i int, share float64) {
	m, state := d.model, &d.states[i]
	if state.dev == none {
		return
	}
	if s.delta == nil {
		for _, byGeo := range []*[]float64{&s.delta, &s.score, &s.information, &s.targetShare, &s.centred, &s.squared, &s.crossed, &s.effect} {
			*byGeo = make([]float64, m.G)
		}
	}
	term, p := &m.Terms[i], &d.params.Terms[i]
	spread := max(p.Spread*state.stretch, 1e-100)
	sums, squares := d.sums, d.squares
	d.evaluator.Workspace.Residual(d.byCell, m.Training, d.columns[i].Cells, nil, sums, squares)
	slopes := p.Coef
	if !term.LogNormal {
		slopes = slices.Repeat([]float64{1}, m.G)
	}
	mean, outcomePerLevel := spread*floats.Dot(state.centring.precision, p.Dev)/state.centring.total, floats.Dot(state.exposure, slopes)
	for g, dev := range p.Dev {
		delta, score, slope := spread*dev, d.by.Terms[i].Dev[g]/spread, slopes[g]/state.stretch
		s.delta[g] += share * delta
		s.score[g] += share * score
		s.centred[g] += share * (delta - mean)
		s.squared[g] += share * (delta - mean) * (delta - mean)
		s.crossed[g] += share * (delta - mean) * score
		s.effect[g] += share * p.Spread * dev
		s.information[g] += share * slope * slope * max(squares[g]-sums[g]*sums[g]/max(d.counts[g], 1), 0) * d.precisions[g]
		if term.Solved() {
			s.targetShare[g] += share * state.exposure[g] * slopes[g] / outcomePerLevel
		}
	}
	s.stretch += share * state.stretch
	if term.Solved() {
		s.size += share * p.Target
		s.sizePerLevel += share * outcomePerLevel / term.TargetScale
	} else {
		s.size += share * p.Level
		s.sizePerLevel += share
	}
}

// retuneCentring scales the geos' information by a regression of the score on δ, which also sees what other terms
// take away, and then aims the centring at the draws' mean.
func (l *termLayout) retuneCentring(term *mmm.Term, s *survey) {
	if l.dev == none {
		return
	}
	var fall, variance float64
	for g, information := range s.information {
		fall -= s.crossed[g] - s.centred[g]*s.score[g]
		variance += information * (s.squared[g] - s.centred[g]*s.centred[g])
	}
	precision := make([]float64, len(s.information))
	for g, information := range s.information {
		precision[g] = max(min(max(fall/variance, leastShare), mostShare)*information, leastPrecision)
	}
	total := floats.Sum(precision)
	tilt, followed := make([]float64, len(precision)), 0.0
	if l.size != none {
		var levelPerCoordinate float64
		followed, levelPerCoordinate = l.scalars[l.size].dataShare(s, total)
		for g, q := range precision {
			tilt[g] = followed * (s.targetShare[g] - q/total) / levelPerCoordinate
		}
		if term.Solved() {
			floats.Scale(tune("tilt", 1), tilt)
		}
	}
	slack := followed
	if term.Solved() {
		slack = 1
	}
	pull, common := make([]float64, len(precision)), slack*floats.Dot(precision, s.delta)/total
	for g, q := range precision {
		pull[g] = s.score[g] + q*(s.delta[g]-common)
	}
	if num.Finite(total + floats.Sum(pull) + floats.Sum(tilt)) {
		l.centring, l.tilt, l.tiltMean = newCentring(precision, pull, slack), tilt, floats.Dot(tilt, s.effect)
	}
}

// dataShare returns the data's share, against that of the prior and of any near end of its support, of what is known
// of a term's size; and how fast the level moves with the size's coordinate.
func (size *scalar) dataShare(s *survey, precision float64) (share, levelPerCoordinate float64) {
	_, slope, bend := size.link.at(size.link.inverse(s.size))
	levelPerCoordinate = slope / s.sizePerLevel
	width := size.link.widthOf(size.prior)
	data, prior := precision*math.Pow(s.stretch*levelPerCoordinate, 2), 1/(width*width)
	if size.link.kind == softClamp {
		prior += math.Abs(bend) / size.link.unit
	}
	return data / (data + prior), levelPerCoordinate
}
