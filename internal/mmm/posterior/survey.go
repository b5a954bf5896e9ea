package posterior

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"reachmix/internal/num"
)

const (
	// leastPrecision keeps a centring defined where the data say nothing.
	leastPrecision = 1e-30
	// A centring's precision is this range's share of what the data would say were all else known.
	leastShare, mostShare = 0.02, 1.5
)

// survey gathers what one term's changes of variables are fitted to, from a density's evaluations.
type survey struct {
	*termState
	density *density
	term    int
	share   float64 // of each draw in the means

	// traces is by free scalar.
	traces []trace
	// Means by geo. δ is the stretched spread times dev, and its score the gradient by it of all but dev's prior.
	// information is what the data would say of δ were all else known.
	delta, score, information []float64
	// Also means by geo: δ less its weighted mean over geos, the square of that, and its product with the score.
	apart, squared, crossed []float64
}

func newSurvey(d *density, term, draws int) *survey {
	byGeo := func() []float64 { return make([]float64, d.model.G) }
	return &survey{
		termState: &d.states[term], density: d, term: term, share: 1 / float64(draws),
		traces: make([]trace, len(d.terms[term].scalars)),
		delta:  byGeo(), score: byGeo(), information: byGeo(), apart: byGeo(), squared: byGeo(), crossed: byGeo(),
	}
}

// add takes in the density's last evaluation.
func (s *survey) add() {
	d := s.density
	p, dp := &d.params.Terms[s.term], &d.dParams.Terms[s.term]
	for i, scalar := range s.scalars {
		s.traces[i].add(s.links[i].value, *dp.Scalar(scalar.role))
	}
	if s.dev == none {
		return
	}
	d.evaluator.Workspace.Residual(d.dCell, d.model.Training, d.columns[s.term].Cells, nil, d.sums, d.squares)
	spread := max(s.centred.spread, 1e-100)
	mean := spread * floats.Dot(s.centring.precision, p.Dev) / s.centring.total
	for g, dev := range p.Dev {
		delta, score, slope := spread*dev, dp.Dev[g]/spread, 1.0
		if d.model.Terms[s.term].LogNormal {
			slope = s.fitted[g] / s.stretch
		}
		variation := max(d.squares[g]-d.levels.absorbed(g, d.model.BaselineGeo)*d.sums[g]*d.sums[g]/max(d.counts[g], 1), 0)
		s.information[g] += s.share * slope * slope * variation * d.precisions[g]
		s.delta[g] += s.share * delta
		s.score[g] += s.share * score
		s.apart[g] += s.share * (delta - mean)
		s.squared[g] += s.share * (delta - mean) * (delta - mean)
		s.crossed[g] += s.share * (delta - mean) * score
	}
}

// retuneLinks gives each scalar the link under which its draws look most normal.
func (s *survey) retuneLinks() {
	for i := range s.scalars {
		s.scalars[i].link = s.scalars[i].link.fitted(s.traces[i])
	}
}

// retuneCentring scales the geos' information by a regression of the score on δ, which also sees what other terms
// take away, and then aims the centring at the draws' mean.
func (s *survey) retuneCentring() {
	if s.dev == none {
		return
	}
	var fall, variance float64
	for g, information := range s.information {
		fall -= s.crossed[g] - s.apart[g]*s.score[g]
		variance += information * (s.squared[g] - s.apart[g]*s.apart[g])
	}
	precision := slices.Clone(s.information)
	for g := range precision {
		precision[g] = max(min(max(fall/variance, leastShare), mostShare)*precision[g], leastPrecision)
	}
	total, slack := floats.Sum(precision), s.centring.slack
	var tilt []float64
	if s.level != none {
		var slope float64
		slack, slope = s.levelFreedom(total)
		tilt = floats.ScaleTo(make([]float64, len(precision)), -slack/slope/total, precision)
	}
	pull, common := make([]float64, len(precision)), slack*floats.Dot(precision, s.delta)/total
	for g, q := range precision {
		pull[g] = s.score[g] + q*(s.delta[g]-common)
	}
	if num.Finite(total + floats.Sum(pull) + floats.Sum(tilt)) {
		s.centring, s.tilt = newCentring(precision, pull, slack), tilt
	}
}

// levelFreedom returns the data's share of what is known of a sampled level, against its prior and any near end of
// that, and the slope of its link.
func (s *survey) levelFreedom(precision float64) (share, slope float64) {
	level := &s.scalars[s.level]
	_, slope, bend := level.link.at(level.link.inverse(stat.Mean(s.traces[s.level].values, nil)))
	data, prior := precision*slope*slope, math.Pow(level.link.widthOf(level.prior), -2)
	if level.link.kind == softClamp {
		prior += math.Abs(bend) / level.link.unit
	}
	return data / (data + prior), slope
}
